//! A person in place of an engine: we say what to run, and read what they paste.
//!
//! A web page gets a paste and must return. So the search starts afresh after each `turn`, with a
//! `replay` of the answers so far, and goes on until it asks something new. The command line leads
//! the same dialogue. An answer that a `slip` would explain is asked for again.

mod replay;
mod slip;
mod turn;

pub use replay::MAX_QUESTIONS;
pub use turn::{Question, Refusal, Turn, ends_with_empty_lines};

use super::descent::Descent;
use super::{Comparison, Debugger, Hunt, NoAnswer, PerftSource, Query, Survey};
use crate::chess::Variant;
use crate::count::Monitor;
use crate::mistakes::diagnose::Candidate;
use crate::mistakes::{Checked, Confidence, Diagnoses};
use crate::text::evidence::{Root, Truth};
use replay::Replay;

/// It holds no paste, only what was dear to work out. So any turn can be taken back.
pub struct Dialogue<'a> {
    /// The position to begin with, and its depth. Without them, the dialogue chooses.
    pub start: Option<Root>,
    pub depth: Option<u32>,
    /// As for a [`Hunt`].
    pub variant: Option<Variant>,
    pub random: usize,
    pub seed: u64,
    truth: &'a Truth<'a>,
    diagnoses: Diagnoses,
}

/// Where the pastes so far lead.
pub enum Step {
    /// With the reason for asking, if the descent alone does not give it.
    Ask(Box<Question>, Option<String>),
    Done(Box<Survey>),
}

impl<'a> Dialogue<'a> {
    pub fn new(truth: &'a Truth<'a>) -> Dialogue<'a> {
        let diagnoses = Diagnoses::default();
        Dialogue { start: None, depth: None, variant: None, random: 0, seed: 1, truth, diagnoses }
    }

    /// The mistakes that give exactly the counts of one paste, the likeliest first.
    pub fn candidates(&self, turn: &Turn) -> Vec<Candidate> {
        let evidence: Vec<_> =
            turn.evidence.checked.iter().map(|it| it.observation.clone()).collect();
        self.diagnoses.of(&evidence, self.truth.counter).unwrap_or_default().candidates
    }

    /// With `is_over`, nothing more is asked, and the verdict goes as far as the evidence does.
    pub fn next(&self, turns: &[Turn], is_over: bool) -> Result<Step, NoAnswer> {
        let mut replay = Replay::new(turns, is_over, self.truth);
        let mut survey = Survey::default();
        for (root, depth, reason) in self.starts(&replay) {
            let hunt = Hunt {
                start: root.as_ref().map(|it| Query::new(&it.start, &it.moves, 1)),
                depth,
                variant: self.variant,
                random: self.random,
                seed: self.seed,
                allow_unreachable: root.is_some(),
                finds_all: false,
                budget: None,
                clock: &|| 0.0,
                monitor: &Monitor::default(),
            };
            replay.given = root;
            reason.into_iter().for_each(|it| replay.give_reason(it));
            let mut debugger = Debugger::new(&mut replay, self.truth.counter);
            debugger.diagnoses = self.diagnoses.clone();
            survey = hunt.run(&mut debugger)?;
            if replay.open.is_some() || !survey.faults.all.is_empty() {
                break;
            }
        }
        survey.unclear = replay.in_doubt;
        Ok(replay.open.map_or(Step::Done(Box::new(survey)), |it| Step::Ask(Box::new(it.0), it.1)))
    }

    /// Where to hunt, one after the other. An opening paste has the first claim.
    fn starts(
        &self,
        replay: &Replay<'_>,
    ) -> Vec<(Option<Root>, Option<u32>, Option<&'static str>)> {
        let mut starts = Vec::new();
        if let Some(first) = replay.smallest_wrong().map(|it| &it.observation) {
            // A fit that is worth something is tested on a small board, which spares a long descent.
            let is_long = first.depth > 2 && !first.is_whole;
            let examined =
                is_long.then(|| self.diagnoses.of(replay.evidence(), self.truth.counter)).flatten();
            let is_likely = |it: &Candidate| it.confidence() >= Confidence::Fair;
            let witness = examined
                .filter(|it| it.candidates.first().is_some_and(is_likely))
                .and_then(|it| it.witness);
            let reason = Some("This position puts the mistakes that fit to the test.");
            starts.extend(witness.map(|it| (Some(it.root), Some(it.depth), reason)));
            let reason = Some("A count for each move shows where the difference lies.");
            starts.push((Some(first.root.clone()), Some(first.depth), reason));
        }
        let reason =
            self.start.is_none().then_some("This position brings many of the rules into play.");
        starts.push((self.start.clone(), self.depth, reason));
        starts
    }
}

impl Question {
    /// The first step of a dialogue from one wrong count: its divide, or else a smaller one. A wrong
    /// list of moves needs no further query.
    pub fn after(wrong: &Checked, truth: &Truth<'_>) -> Option<Question> {
        let (seen, root) = (&wrong.observation, &wrong.observation.root);
        let Some(answer) = seen.answer().filter(|it| it.moves.is_some()) else {
            return Some(Question { root: root.clone(), depth: seen.depth })
                .filter(|it| it.depth > 0);
        };
        let ours = truth.counter.divide(&root.position(), seen.depth, &Monitor::default()).ok()?;
        let comparison =
            Comparison::new(&Query::new(&root.start, &root.moves, seen.depth), answer, &ours);
        let descent = Some(Descent::at(comparison)).filter(|it| it.last.differences.is_empty())?;
        let (query, line) = descent.smaller(true).into_iter().find(|it| it.0.depth < seen.depth)?;
        Some(Question { root: root.with_moves(&line), depth: query.depth })
    }
}
