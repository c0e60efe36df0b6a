//! From "the counts differ" to the part of an engine that is wrong, on evidence alone.
//!
//! ```text
//! source -> answers -> wrong answers -> experiments -> facts -> findings -> words
//! ```
//!
//! Asking:
//! - A `source` is whatever answers a `query`. `dialogue` puts a person in that role.
//! - `compare` holds one answer against ours, and `debugger` keeps all the answers of a run.
//! - `plan`, `random` and `sweep` list what is worth asking, and `hunt` asks it.
//!
//! Finding the cause of one wrong answer:
//! - `descent` follows it down the tree, by the one loop in `shrink`.
//! - `experiments` each learn a `fact`, which rules out some `part` of the engine. `routes` has
//!   the other ways to a position that they need.
//! - A `finding` is those facts, with the `condition`s that the fault needs and a `suite_line`.
//!
//! Reporting:
//! - `faults` keeps each wrong answer open until a finding reproduces it.
//! - `words` and `evidence` make every sentence.

mod compare;
mod condition;
mod debugger;
mod descent;
mod dialogue;
mod evidence;
mod experiments;
mod fact;
mod faults;
mod finding;
mod hunt;
mod moves;
mod part;
mod plan;
mod query;
mod random;
mod routes;
mod shrink;
mod source;
mod suite_line;
mod sweep;
mod unchecked;
mod words;

pub use compare::{Comparison, Differences, Wrong};
pub use debugger::Debugger;
pub use dialogue::{Dialogue, MAX_QUESTIONS, Question, Refusal, Step, Turn, ends_with_empty_lines};
pub use faults::Faults;
pub use finding::{Finding, Symptom};
pub use hunt::{Hunt, Survey};
pub use part::{Part, Parts};
pub use plan::{Plan, Scope, Skipped, position};
pub use query::Query;
pub use source::{Abilities, NoAnswer, Objection, PerftSource, Reset};
pub use unchecked::Unchecked;
pub(crate) use {
    compare::right_divide,
    moves::{MoveKind, is_about_check, looks_like_castling, special, why},
    plan::{SCREEN, games},
    routes::{all_arriving, for_the_other_side},
    shrink::{barer, shrink},
    words::{describe, either, name},
};
