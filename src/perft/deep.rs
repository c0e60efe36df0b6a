//! Counts forwards: a frontier merges the positions of each ply, and its rows feed the kernel.
//!
//! A row is what the kernel wants: one replier, enough positions to fill its sheets, and each
//! position once. The frontier is kept down to four plies above the leaves. The ply after that is
//! counted row by row as it is made, and never stored.

use super::kernel::{self, Kernel};
use super::leaf_tally::LeafTally;
use crate::chess::Position;
use crate::chess::army::Army;
use crate::count::{PerftError, for_each_index, lock};
use crate::frontier::{Expansion, Frontier, Overflow, Row, Store, Workers};
use std::ops::Range;
use std::sync::Mutex;

/// Each ply that is cut into slices repeats some work. With more of them, a table does better.
const MAX_SLICED_DEPTH: u32 = kernel::DEPTH + 6;
/// So many positions go to the kernel at once. They stay in the cache, and take milliseconds.
const STRETCH: usize = 8192;
/// The steps of a whole count, for the monitor.
const STEPS: f64 = 1e15;

/// Counts one position the slow way, with next to no memory.
pub type Plain<'a, T> = &'a (dyn Fn(&Position, u32) -> Result<T, PerftError> + Sync);

pub struct Deep<'a, T> {
    pub kernel: Kernel,
    pub store: &'a Store<'a>,
    pub workers: Workers<'a>,
    pub plain: Plain<'a, T>,
}

/// What came of a slice.
enum Step<'a, T> {
    Counted(T),
    /// The next ply, and how many positions it came from.
    Expanded(Frontier<'a, u128>, usize),
}

impl<'a, T: LeafTally> Deep<'a, T> {
    /// The sum of paths times perft. The depth is at least [`kernel::DEPTH`].
    ///
    /// # Errors
    /// [`PerftError::OutOfMemory`], before any long work, if the memory ends far from the leaves.
    pub fn count(&self, frontier: Frontier<'a, u128>, depth: u32) -> Result<T, PerftError> {
        self.workers.monitor.begin(STEPS as u64);
        self.count_in_slices(frontier, depth, STEPS)
    }

    /// Takes all the movers at once if the memory allows, and otherwise as many as it does.
    fn count_in_slices(
        &self,
        mut frontier: Frontier<'a, u128>,
        mut depth: u32,
        steps: f64,
    ) -> Result<T, PerftError> {
        let (mut total, mut rest, mut most) = (T::zeroed(), frontier.movers(), usize::MAX);
        while !rest.is_empty() {
            let slice = rest.start..rest.start + most.min(rest.len());
            let pace = steps / frontier.positions() as f64;
            let tally = match self.step(&frontier, slice.clone(), depth, pace) {
                Ok(Step::Counted(tally)) => tally,
                Ok(Step::Expanded(next, _)) if slice == frontier.movers() => {
                    (rest, frontier, depth) = (next.movers(), next, depth - 1);
                    continue;
                }
                Ok(Step::Expanded(next, from)) => {
                    self.count_in_slices(next, depth - 1, pace * from as f64)?
                }
                Err(PerftError::OutOfMemory) if depth <= MAX_SLICED_DEPTH && slice.len() > 1 => {
                    most = slice.len() / 2;
                    continue;
                }
                Err(PerftError::OutOfMemory) if depth <= MAX_SLICED_DEPTH => {
                    self.count_plainly(&frontier, slice.clone(), depth, pace)?
                }
                Err(error) => return Err(error),
            };
            // Later movers tend to have fewer positions.
            (total, rest.start, most) = (total.plus([tally])?, slice.end, slice.len() * 5 / 4 + 1);
        }
        Ok(total)
    }

    fn step(
        &self,
        frontier: &Frontier<'a, u128>,
        slice: Range<usize>,
        depth: u32,
        pace: f64,
    ) -> Result<Step<'a, T>, PerftError> {
        // A step that takes all the memory leaves none for those after it.
        let least_room = self.store.room() / 2;
        let has_room =
            || (self.store.room() >= least_room).then_some(()).ok_or(PerftError::OutOfMemory);
        let mut expansion = frontier.expand(slice, self.workers)?;
        if depth > kernel::DEPTH {
            let (next, from) = expansion.keep(0.0)?;
            return has_room().map(|()| Step::Expanded(next, from));
        }
        // The kernel visits each square that a slider has in some lane, so like lanes are quicker.
        expansion.put_like_armies_together()?;
        let total = Mutex::new(T::zeroed());
        expansion.for_each_row(Overflow::Repeat, pace, &|replier, row| {
            let stretches = row.split(STRETCH);
            // A lone king has few rows, so a row that is much of the work gets threads of its own.
            let share = self.workers.threads * row.positions() / (8 * frontier.positions());
            for_each_index(stretches.len(), share.min(self.workers.threads), |index| {
                self.workers.monitor.check()?;
                let tally = self.count_row(&expansion, replier, stretches[index])?;
                let mut total = lock(&total);
                total.plus([tally]).map(|sum| *total = sum)
            })
        })?;
        Ok(Step::Counted(*lock(&total)))
    }

    /// The sum of paths times perft 3.
    fn count_row(
        &self,
        expansion: &Expansion<u128>,
        replier: Army,
        row: Row<u128>,
    ) -> Result<T, PerftError> {
        // The kernel adds up a part as a whole, so a part is the positions with equal paths.
        let mut entries: Vec<_> = row.entries().collect();
        entries.sort_unstable_by_key(|&(id, paths)| (paths, id));
        let side = expansion.side_to_move();
        let position = |&(id, _): &_| Position::from_armies(side, replier, expansion.army(id));
        let positions: Vec<_> = entries.iter().map(position).collect();
        let (mut rest, mut parts, mut paths) = (positions.as_slice(), Vec::new(), Vec::new());
        for equals in entries.chunk_by(|a, b| a.1 == b.1) {
            parts.extend(rest.split_off(..equals.len()));
            paths.push(equals[0].1);
        }
        let root = Position::from_armies(!side, expansion.army(entries[0].0), replier);
        T::weighted_sum(self.kernel.count_parts(&root, &parts).into_iter().zip(paths))
    }

    fn count_plainly(
        &self,
        frontier: &Frontier<u128>,
        slice: Range<usize>,
        depth: u32,
        pace: f64,
    ) -> Result<T, PerftError> {
        let (roots, total) = (frontier.list(slice)?, Mutex::new(T::zeroed()));
        for_each_index(roots.len(), self.workers.threads, |index| {
            let (root, paths) = roots[index];
            let tally = (self.plain)(&root.unpack(crate::Variant::Chess960), depth)?;
            self.workers.monitor.advance(pace as u64);
            let mut total = lock(&total);
            T::weighted_sum([(*total, 1), (tally, paths)]).map(|sum| *total = sum)
        })?;
        Ok(*lock(&total))
    }
}
