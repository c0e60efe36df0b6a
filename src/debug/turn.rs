//! One whole paste of a dialogue, read and held against the right counts.

use super::paste::{Heard, hear};
use crate::count::PerftError;
use crate::mistakes::diagnose::MAX_NODES;
use crate::mistakes::{Checked, Evidence};
use crate::text::evidence::{Context, Doubt, Reading, Root, Truth};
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
    #[error(
        "that is the right count for depth {other}; run depth {asked}, or if you did, put the line `depth {asked}` first"
    )]
    OtherDepth { asked: u32, other: u32 },
    #[error(transparent)]
    Count(#[from] PerftError),
}

impl Turn {
    /// Whatever counts the person has, in any form that [`Reading`] knows.
    pub fn opening(lines: &[String], context: &Context<'_>) -> Result<Turn, Refusal> {
        let truth = context.truth;
        let reading = Reading::of(&prepared(lines)?, context).merged(truth);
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
        let Question { root, depth } = &question;
        let mut others = match hear(&prepared(lines)?, root, *depth, true, truth) {
            Heard::Answer(all, _) => all,
            Heard::Unclear(reason) => return Err(Refusal::NoAnswer(reason)),
            Heard::NotYet => return Err(Refusal::NoCount),
        };
        let answer = others.pop().ok_or(Refusal::NoCount)?;
        // It is no larger than a count that has been checked, or we would not have asked for it.
        let answer = Checked::new(answer, truth)?;
        // A person runs the wrong depth more often than an engine is one ply off.
        if answer.observation.is_depth_inferred && answer.are_nodes_wrong() {
            let nodes = answer.observation.nodes().map(|it| it as f64);
            let is_right_at = |&other: &u32| Some(truth.size(&root.position(), other)) == nodes;
            if let Some(other) = (1..=depth + 1).filter(|other| other != depth).find(is_right_at) {
                return Err(Refusal::OtherDepth { asked: *depth, other });
            }
        }
        let mut evidence = Evidence::check(others, MAX_NODES, truth)?;
        evidence.checked.push(answer);
        Ok(Turn { question: Some(question), evidence, left_out: Vec::new() })
    }

    pub fn skipping(question: Question) -> Turn {
        let evidence = Evidence { checked: Vec::new(), too_large: Vec::new() };
        Turn { question: Some(question), evidence, left_out: Vec::new() }
    }
}

/// In a text of its own, a number alone is a total, however far off it is.
fn prepared(lines: &[String]) -> Result<Vec<String>, Refusal> {
    if lines.len() > MAX_LINES {
        return Err(Refusal::TooLong);
    }
    let filled: Vec<_> = lines.iter().filter(|line| !line.trim().is_empty()).collect();
    let total = if let [only] = filled[..] { parse_signed(only.trim()).ok() } else { None };
    Ok(total.map_or_else(|| lines.to_vec(), |total| vec![format!("nodes: {total}")]))
}
