//! One step from a ply to the next, row by row.

use super::children::Children;
use super::merger::{Id, Merger, Row};
use super::paths::Paths;
use super::pile::{List, Pile};
use super::store::Lease;
use super::successors::{Departures, Successors};
use super::{Frontier, Workers};
use crate::chess::army::Army;
use crate::chess::{Color, Position};
use crate::count::cpu::BitInstructions;
use crate::count::{PerftError, for_each_index, lock};
use foldhash::HashMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a row of arrivals costs before it holds any: a slot in a map that may be mostly empty.
const ARRIVALS_BYTES: usize = 3 * size_of::<(Army, Pile)>();
/// So many positions take a few milliseconds.
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 14;

/// What to do with the moves that leave a row, if there is no memory to keep them in.
#[derive(Clone, Copy, PartialEq)]
pub enum Overflow {
    /// Fail, because each position must come once.
    Fail,
    /// Show them at once. Their positions may then come again, with the rest of their paths.
    Repeat,
}

/// Takes the army that is to move at the next ply, and the ids of those that it faces.
pub type Visit<'a, P> = &'a (dyn Fn(Army, Row<P>) -> Result<(), PerftError> + Sync);

/// Takes its index, and the worker of the thread that runs it.
type Task<'a, P> = &'a (dyn Fn(usize, &mut Successors<P>) -> Result<(), PerftError> + Sync);

/// A step that is ready to be taken.
pub struct Expansion<'a, 's, P> {
    pub(super) frontier: &'a Frontier<'s, P>,
    /// The ids of the movers that take part.
    movers: Range<usize>,
    children: Children<'s>,
    pub(super) workers: Workers<'a>,
    /// Those that no thread is using.
    idle: Mutex<Vec<Successors<P>>>,
    /// For the workers.
    lease: Lease<'s>,
}

/// The moves that have left their rows, by the army that they made of the waiter.
struct Arrivals<'s> {
    piles: Mutex<HashMap<Army, Pile>>,
    lease: Lease<'s>,
}

/// The rows whose waiters have one size.
struct Level<'a, 's, P> {
    /// From the level above.
    arrived: Arrivals<'s>,
    /// For the level below.
    departed: Arrivals<'s>,
    overflow: Overflow,
    pace: f64,
    visit: Visit<'a, P>,
    /// The positions that have been expanded, at this level and above.
    expanded: AtomicUsize,
}

impl<'a, 's, P: Paths> Expansion<'a, 's, P> {
    pub(super) fn new(
        frontier: &'a Frontier<'s, P>,
        movers: Range<usize>,
        workers: Workers<'a>,
    ) -> Result<Self, PerftError> {
        // A thread is worth starting only for some dozens of positions.
        let workers =
            Workers { threads: workers.threads.min(frontier.positions.div_ceil(64)), ..workers };
        let (store, armies) = (frontier.store(), &frontier.movers[movers.clone()]);
        let children =
            Children::new(frontier.side_to_move, armies, workers.threads, store, workers.monitor)?;
        let lease = store.lease();
        lease.grow(workers.threads.saturating_mul(Merger::<P>::bytes(children.armies.len())))?;
        Ok(Expansion { frontier, movers, children, workers, idle: Mutex::default(), lease })
    }

    /// Makes the neighbours in each row alike. That takes time, and is for rows that go to a kernel.
    pub fn put_like_armies_together(&mut self) -> Result<(), PerftError> {
        self.children.put_like_armies_together(self.workers.monitor)
    }

    /// The side to move at the next ply.
    pub fn side_to_move(&self) -> Color {
        !self.frontier.side_to_move
    }

    /// The army with an id of some row.
    #[inline(always)]
    pub fn army(&self, id: Id) -> Army {
        self.children.armies[id as usize]
    }

    /// The number of ids.
    pub fn armies(&self) -> usize {
        self.children.armies.len()
    }

