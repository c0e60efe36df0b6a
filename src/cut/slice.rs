//! A set of positions, told by where some of their pieces stand.

use super::Placements;
use crate::chess::Color;

/// The positions in which both armies meet their terms. By default that is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Slice(pub(super) [Terms; 2]);

/// What one side's army must be like. No two of the sets share a placement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Terms {
    /// It has at least one placement of each of these,
    pub with: Vec<Placements>,
    /// and none of these.
    pub without: Placements,
}

impl Terms {
    /// The placements that no term speaks of.
    pub fn free(&self) -> Placements {
        self.with.iter().fold(Placements::ALL - self.without, |free, &set| free - set)
    }
}

impl Slice {
    /// Whether it holds every position.
    pub fn is_whole(&self) -> bool {
        *self == Slice::default()
    }

    /// Whether it has no set of `with`.
    pub(super) fn only_forbids(&self) -> bool {
        self.0.iter().all(|terms| terms.with.is_empty())
    }

    /// Its positions with one of some placements, and those with none. The placements are all free,
    /// or all from one set of `with`.
    pub(super) fn halves(&self, color: Color, set: Placements) -> [Slice; 2] {
        let [mut yes, mut no] = [self.clone(), self.clone()];
        let (with, terms) = (&mut yes.0[color.index()].with, &mut no.0[color.index()]);
        with.retain(|wider| !wider.intersects(set));
        with.push(set);
        terms.with.iter_mut().for_each(|wider| *wider = *wider - set);
        terms.without = terms.without | set;
        [yes, no]
    }
}

/// The text is a line for each set, with the letters of a FEN: `with pa5 pa6`, `without nc6 nf6`.
#[cfg(feature = "internals")]
mod text {
    use super::*;
    use crate::chess::Piece;
    use std::fmt;

    impl fmt::Display for Slice {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            for (color, terms) in Color::ALL.into_iter().zip(&self.0) {
                let without = (!terms.without.is_empty()).then_some(("without", &terms.without));
                for (word, set) in terms.with.iter().map(|set| ("with", set)).chain(without) {
                    write!(f, "{word}")?;
                    set.each().try_for_each(|(kind, at)| {
                        write!(f, " {}{at}", kind.of(color).to_char())
                    })?;
                    writeln!(f)?;
                }
            }
            Ok(())
        }
    }

    impl Slice {
        /// Adds the term on one line. `None` if it is not one, or shares a placement with another.
        pub fn read_line(&mut self, line: &str) -> Option<()> {
            let (word, rest) = line.split_once(' ')?;
            let (mut set, mut side) = (Placements::default(), None);
            for placement in rest.split(' ') {
                let (piece, square) = placement.split_at_checked(1)?;
                let Piece { color, kind } = Piece::from_char(piece.parse().ok()?)?;
                (*side.get_or_insert(color) == color).then_some(())?;
                set = set | Placements::one(kind, square.parse().ok()?);
            }
            let terms = &mut self.0[side?.index()];
            (set - terms.free()).is_empty().then_some(())?;
            match word {
                "with" => terms.with.push(set),
                "without" => terms.without = terms.without | set,
                _ => return None,
            }
            Some(())
        }
    }
}
