//! `perftwise bench`

mod report;

use crate::bench::compare::{Baseline, Gate};
use crate::bench::record::Record;
use crate::bench::{Contender, Session};
use crate::chess::Position;
use crate::cli::advice;
use crate::cli::console::{Console, Report};
use crate::cli::counting::quick_settings;
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::kind::Kind;
use crate::cli::position::PositionOptions;
use crate::cli::progress::watch;
use crate::count::{MAX_DEPTH, MIB, Monitor};
use crate::suite::Skip;
use report::{Benchmark, Form};
use std::io::Read;
use std::path::{Path, PathBuf};

/// An opening, a middlegame and an endgame.
const POSITIONS: [&str; 3] = ["startpos", "kiwipete", "position3"];
const MAX_SAVED_BYTES: usize = 16 * MIB;

/// Time each technique, or your engine beside them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise bench
  perftwise bench --engine ./old --engine ./new
  perftwise bench --engine ./my-engine --compare before.json --fail-below 95

Without a position it uses startpos, kiwipete and position3.")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Count to this depth, or as near as takes 10 seconds [default: fitted to each one's speed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// How often to time each [default: 5, or 10 with several engines]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=1000))]
    runs: Option<u16>,
    /// Save the results
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeat the work of saved results, and show the change
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// Exit with status 1 if a rate is below this share of the saved one, or of the first engine's
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fail_below: Option<f64>,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["markdown", "json"])]
    csv: bool,
    /// Print a Markdown table
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Time this engine too; may be repeated
    #[arg(long, value_name = "CMD", help_heading = "Engine")]
    engine: Vec<String>,
    #[command(flatten)]
    link: EngineOptions,
}

fn parse_percent(text: &str) -> std::result::Result<f64, String> {
    let percent = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent: &f64| percent.is_normal() && *percent > 0.0);
    percent.ok_or("give a percentage; 95 allows a slowdown of 5%".to_owned())
}

pub fn run(options: &Options, console: &Console) -> Result {
    if options.fail_below.is_some() && options.compare.is_none() && options.engine.len() < 2 {
        return Err(Failure::input(
            "--fail-below needs something to compare with: --compare FILE, or a second --engine",
        ));
    }
    let earlier = options.compare.as_deref().map(load).transpose()?;
    options.link.protect_files(&options.engine, console);
    // The one input that may be replaced is the baseline, by results that have passed the gate.
    let destination = options
        .save
        .as_deref()
        .map(|it| console.files.destination(it, &Kind::BENCHMARK))
        .transpose()?;
    options.compare.iter().chain(&options.save).for_each(|path| console.files.protect(path));
    let positions = positions(options, earlier.as_ref(), console)?;
    let log = options.link.open_log(console)?;
    let connect = |command: &String| options.link.connect(command, None, &log, console);
    let profiles = options.engine.iter().map(connect).collect::<Result<Vec<_>>>()?;
    for (profile, position) in profiles
        .iter()
        .flat_map(|profile| positions.iter().map(move |position| (profile, position)))
    {
        if let Some(objection) = profile.abilities.objection(position, options.link.unreachable) {
            let reason = advice::on_skip(Skip::Objection(objection));
            return Err(Failure::input(format!(
                "cannot time {} on this position: {reason}",
                engine::name(profile)
            )));
        }
    }

    let (settings, monitor) = (quick_settings(), Monitor::default());
    let mut contenders = Contender::all(&settings, &profiles);
    let runs = options.runs.map_or(if profiles.len() > 1 { 10 } else { 5 }, usize::from);
    let session = Session {
        positions: &positions,
        depth: options.depth,
        runs,
        earlier: earlier.as_ref(),
        settings,
        monitor: &monitor,
    };
    let rows = watch(console, "bench", &monitor, || session.run(&mut contenders))?;
    engine::check_log(&log, console);
    let cpu = cpu_name().unwrap_or_else(|| format!("an unnamed {} CPU", std::env::consts::ARCH));
    let record = Record::new(cpu, settings.threads, &positions, rows);

    let baseline = if earlier.is_some() { Baseline::Saved } else { Baseline::FirstEngine };
    let gate = options.fail_below.map(|percent| Gate { percent, baseline });
    let form = match (options.csv, options.markdown) {
        (true, _) => Form::Csv,
        (_, true) => Form::Markdown,
        _ => Form::Table,
    };
    let benchmark = Benchmark::new(&record, earlier.as_ref(), gate, form);
    benchmark.tell_verdict(console);
    if let Some(destination) = destination {
        let json = serde_json::to_string_pretty(&record).expect("a record has no maps") + "\n";
        let has_failed =
            gate.is_some() && benchmark.status().max(console.status()) != Status::Success;
        if has_failed && options.compare.as_ref().is_some_and(|it| destination.is(it)) {
            console.note("the saved results are kept, because the new ones fell below them");
        } else if let Err(failure) = destination.write(json.as_bytes()) {
            console.complain(&failure);
        }
    }
    console.report(&benchmark)
}

fn positions(
    options: &Options,
    earlier: Option<&Record>,
    console: &Console,
) -> Result<Vec<Position>> {
    let parse = |fen: &String| {
        fen.parse().map_err(|error| Failure::input(format!("a saved position is damaged: {error}")))
    };
    let saved: Option<Vec<Position>> =
        earlier.map(|record| record.positions.iter().map(parse).collect()).transpose()?;
    let positions = match (options.position.is_given(), &saved) {
        (true, _) => vec![options.position.resolve(console)?],
        (false, Some(saved)) => saved.clone(),
        (false, None) => POSITIONS.iter().filter_map(|name| Position::named(name)).collect(),
    };
    if saved.is_some_and(|saved| {
        !saved.iter().map(Position::pack).eq(positions.iter().map(Position::pack))
    }) {
        return Err(Failure::input(
            "the saved results are for other positions; leave the position out to use theirs",
        ));
    }
    if positions.is_empty() || positions.iter().any(|position| position.count_moves() == 0) {
        return Err(Failure::input("there is nothing to time: a position needs a legal move"));
    }
    Ok(positions)
}

fn load(path: &Path) -> Result<Record> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| file.take(MAX_SAVED_BYTES as u64 + 1).read_to_end(&mut bytes));
    let record = match read {
        Ok(..=MAX_SAVED_BYTES) => Record::read(&bytes),
        Ok(_) => Err(format!("it is larger than the limit of {} MiB", MAX_SAVED_BYTES / MIB)),
        Err(error) => Err(error.to_string()),
    };
    record.map_err(|cause| {
        Failure::input(format!(
            "cannot compare with {}: {cause}; `bench --save FILE` writes one",
            path.display()
        ))
    })
}

fn cpu_name() -> Option<String> {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().trim().to_owned()).filter(|name| !name.is_empty())
}
