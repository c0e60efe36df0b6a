//! `perftwise starter`

use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::kind::Kind;
use crate::files::encoding::text_of;
use clap::ValueEnum;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Write a command loop, so that --engine can talk to your generator
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  perftwise starter python --output perft.py

Complete the five places marked FILL IN. The top of the file says how to build and check it.")]
pub struct Options {
    /// The language of your move generator
    #[arg(ignore_case = true)]
    language: Language,
    /// The file to write [default: print it]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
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

impl Language {
    /// The name of its file, and the text.
    fn starter(self) -> (&'static str, &'static str) {
        macro_rules! starter {
            ($name:literal) => {
                ($name, include_str!(concat!("../../../starters/", $name)))
            };
        }
        match self {
            Language::Python => starter!("perft.py"),
            Language::C => starter!("perft.c"),
            Language::Cpp => starter!("perft.cpp"),
            Language::Java => starter!("Perft.java"),
            Language::Javascript => starter!("perft.mjs"),
            Language::Csharp => starter!("Perft.cs"),
            Language::Rust => starter!("perft.rs"),
        }
    }
}

/// Once anything is filled in, the file is the user's own work.
const UNTOUCHED: Kind = Kind {
    name: "a starter with nothing filled in",
    is_start: |start| {
        let text = text_of(start).unwrap_or_default();
        Language::value_variants().iter().any(|it| it.starter().1.trim() == text.trim())
    },
};

pub fn run(options: &Options, console: &Console) -> Result {
    let (language, output) = (options.language, options.output.as_deref().filter(|it| *it != "-"));
    let (file_name, source) = language.starter();
    if let Some(path) = output {
        console.files.destination(path, &UNTOUCHED)?.write(source.as_bytes())?;
    }
    console.report(&Starter { language, file_name, source, output })
}

#[derive(Serialize)]
struct Starter<'a> {
    language: Language,
    file_name: &'static str,
    source: &'static str,
    #[serde(skip)]
    output: Option<&'a Path>,
}

impl Report for Starter<'_> {
    fn print(&self, console: &Console) -> Result {
        let Some(path) = self.output else { return console.print_bytes(self.source.as_bytes()) };
        console
            .print(format!("Wrote {}. Complete the five places marked FILL IN.", path.display()))?;
        console.print("The top of the file says how to build and check it.")
    }
}
