// perft.rs: lets perftwise talk to your move generator. Complete the five FILL INs.
//
// Build: rustc --edition 2021 -O perft.rs
// Check: perftwise debug --engine "./perft"
//
// If you have no generator yet, fill in 1 to 4 for the knights alone, and run this
// for the next step: perftwise course --engine "./perft"
//
// With OPTIONAL 6 filled in, this checks the position after every move:
// perftwise trace --engine "./perft"

use std::io::{self, Write};
use std::sync::OnceLock;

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

// OPTIONAL 6: the position as a FEN, for `perftwise trace`. The two counters may be
// left out. You may append fields, such as " key=HEX" for your hash key or " check=1".
#[allow(unused_variables)]
fn write_fen(position: &Position) -> String {
    todo!("fill in write_fen")
}

// OPTIONAL 7: make and unmake. As they stand, these two work on copies.
// If your engine changes one position in place, delete make_move and write:
//   as Undo:       what your unmake needs, such as the captured piece, or else ()
//   in do_move:    your_make(position, mv)
//   in undo_move:  your_unmake(position, mv, undo);
type Undo = Position;

fn do_move(position: &mut Position, mv: Move) -> Undo {
    std::mem::replace(position, make_move(position, mv))
}

#[allow(unused_variables)]
fn undo_move(position: &mut Position, mv: Move, undo: Undo) {
    *position = undo;
}

// The rest is complete.

/// Whether PERFTWISE_TRACE is set, as it is by `perftwise trace`.
fn tracing() -> bool {
    static ON: OnceLock<bool> = OnceLock::new();
    *ON.get_or_init(|| std::env::var_os("PERFTWISE_TRACE").is_some_and(|it| !it.is_empty()))
}

fn perft(position: &mut Position, depth: u32, ply: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let moves = legal_moves(position);
    if depth == 1 && !tracing() {
        return moves.len() as u64; // Each counts 1, so none need be made.
    }
    let count = |mv| descend(position, mv, depth, ply);
    moves.into_iter().map(count).sum()
}

/// Makes the move, counts the nodes below it, and takes it back.
fn descend(position: &mut Position, mv: Move, depth: u32, ply: u32) -> u64 {
    let undo = do_move(position, mv);
    if tracing() {
        let fen = write_fen(position);
        println!("trace {} {} {fen}", ply + 1, move_text(mv));
    }
    let nodes = perft(position, depth - 1, ply + 1);
    undo_move(position, mv, undo);
    if tracing() {
        println!("trace {ply} undo {}", write_fen(position));
    }
    nodes
}

/// Prints each move's count, so that perftwise can follow the wrong one.
fn divide(position: &mut Position, depth: u32) {
    if tracing() {
        println!("trace 0 root {} depth={depth}", write_fen(position));
    }
    let mut total = if depth == 0 { 1 } else { 0 };
    if depth > 0 {
        for mv in legal_moves(position) {
            let nodes = match depth {
                1 if !tracing() => 1,
                _ => descend(position, mv, depth, 0),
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
        do_move(&mut position, found);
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
                    divide(&mut position, depth);
                }
            }
            ["quit"] => break,
            _ => {}
        }
        io::stdout().flush()?; // Or the answer waits in a buffer, and perftwise with it.
    }
    Ok(())
}
