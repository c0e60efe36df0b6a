//! One answer of the engine, held against ours.

use super::{EngineMove, NoAnswer, PerftSource, Query};
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::count::Monitor;
use crate::perft::Counter;
use crate::text::output::Answer;
use std::collections::HashSet;

/// After this many crashes or hangs, the engine is asked nothing more.
const MOST_FAILURES: usize = 3;

/// How the engine's list of moves departs from the legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    pub missing: Vec<Move>,
    pub extra: Vec<Uci>,
    pub duplicated: Vec<Move>,
}

impl Differences {
    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn all(&self) -> impl Iterator<Item = Uci> {
        self.missing
            .iter()
            .chain(&self.duplicated)
            .map(|&mv| mv.into())
            .chain(self.extra.iter().copied())
    }
}

/// A legal move under which the engine's count is wrong.
#[derive(Clone, Copy, Debug)]
pub struct WrongShare {
    pub step: EngineMove,
    pub expected: u128,
    pub actual: i128,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub query: Query,
    /// The query's position after its moves.
    pub position: Position,
    pub answer: Answer,
    pub expected: u128,
    pub differences: Differences,
    /// In the engine's order.
    pub wrong_shares: Vec<WrongShare>,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.surplus() != 0 || !self.differences.is_empty() || !self.wrong_shares.is_empty()
    }

    /// By how much the engine's total is too high.
    pub fn surplus(&self) -> i128 {
        self.answer.total.saturating_sub_unsigned(self.expected)
    }
}

/// The state of one investigation.
pub struct Debugger<'a> {
    pub(super) source: &'a mut dyn PerftSource,
    pub(super) counter: &'a Counter,
    /// Hears of each step down the tree.
    pub(super) narrate: &'a dyn Fn(&Comparison),
    /// Whether the engine writes castling in the notation of the other variant.
    pub respells_castling: bool,
    /// Whether it prints the four promotions of a pawn alike.
    pub omits_promotion_letters: bool,
    /// The first failure that did not end the investigation.
    pub failure: Option<NoAnswer>,
    failures: usize,
}

impl<'a> Debugger<'a> {
    pub fn new(
        source: &'a mut dyn PerftSource,
        counter: &'a Counter,
        narrate: &'a dyn Fn(&Comparison),
    ) -> Debugger<'a> {
        Debugger {
            source,
            counter,
            narrate,
            respells_castling: false,
            omits_promotion_letters: false,
            failure: None,
            failures: 0,
        }
    }

    pub fn compare(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        let position = query.target();
        let shares = self.counter.divide(&position, query.depth, &Monitor::default())?;
        let expected = shares.iter().map(|share| share.1).sum();
        let mut answer = self.source.ask(query, expected)?;
        self.omits_promotion_letters |= add_promotion_letters(&mut answer, &shares);

        let (mut differences, mut wrong_shares, mut seen) =
            (Differences::default(), Vec::new(), HashSet::new());
        for &(text, actual) in answer.moves.iter().flatten() {
            let Some(mv) = text.find(&position) else {
                differences.extra.push(text);
                continue;
            };
            self.respells_castling |= text != mv.into();
            let expected =
                shares.iter().find(|share| share.0 == mv.into()).map_or(0, |share| share.1);
            if !seen.insert(mv) {
                differences.duplicated.push(mv);
            } else if u128::try_from(actual) != Ok(expected) {
                wrong_shares.push(WrongShare { step: EngineMove { mv, text }, expected, actual });
            }
        }
        if answer.moves.is_some() {
            differences.missing =
                position.legal_moves().into_iter().filter(|mv| !seen.contains(mv)).collect();
        }
        differences.extra.sort_by_cached_key(Uci::to_string);
        differences.extra.dedup();
        for moves in [&mut differences.missing, &mut differences.duplicated] {
            moves.sort_by_cached_key(Move::to_string);
            moves.dedup();
        }
        Ok(Comparison {
            query: query.clone(),
            position,
            answer,
            expected,
            differences,
            wrong_shares,
        })
    }

    /// For when a difference is already in hand, which a failure must not lose.
    pub(super) fn try_compare(&mut self, query: &Query) -> Option<Comparison> {
        if self.failures >= MOST_FAILURES {
            return None;
        }
        let record = |failure: NoAnswer, debugger: &mut Self| {
            if !matches!(failure, NoAnswer::Skipped) {
                debugger.failures += 1;
                debugger.failure.get_or_insert(failure);
            }
        };
        self.compare(query).map_err(|failure| record(failure, self)).ok()
    }

    /// The comparison, if the engine answers and is wrong.
    pub(super) fn failing(&mut self, query: &Query) -> Option<Comparison> {
        self.try_compare(query).filter(Comparison::differs)
    }

    /// A move as the engine would write it.
    pub(super) fn spell(&self, mv: Move) -> EngineMove {
        let mut step = EngineMove::from(mv);
        if let Some(castling) = mv.castling().filter(|_| self.respells_castling) {
            step.text.to =
                if step.text.to == castling.rook { castling.king_to } else { castling.rook };
        }
        step
    }
}

/// Four lines like `b7b8` are the four promotions. Each gets the letter that its count suggests.
fn add_promotion_letters(answer: &mut Answer, ours: &[(Uci, u128)]) -> bool {
    let (mut changed, Some(printed)) = (false, &mut answer.moves) else { return false };
    for bare in printed
        .iter()
        .map(|share| share.0)
        .filter(|text| text.promotion.is_none())
        .collect::<Vec<_>>()
    {
        let mut letters: Vec<_> =
            ours.iter().filter(|share| Uci { promotion: None, ..share.0 } == bare).collect();
        if letters.len() == 4 && printed.iter().filter(|share| share.0 == bare).count() == 4 {
            changed = true;
            for must_match in [true, false] {
                for share in printed.iter_mut().filter(|share| share.0 == bare) {
                    let fitting = letters
                        .iter()
                        .position(|letter| !must_match || u128::try_from(share.1) == Ok(letter.1));
                    share.0 = fitting.map_or(bare, |index| letters.remove(index).0);
                }
            }
        }
    }
    changed
}
