//! `perftwise job run`

use super::{command, fields, name_units};
use crate::cli::console::{Console, merge};
use crate::cli::counting::CountOptions;
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::fresh_seed;
use crate::cli::progress::with_progress;
use crate::cli::style::Style;
use crate::count::Monitor;
use crate::job::{Folder, JobError, Outcome, Receipt, Runner, Share, State};
use crate::number::{about, duration, plural};
use crate::perft::kernel::Kernel;
use crate::perft::{Method, Settings};
use crate::random::Random;
use serde_json::json;
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How often a log gets a line, where there is no terminal for a bar.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Count the units that are not yet done
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise job run deep
  perftwise job run deep --shard 0/4 --threads 8 --hash 4096
  perftwise job run deep --verify 2

You may stop it at any time. Only the unit in hand is lost.")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
    /// Only this unit, counted from 0
    #[arg(long, value_name = "K", conflicts_with = "shard")]
    unit: Option<usize>,
    /// Only share I of N, counted from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Share>,
    /// Afterwards recount this share of the units, with other keys and another kernel or method
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    verify: Option<f64>,
    #[command(flatten)]
    counting: CountOptions,
}

fn parse_percent(text: &str) -> std::result::Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent.filter(|&it| it > 0.0 && it <= 100.0).ok_or("give a number above 0, up to 100")
}

impl Options {
    fn chosen(&self, units: usize) -> Result<Range<usize>> {
        match (self.unit, self.shard) {
            (Some(unit), _) if unit < units => Ok(unit..unit + 1),
            (Some(unit), _) => Err(Failure::input(format!(
                "there is no unit {unit}; this job's are 0 to {}",
                units - 1
            ))),
            (None, Some(share)) => Ok(share.of(units)),
            (None, None) => Ok(0..units),
        }
    }
}

/// One run, and what has come of it so far.
struct Shift<'a> {
    console: &'a Console,
    folder: &'a Folder,
    runner: Runner<'a>,
    unit_monitor: &'a Monitor,
    counted: Vec<usize>,
    verified: Vec<usize>,
    disputed: Vec<usize>,
    /// Their own files are damaged.
    broken: Vec<usize>,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    let chosen = options.chosen(folder.units())?;
    let (settings, unit_monitor) = (options.counting.settings(console, true)?, Monitor::default());
    // With --verify, the method and the kernel that were chosen are those of the recount.
    let fastest = Settings { method: Method::Fastest, kernel: Kernel::best(), ..settings };
    let first = if options.verify.is_some() { fastest } else { settings };
    let mut shift = Shift {
        console,
        folder: &folder,
        runner: Runner::new(&folder, first, &unit_monitor),
        unit_monitor: &unit_monitor,
        counted: Vec::new(),
        verified: Vec::new(),
        disputed: Vec::new(),
        broken: Vec::new(),
    };
    let start = Instant::now();
    shift.finish(chosen.clone())?;
    if let Some(percent) = options.verify {
        shift.runner.start_afresh(settings);
        shift.verify(chosen.clone(), percent)?;
    }
    let seconds = start.elapsed().as_secs_f64();

    let Shift { counted, verified, disputed, broken, .. } = shift;
    let mut summary = format!("Counted {}", plural(counted.len(), "unit"));
    if options.verify.is_some() {
        summary += &format!(" and confirmed {}", verified.len());
    }
    console.print(format!("{summary} in {}.", duration(seconds)))?;
    if !disputed.is_empty() {
        console.error(format!(
            "counts differ for {}, so the job cannot be merged\n  This machine's memory or perftwise itself is at fault. To settle it by a third count:\n  {}",
            name_units(&disputed),
            command("run", &folder)
        ));
    } else if chosen.len() == folder.units() && console.status() == Status::Success {
        console.remark(format!("Next: {}", command("merge", &folder)));
    }
    let mut object = fields(&folder);
    merge(
        &mut object,
        json!({ "counted": counted, "verified": verified, "disputed": disputed, "broken": broken, "seconds": seconds }),
    );
    console.json(|| object)
}

impl Shift<'_> {
    fn finish(&mut self, chosen: Range<usize>) -> Result {
        let mut left = Vec::new();
        for unit in chosen {
            if !matches!(self.folder.state(unit)?, State::Done(_)) {
                left.push(unit);
            }
        }
        if !left.is_empty() {
            self.folder.try_saving()?;
        }
        self.work_through("run", left, |runner, unit| (unit, runner.finish(unit)))
    }

    fn verify(&mut self, chosen: Range<usize>, percent: f64) -> Result {
        let mut done: Vec<Receipt> = Vec::new();
        for unit in chosen {
            if let State::Done(receipt) = self.folder.state(unit)? {
                done.push(receipt);
            }
        }
        let mut random = Random::new(fresh_seed());
        done.sort_by_cached_key(|_| random.bits());
        done.truncate((done.len() as f64 * percent / 100.0).ceil() as usize);
        // Those that need the same other way follow each other, and so share a table.
        done.sort_by_key(|receipt| (receipt.way.clone(), receipt.unit));
        self.work_through("verify", done, |runner, receipt| (receipt.unit, runner.verify(receipt)))
    }

    fn work_through<T>(
        &mut self,
        label: &str,
        tasks: Vec<T>,
        work: impl Fn(&mut Runner<'_>, T) -> (usize, std::result::Result<Outcome, JobError>),
    ) -> Result {
        let (console, in_hand, whole) = (self.console, self.unit_monitor, Monitor::default());
        let total = tasks.len();
        whole.begin(total as u64);
        let fraction = || whole.fraction() + in_hand.fraction() / total.max(1) as f64;
        with_progress(console, label, fraction, || {
            let (start, mut last_line) = (Instant::now(), Instant::now());
            for (done, task) in (1..).zip(tasks) {
                let (unit, outcome) = work(&mut self.runner, task);
                self.record(unit, outcome)?;
                in_hand.begin(0);
                whole.advance(1);
                if console.progress_color().is_none() && last_line.elapsed() >= LOG_EVERY {
                    let left = start.elapsed().as_secs_f64() * (total - done) as f64 / done as f64;
                    console
                        .remark(format!("{label}: {done} of {total} units, {} left", about(left)));
                    last_line = Instant::now();
                }
            }
            Ok(())
        })
    }

    fn record(&mut self, unit: usize, outcome: std::result::Result<Outcome, JobError>) -> Result {
        match outcome {
            Ok(Outcome::AlreadyDone) => {}
            Ok(Outcome::Counted) => self.counted.push(unit),
            Ok(Outcome::Confirmed) => self.verified.push(unit),
            Ok(Outcome::Settled { nodes, way }) => {
                self.counted.push(unit);
                self.console.warn(format!(
                    "unit {unit} was disputed; {way} confirms {nodes}. Check the rest with --verify 100"
                ));
            }
            Ok(Outcome::Disputed { first, second }) => {
                self.disputed.push(unit);
                self.console.set_status(Status::CheckFailed);
                self.console.tell(format!(
                    "{} unit {unit}: {} counted {}, but {} counted {}",
                    Style::Bad.paint("DISAGREEMENT"),
                    first.1,
                    first.0,
                    second.1,
                    second.0
                ));
            }
            // One unit's file is no reason to leave the others undone.
            Err(error @ JobError::BrokenPlan { .. }) => {
                self.broken.push(unit);
                self.console.complain(&Failure::new(Status::CheckFailed, error));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
