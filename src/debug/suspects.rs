//! Which mistakes of the catalogue would answer just as the engine did.

use super::descent::Descent;
use super::{Comparison, Debugger, NoAnswer, PerftSource, Query};
use crate::mailbox::Board;
use crate::mistakes::witness::witnesses;
use crate::mistakes::{Mistake, Mistakes};
use crate::perft::Counter;
use crate::text::output::Answer;

/// The largest tree that is played out under every mistake.
const MOST_NODES: u128 = 300_000;
/// How many further positions a lone suspect must get right.
const CONFIRMATIONS: usize = 6;

/// An engine whose only fault is this mistake.
struct Model<'a> {
    mistakes: Mistakes,
    counter: &'a Counter,
}

impl PerftSource for Model<'_> {
    fn ask(&mut self, query: &Query, _: u128) -> Result<Answer, NoAnswer> {
        let (variant, mut board) = (query.position.variant(), Board::from(&query.position));
        for step in &query.moves {
            board = self.mistakes.play(&board, step.mv.into(), variant).ok_or(NoAnswer::Skipped)?;
        }
        let printed = if self.mistakes.are_arithmetic() {
            self.mistakes.divide_fast(self.counter, &query.target(), query.depth)
        } else {
            self.mistakes.divide(&board, variant, query.depth)
        };
        let (moves, total) = printed?;
        Ok(Answer { total, moves: Some(moves) })
    }
}

impl Debugger<'_> {
    /// The mistakes that fit the failing query, less those that other positions rule out.
    pub(super) fn suspects(&mut self, failing: &Comparison) -> Vec<Mistake> {
        let mut fitting: Vec<Mistake> =
            Mistake::ALL.iter().copied().filter(|&mistake| self.fits(mistake, failing)).collect();
        // Overflow has no small witness.
        if self.source.is_person() || fitting.is_empty() || fitting == [Mistake::Overflow] {
            return fitting;
        }
        let mut sets: Vec<Mistakes> = fitting.iter().map(|&mistake| mistake.into()).collect();
        sets.push(Mistakes::default());
        let mut confirmations = 0;
        for witness in witnesses(&sets) {
            let predicted = |mistake: Mistake| {
                witness.counts[sets.iter().position(|set| set.has(mistake)).unwrap_or(0)]
            };
            let Some(&first) = fitting.first() else { break };
            let is_split = fitting.iter().any(|&mistake| predicted(mistake) != predicted(first));
            let is_test = confirmations < CONFIRMATIONS
                && u128::try_from(predicted(first)) != Ok(witness.expected);
            if !is_split && !is_test {
                continue;
            }
            let Some(heard) = self.try_compare(&Query::by_fen(witness.position, witness.depth))
            else {
                continue;
            };
            confirmations += 1;
            // An answer that nothing predicts comes from a second fault, and rules nothing out.
            if heard.surplus() == 0
                || fitting.iter().any(|&mistake| predicted(mistake) == heard.answer.total)
            {
                fitting.retain(|&mistake| predicted(mistake) == heard.answer.total);
            }
        }
        fitting
    }

    fn fits(&self, mistake: Mistake, failing: &Comparison) -> bool {
        let mistakes = Mistakes::from(mistake);
        if failing.expected > MOST_NODES {
            return mistake == Mistake::Overflow
                && failing.surplus() % (1 << 32) == 0
                && failing.surplus() != 0;
        }
        let mut model = Model { mistakes, counter: self.counter };
        let Ok(predicted) =
            Debugger::new(&mut model, self.counter, &|_| {}).compare(&failing.query)
        else {
            return false;
        };
        let shares = |comparison: &Comparison| {
            let mut shares: Vec<_> = comparison
                .wrong_shares
                .iter()
                .map(|share| (share.step.mv.to_string(), share.actual))
                .collect();
            shares.sort_by_cached_key(|share| share.0.clone());
            shares
        };
        predicted.answer.total == failing.answer.total
            && (failing.answer.moves.is_none()
                || (predicted.differences == failing.differences
                    && shares(&predicted) == shares(failing)))
    }

    /// Carries a descent on with an engine that has this mistake, prints moves and takes them.
    pub(super) fn reenact(&self, mistake: Mistake, observed: &Descent) -> Option<Descent> {
        let mut model = Model { mistakes: mistake.into(), counter: self.counter };
        let mut debugger = Debugger::new(&mut model, self.counter, &|_| {});
        let start = debugger.failing(&observed.last.query)?;
        let mut descent = debugger.descend(start);
        descent.line.splice(..0, observed.line.iter().copied());
        Some(descent)
    }
}
