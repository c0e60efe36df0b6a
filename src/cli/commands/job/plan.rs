//! `perftwise job plan`

use super::Job;
use crate::cli::console::{Console, Report};
use crate::cli::counting::{parse_depth, quick_settings};
use crate::cli::failure::Result;
use crate::cli::progress::with_progress;
use crate::cli::roots::{RootOptions, Roots};
use crate::count::all_cores;
use crate::job::{Folder, Gathers, MAX_UNITS, Plan, Task, estimate};
use crate::text::number::{about, plural};
use serde::Serialize;
use std::path::PathBuf;

/// Cut a count into units, and estimate its time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise job plan 11 --dir deep
  perftwise job plan 9 kiwipete --dir kiwi --units 500 --stats
  perftwise job plan 8 960:all --dir starts")]
pub struct Options {
    /// Plies to look ahead
    #[arg(value_parser = parse_depth)]
    depth: u32,
    #[command(flatten)]
    roots: RootOptions,
    /// The folder to keep the job in
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    /// Count the captures, checks, mates and so on of the last ply too
    #[arg(long)]
    stats: bool,
    /// Gather the count below each first move
    #[arg(long)]
    divide: bool,
    /// Count the distinct positions too
    #[arg(long)]
    unique: bool,
    /// How many units to make [default: 16 to 10,000, by the size of the job]
    #[arg(long, value_name = "N", value_parser = parse_units)]
    units: Option<usize>,
}

pub fn parse_units(text: &str) -> std::result::Result<usize, String> {
    let units = text.parse().ok().filter(|units| (1..=MAX_UNITS).contains(units));
    units.ok_or_else(|| format!("give a number from 1 to {MAX_UNITS}"))
}

pub fn run(options: &Options, console: &Console) -> Result {
    let &Options { depth, stats, divide, unique, .. } = options;
    let roots = options.roots.resolve(divide, unique, console)?;
    let gathers = Gathers { stats, divide, unique, positions: matches!(roots, Roots::Many(_)) };
    Folder::check_free(&options.dir)?;
    let work = || -> Result<_> {
        let plan = Plan::new(Task { roots: roots.all().to_vec(), depth, gathers }, options.units);
        let estimate = estimate(&plan, quick_settings())?;
        Ok((Folder::create(&options.dir, &plan)?, estimate))
    };
    let (folder, estimate) = with_progress(console, "plan", &|| Some(0.0), work)?;

    if options.units.is_some_and(|asked| asked > folder.units()) {
        console.note("there are fewer units than you asked for, because each needs a position");
    }
    console.report(&Planned {
        job: Job::of(&folder),
        ply: folder.manifest.ply,
        positions: roots.all().len(),
        threads: all_cores(),
        estimated_seconds: estimate,
        estimated_seconds_unit_by_unit: estimate,
    })
}

#[derive(Serialize)]
struct Planned<'a> {
    #[serde(flatten)]
    job: Job<'a>,
    ply: u32,
    positions: usize,
    threads: usize,
    estimated_seconds: f64,
    /// The same, since no unit leans on another. Programs may still read it.
    estimated_seconds_unit_by_unit: f64,
}

impl Report for Planned<'_> {
    fn print(&self, console: &Console) -> Result {
        let units = plural(self.job.units, "unit");
        console.print(format!(
            "{}\n{units}, cut by the positions of ply {}",
            self.job.title(),
            self.ply
        ))?;
        console.print(format!(
            "Estimate on {} here: {}",
            plural(self.threads, "thread"),
            about(self.estimated_seconds),
        ))?;
        console.remark(format!("Next: {}", self.job.command("run")));
        Ok(())
    }
}
