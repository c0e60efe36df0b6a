//! Whatever answers perft: an engine, a person who pastes its output, or a model of a mistake.

use super::Query;
use crate::chess::{Position, Variant};
use crate::count::PerftError;
use crate::text::evidence::Observation;
use crate::text::output::{Answer, Shown};

pub trait PerftSource {
    /// `nodes` is the true count, from which to judge how long the answer may take.
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer>;

    fn abilities(&self) -> Abilities;

    /// Repeats the last query at this depth, on whatever board that count has left behind.
    fn count_again(&mut self, _depth: u32) -> Option<Answer> {
        None
    }

    /// What it says that the position of the query is, or with no query, its present one.
    fn show(&mut self, _query: Option<&Query>) -> Option<Shown> {
        None
    }

    /// Says which queries are likely to come next, so that it may put several at once.
    fn expect(&mut self, _queries: &[Query]) {}

    /// The words of its answer to this query that were meant as moves, but name no two squares.
    fn garbled(&self, _query: &Query) -> &[String] {
        &[]
    }

    /// The trace lines that came with its last answer, or with its failure to give one.
    fn take_trace(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Any that are still on their way, after a wait for them. If they never end, it soon gives none.
    fn await_trace(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Says why the next query is put, if anybody wants to know.
    fn give_reason(&mut self, _reason: &'static str) {}

    /// All that it has said, if that is more than its answers.
    fn evidence(&self) -> &[Observation] {
        &[]
    }

    /// Sets what comes between one query and the next, and returns what did so far.
    fn set_reset(&mut self, _reset: Reset) -> Reset {
        Reset::NewProcess
    }
}

/// What a source can be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// If not, every query is a game from the start position.
    pub takes_fen: bool,
    /// Whether it plays moves after any position that it takes,
    pub takes_moves: bool,
    /// and whether at least after the start position.
    pub takes_games: bool,
    /// Whether it prints a count for each move, at least at depths above 1.
    pub lists_moves: bool,
    pub counts_depth_one: bool,
    pub plays_chess960: bool,
    /// Whether each answer costs the start of a process.
    pub restarts_each_time: bool,
    /// Whether it minds being asked hundreds of questions.
    pub is_person: bool,
}

impl Abilities {
    /// Those of an engine like Stockfish.
    pub const ALL: Abilities = Abilities {
        takes_fen: true,
        takes_moves: true,
        takes_games: true,
        lists_moves: true,
        counts_depth_one: true,
        plays_chess960: true,
        restarts_each_time: false,
        is_person: false,
    };

    pub const PERSON: Abilities = Abilities { is_person: true, ..Abilities::ALL };

    /// Whether the query can be put at all.
    pub fn allow(self, query: &Query) -> bool {
        match query.position == Position::start() {
            true => self.takes_games || query.moves.is_empty(),
            false => self.takes_fen && (self.takes_moves || query.moves.is_empty()),
        }
    }

    /// Why it should not be asked about a position, if there is a reason.
    pub fn objection(self, position: &Position, allow_unreachable: bool) -> Option<Objection> {
        if !self.takes_fen && *position != Position::start() {
            Some(Objection::Fen)
        } else if position.variant() == Variant::Chess960 && !self.plays_chess960 {
            Some(Objection::Chess960)
        } else if !allow_unreachable && !position.is_fair() {
            Some(Objection::Unreachable)
        } else {
            None
        }
    }
}

/// What keeps one query from affecting the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reset {
    /// Only the command that sets the position.
    Position,
    NewGame,
    NewProcess,
}

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    /// The source passed it over, which says nothing against the engine.
    #[error("the input ended before the answer")]
    Skipped,
    /// It was understood only in part, which says nothing against the engine either.
    #[error("the answer could not be read in full")]
    Unclear,
    /// Our own count failed.
    #[error(transparent)]
    Count(#[from] PerftError),
    /// The source failed, in a way that only it can describe.
    #[error("{error}")]
    Failed {
        error: Box<dyn std::error::Error + Send + Sync>,
        /// Whether it ran out of time, which makes it dear to try again.
        is_hang: bool,
    },
}

/// Why a sound engine might get a position wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Objection {
    #[error("impossible checks or material, on which a sound engine may fail")]
    Unreachable,
    #[error("the engine does not play Chess960")]
    Chess960,
    #[error("the engine counts only from the start position")]
    Fen,
}
