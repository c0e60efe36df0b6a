//! `perftwise job`

mod merge;
mod plan;
mod run;
mod status;
mod submit;

use crate::chess::Variant;
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result};
use crate::job::{Folder, JobError};
use crate::number::ranges;
use serde_json::{Value, json};

/// Run a deep count in units that survive a crash and spread over a cluster
#[derive(clap::Args)]
#[command(after_help = "Example:
  perftwise job plan 11 --dir deep
  perftwise job run deep
  perftwise job merge deep")]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Plan(plan::Options),
    Run(run::Options),
    Status(status::Options),
    Merge(merge::Options),
    Submit(submit::Options),
}

pub fn run(options: &Options, console: &Console) -> Result {
    match &options.action {
        Action::Plan(options) => plan::run(options, console),
        Action::Run(options) => run::run(options, console),
        Action::Status(options) => status::run(options, console),
        Action::Merge(options) => merge::run(options, console),
        Action::Submit(options) => submit::run(options, console),
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Failure {
        match error {
            JobError::Count(error) => error.into(),
            _ => Failure::input(error),
        }
    }
}

/// The JSON fields that say which job this is.
fn fields(folder: &Folder) -> Value {
    let position = &folder.manifest.position;
    json!({
        "job": folder.identity.to_string(),
        "fen": position.to_string(),
        "chess960": position.variant() == Variant::Chess960,
        "depth": folder.manifest.depth,
        "units": folder.units(),
    })
}

/// `perftwise job run my-folder`, ready to paste.
fn command(verb: &str, folder: &Folder) -> String {
    let path = folder.path.to_string_lossy();
    let guard = if path.starts_with('-') { "./" } else { "" };
    format!("perftwise job {verb} {guard}{}", crate::cli::style::shell_word(&path))
}

/// `unit 7`, or `units 0-3, 7`. A long list is cut short.
fn name_units(units: &[usize]) -> String {
    const MOST_RUNS: usize = 40;
    let mut runs = ranges(units);
    if runs.len() > MOST_RUNS {
        runs.splice(MOST_RUNS.., ["and more, which --json lists".to_owned()]);
    }
    format!("unit{} {}", if units.len() == 1 { "" } else { "s" }, runs.join(", "))
}
