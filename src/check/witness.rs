//! A small position on which different mistakes give different counts.

use super::catalogue::Mistakes;
use super::suite::{Bundled, Case};
use crate::chess::{Position, Variant};
use crate::mailbox::Board;
use once_cell::sync::Lazy;

static RULE_CASES: Lazy<Vec<Case>> = Lazy::new(|| Bundled::RULES.suite(None).cases);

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
        self.counts.iter().collect::<std::collections::BTreeSet<_>>().len()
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
