//! What a job adds up: nodes, or all the statistics.

use super::Unit;
use crate::count::{Monitor, PerftError, Tally};
use crate::perft::stats::{Column, Stats};
use crate::perft::{Counter, Settings};
use std::fmt;

/// The sum of paths times perft, over one unit or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub nodes: u128,
    /// If the job gathers them. They have the same nodes.
    pub stats: Option<Stats>,
}

impl From<Stats> for Count {
    fn from(stats: Stats) -> Count {
        Count { nodes: stats[Column::Nodes], stats: Some(stats) }
    }
}

impl Count {
    /// It has statistics if all the parts have.
    pub fn sum(parts: impl Iterator<Item = Count> + Clone) -> Result<Count, PerftError> {
        match parts.clone().map(|part| part.stats).collect::<Option<Vec<_>>>() {
            Some(all) => Stats::default().plus(all).map(Count::from),
            None => Ok(Count { nodes: 0.plus(parts.map(|part| part.nodes))?, stats: None }),
        }
    }
}

/// The nodes, and after them any other columns.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.nodes)?;
        let Some(stats) = self.stats else { return Ok(()) };
        Column::ALL[1..].iter().try_for_each(|&column| write!(f, " {}", stats[column]))
    }
}

/// A counter of the kind that a job needs.
pub enum UnitCounter {
    Nodes(Counter),
    Stats(Counter<Stats>),
}

impl UnitCounter {
    pub fn new(settings: Settings, with_stats: bool) -> Result<UnitCounter, PerftError> {
        match with_stats {
            true => Counter::new(settings).map(UnitCounter::Stats),
            false => Counter::new(settings).map(UnitCounter::Nodes),
        }
    }

    pub fn count(&self, unit: &Unit, depth: u32, monitor: &Monitor) -> Result<Count, PerftError> {
        let Unit { positions, paths } = unit;
        match self {
            UnitCounter::Nodes(counter) => {
                let nodes = counter.count_paths(positions, paths, depth, monitor)?;
                Ok(Count { nodes, stats: None })
            }
            UnitCounter::Stats(counter) => {
                counter.count_paths(positions, paths, depth, monitor).map(Count::from)
            }
        }
    }
}
