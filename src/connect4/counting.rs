//! All that the counting driver needs to know about a game.

use super::Board;
use crate::chess::random::Random;
use crate::count::Game;

pub struct ConnectFour;

impl Game for ConnectFour {
    type State = Board;
    type Tally = u128;

    fn leaf_depth(&self) -> u32 {
        4
    }

    fn count_leaves(&self, &board: &Board, depth: u32) -> u128 {
        let mut board = board;
        board.perft(depth).into()
    }

    fn children(&self, board: &Board) -> Vec<Board> {
        board.legal_columns().map(|column| board.after(column)).collect()
    }

    /// In each column, the red stones plus all the stones is a different number for each way to
    /// fill it. So the key holds the whole position, and the table never has a false hit.
    fn key(&self, board: &Board) -> Option<u128> {
        let exact = (board.stones[0] + board.occupied()) << 1 | board.turn as u64;
        Some(u128::from(Random::new(exact).bits()) << 64 | u128::from(exact))
    }
}
