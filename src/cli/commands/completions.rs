//! `perftwise completions`

use crate::cli::Arguments;
use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use clap::CommandFactory;
use serde::Serialize;

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(perftwise completions bash)")]
pub struct Options {
    shell: clap_complete::Shell,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Arguments::command(), "perftwise", &mut script);
    console.report(&Completions { script: &String::from_utf8_lossy(&script) })
}

#[derive(Serialize)]
struct Completions<'a> {
    script: &'a str,
}

impl Report for Completions<'_> {
    fn print(&self, console: &Console) -> Result {
        console.print(self.script.trim_end())
    }
}
