//! From "the counts differ" to the rule that is broken, on evidence alone.
//!
//! Asking:
//! - `source` is whatever answers a `query`, and `paste` is a person in that role.
//! - `dialogue` leads a person by whole pastes, each a `turn`, and never waits for one. It searches
//!   anew after each, with a `replay` of the earlier ones.
//! - `compare` holds one answer against ours, and `debugger` keeps the answers of a run.
//! - `plan` and `random` list what is worth asking, and `hunt` asks it. `crash` follows a failure to answer.
//!
//! Narrowing:
//! - `descent` follows a difference down the tree, and `shrink` takes pieces off the board.
//! - `infer` finds the wrong moves of an engine that prints only totals.
//! - `routes` finds other ways to a position.
//!
//! Judging, where each claim needs a second query that could have refuted it:
//! - `investigate` leads from a difference to a `finding`.
//! - `by_fen`, `by_moves` and `by_siblings` judge the three ways in which a descent can end.
//! - `whole_fen` and `by_route` tell a FEN that is misread from wrong moves.
//! - `suspects` holds the result against the catalogue, and `beliefs` and `slips` against wrong boards.
//! - `by_pastes` judges all that a person has pasted, once it is `weighed` against the catalogue.
//! - `misprint` tells a wrong line from a wrong move.
//! - `keys` checks the FEN and the hash key that an engine shows.
//! - `explain` has the words, `suite_line` makes the test, and `faults` groups findings by cause.

mod beliefs;
mod by_fen;
mod by_moves;
mod by_pastes;
mod by_route;
mod by_siblings;
mod compare;
mod crash;
mod debugger;
mod descent;
mod dialogue;
mod explain;
mod faults;
mod finding;
mod hunt;
mod infer;
mod investigate;
mod keys;
mod misprint;
mod paste;
mod plan;
mod query;
mod random;
mod replay;
mod routes;
mod shrink;
mod slips;
mod source;
mod suite_line;
mod suspects;
mod turn;
mod weighed;
mod whole_fen;

pub use compare::{Comparison, Differences, Wrong};
pub use debugger::Debugger;
pub use dialogue::{Dialogue, Step};
pub use faults::{Fault, Faults};
pub use finding::Finding;
pub use hunt::{Hunt, Outcome};
pub use paste::{Paste, ends_with_empty_lines};
pub use plan::{Plan, Scope, Skipped, position};
pub use query::Query;
pub use source::{Abilities, NoAnswer, Objection, PerftSource, Reset};
pub use turn::{Question, Refusal, Turn};
pub(crate) use {
    explain::describe, explain::looks_like_castling, plan::SCREEN, routes::for_the_other_side,
};
