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
//! - `sieve` drops the last of the positions that cannot end in a slice.
//! - `list` holds rows in few bytes, and `store` keeps account of the memory.
//! - `descent` goes from the roots to one slice of a ply, and `slicing` cuts one that does not fit.
//! - `distinct` counts the positions of a ply.

mod children;
mod descent;
mod distinct;
mod expansion;
mod list;
mod merger;
mod paths;
mod sieve;
mod slicing;
mod store;
mod successors;
mod transpose;
mod varint;

pub use descent::Descent;
pub use distinct::Distinct;
pub use expansion::Expansion;
pub use merger::Row;
pub use paths::{Paths, Share};
pub use slicing::in_slices;
pub use store::Store;

use crate::chess::army::Army;
use crate::chess::{Color, Position};
use crate::count::{Monitor, PerftError};
use crate::cut::Cone;
use children::ALIGNMENT;
use list::List;
use std::cmp::Reverse;
use std::marker::PhantomData;
use store::Lease;

/// The threads that do the work, and who watches them.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    /// At least 1.
    pub threads: usize,
    /// Hears of progress, and can stop the work.
    pub monitor: &'a Monitor,
}

/// A position to count from.
#[derive(Clone)]
pub struct Root<P = u128> {
    /// All the roots of a frontier have the same side to move.
    pub position: Position,
    /// The count that it adds to.
    pub share: Share,
    /// How many times it counts.
    pub paths: P,
}

/// The positions of one ply.
pub struct Frontier<'s, P> {
    side_to_move: Color,
    /// By id.
    movers: Vec<Army>,
    /// By id, the largest first. Not all have a row.
    waiters: Vec<Army>,
    /// The rows, `width` of them in each block. A key is `mover * width + waiter % width`.
    blocks: Vec<List>,
    /// It divides [`ALIGNMENT`], so the waiters of a block have one size.
    width: usize,
    positions: usize,
    shares: usize,
    /// For the blocks, and for the rest.
    leases: [Lease<'s>; 2],
    paths: PhantomData<P>,
}

impl<'s, P: Paths> Frontier<'s, P> {
    /// A frontier of one root or more.
    pub fn new(roots: &[Root<P>], store: &'s Store) -> Result<Self, PerftError> {
        let mut roots: Vec<_> =
            roots.iter().map(|it| (it.position.pack(), it.share, it.paths)).collect();
        roots.sort_by_key(|(root, ..)| (Reverse(root.waiter.size()), root.waiter, root.mover));
        let mut movers: Vec<_> = roots.iter().map(|(root, ..)| root.mover).collect();
        movers.sort_unstable();
        movers.dedup();

        let leases = [store.lease(), store.lease()];
        let (mut waiters, mut blocks) = (Vec::new(), Vec::new());
        for row in roots.chunk_by(|a, b| a.0.waiter == b.0.waiter) {
            let (mut list, mut block) = (List::default(), List::default());
            for &(root, share, paths) in row {
                list.push(
                    movers.partition_point(|mover| *mover < root.mover) as u64,
                    &[(share, paths)],
                );
            }
            block.append(&list, &leases[0])?;
            waiters.push(row[0].0.waiter);
            blocks.push(block);
        }
        let (side_to_move, positions) = (roots[0].0.side_to_move, roots.len());
        let shares = roots.iter().map(|root| root.1 as usize + 1).max().unwrap_or(1);
        let (width, paths) = (1, PhantomData);
        Ok(Frontier {
            side_to_move,
            movers,
            waiters,
            blocks,
            width,
            positions,
            shares,
            leases,
            paths,
        })
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// Prepares the step to the next ply. That gets only the positions which may still be in the
    /// slice of a `cone`, so many `plies` after it.
    pub fn expand<'a>(
        &'a self,
        cone: &'a Cone,
        plies: u32,
        workers: Workers<'a>,
    ) -> Result<Expansion<'a, 's, P>, PerftError> {
        Expansion::new(self, cone, plies, workers)
    }

    /// Each position, once for each of its shares.
    #[cfg(feature = "internals")]
    pub fn list(&self) -> Vec<Root<P>> {
        let mut list = Vec::new();
        for (waiter, row) in (0..self.blocks.len()).flat_map(|block| self.rows(block)) {
            let mut reader = row.reader();
            while let Some((id, paths)) = reader.next_entry() {
                let position =
                    Position::from_armies(self.side_to_move, self.movers[id as usize], waiter);
                list.extend(paths.iter().map(|&(share, paths)| Root {
                    position: position.clone(),
                    share,
                    paths,
                }));
            }
        }
        list
    }

    /// Sorts a block into its rows. Each has the ids of the movers as its keys.
    fn rows(&self, block: usize) -> Vec<(Army, List)> {
        let waiters = &self.waiters[block * self.width..][..self.width];
        let mut rows: Vec<_> = waiters.iter().map(|&army| (army, List::default())).collect();
        let mut reader = self.blocks[block].reader::<P>();
        while let Some((key, paths)) = reader.next_entry() {
            rows[key as usize & (self.width - 1)].1.push(key >> self.width.ilog2(), paths);
        }
        rows.retain(|(_, row)| !row.is_empty());
        rows
    }

    fn store(&self) -> &'s Store {
        self.leases[0].store
    }
}
