//! `perftwise job merge`

use super::status::Units;
use crate::cli::console::{Console, Report};
use crate::cli::counts::Counts;
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::style::Styled;
use crate::job::{Folder, Task};
use crate::text::number::plural;
use serde::Serialize;
use std::path::PathBuf;

/// Add up the units, if every one is there and sound
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perftwise job merge deep")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    let survey = folder.survey()?;
    let units = Units::of(&folder, &survey);
    let total = if units.done == units.job.units {
        let (total, Task { roots, gathers, .. }) = (survey.total()?, &folder.manifest.task);
        Total::Whole(Box::new(if gathers.positions {
            let share = |index: usize| total.shares.get(&index.to_string());
            let shares: Option<Vec<_>> = (0..roots.len()).map(share).collect();
            let shares = shares
                .ok_or_else(|| Failure::input("the results lack one of the job's positions"))?;
            Counts::by_root(&total, roots.iter().zip(shares))
        } else if gathers.divide {
            Counts::divided(&total)
        } else {
            Counts::of(&total)
        }))
    } else {
        Total::Lacking {
            error: format!(
                "the job is not whole, so there is no total\n{}\nTo count just those: {}",
                Styled::join(units.unfinished("  "), "\n").render(false),
                units.job.command("run")
            ),
        }
    };
    console.report(&Merged { units, total })
}

#[derive(Serialize)]
struct Merged<'a> {
    #[serde(flatten)]
    units: Units<'a>,
    #[serde(flatten)]
    total: Total,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Total {
    Whole(Box<Counts>),
    Lacking { error: String },
}

impl Report for Merged<'_> {
    fn status(&self) -> Status {
        match self.total {
            Total::Whole(_) => Status::Success,
            Total::Lacking { .. } => Status::CheckFailed,
        }
    }

    fn print(&self, console: &Console) -> Result {
        let job = &self.units.job;
        match &self.total {
            Total::Whole(counts) => {
                counts.print_shares(&[(job.depth, counts)], console)?;
                let label = if counts.has_shares() { "Nodes searched: " } else { "" };
                console.print(format!("{label}{}", counts.nodes))?;
                counts.print_details(console)?;
                console.remark(format!("{}, from {}", job.title(), plural(job.units, "unit")));
            }
            Total::Lacking { error } => console.error(error),
        }
        Ok(())
    }
}
