//! Chess on the 0x88 board, in the form that the counting driver understands.

use crate::count::Game;
use crate::mailbox::{Board, Rules};

/// Counts nodes on the 0x88 board, under the laws of chess or under mistaken rules.
pub struct Mailbox<R>(pub R);

impl<R: Rules + Sync> Game for Mailbox<R> {
    type State = Board;
    type Tally = u128;

    fn leaf_depth(&self) -> u32 {
        2
    }

    fn count_leaves(&self, board: &Board, depth: u32) -> u128 {
        board.clone().perft(depth, &self.0).into()
    }

    fn children(&self, board: &Board) -> Vec<Board> {
        board.clone().legal_moves(&self.0).into_iter().map(|mv| board.after(mv, &self.0)).collect()
    }

    fn key(&self, _: &Board) -> Option<u128> {
        None
    }
}
