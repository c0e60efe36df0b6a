//! `perftwise bench`

mod costs;
mod gate;
mod history;
mod labels;
mod positions;
mod report;
mod sheet;

use crate::bench::compare::{Baseline, Gate, Verdict, compare, is_steady};
use crate::bench::history::history;
use crate::bench::record::Record;
use crate::bench::{EngineTimer, Measured, Session};
use crate::cli::console::Console;
use crate::cli::counting::quick_settings;
use crate::cli::engine::{self, EngineOptions};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::fresh_seed;
use crate::cli::kind::Kind;
use crate::cli::progress::watch;
use crate::cli::roots::RootOptions;
use crate::count::{MAX_DEPTH, MIB, Monitor};
use crate::text::order::Order;
use history::History;
use positions::Positions;
use report::Benchmark;
use sheet::FormOptions;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_SAVED_BYTES: usize = 16 * MIB;
const MAX_HISTORY_FILES: usize = 1000;

/// Time each technique or your engine, and find where its time goes
#[derive(clap::Args)]
#[command(
    mut_arg("words", |it| it.help("Names, FENs or suites [default: startpos kiwipete position3]")),
    mut_arg("from", |it| it.help("Time each position of a file")),
    after_help = "Examples:
  perftwise bench
  perftwise bench --engine ./my-engine --profile
  perftwise bench --engine ./old --engine ./new my-positions.epd
  perftwise bench --engine ./my-engine --compare before.json --fail-below 95
  perftwise bench --history monday.json friday.json --svg speed.svg"
)]
pub struct Options {
    #[command(flatten)]
    roots: RootOptions,
    /// Count to this depth, or as near as takes 10 seconds [default: fitted to each one's speed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// How often to time each [default: 5; 3 to profile; 10 or more to save or compare]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=1000))]
    runs: Option<u16>,
    /// Find the kinds of position that your engine is slow in
    #[arg(long, requires = "engine")]
    profile: bool,
    /// Save the results
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Repeat the work of saved results, and show the change
    #[arg(long, value_name = "FILE")]
    compare: Option<PathBuf>,
    /// Exit with status 1 if a rate is clearly below this share of the saved one, or of the first engine's
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    fail_below: Option<f64>,
    /// Time nothing, and put these saved results in order; a folder gives its JSON files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all =
        ["words", "moves", "from", "depth", "runs", "save", "compare", "fail_below", "engine"])]
    history: Vec<PathBuf>,
    #[command(flatten)]
    form: FormOptions,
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
    if !options.history.is_empty() {
        return show_history(options, console);
    }
    if options.fail_below.is_some() && options.compare.is_none() && options.engine.len() < 2 {
        return Err(Failure::input(
            "--fail-below needs something to compare with: --compare FILE, or a second --engine",
        ));
    }
    if options.profile && options.engine.len() > 1 {
        return Err(Failure::input("--profile takes one --engine at a time"));
    }
    let earlier = options.compare.as_deref().map(load).transpose()?;
    let earlier = earlier.as_ref();
    let deepest = earlier.and_then(|it| it.rows.iter().flat_map(|row| &row.depths).max().copied());
    if options.fail_below.is_some()
        && options.depth.zip(deepest).is_some_and(|(now, then)| now != then)
    {
        return Err(Failure::input(
            "a rate depends on the depth, so --fail-below needs the saved depths; leave --depth out",
        ));
    }
    let positions = Positions::read(&options.roots, earlier, console)?;
    options.link.protect_files(&options.engine, console);
    // The one input that may be replaced is the baseline, by results that have passed the gate.
    let save = options.save.as_deref().map(|it| console.files.destination(it, &Kind::BENCHMARK));
    let save = save.transpose()?;
    options.compare.iter().chain(&options.save).for_each(|path| console.files.protect(path));
    let picture = options.form.picture(console)?;
    let log = options.link.open_log(console)?;
    let connect = |command: &String| options.link.connect(command, None, &log, console);
    let profiles = options.engine.iter().map(connect).collect::<Result<Vec<_>>>()?;
    if options.profile && !profiles[0].abilities.takes_fen {
        return Err(Failure::input("--profile needs an engine that can be given a FEN"));
    }
    let positions = positions.fit_for(&profiles, options.link.unreachable, console)?;

    let baseline = if earlier.is_some() { Baseline::Saved } else { Baseline::FirstEngine };
    let gate = options.fail_below.map(|percent| Gate { percent, baseline });
    let is_settled = |record: &Record| {
        let verdicts = gate.map(|gate| gate.judge(&compare(record, earlier))).unwrap_or_default();
        verdicts.iter().all(|it| !matches!(it.2, Verdict::BarelyPassed | Verdict::InDoubt))
            && (save.is_none() || options.runs.is_some() || is_steady(record))
    };
    let is_comparison = profiles.len() > 1 || save.is_some() || earlier.is_some();
    let usual_runs = if is_comparison {
        10
    } else if options.profile {
        3
    } else {
        5
    };
    let (settings, monitor) = (quick_settings(), &Monitor::default());
    let session = Session {
        positions: &positions,
        // A gate on other work than the saved would say nothing.
        depth: options.depth.filter(|_| gate.is_none() || earlier.is_none()),
        runs: options.runs.map_or(usual_runs, usize::from),
        is_settled: &is_settled,
        earlier,
        profiles: options.profile,
        settings,
        seed: fresh_seed(),
        monitor,
    };
    let cpu = cpu_name().unwrap_or_else(|| format!("an unnamed {} CPU", std::env::consts::ARCH));
    let record = Record::new(cpu, settings.threads, &positions);
    let engines = labels::labels(&profiles).into_iter().zip(&profiles);
    let engines = engines.map(|(name, it)| (EngineTimer::new(name, it), &*it.spec.words)).collect();
    let Measured { record, costs, troubles, too_short } =
        watch(console, "bench", monitor, || session.run(record, engines))?;
    engine::check_log(&log, console);
    for trouble in troubles {
        console.warn(format!("an engine fails outside this benchmark: {trouble}"));
        console.note("the command `debug` looks for the cause");
    }
    for name in too_short {
        console.warn(format!(
            "{name} has a count that is too short to time well; if you gave --depth, raise it"
        ));
    }

    let rows = compare(&record, earlier);
    earlier.inspect(|saved| gate::warn_of_baseline(&rows, &record, saved, console));
    gate.inspect(|&gate| gate::tell_verdict(gate, &rows, console));
    if let Some(destination) = &save {
        let json = serde_json::to_string_pretty(&record).expect("a record has no maps") + "\n";
        let verdicts = gate.map(|gate| gate.judge(&rows)).unwrap_or_default();
        let is_doubted = verdicts.iter().any(|it| it.2 == Verdict::BarelyPassed);
        let has_failed = gate.is_some() && (console.status() != Status::Success || is_doubted);
        if has_failed && options.compare.as_ref().is_some_and(|it| destination.is(it)) {
            console.note("the saved results are kept, because the new ones did not clearly pass");
        } else if let Err(failure) = destination.write(json.as_bytes()) {
            console.complain(&failure);
        }
    }
    let Record { version, cpu, cores, time, positions, other_rungs, .. } = &record;
    let shows_positions = options.roots.is_given() || !(profiles.is_empty() || options.profile);
    let (cores, time) = (*cores, *time);
    let benchmark = Benchmark {
        version,
        cpu,
        cores,
        time,
        positions,
        rows,
        other_rungs,
        costs,
        shows_positions,
    };
    options.form.report(&benchmark, picture, console)
}

