//! Results to stdout, everything else to stderr.

use super::failure::{Failure, Result, Status};
use super::files::Files;
use super::style::{Style, Styled};
use super::{bar, json};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Print only results, warnings and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

/// The result of a command. Its fields are what `--json` prints, and are promised.
pub trait Report: Serialize {
    /// The same result for people.
    fn print(&self, console: &Console) -> Result;

    fn status(&self) -> Status {
        Status::Success
    }
}

pub struct Console {
    pub options: OutputOptions,
    pub files: Files,
    color_out: bool,
    color_err: bool,
    is_terminal: bool,
    status: Cell<Status>,
}

impl Console {
    pub fn new(options: OutputOptions) -> Console {
        let decide = |detected: ColorChoice| match options.color {
            clap::ColorChoice::Auto => detected != ColorChoice::Never,
            choice => choice == clap::ColorChoice::Always,
        };
        Console {
            options,
            files: Files::default(),
            color_out: decide(AutoStream::choice(&io::stdout())),
            color_err: decide(AutoStream::choice(&io::stderr())),
            is_terminal: io::stdout().is_terminal(),
            status: Cell::new(Status::Success),
        }
    }

    /// Records a verdict. Do it before printing, so that a closed pipe cannot lose it.
    pub fn set_status(&self, status: Status) {
        self.status.set(self.status.get().max(status));
    }

    pub fn status(&self) -> Status {
        self.status.get()
    }

    /// Whether a progress bar is welcome, and if so whether in colour.
    pub fn progress_color(&self) -> Option<bool> {
        (!self.options.quiet && io::stderr().is_terminal()).then_some(self.color_err)
    }

    /// A line of results for people. With `--json` it is left out.
    pub fn print(&self, text: impl Into<Styled>) -> Result {
        if self.options.json { Ok(()) } else { self.write(&text.into().render(self.color_out)) }
    }

    /// Ends a command with its result.
    pub fn report(&self, result: &impl Report) -> Result {
        self.set_status(result.status());
        result.print(self)?;
        if self.options.json { self.write(&json::document(result)) } else { Ok(()) }
    }

    /// Results as they are, for a file or a pipe. A terminal gets them defused, like any text.
    pub fn print_bytes(&self, bytes: &[u8]) -> Result {
        if self.options.json || self.is_terminal {
            return self.print(
                String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(bytes))
                    .replace("\r\n", "\n")
                    .trim_end_matches('\r'),
            );
        }
        write_all(io::stdout().lock(), bytes)
    }

    fn write(&self, line: &str) -> Result {
        write_all(AutoStream::always(io::stdout().lock()), format!("{line}\n").as_bytes())
    }

    pub fn is_colored(&self) -> bool {
        if self.options.json { self.color_err } else { self.color_out }
    }

    /// A line on stderr, even with `--quiet`.
    pub fn tell(&self, text: impl Into<Styled>) {
        self.write_error(&text.into().render(self.color_err));
    }

    fn write_error(&self, line: &str) {
        // If stderr cannot be written, there is nowhere left to say so.
        bar::suspend(|| drop(writeln!(AutoStream::always(io::stderr().lock()), "{line}")));
    }

    /// A line of a dialogue. With `--json`, stdout is kept for the result.
    pub fn converse(&self, text: impl Into<Styled>) -> Result {
        if self.options.json {
            self.tell(text);
            return Ok(());
        }
        self.print(text)
    }

    /// Invites a line of input, if a person is typing.
    pub fn prompt(&self, text: &str) {
        if io::stdin().is_terminal() {
            let _ = write!(io::stderr(), "{text}");
        }
    }

    /// A line on stderr that `--quiet` leaves out.
    pub fn remark(&self, text: impl Into<Styled>) {
        if !self.options.quiet {
            self.tell(text);
        }
    }

    pub fn note(&self, text: impl Into<Styled>) {
        self.remark(Style::Accent.paint("note:") + " " + text);
    }

    pub fn warn(&self, text: impl Into<Styled>) {
        self.tell(Style::Caution.paint("warning:") + " " + text);
    }

    pub fn error(&self, text: impl Into<Styled>) {
        self.tell(Style::Bad.paint("error:") + " " + text);
    }

    /// Reports a failure that the command goes on after.
    pub fn complain(&self, failure: &Failure) {
        if let Failure::Error { status, message } = failure {
            self.set_status(*status);
            self.error(message.clone());
        }
    }

    /// Reports the failure that ends the command.
    pub fn fail(&self, failure: &Failure) {
        #[derive(Serialize)]
        struct Error {
            error: String,
        }
        self.complain(failure);
        if let (Failure::Error { message, .. }, true) = (failure, self.options.json) {
            let _ = self.write(&json::document(&Error { error: message.render(false) }));
        }
    }
}

fn write_all(mut out: impl Write, bytes: &[u8]) -> Result {
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::input(format!("cannot write the results: {error}")),
    })
}
