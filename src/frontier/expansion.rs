//! One step from a ply to the next, row by row.

use super::children::Children;
use super::list::List;
use super::merger::{Id, Merger, Row};
use super::paths::Paths;
use super::store::Lease;
use super::successors::{Departures, Successors};
use super::{Frontier, Workers};
use crate::chess::army::Army;
use crate::chess::{Bitboard, Color, PieceKind, Position};
use crate::count::cpu::BitInstructions;
use crate::count::{PerftError, for_each_index, lock};
use crate::cut::Cone;
use foldhash::HashMap;
use std::sync::Mutex;

/// What a row of arrivals costs before it holds any: a slot in a map that may be mostly empty.
const ARRIVALS_BYTES: usize = 3 * size_of::<(Army, List)>();
/// So many positions take a few milliseconds.
const POSITIONS_BETWEEN_CHECKS: usize = 1 << 14;

/// Takes the army that is to move at the next ply, and the ids of those that it faces.
pub type Visit<'a, P> = &'a (dyn Fn(Army, Row<P>) -> Result<(), PerftError> + Sync);

/// Takes its index, and the worker of the thread that runs it.
type Task<'a, P> = &'a (dyn Fn(usize, &mut Successors<P>) -> Result<(), PerftError> + Sync);

/// A step that is ready to be taken.
pub struct Expansion<'a, 's, P> {
    pub(super) frontier: &'a Frontier<'s, P>,
    pub(super) cone: &'a Cone,
    /// From the next ply to the slice of the cone.
    pub(super) plies: u32,
    children: Children<'s>,
    pub(super) workers: Workers<'a>,
    /// Those that no thread is using.
    idle: Mutex<Vec<Successors<P>>>,
    /// For the workers.
    lease: Lease<'s>,
}

/// The moves that have left their rows, by the army that they made of the waiter.
struct Arrivals<'s> {
    lists: Mutex<HashMap<Army, List>>,
    lease: Lease<'s>,
}

/// The rows whose waiters have one size.
struct Level<'a, 's, P> {
    /// From the level above.
    arrived: Arrivals<'s>,
    /// For the level below.
    departed: Arrivals<'s>,
    /// What each position advances the monitor by.
    pace: f64,
    visit: Visit<'a, P>,
}

