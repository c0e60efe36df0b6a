//! Asks the source, makes up for what it cannot answer, and remembers.

use super::moves::special;
use super::{Abilities, Comparison, NoAnswer, PerftSource, Query, Reset, position};
use crate::chess::text::Uci;
use crate::chess::{Move, Variant};
use crate::count::Monitor;
use crate::mistakes::{Diagnoses, Hypothesis, Mistakes};
use crate::perft::Counter;
use crate::reasons::Rule;
use crate::text::output::Answer;
use std::collections::{HashMap, HashSet};

/// After this many crashes, or two hangs, the engine is asked nothing that can be done without.
const MAX_FAILURES: usize = 60;
/// The largest tree that is played out under the mistakes that the engine is known to make.
pub const MAX_PREDICTED: u128 = 5_000_000;

/// Castling in standard chess, in Chess960, and in a game from the start position.
const CASTLING: [(&str, &str); 3] = [
    ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1"),
    ("4k3/8/8/8/8/8/8/1K5R w H - 0 1", "b1h1"),
    (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "e2e3 e7e6 g1f3 g8f6 f1e2 f8e7 e1g1",
    ),
];

/// What has been found out about an engine. A later answer is wrong only if this does not give it.
#[derive(Clone, Default)]
pub struct Known {
    pub mistakes: Mistakes,
    /// The kinds of special move that it misreads, and is no longer sent.
    pub misread: Vec<Rule>,
    pub trust: Trust,
}

/// What is still believed of an answer, once the loop or the printing has proved wrong.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Trust {
    #[default]
    Everything,
    Total,
    Lines,
    /// Which moves it lists, but no count.
    Moves,
}

/// The state of one run.
pub struct Debugger<'a> {
    pub(crate) source: &'a mut dyn PerftSource,
    pub(super) counter: &'a Counter,
    pub(crate) abilities: Abilities,
    pub(super) known: Known,
    /// Whether even the smallest count takes it long.
    pub(super) is_slow: bool,
    /// The largest tree that it counts in a moment, as far as that has been timed.
    pub(super) quick_nodes: u128,
    /// Whether a person has pasted the same wrong answer twice.
    pub(super) is_repeated: bool,
    /// Whether it prints castling in the notation of the other variant.
    pub respells_castling: bool,
    /// Whether it prints the four promotions of a pawn alike.
    pub omits_promotion_letters: bool,
    /// Whether it proved to need a new game before each position.
    pub needs_new_game: bool,
    /// The first failure that did not end the run.
    pub failure: Option<NoAnswer>,
    /// Whether it takes castling in the other notation, once that is settled for each variant.
    castling_respelt: [Option<bool>; 2],
    failures: usize,
    answers: HashMap<Query, Answer>,
    /// The queries that have ended the engine. An experiment would gain nothing by one of them.
    crashes: HashSet<Query>,
    /// Every query that was put to the source, in order,
    pub(super) asked: Vec<Query>,
    /// and those that got a wrong answer.
    pub(super) wrong: Vec<Query>,
    /// The first that a person passed over.
    pub(super) unanswered: Option<Query>,
    pub(super) diagnoses: Diagnoses,
}

