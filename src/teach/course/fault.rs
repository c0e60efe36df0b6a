//! What a failed lesson shows.

use crate::debug::{Differences, Finding, NoAnswer, Query, Symptom, describe};
use crate::reasons::Rule;

pub struct Fault {
    /// What was asked. The wrong moves are those of its target.
    pub query: Query,
    pub differences: Differences,
    /// The words that it printed for moves, but which name no two squares.
    pub garbled: Vec<String>,
    pub rule: Option<Rule>,
    pub explanation: Vec<String>,
    /// How it crashed or hung, if it did.
    pub error: Option<NoAnswer>,
}

/// What one board showed.
pub(super) struct Look {
    /// Whether the generator did something that only the lesson's code would do.
    pub is_started: bool,
    pub fault: Option<Fault>,
}

impl Fault {
    pub(super) fn saying(query: &Query, sentence: impl Into<String>) -> Fault {
        Fault {
            query: query.clone(),
            differences: Differences::default(),
            garbled: Vec::new(),
            rule: None,
            explanation: vec![sentence.into()],
            error: None,
        }
    }

    pub(super) fn no_answer(query: &Query, error: NoAnswer) -> Fault {
        let sentence = match error {
            NoAnswer::Skipped => "Your generator stops here, at a part that is not written yet.",
            NoAnswer::Failed { is_hang: true, .. } => {
                "Your generator does not come to an end here. Look for a loop that never stops."
            }
            NoAnswer::Failed { .. } => "Your generator stops with an error here.",
            _ => "Your generator's answer here could not be read.",
        };
        Fault { error: Some(error), ..Fault::saying(query, sentence) }
    }

    /// With the reason why each move is wrong.
    pub(super) fn of_moves(query: &Query, differences: Differences, garbled: Vec<String>) -> Fault {
        let (mut explanation, mut rule) = describe(&query.target(), &differences);
        if let Some(word) = garbled.first() {
            let sentence = format!(
                "`{word}` names no two squares, which run from a1 to h8. Check that a move stops at the edge, and how squares are printed."
            );
            (explanation, rule) = (vec![sentence], Some(Rule::Movement));
        }
        Fault { query: query.clone(), differences, garbled, rule, explanation, error: None }
    }

    pub(super) fn of_finding(finding: &Finding) -> Fault {
        let Symptom { route: query, differences } = finding.shown.clone();
        let (rule, explanation) = (finding.rule(), finding.explanation());
        Fault { query, differences, garbled: Vec::new(), rule, explanation, error: None }
    }

    pub fn is_hang(&self) -> bool {
        matches!(self.error, Some(NoAnswer::Failed { is_hang: true, .. }))
    }
}
