// perft.rs: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: rustc --edition 2021 -O perft.rs
// Check: perftwise debug --engine "./perft"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "./perft"

use std::io::{self, Write};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

// FILL IN 1: your types. If you have them already, `use` them under these names.
#[derive(Clone)]
struct Position {
    // The pieces, the side to move, the castling rights and the en-passant square.
}

#[derive(Clone, Copy)]
struct Move {
    // The two squares, and the piece that a pawn promotes to.
}

// FILL IN 2: the position that a FEN describes. START shows the six fields.
#[allow(unused_variables)]
fn read_fen(fen: &str) -> Position {
    todo!("fill in read_fen")
}

// FILL IN 3: every legal move. Leave out those that leave the mover's king in check.
#[allow(unused_variables)]
fn legal_moves(position: &Position) -> Vec<Move> {
    todo!("fill in legal_moves")
}

// FILL IN 4: the move as UCI text: e2e4, e1g1 for castling, e7e8q for a promotion.
#[allow(unused_variables)]
fn move_text(mv: Move) -> String {
    todo!("fill in move_text")
}

// FILL IN 5: the position after the move. Change a clone, and return it.
#[allow(unused_variables)]
fn make_move(position: &Position, mv: Move) -> Position {
    todo!("fill in make_move")
}

// The rest is complete.

fn perft(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let moves = legal_moves(position);
    if depth == 1 {
        return moves.len() as u64; // Each counts 1, so none need be made.
    }
    let count = |mv| perft(&make_move(position, mv), depth - 1);
    moves.into_iter().map(count).sum()
}

/// Prints each move's count, so that perftwise can follow the wrong one.
fn divide(position: &Position, depth: u32) {
    let mut total = if depth == 0 { 1 } else { 0 };
    if depth > 0 {
        for mv in legal_moves(position) {
            let nodes = match depth {
                1 => 1,
                _ => perft(&make_move(position, mv), depth - 1),
            };
            println!("{}: {nodes}", move_text(mv));
            total += nodes;
        }
    }
    println!("\nNodes searched: {total}");
}

/// Reads on after `position startpos` or `position fen`: the FEN, and any `moves`.
fn set_up(words: &[&str]) -> Position {
    let mut parts = words.split(|&word| word == "moves");
    let fen = parts.next().unwrap_or_default().join(" ");
    let mut position = read_fen(if fen.is_empty() { START } else { &fen });
    for &text in parts.flatten() {
        let moves = legal_moves(&position);
        let Some(found) = moves.into_iter().find(|&mv| move_text(mv) == text) else {
            println!("info string {text} is not among the legal moves");
            break;
        };
        position = make_move(&position, found);
    }
    position
}

fn main() -> io::Result<()> {
    let mut position = read_fen(START);
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["uci"] => println!("id name My Rust generator\nuciok"),
            ["isready"] => println!("readyok"),
            ["ucinewgame"] => position = read_fen(START),
            ["position", "startpos" | "fen", ..] => position = set_up(&words[2..]),
            ["go", "perft", depth] => {
                if let Ok(depth) = depth.parse() {
                    divide(&position, depth);
                }
            }
            ["quit"] => break,
            _ => {}
        }
        io::stdout().flush()?; // Or the answer waits in a buffer, and perftwise with it.
    }
    Ok(())
}
