//! What is added up over a tree of 0x88 boards.

use super::bug::Player;
use crate::count::Tally;
use crate::mailbox::{Board, Move};

pub trait NodeTally: Tally {
    /// Whether the moves of the last ply are made, and not only listed.
    const MAKES_LEAVES: bool;
    /// What a node that has moves adds for itself.
    const INNER: Self;

    /// A move of the last ply.
    fn leaf(player: &Player<'_>, board: &Board, mv: Move) -> Self;

    fn leaves(self) -> u128;

    /// A node that has no move.
    fn dead_end(board: &Board) -> Self;

    fn own(board: &Board, moves: usize) -> Self {
        if moves == 0 { Self::dead_end(board) } else { Self::INNER }
    }

    fn last_ply(player: &Player<'_>, board: &Board) -> Self {
        let moves = player.moves(board, true);
        let leaves = moves.iter().map(|&mv| Self::leaf(player, board, mv));
        leaves.fold(Self::own(board, moves.len()), Self::add)
    }

    /// A mistaken count that overflows 128 bits fits no evidence, whatever it is left at.
    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(self)
    }
}
