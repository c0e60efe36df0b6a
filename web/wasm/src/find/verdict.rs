//! What the pastes lead to: the mistakes that fit, the next question, or the fault.

use super::finding::{Finding, Named};
use crate::refusal::Result;
use perftwise::workshop::debug::{Dialogue, Step, Turn};
use perftwise::workshop::mistakes::Checked;
use perftwise::workshop::mistakes::diagnose::{Candidate, MAX_NODES};
use perftwise::workshop::text::number::rounded;
use serde::Serialize;

const MAX_CANDIDATES: usize = 3;

#[derive(Serialize)]
pub struct Candidates {
    /// Each with the worth of its fit.
    fits: Vec<(Named, &'static str)>,
    /// What the first is worth, or why there is none.
    appraisal: String,
}

impl Candidates {
    fn new(all: &[Candidate], turn: &Turn) -> Candidates {
        let fit = |it: &Candidate| {
            (Named { id: it.mistakes.to_string(), text: it.explanation() }, it.confidence().id())
        };
        let is_played =
            turn.evidence.checked.iter().any(|it| it.is_wrong() && it.expected <= MAX_NODES);
        let appraisal = match all.first() {
            Some(first) => first.appraisal(),
            None if is_played => {
                "No mistake that was tried gives these counts, alone or with another.".to_owned()
            }
            None => format!(
                "No mistake in the perft loop gives these counts. Mistakes in the rules are tried only on trees of up to {} nodes, so a shallower count would tell more.",
                rounded(MAX_NODES as f64)
            ),
        };
        Candidates { fits: all.iter().take(MAX_CANDIDATES).map(fit).collect(), appraisal }
    }
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Next {
    Ask {
        position: String,
        depth: u32,
        has_moves: bool,
        reason: Option<String>,
        /// The mistakes that fit a wrong opening paste, for as long as it is the only one.
        candidates: Option<Candidates>,
    },
    Found {
        finding: Box<Finding>,
    },
    /// It is a pass only if no paste is in doubt, and some count was compared.
    NothingFound {
        is_pass: bool,
        counts: usize,
        is_in_doubt: bool,
    },
}

impl Next {
    pub fn new(dialogue: &Dialogue<'_>, turns: &[Turn], is_over: bool) -> Result<Next> {
        let is_wrong = |turn: &Turn| turn.evidence.checked.iter().any(Checked::is_wrong);
        Ok(match dialogue.next(turns, is_over)? {
            Step::Ask(question, reason) => Next::Ask {
                position: question.root.to_string(),
                depth: question.depth,
                has_moves: !question.root.moves.is_empty(),
                reason,
                candidates: match turns {
                    [only] if is_wrong(only) => {
                        Some(Candidates::new(&dialogue.candidates(only), only))
                    }
                    _ => None,
                },
            },
            Step::Done(survey) => match survey.faults.all.first() {
                Some(found) => Next::Found { finding: Box::new(Finding::counted(found)) },
                None => {
                    let checked = turns.iter().flat_map(|it| &it.evidence.checked);
                    let counts = checked.filter(|it| !it.is_wrong()).count();
                    let is_unanswered = survey.queries == 0 && turns.iter().any(is_wrong);
                    let is_in_doubt = survey.unclear > 0 || is_unanswered;
                    Next::NothingFound { is_pass: counts > 0 && !is_in_doubt, counts, is_in_doubt }
                }
            },
        })
    }
}
