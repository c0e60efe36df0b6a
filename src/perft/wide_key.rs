//! The 128-bit Zobrist key of the hash table.
//!
//! A search can live with a rare collision of 64-bit keys. A count cannot, and a deep one visits
//! enough positions to meet some. The table is probed only several plies above the leaves, so this
//! key is worked out when it is needed, and costs make and unmake nothing.

use crate::chess::Position;
use crate::chess::random::Random;
use crate::chess::zobrist::Fact;

/// A random term for each [`Fact`].
pub struct WideKeys(Box<[u128]>);

impl WideKeys {
    /// Each salt gives different terms, and so different collisions.
    pub fn new(salt: u64) -> WideKeys {
        let mut random = Random::new(Random::new(salt).bits());
        let term = |_| u128::from(random.bits()) << 64 | u128::from(random.bits());
        WideKeys((0..Fact::COUNT).map(term).collect())
    }

    /// The key of a position.
    pub fn of(&self, position: &Position) -> u128 {
        let mut key = 0;
        position.for_each_fact(|fact| key ^= self.0[fact.index()]);
        key
    }

    /// What to XOR into a position's key to get that of its child. Few facts differ between them.
    #[inline]
    pub fn difference(&self, parent: &Position, child: &Position) -> u128 {
        let mut key = self.0[Fact::BlackToMove.index()];
        let mut toggle = |fact: Fact| key ^= self.0[fact.index()];
        for square in parent.changed_squares(child) {
            for piece in [parent.piece_at(square), child.piece_at(square)].into_iter().flatten() {
                toggle(Fact::Piece(piece, square));
            }
        }
        (parent.castling_rooks() ^ child.castling_rooks())
            .into_iter()
            .map(Fact::CastlingRook)
            .for_each(&mut toggle);
        parent.en_passant_fact().into_iter().chain(child.en_passant_fact()).for_each(toggle);
        key
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Variant, sample};

    #[test]
    fn the_difference_leads_to_the_key_worked_out_from_nothing() {
        let (keys, mut random) = (WideKeys::new(0), Random::new(1));
        let position = |index| match index % 10 {
            0 => sample::from_play(&mut random, Variant::Chess960),
            _ => sample::arbitrary(&mut random),
        };
        for parent in (0..2500).map(position) {
            for child in parent.children() {
                assert_eq!(
                    keys.of(&parent) ^ keys.difference(&parent, &child),
                    keys.of(&child),
                    "{parent}"
                );
            }
        }
        assert_ne!(keys.of(&Position::start()), WideKeys::new(1).of(&Position::start()));
    }
}
