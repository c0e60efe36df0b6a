//! `perftwise suite`

mod junit;
mod list;
mod load;
mod report;
mod strength;
mod write;

use crate::check::engine::Profile;
use crate::check::suite::{Form, Ledger, Limits, OwnRun, Suite, run_on_engine};
use crate::cli::console::Console;
use crate::cli::counting::{CountOptions, parse_depth};
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result};
use crate::cli::files::Destination;
use crate::cli::position::VariantOptions;
use crate::cli::progress::with_progress;
use crate::cli::rates::{describe, timing};
use crate::count::{Monitor, all_cores};
use crate::number::{duration, parse_limit, plural, rounded};
use load::Loader;
use report::Report;
use serde_json::Value;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// What an engine is asked in all, unless a limit is given: about a minute for one in Python.
const ENGINE_BUDGET: u128 = 5_000_000;
/// The most processes to start within that minute.
const MOST_STARTS: usize = 800;

/// Check the counts of perft suites, on our generator or on your engine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise suite
  perftwise suite rules perftsuite.epd --max-nodes 1e9
  perftwise suite --engine ./my-engine --junit perft.xml
  perftwise suite fens.txt --write my.epd --max-depth 5

A line of a suite is a FEN and its counts:  4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66")]
pub struct Options {
    /// Files, folders, - for standard input, or names of bundled suites [default: all the bundled suites]
    #[arg(value_name = "SUITE")]
    suites: Vec<PathBuf>,
    /// The form of the files [default: told from their content]
    #[arg(long, value_name = "F")]
    format: Option<Form>,
    /// Write the positions with our counts to --max-depth, in the form epd; - prints them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["list", "strength", "engine", "junit"])]
    write: Option<PathBuf>,
    /// Skip deeper checks
    #[arg(long, value_name = "N", value_parser = parse_depth)]
    max_depth: Option<u32>,
    /// Skip any check with more nodes, such as 1e9
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    max_nodes: Option<u128>,
    /// Stop at the first wrong count
    #[arg(long)]
    fail_fast: bool,
    /// Describe the suites without running them
    #[arg(long, conflicts_with_all = ["strength", "engine", "junit"])]
    list: bool,
    /// Show which classic mistakes the suites would catch
    #[arg(long, conflicts_with_all = ["engine", "junit"])]
    strength: bool,
    /// Write the results as JUnit XML too
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantOptions,
    /// Check this engine; with no --max-depth or --max-nodes, on the cheapest 5 million nodes
    #[arg(long, value_name = "CMD", help_heading = "Engine")]
    engine: Option<String>,
    #[command(flatten)]
    link: EngineOptions,
    #[command(flatten)]
    counting: CountOptions,
}

impl Options {
    fn has_limit(&self) -> bool {
        self.max_depth.is_some() || self.max_nodes.is_some()
    }
}

/// Who counted, and how fast.
struct Summary {
    seconds: f64,
    lines: Vec<String>,
    fields: Value,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let (form, variant) = (options.format, options.variant.forced());
    let needs_counts = options.write.is_none() && !options.list;
    let suites = Loader { form, variant, needs_counts, console }.load(&options.suites)?;
    let limits = Limits {
        max_depth: options.max_depth,
        max_nodes: options.max_nodes,
        fail_fast: options.fail_fast,
    };
    if options.list {
        return list::run(&suites, limits, console);
    }
    if let Some(path) = &options.write {
        if options.suites.is_empty() && holds_positions(path) {
            return Err(overwrites_a_suite("--write", path));
        }
        return write::run(path, &suites, limits, &options.counting, console);
    }
    let mut ledger = Ledger::new(&suites, limits);
    if options.strength {
        return strength::run(&ledger, options.max_nodes.is_some(), console);
    }
    if let Some(path) = options.junit.as_ref().filter(|path| holds_positions(path)) {
        return Err(overwrites_a_suite("--junit", path));
    }
    let junit = options.junit.as_deref().map(Destination::new).transpose()?;
    let summary = match &options.engine {
        Some(command) => on_engine(command, &mut ledger, options, console)?,
        None => on_our_own(&ledger, options, console)?,
    };
    let entries = ledger.entries();
    let report = Report::new(&suites, &entries, options.engine.as_deref());
    report.set_status(console);
    if let Some(Err(failure)) =
        junit.map(|file| file.write(&junit::document(&report, summary.seconds)))
    {
        console.complain(&failure);
    }
    report.print(&summary, console)
}

