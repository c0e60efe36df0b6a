//! Which checks a run makes, in what order, and how each position has fared.

use super::{Case, Check, Suite};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Which checks to leave out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub max_depth: Option<u32>,
    /// For any single check.
    pub max_nodes: Option<u128>,
    pub fail_fast: bool,
}

impl Limits {
    pub fn allow(&self, check: &Check) -> bool {
        self.max_depth.is_none_or(|most| check.depth <= most)
            && self.max_nodes.is_none_or(|most| check.nodes <= most)
    }
}

/// One check to make.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub suite: &'a Suite,
    pub case: &'a Case,
    pub check: Check,
    entry: usize,
}

impl Job<'_> {
    /// Its share of a progress bar.
    pub fn weight(&self) -> u64 {
        self.check.nodes.clamp(1, 1 << 48) as u64
    }
}

/// A count as it was reported. An engine's may be negative, if its counter has overflowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Nodes(u128),
    Negative(i128),
}

impl From<i128> for Counted {
    fn from(count: i128) -> Counted {
        count.try_into().map_or(Counted::Negative(count), Counted::Nodes)
    }
}

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Counted::Nodes(count) => count.fmt(f),
            Counted::Negative(count) => count.fmt(f),
        }
    }
}

/// How a position fared.
#[derive(Clone, Debug)]
pub enum Outcome {
    Passed,
    /// The shallowest check that gave another count.
    Failed {
        check: Check,
        actual: Counted,
    },
    /// The engine crashed, hung or was not understood.
    Trouble {
        check: Check,
        message: String,
    },
    /// Why it was not checked.
    Skipped(&'static str),
}

/// A position's line in the ledger.
#[derive(Clone)]
pub struct Entry<'a> {
    pub suite: &'a Suite,
    pub case: &'a Case,
    pub outcome: Outcome,
    /// Counted for it so far.
    pub nodes: u128,
    /// Its checks that have yet to match.
    pending: usize,
}

/// The state of a run, shared by its threads.
pub struct Ledger<'a> {
    entries: Vec<Mutex<Entry<'a>>>,
    jobs: Vec<Job<'a>>,
    fail_fast: bool,
    stopped: AtomicBool,
}

impl<'a> Ledger<'a> {
    pub fn new(suites: &'a [Suite], limits: Limits) -> Ledger<'a> {
        let (mut entries, mut jobs) = (Vec::new(), Vec::new());
        for (suite, case) in
            suites.iter().flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)))
        {
            jobs.extend(case.checks.iter().map(|&check| Job {
                suite,
                case,
                check,
                entry: entries.len(),
            }));
            let outcome = Outcome::Skipped("the run stopped early");
            entries.push(Mutex::new(Entry {
                suite,
                case,
                outcome,
                nodes: 0,
                pending: case.checks.len(),
            }));
        }
        jobs.sort_by_key(|job| (job.check.nodes, job.check.depth));
        let mut ledger =
            Ledger { entries, jobs, fail_fast: limits.fail_fast, stopped: AtomicBool::new(false) };
        ledger.leave_out(|job| {
            (!limits.allow(&job.check)).then_some("every count is beyond the limits")
        });
        ledger
    }

    /// Drops each job, cheapest first, for which there is a reason. A position that is left with
    /// none is skipped for that reason. Returns how many were dropped.
    pub fn leave_out(&mut self, mut reason: impl FnMut(&Job<'a>) -> Option<&'static str>) -> usize {
        let before = self.jobs.len();
        self.jobs.retain(|job| {
            let Some(reason) = reason(job) else { return true };
            let mut entry = lock(&self.entries[job.entry]);
            entry.pending -= 1;
            if entry.pending == 0 {
                entry.outcome = Outcome::Skipped(reason);
            }
            false
        });
        before - self.jobs.len()
    }

    /// Keeps only the dearest job of each position.
    pub fn keep_deepest(&mut self) {
        let mut left: Vec<usize> = self.entries.iter().map(|entry| lock(entry).pending).collect();
        self.leave_out(|job| {
            left[job.entry] -= 1;
            (left[job.entry] > 0).then_some("a deeper check covers it")
        });
    }

    /// The checks, cheapest first, so that a fault shows early and at its shallowest.
    pub fn jobs(&self) -> &[Job<'a>] {
        &self.jobs
    }

    /// Whether a check could still tell something new.
    pub fn wants(&self, job: &Job<'_>) -> bool {
        !self.stopped.load(Relaxed)
            && !lock(&self.entries[job.entry]).has_failed_by(job.check.depth)
    }

    pub fn record(&self, job: &Job<'_>, actual: Counted) {
        let mut entry = lock(&self.entries[job.entry]);
        if let Counted::Nodes(nodes) = actual {
            entry.nodes = entry.nodes.saturating_add(nodes);
        }
        if actual == Counted::Nodes(job.check.nodes) {
            entry.pending -= 1;
            if entry.pending == 0 {
                entry.outcome = Outcome::Passed;
            }
        } else if !entry.has_failed_by(job.check.depth) {
            entry.outcome = Outcome::Failed { check: job.check, actual };
            self.stopped.fetch_or(self.fail_fast, Relaxed);
        }
    }

    /// A wrong count says more than a crash, so it is never overwritten by one.
    pub fn record_trouble(&self, job: &Job<'_>, message: String) {
        let mut entry = lock(&self.entries[job.entry]);
        if matches!(entry.outcome, Outcome::Skipped(_)) {
            entry.outcome = Outcome::Trouble { check: job.check, message };
        }
        self.stopped.fetch_or(self.fail_fast, Relaxed);
    }

    /// Lets no further check start.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The nodes counted so far.
    pub fn nodes(&self) -> u128 {
        self.entries.iter().map(|entry| lock(entry).nodes).fold(0, u128::saturating_add)
    }

    /// Each position, in the order of the files.
    pub fn entries(&self) -> Vec<Entry<'a>> {
        self.entries.iter().map(|entry| lock(entry).clone()).collect()
    }
}

impl Entry<'_> {
    fn has_failed_by(&self, depth: u32) -> bool {
        matches!(self.outcome, Outcome::Failed { check, .. } | Outcome::Trouble { check, .. } if check.depth <= depth)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
