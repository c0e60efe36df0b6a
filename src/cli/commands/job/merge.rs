//! `perftwise job merge`

use super::command;
use super::status::{survey_fields, unfinished};
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result, Status};
use crate::job::Folder;
use crate::number::plural;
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
    let mut object = survey_fields(&folder, &survey);
    if survey.done.len() < folder.units() {
        let message = format!(
            "the job is not whole, so there is no total\n{}\nTo count just those: {}",
            unfinished(&survey, "  ").join("\n"),
            command("run", &folder)
        );
        console.complain(&Failure::new(Status::CheckFailed, &message));
        object["error"] = message.into();
    } else {
        let nodes = survey.nodes()?;
        console.print(nodes)?;
        console.remark(format!(
            "perft {} of {}, from {}",
            folder.manifest.depth,
            folder.manifest.position,
            plural(folder.units(), "unit")
        ));
        object["nodes"] = nodes.to_string().into();
    }
    console.json(|| object)
}
