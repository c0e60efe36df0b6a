//! The distinct positions at each ply, found breadth first.
//!
//! Whole positions are compared, never keys, so the result is exact.

use super::{Monitor, PerftError, for_each_index};
use foldhash::fast::{FixedState, RandomState};
use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

const SHARDS: usize = 256;
/// How many positions a thread gathers for one shard before it takes that shard's lock.
const PARCEL: usize = 64;

/// A game whose positions have a small exact form.
pub trait Transposing: Sync {
    /// A position. Two are equal if the game goes on from them in the same way.
    type Packed: Copy + Eq + Hash + Send + Sync;

    /// Calls `visit` with the position after each legal move.
    fn for_each_successor(&self, packed: Self::Packed, visit: impl FnMut(Self::Packed));
}

type Shard<P> = HashSet<P, RandomState>;

/// The distinct positions of one ply.
pub struct Layer<P> {
    shards: Vec<Shard<P>>,
}

impl<P: Copy + Eq + Hash + Send + Sync> Layer<P> {
    /// Ply 0.
    pub fn new(root: P) -> Self {
        Layer { shards: vec![[root].into_iter().collect()] }
    }

    /// The number of positions.
    pub fn count(&self) -> usize {
        self.shards.iter().map(HashSet::len).sum()
    }

    /// The next ply.
    ///
    /// # Errors
    /// [`PerftError::OutOfMemory`] as soon as the two plies together need more than `limit` bytes.
    pub fn next(
        &self,
        game: &impl Transposing<Packed = P>,
        threads: usize,
        limit: usize,
        monitor: &Monitor,
    ) -> Result<Self, PerftError> {
        let used = AtomicUsize::new(self.shards.iter().map(bytes).sum());
        let shards: Vec<_> = (0..SHARDS).map(|_| Mutex::new(Shard::<P>::default())).collect();
        let deliver = |shard: usize, parcel: &mut Vec<P>| {
            let mut shard = shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
            let before = bytes(&shard);
            shard.try_reserve(parcel.len()).map_err(|_| PerftError::OutOfMemory)?;
            let growth = bytes(&shard) - before;
            if growth > 0 && used.fetch_add(growth, Relaxed) + growth > limit {
                return Err(PerftError::OutOfMemory);
            }
            shard.extend(parcel.drain(..));
            monitor.check()
        };

        monitor.begin(self.shards.len() as u64);
        for_each_index(self.shards.len(), threads, |index| {
            let mut parcels = vec![Vec::new(); SHARDS];
            for &parent in &self.shards[index] {
                let mut outcome = Ok(());
                game.for_each_successor(parent, |child| {
                    let shard = FixedState::default().hash_one(child) as usize % SHARDS;
                    parcels[shard].push(child);
                    if parcels[shard].len() >= PARCEL && outcome.is_ok() {
                        outcome = deliver(shard, &mut parcels[shard]);
                    }
                });
                outcome?;
            }
            monitor.advance(1);
            (parcels.iter_mut().enumerate())
                .filter(|(_, parcel)| !parcel.is_empty())
                .try_for_each(|(shard, parcel)| deliver(shard, parcel))
        })?;
        let unlock = |shard: Mutex<_>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Layer { shards: shards.into_iter().map(unlock).collect() })
    }
}

/// The memory of a set: it keeps an eighth of its slots free, and a control byte for each.
fn bytes<P>(shard: &Shard<P>) -> usize {
    shard.capacity() * 8 / 7 * (size_of::<P>() + 1)
}
