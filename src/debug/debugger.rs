//! Asks the source, makes up for what it cannot answer, and remembers.

use super::explain::special;
use super::weighed::Weighings;
use super::{Abilities, Comparison, NoAnswer, PerftSource, Query, Reset};
use crate::count::Monitor;
use crate::mistakes::Mistakes;
use crate::perft::Counter;
use crate::reasons::Rule;
use crate::text::output::Answer;
use std::collections::HashMap;

/// After this many crashes, or two hangs, the engine is asked nothing that can be done without.
const MOST_FAILURES: usize = 60;

/// The state of one run.
pub struct Debugger<'a> {
    pub(crate) source: &'a mut dyn PerftSource,
    pub(super) counter: &'a Counter,
    pub(crate) abilities: Abilities,
    /// The mistakes of the catalogue that it is known to make.
    pub(super) known: Mistakes,
    /// The kinds of special move that it is known to misread, and is no longer sent.
    pub(super) misread: Vec<Rule>,
    /// Whether it prints castling in the notation of the other variant.
    pub respells_castling: bool,
    /// Whether it prints the four promotions of a pawn alike.
    pub omits_promotion_letters: bool,
    /// Whether it proved to need a new game before each position.
    pub needs_new_game: bool,
    /// The first failure that did not end the run.
    pub failure: Option<NoAnswer>,
    /// Whether it takes castling in the other notation, once that is settled.
    takes_castling_respelt: Option<bool>,
    failures: usize,
    answers: HashMap<String, Answer>,
    /// Every query that was put to the source, in order.
    pub(super) asked: Vec<Query>,
    /// The first that a person passed over.
    pub(super) unanswered: Option<Query>,
    pub(super) weighings: Weighings,
}

