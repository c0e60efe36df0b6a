//! `perftwise job merge`

use super::status::Units;
use crate::cli::console::{Console, Report};
use crate::cli::failure::{Result, Status};
use crate::cli::json::AsText;
use crate::cli::style::Styled;
use crate::job::Folder;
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
        Total::Nodes(AsText(survey.nodes()?))
    } else {
        Total::Error(format!(
            "the job is not whole, so there is no total\n{}\nTo count just those: {}",
            Styled::join(units.unfinished("  "), "\n").render(false),
            units.job.command("run")
        ))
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
#[serde(rename_all = "lowercase")]
enum Total {
    Nodes(AsText<u128>),
    Error(String),
}

impl Report for Merged<'_> {
    fn status(&self) -> Status {
        match self.total {
            Total::Nodes(_) => Status::Success,
            Total::Error(_) => Status::CheckFailed,
        }
    }

    fn print(&self, console: &Console) -> Result {
        let job = &self.units.job;
        match &self.total {
            Total::Nodes(nodes) => {
                console.print(nodes)?;
                console.remark(format!("{}, from {}", job.title(), plural(job.units, "unit")));
            }
            Total::Error(message) => console.error(message),
        }
        Ok(())
    }
}
