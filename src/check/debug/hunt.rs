//! What to ask an engine, in the hope of a wrong answer.

use crate::check::engine::Query;
use crate::check::suite::{Bundled, Case};
use crate::chess::{Position, Variant, sample};
use crate::random::Random;

/// One query for each bundled position, the likeliest to fail first. A query checks all shallower
/// depths along the way. An engine that makes 200,000 nodes a second is through the rules in about
/// a second, and through the whole list in half a minute.
pub fn bundled(variant: Option<Variant>, max_depth: Option<u32>) -> Vec<Query> {
    let parts = [
        (Bundled::RULES, 3, u128::MAX),
        (Bundled::STANDARD, 5, 200_000),
        (Bundled::RANDOM, 4, 12_000),
        (Bundled::CHESS960, 4, 12_000),
    ];
    parts
        .into_iter()
        .flat_map(|(bundled, depth, nodes)| {
            deepest(&bundled.suite(variant).cases, max_depth.unwrap_or(depth), nodes)
        })
        .collect()
}

/// The same for a person, who has to paste each answer.
pub fn few(max_depth: Option<u32>) -> Vec<Query> {
    let mut queries =
        deepest(&Bundled::STANDARD.suite(None).cases, max_depth.unwrap_or(5), 700_000);
    queries.rotate_left(1); // The start position shows the fewest faults.
    queries
}

fn deepest(cases: &[Case], max_depth: u32, max_nodes: u128) -> Vec<Query> {
    let query = |case: &Case| {
        let check = case
            .checks
            .iter()
            .rfind(|check| check.depth <= max_depth && check.nodes <= max_nodes)?;
        Some(Query::by_fen(&case.position, check.depth))
    };
    cases.iter().filter_map(query).collect()
}

/// Endless positions that are rich in rare moves: from games, and set up at random.
pub fn random(seed: u64, chess960: bool, unreachable: bool) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    let sample = move || match random.below(4) {
        0 => sample::from_play(&mut random, Variant::Standard),
        1 => sample::from_play(&mut random, Variant::Chess960),
        _ => sample::arbitrary(&mut random),
    };
    std::iter::repeat_with(sample).filter(move |position| {
        (chess960 || position.variant() == Variant::Standard)
            && (unreachable || position.is_ordinary())
    })
}
