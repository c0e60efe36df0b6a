//! An answer that a new process does not give. Something is kept from one count to the next.

use super::case::Case;
use crate::chess::Square;
use crate::debug::descent::Descent;
use crate::debug::fact::{Fact, Term};
use crate::debug::plan::position;
use crate::debug::{Comparison, Debugger, Finding, Query, Reset};

/// Pairs of trees in which one move leads to two positions that differ in one term alone.
const TWINS: [(Term, [(&str, u32); 2]); 4] = [
    (Term::Depth, [("k7/8/8/8/8/8/8/7K w - - 0 1", 3), ("k7/8/8/8/8/8/8/7K w - - 0 1", 4)]),
    (Term::Side, [("1k6/8/8/8/8/8/6R1/7K w - - 0 1", 3), ("k7/8/8/8/8/8/6R1/6K1 b - - 0 1", 3)]),
    (
        Term::EnPassant,
        [("7k/8/8/8/3p4/8/4P3/K7 w - - 0 1", 3), ("7k/8/8/8/3p4/4P3/8/K7 w - - 0 1", 3)],
    ),
    (
        Term::Right(Square::H8),
        [("4k2r/8/8/8/8/8/8/K7 w k - 0 1", 3), ("4k2r/8/8/8/8/8/8/K7 w - - 0 1", 3)],
    ),
];

impl Debugger<'_> {
    /// Whether it answers the same when it is asked anew, where that can show anything.
    pub(super) fn repeats(&mut self, wrong: &Comparison) -> Option<bool> {
        let is_new = self.abilities.restarts_each_time || self.abilities.is_person;
        (!is_new)
            .then(|| self.ask_anew(&wrong.query, Reset::NewProcess))?
            .map(|it| it.is_like(wrong))
    }

    pub(super) fn look_at_history(
        &mut self,
        descent: Descent,
        is_late: &dyn Fn() -> bool,
    ) -> Option<(Finding, Vec<Query>)> {
        let (first, last) = (descent.first().query.clone(), descent.last.clone());
        let at = self.asked.iter().position(|query| *query == last.query).unwrap_or(0);
        let latest =
            |test: fn(&Query) -> bool| self.asked[..at].iter().rfind(|it| test(it)).cloned();
        let earlier = [
            latest(|_| true),
            latest(|it| it.target().en_passant().is_some()),
            latest(|it| !it.target().castling_rooks().is_empty()),
        ];
        let earlier = earlier.into_iter().flatten().map(|it| (it, last.query.clone(), None));
        let twins = TWINS.map(|(term, pair)| {
            let [one, other] = pair.map(|(fen, depth)| Query::by_fen(&position(fen), depth));
            (one, other, Some(term))
        });
        // A table spoils counts and no list of moves. If no term is in its key, each pair fails.
        let twins = twins.into_iter().filter(|_| last.differences.is_empty());
        let mut spoilt: Vec<_> = twins
            .filter_map(|it| Some((self.spoilt(&it.0, &it.1, Reset::Position)?, it)))
            .collect();
        if spoilt.len() != 1 {
            spoilt.clear();
            spoilt.extend(
                earlier
                    .into_iter()
                    .find_map(|it| Some((self.spoilt(&it.0, &it.1, Reset::Position)?, it))),
            );
        }
        // Only a table keeps a fault that a new game mends. Anything else is how the engine is used.
        let is_quirk = spoilt.first().is_some_and(|(_, (before, query, term))| {
            term.is_none()
                && !self.needs_new_game
                && self.spoilt(before, query, Reset::NewGame).is_none()
        });
        self.needs_new_game |= is_quirk;
        self.distrust_answers(if is_quirk { Reset::NewGame } else { Reset::NewProcess });
        self.abilities.restarts_each_time = !is_quirk;
        if let Some(still) = self.failing(&first) {
            let descent = self.descend(Descent::at(still));
            return self.investigate(descent, is_late);
        }
        let (wrong, cause) = spoilt
            .pop()
            .map_or((last, None), |(wrong, (before, _, term))| (wrong, Some((before, term))));
        let mut case = Case::new(self, Descent::at(wrong.clone()), wrong.clone(), is_late);
        case.learn(Fact::Varies);
        match cause {
            Some((before, _)) if wrong.query.depth == 1 => case.learn(Fact::ListSpoiltBy(before)),
            Some((before, term)) => case.learn(Fact::CountSpoiltBy(before, term)),
            None => None,
        };
        (!is_quirk).then_some((case.finding, case.own))
    }

    /// Its answer right after another query, if that is wrong and a new process is right.
    fn spoilt(&mut self, before: &Query, query: &Query, reset: Reset) -> Option<Comparison> {
        self.ask_anew(before, Reset::NewProcess)?;
        let wrong = self.ask_anew(query, reset).filter(|it| it.is_open)?;
        self.ask_anew(query, Reset::NewProcess).filter(|it| !it.is_open).map(|_| wrong)
    }
}
