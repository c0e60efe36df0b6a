//! `perftwise suite`

mod causes;
mod junit;
mod list;
mod report;
mod strength;
mod write;

use crate::cli::console::Console;
use crate::cli::counting::{CountOptions, parse_depth, quick_counter};
use crate::cli::engine::{self, EngineOptions, EngineUsed};
use crate::cli::failure::{Failure, Result};
use crate::cli::kind::Kind;
use crate::cli::load::Loader;
use crate::cli::position::VariantOptions;
use crate::cli::progress::{watch, with_progress};
use crate::cli::rates::{describe, timing};
use crate::count::{Monitor, all_cores};
use crate::debug::Objection;
use crate::debug::Unchecked;
use crate::engine::Profile;
use crate::suite::{
    CaseResult, ENGINE_BUDGET, Entry, Form, Ledger, Limits, OwnRun, RECORD_NODES, Savings, Skip,
    choose_for_engine, group_by_cause, query_for, run_on_engine,
};
use crate::text::number::{duration, parse_limit, plural, rounded};
use causes::Cause;
use junit::Junit;
use list::Listing;
use report::{Checked, CountedBy, Summary};
use std::path::PathBuf;
use std::time::Instant;

/// Check the counts of perft suites, on our generator or on yours
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise suite
  perftwise suite rules perftsuite.epd --max-nodes 1e9
  perftwise suite --engine ./my-engine --junit perft.xml
  perftwise suite fens.txt --write my.epd --max-depth 5

A line of a suite is a FEN and its counts:
  4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66")]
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

pub fn run(options: &Options, console: &Console) -> Result {
    let needs_counts = options.write.is_none() && !options.list;
    let mut loader = Loader::new(options.format, options.variant.forced(), needs_counts, console);
    options.link.protect_files(&options.engine, console);
    options.suites.iter().for_each(|path| console.files.protect(path));
    let limits = Limits {
        max_depth: options.max_depth,
        max_nodes: options.max_nodes,
        fail_fast: options.fail_fast,
    };
    if options.list {
        return console.report(&Listing::new(&loader.load(&options.suites)?, limits));
    }
    if let Some(path) = &options.write {
        // The flag is easily taken for a switch, and then the suite after it for its value.
        if options.suites.is_empty() && path.is_file() && Kind::SUITE.is_kind_of(path) {
            return Err(Failure::input(format!(
                "--write would overwrite the suite {}\n  Name the suite to read first, and a new file after --write.",
                path.display()
            )));
        }
        return write::run(
            path,
            &loader.load(&options.suites)?,
            limits,
            &options.counting,
            console,
        );
    }
    if options.strength {
        return strength::run(&Ledger::new(&loader.load(&options.suites)?, limits), console);
    }
    let mut junit = options.junit.as_ref().map(|path| Junit::begin(path, console)).transpose()?;
    let outcome = check(loader, limits, options, &mut junit, console);
    if let (Some(junit), Err(failure)) = (junit, &outcome) {
        junit.abort(failure).unwrap_or_else(|failure| console.complain(&failure));
    }
    outcome
}

/// Runs the suites. Once it has the results, it takes the `junit` file for them.
fn check(
    mut loader: Loader<'_>,
    limits: Limits,
    options: &Options,
    junit: &mut Option<Junit>,
    console: &Console,
) -> Result {
    let suites = &loader.load(&options.suites)?;
    let mut ledger = Ledger::new(suites, limits);
    let log = options.link.open_log(console)?;
    let connect = |command: &String| options.link.connect(command, None, &log, console);
    let profile = options.engine.as_ref().map(connect).transpose()?;
    let summary = match &profile {
        Some(profile) => on_engine(profile, &mut ledger, options, console),
        None => on_our_own(&mut ledger, options, console)?,
    };
    engine::check_log(&log, console);
    let entries = ledger.into_entries();
    let mut checked = Checked::new(suites, &entries, summary, options.engine.as_deref());
    if let Some(profile) = &profile {
        checked.unchecked = unchecked(&entries, profile);
    }
    if let Some(profile) = profile.as_ref().filter(|_| checked.has_failures()) {
        let groups = group_by_cause(&entries, &profile.showing("d"), &quick_counter()?);
        checked.causes = groups.iter().map(|group| Cause::new(group, &entries)).collect();
    }
    if let Some(junit) = junit.take() {
        let log = log.error().map(|error| format!("the log is incomplete: {error}"));
        loader.errors.extend(checked.error.clone().into_iter().chain(log));
        junit.finish(&checked, &loader.errors).unwrap_or_else(|failure| console.complain(&failure));
    }
    console.report(&checked)
}

