//! The turns of a dialogue, as a source of answers.

use super::turn::{Question, Turn};
use super::{Abilities, NoAnswer, PerftSource, Query};
use crate::mistakes::Checked;
use crate::text::evidence::{Observation, Root};
use crate::text::output::Answer;
use std::cell::RefCell;

/// A turn joins the evidence only when its question comes up, so
/// each run takes the same course as the one before.
pub struct Replay<'t> {
    turns: &'t [Turn],
    is_over: bool,
    /// The root of the descent, which may have rights that a query cannot hold.
    pub given: Option<Root>,
    heard: Vec<&'t Turn>,
    pub evidence: Vec<Observation>,
    /// Whether the latest turn has another total than an earlier one, for the same count.
    pub has_clash: bool,
    reason: RefCell<Option<String>>,
    /// The first question that no turn answers, and its reason.
    pub open: Option<(Question, Option<String>)>,
}

impl<'t> Replay<'t> {
    pub fn new(turns: &'t [Turn], is_over: bool) -> Replay<'t> {
        let mut replay = Replay {
            turns,
            is_over,
            given: None,
            heard: Vec::new(),
            evidence: Vec::new(),
            has_clash: false,
            reason: RefCell::default(),
            open: None,
        };
        turns.iter().filter(|turn| turn.question.is_none()).for_each(|turn| replay.take(turn));
        replay
    }

    /// One count is one piece of evidence, however often it is pasted, or it would bear itself out.
    /// Where two pastes disagree, the later holds.
    fn take(&mut self, turn: &'t Turn) {
        self.heard.push(turn);
        for checked in &turn.evidence.checked {
            let new = &checked.observation;
            // Its depth was chosen to make it right, which a count that is one ply off would be too.
            if turn.question.is_none() && new.is_depth_inferred && !checked.is_wrong() {
                continue;
            }
            let Some(known) = self.evidence.iter_mut().find(|it| is_same_count(it, new)) else {
                self.evidence.push(new.clone());
                continue;
            };
            if !known.absorb(new) {
                let is_latest = self.turns.last().is_some_and(|last| std::ptr::eq(last, turn));
                self.has_clash |=
                    is_latest && known.nodes().is_some_and(|it| Some(it) != new.nodes());
                *known = new.clone();
            }
        }
    }

    pub fn smallest_wrong(&self) -> Option<&'t Checked> {
        let all: Vec<_> = self.heard.iter().flat_map(|turn| &turn.evidence.checked).collect();
        let holds = |it: &Checked| {
            self.evidence.iter().any(|known| {
                is_same_count(known, &it.observation) && known.clone().absorb(&it.observation)
            })
        };
        // Of equals the first is taken, so the latest paste goes first.
        all.into_iter().rev().filter(|it| it.is_wrong() && holds(it)).min_by_key(|it| it.expected)
    }

    pub fn has_put(&self, root: &Root, depth: u32) -> bool {
        let is_it = |turn: &Turn| turn.question.as_ref().is_some_and(|it| it.is_about(root, depth));
        self.heard.iter().any(|turn| is_it(turn)) || (self.is_over && !self.turns.iter().any(is_it))
    }

    pub fn put(&mut self, root: &Root, depth: u32) {
        let reason = self.reason.take();
        if self.open.is_some() || self.has_put(root, depth) {
            return;
        }
        let is_it =
            |turn: &&Turn| turn.question.as_ref().is_some_and(|it| it.is_about(root, depth));
        match self.turns.iter().find(is_it) {
            Some(turn) => self.take(turn),
            None => self.open = Some((Question { root: root.clone(), depth }, reason)),
        }
    }
}

fn is_same_count(one: &Observation, other: &Observation) -> bool {
    one.depth == other.depth && one.root.to_string() == other.root.to_string()
}

impl PerftSource for Replay<'_> {
    fn ask(&mut self, query: &Query, _nodes: u128) -> Result<Answer, NoAnswer> {
        let wanted = Observation::at(query.root(self.given.as_ref()), query.depth);
        let known =
            |replay: &Self| replay.evidence.iter().find(|it| is_same_count(it, &wanted))?.answer();
        if known(self).is_none() {
            self.put(&wanted.root, wanted.depth);
        }
        self.reason.take();
        known(self).ok_or(NoAnswer::Skipped)
    }

    fn abilities(&self) -> Abilities {
        Abilities::PERSON
    }

    fn give_reason(&self, reason: &str) {
        self.reason.replace(Some(reason.to_owned()));
    }

    /// Once a question is open, the rest of the run is thrown away, so it is given nothing to weigh.
    fn evidence(&self) -> &[Observation] {
        if self.open.is_some() { &[] } else { &self.evidence }
    }
}
