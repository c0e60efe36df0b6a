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
}
