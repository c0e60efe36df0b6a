//! Checks a generator that is still being written, one rule at a time.
//!
//! Two things keep a lesson from blaming the wrong code. It looks only at its own moves, and its
//! boards hold only its own pieces, the kings, and pieces whose lessons have passed.
//!
//! - `lesson` names the lessons, and `checklist` holds how each went.
//! - `scope` says which moves and boards are a lesson's business.
//! - `boards` draws random boards, `facets` says what one would test, and `syllabus` picks a few.
//! - `exam` takes the lessons in turn. `listing` checks the eight that are about lists of moves,
//!   by a `look` at each board, or at its `totals`. `make` and `perft` check the last two, on `games`.
//! - `fault` is what a failed lesson shows, and `hints` reads its pattern.

mod boards;
mod checklist;
mod exam;
mod facets;
mod fault;
mod games;
mod hints;
mod lesson;
mod listing;
mod look;
mod make;
mod perft;
mod scope;
mod syllabus;
mod totals;

pub use checklist::{Checklist, Mark};
pub use exam::Course;
pub use fault::Fault;
pub use lesson::Lesson;
