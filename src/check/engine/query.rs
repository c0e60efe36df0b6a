//! One question to an engine.

use super::{Answer, Trouble};
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use std::fmt;

/// A move, and the engine's own spelling of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub mv: Move,
    pub text: Uci,
}

impl From<Move> for Step {
    fn from(mv: Move) -> Step {
        Step { mv, text: mv.into() }
    }
}

/// Set up `position`, play `moves`, and count to `depth`, which is at least 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub position: Position,
    pub moves: Vec<Step>,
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
    pub fn then(&self, step: Step, depth: u32) -> Query {
        Query { position: self.position.clone(), moves: [&self.moves[..], &[step]].concat(), depth }
    }

    pub fn at_depth(&self, depth: u32) -> Query {
        Query { depth, ..self.clone() }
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

/// Whoever answers queries: an engine, or a person who pastes its output.
pub trait Oracle {
    /// `nodes` is the true count, from which to judge how long the answer may take.
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, Trouble>;

    /// Whether a query may have moves.
    fn takes_moves(&self) -> bool;

    /// Whether it minds being asked hundreds of questions.
    fn is_person(&self) -> bool;
}
