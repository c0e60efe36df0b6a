//! The ways in which an engine fails to answer.

use crate::number::duration;
use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot start `{0}`: {1}; check the command given to --engine")]
    CannotStart(String, std::io::Error),
    #[error("the engine ended before it had answered ({0})")]
    Crash(ExitStatus),
    #[error("the engine gave no answer within {}; if it is only slow, raise --timeout", duration(.0.as_secs_f64()))]
    Hang(Duration),
    #[error("the engine printed more than {0} lines without an answer")]
    Flood(usize),
    #[error("the engine printed no count that could be read")]
    Gibberish,
    #[error("the engine started a search, so it does not know this command")]
    Search,
    #[error("the engine does not know this command")]
    Refusal,
    #[error("the engine counted from the start position, not from the one given")]
    IgnoresPosition,
    #[error("the engine printed {0} for two different positions, so that is no count")]
    SameNumber(i128),
    #[error(
        "the engine takes the next command while it counts, and nothing marks the end of its answer\nMake it end with a line like `Nodes searched: 8902`"
    )]
    OpenEnd,
    #[error(
        "found no way to run perft on this engine:\n{0}\nGive it a perft command, or see --dialect and `debug --paste`"
    )]
    NoDialect(String),
    #[error("the input ended before the answer")]
    NoInput,
    #[error("{0}")]
    OwnCount(crate::count::PerftError),
}

/// A fault, with what is needed to reproduce it.
#[derive(Debug)]
pub struct Trouble {
    pub fault: Fault,
    /// What was being asked.
    pub query: Option<String>,
    /// The last lines, marked `$` for the command, `>` for ours and `<` for the engine's.
    pub exchange: Vec<String>,
    pub stderr: Vec<String>,
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Trouble {
        Trouble { fault, query: None, exchange: Vec::new(), stderr: Vec::new() }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.fault)?;
        if let Some(query) = &self.query {
            write!(f, "\n  asked: {query}")?;
        }
        for (title, lines) in [("last lines", &self.exchange), ("its stderr", &self.stderr)] {
            if !lines.is_empty() {
                write!(f, "\n  {title}:\n    {}", lines.join("\n    "))?;
            }
        }
        Ok(())
    }
}
