//! Gives positions our counts.

use super::{Case, Check, Limits};
use crate::count::{Monitor, PerftError, for_each_index};
use crate::perft::Counter;
use std::sync::OnceLock;

/// With this many positions for each thread, every thread can keep to positions of its own.
const CASES_PER_THREAD: usize = 16;

/// For each case, our counts from depth 1 for as long as they are within the limits.
pub fn rewrite(
    cases: &[&Case],
    limits: Limits,
    counter: &Counter,
    threads: usize,
    monitor: &Monitor,
) -> Result<Vec<Vec<Check>>, PerftError> {
    let each_alone = cases.len() >= CASES_PER_THREAD * threads;
    let count = if each_alone { Counter::count_alone } else { Counter::count };
    let results = vec![OnceLock::new(); cases.len()];
    monitor.begin(cases.len() as u64);
    for_each_index(cases.len(), if each_alone { threads } else { 1 }, |index| {
        let mut checks = Vec::new();
        for depth in 1..=limits.max_depth.unwrap_or(1) {
            let nodes = count(counter, &cases[index].position, depth, &Monitor::default())?;
            // Depth 1 stays, or the line would have no count.
            if depth > 1 && limits.max_nodes.is_some_and(|most| nodes > most) {
                break;
            }
            checks.push(Check { depth, nodes });
        }
        results[index].get_or_init(|| checks);
        monitor.advance(1);
        Ok(())
    })?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}
