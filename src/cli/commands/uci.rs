//! `perftwise uci`

use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::{fresh_seed, read_line};
use crate::cli::memory::free_memory;
use crate::count::MIB;
use crate::mistakes::Mistake;
use crate::play::uci::UciEngine;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::sync::Arc;
use std::sync::mpsc::channel;

/// Be a UCI engine, with a classic bug in `go perft` if you ask for one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 'go perft 5' | perftwise uci
  perftwise debug --engine \"perftwise uci --mistake castle-b1-safe\"")]
pub struct Options {
    /// Make this mistake; may be repeated
    #[arg(long = "mistake", value_name = "ID", value_delimiter = ',', value_parser = mistake_parser())]
    mistakes: Vec<Mistake>,
}

fn mistake_parser() -> impl TypedValueParser<Value = Mistake> {
    let values = Mistake::ALL
        .iter()
        .map(|mistake| PossibleValue::new(mistake.id()).help(mistake.description()));
    PossibleValuesParser::new(values)
        .try_map(|id| Mistake::from_id(&id).ok_or("not in the catalogue"))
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
    let mistakes = options.mistakes.iter().copied().collect();
    let engine = UciEngine::new(say, mistakes, quick_counter()?, free_memory() / MIB, fresh_seed());
    let (failures, failure) = channel();
    let next_line = move || read_line().map_err(|it| failures.send(it)).ok()?;
    let outcome = engine.run(std::iter::from_fn(next_line));
    outcome.map_err(|error| Failure::input(format!("cannot start a thread: {error}")))?;
    failure.try_recv().map_or(Ok(()), Err)
}
