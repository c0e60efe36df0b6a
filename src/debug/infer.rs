//! Which moves are wrong, when the engine prints only how many it has.

use super::{Comparison, Debugger, Differences, EngineMove, Query};
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::mailbox::{Board, Laws};
use crate::reasons::{Rule, why_illegal, why_legal};
use std::collections::BTreeMap;

impl Debugger<'_> {
    /// `last` is at depth 1. The result is empty unless it accounts for the whole difference.
    pub(super) fn infer(&mut self, last: &Comparison, shrunk: Option<&Query>) -> Differences {
        let surplus = last.surplus();
        if surplus < 0 && self.source.takes_moves() && !self.source.is_person() {
            let missing: Vec<Move> = last
                .position
                .legal_moves()
                .into_iter()
                .filter(|&mv| self.refuses(&last.query, self.spell(mv)))
                .collect();
            if missing.len() as i128 == -surplus {
                return Differences { missing, ..Differences::default() };
            }
        }
        // With few pieces left, there are few moves to choose from.
        let small = shrunk.and_then(|query| self.try_compare(query));
        let seen = small.as_ref().unwrap_or(last);
        if let Some(guess) = only_group(&seen.position, seen.surplus()) {
            let missing: Vec<Move> =
                guess.iter().filter_map(|text| text.find(&last.position)).collect();
            if surplus < 0 && missing.len() as i128 == -surplus {
                return Differences { missing, ..Differences::default() };
            } else if missing.is_empty() && guess.len() as i128 == surplus {
                return Differences { extra: guess, ..Differences::default() };
            }
        }
        Differences::default()
    }

    fn refuses(&mut self, parent: &Query, step: EngineMove) -> bool {
        self.try_compare(&parent.then(step, 1))
            .is_some_and(|child| self.was_refused(parent, &child))
    }
}

/// Sorts the moves by the rule that allows or forbids them. If exactly one rule covers as many moves
/// as are missing or too many, those are the moves.
fn only_group(position: &Position, surplus: i128) -> Option<Vec<Uci>> {
    let mut groups: BTreeMap<Rule, Vec<Uci>> = BTreeMap::new();
    if surplus < 0 {
        for mv in position.legal_moves() {
            // Plain moves are on every board, so their number fitting would be mere chance.
            let rule = why_legal(position, mv).rule;
            if !matches!(rule, Rule::Movement | Rule::KingSafety | Rule::PawnPush) {
                groups.entry(rule).or_default().push(mv.into());
            }
        }
    } else {
        for mv in Board::from(position).pseudo_legal_moves(&Laws) {
            let text = mv.to_uci(position.variant());
            if let Some(reason) = why_illegal(position, text) {
                groups.entry(reason.rule).or_default().push(text);
            }
        }
    }
    let mut fitting =
        groups.into_values().filter(|group| group.len() as u128 == surplus.unsigned_abs());
    fitting.next().filter(|_| fitting.next().is_none())
}
