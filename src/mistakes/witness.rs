//! A small position on which different mistakes give different counts.

use super::Mistakes;
use crate::chess::{Position, Variant};
use crate::mailbox::Board;
use crate::text::{Bundled, Case};
use std::sync::LazyLock;

static RULE_CASES: LazyLock<Vec<Case>> = LazyLock::new(|| Bundled::RULES.cases(None));

pub struct Witness {
    pub position: &'static Position,
    pub depth: u32,
    pub expected: u128,
    /// What each of the suspects would count, in their order.
    pub counts: Vec<i128>,
}

impl Witness {
    /// Into how many groups it splits the suspects.
    pub fn groups(&self) -> usize {
        let is_first = |&(index, count): &(usize, &i128)| !self.counts[..index].contains(count);
        self.counts.iter().enumerate().filter(is_first).count()
    }
}

/// The checks of the rules suite that split the suspects, shallowest first.
/// Every engine can be asked about them: they are ordinary positions of standard chess.
pub fn witnesses(suspects: &[Mistakes]) -> impl Iterator<Item = Witness> {
    let usable =
        |case: &&Case| case.position.variant() == Variant::Standard && case.position.is_ordinary();
    let checks = (1..=3)
        .flat_map(move |depth| RULE_CASES.iter().filter(usable).map(move |case| (case, depth)));
    let witness = |(case, depth): (&'static Case, u32)| {
        let board = Board::from(&case.position);
        let counts = suspects.iter().map(|mistakes| mistakes.count(&board, depth)).collect();
        let expected = case.checks.iter().find(|check| check.depth == depth)?.nodes;
        Some(Witness { position: &case.position, depth, expected, counts })
    };
    checks.filter_map(witness).filter(|witness| witness.groups() > 1)
}

/// The small position that best tells the candidates from each other and from a right engine.
pub fn best_witness(candidates: &[Mistakes]) -> Option<Witness> {
    let suspects = [candidates, &[Mistakes::default()]].concat();
    let mut best: Option<Witness> = None;
    for witness in witnesses(&suspects).take_while(|_| !candidates.is_empty()) {
        if best.as_ref().is_none_or(|best| witness.groups() > best.groups()) {
            let is_perfect = witness.groups() == suspects.len();
            best = Some(witness);
            if is_perfect {
                break;
            }
        }
    }
    best
}
