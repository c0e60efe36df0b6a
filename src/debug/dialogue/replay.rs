//! The turns of a dialogue, as a source of answers.

use super::slip::Slip;
use super::turn::{Question, Turn};
use crate::debug::{Abilities, NoAnswer, PerftSource, Query, Reset};
use crate::mistakes::Checked;
use crate::text::evidence::{Observation, Root, Truth};
use crate::text::output::Answer;
use std::mem::{Discriminant, discriminant};

/// No dialogue asks more.
pub const MAX_QUESTIONS: usize = 12;

/// A turn joins the evidence only when its question comes up, so each run takes the same course as
/// the one before.
pub struct Replay<'t> {
    turns: &'t [Turn],
    /// Those whose question has not come up yet.
    waiting: Vec<&'t Turn>,
    is_over: bool,
    truth: &'t Truth<'t>,
    /// The user's own position, which may have rights that a query cannot hold.
    pub given: Option<Root>,
    evidence: Vec<Observation>,
    /// The questions so far, and whether each got an answer.
    put: Vec<(Question, bool)>,
    /// The slips that have proved to be the engine's own ways.
    no_slips: Vec<Discriminant<Slip>>,
    /// How many answers a slip would explain, and did not come again.
    pub in_doubt: usize,
    reset: Reset,
    reason: Option<String>,
    /// The first question that no turn answers, and its reason.
    pub open: Option<(Question, Option<String>)>,
}

impl<'t> Replay<'t> {
    pub fn new(turns: &'t [Turn], is_over: bool, truth: &'t Truth<'t>) -> Replay<'t> {
        let mut replay = Replay {
            turns,
            waiting: turns.iter().filter(|it| it.question.is_some()).collect(),
            is_over,
            truth,
            given: None,
            evidence: Vec::new(),
            put: Vec::new(),
            no_slips: Vec::new(),
            in_doubt: 0,
            reset: Reset::Position,
            reason: None,
            open: None,
        };
        // A depth that was chosen to make a count right would make one right that is a ply off too.
        let is_telling = |it: &&Checked| !it.observation.is_depth_inferred || it.is_wrong();
        replay.opening().filter(is_telling).for_each(|it| replay.believe(&it.observation));
        replay
    }

    fn opening(&self) -> impl Iterator<Item = &'t Checked> + use<'t> {
        self.turns.iter().filter(|it| it.question.is_none()).flat_map(|it| &it.evidence.checked)
    }

    pub fn smallest_wrong(&self) -> Option<&'t Checked> {
        self.opening().filter(|it| it.is_wrong()).min_by_key(|it| it.expected)
    }

    /// One count is one piece of evidence, however often it is pasted, or it would bear itself out.
    /// Where two pastes disagree, the later holds.
    fn believe(&mut self, new: &Observation) {
        let question = Question { root: new.root.clone(), depth: new.depth };
        match self.evidence.iter_mut().find(|it| question.is_about(&it.root, it.depth)) {
            Some(known) if known.clone().absorb(new) && new.moves.is_empty() => {
                _ = known.absorb(new)
            }
            Some(known) => *known = new.clone(),
            None => self.evidence.push(new.clone()),
        }
    }

    /// The next turn that answers the question. If there is none yet, the question stays open.
    fn turn(&mut self, question: &Question) -> Option<&'t Turn> {
        let reason = self.reason.take();
        let is_it = |it: &Question| it.is_about(&question.root, question.depth);
        let was_skipped = self.put.iter().any(|it| is_it(&it.0) && !it.1);
        if self.open.is_some() || was_skipped || self.put.len() == MAX_QUESTIONS {
            return None;
        }
        let Some(at) = self.waiting.iter().position(|it| it.question.as_ref().is_some_and(is_it))
        else {
            self.open = (!self.is_over).then(|| (question.clone(), reason));
            return None;
        };
        let turn = Some(self.waiting.remove(at)).filter(|it| it.paste().is_some());
        self.put.push((question.clone(), turn.is_some()));
        turn
    }

    /// Puts a question, and again for as long as a slip would explain the answer.
    fn put_until_sure(&mut self, question: &Question) -> Result<(), NoAnswer> {
        let mut turn = self.turn(question).ok_or(NoAnswer::Skipped)?;
        while let Some(paste) = turn.paste()
            && let Some(slip) = Slip::of(paste, &self.evidence, self.truth)
            && !self.no_slips.contains(&discriminant(&slip))
        {
            self.reason = Some(slip.words(question));
            turn =
                self.turn(question).ok_or(NoAnswer::Unclear).inspect_err(|_| self.in_doubt += 1)?;
            let is_same = turn
                .paste()
                .is_some_and(|it| it.observation.answer() == paste.observation.answer());
            self.no_slips.extend(is_same.then_some(discriminant(&slip)));
        }
        turn.evidence.checked.iter().for_each(|it| self.believe(&it.observation));
        Ok(())
    }
}

impl PerftSource for Replay<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        let given =
            self.given.clone().filter(|it| it.start == query.position && it.moves == query.moves);
        let question = Question { root: given.unwrap_or(query.root()), depth: query.depth };
        let known = |replay: &Self| {
            replay.evidence.iter().find(|it| question.is_about(&it.root, it.depth))?.answer()
        };
        // A wrong total that came unasked is worth its divide.
        let was_put = self.put.iter().any(|it| it.0.is_about(&question.root, question.depth));
        let is_enough =
            |it: Answer| was_put || it.moves.is_some() || u128::try_from(it.total) == Ok(nodes);
        let is_anew = self.reset == Reset::NewProcess;
        let outcome = if is_anew || !known(self).is_some_and(is_enough) {
            self.put_until_sure(&question)
        } else {
            Ok(())
        };
        self.reason = None;
        match outcome {
            Err(failure) if is_anew || known(self).is_none() => Err(failure),
            _ => known(self).ok_or(NoAnswer::Unclear),
        }
    }

    fn abilities(&self) -> Abilities {
        Abilities::PERSON
    }

    fn give_reason(&mut self, reason: &'static str) {
        self.reason = Some(reason.to_owned());
    }

    /// Once a question is open, the rest of the run is thrown away, so it is given nothing to weigh.
    fn evidence(&self) -> &[Observation] {
        if self.open.is_some() { &[] } else { &self.evidence }
    }

    /// A new process is a new paste.
    fn set_reset(&mut self, reset: Reset) -> Reset {
        std::mem::replace(&mut self.reset, reset)
    }
}
