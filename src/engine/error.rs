//! The ways in which an engine fails to answer.

use super::Dialect;
use crate::debug::{NoAnswer, Query};
use crate::text::number::duration;
use crate::text::output::Flood;
use std::process::ExitStatus;
use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("cannot start `{0}`: {1}")]
    CannotStart(String, std::io::Error),
    #[error("`{0}` is source code; compile it, and give the program that results")]
    Source(String),
    #[error(
        "`{0}` is not marked as a program; run `chmod +x` on it, or put its interpreter before it"
    )]
    NotExecutable(String),
    #[error("the engine ended before it had answered ({0})")]
    Crash(ExitStatus),
    #[error("the engine gave no answer within {}", duration(.0.as_secs_f64()))]
    Hang(Duration),
    #[error("{}", Flood)]
    Flood,
    #[error("the engine printed more than {0} trace lines for a small count")]
    TraceFlood(usize),
    #[error("the engine printed no count that could be read")]
    Gibberish,
    #[error("the engine printed a line that may be a move but could not be read, and no total")]
    Unclear,
    #[error("the engine answered `bestmove 0000` and no count, so it has refused the position")]
    RefusedPosition,
    #[error("the engine started a search, so it does not know this command")]
    Search,
    #[error("the engine does not know this command")]
    Refusal,
    #[error("it seems to count from the start position, not from the one given")]
    IgnoresPosition,
    #[error("the engine's number does not grow with the depth, so that is no count")]
    IgnoresDepth,
    #[error("the engine printed {0} for two different positions, so that is no count")]
    SameNumber(i128),
    #[error("the engine printed different numbers for one position, so they are no counts")]
    Unsteady,
    #[error(
        "the engine takes the next command while it counts, and nothing marks the end of its answer\nMake it end with a line like `Nodes searched: 8902`"
    )]
    OpenEnd,
    #[error(
        "the engine printed no moves that could be read\nIt should print them like `g1f3 g1h3`, and any remarks to stderr"
    )]
    NoMoves,
    /// With what went wrong in each dialect.
    #[error("found no way to run perft on this engine")]
    NoDialect(Vec<(Dialect, Cause)>),
}

impl Cause {
    /// Whether the command is at fault, and not the engine.
    pub fn is_bad_command(&self) -> bool {
        matches!(self, Cause::CannotStart(..) | Cause::Source(_) | Cause::NotExecutable(_))
    }
}

/// A cause, with what is needed to reproduce it.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct EngineError {
    pub cause: Cause,
    /// What was being asked.
    pub query: Option<String>,
    /// The last lines, marked `$` for the command, `>` for ours and `<` for the engine's.
    pub exchange: Vec<String>,
    pub stderr: Vec<String>,
}

impl EngineError {
    /// What it comes to for the search that asked.
    pub(super) fn into_no_answer(self, query: &Query) -> NoAnswer {
        match self.cause {
            Cause::Unclear => NoAnswer::Unclear,
            // It does not know one of the moves, which the count before that move shows.
            Cause::RefusedPosition if !query.moves.is_empty() => NoAnswer::Skipped,
            Cause::Hang(_) => NoAnswer::Failed { error: Box::new(self), is_hang: true },
            _ => NoAnswer::Failed { error: Box::new(self), is_hang: false },
        }
    }
}

impl From<Cause> for EngineError {
    fn from(cause: Cause) -> EngineError {
        EngineError { cause, query: None, exchange: Vec::new(), stderr: Vec::new() }
    }
}
