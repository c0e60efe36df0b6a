//! Which checks a run makes, in what order, and how each position has fared.

use super::{Miscount, OtherVariant, Suite};
use crate::debug::Objection;
use crate::engine::EngineError;
use crate::perft::stats::{Column, Stats};
use crate::text::output::Answer;
use crate::text::{Case, Check, Statistic};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// A check of more nodes takes minutes at least, and a published one may take years.
pub const RECORD_NODES: u128 = 10_000_000_000_000;

/// Which checks to leave out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub max_depth: Option<u32>,
    /// For any single check.
    pub max_nodes: Option<u128>,
    pub fail_fast: bool,
}

impl Limits {
    /// Whether there is a limit on depth or on nodes.
    pub fn is_set(&self) -> bool {
        self.max_depth.is_some() || self.max_nodes.is_some()
    }

    pub fn allow(&self, check: &Check) -> bool {
        self.max_depth.is_none_or(|most| check.depth <= most)
            && self.max_nodes.is_none_or(|most| check.nodes <= most)
    }
}

/// One check to make.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub suite: &'a Suite,
    pub case: &'a Case,
    pub check: Check,
    entry: usize,
}

impl Task<'_> {
    /// Its share of a progress bar.
    pub fn weight(&self) -> u64 {
        self.check.nodes.clamp(1, 1 << 48) as u64
    }

    pub fn statistics(&self) -> impl Iterator<Item = &Statistic> {
        self.case.statistics.iter().filter(|it| it.depth == self.check.depth)
    }

    fn mismatch(&self, actual: Counted) -> Mismatch {
        let (check, column) = (self.check, Column::Nodes);
        Mismatch { check, column, expected: check.nodes, actual, sum_of_lines: None }
    }

    fn wrong_nodes(&self, actual: Counted) -> Option<Mismatch> {
        (actual != Counted::Nodes(self.check.nodes)).then(|| self.mismatch(actual))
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

/// A count that is not the suite's, or an engine's total that is not the sum of its lines.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub check: Check,
    pub column: Column,
    pub expected: u128,
    pub actual: Counted,
    /// What the engine's lines add up to, if that is not its total.
    pub sum_of_lines: Option<i128>,
}

/// How a position fared.
#[derive(Clone, Debug)]
pub enum CaseResult {
    Passed,
    /// The shallowest check that gave another count.
    Failed(Mismatch),
    /// The engine crashed, hung or was not understood.
    Error {
        check: Check,
        error: Arc<EngineError>,
    },
    Skipped(Skip),
}

/// Why a check was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Skip {
    #[error("the run stopped early")]
    Stopped,
    #[error("every count is beyond the limits")]
    BeyondLimits,
    #[error("every count is beyond the default budget")]
    BeyondBudget,
    #[error("engines are not asked for depth 0")]
    DepthZero,
    #[error("the engine gives no count for depth 1")]
    DepthOne,
    #[error("a deeper check covers it")]
    Covered,
    #[error("it does not count as in chess, and its file is for {0}")]
    OtherVariant(OtherVariant),
    #[error("the file does not hold perft counts, because {0}")]
    Miscount(Miscount),
    #[error(transparent)]
    Objection(Objection),
}

/// A position's line in the ledger.
pub struct Entry<'a> {
    pub suite: &'a Suite,
    pub case: &'a Case,
    pub outcome: CaseResult,
    /// Counted for it so far.
    pub nodes: u128,
    pub seconds: f64,
    /// Its checks that have yet to match.
    pending: usize,
}

/// The state of a run, shared by its threads.
pub struct Ledger<'a> {
    entries: Vec<Mutex<Entry<'a>>>,
    tasks: Vec<Task<'a>>,
    limits: Limits,
    stopped: AtomicBool,
}

