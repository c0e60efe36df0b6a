//! The distinct positions at each ply, found breadth first.
//!
//! Whole positions are compared, never keys, so the result is exact.

use super::Board;
use crate::count::{Monitor, PerftError, for_each_index, lock};
use foldhash::fast::{FixedState, RandomState};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

const SHARDS: usize = 256;
/// How many positions a thread gathers for one shard before it takes that shard's lock.
const PARCEL: usize = 64;

type Shard = HashSet<Board, RandomState>;

/// The distinct positions of one ply.
pub struct Layer {
    shards: Vec<Shard>,
}

impl Layer {
    /// Ply 0.
    pub fn new(root: Board) -> Self {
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
        threads: usize,
        limit: usize,
        monitor: &Monitor,
    ) -> Result<Self, PerftError> {
        let used = AtomicUsize::new(self.shards.iter().map(bytes).sum());
        let shards: Vec<_> = (0..SHARDS).map(|_| Mutex::new(Shard::default())).collect();
        let deliver = |shard: usize, parcel: &mut Vec<Board>| {
            let mut shard = lock(&shards[shard]);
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
            for parent in &self.shards[index] {
                for child in parent.legal_columns().map(|column| parent.after(column)) {
                    let shard = FixedState::default().hash_one(child) as usize % SHARDS;
                    parcels[shard].push(child);
                    if parcels[shard].len() >= PARCEL {
                        deliver(shard, &mut parcels[shard])?;
                    }
                }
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
fn bytes(shard: &Shard) -> usize {
    shard.capacity() * 8 / 7 * (size_of::<Board>() + 1)
}
