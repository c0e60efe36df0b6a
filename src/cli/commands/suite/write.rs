//! `suite --write`

use crate::cli::console::{Console, Report};
use crate::cli::counting::CountOptions;
use crate::cli::failure::{Failure, Result};
use crate::cli::kind::Kind;
use crate::cli::progress::watch;
use crate::cli::style::defused;
use crate::count::Monitor;
use crate::perft::Counter;
use crate::suite::{Correction, Limits, Rewritten, Suite, rewrite};
use crate::text::number::plural;
use serde::Serialize;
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
    let destination =
        (path != "-").then(|| console.files.destination(path, &Kind::SUITE)).transpose()?;
    let written = suites.iter().map(|suite| suite.cases.len()).sum();
    if written == 0 {
        return Err(Failure::input("there is no position to write"));
    }
    let settings = counting.settings(console, limits.max_depth >= Some(HASH_FROM_DEPTH))?;
    let (counter, monitor) = (Counter::new(settings)?, Monitor::default());
    let clean = |name: &str| defused(name).replace('\n', " ");
    let work = || rewrite(suites, limits, &counter, settings.threads, &monitor, clean);
    let Rewritten { text, corrections } = watch(console, "write", &monitor, work)?;
    for suite in suites {
        suite.miscount.iter().for_each(|it| console.warn(format!("{}: {it}", suite.name)));
    }
    for Correction { suite, line, theirs, ours } in
        corrections.iter().filter(|it| it.suite.miscount.is_none())
    {
        console.warn(format!(
            "{}:{line}: depth {} was {}, and is written as {}",
            suite.name, ours.depth, theirs.nodes, ours.nodes
        ));
    }
    destination.iter().try_for_each(|file| file.write(text.as_bytes()))?;
    console.report(&Written {
        written,
        corrected: corrections.len(),
        unreadable: suites.iter().map(|suite| suite.unreadable.len()).sum(),
        suite: destination.is_none().then_some(text),
        path,
    })
}

#[derive(Serialize)]
struct Written<'a> {
    written: usize,
    corrected: usize,
    unreadable: usize,
    /// The text, unless it went to a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    suite: Option<String>,
    #[serde(skip)]
    path: &'a Path,
}

impl Report for Written<'_> {
    fn print(&self, console: &Console) -> Result {
        let (positions, path) = (plural(self.written, "position"), self.path.display());
        match &self.suite {
            Some(text) => console.print_bytes(text.as_bytes()),
            None => console.print(format!("Wrote {positions} to {path}.")),
        }
    }
}
