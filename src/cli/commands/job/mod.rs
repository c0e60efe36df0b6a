//! `perftwise job`

mod merge;
mod plan;
mod run;
mod status;
mod submit;

use crate::cli::console::Console;
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::engine::shell::shell_word;
use crate::job::{Folder, Gathers};
use crate::text::number::{plural, ranges};
use serde::Serialize;

/// Run a deep count that survives a crash, on one machine or many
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

/// Which job a result is about.
#[derive(Serialize)]
struct Job<'a> {
    job: String,
    #[serde(flatten)]
    /// The first, if there are several.
    position: Fen,
    roots: usize,
    depth: u32,
    units: usize,
    #[serde(skip)]
    folder: &'a Folder,
}

impl<'a> Job<'a> {
    fn of(folder: &'a Folder) -> Job<'a> {
        Job {
            job: folder.identity.to_string(),
            position: Fen::of(&folder.manifest.task.roots[0]),
            roots: folder.manifest.task.roots.len(),
            depth: folder.manifest.task.depth,
            units: folder.units(),
            folder,
        }
    }

    /// `perft 11 of FEN`.
    fn title(&self) -> String {
        let Gathers { stats, divide, unique, positions } = self.folder.manifest.task.gathers;
        let flags = [(stats, " --stats"), (divide, " --divide"), (unique, " --unique")];
        let with: String = flags.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let roots =
            if positions { plural(self.roots, "position") } else { self.position.fen.clone() };
        format!("perft {}{with} of {roots}", self.depth)
    }

    /// `perftwise job run my-folder`, ready to paste.
    fn command(&self, verb: &str) -> String {
        let path = self.folder.path.to_string_lossy();
        let guard = if path.starts_with('-') { "./" } else { "" };
        format!("perftwise job {verb} {guard}{}", shell_word(&path))
    }
}

/// `unit 7`, or `units 0-3, 7`. A long list is cut short.
fn name_units(units: &[usize]) -> String {
    const MAX_RUNS: usize = 40;
    let mut runs = ranges(units);
    if runs.len() > MAX_RUNS {
        runs.splice(MAX_RUNS.., ["and more, which --json lists".to_owned()]);
    }
    format!("unit{} {}", if units.len() == 1 { "" } else { "s" }, runs.join(", "))
}
