//! cozy-chess, as a generator that we did not write.

use cozy_chess::Board;
use perftwise::{Position, Variant};

/// The same position, unless cozy-chess refuses it as unreachable.
pub fn board(position: &Position) -> Option<Board> {
    Board::from_fen(&position.to_string(), position.variant() == Variant::Chess960).ok()
}

pub fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft(&next, depth - 1);
        }
        false
    });
    nodes
}
