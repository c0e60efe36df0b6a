//! What is different when a person pastes the answers. They answer few queries, may stop at any
//! time, and may slip. So every paste is evidence, and none is enough alone.

use super::case::Case;
use super::catalogue::Fit;
use crate::debug::descent::Descent;
use crate::debug::fact::Fact;
use crate::debug::{Comparison, Debugger, Finding, Query, Reset};
use crate::mistakes::Examined;

/// How many explanations that fit, but are not borne out, are named.
const MAX_SUSPECTS: usize = 3;

impl Debugger<'_> {
    /// All the pastes so far, held against the catalogue.
    pub(in crate::debug) fn examine_pastes(&self) -> Option<Examined> {
        self.diagnoses.of(self.source.evidence(), self.counter)
    }

    /// `None` if the wrong answer was a slip, and the engine is right.
    pub(in crate::debug) fn descend_with_person(
        &mut self,
        mut wrong: Comparison,
    ) -> Option<Descent> {
        if wrong.answer.moves.is_some() && !wrong.answer.adds_up() {
            wrong = self.ask_again(wrong, "The lines of that paste do not add up to its total. Please run it again, and paste all of it.")?;
        }
        let examined = self.examine_pastes().unwrap_or_default();
        // Where there is no wrong line to follow, or every line is wrong, the catalogue is asked first.
        let has_guide =
            wrong.answer.moves.is_some() && 10 * wrong.wrong_shares.len() <= 9 * wrong.listed.len();
        if let Some(witness) =
            examined.witness.as_ref().filter(|_| !has_guide && examined.borne_out().is_empty())
        {
            self.source.give_reason("This position puts the mistakes that fit to the test.");
            wrong =
                self.failing(&Query::by_fen(&witness.root.start, witness.depth)).unwrap_or(wrong);
        }
        let named = self.examine_pastes().map_or(Vec::new(), |it| it.borne_out());
        let mut descent = Descent::at(wrong);
        if named.is_empty() || named.iter().any(|it| it.break_rules()) {
            descent = self.descend(descent);
        }
        if !self.is_confirmed() {
            let again = self.ask_again(
                descent.last.clone(),
                "No other count was wrong. Please run this one again, to rule out a slip.",
            )?;
            descent = if again.is_like(&descent.last) {
                descent
            } else {
                self.descend(Descent::at(again))
            };
        }
        Some(descent)
    }

    /// The later answer holds. `None` if that is right.
    fn ask_again(&mut self, wrong: Comparison, reason: &'static str) -> Option<Comparison> {
        self.source.give_reason(reason);
        let again = self.ask_anew(&wrong.query, Reset::NewProcess);
        self.is_repeated |= again.as_ref().is_some_and(|it| it.is_like(&wrong));
        Some(again.unwrap_or(wrong)).filter(|it| it.is_open)
    }

    /// Whether more than one paste shows a fault, or one paste in a way that no slip would.
    pub(super) fn is_confirmed(&mut self) -> bool {
        let wrong = self.wrong.clone();
        !self.abilities.is_person
            || self.is_repeated
            || wrong.iter().filter(|it| self.failing(it).is_some()).count() > 1
            || self.examine_pastes().is_some_and(|it| !it.borne_out().is_empty())
    }

    /// A finding, if the nodes of a paste are right and the columns beside them are not.
    pub(in crate::debug) fn check_statistics(&mut self, right: &Comparison) -> Option<Finding> {
        self.source.evidence().iter().find(|it| !it.statistics.is_empty())?;
        self.examine_pastes().filter(|it| it.has_wrong_statistics)?;
        let mut case = Case::new(self, Descent::at(right.clone()), right.clone(), &|| false);
        case.learn(Fact::WrongStatistics);
        case.name_mistakes();
        case.add_leads();
        Some(case.finding)
    }
}

impl Case<'_, '_> {
    pub fn fit_pastes(&mut self) -> Option<Fit> {
        let examined = self.debugger.examine_pastes()?;
        let rivals: Vec<_> =
            examined.borne_out().into_iter().filter(|it| self.allows(it)).collect();
        // The steps of one descent all show the same wrong move, so they are one piece of evidence.
        let steps = &self.finding.descent.steps;
        let is_complete = !rivals.first()?.break_rules() || examined.wrong > steps.len() + 1;
        self.finding.narrower =
            examined.candidates.first().and_then(|it| it.narrower.first().copied());
        Some(Fit { rivals, answers: examined.wrong, is_complete })
    }

    /// Adds what the pastes hint at, and the query that went unanswered.
    pub fn add_leads(&mut self) -> Option<()> {
        let examined = self.is_person().then(|| self.debugger.examine_pastes())??;
        let finding = &mut self.finding;
        let stale = self.debugger.source.evidence().iter().find_map(|it| it.root.stale.as_ref());
        finding.clues.extend(stale.map(|it| it.objection()));
        if finding.mistakes.is_empty() {
            let exact = examined.candidates.iter().map(|it| it.mistakes);
            finding.suspects = exact.chain(examined.possible).take(MAX_SUSPECTS).collect();
            finding.clues.extend(examined.clues.into_iter().filter(|_| {
                finding.descent.steps.is_empty() && finding.shown.differences.is_empty()
            }));
        }
        // Of a total that nothing fits, the divide tells more than any other query.
        let needs_divide = finding.small.answer.moves.is_none()
            && finding.small.is_open
            && finding.suspects.is_empty();
        let next =
            needs_divide.then(|| finding.small.query.clone()).or(self.debugger.unanswered.clone());
        finding.next = next.filter(|_| finding.stage().is_none());
        Some(())
    }
}
