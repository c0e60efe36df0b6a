//! What a user's engine said about one position at one depth.

use super::root::Root;
use crate::chess::text::Uci;
use crate::perft::stats::Column;
use crate::text::number::plural;
use crate::text::order::Order;
use crate::text::output::Answer;
use crate::text::pairing::{Pair, pair, sum};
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
        sum(&self.moves)
    }

    /// The engine's count of the whole tree, if the text shows it.
    pub fn nodes(&self) -> Option<i128> {
        self.total.or(self.is_whole.then(|| self.sum()))
    }

    /// As an engine's answer. A few lines of a divide are no list of its moves.
    pub fn answer(&self) -> Option<Answer> {
        Some(Answer { total: self.nodes()?, moves: self.is_whole.then(|| self.moves.clone()) })
    }

    /// Adds what another says about the same count, unless the two disagree. A total that is not the
    /// sum of the lines is kept beside them, since that is a fault in itself.
    pub fn absorb(&mut self, other: &Observation) -> bool {
        let sorted = |it: &Observation| {
            let mut moves = it.moves.clone();
            moves.order_by(Ord::cmp);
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
        match self.total {
            Some(own) => own.saturating_sub(*total),
            None => {
                self.off_moves(lines).iter().map(Pair::difference).fold(0, i128::saturating_add)
            }
        }
    }

    /// Where a move stands among the user's lines.
    pub fn place_of(&self, mv: Uci) -> usize {
        let pairs = pair(&self.root.position(), &self.moves, &[(mv, 0)]);
        pairs.iter().position(|it| it.yours.and(it.theirs).is_some()).unwrap_or(usize::MAX)
    }

    /// Where the user's lines differ from these, in the order of the squares.
    pub fn off_moves(&self, theirs: &[(Uci, i128)]) -> Vec<Pair> {
        if self.moves.is_empty() {
            return Vec::new();
        }
        let mut pairs = pair(&self.root.position(), &self.moves, theirs);
        pairs.retain(|it| it.differs() && (it.yours.is_some() || self.is_whole));
        pairs.order_by_key(|it| (it.mv.from, it.mv.to));
        pairs
    }
}
