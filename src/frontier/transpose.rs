//! Keeps the rows of an expansion as the next frontier.
//!
//! They come by the army that moves next, and are wanted by the army that waits. So each is dealt
//! out over the blocks of the new frontier.

use super::expansion::{Expansion, Overflow};
use super::paths::Paths;
use super::pile::{List, Pile};
use super::{ALIGNMENT, Frontier};
use crate::count::{PerftError, lock};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A block is a thread's task, and some are a hundred times as long as most.
const BLOCKS_PER_THREAD: usize = 512;

impl<'s, P: Paths> Expansion<'_, 's, P> {
    /// The next frontier, and the number of positions that were expanded for it.
    /// See [`Expansion::for_each_row`] for the `pace`.
    pub fn keep(self, pace: f64) -> Result<(Frontier<'s, P>, usize), PerftError> {
        let store = self.frontier.store();
        let leases = [store.lease(), store.lease()];
        let [piles, rest] = &leases;
        let width = self.armies() / (BLOCKS_PER_THREAD * self.workers.threads.max(1));
        let width = 1 << width.clamp(1, ALIGNMENT).ilog2();
        rest.grow(self.armies() / width * size_of::<Mutex<Pile>>())?;
        let blocks: Vec<Mutex<Pile>> =
            (0..self.armies() / width).map(|_| Mutex::default()).collect();
        let (movers, positions) = (Mutex::new(Vec::new()), AtomicUsize::new(0));

        let expanded = self.for_each_row(Overflow::Fail, pace, &|army, row| {
            let mover = {
                let mut movers = lock(&movers);
                rest.reserve(&mut movers, 1)?;
                movers.push(army);
                movers.len() - 1
            };
            positions.fetch_add(row.positions(), Relaxed);
            let (mut list, mut entries) = (List::default(), row.entries().peekable());
            while let Some(&(first, _)) = entries.peek() {
                let block = first as usize / width;
                let is_in_block = |&(id, _): &(u32, P)| (id as usize) < (block + 1) * width;
                while let Some((id, paths)) = entries.next_if(is_in_block) {
                    list.push((mover * width + (id as usize & (width - 1))) as u64, paths);
                }
                lock(&blocks[block]).append(&list, piles, blocks.len())?;
                list.clear();
            }
            Ok(())
        })?;

        let side_to_move = self.side_to_move();
        let waiters = self.into_armies();
        rest.grow(size_of_val(waiters.as_slice()))?;
        let frontier = Frontier {
            side_to_move,
            movers: unlocked(movers),
            waiters,
            blocks: blocks.into_iter().map(unlocked).collect(),
            width,
            positions: positions.into_inner(),
            leases,
            paths: PhantomData,
        };
        Ok((frontier, expanded))
    }
}

fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
