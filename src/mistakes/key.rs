//! A 0x88 board as the key of a table.

use super::generation::wrapping_step;
use crate::mailbox::square::forward;
use crate::mailbox::{Board, Kind, Piece, Square, State};
use foldhash::fast::FixedState;
use std::hash::{BuildHasher, Hash, Hasher};

/// A board without its imaginary half, a word for each rank. It need not be a valid position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key {
    ranks: [u64; 8],
    state: State,
}

impl Key {
    /// Where moves are only listed, an en-passant square matters only if a pawn could take there,
    /// if need be round the edge. Leaving it out merges most boards on which it is stale or lost.
    pub fn of(board: &Board, only_lists: bool) -> Key {
        let rank = |rank: usize| std::array::from_fn(|file| board.cells[16 * rank + file].0);
        let (mut state, us) = (board.state, board.state.turn);
        let has_pawn = |from: Square| board[from] == Piece::new(us, Kind::Pawn);
        let is_target = |skipped| {
            [-1, 1]
                .iter()
                .any(|side| wrapping_step(skipped, side - forward(us)).is_some_and(has_pawn))
        };
        state.en_passant = state.en_passant.filter(|&skipped| !only_lists || is_target(skipped));
        Key { ranks: std::array::from_fn(|at| u64::from_le_bytes(rank(at))), state }
    }

    #[inline]
    pub fn board(&self) -> Board {
        let mut cells = [Piece::NONE; 128];
        for (row, rank) in cells.chunks_mut(16).zip(self.ranks) {
            row.iter_mut().zip(rank.to_le_bytes()).for_each(|(cell, byte)| *cell = Piece(byte));
        }
        Board { cells, state: self.state }
    }

    pub fn digest(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

/// Few boards differ only in their castling rights.
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.ranks.iter().for_each(|&rank| hasher.write_u64(rank));
        self.state.en_passant.hash(hasher);
    }
}
