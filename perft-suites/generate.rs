//! Prints one of the seeded suites, with counts by cozy-chess. Our own perft has no part in them.
//!
//! `cargo run --release --example generate-suite -- chess960|random`

use perftwise::internals::{Random, sample};
use perftwise::{Position, Variant};

#[path = "../tests/all/cozy.rs"]
mod cozy;

/// A line goes one ply deeper while its last count is below this.
const ENOUGH_NODES: u64 = 2_500_000;

fn main() {
    let mut random = Random::new(2026);
    let suite = std::env::args().nth(1).unwrap_or_default();
    let mut lines: Vec<(String, Position)> = Vec::new();
    let summary = match suite.as_str() {
        "random" => {
            lines.extend(
                (0..400)
                    .map(|_| (String::new(), sample::from_play(&mut random, Variant::Standard))),
            );
            "Positions from seeded random games, from the opening to the endgame."
        }
        "chess960" => {
            for index in 0..60 {
                let (white, black) = (random.below(960) as u32, random.below(960) as u32);
                let (name, black) = if index < 30 {
                    (format!("# 960:{white}\n"), white)
                } else {
                    (format!("# 960:{white},{black}\n"), black)
                };
                lines
                    .push((name, Position::double_chess960(white, black).expect("both below 960")));
            }
            // Only a castling right makes a position differ from standard chess.
            let games =
                std::iter::repeat_with(|| sample::from_play(&mut random, Variant::Chess960));
            let castling = games.filter(|position| !position.castling_rooks().is_empty());
            lines.extend(castling.take(140).map(|position| (String::new(), position)));
            "Chess960 and double Chess960: starts, and positions from seeded random games."
        }
        _ => panic!("name a suite: chess960 or random"),
    };
    println!("# {summary}\n# Written by generate.rs. Counts by cozy-chess 0.3.4.\n");
    for (name, position) in lines {
        let board = cozy::board(&position).expect("cozy-chess accepts what a game can reach");
        print!("{name}{position}");
        for depth in 1..=8 {
            let nodes = cozy::perft(&board, depth);
            print!(" ;D{depth} {nodes}");
            if nodes >= ENOUGH_NODES || nodes == 0 {
                break;
            }
        }
        println!();
    }
}
