//! The positions that the property tests run on.

use perftwise::internals::{Counter, LeafTally, Monitor, Random, Settings, sample};
use perftwise::{Position, Variant};

/// Standard games, Chess960 games and arbitrary positions, in the ratio 1:1:2.
pub fn positions(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    (0..count).map(move |index| match index % 4 {
        0 => sample::from_play(&mut random, Variant::Standard),
        1 => sample::from_play(&mut random, Variant::Chess960),
        _ => sample::arbitrary(&mut random),
    })
}

/// A position for each rare rule.
pub fn rules_suite() -> impl Iterator<Item = Position> {
    let lines = include_str!("../../perft-suites/rules.epd").lines();
    lines.filter_map(|line| line.split_once(';')).map(|(fen, _)| fen.parse().unwrap())
}

pub fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().iter().map(|&mv| position.after(mv)).collect()
}

pub fn count_by<T: LeafTally>(settings: Settings, position: &Position, depth: u32) -> T {
    Counter::new(settings).unwrap().count(position, depth, &Monitor::default()).unwrap()
}
