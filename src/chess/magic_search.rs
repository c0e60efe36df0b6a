//! The search for a magic: try random numbers until one has no collision.
//!
//! `build.rs` runs it for every square, and [`attacks`](super::attacks) uses the result.

use super::bitboard::Bitboard;
use super::magic::{Magic, Slider, walk_ray};
use super::random::Random;
use super::square::Square;

impl Slider {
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

/// Why a multiplier is no magic: two sets of blockers with different attacks get one index.
#[derive(Clone, Copy, Debug)]
pub struct Collision {
    /// The index that both sets were sent to.
    pub index: usize,
    /// The two sets.
    pub blockers: [Bitboard; 2],
}

impl Magic {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rejected_multiplier_really_has_a_collision() {
        let (square, mut rejections) = (cozy_chess::Square::D4, 0);
        Magic::find(Slider::Rook, Square::D4, &mut Random::new(1), |magic, collision| {
            let [a, b] = collision.blockers.map(|set| cozy_chess::BitBoard(set.bits()));
            assert_eq!(collision.blockers.map(|set| magic.index(set)), [collision.index; 2]);
            assert_ne!(
                cozy_chess::get_rook_moves(square, a),
                cozy_chess::get_rook_moves(square, b)
            );
            rejections += 1;
        });
        assert!(rejections > 0);
    }
}
