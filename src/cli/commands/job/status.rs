//! `perftwise job status`

use super::{Job, name_units};
use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::style::{Styled, wrap};
use crate::job::{Folder, Survey};
use crate::text::number::{about, duration, grouped};
use serde::Serialize;
use std::path::PathBuf;

/// Show what is done and what is left
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perftwise job status deep")]
pub struct Options {
    /// The job's folder
    dir: PathBuf,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let folder = Folder::open(&options.dir)?;
    let survey = folder.survey()?;
    let (seconds, seconds_left) = (survey.seconds(), survey.seconds_left());
    console.report(&Progress { units: Units::of(&folder, &survey), seconds, seconds_left })
}

#[derive(Serialize)]
struct Progress<'a> {
    #[serde(flatten)]
    units: Units<'a>,
    seconds: f64,
    seconds_left: Option<f64>,
}

impl Report for Progress<'_> {
    fn print(&self, console: &Console) -> Result {
        let Units { ref job, done, .. } = self.units;
        console.print(job.title())?;
        let mut progress = format!(
            "{} of {} units done ({}%)",
            grouped(done as u128),
            grouped(job.units as u128),
            100 * done / job.units
        );
        if let Some(left) = self.seconds_left {
            progress += &format!(" in {}", duration(self.seconds));
            if done < job.units {
                progress += &format!("; {} left at that pace", about(left));
            }
        }
        console.print(progress)?;
        self.units.unfinished("").into_iter().try_for_each(|line| console.print(line))?;
        let next = if done < job.units { "run" } else { "merge" };
        console.remark(format!("Next: {}", job.command(next)));
        Ok(())
    }
}

/// How far the units of a job are.
#[derive(Serialize)]
pub(super) struct Units<'a> {
    #[serde(flatten)]
    pub job: Job<'a>,
    pub done: usize,
    missing: &'a [usize],
    damaged: &'a [usize],
    foreign: &'a [usize],
    disputed: &'a [usize],
}

impl<'a> Units<'a> {
    pub fn of(folder: &'a Folder, survey: &'a Survey) -> Units<'a> {
        let Survey { done, missing, damaged, foreign, disputed } = survey;
        Units { job: Job::of(folder), done: done.len(), missing, damaged, foreign, disputed }
    }

    /// A paragraph for each reason why units are not done.
    pub fn unfinished(&self, indent: &str) -> Vec<Styled> {
        let kinds = [
            ("missing", self.missing),
            ("damaged", self.damaged),
            ("from another job or unit", self.foreign),
            ("counts differ", self.disputed),
        ];
        let line = |(why, units): (&str, &[usize])| {
            (!units.is_empty()).then(|| wrap(format!("{why}: {}", name_units(units)), indent))
        };
        kinds.into_iter().filter_map(line).collect()
    }
}
