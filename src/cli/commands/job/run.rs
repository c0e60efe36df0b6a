//! `perftwise job run`

use super::{Job, name_units};
use crate::cli::console::{Console, Report};
use crate::cli::counting::CountOptions;
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::fresh_seed;
use crate::cli::style::Style;
use crate::cli::{distinct, series};
use crate::count::{MIB, Monitor};
use crate::job::{Count, Folder, JobError, Runner, Shard, UnitStatus, Way, Work, slurm};
use crate::perft::kernel::Kernel;
use crate::perft::{Method, Settings};
use crate::text::number::{about, duration, grouped, plural};
use serde::Serialize;
use std::env;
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

You may stop it at any time. Only the units in hand are lost.")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
    /// Only this unit, counted from 0
    #[arg(long, value_name = "K", conflicts_with = "shard")]
    unit: Option<usize>,
    /// Only shard I of N, counted from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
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
            (None, Some(shard)) => Ok(shard.of(units)),
            (None, None) => Ok(0..units),
        }
    }
}

/// What one run has done, as lists of units.
#[derive(Serialize)]
struct Run<'a> {
    #[serde(flatten)]
    job: Job<'a>,
    counted: Vec<usize>,
    verified: Vec<usize>,
    disputed: Vec<usize>,
    /// Their own files are damaged.
    broken: Vec<usize>,
    seconds: f64,
    #[serde(skip)]
    verifies: bool,
    /// Whether it was asked for every unit.
    #[serde(skip)]
    is_whole: bool,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    let chosen = options.chosen(folder.units())?;
    let mut settings = options.counting.settings(console, true)?;
    if folder.manifest.task.gathers.unique && settings.hash_bytes == 0 {
        if options.counting.resources.hash == Some(0) {
            return Err(Failure::input(
                "this job counts distinct positions, which needs memory; leave --hash 0 out",
            ));
        }
        // The method merges nothing, so all of it is for those.
        settings.hash_bytes = distinct::memory_limit(&options.counting.resources)?;
    }
    if options.counting.resources.hash.is_none() && env::var_os("SLURM_ARRAY_TASK_ID").is_some() {
        let number = |name| env::var(name).ok()?.parse().ok();
        let cpus = number("SLURM_CPUS_ON_NODE").unwrap_or(settings.threads).max(1);
        let memory = slurm::task_memory(slurm::MEMORY_VARIABLES.map(number), cpus);
        settings.hash_bytes = settings.hash_bytes.min(memory / 2);
        let mib = grouped((settings.hash_bytes / MIB) as u128);
        console.note(format!("this Slurm task has {mib} MiB for transpositions; --hash sets that"));
    }
    // With --verify, the method and the kernel that were chosen are those of the recount.
    let fastest = Settings { method: Method::Fastest, kernel: Kernel::best(), ..settings };
    let first = if options.verify.is_some() { fastest } else { settings };
    let mut run = Run {
        job: Job::of(&folder),
        counted: Vec::new(),
        verified: Vec::new(),
        disputed: Vec::new(),
        broken: Vec::new(),
        seconds: 0.0,
        verifies: options.verify.is_some(),
        is_whole: chosen.len() == folder.units(),
    };
    let start = Instant::now();
    run.work_through("run", Work::to_finish(&folder, chosen.clone())?, first, console)?;
    if let Some(percent) = options.verify {
        let sample = Work::to_verify(&folder, chosen, percent, fresh_seed())?;
        run.work_through("verify", sample, settings, console)?;
    }
    [&mut run.counted, &mut run.verified, &mut run.disputed, &mut run.broken]
        .into_iter()
        .for_each(|units| units.sort_unstable());
    run.seconds = start.elapsed().as_secs_f64();
    console.report(&run)
}

impl Report for Run<'_> {
    fn status(&self) -> Status {
        let is_sound = self.disputed.is_empty() && self.broken.is_empty();
        if is_sound { Status::Success } else { Status::CheckFailed }
    }

    fn print(&self, console: &Console) -> Result {
        let mut summary = format!("Counted {}", plural(self.counted.len(), "unit"));
        if self.verifies {
            summary += &format!(" and confirmed {}", self.verified.len());
        }
        console.print(format!("{summary} in {}.", duration(self.seconds)))?;
        if !self.disputed.is_empty() {
            console.error(format!(
                "counts differ for {}, so the job cannot be merged\n  This machine's memory or perftwise itself is at fault. To settle it by a third count:\n  {}",
                name_units(&self.disputed),
                self.job.command("run")
            ));
        } else if self.is_whole && self.status() == Status::Success {
            console.remark(format!("Next: {}", self.job.command("merge")));
        }
        Ok(())
    }
}

impl Run<'_> {
    fn work_through(
        &mut self,
        label: &str,
        list: Vec<Work>,
        settings: Settings,
        console: &Console,
    ) -> Result {
        let (folder, all_threads) = (self.job.folder, settings.threads);
        let count = |index: usize, settings, monitor: &Monitor| {
            let mut runner = Runner { folder, settings, all_threads, monitor, bytes: 0 };
            match runner.run(&list[index]) {
                // One unit's file is no reason to leave the others undone.
                outcome @ (Ok(_) | Err(JobError::BrokenPlan { .. })) => Ok((outcome, runner.bytes)),
                Err(error) => Err(error),
            }
        };
        let (start, mut last_line, mut done, total) =
            (Instant::now(), Instant::now(), 0, list.len());
        series::count_all(console, label, (total, settings), &count, &mut |index, outcome| {
            self.record(list[index].unit(), outcome, console);
            // A later error must not hide what has been found.
            console.set_status(self.status());
            done += 1;
            if console.progress_color().is_none() && last_line.elapsed() >= LOG_EVERY {
                let left = start.elapsed().as_secs_f64() * (total - done) as f64 / done as f64;
                console.remark(format!("{label}: {done} of {total} units, {} left", about(left)));
                last_line = Instant::now();
            }
        })
    }

    fn record(
        &mut self,
        unit: usize,
        outcome: std::result::Result<UnitStatus, JobError>,
        console: &Console,
    ) {
        match outcome {
            Ok(UnitStatus::AlreadyDone) => {}
            Ok(UnitStatus::Counted) => self.counted.push(unit),
            Ok(UnitStatus::Confirmed) => self.verified.push(unit),
            Ok(UnitStatus::Settled(third)) => {
                let (count, way) = *third;
                self.counted.push(unit);
                console.warn(format!(
                    "unit {unit} was disputed; {way} confirms {count}. Check the rest with --verify 100"
                ));
            }
            Ok(UnitStatus::Disputed(counts)) => {
                let [first, second] = *counts;
                self.disputed.push(unit);
                // The nodes may agree where something else does not.
                let told = |(count, way): &(Count, Way), other: &Count| {
                    let (own, others) = (count.details(""), other.details(""));
                    let differing = own.lines().find(|line| !others.lines().any(|it| it == *line));
                    format!(
                        "{way} counted {count}{}",
                        differing.map_or(String::new(), |line| format!(" ({line})"))
                    )
                };
                let counts = format!(
                    " unit {unit}: {}, but {}",
                    told(&first, &second.0),
                    told(&second, &first.0)
                );
                console.tell(Style::Bad.paint("DISAGREEMENT") + counts);
            }
            Err(error) => {
                self.broken.push(unit);
                console.error(error);
            }
        }
    }
}
