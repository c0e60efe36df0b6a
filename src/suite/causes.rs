//! Sorts the positions that an engine has failed by their cause.

use super::engine_run::query_for;
use super::{CaseResult, Entry};
use crate::debug::{Debugger, Faults, Finding};
use crate::engine::{Engine, Profile};
use crate::perft::Counter;
use crate::text::order::Order;
use std::time::{Duration, Instant};

/// No further failure is followed up after this long.
const BUDGET: Duration = Duration::from_secs(10);

/// One fault, and the entries that it has failed.
pub struct Group {
    pub finding: Finding,
    /// Places among the entries, the cheapest first.
    pub entries: Vec<usize>,
}

/// The largest group comes first. A failure is in none if its cause was not found.
pub fn group_by_cause(entries: &[Entry<'_>], profile: &Profile, counter: &Counter) -> Vec<Group> {
    let failed = |(index, entry): (usize, &Entry<'_>)| match entry.outcome {
        CaseResult::Failed(mismatch) => Some((mismatch.check, index)),
        _ => None,
    };
    let mut failures: Vec<_> = entries.iter().enumerate().filter_map(failed).collect();
    failures.order_by_key(|(check, _)| check.nodes);

    let (mut engine, start) = (Engine::new(profile), Instant::now());
    let (mut debugger, mut faults) = (Debugger::new(&mut engine, counter), Faults::default());
    let mut causes = Vec::new();
    for (check, index) in failures.into_iter().take_while(|_| start.elapsed() < BUDGET) {
        let query = query_for(entries[index].case, check.depth, profile);
        // The count in the file may be what is wrong, and then the engine agrees with us.
        let known = faults.all.len();
        let first = faults.add(&mut debugger, &query, &|| start.elapsed() > BUDGET / 2);
        let further = (known..faults.all.len()).filter(|&it| Some(it) != first);
        causes.extend(first.into_iter().chain(further).map(|cause| (cause, index)));
    }
    faults.raise_doubts();
    let group = |(cause, finding): (usize, Finding)| {
        let entries = causes.iter().filter(|it| it.0 == cause).map(|it| it.1).collect();
        (finding.stages().len() <= 2).then_some(Group { finding, entries })
    };
    let findings = faults.all.into_iter();
    let mut groups: Vec<_> = findings.enumerate().filter_map(group).collect();
    groups.order_by_key(|group| usize::MAX - group.entries.len());
    groups
}
