//! The command line. This is the only layer that touches the terminal.

mod advice;
mod bar;
mod commands;
mod console;
mod counting;
mod counts;
mod depths;
mod distinct;
mod engine;
mod estimate;
mod failure;
mod files;
mod finding;
mod games;
mod help;
mod input;
mod interrupt;
mod json;
mod kind;
mod load;
mod memory;
mod page;
mod pager;
mod position;
mod progress;
mod rates;
mod roots;
mod series;
mod stats;
mod style;
mod suggest;
mod table;
mod values;
mod wrong_moves;

use crate::engine::reaper;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser};
use console::{Console, OutputOptions};
use failure::{Failure, Status};
use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;
use style::Styled;

/// A very fast chess perft, and the quickest way to find your move generator's bug.
#[derive(Parser)]
#[command(name = "perftwise", version, max_term_width = 80)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
    #[command(flatten)]
    output: OutputOptions,
}

/// Runs the `perftwise` command. It is public only because the binary must call it, and is not
/// part of the stable API.
pub fn run_command_line() -> ExitCode {
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|command| command == reaper::COMMAND) {
        reaper::serve(std::io::stdin().lock());
        return ExitCode::SUCCESS;
    }
    // GUIs and perft tools start an engine with no arguments, and talk to it through a pipe.
    let is_engine = std::env::args_os().len() == 1 && !std::io::stdin().is_terminal();
    let arguments = match parse(std::env::args_os().chain(is_engine.then(|| "uci".into()))) {
        Ok(arguments) => arguments,
        Err(error) => return report_usage(error),
    };
    let console = Console::new(arguments.output);
    interrupt::exit_on_ctrl_c(arguments.output);
    let outcome = arguments.command.run(&console);
    interrupt::wait_if_interrupted();
    match outcome {
        Err(Failure::Error { status: Status::BadInput, message }) => {
            console.fail(&Failure::input(message + suggestion().unwrap_or_default()));
        }
        Err(failure) => console.fail(&failure),
        Ok(()) => {}
    }
    reaper::shut_down();
    ExitCode::from(console.status().code())
}

fn parse(words: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    let mut command = help::with_first_page(Arguments::command());
    let matches = command.try_get_matches_from_mut(words)?;
    let arguments = Arguments::from_arg_matches(&matches).map_err(|it| it.format(&mut command))?;
    arguments.command.check().map_err(|it| clap::Error::raw(ErrorKind::ValueValidation, it))?;
    Ok(arguments)
}

/// The command that was probably meant, if the words of this one are out of place.
fn suggestion() -> Option<Styled> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    suggest::instead_of(&words.collect::<Vec<_>>())
}

/// Shows the help, the version, or what is wrong with the arguments.
fn report_usage(mut error: clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print(); // A closed pipe is no reason to complain.
        return ExitCode::SUCCESS;
    }
    // Its tip is to pass an unknown flag as a value, which only leads to another error.
    if error.get(ContextKind::Suggested).is_some_and(|tip| tip.to_string().contains("as a value")) {
        error.remove(ContextKind::Suggested);
    }
    let text = error.render().to_string();
    let json = std::env::args_os().any(|argument| argument == "--json");
    let console = Console::new(OutputOptions { json, ..OutputOptions::default() });
    match (text.strip_prefix("error: "), suggestion()) {
        (Some(message), Some(suggestion)) => {
            let cause = message.split("\n\n").next().unwrap_or_default();
            console.fail(&Failure::input(Styled::from(cause) + suggestion));
        }
        (Some(message), None) => console.fail(&Failure::input(message.trim_end())),
        (None, _) => console.tell(text.trim_end()),
    }
    ExitCode::from(Status::BadInput.code())
}
