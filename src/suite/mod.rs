//! Perft suites: positions with the counts that they should give.

mod causes;
mod engine_run;
mod form;
mod ledger;
mod miscount;
mod read;
mod run;
mod score;
pub mod strength;
mod variants;
mod write;

pub use causes::{Group, group_by_cause};
pub use engine_run::{ENGINE_BUDGET, Savings, choose_for_engine, query_for, run_on_engine};
pub use form::Form;
pub use ledger::{CaseResult, Counted, Entry, Ledger, Limits, Mismatch, RECORD_NODES, Skip, Task};
pub use miscount::Miscount;
pub use run::OwnRun;
pub use score::Score;
pub use variants::OtherVariant;
pub use write::{Correction, Rewritten, rewrite};

use crate::chess::Variant;
use crate::text::order::Order;
use crate::text::{Case, LineMessage};

/// A file's worth of cases.
#[derive(Debug, Default)]
pub struct Suite {
    /// The path, or the name of a bundled suite.
    pub name: String,
    pub form: Form,
    /// Whether its rows stand in source code.
    pub is_source: bool,
    /// What its FENs are read as, if they are not left to tell.
    pub variant: Option<Variant>,
    /// The lines that seem to be for another game.
    pub other_variants: Vec<(usize, OtherVariant)>,
    /// How its counts are all wrong, if they are.
    pub miscount: Option<Miscount>,
    /// Whether it has tables of depths. Those that are published go as deep as anyone has counted.
    pub lists_records: bool,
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
    /// Those that a warning has named.
    unchecked_keys: Vec<String>,
}

impl Suite {
    /// The memory that it may take to read and run a suite with this text, and to report on it.
    pub fn memory_for(text: &[u8]) -> usize {
        const FOR_A_BYTE: usize = 4;
        const FOR_A_POSITION: usize = 1600;
        const FOR_A_NUMBER: usize = 60;
        let cost = |bytes: &[u8; 3]| match bytes {
            // Comments, and the `perft` and `id` lines of a block.
            [b'\n', b'#', _] | b"\npe" | b"\nid" => FOR_A_NUMBER,
            [b'\n' | b'\r', b'\t' | b' '.., _] | [_, b'{', _] => FOR_A_POSITION,
            [b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'"', b'0'..=b'9', _] => FOR_A_NUMBER,
            _ => FOR_A_BYTE,
        };
        text.array_windows().map(cost).fold(0, usize::saturating_add)
    }

    /// For a run: a position without counts cannot be checked, so its line counts as unreadable,
    /// with this message.
    pub fn require_counts(&mut self, message: &str) {
        let bare = self.cases.extract_if(.., |case| case.checks.is_empty());
        self.unreadable.extend(bare.map(|case| LineMessage::new(case.line, message)));
        self.unreadable.order_by_key(|it| it.line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Bundled;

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
