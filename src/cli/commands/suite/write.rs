//! `suite --write`

use crate::check::suite::{Case, Check, Limits, Suite, rewrite};
use crate::cli::console::Console;
use crate::cli::counting::CountOptions;
use crate::cli::failure::{Failure, Result};
use crate::cli::files::Destination;
use crate::cli::progress::with_progress;
use crate::cli::style::render;
use crate::count::Monitor;
use crate::number::plural;
use crate::perft::Counter;
use serde_json::json;
use std::fmt::Write;
use std::path::Path;

/// From this depth on, a hash table saves time.
const HASH_FROM_DEPTH: u32 = 7;

pub fn run(
    path: &Path,
    suites: &[Suite],
    limits: Limits,
    counting: &CountOptions,
    console: &Console,
) -> Result {
    if limits.max_depth.is_none_or(|depth| depth == 0) {
        return Err(Failure::input("--write needs --max-depth N, from 1: the depth to count to"));
    }
    let destination = (path != "-").then(|| Destination::new(path)).transpose()?;
    // Its deeper counts, its comments and any unreadable lines would be lost.
    if destination.as_ref().is_some_and(|file| suites.iter().any(|it| file.is(it.name.as_ref()))) {
        return Err(Failure::input(format!(
            "{} is being read; write to another file",
            path.display()
        )));
    }
    let cases: Vec<&Case> = suites.iter().flat_map(|suite| &suite.cases).collect();
    if cases.is_empty() {
        return Err(Failure::input("there is no position to write"));
    }
    let settings = counting.settings(console, limits.max_depth >= Some(HASH_FROM_DEPTH))?;
    let (counter, monitor) = (Counter::new(settings)?, Monitor::default());
    let work = || rewrite(&cases, limits, &counter, settings.threads, &monitor);
    let counted = with_progress(console, "write", || monitor.fraction(), work)?;

    let (mut text, mut corrected, mut last_name) = (String::new(), 0, &None);
    let places = suites.iter().flat_map(|suite| suite.cases.iter().map(move |case| (suite, case)));
    for ((suite, case), ours) in places.zip(counted) {
        if let Some((theirs, ours)) = first_difference(&case.checks, &ours) {
            corrected += 1;
            console.warn(format!(
                "{}:{}: depth {} was {}, and is written as {}",
                suite.name, case.line, ours.depth, theirs.nodes, ours.nodes
            ));
        }
        // A comment names the lines below it, as far as a blank one.
        if std::mem::replace(&mut last_name, &case.name) != &case.name {
            text += if text.is_empty() { "" } else { "\n" };
            if let Some(name) = &case.name {
                let _ = writeln!(text, "# {}", render(name, false).replace('\n', " "));
            }
        }
        let counts: String =
            ours.iter().map(|it| format!(" ;D{} {}", it.depth, it.nodes)).collect();
        let _ = writeln!(text, "{}{counts}", case.position);
    }
    let unreadable: usize = suites.iter().map(|suite| suite.unreadable.len()).sum();
    let mut fields =
        json!({ "written": cases.len(), "corrected": corrected, "unreadable": unreadable });
    if let Some(file) = destination {
        file.write(text.as_bytes())?;
        console.print(format!(
            "Wrote {} to {}.",
            plural(cases.len(), "position"),
            path.display()
        ))?;
    } else {
        console.print_bytes(text.as_bytes())?;
        fields["suite"] = text.into();
    }
    console.json(|| fields)
}

fn first_difference(theirs: &[Check], ours: &[Check]) -> Option<(Check, Check)> {
    theirs.iter().find_map(|&old| {
        let new = ours.iter().find(|new| new.depth == old.depth && new.nodes != old.nodes)?;
        Some((old, *new))
    })
}