    /// The memory that it needs before it has made any row.
    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes() + self.children.lease.bytes()
    }

    pub(super) fn into_armies(self) -> Vec<Army> {
        self.children.armies
    }

    /// The number of positions at the next ply. It fails as soon as that passes `most`.
    pub fn count(&self, pace: f64, most: usize) -> Result<usize, PerftError> {
        let positions = AtomicUsize::new(0);
        self.for_each_row(Overflow::Fail, pace, &|_, row| {
            let more = row.positions();
            let fits = positions.fetch_add(more, Relaxed) + more <= most;
            fits.then_some(()).ok_or(PerftError::OutOfMemory)
        })?;
        Ok(positions.into_inner())
    }

    /// Shows each row of the next ply to `visit`, and returns the number of positions that were
    /// expanded. Each of those advances the monitor by `pace`.
    pub fn for_each_row(
        &self,
        overflow: Overflow,
        pace: f64,
        visit: Visit<P>,
    ) -> Result<usize, PerftError> {
        let Frontier { blocks, waiters, width, .. } = self.frontier;
        let arrivals =
            || Arrivals { piles: Mutex::default(), lease: self.frontier.store().lease() };
        let (arrived, departed, expanded) = (arrivals(), arrivals(), AtomicUsize::new(0));
        let mut level = Level { arrived, departed, overflow, pace, visit, expanded };
        // A move that leaves a row goes down a level, so a row is whole once those above are done.
        for size in (0..=waiters.first().map_or(0, |army| army.size())).rev() {
            let is_here =
                |&at: &usize| !blocks[at].is_empty() && waiters[at * width].size() == size;
            let here: Vec<_> = (0..blocks.len()).filter(is_here).collect();
            self.share(here.len(), &|index, worker| {
                self.expand_block(here[index], worker, &level)
            })?;

            let mut rest: Vec<Army> = lock(&level.arrived.piles).keys().copied().collect();
            rest.sort_unstable();
            self.share(rest.len(), &|index, worker| self.finish_row(rest[index], worker, &level))?;
            level.arrived = std::mem::replace(&mut level.departed, arrivals());
        }
        Ok(level.expanded.into_inner())
    }

    /// Runs some tasks on all the threads.
    fn share(&self, tasks: usize, task: Task<P>) -> Result<(), PerftError> {
        for_each_index(tasks, self.workers.threads, |index| {
            self.workers.monitor.check()?;
            let idle = lock(&self.idle).pop();
            let mut worker = idle.unwrap_or_else(|| Successors::new(self.armies()));
            task(index, &mut worker).map(|()| lock(&self.idle).push(worker))
        })
    }

    fn expand_block(
        &self,
        block: usize,
        worker: &mut Successors<P>,
        level: &Level<P>,
    ) -> Result<(), PerftError> {
        for (waiter, row) in self.frontier.rows(block, self.movers.clone())? {
            let positions = BitInstructions::detect().run(
                #[inline(always)]
                || self.expand_row(waiter, &row, worker),
            )?;
            self.finish_row(waiter, worker, level)?;
            self.send_departures(waiter, worker, level)?;
            level.expanded.fetch_add(positions, Relaxed);
            self.workers.monitor.advance((positions as f64 * level.pace) as u64);
        }
        Ok(())
    }

    /// Makes the moves of each position in a row, and returns the number of those.
    #[inline(always)]
    fn expand_row(
        &self,
        waiter: Army,
        row: &List,
        worker: &mut Successors<P>,
    ) -> Result<usize, PerftError> {
        let mut positions = 0;
        for (id, paths) in row.entries() {
            let mover = self.frontier.movers[id as usize];
            let position = &Position::from_armies(self.frontier.side_to_move, mover, waiter);
            let family = self.children.of(id as usize - self.movers.start, mover);
            worker.add(position, family, paths);
            positions += 1;
            if positions % POSITIONS_BETWEEN_CHECKS == 0 {
                self.workers.monitor.check()?;
            }
        }
        Ok(positions)
    }

    /// Adds the arrivals to a row, and shows it.
    fn finish_row(
        &self,
        army: Army,
        worker: &mut Successors<P>,
        level: &Level<P>,
    ) -> Result<(), PerftError> {
        let arrived = lock(&level.arrived.piles).remove(&army).unwrap_or_default();
        arrived
            .for_each(self.frontier.store(), |id, paths| worker.merger.add([id as Id], paths))?;
        arrived.release(&level.arrived.lease);
        worker.merger.drain(|row| (level.visit)(army, row))
    }

    fn send_departures(
        &self,
        waiter: Army,
        Successors { merger, departures }: &mut Successors<P>,
        level: &Level<P>,
    ) -> Result<(), PerftError> {
        for square in std::mem::take(&mut departures.squares) {
            let army = Departures::destination(waiter, square);
            let list = &mut departures.lists[square.index()];
            match level.departed.add(army, list) {
                Err(PerftError::OutOfMemory) if level.overflow == Overflow::Repeat => {
                    list.entries().for_each(|(id, paths)| merger.add([id as Id], paths));
                    merger.drain(|row| (level.visit)(army, row))?;
                }
                result => result?,
            }
            list.clear();
        }
        Ok(())
    }
}

impl Arrivals<'_> {
    fn add(&self, army: Army, list: &List) -> Result<(), PerftError> {
        let mut piles = lock(&self.piles);
        if !piles.contains_key(&army) {
            self.lease.grow(ARRIVALS_BYTES)?;
        }
        let count = piles.len() + 1;
        piles.entry(army).or_default().append(list, &self.lease, count)
    }
}
