//! Cuts the frontier into units of similar cost.

use super::JobError;
use super::roots::{Root, Roots};
use crate::chess::{Position, Variant};
use crate::perft::classic::bulk;
use std::ops::Range;

/// Each unit is two files.
pub const MAX_UNITS: usize = 1_000_000;
/// The number of units unless the user chooses it.
const USUAL_UNITS: std::ops::RangeInclusive<f64> = 16.0..=10_000.0;
/// With this many positions in a unit, the errors in their costs mostly cancel.
const POSITIONS_PER_UNIT: usize = 32;

/// A job before it is written. The same arguments give the same plan.
pub struct Plan {
    pub position: Position,
    pub depth: u32,
    pub with_stats: bool,
    frontier: Roots,
    /// Each unit's stretch of the frontier. None is empty.
    cuts: Vec<Range<usize>>,
}

impl Plan {
    /// There are fewer `units` than asked for only if there are too few positions.
    pub fn new(
        position: &Position,
        depth: u32,
        with_stats: bool,
        units: Option<usize>,
        memory: usize,
    ) -> Result<Plan, JobError> {
        // Deeper jobs get both more units and longer ones.
        let usual = || (rough_nodes(position, depth) / 1e9).sqrt();
        let units = units
            .unwrap_or_else(|| usual().clamp(*USUAL_UNITS.start(), *USUAL_UNITS.end()) as usize);
        let frontier = Roots::new(position, depth, with_stats, units * POSITIONS_PER_UNIT, memory)?;
        let cost = |root: &Root| {
            // Merging saves more in a larger tree, so time grows more slowly than nodes.
            rough_nodes(&root.packed.unpack(Variant::Chess960), depth - frontier.ply).powf(0.75)
        };
        let costs: Vec<f64> = frontier.roots.iter().map(cost).collect();
        let cuts = cut(&costs, units.min(costs.len()));
        Ok(Plan { position: position.clone(), depth, with_stats, frontier, cuts })
    }

    /// How many plies were expanded.
    pub fn ply(&self) -> u32 {
        self.frontier.ply
    }

    pub fn positions(&self) -> usize {
        self.frontier.roots.len()
    }

    pub fn units(&self) -> usize {
        self.cuts.len()
    }

    pub(super) fn unit(&self, index: usize) -> &[Root] {
        &self.frontier.roots[self.cuts[index].clone()]
    }
}

/// A guess at perft from the first two plies, and at least 1.
fn rough_nodes(position: &Position, depth: u32) -> f64 {
    let two_plies = bulk(position, 2).max(1) as f64;
    // A check leaves few moves now and says nothing of later plies, so look past it.
    let later = match position.legal_moves().first() {
        Some(&mv) if !position.checkers().is_empty() => bulk(&position.after(mv), 2).max(1) as f64,
        _ => two_plies,
    };
    // No job that can end is this large, and sums of such guesses stay finite.
    (two_plies * later.powf(f64::from(depth) / 2.0 - 1.0)).clamp(1.0, 1e200)
}

/// Cuts a list into so many stretches, none empty, whose sums are about equal.
fn cut(costs: &[f64], stretches: usize) -> Vec<Range<usize>> {
    let (mut cost_left, mut end) = (costs.iter().sum::<f64>(), 0);
    let mut next = |stretches_left: usize| {
        let (start, fair, mut taken) = (end, cost_left / stretches_left as f64, 0.0);
        let latest = costs.len() - (stretches_left - 1);
        while end < latest
            && (end == start || stretches_left == 1 || taken + costs[end] / 2.0 <= fair)
        {
            taken += costs[end];
            end += 1;
        }
        cost_left -= taken;
        start..end
    };
    (1..=stretches).rev().map(&mut next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::sample;
    use crate::mailbox::{Board, Laws};

    #[test]
    fn the_start_position_has_the_published_positions_and_paths() {
        let plan = Plan::new(&Position::start(), 10, false, Some(100), usize::MAX).unwrap();
        let paths: u128 = plan.frontier.roots.iter().map(|root| root.paths).sum();
        assert_eq!((plan.ply(), plan.positions(), paths), (4, 72_078, 197_281));
    }

    #[test]
    fn the_units_add_up_to_what_the_0x88_generator_counts() {
        let mut random = Random::new(7);
        for round in 0..200 {
            let (position, depth) = (sample::arbitrary(&mut random), round % 4);
            let plan = Plan::new(&position, depth, false, Some(1 + round as usize % 7), usize::MAX)
                .unwrap();
            let share = |root: &Root| {
                let below = bulk(&root.packed.unpack(position.variant()), depth - plan.ply());
                root.paths * u128::from(below)
            };
            let total: u128 = (0..plan.units()).flat_map(|unit| plan.unit(unit)).map(share).sum();
            assert_eq!(total, Board::from(&position).perft(depth, &Laws).into(), "{position}");
        }
    }

    #[test]
    fn stretches_are_even_and_never_empty() {
        assert_eq!(cut(&[1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 4.0], 3), [0..4, 4..6, 6..7]);
        assert_eq!(cut(&[1.0, 1.0, 1e200], 3), [0..1, 1..2, 2..3]);
        assert_eq!(cut(&[1e200, 1.0, 1.0, 1.0], 2), [0..1, 1..4]);
    }
}
