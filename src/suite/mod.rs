//! Perft suites: positions with the counts that they should give.

mod causes;
mod engine_run;
mod ledger;
mod read;
mod run;
mod score;
pub mod strength;
mod write;

pub use causes::{Group, group_by_cause};
pub use engine_run::{ENGINE_BUDGET, Savings, choose_for_engine, run_on_engine};
pub use ledger::{Counted, Entry, Ledger, Limits, Outcome, Skip, Task};
pub use read::Form;
pub use run::OwnRun;
pub use score::Score;
pub use write::{Correction, Rewritten, rewrite};

use crate::chess::Variant;
use crate::text::{Bundled, Case, LineMessage};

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
    pub unreadable: Vec<LineMessage>,
    /// What was dropped from a FEN in order to accept it.
    pub warnings: Vec<LineMessage>,
    /// What was assumed about a FEN.
    pub notes: Vec<LineMessage>,
}

impl Suite {
    pub fn bundled(bundled: &Bundled, variant: Option<Variant>) -> Suite {
        Suite::read(bundled.name, bundled.text.as_bytes(), Some(Form::Epd), variant)
            .expect("reading from memory cannot fail")
    }

    /// For a run: a position without counts cannot be checked, so its line counts as unreadable,
    /// with this message.
    pub fn require_counts(&mut self, message: &str) {
        let bare = self.cases.extract_if(.., |case| case.checks.is_empty());
        self.unreadable.extend(bare.map(|case| LineMessage::new(case.line, message)));
        self.unreadable.sort_by_cached_key(|it| it.line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strict_reader_of_the_bundled_suites_agrees_with_the_forgiving_one() {
        let facts = |case: Case| (case.line, case.position, case.checks);
        for bundled in &Bundled::ALL {
            for variant in [None, Some(Variant::Standard), Some(Variant::Chess960)] {
                let forgiving = Suite::bundled(bundled, variant).cases.into_iter().map(facts);
                let strict = bundled.cases(variant).into_iter().map(facts);
                assert!(strict.eq(forgiving), "{} as {variant:?}", bundled.name);
            }
        }
    }
}
