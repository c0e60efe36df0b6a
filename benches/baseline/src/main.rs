//! The yardstick for `benches/ratios.py`: perft with cozy-chess, as a program of its own.
//!
//! `baseline bulk|make DEPTH FEN` prints the nodes and the seconds.

use cozy_chess::Board;
use std::hint::black_box;
use std::time::Instant;

fn perft<const BULK: bool>(board: &Board, depth: u32) -> u64 {
    if depth == 0 {
        black_box(board);
        return 1;
    }
    let mut nodes = 0;
    if BULK && depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
        return nodes;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft::<BULK>(&next, depth - 1);
        }
        false
    });
    nodes
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, method, depth, fen] = &arguments[..] else {
        panic!("usage: baseline bulk|make DEPTH FEN")
    };
    let (board, depth) = (fen.parse().expect("a FEN"), depth.parse().expect("a depth"));
    let start = Instant::now();
    let nodes =
        if method == "bulk" { perft::<true>(&board, depth) } else { perft::<false>(&board, depth) };
    println!("{nodes} {}", start.elapsed().as_secs_f64());
}
