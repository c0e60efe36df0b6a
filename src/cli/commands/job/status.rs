//! `perftwise job status`

use super::{command, fields, name_units};
use crate::cli::console::{Console, merge};
use crate::cli::failure::Result;
use crate::cli::style::wrap;
use crate::job::{Folder, Survey};
use crate::number::{about, duration, grouped};
use serde_json::{Value, json};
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
    let (units, done) = (folder.units(), survey.done.len());
    let spent: f64 = survey.done.iter().map(|receipt| receipt.seconds).fold(0.0, |a, b| a + b);
    let left = (done > 0).then(|| spent / done as f64 * (units - done) as f64);

    console.print(format!("perft {} of {}", folder.manifest.depth, folder.manifest.position))?;
    let mut progress = format!(
        "{} of {} units done ({}%)",
        grouped(done as u128),
        grouped(units as u128),
        100 * done / units
    );
    if let Some(left) = left {
        progress += &format!(" in {}", duration(spent));
        if done < units {
            progress += &format!("; {} left at that pace", about(left));
        }
    }
    console.print(progress)?;
    unfinished(&survey, "").iter().try_for_each(|line| console.print(line))?;
    console
        .remark(format!("Next: {}", command(if done < units { "run" } else { "merge" }, &folder)));
    let mut object = survey_fields(&folder, &survey);
    merge(&mut object, json!({ "seconds": spent, "seconds_left": left }));
    console.json(|| object)
}

/// A paragraph for each reason why units are not done.
pub fn unfinished(survey: &Survey, indent: &str) -> Vec<String> {
    let kinds = [
        ("missing", &survey.missing),
        ("damaged", &survey.damaged),
        ("from another job or unit", &survey.foreign),
        ("counts differ", &survey.disputed),
    ];
    let line = |(why, units): (&str, &Vec<usize>)| {
        (!units.is_empty()).then(|| wrap(&format!("{why}: {}", name_units(units)), indent))
    };
    kinds.into_iter().filter_map(line).collect()
}

pub fn survey_fields(folder: &Folder, survey: &Survey) -> Value {
    let Survey { done, missing, damaged, foreign, disputed } = survey;
    let mut object = fields(folder);
    merge(
        &mut object,
        json!({
            "done": done.len(),
            "missing": missing,
            "damaged": damaged,
            "foreign": foreign,
            "disputed": disputed,
        }),
    );
    object
}
