//! One question to an engine.

use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::count::{Monitor, PerftError};
use crate::perft::Counter;
use crate::text::{Check, epd_line};
use std::fmt;

/// A move, and the engine's own spelling of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EngineMove {
    pub mv: Move,
    pub text: Uci,
}

impl From<Move> for EngineMove {
    fn from(mv: Move) -> EngineMove {
        EngineMove { mv, text: mv.into() }
    }
}

/// Set up `position`, play `moves`, and count to `depth`, which is at least 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub position: Position,
    pub moves: Vec<EngineMove>,
    pub depth: u32,
}

impl Query {
    /// A query with no moves.
    pub fn by_fen(position: &Position, depth: u32) -> Query {
        Query { position: position.clone(), moves: Vec::new(), depth }
    }

    /// The position that is counted from.
    pub fn target(&self) -> Position {
        self.moves.iter().fold(self.position.clone(), |position, step| position.after(step.mv))
    }

    /// One move further, at this depth.
    pub fn then(&self, step: EngineMove, depth: u32) -> Query {
        Query { position: self.position.clone(), moves: [&self.moves[..], &[step]].concat(), depth }
    }

    pub fn at_depth(&self, depth: u32) -> Query {
        Query { depth, ..self.clone() }
    }

    /// A line for a suite: the position with our counts, as deep as the query reaches.
    pub fn suite_line(&self, counter: &Counter) -> Result<String, PerftError> {
        let check = |depth| {
            Ok(Check { depth, nodes: counter.count(&self.position, depth, &Monitor::default())? })
        };
        let checks = (1..=self.moves.len() as u32 + self.depth).map(check);
        Ok(epd_line(&self.position, &checks.collect::<Result<Vec<_>, PerftError>>()?))
    }

    pub fn moves_text(&self) -> String {
        self.moves.iter().map(|step| step.text.to_string()).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "depth {} of {}", self.depth, self.position)?;
        if self.moves.is_empty() { Ok(()) } else { write!(f, " moves {}", self.moves_text()) }
    }
}
