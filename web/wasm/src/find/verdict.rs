//! What the pastes lead to: the mistakes that fit, the next question, or the fault.

use crate::drawing::Drawing;
use perftwise::Bitboard;
use perftwise::workshop::debug::{Finding, Step, Symptom, Turn};
use perftwise::workshop::mistakes::diagnose::{Candidate, MAX_NODES};
use perftwise::workshop::teach::page::Diagram;
use perftwise::workshop::text::number::rounded;
use serde::Serialize;

const MAX_CANDIDATES: usize = 3;

/// A rule or a mistake, by its id and in words.
#[derive(Serialize)]
struct Named {
    id: String,
    text: String,
}

#[derive(Serialize)]
pub struct Candidates {
    /// Each with the worth of its fit.
    fits: Vec<(Named, &'static str)>,
    /// What the first is worth, or why there is none.
    appraisal: String,
}

impl Candidates {
    pub fn new(all: &[Candidate], turn: &Turn) -> Candidates {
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
    Ask { position: String, depth: u32, has_moves: bool, reason: Option<String> },
    Found(Box<Found>),
    NothingFound { is_in_doubt: bool },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    headline: String,
    stage: &'static str,
    fen: String,
    /// The same position as the first FEN and the moves from there, if there are any.
    route: Option<String>,
    drawing: Drawing,
    /// The sign, the title and the moves of each kind that there is.
    wrong_moves: Vec<(char, &'static str, Vec<String>)>,
    explanation: Vec<String>,
    rule: Option<Named>,
    mistakes: Vec<Named>,
    tests: Vec<String>,
    /// The smallest query that fails.
    query: String,
}

impl From<Step> for Next {
    fn from(step: Step) -> Next {
        match step {
            Step::Ask(question, reason) => Next::Ask {
                position: question.root.to_string(),
                depth: question.depth,
                has_moves: !question.root.moves.is_empty(),
                reason,
            },
            Step::Done(survey) => match survey.faults.all.first() {
                Some(finding) => Next::Found(Box::new(Found::new(finding))),
                None => Next::NothingFound { is_in_doubt: survey.unclear > 0 },
            },
        }
    }
}

impl Found {
    fn new(finding: &Finding) -> Found {
        let (Symptom { route, differences }, position) = (&finding.shown, finding.shown.position());
        let board = Diagram::position("", &position, Bitboard::EMPTY);
        let kinds = differences.by_kind().into_iter().filter(|kind| !kind.1.is_empty());
        Found {
            headline: finding.headline(""),
            stage: finding.stage_id(),
            fen: position.to_string(),
            route: (!route.moves.is_empty()).then(|| route.position_text()),
            drawing: (&board.with_wrong_moves(differences)).into(),
            wrong_moves: kinds
                .map(|(it, moves)| {
                    (it.sign(), it.title(), moves.iter().map(ToString::to_string).collect())
                })
                .collect(),
            explanation: [finding.explanation().join(" ")]
                .into_iter()
                .chain(finding.conditions())
                .chain(finding.suspicion())
                .chain(finding.evidence())
                .collect(),
            rule: finding
                .rule()
                .map(|it| Named { id: it.id().to_owned(), text: it.statement().to_owned() }),
            mistakes: finding
                .mistakes
                .iter()
                .map(|it| Named { id: it.to_string(), text: it.explanation() })
                .collect(),
            tests: finding.suite_lines().into_iter().map(str::to_owned).collect(),
            query: finding.small.query.to_string(),
        }
    }
}