impl<'a> Debugger<'a> {
    pub fn new(source: &'a mut dyn PerftSource, counter: &'a Counter) -> Debugger<'a> {
        Debugger {
            abilities: source.abilities(),
            source,
            counter,
            known: Known::default(),
            is_slow: false,
            quick_nodes: u128::MAX,
            is_repeated: false,
            respells_castling: false,
            omits_promotion_letters: false,
            needs_new_game: false,
            failure: None,
            castling_respelt: [None; 2],
            failures: 0,
            answers: HashMap::new(),
            crashes: HashSet::new(),
            asked: Vec::new(),
            wrong: Vec::new(),
            unanswered: None,
            diagnoses: Diagnoses::default(),
        }
    }

    /// Whether the query can be put, and its moves will be read as they are meant.
    pub(super) fn can_ask(&self, query: &Query) -> bool {
        let is_misread = |kind: Rule| {
            self.known.misread.contains(&kind)
                || (kind == Rule::Promotion && self.omits_promotion_letters)
        };
        self.abilities.allow(query)
            && !query.moves.iter().filter_map(|&mv| special(mv)).any(is_misread)
    }

    pub fn compare(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        if !self.can_ask(query) {
            return Err(NoAnswer::Skipped);
        }
        let has_castling = query.moves.iter().any(|mv| mv.castling().is_some());
        let respells_castling =
            has_castling && self.takes_castling_respelt(query.position.variant());
        self.compare_as_spelt(&Query { respells_castling, ..query.clone() })
    }

    /// Whether it takes castling only in the notation of the other variant. That is settled on a
    /// plain board, since the other notation could make a wrong answer right by chance.
    fn takes_castling_respelt(&mut self, variant: Variant) -> bool {
        let is_chess960 = variant == Variant::Chess960;
        if self.abilities.is_person {
            return self.respells_castling && !is_chess960;
        }
        let (fen, line) = if is_chess960 {
            CASTLING[1]
        } else if self.abilities.takes_moves {
            CASTLING[0]
        } else {
            CASTLING[2]
        };
        let (usual, index) = (Query::of_line(&position(fen), line, 2), usize::from(is_chess960));
        if self.castling_respelt[index].is_none() {
            let (respelt, wrong) =
                (Query { respells_castling: true, ..usual.clone() }, self.wrong.clone());
            let mut is_right = |it| self.compare_as_spelt(it).is_ok_and(|it| !it.is_miscounted());
            let is_respelt = !is_right(&usual)
                && (is_right(&respelt) || (self.respells_castling && !is_chess960));
            // The spelling that it does not take is no fault of the engine's.
            (self.castling_respelt[index], self.wrong) = (Some(is_respelt), wrong);
        }
        self.castling_respelt[index] == Some(true)
    }

    fn compare_as_spelt(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        if query.depth == 1 && !self.abilities.counts_depth_one {
            let deeper = self.compare_as_spelt(&query.at_depth(2))?;
            return Ok(self.allow_for_known(deeper.at_depth_one().ok_or(NoAnswer::Skipped)?));
        }
        let ours = self.counter.divide(&query.target(), query.depth, &Monitor::default())?;
        let is_new = !self.answers.contains_key(query);
        if is_new {
            self.asked.push(query.clone());
            let answer = self.source.ask(query, ours.iter().map(|share| share.1).sum());
            if matches!(answer, Err(NoAnswer::Failed { .. })) {
                self.crashes.insert(query.clone());
            }
            let answer =
                answer.inspect_err(|_| _ = self.unanswered.get_or_insert(query.clone()))?;
            self.answers.insert(query.clone(), answer);
        }
        let mut answer = self.answers[query].clone();
        let has_lines = self.abilities.lists_moves && self.known.trust != Trust::Total;
        answer.moves = answer.moves.filter(|_| has_lines);
        if self.known.trust == Trust::Lines {
            answer.total = answer.sum().unwrap_or(answer.total);
        }
        let mut comparison = Comparison::new(query, answer, &ours);
        // Chess960 has two notations in use, and an engine may mix them.
        self.respells_castling |=
            comparison.respells_castling && query.position.variant() == Variant::Standard;
        self.omits_promotion_letters |= comparison.omits_promotion_letters;
        if is_new && comparison.differs() && !self.wrong.contains(query) {
            self.wrong.push(query.clone());
        }
        // Many engines list no moves at depth 1. Those of depth 2 serve, if they are as many.
        let can_borrow = has_lines && !self.abilities.is_person;
        if query.depth == 1 && comparison.answer.moves.is_none() && can_borrow {
            let borrowed = self.try_compare(&query.at_depth(2)).and_then(|it| it.at_depth_one());
            let fits = |it: &Comparison| it.answer.total == comparison.answer.total;
            comparison = borrowed.filter(fits).unwrap_or(comparison);
        }
        Ok(self.allow_for_known(comparison))
    }

    /// Leaves open only what the known faults do not give.
    fn allow_for_known(&self, mut comparison: Comparison) -> Comparison {
        let (known, seen) = (Hypothesis::from(self.known.mistakes), comparison.observation());
        if comparison.is_open
            && known.mistakes != Mistakes::NONE
            && comparison.expected <= MAX_PREDICTED
        {
            // An engine that would refuse a move of the query may answer anything.
            comparison.is_open = known.misfits(&seen).is_some_and(|it| it > 0);
            let off = known.predict(&seen).map_or(Vec::new(), |it| seen.off_moves(&it.0));
            let is_off = |mv: Uci| off.iter().any(|it| it.mv == mv);
            let is_unforeseen =
                |mv: Uci| off.iter().any(|it| it.mv == mv && it.yours.and(it.theirs).is_none());
            comparison.open_moves = comparison.differences.filtered(|it| is_unforeseen(it.1));
            comparison.open_shares.retain(|share| is_off(share.mv.into()));
        }
        if self.known.trust == Trust::Moves {
            comparison.open_shares.clear();
            comparison.is_open = !comparison.open_moves.is_empty();
        }
        comparison
    }

    /// For when a difference is already in hand, which a failure must not lose.
    pub(super) fn try_compare(&mut self, query: &Query) -> Option<Comparison> {
        if (self.is_worn_out() || self.crashes.contains(query)) && !self.has_answered(query) {
            return None;
        }
        self.compare(query).map_err(|failure| self.record(failure)).ok()
    }

    /// The comparison, if the engine answers wrongly.
    pub(super) fn failing(&mut self, query: &Query) -> Option<Comparison> {
        self.try_compare(query).filter(|it| it.is_open)
    }

    /// Whether the engine answers, and rightly.
    pub(super) fn is_right(&mut self, query: &Query) -> bool {
        self.try_compare(query).is_some_and(|it| !it.is_open)
    }

    /// Its count below one move of a tree, as if it had been asked for the position after that move.
    pub(super) fn below(&mut self, tree: &Query, mv: Move) -> Option<Comparison> {
        let (error, query) =
            (self.try_compare(tree)?.error_below(mv)?, tree.then(mv, tree.depth - 1));
        let ours = self.counter.divide(&query.target(), query.depth, &Monitor::default()).ok()?;
        let total = error.saturating_add_unsigned(ours.iter().map(|share| share.1).sum());
        Some(self.allow_for_known(Comparison::new(&query, Answer { total, moves: None }, &ours)))
    }

    /// How many of these queries an experiment can afford.
    pub(super) fn affords(&self, wanted: usize) -> usize {
        match (self.abilities.is_person, self.is_slow) {
            (true, _) => 1,
            (_, true) => wanted.div_ceil(3),
            _ => wanted,
        }
    }

    pub(super) fn has_answered(&self, query: &Query) -> bool {
        self.answers.contains_key(query)
    }

    pub(super) fn record(&mut self, failure: NoAnswer) {
        self.failures += match failure {
            NoAnswer::Skipped | NoAnswer::Unclear => return,
            NoAnswer::Failed { is_hang: true, .. } => MAX_FAILURES / 2,
            _ => 1,
        };
        self.failure.get_or_insert(failure);
    }

    pub(super) fn is_worn_out(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    /// Asks, even if the answer is known, with at least this reset before the query. The new answer
    /// takes the place of the old.
    pub(crate) fn ask_anew(&mut self, query: &Query, reset: Reset) -> Option<Comparison> {
        let (usual, earlier) = (self.source.set_reset(reset), self.answers.remove(query));
        self.crashes.remove(query);
        self.source.set_reset(reset.max(usual));
        let comparison = self.try_compare(query);
        self.source.set_reset(usual);
        if let Some(earlier) = earlier {
            self.answers.entry(query.clone()).or_insert(earlier);
        }
        comparison
    }

    /// From now on, with this reset between queries. What it has said without one is in doubt.
    pub(crate) fn distrust_answers(&mut self, reset: Reset) {
        self.source.set_reset(reset);
        self.answers.clear();
        self.crashes.clear();
        self.wrong.clear();
    }
}
