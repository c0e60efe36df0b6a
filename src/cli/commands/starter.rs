//! `perftwise starter`

use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use serde::Serialize;

/// Print a command loop to put around your move generator, so that --engine can talk to it
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  perftwise starter python > perft.py

Complete the five places marked FILL IN. The top of the file says how to build and check it.

Windows PowerShell 5 saves `>` as UTF-16, which most compilers refuse. There, write:
  cmd /c \"perftwise starter python > perft.py\"")]
pub struct Options {
    /// The language of your move generator
    #[arg(ignore_case = true)]
    language: Language,
}

#[derive(Clone, Copy, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Language {
    #[value(aliases = ["py", "python3"])]
    Python,
    C,
    #[value(aliases = ["c++", "cxx", "cc"])]
    Cpp,
    Java,
    #[value(aliases = ["js", "mjs", "node"])]
    Javascript,
    #[value(aliases = ["cs", "c#"])]
    Csharp,
    #[value(alias = "rs")]
    Rust,
}

pub fn run(options: &Options, console: &Console) -> Result {
    macro_rules! starter {
        ($name:literal) => {
            ($name, include_str!(concat!("../../../starters/", $name)))
        };
    }
    let language = options.language;
    let (file_name, source) = match language {
        Language::Python => starter!("perft.py"),
        Language::C => starter!("perft.c"),
        Language::Cpp => starter!("perft.cpp"),
        Language::Java => starter!("Perft.java"),
        Language::Javascript => starter!("perft.mjs"),
        Language::Csharp => starter!("Perft.cs"),
        Language::Rust => starter!("perft.rs"),
    };
    console.report(&Starter { language, file_name, source })
}

#[derive(Serialize)]
struct Starter {
    language: Language,
    file_name: &'static str,
    source: &'static str,
}

impl Report for Starter {
    fn print(&self, console: &Console) -> Result {
        console.print_bytes(self.source.as_bytes())
    }
}
