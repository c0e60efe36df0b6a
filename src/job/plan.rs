//! Cuts a task into units of similar cost.

use super::Task;
use crate::chess::Position;
use crate::count::{all_cores, map_on_threads};
use crate::cut::{Cut, Part, Slice};
use crate::perft::Estimator;
use std::ops::Range;
use std::slice::from_ref;

/// Each unit is two files.
pub const MAX_UNITS: usize = 1_000_000;
/// The number of units unless the user chooses it.
const USUAL_UNITS: std::ops::RangeInclusive<f64> = 16.0..=10_000.0;
/// A task below this is quick however it is counted, so it may be cut at any ply.
const SMALL_NODES: f64 = 1e9;

/// A job before it is written. The same arguments give the same plan on any machine.
pub struct Plan {
    pub task: Task,
    /// That of the slices.
    pub ply: u32,
    /// The slices of each, with the numbers of their roots.
    pub units: Vec<Vec<(usize, Slice)>>,
    /// Roughly the count of each root.
    pub(super) nodes: Vec<f64>,
}

impl Plan {
    /// There are fewer `units` than asked for only if there are too few positions.
    pub fn new(task: Task, units: Option<usize>) -> Plan {
        // No job that can end is this large, and sums of such numbers stay finite.
        let size =
            |root: &Position| Estimator::rough_nodes(from_ref(root), task.depth).clamp(1.0, 1e200);
        let nodes = map_on_threads(&task.roots, all_cores(), size);
        let units = units.unwrap_or_else(|| usual_units(&task, &nodes));
        // Merging saves more in a larger tree, so time grows as the nodes to the power of about 3/4.
        let costs: Vec<f64> =
            nodes.iter().map(|nodes| nodes.sqrt() * nodes.sqrt().sqrt()).collect();

        let mut ply = task.best_ply();
        let mut parts = split(&task.roots, &costs, ply, units);
        while parts.len() < units
            && ply < task.deepest_ply()
            && nodes.iter().sum::<f64>() < SMALL_NODES
        {
            ply += 1;
            parts = split(&task.roots, &costs, ply, units);
        }
        let costs: Vec<f64> = parts.iter().map(|(root, part)| costs[*root] * part.share).collect();
        let unit = |run: Range<usize>| {
            parts[run].iter().map(|(root, part)| (*root, part.slice.clone())).collect()
        };
        let units = runs(&costs, units.min(parts.len())).into_iter().map(unit).collect();
        Plan { task, ply, units, nodes }
    }
}

/// Deeper jobs get both more units and longer ones.
fn usual_units(task: &Task, nodes: &[f64]) -> usize {
    // A few pieces have few positions however many lines there are, and each unit would meet them all.
    let most = |root: &Position| root.occupied().into_iter().fold(1e6, |most, _| most * 40.0);
    let nodes: f64 = task.roots.iter().zip(nodes).map(|(root, nodes)| nodes.min(most(root))).sum();
    let work = if task.gathers.unique { 10.0 * nodes } else { nodes };
    (work / 1e12).sqrt().clamp(*USUAL_UNITS.start(), *USUAL_UNITS.end()) as usize
}

/// Cuts each root into parts that cost no more than a unit should. Each comes with its root's number.
fn split(roots: &[Position], costs: &[f64], ply: u32, units: usize) -> Vec<(usize, Part)> {
    let total: f64 = costs.iter().sum();
    let of_root = |&index: &usize| {
        let cut = Cut { roots: from_ref(&roots[index]), ply };
        let parts = (costs[index] / total * units as f64).ceil().max(1.0) as usize;
        let parts = cut.split(&Slice::default(), parts, cut.side_to_move());
        parts.into_iter().map(|part| (index, part)).collect::<Vec<_>>()
    };
    map_on_threads(&Vec::from_iter(0..roots.len()), all_cores(), of_root)
        .into_iter()
        .flatten()
        .collect()
}

/// Cuts a list into so many runs, none empty, whose sums are about equal.
fn runs(costs: &[f64], stretches: usize) -> Vec<Range<usize>> {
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

    #[test]
    fn stretches_are_even_and_never_empty() {
        assert_eq!(runs(&[1.0, 1.0, 1.0, 1.0, 2.0, 2.0, 4.0], 3), [0..4, 4..6, 6..7]);
        assert_eq!(runs(&[1.0, 1.0, 1e200], 3), [0..1, 1..2, 2..3]);
        assert_eq!(runs(&[1e200, 1.0, 1.0, 1.0], 2), [0..1, 1..4]);
    }
}
