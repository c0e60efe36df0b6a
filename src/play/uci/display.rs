//! The answer to `d`: the board, the FEN and the hash key, under Stockfish's labels.

use crate::chess::{self, File, Position, Rank};
use crate::mailbox::{Board, Color};

pub fn of_position(position: &Position) -> String {
    let checkers: Vec<_> = position.checkers().into_iter().map(|it| it.to_string()).collect();
    let (board, key) = (drawing(&Board::from(position)), position.key());
    format!("{board}\n\nFen: {position}\nKey: {key:016X}\nCheckers: {}", checkers.join(" "))
}

/// This alone serves for a board that mistakes have left, which may be no position at all.
pub fn drawing(board: &Board) -> String {
    let letter = |square: chess::Square| {
        let piece = board[square.into()];
        let color = chess::Color::ALL[usize::from(piece.belongs_to(Color::Black))];
        piece
            .kind()
            .map_or('.', |kind| chess::PieceKind::ALL[kind as usize - 1].of(color).to_char())
    };
    let row = |&rank: &Rank| {
        let cells = File::ALL.map(|file| format!(" {}", letter(chess::Square::new(file, rank))));
        format!("{rank}{}\n", cells.concat())
    };
    Rank::ALL.iter().rev().map(row).collect::<String>() + "  a b c d e f g h"
}
