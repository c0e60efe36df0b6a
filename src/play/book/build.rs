//! Making a book from games.

use super::{Book, key};
use crate::chess::{Color, Move, Position};
use crate::play::pgn::Record;
use std::collections::BTreeMap;

/// The points that each move of each position has earned.
#[derive(Default)]
pub struct Builder(BTreeMap<(u64, u16), u64>);

impl Builder {
    /// A move earns 2 for a win and 1 for a draw or an unknown result. One that only lost is left out.
    pub fn add_game(&mut self, record: &Record, max_plies: usize) {
        for (position, &mv) in
            record.game.positions().iter().zip(record.game.moves()).take(max_plies)
        {
            match (record.result, position.side_to_move()) {
                ("1-0", Color::White) | ("0-1", Color::Black) => self.add(position, mv, 2),
                ("1-0" | "0-1", _) => {}
                _ => self.add(position, mv, 1),
            }
        }
    }

    pub fn add(&mut self, position: &Position, mv: Move, points: u64) {
        *self.0.entry((key::key(position), key::code(mv))).or_default() += points;
    }

    pub fn finish(self) -> Book {
        let mut entries: Vec<_> = self.0.into_iter().collect();
        let mut bytes = Vec::new();
        for moves in entries.chunk_by_mut(|a, b| a.0.0 == b.0.0) {
            moves.sort_by_cached_key(|&(_, points)| u64::MAX - points);
            // A weight has 16 bits, so a popular position's points are scaled down together.
            let scale = moves[0].1.div_ceil(u16::MAX.into());
            for &((key, code), points) in &*moves {
                let entry = u128::from(key) << 64
                    | u128::from(code) << 48
                    | u128::from(points.div_ceil(scale)) << 32;
                bytes.extend(entry.to_be_bytes());
            }
        }
        Book(bytes)
    }
}
