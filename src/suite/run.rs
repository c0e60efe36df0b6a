//! Runs a suite on our own generator.

use super::{Counted, Ledger, Task};
use crate::count::{Monitor, PerftError, for_each_index};
use crate::perft::{Counter, Method, Settings};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Checks up to this size take seconds at most, and by default are counted in full.
const HASH_ABOVE_NODES: u128 = 100_000_000_000;

/// A run in progress.
pub struct OwnRun<'a, 'suites> {
    ledger: &'a Ledger<'suites>,
    settings: Settings,
    plain: Counter,
    hashed: Counter,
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
        Ok(OwnRun {
            ledger,
            settings,
            plain: Counter::new(Settings { hash_bytes: 0, ..settings })?,
            hashed: Counter::new(settings)?,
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
            self.check(&small[index], Counter::count_alone)
        })?;
        for task in large {
            self.large.begin(0);
            self.large_nodes.store(task.weight(), Relaxed);
            self.check(task, Counter::count)?;
        }
        Ok(())
    }

    fn check(
        &self,
        task: &Task<'_>,
        count: fn(&Counter, &crate::Position, u32, &Monitor) -> Result<u128, PerftError>,
    ) -> Result<(), PerftError> {
        if self.ledger.wants(task) {
            let is_huge = task.check.nodes > HASH_ABOVE_NODES;
            let counter = if self.hash_all || is_huge { &self.hashed } else { &self.plain };
            self.ledger.record(
                task,
                Counted::Nodes(count(counter, &task.case.position, task.check.depth, &self.large)?),
            );
        }
        self.large_nodes.store(0, Relaxed);
        self.whole.advance(task.weight());
        Ok(())
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (done, total) = self.whole.progress();
        (done as f64 + self.large_nodes.load(Relaxed) as f64 * self.large.fraction())
            / total.max(1) as f64
    }

    /// The bytes that the table has grown to.
    pub fn table_bytes(&self) -> usize {
        self.hashed.hash_bytes()
    }
}