impl<'a> Ledger<'a> {
    pub fn new(suites: &'a [Suite], limits: Limits) -> Ledger<'a> {
        let cases = || suites.iter().flat_map(|suite| &suite.cases);
        let mut entries = Vec::with_capacity(cases().count());
        let mut tasks = Vec::with_capacity(cases().map(|case| case.checks.len()).sum());
        for (suite, case) in
            suites.iter().flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)))
        {
            tasks.extend(case.checks.iter().map(|&check| Task {
                suite,
                case,
                check,
                entry: entries.len(),
            }));
            let outcome = CaseResult::Skipped(Skip::Stopped);
            entries.push(Mutex::new(Entry {
                suite,
                case,
                outcome,
                nodes: 0,
                seconds: 0.0,
                pending: case.checks.len(),
            }));
        }
        let mut ledger = Ledger { entries, tasks, limits, stopped: AtomicBool::new(false) };
        ledger.sort();
        ledger.leave_out(|task| task.suite.miscount.map(Skip::Miscount));
        ledger.leave_out(|task| (!limits.allow(&task.check)).then_some(Skip::BeyondLimits));
        ledger
    }

    fn sort(&mut self) {
        self.tasks.sort_unstable_by_key(|task| (task.check.nodes, task.check.depth, task.entry));
    }

    /// Where a position has only one task, puts another check in its place, if there is one.
    pub fn replace_lone_checks(&mut self, other: impl Fn(&Task<'a>) -> Option<Check>) {
        for task in &mut self.tasks {
            if lock(&self.entries[task.entry]).pending == 1 {
                task.check = other(task).unwrap_or(task.check);
            }
        }
        self.sort();
    }

    /// Drops each task, cheapest first, for which there is a reason. A position that is left with
    /// none is skipped for that reason. Returns how many were dropped.
    pub fn leave_out(&mut self, mut reason: impl FnMut(&Task<'a>) -> Option<Skip>) -> usize {
        let before = self.tasks.len();
        self.tasks.retain(|task| {
            let Some(reason) = reason(task) else { return true };
            let mut entry = lock(&self.entries[task.entry]);
            entry.pending -= 1;
            if entry.pending == 0 {
                entry.outcome = CaseResult::Skipped(reason);
            }
            false
        });
        before - self.tasks.len()
    }

    /// Without limits, drops the records that published tables end in. Returns how many.
    pub fn leave_out_records(&mut self) -> usize {
        let is_limited = self.limits.is_set();
        self.leave_out(|task| {
            let is_record = task.suite.lists_records && task.check.nodes > RECORD_NODES;
            (is_record && !is_limited).then_some(Skip::BeyondBudget)
        })
    }

    /// Keeps only the dearest task of each position.
    pub fn keep_deepest(&mut self) {
        let mut left: Vec<usize> = self.entries.iter().map(|entry| lock(entry).pending).collect();
        self.leave_out(|task| {
            left[task.entry] -= 1;
            (left[task.entry] > 0).then_some(Skip::Covered)
        });
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The checks, cheapest first, so that a fault shows early and at its shallowest.
    pub fn tasks(&self) -> &[Task<'a>] {
        &self.tasks
    }

    /// Whether a check could still tell something new.
    pub fn wants(&self, task: &Task<'_>) -> bool {
        !self.stopped.load(Relaxed)
            && !lock(&self.entries[task.entry]).has_failed_by(task.check.depth)
    }

    /// Does the work of a task, and enters its time.
    pub fn timed<R>(&self, task: &Task<'_>, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        lock(&self.entries[task.entry]).seconds += start.elapsed().as_secs_f64();
        result
    }

    pub fn record(&self, task: &Task<'_>, nodes: Counted) {
        self.enter(task, nodes, task.wrong_nodes(nodes));
    }

    pub fn record_answer(&self, task: &Task<'_>, answer: &Answer) {
        let (nodes, sum_of_lines) = (answer.total.into(), answer.sum());
        let mismatch = Mismatch { sum_of_lines, ..task.mismatch(nodes) };
        let is_at_odds = sum_of_lines.is_some() && !answer.adds_up();
        self.enter(task, nodes, is_at_odds.then_some(mismatch).or(task.wrong_nodes(nodes)));
    }

    pub fn record_stats(&self, task: &Task<'_>, stats: Stats) {
        let wrong = task.statistics().find(|it| stats[it.column] != it.count).map(|it| Mismatch {
            column: it.column,
            expected: it.count,
            ..task.mismatch(Counted::Nodes(stats[it.column]))
        });
        let nodes = Counted::Nodes(stats[Column::Nodes]);
        // Wrong nodes say more than a wrong statistic.
        self.enter(task, nodes, task.wrong_nodes(nodes).or(wrong));
    }

    fn enter(&self, task: &Task<'_>, actual: Counted, mismatch: Option<Mismatch>) {
        let (mut entry, check) = (lock(&self.entries[task.entry]), task.check);
        if let Counted::Nodes(nodes) = actual {
            entry.nodes = entry.nodes.saturating_add(nodes);
        }
        match mismatch {
            None => {
                entry.pending -= 1;
                if entry.pending == 0 {
                    entry.outcome = CaseResult::Passed;
                }
            }
            Some(_) if entry.has_failed_by(check.depth) => {}
            Some(mismatch) => {
                entry.outcome = CaseResult::Failed(mismatch);
                self.stopped.fetch_or(self.limits.fail_fast, Relaxed);
            }
        }
    }

    /// A wrong count says more than a crash, so it is never overwritten by one.
    pub fn record_error(&self, task: &Task<'_>, error: EngineError) {
        let mut entry = lock(&self.entries[task.entry]);
        if matches!(entry.outcome, CaseResult::Skipped(_)) {
            entry.outcome = CaseResult::Error { check: task.check, error: Arc::new(error) };
        }
        self.stopped.fetch_or(self.limits.fail_fast, Relaxed);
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
    pub fn into_entries(self) -> Vec<Entry<'a>> {
        let inner = |entry: Mutex<_>| entry.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut entries: Vec<_> = self.entries.into_iter().map(inner).collect();
        entries.chunk_by_mut(|a, b| std::ptr::eq(a.suite, b.suite)).for_each(excuse_other_variant);
        entries
    }
}

/// One suite's wrong counts are no failures if it is for another game. A name is only a hint of
/// that, so the position that bears it must be wrong too.
fn excuse_other_variant(entries: &mut [Entry<'_>]) {
    let is_wrong = |line: usize| {
        let from = entries.partition_point(|entry| entry.case.line < line);
        let mut on_line = entries[from..].iter().take_while(|entry| entry.case.line == line);
        on_line.any(|entry| matches!(entry.outcome, CaseResult::Failed(_)))
    };
    let Some(&(_, variant)) = entries[0].suite.other_variants.iter().find(|it| is_wrong(it.0))
    else {
        return;
    };
    for entry in entries.iter_mut().filter(|entry| matches!(entry.outcome, CaseResult::Failed(_))) {
        entry.outcome = CaseResult::Skipped(Skip::OtherVariant(variant));
    }
}

impl Entry<'_> {
    fn has_failed_by(&self, depth: u32) -> bool {
        matches!(self.outcome, CaseResult::Failed(Mismatch { check, .. }) | CaseResult::Error { check, .. } if check.depth <= depth)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
