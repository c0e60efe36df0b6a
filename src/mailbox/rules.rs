//! The fine print of the laws of chess, one question at a time.
//!
//! The defaults are the laws. A classic bug is a wrong answer to one of these questions, and the
//! catalogue of mistakes plays bugs out by overriding them.

use super::square::{Step, forward};
use super::{Board, Castling, Color, Kind, Move, Special, Square};

/// Chess as it should be played.
pub struct Laws;

impl Rules for Laws {}

pub trait Rules: Sized {
    /// Where does one step take this kind of piece? Nowhere, if it leaves the board.
    fn step(&self, _kind: Kind, from: Square, step: Step) -> Option<Square> {
        from.step(step)
    }

    /// May this pawn advance two squares, if the second is empty? From its starting rank, and only
    /// if the first is empty too.
    fn may_push_twice(&self, board: &Board, from: Square, skipped: Square) -> bool {
        from.rank_for(board.state.turn) == 2 && board[skipped].is_none()
    }

    /// What may a pawn become with this move to the last rank?
    fn promotions(&self, _from: Square, _to: Square) -> &'static [Kind] {
        &[Kind::Queen, Kind::Rook, Kind::Bishop, Kind::Knight]
    }

    /// From where could a pawn capture en passant onto the skipped square?
    fn en_passant_origins(&self, skipped: Square, us: Color) -> [Option<Square>; 2] {
        [skipped.step(-forward(us) - 1), skipped.step(-forward(us) + 1)]
    }

    /// Which square does a move capture on? En passant takes the pawn alongside.
    fn captured_square(&self, mv: Move) -> Square {
        if mv.special == Special::EnPassant {
            Square::new(mv.to.file(), mv.from.rank())
        } else {
            mv.to
        }
    }

    /// What is the en-passant square after this move? It lasts for one ply.
    #[inline]
    fn en_passant_after(&self, board: &Board, mv: Move) -> Option<Square> {
        mv.from.step(forward(board.state.turn)).filter(|_| mv.special == Special::DoublePush)
    }

    /// Does a castling right survive this move? Not if king or rook moves, or the rook is taken.
    fn keeps_right(&self, mv: Move, castling: Castling) -> bool {
        mv.from != castling.king && mv.from != castling.rook && mv.to != castling.rook
    }

    /// Must this square be empty for castling? Yes, if king or rook crosses it or ends on it.
    #[inline]
    fn must_be_empty(&self, castling: Castling, square: Square) -> bool {
        let Castling { king, rook } = castling;
        (square.is_within(king, castling.king_to()) || square.is_within(rook, castling.rook_to()))
            && square != king
            && square != rook
    }

    /// Must this square be free from attack for castling? Yes, if the king touches it.
    fn must_be_safe(&self, castling: Castling, square: Square) -> bool {
        square.is_within(castling.king, castling.king_to())
    }

    /// Is a move that follows its piece's pattern legal? Yes, unless it leaves the king attacked.
    fn is_legal(&self, board: &mut Board, mv: Move) -> bool {
        let us = board.state.turn;
        let undo = board.make(mv, self);
        let safe = !board.is_attacked(board.king(us), us.other());
        board.unmake(undo);
        safe
    }
}
