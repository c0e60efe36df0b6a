//! The transposition table: what earlier searches found out about a position.

use super::Score;
use perftwise::{Move, PerftError};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a stored score says of the true one. A cutoff leaves only a bound.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub best: Option<Move>,
}

/// Each slot holds the data, and the key XORed with the data. If two threads write at once, the
/// halves no longer fit and the slot reads as a miss, so no lock is needed.
pub struct Table(Vec<[AtomicU64; 2]>);

impl Table {
    pub fn new(bytes: usize) -> Result<Table, PerftError> {
        let (mut slots, count) = (Vec::new(), (bytes / 16).max(1));
        slots.try_reserve_exact(count).map_err(|_| PerftError::OutOfMemory)?;
        slots.resize_with(count, Default::default);
        Ok(Table(slots))
    }

    pub fn clear(&self) {
        self.0.iter().flatten().for_each(|half| half.store(0, Relaxed));
    }

    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize]
    }

    /// A mate is stored by its distance from the position, which may come up at any `ply`.
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let [check, data] = self.slot(key);
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        let bound =
            *[Bound::Exact, Bound::Lower, Bound::Upper].get(usize::from((data >> 24) as u8))?;
        let score = Score((data >> 32) as i32).nearer(-(ply as i32));
        (check ^ data == key).then(|| Entry {
            score,
            bound,
            depth: (data >> 16) as u8,
            best: Move::from_bits(data as u16),
        })
    }

    pub fn store(&self, key: u64, ply: usize, Entry { score, bound, depth, best }: Entry) {
        let data = (score.nearer(ply as i32).0 as u64) << 32
            | (bound as u64) << 24
            | u64::from(depth) << 16
            | u64::from(best.map_or(0, Move::bits));
        let [check_half, data_half] = self.slot(key);
        check_half.store(key ^ data, Relaxed);
        data_half.store(data, Relaxed);
    }
}