/// What the suites would have tested, had the engine taken their positions and their moves.
fn unchecked(entries: &[Entry<'_>], profile: &Profile) -> Vec<Unchecked> {
    let lacks_fen =
        |it: &Entry<'_>| matches!(it.outcome, CaseResult::Skipped(Skip::Objection(Objection::Fen)));
    let lacks_moves =
        |it: &Entry<'_>| it.case.game.is_some() && query_for(it.case, 1, profile).moves.is_empty();
    let fen = entries.iter().any(lacks_fen).then_some(Unchecked::Positions);
    fen.into_iter().chain(entries.iter().any(lacks_moves).then_some(Unchecked::Moves)).collect()
}

fn on_our_own(
    ledger: &mut Ledger<'_>,
    options: &Options,
    console: &Console,
) -> Result<Summary<'static>> {
    let (records, limit) = (ledger.leave_out_records(), rounded(RECORD_NODES as f64));
    if records > 0 {
        let checks = plural(records, "check");
        console.warn(format!(
            "left out {checks} of more than {limit} nodes; --max-nodes sets the limit"
        ));
    } else if ledger.tasks().last().is_some_and(|task| task.check.nodes > RECORD_NODES) {
        console
            .note(format!("checks of more than {limit} nodes take long; --max-nodes skips them"));
    }
    let settings = options.counting.settings(console, true)?;
    let run = OwnRun::new(ledger, settings, options.counting.resources.hash.is_some())?;
    let start = Instant::now();
    with_progress(console, "suite", &|| Some(run.fraction()), || run.run())?;
    let (seconds, table_bytes) = (start.elapsed().as_secs_f64(), run.table_bytes());
    let lines =
        vec![timing(ledger.nodes(), seconds, table_bytes > 0), describe(&settings, table_bytes)];
    Ok(Summary {
        seconds,
        lines,
        counted_by: CountedBy::Us(options.counting.used(&settings, table_bytes)),
    })
}

fn on_engine<'a>(
    profile: &'a Profile,
    ledger: &mut Ledger<'_>,
    options: &Options,
    console: &Console,
) -> Summary<'a> {
    let Savings { beyond_budget, one_depth_only } =
        choose_for_engine(ledger, profile, options.link.unreachable);
    if beyond_budget > 0 {
        console.note(format!(
            "the default budget of {} nodes leaves out the dearest {}\n  --max-nodes or --max-depth replaces it.",
            rounded(ENGINE_BUDGET as f64),
            plural(beyond_budget, "check")
        ));
    }
    if ledger.tasks().iter().any(|task| task.statistics().next().is_some()) {
        console.note("an engine is asked only for nodes, so the statistics are not checked");
    }
    if one_depth_only {
        console.note(
            "each count starts the engine anew, so each position is checked at one depth only",
        );
    }
    let (processes, monitor) = (options.link.jobs.unwrap_or_else(all_cores), Monitor::default());
    let start = Instant::now();
    watch(console, "suite", &monitor, || run_on_engine(ledger, profile, processes, &monitor));
    let seconds = start.elapsed().as_secs_f64();
    let line = format!(
        "{} nodes in {}, counted by {}",
        rounded(ledger.nodes() as f64),
        duration(seconds),
        engine::name(profile)
    );
    Summary {
        seconds,
        lines: vec![line],
        counted_by: CountedBy::Engine { engine: EngineUsed::of(profile) },
    }
}