fn holds_positions(path: &Path) -> bool {
    let read = || File::open(path).and_then(|file| Suite::read("", file, None, None));
    path.is_file() && read().is_ok_and(|suite| !suite.cases.is_empty() && !is_xml(path))
}

/// A report of failures has a FEN on a line of its own.
fn is_xml(path: &Path) -> bool {
    let mut start = [0; 5];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"<?xml"
}

/// The flag is easily taken for a switch, and then the suite after it for its value.
fn overwrites_a_suite(flag: &str, path: &Path) -> Failure {
    Failure::input(format!(
        "{flag} would overwrite the suite {}\n  Name the suite to read first, and a new file after {flag}.",
        path.display()
    ))
}

fn on_our_own(ledger: &Ledger<'_>, options: &Options, console: &Console) -> Result<Summary> {
    let settings = options.counting.settings(console, true)?;
    let run = OwnRun::new(ledger, settings, options.counting.resources.hash.is_some())?;
    let start = Instant::now();
    with_progress(console, "suite", || run.fraction(), || run.run())?;
    let (seconds, table_bytes) = (start.elapsed().as_secs_f64(), run.table_bytes());
    let lines =
        vec![timing(ledger.nodes(), seconds, table_bytes > 0), describe(&settings, table_bytes)];
    Ok(Summary { seconds, lines, fields: options.counting.fields(&settings, table_bytes) })
}

fn on_engine(
    command: &str,
    ledger: &mut Ledger<'_>,
    options: &Options,
    console: &Console,
) -> Result<Summary> {
    let log = options.link.open_log()?;
    let profile = options.link.connect(command, &log, console)?;
    ledger.leave_out(|job| profile.objection(&job.case.position, options.link.unreachable));
    ledger.leave_out(|job| (job.check.depth == 0).then_some("engines are not asked for depth 0"));
    if !options.has_limit() {
        keep_within_budget(ledger, &profile, console);
    }
    let (processes, monitor) = (options.link.jobs.unwrap_or_else(all_cores), Monitor::default());
    let start = Instant::now();
    with_progress(
        console,
        "suite",
        || monitor.fraction(),
        || run_on_engine(ledger, &profile, processes, &monitor),
    );
    let seconds = start.elapsed().as_secs_f64();
    engine::check_log(&log, console);
    let line = format!(
        "{} nodes in {}, counted by {}",
        rounded(ledger.nodes() as f64),
        duration(seconds),
        engine::name(&profile)
    );
    Ok(Summary { seconds, lines: vec![line], fields: engine::fields(&profile) })
}

fn keep_within_budget(ledger: &mut Ledger<'_>, profile: &Profile, console: &Console) {
    let mut spent = 0_u128;
    let left_out = ledger.leave_out(|job| {
        spent = spent.saturating_add(job.check.nodes);
        (spent > ENGINE_BUDGET)
            .then_some("every count is beyond the default budget; raise it with --max-nodes")
    });
    if left_out > 0 {
        console.note(format!(
            "the default budget of {} nodes leaves out the dearest {}; --max-nodes or --max-depth replaces it",
            rounded(ENGINE_BUDGET as f64),
            plural(left_out, "check")
        ));
    }
    if profile.restarts_each_time() && ledger.jobs().len() > MOST_STARTS {
        ledger.keep_deepest();
        console.note(
            "each count starts the engine anew, so each position is checked at one depth only",
        );
    }
}
