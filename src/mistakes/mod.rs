//! The classic mistakes of move generators and of the perft loops around them.
//!
//! - `catalogue` lists them.
//! - `rules` and `census` play them out.
//! - `diagnose` finds those that give a wrong count, and `witness` a position that tells them apart.

mod catalogue;
mod census;
pub mod diagnose;
mod rules;
pub mod witness;

pub use catalogue::Mistake;
pub use census::Census;

/// The part of an engine that a fault lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Listing the moves of a position that the engine holds correctly.
    Generation,
    /// Making a move.
    Make,
    /// Taking a move back.
    Unmake,
    /// The perft loop.
    Count,
    /// Reading a FEN or a list of moves.
    Position,
    /// The hash key.
    Key,
    /// Printing the count of each move.
    Output,
    /// The counts differ, and the evidence names no cause.
    Unknown,
}

impl Stage {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        ["generation", "make", "unmake", "count", "position", "key", "output", "unknown"]
            [self as usize]
    }
}

/// A set of mistakes. It plays chess as an engine with all of them would.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mistakes(u64);

impl Mistakes {
    /// Whether this mistake is among them.
    pub fn has(self, mistake: Mistake) -> bool {
        self.0 >> mistake as u32 & 1 != 0
    }

    /// These, and one more.
    pub fn with(self, mistake: Mistake) -> Mistakes {
        Mistakes(self.0 | Mistakes::from(mistake).0)
    }

    /// In the order of the catalogue.
    pub fn iter(self) -> impl Iterator<Item = Mistake> {
        Mistake::ALL.iter().copied().filter(move |&mistake| self.has(mistake))
    }

    /// Whether any of them changes the moves, and not just the counting.
    pub fn break_rules(self) -> bool {
        self.iter().any(|mistake| mistake.stage() != Stage::Count)
    }
}

impl FromIterator<Mistake> for Mistakes {
    fn from_iter<I: IntoIterator<Item = Mistake>>(mistakes: I) -> Mistakes {
        Mistakes(mistakes.into_iter().fold(0, |set, mistake| set | 1 << mistake as u32))
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Mistakes {
        Mistakes::from_iter([mistake])
    }
}
