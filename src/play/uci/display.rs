//! The answer to `d`: the board, the FEN and the hash key, under Stockfish's labels.

use crate::chess::{self, File, Position, Rank, Square, Variant};
use crate::mailbox::{Board, Color};
use crate::trace::Snapshot;

pub fn of_position(position: &Position) -> String {
    let checkers: Vec<_> = position.checkers().into_iter().map(|it| it.to_string()).collect();
    let (board, key) = (drawing(&Board::from(position)), position.key());
    format!("{board}\n\nFen: {position}\nKey: {key:016X}\nCheckers: {}", checkers.join(" "))
}

/// For a board that mistakes have left, which may be no position at all. It has no counters.
pub fn of_board(board: &Board, variant: Variant) -> String {
    format!("{}\n\nFen: {}", drawing(board), Snapshot::of_board(board, variant))
}

fn drawing(board: &Board) -> String {
    let row = |&rank: &Rank| {
        format!("{rank}{}\n", letters(board, rank).map(|it| format!(" {it}")).concat())
    };
    Rank::ALL.iter().rev().map(row).collect::<String>() + "  a b c d e f g h"
}

/// With a dot for an empty square.
fn letters(board: &Board, rank: Rank) -> [char; 8] {
    File::ALL.map(|file| {
        let piece = board[Square::new(file, rank).into()];
        let color = chess::Color::ALL[usize::from(piece.belongs_to(Color::Black))];
        piece
            .kind()
            .map_or('.', |kind| chess::PieceKind::ALL[kind as usize - 1].of(color).to_char())
    })
}