fn show_history(options: &Options, console: &Console) -> Result {
    let mut paths = Vec::new();
    for path in &options.history {
        // No shell of Windows expands `*.json`, so there a folder is the way to name many files.
        match path.read_dir() {
            Ok(entries) => {
                let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
                files.retain(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")));
                files.order_by(Ord::cmp);
                paths.extend(files);
            }
            Err(_) => paths.push(path.clone()),
        }
    }
    if !(1..=MAX_HISTORY_FILES).contains(&paths.len()) {
        return Err(Failure::input(format!(
            "a history takes 1 to {MAX_HISTORY_FILES} JSON files, and there are {}",
            paths.len()
        )));
    }
    paths.iter().try_for_each(|path| console.files.will_read(path))?;
    let read = |path: &PathBuf| Ok((path.display().to_string(), load(path)?));
    let mut files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    let picture = options.form.picture(console)?;
    if files.iter().any(|file| file.1.time.is_none()) {
        console.note(
            "files of an older perftwise have no date, so they come first, in the order given",
        );
    }
    options.form.report(&History { history: history(&mut files) }, picture, console)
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
            "cannot use {}: {cause}; `bench --save FILE` writes one",
            path.display()
        ))
    })
}

fn cpu_name() -> Option<String> {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().trim().to_owned()).filter(|name| !name.is_empty())
}