impl<'a, 's, P: Paths> Expansion<'a, 's, P> {
    pub(super) fn new(
        frontier: &'a Frontier<'s, P>,
        cone: &'a Cone,
        plies: u32,
        workers: Workers<'a>,
    ) -> Result<Self, PerftError> {
        let (store, us) = (frontier.store(), frontier.side_to_move);
        // A thread is worth starting only for some dozens of positions,
        let mut workers =
            Workers { threads: workers.threads.min(frontier.positions.div_ceil(64)), ..workers };
        let children =
            Children::new(us, &frontier.movers, cone.gate(us, !us, plies), store, workers)?;
        // and only if it leaves memory for the rows.
        let (lease, bytes) = (store.lease(), Merger::<P>::bytes(children.armies.len()));
        workers.threads =
            workers.threads.min((store.room() / 2).checked_div(bytes).unwrap_or(usize::MAX)).max(1);
        lease.grow(workers.threads * bytes)?;
        Ok(Expansion { frontier, cone, plies, children, workers, idle: Mutex::default(), lease })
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

    /// The number of positions that it starts from.
    pub fn parents(&self) -> usize {
        self.frontier.positions
    }

    pub(super) fn into_armies(self) -> Vec<Army> {
        self.children.armies
    }

    /// Shows each row of the next ply to `visit`, and advances the monitor by so many `steps` in all.
    pub fn for_each_row(&self, steps: f64, visit: Visit<P>) -> Result<(), PerftError> {
        let Frontier { blocks, waiters, width, positions, .. } = self.frontier;
        let arrivals =
            || Arrivals { lists: Mutex::default(), lease: self.frontier.store().lease() };
        let mut level = Level {
            arrived: arrivals(),
            departed: arrivals(),
            pace: steps / *positions as f64,
            visit,
        };
        // A move that leaves a row goes down a level, so a row is whole once those above are done.
        for size in (0..=waiters.first().map_or(0, |army| army.size())).rev() {
            let is_here =
                |&at: &usize| !blocks[at].is_empty() && waiters[at * width].size() == size;
            let here: Vec<_> = (0..blocks.len()).filter(is_here).collect();
            self.share(here.len(), &|index, worker| {
                self.expand_block(here[index], worker, &level)
            })?;

            let mut rest: Vec<Army> = lock(&level.arrived.lists).keys().copied().collect();
            rest.sort_unstable();
            self.share(rest.len(), &|index, worker| self.finish_row(rest[index], worker, &level))?;
            level.arrived = std::mem::replace(&mut level.departed, arrivals());
        }
        Ok(())
    }

    /// Runs some tasks on all the threads.
    fn share(&self, tasks: usize, task: Task<P>) -> Result<(), PerftError> {
        for_each_index(tasks, self.workers.threads, |index| {
            self.workers.monitor.check()?;
            let idle = lock(&self.idle).pop();
            let mut worker =
                idle.unwrap_or_else(|| Successors::new(self.armies(), self.frontier.shares));
            task(index, &mut worker).map(|()| lock(&self.idle).push(worker))
        })
    }

    fn expand_block(
        &self,
        block: usize,
        worker: &mut Successors<P>,
        level: &Level<P>,
    ) -> Result<(), PerftError> {
        for (waiter, row) in self.frontier.rows(block) {
            let positions = BitInstructions::detect().run(
                #[inline(always)]
                || self.expand_row(waiter, &row, worker),
            )?;
            self.finish_row(waiter, worker, level)?;
            level.departed.receive(waiter, &mut worker.departures)?;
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
        let gate = self.cone.gate(self.side_to_move(), self.side_to_move(), self.plies);
        if !gate.is_open() {
            let pieces = waiter.occupied() - waiter.by_kind()[PieceKind::King.index()];
            let wanted: Bitboard =
                pieces.into_iter().filter(|&it| gate.admits(waiter.without(it))).collect();
            // A right to capture en passant changes no placement, so its row is wanted if this one is.
            worker.row_is_wanted = gate.admits(waiter);
            worker.departures.wanted = if worker.row_is_wanted { wanted | !pieces } else { wanted };
        }
        let (mut reader, mut positions) = (row.reader(), 0);
        while let Some((id, paths)) = reader.next_entry() {
            let mover = self.frontier.movers[id as usize];
            let family = self.children.of(id as usize, mover);
            if worker.may_want(mover, family) {
                worker.merger.reserve(family.children.len(), &self.lease)?;
                worker.add(
                    &Position::from_armies(self.frontier.side_to_move, mover, waiter),
                    family,
                    paths,
                );
            }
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
        let arrived = lock(&level.arrived.lists).remove(&army).unwrap_or_default();
        let mut reader = arrived.reader();
        while let Some((id, paths)) = reader.next_entry() {
            worker.merger.reserve(1, &self.lease)?;
            worker.merger.add([id as Id], paths);
        }
        arrived.release(&level.arrived.lease);
        worker.merger.drain(|row| (level.visit)(army, row))
    }
}

impl Arrivals<'_> {
    fn receive(&self, waiter: Army, departures: &mut Departures) -> Result<(), PerftError> {
        for square in std::mem::take(&mut departures.squares) {
            let (army, mut lists) = (Departures::destination(waiter, square), lock(&self.lists));
            if !lists.contains_key(&army) {
                self.lease.grow(ARRIVALS_BYTES)?;
            }
            lists
                .entry(army)
                .or_default()
                .append(&departures.lists[square.index()], &self.lease)?;
            departures.lists[square.index()].clear();
        }
        Ok(())
    }
}
