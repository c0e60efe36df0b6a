//! Setting a position up as a mistaken engine would.

use super::bug::{Mistakes, Player};
use super::catalogue::Mistake::{FenEnPassantLost, ImpossibleRights};
use super::reach::Context;
use crate::chess::Variant;
use crate::chess::text::Uci;
use crate::mailbox::{Board, Castling, Color, Kind, Piece, Square};
use crate::text::evidence::Root;

impl Mistakes {
    /// The board after a move, if these rules allow it.
    pub fn play(&self, board: &Board, text: Uci, variant: Variant) -> Option<Board> {
        let player = Player::new(self);
        let mv = player.moves(board, false).into_iter().find(|mv| mv.to_uci(variant) == text)?;
        Some(player.after(board, mv))
    }

    /// The board that it counts from, unless it refuses one of the moves that lead there.
    pub(super) fn set_up(&self, root: &Root) -> Option<Board> {
        let mut board = Board::from(&root.start);
        board.state.en_passant = board.state.en_passant.filter(|_| !self.has(FenEnPassantLost));
        for letter in root.impossible_rights().chars().filter(|_| self.has(ImpossibleRights)) {
            let castling = self.impossible_right(&board, letter);
            *board.state.castling_rights.iter_mut().find(|it| it.is_none())? = Some(castling);
        }
        let play = |board, &mv| self.play(&board, Uci::from(mv), root.start.variant());
        root.moves.iter().try_fold(board, play)
    }

    /// An engine that knows Chess960 castles from wherever the king stands, with the outermost rook.
    /// Any other has the e-file and the corners built in.
    fn impossible_right(&self, board: &Board, letter: char) -> Castling {
        let (us, rank) = if letter.is_uppercase() { (Color::White, 0) } else { (Color::Black, 7) };
        let is_kingside = letter.eq_ignore_ascii_case(&'k');
        let inwards = |step: u8| Square::new(if is_kingside { 7 - step } else { step }, rank);
        let king = board.king(us);
        let is_free = self.makes(ImpossibleRights, Context::default());
        if !is_free || king.rank() != rank || king == inwards(0) {
            return Castling { king: Square::new(4, rank), rook: inwards(0) };
        }
        let mut outside = (0..8).map(inwards).take_while(|&square| square != king);
        let rook = outside.find(|&square| board[square] == Piece::new(us, Kind::Rook));
        Castling { king, rook: rook.unwrap_or(inwards(0)) }
    }
}
