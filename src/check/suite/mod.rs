//! Perft suites: positions with the counts that they should give.

mod bundled;
mod engine_run;
mod ledger;
mod read;
mod run;
mod write;

pub use bundled::Bundled;
pub use engine_run::run_on_engine;
pub use ledger::{Counted, Entry, Job, Ledger, Limits, Outcome};
pub use read::Form;
pub use run::OwnRun;
pub use write::rewrite;

use crate::chess::Position;
use crate::remark::Remark;

/// A file's worth of cases.
#[derive(Debug, Default)]
pub struct Suite {
    /// The path, or the name of a bundled suite.
    pub name: String,
    pub form: Form,
    /// The lines that were taken for a title or a header.
    pub headings: Vec<usize>,
    /// Nothing in it looks like a position.
    pub is_prose: bool,
    pub cases: Vec<Case>,
    /// The lines that could not be read.
    pub unreadable: Vec<Remark>,
    /// What was dropped from a FEN in order to accept it.
    pub warnings: Vec<Remark>,
    /// What was assumed about a FEN.
    pub notes: Vec<Remark>,
}

impl Suite {
    /// For a run: a position without counts cannot be checked, so its line counts as unreadable.
    pub fn require_counts(&mut self) {
        let advice = "the position has no counts; add them, or get ours with --write";
        let bare = self.cases.extract_if(.., |case| case.checks.is_empty());
        self.unreadable.extend(bare.map(|case| Remark::new(case.line, advice)));
        self.unreadable.sort_by_key(|remark| remark.line);
    }
}

/// One position and its counts.
#[derive(Debug)]
pub struct Case {
    /// Counted from 1.
    pub line: usize,
    /// Its id, or the comment that stands above it.
    pub name: Option<String>,
    pub position: Position,
    /// The shallowest first.
    pub checks: Vec<Check>,
}

/// One expected count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub depth: u32,
    pub nodes: u128,
}
