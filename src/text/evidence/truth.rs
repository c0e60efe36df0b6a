//! The right counts, each counted once.

use crate::chess::Position;
use crate::count::{Monitor, PerftError, lock};
use crate::perft::stats::Stats;
use crate::perft::{Counter, Settings};
use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

/// A tree up to this size is counted, not estimated.
pub const CHEAP: f64 = 3e8;
/// Two counts within this ratio are two answers to one query.
pub const NEAR: f64 = 1.4;
/// No depth is inferred beyond this.
const MAX_DEPTH: u32 = 32;

pub struct Truth<'a> {
    pub counter: &'a Counter,
    for_statistics: OnceLock<Result<Counter<Stats>, PerftError>>,
    nodes: Mutex<HashMap<(Position, u32), u128>>,
    statistics: Mutex<HashMap<(Position, u32), Stats>>,
}

impl Truth<'_> {
    pub fn new(counter: &Counter) -> Truth<'_> {
        Truth {
            counter,
            for_statistics: OnceLock::new(),
            nodes: Mutex::default(),
            statistics: Mutex::default(),
        }
    }

    pub fn nodes(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        let key = (position.clone(), depth);
        if let Some(&known) = lock(&self.nodes).get(&key) {
            return Ok(known);
        }
        let nodes = self.counter.count(position, depth, &Monitor::default())?;
        Ok(*lock(&self.nodes).entry(key).or_insert(nodes))
    }

    pub fn statistics(&self, position: &Position, depth: u32) -> Result<Stats, PerftError> {
        let key = (position.clone(), depth);
        if let Some(&known) = lock(&self.statistics).get(&key) {
            return Ok(known);
        }
        let settings: Settings = self.counter.settings();
        let counter = self.for_statistics.get_or_init(|| Counter::new(settings));
        let stats =
            counter.as_ref().map_err(Clone::clone)?.count(position, depth, &Monitor::default())?;
        Ok(*lock(&self.statistics).entry(key).or_insert(stats))
    }

    /// The count at depth 0, 1, 2 and so on. They are exact for as long as that is quick, and then
    /// grow as the last two did.
    fn sizes(&self, position: &Position) -> impl Iterator<Item = f64> {
        (0..).scan((1.0_f64, 1.0_f64), move |(earlier, last), depth| {
            let guess = *last * (*last / earlier.max(1.0));
            let exact = (guess <= CHEAP).then(|| self.nodes(position, depth).ok()).flatten();
            (*earlier, *last) = (*last, exact.map_or(guess, |it| it as f64).min(1e150));
            Some(*last)
        })
    }

    /// The count, or if that would take long, an estimate.
    pub fn size(&self, position: &Position, depth: u32) -> f64 {
        self.sizes(position).nth(depth as usize).unwrap_or(f64::MAX)
    }

    /// The depth whose count is nearest to this one, as a ratio.
    pub fn nearest_depth(&self, position: &Position, count: f64) -> u32 {
        let mut best = (f64::MAX, 1);
        for (depth, size) in (1..=MAX_DEPTH).zip(self.sizes(position).skip(1)) {
            if ratio(size, count) < best.0 {
                best = (ratio(size, count), depth);
            }
            if size >= count || size == 0.0 {
                break;
            }
        }
        best.1
    }
}

/// The right counts of one position, by which a number is told to be a count, and of which depth.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    pub position: &'a Position,
    pub truth: &'a Truth<'a>,
}

impl Scale<'_> {
    pub fn depth_of(self, count: i128) -> u32 {
        self.truth.nearest_depth(self.position, count as f64)
    }

    /// The ratio between a count and the right one, which is 1 if they agree.
    pub fn off(self, count: i128, depth: u32) -> f64 {
        ratio(self.truth.size(self.position, depth), count as f64)
    }

    /// Whether it is about the right count of some depth.
    pub fn is_near(self, count: i128) -> bool {
        self.off(count, self.depth_of(count)) < NEAR
    }

    /// Whether it is the right count of some depth.
    pub fn is_right(self, count: i128) -> bool {
        self.off(count, self.depth_of(count)) == 1.0
    }
}

/// The larger of two counts over the smaller.
pub fn ratio(a: f64, b: f64) -> f64 {
    a.max(b).max(0.5) / a.min(b).max(0.5)
}
