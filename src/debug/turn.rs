//! One whole paste of a dialogue, read and held against the right counts.

use super::paste::{Heard, hear};
use crate::count::PerftError;
use crate::mistakes::diagnose::MAX_NODES;
use crate::mistakes::{Checked, Evidence};
use crate::text::evidence::{Context, Doubt, Observation, Reading, Root, Truth};
use crate::text::number::{parse_signed, rounded};
use crate::text::output::MAX_LINES;

/// A divide that a person is to run.
#[derive(Clone, Debug)]
pub struct Question {
    pub root: Root,
    pub depth: u32,
}

impl Question {
    /// Roots are compared as a person sees them, so a question survives being written down.
    pub(super) fn is_about(&self, root: &Root, depth: u32) -> bool {
        self.depth == depth && self.root.to_string() == root.to_string()
    }
}

pub struct Turn {
    /// What it answers. The opening paste answers nothing.
    pub question: Option<Question>,
    /// Nothing, if the question was passed over.
    pub evidence: Evidence,
    /// The lines that have numbers of which nothing was made, counted from 0.
    pub left_out: Vec<usize>,
}

/// Why a paste is not taken. What is read only in part could lead to a false diagnosis.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the text is longer than the limit of {MAX_LINES} lines")]
    TooLong,
    #[error("the text was understood only in part: {0}")]
    Doubt(Doubt),
    #[error(
        "found no count in the text; write a total like `depth 4: 197281`, or a divide like `e2e4: 13160`"
    )]
    NoCount,
    #[error("that does not answer the question: {0}")]
    NoAnswer(String),
    #[error(
        "depth {depth} has about {} nodes, which is too many to check; give a shallower count",
        rounded(*nodes)
    )]
    TooLarge { depth: u32, nodes: f64 },
    #[error(transparent)]
    Count(#[from] PerftError),
}

impl Turn {
    /// Whatever counts the person has, in any form that [`Reading`] knows.
    pub fn opening(lines: &[String], context: &Context<'_>) -> Result<Turn, Refusal> {
        let truth = context.truth;
        let reading = Reading::of(within_limit(lines)?, context).merged(truth);
        if let Some(doubt) = reading.doubts.iter().min_by_key(|doubt| doubt.line) {
            return Err(Refusal::Doubt(doubt.clone()));
        }
        let evidence = Evidence::check(reading.observations.clone(), MAX_NODES, truth)?;
        if evidence.checked.is_empty() {
            let least = evidence.too_large.iter().min_by_key(|it| it.depth);
            return Err(least.map_or(Refusal::NoCount, |it| Refusal::TooLarge {
                depth: it.depth,
                nodes: truth.size(&it.root.position(), it.depth),
            }));
        }
        match reading.untold_failure().filter(|_| !evidence.checked.iter().any(Checked::is_wrong)) {
            Some(doubt) => Err(Refusal::Doubt(doubt)),
            None => Ok(Turn { question: None, evidence, left_out: reading.left_out }),
        }
    }

    pub fn answer(
        question: Question,
        lines: &[String],
        truth: &Truth<'_>,
    ) -> Result<Turn, Refusal> {
        // A number alone is the answer, however far off it is.
        let filled: Vec<_> =
            within_limit(lines)?.iter().filter(|it| !it.trim().is_empty()).collect();
        let total = if let [only] = filled[..] { parse_signed(only.trim()).ok() } else { None };
        let labelled = total.map(|total| [format!("depth {}: {total}", question.depth)]);
        let lines = labelled.as_ref().map_or(lines, |line| line);
        let mut others = match hear(lines, &question.root, question.depth, true, truth) {
            Heard::Answer(all, _) => all,
            Heard::Unclear(reason) => return Err(Refusal::NoAnswer(reason)),
            Heard::NotYet => return Err(Refusal::NoCount),
        };
        let answer: Option<Observation> = others.pop();
        let mut evidence = Evidence::check(others, MAX_NODES, truth)?;
        // It is no larger than a count that has been checked, or we would not have asked for it.
        evidence.checked.push(Checked::new(answer.ok_or(Refusal::NoCount)?, truth)?);
        Ok(Turn { question: Some(question), evidence, left_out: Vec::new() })
    }

    pub fn skipping(question: Question) -> Turn {
        let evidence = Evidence { checked: Vec::new(), too_large: Vec::new() };
        Turn { question: Some(question), evidence, left_out: Vec::new() }
    }
}

fn within_limit(lines: &[String]) -> Result<&[String], Refusal> {
    if lines.len() > MAX_LINES { Err(Refusal::TooLong) } else { Ok(lines) }
}
