//! Magic bitboards: a perfect hash from a slider's blockers to its attacks.
//!
//! Only a few squares can block a rook on d4. Edge squares do not matter, because nothing lies
//! behind them:
//!
//! ```text
//!       mask               blockers             attacks
//! 8 . . . . . . . .    . . . . . . . .    . . . . . . . .
//! 7 . . . x . . . .    . . . . . . . .    . . . . . . . .
//! 6 . . . x . . . .    . . . x . . . .    . . . x . . . .
//! 5 . . . x . . . .    . . . . . . . .    . . . x . . . .
//! 4 . x x R x x x .    . . . R . x x .    x x x R x x . .
//! 3 . . . x . . . .    . . . . . . . .    . . . x . . . .
//! 2 . . . x . . . .    . . . x . . . .    . . . x . . . .
//! 1 . . . . . . . .    . . . . . . . .    . . . . . . . .
//! ```
//!
//! The mask has 10 squares, so there are 1,024 sets of blockers. Multiplying by a constant adds up
//! shifted copies of the blockers, and a lucky constant, a *magic*, leaves in the top 10 bits a
//! number that no set with different attacks shares. That number indexes a table.
//!
//! `magic_search` finds the constants.

use super::bitboard::Bitboard;
use super::direction::Direction;
use super::piece::PieceKind;
use super::square::Square;

/// The 107,648 attack sets, rounded up to a power of two so that a mask replaces the bounds check.
pub const TABLE_LEN: usize = 1 << 17;

/// The two ways to slide. A queen has both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slider {
    /// Along diagonals.
    Bishop,
    /// Along ranks and files.
    Rook,
}

impl Slider {
    /// Both of them.
    pub const ALL: [Slider; 2] = [Slider::Bishop, Slider::Rook];

    /// The piece that slides in this way only.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        match self {
            Slider::Bishop => PieceKind::Bishop,
            Slider::Rook => PieceKind::Rook,
        }
    }

    /// The four directions that it slides in.
    #[inline(always)]
    pub const fn directions(self) -> [Direction; 4] {
        match self {
            Slider::Bishop => Direction::DIAGONAL,
            Slider::Rook => Direction::STRAIGHT,
        }
    }
}

/// The squares in one direction, up to and including the first blocker.
pub const fn walk_ray(from: Square, direction: Direction, blockers: Bitboard) -> Bitboard {
    let mut ray = 0;
    let mut front = Bitboard::from_bits(1 << from.index()).shift(direction);
    while !front.is_empty() {
        ray |= front.bits();
        front = Bitboard::from_bits(front.bits() & !blockers.bits()).shift(direction);
    }
    Bitboard::from_bits(ray)
}

/// The hash function of one slider on one square.
#[derive(Clone, Copy, Debug)]
pub struct Magic {
    /// The squares that can block.
    pub mask: Bitboard,
    /// The magic number itself.
    pub multiplier: u64,
    /// 64 less the number of bits in the index.
    pub shift: u32,
    /// Where this square's part of the shared table starts.
    pub offset: u32,
}

impl Magic {
    /// The place of these blockers in the square's part of the table.
    #[inline(always)]
    pub fn index(&self, occupied: Bitboard) -> usize {
        ((occupied & self.mask).bits().wrapping_mul(self.multiplier) >> self.shift) as usize
    }
}
