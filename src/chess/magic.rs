//! Magic bitboards: a perfect hash from a slider's blockers to its attacks, and the search for it.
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
//! `build.rs` runs the search below, and [`attacks`](super::attacks) uses the result.

use super::bitboard::Bitboard;
use super::direction::Direction;
use super::piece::PieceKind;
use super::square::Square;
use crate::random::Random;

/// The seed of the search for the magics that are built in.
#[allow(dead_code, reason = "read by the build script")]
pub const SEED: u64 = 0x88;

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

    /// The attacks, found the slow way: by walking each ray to its first blocker.
    pub fn walk(self, from: Square, blockers: Bitboard) -> Bitboard {
        let rays = self.directions().map(|direction| walk_ray(from, direction, blockers));
        rays.into_iter().fold(Bitboard::EMPTY, |all, ray| all | ray)
    }

    /// The squares where a piece can block it: each ray without its last square.
    pub fn mask(self, from: Square) -> Bitboard {
        self.directions().into_iter().fold(Bitboard::EMPTY, |mask, direction| {
            let ray = walk_ray(from, direction, Bitboard::EMPTY);
            mask | (ray & ray.shift(direction.opposite()))
        })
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

/// Why a multiplier is no magic: two sets of blockers with different attacks get one index.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// The index that both sets were sent to.
    pub index: usize,
    /// The two sets.
    pub blockers: [Bitboard; 2],
}

impl Magic {
    /// The place of these blockers in the square's part of the table.
    #[inline(always)]
    pub fn index(&self, occupied: Bitboard) -> usize {
        ((occupied & self.mask).bits().wrapping_mul(self.multiplier) >> self.shift) as usize
    }

    /// Tries random multipliers until one works, and returns it with its table.
    /// `rejected` hears of each one that fails.
    pub fn find(
        slider: Slider,
        square: Square,
        random: &mut Random,
        mut rejected: impl FnMut(&Magic, Collision),
    ) -> (Magic, Vec<Bitboard>) {
        let mask = slider.mask(square);
        let cases: Vec<_> = subsets(mask).map(|set| (set, slider.walk(square, set))).collect();
        // For each index, the attempt that last wrote it and the case written. Numbering the
        // attempts saves clearing the table between them.
        let mut slots = vec![(0_u64, 0_usize); cases.len()];
        let mut attempt = 0;
        loop {
            // Few set bits mean few shifted copies to get in each other's way.
            let multiplier = random.bits() & random.bits() & random.bits();
            if (mask.bits().wrapping_mul(multiplier) >> 56).count_ones() < 6 {
                continue; // Too few of the mask's bits reach the top to tell the cases apart.
            }
            attempt += 1;
            let magic = Magic { mask, multiplier, shift: 64 - mask.len() as u32, offset: 0 };
            let collision = cases.iter().enumerate().find_map(|(case, &(blockers, attacks))| {
                let index = magic.index(blockers);
                let (written, earlier) = std::mem::replace(&mut slots[index], (attempt, case));
                (written == attempt && cases[earlier].1 != attacks)
                    .then(|| Collision { index, blockers: [cases[earlier].0, blockers] })
            });
            match collision {
                Some(collision) => rejected(&magic, collision),
                None => return (magic, slots.iter().map(|&(_, case)| cases[case].1).collect()),
            }
        }
    }
}

/// Every subset of `mask`. This counts in binary using only the mask's bits: subtracting the mask
/// adds 1 with every other bit set, so that the carry runs through the gaps.
pub fn subsets(mask: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(Bitboard::EMPTY), move |&set| {
        (set != mask).then(|| Bitboard::from_bits(set.bits().wrapping_sub(mask.bits())) & mask)
    })
}
