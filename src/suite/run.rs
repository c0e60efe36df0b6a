//! Runs a suite on our own generator.

use super::{Counted, Ledger, Task};
use crate::count::{Monitor, PerftError, for_each_index};
use crate::perft::stats::Stats;
use crate::perft::{Counter, LeafTally, Method, Settings};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Checks up to this size take seconds at most, and by default are counted in full.
const HASH_ABOVE_NODES: u128 = 100_000_000_000;

struct Counters<T> {
    plain: Counter<T>,
    hashed: Counter<T>,
}

impl<T: LeafTally> Counters<T> {
    fn new(settings: Settings, hash_bytes: usize) -> Result<Counters<T>, PerftError> {
        let counter = |hash_bytes| Counter::new(Settings { hash_bytes, ..settings });
        Ok(Counters { plain: counter(0)?, hashed: counter(hash_bytes)? })
    }
}

/// A run in progress.
pub struct OwnRun<'a, 'suites> {
    ledger: &'a Ledger<'suites>,
    settings: Settings,
    nodes: Counters<u128>,
    stats: Counters<Stats>,
    hash_all: bool,
    /// Counts the nodes of finished checks.
    whole: Monitor,
    /// The size of the large check that is running, and how far it is.
    large_nodes: AtomicU64,
    large: Monitor,
}

impl<'a, 'suites> OwnRun<'a, 'suites> {
    /// The table is for every check if `hash_all` is set, and otherwise for huge ones only.
    pub fn new(
        ledger: &'a Ledger<'suites>,
        settings: Settings,
        hash_all: bool,
    ) -> Result<Self, PerftError> {
        let has_stats = ledger.tasks().iter().any(|task| task.statistics().next().is_some());
        let for_stats = if has_stats { settings.hash_bytes / 2 } else { 0 };
        Ok(OwnRun {
            ledger,
            settings,
            nodes: Counters::new(settings, settings.hash_bytes - for_stats)?,
            stats: Counters::new(settings, for_stats)?,
            hash_all,
            whole: Monitor::default(),
            large_nodes: AtomicU64::new(0),
            large: Monitor::default(),
        })
    }

    /// Small checks get a thread each. A large one gets them all.
    pub fn run(&self) -> Result<(), PerftError> {
        let tasks = self.ledger.tasks();
        self.whole.begin(tasks.iter().map(Task::weight).fold(0, u64::saturating_add));
        let most_for_one_thread =
            if self.settings.method == Method::Fastest { 1_000_000_000 } else { 10_000_000 };
        let (small, large) =
            tasks.split_at(tasks.partition_point(|task| task.check.nodes <= most_for_one_thread));
        for_each_index(small.len(), self.settings.threads, |index| {
            self.check(&small[index], true)
        })?;
        for task in large {
            self.large.begin(0);
            self.large_nodes.store(task.weight(), Relaxed);
            self.check(task, false)?;
        }
        Ok(())
    }

    fn check(&self, task: &Task<'_>, is_alone: bool) -> Result<(), PerftError> {
        match (self.ledger.wants(task), task.statistics().next()) {
            (false, _) => {}
            (true, None) => {
                self.ledger.record(task, Counted::Nodes(self.count(&self.nodes, task, is_alone)?));
            }
            (true, Some(_)) => {
                self.ledger.record_stats(task, self.count(&self.stats, task, is_alone)?)
            }
        }
        self.large_nodes.store(0, Relaxed);
        self.whole.advance(task.weight());
        Ok(())
    }

    fn count<T: LeafTally>(
        &self,
        counters: &Counters<T>,
        task: &Task<'_>,
        is_alone: bool,
    ) -> Result<T, PerftError> {
        let is_hashed = self.hash_all || task.check.nodes > HASH_ABOVE_NODES;
        let counter = if is_hashed { &counters.hashed } else { &counters.plain };
        let count = if is_alone { Counter::count_alone } else { Counter::count };
        self.ledger
            .timed(task, || count(counter, &task.case.position, task.check.depth, &self.large))
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (done, total) = self.whole.progress();
        (done as f64 + self.large_nodes.load(Relaxed) as f64 * self.large.fraction())
            / total.max(1) as f64
    }

    /// The bytes that the table has grown to.
    pub fn table_bytes(&self) -> usize {
        self.nodes.hashed.hash_bytes() + self.stats.hashed.hash_bytes()
    }
}
