//! The columns beside the nodes, as a mistaken engine would print them.

use super::bug::{Mistakes, Player};
use super::catalogue::Mistake::*;
use super::reach::Limit;
use super::tally::NodeTally;
use crate::mailbox::{Board, Move};
use crate::perft::stats::{Column, Stats, add_made_move};
use std::ops::RangeInclusive;

impl NodeTally for Stats {
    const MAKES_LEAVES: bool = true;
    const INNER: Stats = bytemuck::must_cast([0_u128; Column::ALL.len()]);

    fn leaf(player: &Player<'_>, board: &Board, mv: Move) -> Stats {
        let mut stats = Stats::default();
        add_made_move(&mut stats, board, mv, player.after(board, mv));
        stats
    }

    fn leaves(self) -> u128 {
        self[Column::Nodes]
    }

    fn dead_end(_: &Board) -> Stats {
        Stats::default()
    }
}

impl Mistakes {
    /// What it may print in a column, given the statistics of each ply from the first to the last.
    ///
    /// It is a range because programs disagree on whether a double check is a discovered one too,
    /// and a mate either. None of those ways is a mistake.
    pub(super) fn column(&self, plies: &[Stats], column: Column) -> RangeInclusive<u128> {
        use Column::*;
        let context = match column {
            Checks | DiscoveredChecks | DoubleChecks => Limit::Checks,
            Checkmates => Limit::Mates,
            _ => Limit::Moves,
        };
        let end =
            plies.len().saturating_sub(self.makes(StatisticsOnePlyShort, context.into()).into());
        let start =
            if self.makes(SummedStatistics, context.into()) { 0 } else { end.saturating_sub(1) };
        let sum = |column| plies[start..end].iter().map(|ply| ply[column]).sum::<u128>();
        let (left_out, leeway) = match column {
            Captures if self.has(EnPassantNotCapture) => (sum(EnPassant), 0),
            Checks if self.has(MatesNotChecks) => (sum(Checkmates), 0),
            DiscoveredChecks => (0, sum(DoubleChecks) + sum(Checkmates)),
            DoubleChecks => (0, sum(Checkmates)),
            _ => (0, 0),
        };
        sum(column) - left_out..=sum(column) - left_out + leeway
    }
}
