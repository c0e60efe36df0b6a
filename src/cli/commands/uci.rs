//! `perftwise uci`

use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::{fresh_seed, read_line};
use crate::cli::memory::free_memory;
use crate::count::MIB;
use crate::mistakes::{Bug, Mistake, Mistakes};
use crate::play::uci::UciEngine;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use std::ffi::OsStr;
use std::sync::Arc;
use std::sync::mpsc::channel;

/// Be a UCI engine, with a classic bug in `go perft` if you ask for one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo go perft 5 | perftwise uci
  perftwise debug --engine \"perftwise uci --mistake castle-b1-safe\"")]
pub struct Options {
    /// Make this mistake; may be repeated. Limits narrow it, as in no-castling:black:queenside
    #[arg(long = "mistake", value_name = "ID", value_delimiter = ',', value_parser = BugParser)]
    mistakes: Vec<Bug>,
}

/// Takes limits after an id, and lists only the ids.
#[derive(Clone)]
struct BugParser;

fn ids() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Mistake::ALL
            .iter()
            .filter(|it| it.is_in_counting())
            .map(|it| PossibleValue::new(it.id()).help(it.description())),
    )
}

impl TypedValueParser for BugParser {
    type Value = Bug;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> std::result::Result<Bug, clap::Error> {
        let text = value.to_string_lossy();
        ids().parse_ref(command, arg, text.split(':').next().unwrap_or_default().as_ref())?;
        str::parse::<Bug>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ids().possible_values()?.collect::<Vec<_>>().into_iter()))
    }
}

pub fn run(options: &Options, console: &Console) -> Result {
    let output = console.options;
    if output.json {
        return Err(Failure::input("uci speaks the UCI protocol, and has no --json form"));
    }
    // Any thread may find that nobody is listening, and then there is nothing left to do.
    let say = Arc::new(move |line: &str| {
        let console = Console::new(output);
        if let Err(failure) = console.print(line) {
            console.fail(&failure);
            std::process::exit(console.status().code().into());
        }
    });
    let mistakes: Mistakes = options.mistakes.iter().copied().collect();
    if let Some(lost) = options.mistakes.iter().find(|bug| mistakes.iter().all(|it| it != **bug)) {
        return Err(Failure::input(format!(
            "{} is given with two reaches; give it one",
            lost.mistake.id()
        )));
    }
    let mut engine =
        UciEngine::new(say, mistakes, quick_counter()?, free_memory() / MIB, fresh_seed());
    engine.traces = std::env::var_os(crate::trace::SWITCH).is_some_and(|it| !it.is_empty());
    let (failures, failure) = channel();
    let next_line = move || read_line().map_err(|it| failures.send(it)).ok()?;
    let outcome = engine.run(std::iter::from_fn(next_line));
    outcome.map_err(|error| Failure::input(format!("cannot start a thread: {error}")))?;
    failure.try_recv().map_or(Ok(()), Err)
}
