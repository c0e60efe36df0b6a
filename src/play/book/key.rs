//! How Polyglot names a position and a move.

use super::randoms::RANDOMS;
use crate::chess::zobrist::Fact;
use crate::chess::{Color, Move, Position, Rank};

const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const WHITE_TO_MOVE: usize = 780;

/// A Zobrist key over the same facts as ours, with the format's own numbers.
pub fn key(position: &Position) -> u64 {
    let mut key = RANDOMS[WHITE_TO_MOVE];
    position.for_each_fact(|fact| {
        key ^= RANDOMS[match fact {
            Fact::Piece(piece, square) => {
                64 * (2 * piece.kind.index() + usize::from(piece.color == Color::White))
                    + square.index()
            }
            Fact::CastlingRook(rook) => {
                let owner = if rook.rank() == Rank::First { Color::White } else { Color::Black };
                CASTLING + 2 * owner.index() + usize::from(rook < position.king(owner))
            }
            Fact::EnPassant(square) => EN_PASSANT + square.file().index(),
            Fact::BlackToMove => WHITE_TO_MOVE,
        }];
    });
    key
}

/// Castling is king takes rook, as it is inside our own moves.
pub fn code(mv: Move) -> u16 {
    mv.target as u16 | (mv.from as u16) << 6 | mv.promotion().map_or(0, |kind| kind as u16) << 12
}

/// Whether a queen or a knight could go that way, and any promotion is to a piece.
pub fn is_move(code: u16) -> bool {
    let [files, ranks] = [0, 3].map(|at| (code >> at & 7).abs_diff(code >> (at + 6) & 7));
    let is_step = files + ranks > 0 && (files * ranks == 0 || files == ranks || files * ranks == 2);
    let is_to_back_rank = matches!(code >> 3 & 7, 0 | 7) && ranks == 1;
    is_step && (code >> 12 == 0 || (code >> 12 <= 4 && is_to_back_rank))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_published_with_the_format_are_reproduced() {
        for (fen, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 0x463b96181691fc9c),
            ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1", 0x823c9b50fd114196),
            ("rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq d6 0 2", 0x0756b94461c50fb0),
            ("rnbqkbnr/ppp1pppp/8/3pP3/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2", 0x662fafb965db29d4),
            ("rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3", 0x22a48b5a8e47ff78),
            ("rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPPKPPP/RNBQ1BNR b kq - 0 3", 0x652a607ca3f242c1),
            ("rnbq1bnr/ppp1pkpp/8/3pPp2/8/8/PPPPKPPP/RNBQ1BNR w - - 0 4", 0x00fdd303c946bdd9),
            ("rnbqkbnr/p1pppppp/8/8/PpP4P/8/1P1PPPP1/RNBQKBNR b KQkq c3 0 3", 0x3c8123ea7b067637),
            ("rnbqkbnr/p1pppppp/8/8/P6P/R1p5/1P1PPPP1/1NBQKBNR b Kkq - 0 4", 0x5c3f9b829b279560),
        ] {
            assert_eq!(key(&fen.parse().unwrap()), expected, "{fen}");
        }
    }
}