impl<'a> Debugger<'a> {
    pub fn new(source: &'a mut dyn PerftSource, counter: &'a Counter) -> Debugger<'a> {
        Debugger {
            abilities: source.abilities(),
            source,
            counter,
            known: Mistakes::default(),
            misread: Vec::new(),
            respells_castling: false,
            omits_promotion_letters: false,
            needs_new_game: false,
            failure: None,
            takes_castling_respelt: None,
            failures: 0,
            answers: HashMap::new(),
            asked: Vec::new(),
            unanswered: None,
            weighings: Weighings::default(),
        }
    }

    pub fn compare(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        let is_misread = |kind: Rule| {
            self.misread.contains(&kind)
                || (kind == Rule::Promotion && self.omits_promotion_letters)
        };
        if !self.abilities.allow(query)
            || query.moves.iter().filter_map(|&mv| special(mv)).any(is_misread)
        {
            return Err(NoAnswer::Skipped);
        }
        if query.moves.iter().all(|mv| mv.castling().is_none()) {
            return self.compare_as_spelt(query);
        }
        let spelt = |respells_castling| Query { respells_castling, ..query.clone() };
        let likelier = self.takes_castling_respelt.unwrap_or(self.respells_castling);
        let first = self.compare_as_spelt(&spelt(likelier));
        let is_right = |it: &Result<Comparison, _>| it.as_ref().is_ok_and(|it| !it.is_miscounted());
        if is_right(&first) || self.takes_castling_respelt.is_some() || self.abilities.is_person {
            return first;
        }
        let second = self.compare_as_spelt(&spelt(!likelier));
        if second.is_err() || (is_right(&second) && query.depth > 1) {
            self.takes_castling_respelt = Some(likelier != second.is_ok());
        }
        if is_right(&second) { second } else { first }
    }

    fn compare_as_spelt(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        if query.depth == 1 && !self.abilities.counts_depth_one {
            let deeper = self.compare_as_spelt(&query.at_depth(2))?;
            return deeper.at_depth_one().ok_or(NoAnswer::Skipped);
        }
        let ours = self.counter.divide(&query.target(), query.depth, &Monitor::default())?;
        let mut answer = match self.answers.get(&name(query)) {
            Some(answer) => answer.clone(),
            None => {
                self.asked.push(query.clone());
                let answer = self.source.ask(query, ours.iter().map(|share| share.1).sum());
                let answer =
                    answer.inspect_err(|_| _ = self.unanswered.get_or_insert(query.clone()))?;
                self.answers.entry(name(query)).or_insert(answer).clone()
            }
        };
        answer.moves = answer.moves.filter(|_| self.abilities.lists_moves);
        let comparison = Comparison::new(query, answer, &ours);
        // Chess960 has two notations in use, and an engine may mix them.
        self.respells_castling |=
            comparison.respells_castling && query.position.variant() == Default::default();
        self.omits_promotion_letters |= comparison.omits_promotion_letters;

        // Many engines list no moves at depth 1. Those of depth 2 serve, if they are as many.
        let can_borrow = self.abilities.lists_moves && !self.abilities.is_person;
        if query.depth == 1 && comparison.answer.moves.is_none() && can_borrow {
            let borrowed = self.try_compare(&query.at_depth(2)).and_then(|it| it.at_depth_one());
            let fits = |it: &Comparison| it.answer.total == comparison.answer.total;
            return Ok(borrowed.filter(fits).unwrap_or(comparison));
        }
        Ok(comparison)
    }

    /// For when a difference is already in hand, which a failure must not lose.
    pub(super) fn try_compare(&mut self, query: &Query) -> Option<Comparison> {
        if self.is_worn_out() {
            return None;
        }
        self.compare(query).map_err(|failure| self.record(failure)).ok()
    }

    pub(super) fn has_answered(&self, query: &Query) -> bool {
        self.answers.contains_key(&name(query))
    }

    pub(super) fn record(&mut self, failure: NoAnswer) {
        self.failures += match failure {
            NoAnswer::Skipped | NoAnswer::Unclear => return,
            NoAnswer::Failed { is_hang: true, .. } => MOST_FAILURES / 2,
            _ => 1,
        };
        self.failure.get_or_insert(failure);
    }

    pub(super) fn is_worn_out(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    /// The comparison, if the engine answers and miscounts.
    pub(super) fn failing(&mut self, query: &Query) -> Option<Comparison> {
        self.try_compare(query).filter(Comparison::is_miscounted)
    }

    /// Whether the engine answers, and counts rightly.
    pub(super) fn is_right(&mut self, query: &Query) -> bool {
        self.try_compare(query).is_some_and(|comparison| !comparison.is_miscounted())
    }

    /// Asks, even if the answer is known, with at least this reset before the query.
    pub(crate) fn ask_anew(&mut self, query: &Query, reset: Reset) -> Option<Comparison> {
        let (usual, known) = (self.source.set_reset(reset), std::mem::take(&mut self.answers));
        self.source.set_reset(reset.max(usual));
        let comparison = self.try_compare(query);
        self.source.set_reset(usual);
        self.answers = known;
        comparison
    }

    /// From now on, with this reset between queries. What was heard without it is in doubt.
    pub(crate) fn distrust_answers(&mut self, reset: Reset) {
        self.source.set_reset(reset);
        self.answers.clear();
    }
}

fn name(query: &Query) -> String {
    format!("{query} {:?}", query.position.variant())
}

impl Comparison {
    /// What it would list at depth 1, if it lists its moves here.
    pub(super) fn at_depth_one(&self) -> Option<Comparison> {
        self.answer.moves.as_ref()?;
        let mut legal = self.position.legal_moves();
        let ours: Vec<_> = legal.iter().map(|&mv| (mv.into(), 1)).collect();
        legal.retain(|mv| !self.differences.missing.contains(&mv));
        let twice = self.differences.duplicated.iter();
        let texts =
            legal.iter().chain(twice).map(|&mv| mv.into()).chain(self.differences.extra.clone());
        let moves: Vec<_> = texts.map(|text| (text, 1)).collect();
        let answer = Answer { total: moves.len() as i128, moves: Some(moves) };
        Some(Comparison::new(&self.query.at_depth(1), answer, &ours))
    }
}
