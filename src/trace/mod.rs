//! Checks a log of an engine's own nodes, each line by the one above it.
//!
//! ```text
//! bytes -> lines -> faults -> groups -> findings -> words
//! ```
//!
//! Reading:
//! - `line` reads one line, whose FEN is a `snapshot`. `reader` takes a whole log, a `batch` at a time.
//! - `ending` tells a log that breaks off from one that is whole.
//! - `survey` gets the log from an engine, by asking about the `positions`.
//! - `model` prints the trace of an engine that makes known mistakes.
//!
//! Judging:
//! - `checker` keeps the path of `node`s from the root, and notes each `fault` and its `coverage`.
//! - `edge` judges a board, `lists` a partial list, and `keys` the hash keys.
//! - `blame` tells make from unmake, and `threads` tells two threads from a fault.
//!
//! Reporting:
//! - `groups` gathers like faults, `catalogue` finds a known mistake that gives them, and `causes`
//!   drops those that follow from others.
//! - What is left is a `finding`, for which `words` makes the sentences and `assertion` a test.

mod assertion;
mod batch;
mod blame;
mod catalogue;
mod causes;
mod checker;
mod coverage;
mod edge;
mod ending;
mod fault;
mod finding;
mod groups;
mod keys;
mod line;
mod lists;
pub mod model;
mod node;
mod positions;
mod reader;
mod snapshot;
mod survey;
mod threads;
mod words;

use crate::chess::Position;

pub use batch::Batch;
pub use coverage::Unchecked;
pub use ending::Ending;
pub use fault::Route;
pub use finding::Finding;
pub use positions::positions;
pub use reader::{Reader, Summary, TraceError};
pub use snapshot::Snapshot;
pub use survey::Survey;
pub use words::Ways;

/// The environment variable that asks an engine to print its trace.
pub const SWITCH: &str = "PERFTWISE_TRACE";

/// Whether a line is a root that may come from the FEN of this small position, however badly it was
/// read. One that an engine has of its own is full, or empty.
pub fn is_root_like(text: &str, position: &Position) -> bool {
    let line = line::find(text.as_bytes()).and_then(|it| line::Line::read(it).ok());
    let pieces = |it: &line::Line| it.shown.placement.changed_squares(&Default::default()).len();
    line.is_some_and(|it| {
        it.event == line::Event::Root && (1..=position.occupied().len()).contains(&pieces(&it))
    })
}

/// Whether a line of an engine's output belongs to its trace.
pub fn is_trace_line(text: &str) -> bool {
    line::find(text.as_bytes()).is_some()
}
