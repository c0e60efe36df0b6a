//! One paste of a dialogue, read and held against the right counts.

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
    /// The answer comes last. There is nothing, if the question was passed over.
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
    #[error("found no count in the text; {}", Reading::FORMS)]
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
        let (truth, reading) = (context.truth, read(lines, context)?.merged(context.truth));
        let evidence = Evidence::check(reading.observations.clone(), MAX_NODES, truth)?;
        if let Some(least) = evidence
            .too_large
            .iter()
            .min_by_key(|it| it.depth)
            .filter(|_| evidence.checked.is_empty())
        {
            let nodes = truth.size(&least.root.position(), least.depth);
            return Err(Refusal::TooLarge { depth: least.depth, nodes });
        }
        Turn::vouched(None, evidence, reading)
    }

    /// The whole of one answer.
    pub fn answer(
        question: Question,
        lines: &[String],
        truth: &Truth<'_>,
    ) -> Result<Turn, Refusal> {
        let Question { root, depth } = &question;
        let reading = read(lines, &question.context(truth))?;
        let Some((at, _)) = question.find_answer(&reading.observations, true) else {
            return Turn::vouched(None, Evidence::default(), reading)
                .and(Err(Refusal::NoAnswer(format!("it has no count for depth {depth}"))));
        };
        let mut others = reading.observations.clone();
        let mut answer = others.remove(at);
        // A total may come before its divide.
        others
            .retain(|it| it.root != answer.root || it.depth != answer.depth || !answer.absorb(it));
        let is_most = 2 * answer.moves.len() > root.position().count_moves();
        let objection = match others.iter().find(|it| it.root != *root || it.depth == *depth) {
            _ if answer.root != *root => format!("it is about another position, {}", answer.root),
            _ if answer.depth != *depth && !answer.is_depth_inferred => format!("it is for depth {}, not {depth}", answer.depth),
            Some(other) => format!("line {} has a second answer", other.lines.start + 1),
            None if answer.total.is_none() && !is_most => {
                "it has few of the moves and no total; if they are all, add a line like `Nodes: 141`".to_owned()
            }
            None => {
                // The whole output was asked for. It is no larger than a count that has been checked.
                answer.is_whole |= answer.total.is_none();
                let mut evidence = Evidence::check(others, MAX_NODES, truth)?;
                evidence.checked.push(Checked::new(Observation { depth: *depth, ..answer }, truth)?);
                return Turn::vouched(Some(question), evidence, reading);
            }
        };
        Err(Refusal::NoAnswer(objection))
    }

    pub fn skipping(question: Question) -> Turn {
        Turn { question: Some(question), evidence: Evidence::default(), left_out: Vec::new() }
    }

    /// The count that was asked for, unless the question was passed over.
    pub fn paste(&self) -> Option<&Checked> {
        self.evidence.checked.last()
    }

    /// A text is taken for right only if nothing that could be a count is left over.
    fn vouched(
        question: Option<Question>,
        evidence: Evidence,
        reading: Reading,
    ) -> Result<Turn, Refusal> {
        if reading.observations.is_empty() {
            return Err(reading.unread().map_or(Refusal::NoCount, Refusal::Doubt));
        }
        match reading.untold_failure().filter(|_| !evidence.checked.iter().any(Checked::is_wrong)) {
            Some(doubt) => Err(Refusal::Doubt(doubt)),
            None => Ok(Turn { question, evidence, left_out: reading.left_out }),
        }
    }
}

impl Question {
    /// In lines that may go on to later answers, how many this one takes. `None` if it may not be
    /// whole yet.
    pub fn answer_length(
        &self,
        lines: &[String],
        has_ended: bool,
        truth: &Truth<'_>,
    ) -> Option<usize> {
        let Reading { observations, doubts, .. } = Reading::of(lines, &self.context(truth));
        let is_paused = has_ended || lines.last().is_some_and(|it| it.trim().is_empty());
        // The answer to a later question does not fit this position, and is in doubt here.
        let is_followed = |it: &Observation| {
            it.total.is_some() && doubts.iter().any(|doubt| doubt.line >= it.lines.end)
        };
        match self.find_answer(&observations, is_paused) {
            Some((_, last))
                if last + 1 < observations.len() || is_followed(&observations[last]) =>
            {
                Some(observations[last].lines.end)
            }
            Some((at, _)) => (has_ended || observations[at..].iter().any(|it| it.total.is_some()))
                .then_some(lines.len()),
            None => (has_ended || !doubts.is_empty()).then_some(lines.len()),
        }
    }

    /// Whether these lines, which come after its answer, may hold a count.
    pub fn may_hold_count(&self, lines: &[String], truth: &Truth<'_>) -> bool {
        let Reading { observations, doubts, .. } = Reading::of(lines, &self.context(truth));
        !observations.is_empty() || !doubts.is_empty()
    }

    fn context<'a>(&'a self, truth: &'a Truth<'a>) -> Context<'a> {
        Context {
            root: &self.root,
            is_root_given: true,
            variant: Some(self.root.start.variant()),
            truth,
        }
    }

    /// The places of the answer and of the last observation that goes with it: its divide, or the
    /// deeper rows of its table.
    fn find_answer(&self, all: &[Observation], takes_any: bool) -> Option<(usize, usize)> {
        let is_due = |it: &Observation| it.depth == self.depth || !it.moves.is_empty();
        // A count with no depth beside it answers the question, even if it has the size of another.
        let last_resort = || all.iter().rposition(|it| it.is_depth_inferred && takes_any);
        let at = all.iter().position(is_due).or_else(last_resort)?;
        let goes_with_it = |it: &&Observation| {
            let is_own_divide =
                all[at].moves.is_empty() && it.depth == all[at].depth && all[at].clone().absorb(it);
            let is_deeper_row = it.moves.is_empty()
                && it.depth > self.depth
                && (!it.is_depth_inferred || it.lines == all[at].lines);
            it.root == all[at].root && (is_own_divide || is_deeper_row)
        };
        Some((at, at + all[at + 1..].iter().take_while(goes_with_it).count()))
    }
}

fn read(lines: &[String], context: &Context<'_>) -> Result<Reading, Refusal> {
    if lines.len() > MAX_LINES {
        return Err(Refusal::TooLong);
    }
    // In a text of its own, a number alone is a total, however far off it is.
    let filled: Vec<_> = lines.iter().filter(|line| !line.trim().is_empty()).collect();
    let total = if let [only] = filled[..] { parse_signed(only.trim()).ok() } else { None };
    let labelled = total.map(|total| vec![format!("nodes: {total}")]);
    let reading = Reading::of(labelled.as_deref().unwrap_or(lines), context);
    match reading.doubts.iter().min_by_key(|doubt| doubt.line) {
        Some(doubt) => Err(Refusal::Doubt(doubt.clone())),
        None => Ok(reading),
    }
}

/// One empty line is no end, because many engines print one before the total.
pub fn ends_with_empty_lines(lines: &[String]) -> bool {
    lines.iter().rev().take_while(|line| line.trim().is_empty()).count() >= 2
}
