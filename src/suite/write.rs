//! Gives positions our counts.

use super::{Limits, Suite};
use crate::count::{Monitor, PerftError, for_each_index};
use crate::perft::Counter;
use crate::text::{Case, Check, epd_line};
use std::sync::OnceLock;

/// With this many positions for each thread, every thread can keep to positions of its own.
const CASES_PER_THREAD: usize = 16;

/// Some suites as one, in the common form.
pub struct Rewritten<'a> {
    pub text: String,
    pub corrections: Vec<Correction<'a>>,
}

/// The shallowest count of a position that was not ours.
pub struct Correction<'a> {
    pub suite: &'a Suite,
    pub line: usize,
    pub theirs: Check,
    pub ours: Check,
}

/// `clean` makes a position's name fit for one line of a file.
pub fn rewrite<'a>(
    suites: &'a [Suite],
    limits: Limits,
    counter: &Counter,
    threads: usize,
    monitor: &Monitor,
    clean: fn(&str) -> String,
) -> Result<Rewritten<'a>, PerftError> {
    let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
    let counted = count_all(&cases, limits, counter, threads, monitor)?;
    let owners = suites.iter().flat_map(|suite| std::iter::repeat_n(suite, suite.cases.len()));
    let (mut text, mut corrections, mut last_name) = (String::new(), Vec::new(), &None);
    for ((suite, case), checks) in owners.zip(cases).zip(counted) {
        corrections.extend(case.checks.iter().find_map(|&theirs| {
            let differs = |ours: &&Check| ours.depth == theirs.depth && ours.nodes != theirs.nodes;
            Some(Correction { suite, line: case.line, theirs, ours: *checks.iter().find(differs)? })
        }));
        // A comment names the lines below it, as far as a blank one.
        if std::mem::replace(&mut last_name, &case.name) != &case.name {
            text += if text.is_empty() { "" } else { "\n" };
            text.extend(case.name.iter().map(|name| format!("# {}\n", clean(name))));
        }
        text += &(epd_line(&case.position, &checks) + "\n");
    }
    Ok(Rewritten { text, corrections })
}

/// For each case, our counts from depth 1 for as long as they are within the limits.
fn count_all(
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
