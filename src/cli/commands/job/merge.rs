//! `perftwise job merge`

use super::status::Units;
use crate::cli::console::{Console, Report};
use crate::cli::failure::{Result, Status};
use crate::cli::json::AsText;
use crate::cli::stats::Columns;
use crate::cli::style::Styled;
use crate::job::{Count, Folder};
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
        let Count { nodes, stats } = survey.total()?;
        Total::Whole { nodes: AsText(nodes), stats: stats.map(Columns) }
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
    Whole {
        nodes: AsText<u128>,
        #[serde(skip_serializing_if = "Option::is_none")]
        stats: Option<Columns>,
    },
    Lacking {
        error: String,
    },
}

impl Report for Merged<'_> {
    fn status(&self) -> Status {
        match self.total {
            Total::Whole { .. } => Status::Success,
            Total::Lacking { .. } => Status::CheckFailed,
        }
    }

    fn print(&self, console: &Console) -> Result {
        let job = &self.units.job;
        match &self.total {
            Total::Whole { nodes, stats } => {
                console.print(nodes)?;
                stats.iter().try_for_each(|stats| console.print(stats.lines()))?;
                console.remark(format!("{}, from {}", job.title(), plural(job.units, "unit")));
            }
            Total::Lacking { error } => console.error(error),
        }
        Ok(())
    }
}
