//! Keeps the rows of an expansion as the next frontier.
//!
//! They come by the army that moves next, and are wanted by the army that waits. So each is dealt
//! out over the blocks of the new frontier.

use super::expansion::Expansion;
use super::list::List;
use super::paths::Paths;
use super::sieve::Sieve;
use super::{ALIGNMENT, Frontier};
use crate::count::{PerftError, lock};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A block is a thread's task, and some are a hundred times as long as most.
const BLOCKS_PER_THREAD: usize = 512;

impl<'s, P: Paths> Expansion<'_, 's, P> {
    /// The next frontier.
    pub fn keep(self) -> Result<Frontier<'s, P>, PerftError> {
        let store = self.frontier.store();
        let leases = [store.lease(), store.lease()];
        let [rows, rest] = &leases;
        let width = self.armies() / (BLOCKS_PER_THREAD * self.workers.threads.max(1));
        let width = 1 << width.clamp(1, ALIGNMENT).ilog2();
        rest.grow(self.armies() / width * size_of::<Mutex<List>>())?;
        let blocks: Vec<Mutex<List>> =
            (0..self.armies() / width).map(|_| Mutex::default()).collect();
        let (movers, positions) = (Mutex::new(Vec::new()), AtomicUsize::new(0));

        self.for_each_row(0.0, &|army, row| {
            let sieve = Sieve::new(self.cone, self.side_to_move(), army, self.plies);
            let mut ids = row.ids().filter(|&id| sieve.passes(|| self.army(id))).peekable();
            if ids.peek().is_none() {
                return Ok(());
            }
            let mover = {
                let mut movers = lock(&movers);
                rest.reserve(&mut movers, 1)?;
                movers.push(army);
                movers.len() - 1
            };
            let (mut list, mut shares, mut kept) = (List::default(), Vec::new(), 0);
            while let Some(&first) = ids.peek() {
                let block = first as usize / width;
                while let Some(id) = ids.next_if(|&id| (id as usize) < (block + 1) * width) {
                    shares.clear();
                    for (share, &paths) in (0..).zip(row.paths(id)) {
                        if paths != P::default() {
                            shares.push((share, paths));
                        }
                    }
                    list.push((mover * width + (id as usize & (width - 1))) as u64, &shares);
                    kept += 1;
                }
                lock(&blocks[block]).append(&list, rows)?;
                list.clear();
            }
            positions.fetch_add(kept, Relaxed);
            Ok(())
        })?;

        let (side_to_move, shares) = (self.side_to_move(), self.frontier.shares);
        let waiters = self.into_armies();
        rest.grow(size_of_val(waiters.as_slice()))?;
        Ok(Frontier {
            side_to_move,
            movers: unlocked(movers),
            waiters,
            blocks: blocks.into_iter().map(unlocked).collect(),
            width,
            positions: positions.into_inner(),
            shares,
            leases,
            paths: PhantomData,
        })
    }
}

fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
