//! `perftwise trace`

mod lines;
mod report;

use crate::cli::console::{Console, Report};
use crate::cli::counting::parse_seconds;
use crate::cli::engine::{self, EngineOptions, EngineUsed};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::json::texts;
use crate::cli::progress::with_progress;
use crate::cli::{advice, interrupt};
use crate::count::lock;
use crate::engine::Engine;
use crate::trace::{self, Ending, Reader, Summary, Survey, TraceError, Unchecked};
use report::{Asked, Verdict};
use serde::Serialize;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// Check each node that your engine prints: make, unmake, keys and more
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ./my-engine | perftwise trace
  perftwise trace search.log
  perftwise trace --engine ./my-engine

Print these lines from your perft loop or your search:
  trace 0 root FEN depth=2   a new tree; in a search, leave out depth=
  trace 1 e2e4 FEN           after making a legal move, which leads to ply 1
  trace 2 null FEN           after a null move
  trace 0 undo FEN           after taking a move back, at ply 0 again

Any of these may follow the FEN: key=HEX, check=0 or 1, and lists like
captures=e4d5,f3e5 for captures, tactical, quiets, checks and accepted.")]
pub struct Options {
    /// The log [default: standard input]
    #[arg(conflicts_with_all = ["engine", "positions"])]
    file: Option<PathBuf>,
    /// Ask your engine for small counts, with PERFTWISE_TRACE=1 set for it
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// Print the FENs that are worth tracing to depth 2, one a line
    #[arg(long, conflicts_with = "engine")]
    positions: bool,
    /// Ask for about this long at most [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, requires = "engine")]
    time: Option<Duration>,
    #[command(flatten)]
    link: EngineOptions,
}

const TIME: Duration = Duration::from_secs(60);

pub fn run(options: &Options, console: &Console) -> Result {
    match &options.engine {
        _ if options.positions => {
            console.report(&Positions { positions: texts(trace::positions()) })
        }
        Some(command) => ask(command, options, console),
        None => read(options.file.as_deref().unwrap_or(Path::new("-")), console),
    }
}

fn read(path: &Path, console: &Console) -> Result {
    console.files.will_read(path)?;
    if path == "-" && std::io::stdin().is_terminal() {
        console.note("reading a trace from the terminal, until Ctrl-C; `perftwise trace --help` shows other ways");
    }

    // A search may never end, and what it has shown until Ctrl-C is still worth a report.
    let (read, is_stopped) = interrupt::stoppable(|stop| lines::read(path, stop));
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let reader = read.map_err(|error| Failure::input(format!("cannot read {name}: {error}")))?;
    if is_stopped {
        console.set_status(Status::Interrupted);
    }
    let summary = reader.finish(if is_stopped { Ending::Cut } else { Ending::Unknown });
    conclude(&summary.map_err(Failure::input)?, None, console)
}

fn ask(command: &String, options: &Options, console: &Console) -> Result {
    options.link.protect_files([command], console);
    let log = options.link.open_log(console)?.with_trace();
    let profile = match options.link.connect(command, None, &log, console) {
        Ok(profile) => profile,
        // It may have died of a fault that its lines show.
        Err(failure) => return conclude_early(&log.take_trace(), failure, console),
    };
    let (mut engine, began, done) = (Engine::new(&profile), Instant::now(), Mutex::new(0.0));
    let goes_on = |fraction| {
        *lock(&done) = fraction;
        began.elapsed() < options.time.unwrap_or(TIME)
    };
    let mut survey = Survey::new(&mut engine);
    survey.gets_counters = profile.template.sends_counters();
    survey.ignores_fen = profile.template.ignores_fen();
    let summary =
        with_progress(console, "tracing", &|| Some(*lock(&done)), || survey.run(&goes_on));
    engine::check_log(&log, console);
    match (&summary, survey.failure.take()) {
        (Ok(summary), Some(failure)) if !summary.findings.is_empty() => {
            console.warn(format!("on the way, {}", advice::on_no_answer(&failure)));
        }
        (summary, Some(failure)) => {
            summary.iter().for_each(|it| console.note(report::before_the_end(it)));
            return Err(failure.into());
        }
        (Err(error @ TraceError::NoLines), None) => {
            return Err(Failure::input(format!(
                "{error}\nThe engine was asked by {}. `perftwise trace --help` shows what that command has to print, and --dialect picks another",
                profile.template
            )));
        }
        (Ok(summary), None) if summary.findings.is_empty() && !profile.abilities.takes_fen => {
            console.note(report::before_the_end(summary));
            return Err(Failure::new(Status::EngineFailed, advice::NO_FEN));
        }
        (_, None) => {}
    }
    let asked = Asked {
        engine: EngineUsed::of(&profile),
        queries: survey.queries,
        left_out: survey.left_out,
    };
    conclude(&summary.map_err(Failure::input)?, Some(asked), console)
}

/// For an engine that has failed before the first question, with the lines that it has printed.
fn conclude_early(lines: &[String], failure: Failure, console: &Console) -> Result {
    match (Reader::of_fragments(lines).finish(Ending::Cut), &failure) {
        (Ok(mut summary), Failure::Error { message, .. }) if !summary.findings.is_empty() => {
            // The failure says why the trace ends.
            summary.unchecked.retain(|it| !matches!(it, Unchecked::End | Unchecked::Root));
            console.warn(message.clone());
            conclude(&summary, None, console)
        }
        _ => Err(failure),
    }
}

fn conclude(summary: &Summary, asked: Option<Asked<'_>>, console: &Console) -> Result {
    summary.on_unknown_fields().into_iter().for_each(|it| console.warn(it));
    let errors = summary.on_unreadable_lines();
    if !errors.is_empty() && summary.findings.is_empty() {
        return Err(Failure::input(errors.join("\n")));
    }
    errors.into_iter().for_each(|it| console.warn(it));
    console.report(&Verdict::new(summary, asked))
}

#[derive(Serialize)]
struct Positions {
    positions: Vec<String>,
}

impl Report for Positions {
    fn print(&self, console: &Console) -> Result {
        console.print(self.positions.join("\n"))
    }
}
