//! Lines from the player: with editing, history and completion on a terminal, and plain from a pipe.

use crate::cli::failure::{Failure, Result};
use crate::cli::input::read_line;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Context, Editor};
use std::io::{self, IsTerminal};

pub struct Keyboard(Option<Editor<Words, MemHistory>>);

/// What Tab may complete to.
struct Words(Vec<String>);

impl Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..at].rfind(' ').map_or(0, |blank| blank + 1);
        Ok((
            start,
            self.0.iter().filter(|word| word.starts_with(&line[start..at])).cloned().collect(),
        ))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

impl Keyboard {
    pub fn new() -> Keyboard {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .behavior(Behavior::PreferTerm);
        Keyboard(
            io::stdin()
                .is_terminal()
                .then(|| Editor::with_history(config.build(), MemHistory::new()).ok())
                .flatten(),
        )
    }

    pub fn is_terminal(&self) -> bool {
        self.0.is_some()
    }

    pub fn offer(&mut self, words: Vec<String>) {
        if let Some(editor) = &mut self.0 {
            editor.set_helper(Some(Words(words)));
        }
    }

    /// `None` at the end of the input. Ctrl-C only drops the line, so that it never costs a game.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        let Some(editor) = &mut self.0 else { return read_line() };
        let mut prompt = prompt.to_owned();
        loop {
            match editor.readline(&prompt) {
                Ok(line) => return Ok(Some(line.trim().to_owned())),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => {
                    prompt = "(Ctrl-D or `quit` leaves) > ".to_owned()
                }
                Err(error) => {
                    return Err(Failure::input(format!("cannot read the terminal: {error}")));
                }
            }
        }
    }
}
