//! An engine on our library, to try `bench` on: `timed-engine WORD...`.
//!
//! - `make` makes every leaf. Otherwise it counts in bulk.
//! - `hash` keeps a table for ever, and `cleared-hash` for one count.
//! - `threads` deals the first moves out to every core. It cannot have a table too.
//! - `slower` makes its rate 15% lower.
//! - `generate:KIND` and `make:KIND` plant a slow path for one of the kinds of `--profile`.

use perftwise::{Move, PieceKind, Position};
use std::collections::HashMap;
use std::hint::black_box;
use std::thread;
use std::time::Instant;

#[derive(Clone)]
struct Engine {
    is_slower: bool,
    makes_leaves: bool,
    table: Option<HashMap<(u64, u32), u64>>,
    slow_generation: Option<String>,
    slow_make: Option<String>,
}

fn is_of_kind(position: &Position, mv: Move, kind: &str) -> bool {
    match kind {
        "sliders" => [PieceKind::Bishop, PieceKind::Rook, PieceKind::Queen].contains(&mv.piece()),
        "captures" => position.captured_by(mv).is_some(),
        "checks" => position.gives_check(mv),
        "promotions" => mv.promotion().is_some(),
        "castling" => mv.castling_rook().is_some(),
        "en-passant" => mv.is_en_passant(),
        _ => false,
    }
}

impl Engine {
    /// Wastes the time of about this many quiet positions.
    fn waste(&self, position: &Position, positions: f64) {
        let calls = positions * if self.makes_leaves { 12.0 } else { 4.0 };
        (0..calls as u32).for_each(|_| _ = black_box(black_box(position).count_moves()));
    }

    fn perft(&mut self, position: &Position, depth: u32) -> u64 {
        let key = (position.key(), depth);
        if depth == 0 {
            black_box(position);
            return 1;
        } else if let Some(&nodes) =
            self.table.as_ref().filter(|_| depth > 1).and_then(|it| it.get(&key))
        {
            return nodes;
        }
        let moves = position.legal_moves();
        if let Some(kind) = &self.slow_generation {
            let of_kind =
                || moves.iter().filter(|&&mv| is_of_kind(position, mv, kind)).count() as f64;
            let amount = match kind.as_str() {
                "checks" => 3.0 * position.checkers().len() as f64,
                "pins" => 2.0 * position.pinned(position.side_to_move()).len() as f64,
                "sliders" => of_kind() / 8.0,
                "captures" | "promotions" => of_kind() / 3.0,
                _ => 2.0 * of_kind(),
            };
            self.waste(position, amount);
        }
        if depth == 1 && !self.makes_leaves {
            return moves.len() as u64;
        }
        let nodes = moves.iter().map(|&mv| self.below(position, mv, depth - 1)).sum();
        self.table.as_mut().filter(|_| depth > 1).map(|it| it.insert(key, nodes));
        nodes
    }

    fn below(&mut self, position: &Position, mv: Move, depth: u32) -> u64 {
        if self.slow_make.as_ref().is_some_and(|kind| is_of_kind(position, mv, kind)) {
            // Bulk counting makes only one move in twenty.
            self.waste(position, if self.makes_leaves { 1.5 } else { 30.0 });
        }
        self.perft(&position.after(mv), depth)
    }

    fn divide(&mut self, position: &Position, moves: &[Move], depth: u32) -> Vec<u64> {
        let start = Instant::now();
        let shares = moves.iter().map(|&mv| self.below(position, mv, depth - 1)).collect();
        let end = start + start.elapsed().div_f64(if self.is_slower { 0.85 } else { 1.0 });
        while Instant::now() < end {}
        shares
    }

    /// Each thread gets a fixed part, so one that shares its core holds the others up.
    fn divide_on_threads(&self, position: &Position, moves: &[Move], depth: u32) -> Vec<u64> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let parts = moves.chunks(moves.len().div_ceil(cores).max(1));
            let spawn = |part| scope.spawn(move || self.clone().divide(position, part, depth));
            let threads: Vec<_> = parts.map(spawn).collect();
            threads.into_iter().flat_map(|it| it.join().expect("a count does not panic")).collect()
        })
    }
}

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| words.iter().any(|it| it == word);
    let after = |prefix| words.iter().find_map(|it| Some(it.strip_prefix(prefix)?.to_owned()));
    let mut engine = Engine {
        is_slower: has("slower"),
        makes_leaves: has("make"),
        table: (has("hash") || has("cleared-hash")).then(HashMap::new),
        slow_generation: after("generate:"),
        slow_make: after("make:"),
    };
    let mut position = Position::start();
    for line in std::io::stdin().lines().map_while(Result::ok) {
        if let Some(fen) = line.strip_prefix("position fen ") {
            position = fen.parse().unwrap_or(position);
        } else if let Some(Ok(depth @ 1..)) = line.strip_prefix("go perft ").map(str::parse) {
            engine.table.iter_mut().filter(|_| has("cleared-hash")).for_each(HashMap::clear);
            let moves = position.legal_moves();
            let shares = if has("threads") {
                engine.divide_on_threads(&position, &moves, depth)
            } else {
                engine.divide(&position, &moves, depth)
            };
            moves.iter().zip(&shares).for_each(|(mv, nodes)| println!("{mv}: {nodes}"));
            println!("Nodes searched: {}", shares.iter().sum::<u64>());
        } else if line == "uci" {
            println!("id name Timed\nuciok");
        } else if line == "isready" {
            println!("readyok");
        } else if line == "quit" {
            break;
        }
    }
}
