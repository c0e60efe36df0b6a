//! The findings of a run. Each wrong answer stays open until one of them reproduces it.

use super::debugger::{MAX_PREDICTED, Trust};
use super::descent::Descent;
use super::fact::Fact;
use super::moves::special;
use super::part::Part;
use super::{Comparison, Debugger, Differences, Finding, Query};
use crate::mistakes::{Hypothesis, Mistakes};
use crate::text::order::Order;

/// One answer is searched for so many faults.
const MAX_PER_ANSWER: usize = 3;

#[derive(Default)]
pub struct Faults {
    /// Until they are ranked, in the order in which they were found, and some may be the work of
    /// another.
    pub all: Vec<Finding>,
    /// The wrong answers that a finding's own experiments got, with the wrong move that they kept.
    own: Vec<Query>,
}

impl Faults {
    /// Looks for the causes of a wrong answer, and returns the place of the first in
    /// [`Faults::all`]. What is not needed for the stage is left out once it `is_late`.
    pub fn add(
        &mut self,
        debugger: &mut Debugger<'_>,
        query: &Query,
        is_late: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let mut first = None;
        for _ in 0..if debugger.abilities.is_person { 1 } else { MAX_PER_ANSWER } {
            let (count, mut comparison) = (self.all.len(), debugger.try_compare(query)?);
            // Beside known mistakes, nothing can be said of a tree that is too large to play out.
            comparison.is_open &=
                debugger.known.mistakes == Mistakes::NONE || comparison.expected <= MAX_PREDICTED;
            let cause = match comparison.is_open {
                true => self.cause(debugger, comparison, is_late),
                false => self.by_mistakes(&comparison),
            };
            first = first.or(cause);
            if self.all.len() == count || is_late() {
                break;
            }
        }
        first
    }

    /// The first finding whose mistakes are at work in an answer that they all account for.
    fn by_mistakes(&self, comparison: &Comparison) -> Option<usize> {
        let seen = (comparison.expected <= MAX_PREDICTED).then(|| comparison.observation())?;
        self.all.iter().position(|finding| {
            let own =
                Hypothesis::from(finding.mistakes.iter().copied().take(1).collect::<Mistakes>());
            own.predict(&seen).is_some_and(|it| it.1 != comparison.expected as i128)
        })
    }

    fn cause(
        &mut self,
        debugger: &mut Debugger<'_>,
        comparison: Comparison,
        is_late: &dyn Fn() -> bool,
    ) -> Option<usize> {
        let mut descent = match debugger.abilities.is_person {
            true => debugger.descend_with_person(comparison)?,
            false => debugger.descend(Descent::at(comparison)),
        };
        let last = &mut descent.last;
        let uncovered = self.uncovered(last);
        if let Some(wrong) = last.open_moves.each().next().filter(|_| uncovered.is_empty()) {
            return self.all.iter().position(|it| it.covers(&last.position, wrong));
        }
        last.open_moves = uncovered;
        let (finding, own) = debugger.investigate(descent, is_late)?;
        self.own.extend(own);
        let earlier = self.all.iter().position(|it| it.may_cause(&finding));
        // A finding with one stage is worth keeping beside one that has several.
        let is_sharper = |at: &usize| self.all[*at].stage().is_none() && finding.stage().is_some();
        Some(earlier.filter(|at| !is_sharper(at)).unwrap_or_else(|| self.push(debugger, finding)))
    }

    /// The wrong moves of a FEN's list that no finding predicts. One with a known mistake has had
    /// its say already, and exactly.
    fn uncovered(&self, last: &Comparison) -> Differences {
        let is_covered = |wrong| {
            self.all.iter().any(|it| it.mistakes.is_empty() && it.covers(&last.position, wrong))
        };
        last.open_moves.filtered(|wrong| !(last.query.moves.is_empty() && is_covered(wrong)))
    }

    /// Adds a finding, and lets the search for the next allow for it.
    pub(super) fn push(&mut self, debugger: &mut Debugger<'_>, finding: Finding) -> usize {
        let known = &mut debugger.known;
        let is_exact = finding.mistakes.iter().all(|it| !it.mistake.depends_on_order());
        if let Some(&bug) = finding.mistakes.first().filter(|_| is_exact) {
            known.mistakes = known.mistakes.with(bug);
        } else if finding.is_in(Part::Printer) {
            known.trust = Trust::Total;
        } else if finding.has(|it| matches!(it, Fact::WrongSum(_))) && known.trust != Trust::Moves {
            known.trust = Trust::Lines;
        } else if finding.has(|it| matches!(it, Fact::Follows(..) | Fact::OtherDepth(_))) {
            known.trust = Trust::Moves;
        } else if finding.is_in(Part::MoveReader) {
            known.misread.extend(finding.culprit.as_ref().and_then(|it| special(it.1)));
        }
        self.all.push(finding);
        self.all.len() - 1
    }

    /// The places of the faults that are known to be distinct, the one to mend first at the front.
    pub(super) fn distinct(&self) -> Vec<usize> {
        let can_wait = |it: &Finding| !it.descent.last.differs() || it.is_in(Part::MoveReader);
        let mut ranked: Vec<_> = (0..self.all.len()).collect();
        ranked.order_by_key(|&at| {
            let it = &self.all[at];
            (!it.is_about_every_fen(), it.is_in(Part::Printer), can_wait(it), it.stage().is_none())
        });
        let mut distinct: Vec<usize> = Vec::new();
        for at in ranked {
            if !distinct.iter().any(|&it| self.all[it].may_cause(&self.all[at])) {
                distinct.push(at);
            }
        }
        distinct
    }

    /// Keeps only the distinct faults, in that order.
    pub(super) fn rank(&mut self) {
        let order = self.distinct();
        let mut all: Vec<_> = self.all.drain(..).map(Some).collect();
        self.all = order.into_iter().filter_map(|at| all[at].take()).collect();
        self.raise_doubts();
        self.all.order_by_key(|it| it.is_in_doubt);
    }

    /// Puts each finding in doubt that an earlier one may reach. Most controls are FENs, so a
    /// fault in reading them may reach an earlier finding too.
    pub fn raise_doubts(&mut self) {
        for at in (0..self.all.len()).rev() {
            let counts = |&(other, it): &(usize, &Finding)| {
                other < at || (other > at && it.is_in(Part::FenReader))
            };
            if self.all.iter().enumerate().filter(counts).any(|it| it.1.reaches(&self.all[at])) {
                self.all[at].doubt();
            }
        }
    }

    /// The wrong answers of the run that no finding reproduces.
    pub(super) fn open(&self, debugger: &mut Debugger<'_>) -> Vec<Comparison> {
        let trust = std::mem::take(&mut debugger.known.trust);
        debugger.known.trust = if trust == Trust::Moves { Trust::Everything } else { trust };
        let is_open = |it: &Comparison| {
            let has_only_wrong_moves =
                it.query.depth == 1 && it.answer.adds_up() && it.open_shares.is_empty();
            let is_covered =
                has_only_wrong_moves && !it.open_moves.is_empty() && self.uncovered(it).is_empty();
            let is_own = self.own.contains(&it.query)
                && (it.query.depth > 1 || !it.query.moves.is_empty() || it.open_moves.is_empty());
            !is_covered && !is_own
        };
        let wrong = debugger.wrong.clone();
        let open = wrong.iter().filter_map(|it| debugger.failing(it)).filter(is_open).collect();
        debugger.known.trust = trust;
        open
    }
}
