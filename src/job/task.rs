//! What a job counts, and how one unit of it is counted.

use super::{Count, Unit};
use crate::chess::Position;
use crate::count::{Monitor, PerftError};
use crate::cut::Slice;
use crate::frontier::{Distinct, Store, Workers};
use crate::perft::stats::Stats;
use crate::perft::{Counter, LeafTally, Method, Scope, Settings};

/// The whole of a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// At least one.
    pub roots: Vec<Position>,
    pub depth: u32,
    pub gathers: Gathers,
}

/// What is counted besides the nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gathers {
    pub stats: bool,
    /// The share of each first move of the only root.
    pub divide: bool,
    /// The distinct positions below the only root.
    pub unique: bool,
    /// The share of each root.
    pub positions: bool,
}

impl Task {
    /// The ply where a cut repeats the least work: that of the distinct positions, or else the one
    /// where the kernel takes over.
    pub fn best_ply(&self) -> u32 {
        if self.gathers.unique { self.depth } else { Scope::kernel_ply(self.depth) }
    }

    /// The statistics are about the last move, so a unit must still have that to play.
    pub fn deepest_ply(&self) -> u32 {
        self.depth.saturating_sub((self.gathers.stats && !self.gathers.unique).into())
    }

    /// The count below the first root in one go, and the memory that it took.
    pub fn count_whole(
        &self,
        settings: Settings,
        monitor: &Monitor,
    ) -> Result<(Count, usize), PerftError> {
        self.count(&Unit::Slices(vec![(0, Slice::default())]), 0, settings, monitor)
    }

    /// The count of a unit that was cut at this `ply`, and the memory that it took.
    pub fn count(
        &self,
        unit: &Unit,
        ply: u32,
        settings: Settings,
        monitor: &Monitor,
    ) -> Result<(Count, usize), PerftError> {
        let (mut count, mut bytes) = match self.gathers.stats {
            true => self.count_leaves::<Stats>(unit, ply, settings, monitor)?,
            false => self.count_leaves::<u128>(unit, ply, settings, monitor)?,
        };
        if let (true, Unit::Slices(slices)) = (self.gathers.unique, unit) {
            let store = Store::new(settings.hash_bytes);
            let each = slices
                .iter()
                .map(|(_, slice)| self.count_distinct(slice, settings, &store, monitor));
            count.unique = Some(each.sum::<Result<_, _>>()?);
            bytes = bytes.max(store.peak());
        }
        Ok((count, bytes))
    }

    fn count_leaves<T: LeafTally + Into<Count>>(
        &self,
        unit: &Unit,
        ply: u32,
        settings: Settings,
        monitor: &Monitor,
    ) -> Result<(Count, usize), PerftError> {
        let (counter, depth) = (Counter::<T>::new(settings)?, self.depth);
        let of_slice = |(index, slice): &(usize, Slice)| {
            // The slices sort the positions of any ply, so the nodes may be cut where that is quickest.
            let ply = if self.gathers.unique { Scope::kernel_ply(self.depth) } else { ply };
            let (scope, root) = (Scope { slice: slice.clone(), ply }, &self.roots[*index]);
            if self.gathers.divide && depth > 0 {
                let shares = counter.divide_in(&scope, root, depth, monitor)?;
                return Count::of_shares(shares.into_iter().map(|(mv, it)| (mv.to_string(), it)));
            }
            let tally = counter.count_in(&scope, root, depth, monitor)?;
            if self.gathers.positions {
                Count::of_shares([(index.to_string(), tally)])
            } else {
                Ok(tally.into())
            }
        };
        let count = match unit {
            Unit::Slices(slices) => {
                Count::sum(&slices.iter().map(of_slice).collect::<Result<Vec<_>, _>>()?)?
            }
            Unit::Subtrees(roots) => T::zeroed()
                .plus(counter.count_shares(&Scope::default(), roots, depth - ply, monitor)?)?
                .into(),
        };
        Ok((count, counter.hash_bytes()))
    }

    fn count_distinct(
        &self,
        slice: &Slice,
        settings: Settings,
        store: &Store,
        monitor: &Monitor,
    ) -> Result<u128, PerftError> {
        let workers = Workers { threads: settings.threads, monitor };
        let distinct = Distinct { root: &self.roots[0], ply: self.depth, store, workers };
        match settings.table_only || settings.method != Method::Fastest {
            true => distinct.count_plainly(slice),
            false => distinct.count(slice, &mut |_| ()),
        }
    }
}
