//! What a count of chess adds up: nodes alone, or all the statistics.

use super::classic;
use super::on_mailbox::Mailbox;
use super::stats::{self, Column, Stats};
use crate::chess::{Move, Position};
use crate::count::{Game, PerftError, Tally};
use crate::mailbox::{self, Board, Laws};

/// How much a kernel finds out about the last moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Their number.
    Nodes,
    /// A count for each [`Column`].
    Statistics,
}

impl Detail {
    pub(super) fn columns(self) -> usize {
        match self {
            Detail::Nodes => 1,
            Detail::Statistics => Column::ALL.len(),
        }
    }
}

/// A tally that every method can make. It is one `u128` for each column, and nodes come first.
pub trait LeafTally: Tally {
    /// What a kernel has to find out.
    const DETAIL: Detail;
    /// The game that counts it on the 0x88 board.
    type Mailbox: Game<State = Board, Tally = Self>;
    /// That game.
    const MAILBOX: Self::Mailbox;

    /// By the method `make`.
    fn make(position: &Position, depth: u32) -> Self;
    /// By the method `bulk`.
    fn bulk(position: &Position, depth: u32) -> Self;
    /// One move as a leaf.
    fn of_move(position: &Position, mv: Move) -> Self;
    /// The same on the 0x88 board.
    fn of_mailbox_move(board: &Board, mv: mailbox::Move) -> Self;

    /// From a kernel's count for each column.
    fn from_columns(counts: &[u64]) -> Self {
        let mut tally = [Self::zeroed()];
        for (column, &count) in columns(&mut tally).zip(counts) {
            *column = count.into();
        }
        tally[0]
    }

    /// The sum of some tallies, each times its paths. `u128::MAX` paths stand for too many.
    fn weighted_sum(terms: impl IntoIterator<Item = (Self, u128)>) -> Result<Self, PerftError> {
        terms.into_iter().try_fold(Self::zeroed(), |sum, (tally, paths)| {
            let mut product = [tally];
            for column in columns(&mut product) {
                let times = column.checked_mul(paths).filter(|&times| times < u128::MAX);
                *column = times.ok_or(PerftError::Overflow)?;
            }
            sum.plus(product)
        })
    }
}

fn columns<T: Tally>(tallies: &mut [T]) -> impl Iterator<Item = &mut u128> {
    bytemuck::cast_slice_mut(tallies).iter_mut()
}

impl LeafTally for u128 {
    const DETAIL: Detail = Detail::Nodes;
    type Mailbox = Mailbox<Laws>;
    const MAILBOX: Mailbox<Laws> = Mailbox(Laws);

    fn make(position: &Position, depth: u32) -> u128 {
        classic::make(position, depth).into()
    }

    fn bulk(position: &Position, depth: u32) -> u128 {
        classic::bulk(position, depth).into()
    }

    fn of_move(_: &Position, _: Move) -> u128 {
        1
    }

    fn of_mailbox_move(_: &Board, _: mailbox::Move) -> u128 {
        1
    }
}

impl LeafTally for Stats {
    const DETAIL: Detail = Detail::Statistics;
    type Mailbox = stats::OnMailbox;
    const MAILBOX: Self::Mailbox = stats::OnMailbox;

    fn make(position: &Position, depth: u32) -> Stats {
        stats::make(position, depth)
    }

    fn bulk(position: &Position, depth: u32) -> Stats {
        stats::bulk(position, depth)
    }

    fn of_move(position: &Position, mv: Move) -> Stats {
        let mut stats = Stats::default();
        stats.add_move(position, mv);
        stats
    }

    fn of_mailbox_move(board: &Board, mv: mailbox::Move) -> Stats {
        let mut stats = Stats::default();
        stats::add_mailbox_move(&mut stats, board, mv);
        stats
    }
}
