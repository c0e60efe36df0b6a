//! Whatever answers perft: an engine, a person who pastes its output, or a model of a mistake.

use super::Query;
use crate::chess::Position;
use crate::count::PerftError;
use crate::text::output::Answer;

pub trait PerftSource {
    /// `nodes` is the true count, from which to judge how long the answer may take.
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer>;

    /// Whether a query may have moves.
    fn takes_moves(&self) -> bool {
        true
    }

    /// Whether it minds being asked hundreds of questions.
    fn is_person(&self) -> bool {
        false
    }

    /// Whether it is known to play Chess960.
    fn plays_chess960(&self) -> bool {
        false
    }

    /// Why it should not be asked about a position, if there is a reason.
    fn objection(&self, _position: &Position, _allow_unreachable: bool) -> Option<Objection> {
        None
    }
}

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum NoAnswer {
    /// The source passed it over, which says nothing against the engine.
    #[error("the input ended before the answer")]
    Skipped,
    /// Our own count failed.
    #[error(transparent)]
    Count(#[from] PerftError),
    /// The source failed, in a way that only it can describe.
    #[error(transparent)]
    Failed(Box<dyn std::error::Error + Send + Sync>),
}

/// Why a sound engine might get a position wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Objection {
    #[error("impossible checks or material, on which a sound engine may fail")]
    Unreachable,
    #[error("the engine does not play Chess960")]
    Chess960,
}
