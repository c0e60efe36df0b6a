//! The command line. This is the only layer that touches the terminal.

mod advice;
mod bar;
mod commands;
mod console;
mod counting;
mod depths;
mod distinct;
mod engine;
mod failure;
mod files;
mod games;
mod input;
mod interrupt;
mod json;
mod memory;
mod page;
mod pager;
mod position;
mod progress;
mod rates;
mod stats;
mod style;
mod suggest;
mod table;
mod values;
mod wrong_moves;

use crate::engine::reaper;
use crate::engine::shell::command_line;
use clap::Parser;
use clap::error::ErrorKind;
use console::{Console, OutputOptions};
use failure::{Failure, Status};
use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;
use style::{Style, Styled};

/// A very fast chess perft, and the quickest way to find the bug in your move generator.
#[derive(Parser)]
#[command(
    name = "perftwise",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  perftwise suite
  perftwise perft 6 kiwipete --divide
  perftwise debug --engine ./my-engine

Exit status: 0 success, 1 a check failed, 2 bad input, 3 an engine failed, 130 interrupted."
)]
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
        Err(error) => return report_usage(&error),
    };
    let console = Console::new(arguments.output);
    interrupt::exit_on_ctrl_c(arguments.output);
    let outcome = arguments.command.run(&console);
    interrupt::wait_if_interrupted();
    if let Err(failure) = outcome {
        console.fail(&failure);
    }
    reaper::shut_down();
    ExitCode::from(console.status().code())
}

fn parse(words: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
    let arguments = Arguments::try_parse_from(words.collect::<Vec<_>>())?;
    arguments.command.check().map_err(|it| clap::Error::raw(ErrorKind::ValueValidation, it))?;
    Ok(arguments)
}

/// Shows the help, the version, or what is wrong with the arguments.
fn report_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        let _ = error.print(); // A closed pipe is no reason to complain.
        return ExitCode::SUCCESS;
    }
    let text = error.render().to_string();
    let json = std::env::args_os().any(|argument| argument == "--json");
    let console = Console::new(OutputOptions { json, ..OutputOptions::default() });
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let suggestion = suggest::guess(&words)
        .filter(|guess| parse(["perftwise"].iter().chain(guess).map(OsString::from)).is_ok());
    match (text.strip_prefix("error: "), suggestion) {
        (Some(message), Some(suggestion)) => {
            let cause = message.lines().next().unwrap_or_default();
            let suggestion = Style::Accent.paint(format!("perftwise {}", command_line(suggestion)));
            console.fail(&Failure::input(
                Styled::from(cause) + "\nDid you mean this?\n  " + suggestion,
            ));
        }
        (Some(message), None) => console.fail(&Failure::input(message.trim_end())),
        (None, _) => console.tell(text.trim_end()),
    }
    ExitCode::from(Status::BadInput.code())
}
