//! The answer to `d`: the board, the FEN and the hash key, under Stockfish's labels.

use crate::chess::{self, File, Position, Rank, Square, Variant};
use crate::mailbox::{Board, Castling, Color};

pub fn of_position(position: &Position) -> String {
    let checkers: Vec<_> = position.checkers().into_iter().map(|it| it.to_string()).collect();
    let (board, key) = (drawing(&Board::from(position)), position.key());
    format!("{board}\n\nFen: {position}\nKey: {key:016X}\nCheckers: {}", checkers.join(" "))
}

/// For a board that mistakes have left, which may be no position at all. It has no counters.
pub fn of_board(board: &Board, variant: Variant) -> String {
    let rank = |&rank: &Rank| String::from_iter(letters(board, rank));
    let ranks = Rank::ALL.iter().rev().map(rank).collect::<Vec<_>>().join("/");
    let pieces =
        (1..=8).rev().fold(ranks, |it, run| it.replace(&".".repeat(run), &run.to_string()));
    let right = |it: &Castling| {
        let (king, rook) = (Square::from(it.king), Square::from(it.rook));
        let letter = match variant {
            Variant::Chess960 => rook.file().to_char(),
            Variant::Standard if rook > king => 'k',
            Variant::Standard => 'q',
        };
        if rook.rank() == Rank::First { letter.to_ascii_uppercase() } else { letter }
    };
    let mut rights: Vec<_> = board.state.castling_rights.iter().flatten().map(right).collect();
    rights.sort();
    let rights = if rights.is_empty() { "-".to_owned() } else { String::from_iter(rights) };
    let side = if board.state.turn == Color::White { 'w' } else { 'b' };
    let skipped = board.state.en_passant.map_or("-".to_owned(), |it| Square::from(it).to_string());
    format!("{}\n\nFen: {pieces} {side} {rights} {skipped}", drawing(board))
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
