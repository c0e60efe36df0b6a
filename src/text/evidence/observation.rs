//! What a user's engine said about one position at one depth.

use super::root::Root;
use crate::chess::text::Uci;
use crate::chess::{File, PieceKind, Position, Square, Variant};
use crate::perft::stats::Column;
use crate::text::number::plural;
use crate::text::output::Answer;
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub root: Root,
    pub depth: u32,
    /// Whether the text gives no depth, so that it is taken from the size of the counts.
    pub is_depth_inferred: bool,
    /// It is signed because a counter may overflow.
    pub total: Option<i128>,
    /// The lines of a divide, in their order.
    pub moves: Vec<(Uci, i128)>,
    /// Whether those are all that the engine listed.
    pub is_whole: bool,
    pub statistics: Vec<(Column, i128)>,
    /// Where it stands in the text, counted from 0.
    pub lines: Range<usize>,
}

/// A first move on which two divides differ. One of them may lack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OffMove {
    pub mv: Uci,
    pub yours: Option<i128>,
    pub theirs: Option<i128>,
}

impl Observation {
    /// With nothing said yet.
    pub fn at(root: Root, depth: u32) -> Observation {
        let (moves, statistics) = (Vec::new(), Vec::new());
        Observation {
            root,
            depth,
            is_depth_inferred: false,
            total: None,
            moves,
            is_whole: false,
            statistics,
            lines: 0..0,
        }
    }

    pub fn sum(&self) -> i128 {
        self.moves.iter().map(|line| line.1).fold(0, i128::saturating_add)
    }

    /// The engine's count of the whole tree, if the text shows it.
    pub fn nodes(&self) -> Option<i128> {
        self.total.or(self.is_whole.then(|| self.sum()))
    }

    /// As an engine's answer. Lines that do not add up to the total are no guide to it.
    pub fn answer(&self) -> Option<Answer> {
        let total = self.nodes()?;
        let adds_up = self.is_whole && self.sum() == total;
        Some(Answer { total, moves: adds_up.then(|| self.moves.clone()) })
    }

    /// Adds what another says about the same count, unless the two disagree. A total that is not the
    /// sum of the lines is kept beside them, since that is a fault in itself.
    pub fn absorb(&mut self, other: &Observation) -> bool {
        let sorted = |it: &Observation| {
            let mut moves = it.moves.clone();
            moves.sort_by(Ord::cmp);
            moves
        };
        let clashes =
            |new: &(_, i128)| self.statistics.iter().any(|it| it.0 == new.0 && it.1 != new.1);
        if self.total.zip(other.total).is_some_and(|(a, b)| a != b)
            || (!self.moves.is_empty() && !other.moves.is_empty() && sorted(self) != sorted(other))
            || other.statistics.iter().any(clashes)
        {
            return false;
        }
        if self.moves.is_empty() {
            (self.moves, self.is_whole) = (other.moves.clone(), other.is_whole);
        }
        self.total = self.total.or(other.total);
        self.is_whole |= !self.moves.is_empty() && self.total == Some(self.sum());
        let new = other.statistics.iter().filter(|it| !self.statistics.contains(it));
        self.statistics.extend(new.copied().collect::<Vec<_>>());
        self.is_depth_inferred &= other.is_depth_inferred;
        self.lines = self.lines.start.min(other.lines.start)..self.lines.end.max(other.lines.end);
        true
    }

    /// What it consists of: `20 moves, 3 statistics`.
    pub fn contents(&self) -> String {
        let moves = plural(self.moves.len(), "move");
        let nodes = match (self.moves.len(), self.total) {
            (0, total) => total.map(|_| "a total".to_owned()),
            _ if self.is_whole => Some(moves),
            _ => Some(format!("only {moves}")),
        };
        let columns =
            (!self.statistics.is_empty()).then(|| plural(self.statistics.len(), "statistic"));
        nodes.into_iter().chain(columns).collect::<Vec<_>>().join(", ")
    }

    /// By how much the user's count exceeds that of another divide, in the part that both show.
    pub fn difference_from(&self, (lines, total): &(Vec<(Uci, i128)>, i128)) -> i128 {
        let by_move = |it: &OffMove| it.yours.unwrap_or(0).saturating_sub(it.theirs.unwrap_or(0));
        match self.total {
            Some(own) => own.saturating_sub(*total),
            None => self.off_moves(lines).iter().map(by_move).fold(0, i128::saturating_add),
        }
    }

    /// Where a move stands among the user's lines.
    pub fn place_of(&self, mv: Uci) -> usize {
        let position = self.root.position();
        let is_same = |it: &(Uci, i128)| squares(it.0, &position) == squares(mv, &position);
        let exact = self.moves.iter().position(|it| it.0 == mv);
        exact.or_else(|| self.moves.iter().position(is_same)).unwrap_or(usize::MAX)
    }

    /// Where the user's lines differ from these. Castling may be written either way, a promotion
    /// without its letter or as the sum of all four, and a move with a count of 0 may be left out.
    pub fn off_moves(&self, theirs: &[(Uci, i128)]) -> Vec<OffMove> {
        if self.moves.is_empty() {
            return Vec::new();
        }
        let position = self.root.position();
        let mut groups = BTreeMap::<_, [Vec<(Uci, i128)>; 2]>::new();
        for (side, lines) in [&self.moves, theirs].into_iter().enumerate() {
            for &line in lines {
                groups.entry(squares(line.0, &position)).or_default()[side].push(line);
            }
        }
        let mut off = Vec::new();
        for [mut yours, mut theirs] in groups.into_values() {
            let sum = theirs.iter().map(|it| it.1).fold(0, i128::saturating_add);
            if matches!(yours[..], [(mv, count)] if mv.promotion.is_none() && count == sum)
                && theirs.iter().all(|it| it.0.promotion.is_some())
            {
                continue;
            }
            // Lines that agree are paired first, and then those that name the same move.
            for must_agree in [true, false] {
                yours.retain(|&(mv, count)| {
                    let fits = |it: &(Uci, i128)| {
                        (mv.promotion.is_none() || mv.promotion == it.0.promotion)
                            && (!must_agree || count == it.1)
                    };
                    let paired = theirs.iter().position(fits).map(|at| theirs.remove(at));
                    let differing = paired.filter(|_| !must_agree);
                    off.extend(differing.map(|it| OffMove {
                        mv: it.0,
                        yours: Some(count),
                        theirs: Some(it.1),
                    }));
                    paired.is_none()
                });
            }
            let extra = yours.into_iter().filter(|it| it.1 != 0);
            off.extend(extra.map(|(mv, count)| OffMove { mv, yours: Some(count), theirs: None }));
            let missing = theirs.into_iter().filter(|it| it.1 != 0 && self.is_whole);
            off.extend(missing.map(|(mv, count)| OffMove { mv, yours: None, theirs: Some(count) }));
        }
        off
    }
}

/// The two squares of a move, with castling in the one notation of the variant.
fn squares(mv: Uci, position: &Position) -> (Square, Square) {
    let us = position.side_to_move();
    if mv.from != position.king(us) {
        return (mv.from, mv.to);
    }
    let takes_rook =
        position.pieces(us, PieceKind::Rook).contains(mv.to) && mv.to.rank() == mv.from.rank();
    let to = match position.variant() {
        Variant::Chess960 => mv.find(position).map_or(mv.to, |it| Uci::from(it).to),
        // A rook that stands where the king would end is not the one that castles.
        _ if takes_rook && !matches!(mv.to.file(), File::C | File::G) => {
            Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank())
        }
        _ => mv.to,
    };
    (mv.from, to)
}
