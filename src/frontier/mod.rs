//! The distinct positions of a ply, each with the number of paths to it.
//!
//! Millions of positions are made of a few thousand [armies](Army). So each army gets an id, and a
//! ply is a sparse table: a *row* for each army of the side that waits, which lists the ids of the
//! movers that it faces.
//!
//! ```text
//!                  movers: start   Nf3   Nc3   e4
//! waiter  ...Nf6             .      x     x    x
//!         ...e5              .      x     x    x
//! ```
//!
//! Most moves change the mover alone, so all their duplicates lie in one row, and a bit for each id
//! finds them. The others *depart* for the row of a smaller waiter, which is taken later. Whole
//! armies are compared, never keys, so the result is exact.
//!
//! - `children` gives ids to the movers' next armies, and `successors` picks the legal ones.
//! - `merger` merges the duplicates of a row.
//! - `expansion` takes the rows in order, on all threads, and shows each new row to its caller.
//! - `transpose` keeps the new rows as the next frontier, where the two sides have changed roles.
//! - `pile` holds rows in few bytes, and `store` keeps account of the memory.
//! - `distinct` counts the positions ply by ply.

mod children;
mod distinct;
mod expansion;
mod merger;
mod paths;
mod pile;
mod store;
mod successors;
mod transpose;
mod varint;

pub use distinct::{Distinct, NoCount};
pub use expansion::{Expansion, Overflow};
pub use merger::Row;
pub use paths::Paths;
#[cfg(feature = "internals")]
pub use store::Disk;
pub use store::Store;

use crate::chess::Color;
use crate::chess::army::Army;
use crate::chess::packed::Packed;
use crate::count::{Monitor, PerftError};
use children::ALIGNMENT;
use pile::{List, Pile};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::ops::Range;
use store::Lease;

/// The threads that do the work, and who watches them.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    /// At least 1.
    pub threads: usize,
    /// Hears of progress, and can stop the work.
    pub monitor: &'a Monitor,
}

/// The positions of one ply.
pub struct Frontier<'s, P> {
    side_to_move: Color,
    /// By id.
    movers: Vec<Army>,
    /// By id, the largest first. Not all have a row.
    waiters: Vec<Army>,
    /// The rows, `width` of them in each block. A key is `mover * width + waiter % width`.
    blocks: Vec<Pile>,
    /// It divides [`ALIGNMENT`], so the waiters of a block have one size.
    width: usize,
    positions: usize,
    /// For the blocks, and for the rest.
    leases: [Lease<'s>; 2],
    paths: PhantomData<P>,
}

impl<'s, P: Paths> Frontier<'s, P> {
    /// A frontier of some positions. There is at least one, and all have the same side to move.
    pub fn new(roots: &[(Packed, P)], store: &'s Store) -> Result<Self, PerftError> {
        let mut roots = roots.to_vec();
        roots.sort_by_key(|(root, _)| (Reverse(root.waiter.size()), root.waiter, root.mover));
        let mut movers: Vec<_> = roots.iter().map(|(root, _)| root.mover).collect();
        movers.sort_unstable();
        movers.dedup();

        let leases = [store.lease(), store.lease()];
        let (mut waiters, mut blocks) = (Vec::new(), Vec::new());
        for row in roots.chunk_by(|a, b| a.0.waiter == b.0.waiter) {
            let (mut list, mut pile) = (List::default(), Pile::default());
            for (root, paths) in row {
                list.push(movers.partition_point(|mover| *mover < root.mover) as u64, *paths);
            }
            pile.append(&list, &leases[0], roots.len())?;
            waiters.push(row[0].0.waiter);
            blocks.push(pile);
        }
        let (side_to_move, positions) = (roots[0].0.side_to_move, roots.len());
        let (width, paths) = (1, PhantomData);
        Ok(Frontier { side_to_move, movers, waiters, blocks, width, positions, leases, paths })
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// The ids of all the movers. A stretch of them is a *slice* of the frontier.
    pub fn movers(&self) -> Range<usize> {
        0..self.movers.len()
    }

    /// The memory that its rows hold.
    fn row_bytes(&self) -> usize {
        self.leases[0].bytes()
    }

    /// Prepares the step from a slice to the next ply.
    pub fn expand<'a>(
        &'a self,
        slice: Range<usize>,
        workers: Workers<'a>,
    ) -> Result<Expansion<'a, 's, P>, PerftError> {
        Expansion::new(self, slice, workers)
    }

    /// The positions of a slice, with their paths.
    pub fn list(&self, slice: Range<usize>) -> Result<Vec<(Packed, P)>, PerftError> {
        let whole = if slice == self.movers() { self.positions } else { 0 };
        let (mut list, side_to_move) = (Vec::with_capacity(whole), self.side_to_move);
        for block in 0..self.blocks.len() {
            for (waiter, row) in self.rows(block, slice.clone())? {
                list.extend(row.entries::<P>().map(|(id, paths)| {
                    (Packed { side_to_move, mover: self.movers[id as usize], waiter }, paths)
                }));
            }
        }
        Ok(list)
    }

    /// Sorts a block into its rows. Each has the ids of the slice's movers as its keys.
    fn rows(&self, block: usize, slice: Range<usize>) -> Result<Vec<(Army, List)>, PerftError> {
        let waiters = &self.waiters[block * self.width..][..self.width];
        let mut rows: Vec<_> = waiters.iter().map(|&army| (army, List::default())).collect();
        self.blocks[block].for_each(self.store(), |key, paths: P| {
            let mover = key >> self.width.ilog2();
            if slice.contains(&(mover as usize)) {
                rows[key as usize & (self.width - 1)].1.push(mover, paths);
            }
        })?;
        rows.retain(|(_, row)| !row.is_empty());
        Ok(rows)
    }

    fn store(&self) -> &'s Store<'s> {
        self.leases[0].store
    }
}
