//! How many positions fared each way.

use super::{CaseResult, Entry};
use crate::files::json::as_text;
use serde::Serialize;

/// Numbers of positions, and the nodes counted.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Score {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// Those on which the engine crashed, hung or was not understood.
    pub errors: usize,
    pub unreadable: usize,
    #[serde(serialize_with = "as_text")]
    pub nodes: u128,
}

impl Score {
    pub fn of(entries: &[Entry<'_>], unreadable: usize) -> Score {
        let mut score = Score { unreadable, ..Score::default() };
        for entry in entries {
            score.nodes = score.nodes.saturating_add(entry.nodes);
            *match entry.outcome {
                CaseResult::Passed => &mut score.passed,
                CaseResult::Failed(_) => &mut score.failed,
                CaseResult::Error { .. } => &mut score.errors,
                CaseResult::Skipped(_) => &mut score.skipped,
            } += 1;
        }
        score
    }

    /// Whether no position was checked, which is not a pass.
    pub fn is_void(&self) -> bool {
        self.passed + self.failed + self.errors == 0
    }
}
