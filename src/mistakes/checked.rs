//! One observation beside the right counts.

use super::bug::Mistakes;
use super::confidence::Miss;
use crate::chess::text::Uci;
use crate::count::{Monitor, PerftError};
use crate::perft::stats::Column;
use crate::text::evidence::{Observation, Truth};
use crate::text::order::Order;
use crate::text::pairing::Pair;

pub struct Checked {
    pub observation: Observation,
    /// The right count.
    pub expected: u128,
    /// The first moves that are wrong, missing or extra, with the right counts as theirs.
    pub off_moves: Vec<Pair>,
    /// The statistics that are wrong, in the order of the table: the user's, and the right one.
    pub off_columns: Vec<(Column, i128, u128)>,
}

impl Checked {
    pub fn new(observation: Observation, truth: &Truth<'_>) -> Result<Checked, PerftError> {
        let (position, depth) = (observation.root.position(), observation.depth);
        let ours = match observation.moves.is_empty() {
            true => Vec::new(),
            false => truth.counter.divide(&position, depth, &Monitor::default())?,
        };
        let ours: Vec<(Uci, i128)> =
            ours.into_iter().map(|(mv, count)| (mv, count as i128)).collect();
        let mut off_columns = Vec::new();
        for &(column, count) in &observation.statistics {
            let right = Mistakes::NONE.column(&[truth.statistics(&position, depth)?], column);
            if !u128::try_from(count).is_ok_and(|count| right.contains(&count)) {
                off_columns.push((column, count, *right.start()));
            }
        }
        off_columns.order_by_key(|it| it.0 as usize);
        let (expected, off_moves) = (truth.nodes(&position, depth)?, observation.off_moves(&ours));
        Ok(Checked { observation, expected, off_moves, off_columns })
    }

    /// By how much the user's count of the whole tree is too high, if it is known.
    pub fn difference(&self) -> Option<i128> {
        self.observation.nodes().map(|nodes| nodes.saturating_sub_unsigned(self.expected))
    }

    pub fn are_nodes_wrong(&self) -> bool {
        self.difference().is_some_and(|it| it != 0) || !self.off_moves.is_empty()
    }

    pub fn is_wrong(&self) -> bool {
        self.are_nodes_wrong() || !self.off_columns.is_empty()
    }

    /// Whether it is a divide with right lines and wrong ones.
    pub(super) fn is_partly_wrong(&self) -> bool {
        (1..self.observation.moves.len()).contains(&self.off_moves.len())
    }

    /// The wrong total and the wrong lines.
    pub(super) fn node_misses(&self) -> Vec<Miss> {
        let total = self.difference().filter(|&it| it != 0);
        let total = total.map(|it| Miss { error: it.unsigned_abs(), expected: self.expected });
        let by_move = self.off_moves.iter().map(|it| {
            let (yours, right) = (it.yours.unwrap_or(0), it.theirs.unwrap_or(0));
            Miss { error: yours.abs_diff(right), expected: right.unsigned_abs() }
        });
        total.into_iter().chain(by_move).collect()
    }

    /// Those, and the wrong statistics.
    pub(super) fn misses(&self) -> Vec<Miss> {
        let miss = |&(_, yours, expected): &(Column, i128, u128)| Miss {
            error: yours.abs_diff(expected as i128),
            expected,
        };
        self.node_misses().into_iter().chain(self.off_columns.iter().map(miss)).collect()
    }
}
