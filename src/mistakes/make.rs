//! The mistakes in making a move, each as a wrong answer to a question of the 0x88 board.

use super::bug::Player;
use super::catalogue::Mistake::{self, *};
use super::reach::{Context, Limit};
use crate::mailbox::{Board, Castling, Kind, Laws, Move, Piece, Rules, Special, Square};

impl Player<'_> {
    /// The board as it leaves it after a move.
    pub fn after(&self, board: &Board, mv: Move) -> Board {
        let (rules, us) = (Make { player: self, board }, board.state.turn);
        let mut next = board.after(mv, &rules);
        match mv.special {
            Special::Promotion(kind)
                if kind != Kind::Queen && rules.errs(PromotionMakesQueen, mv) =>
            {
                next[mv.to] = Piece::new(us, Kind::Queen);
            }
            Special::Promotion(_) if rules.errs(PromotionLeavesPawn, mv) => {
                next[mv.to] = Piece::new(us, Kind::Pawn)
            }
            Special::Castle(castling) if rules.errs_on(CastleRookLost, mv, castling) => {
                next[castling.rook_to()] = Piece::NONE
            }
            // In Chess960 the king may have landed in that corner.
            Special::Castle(castling)
                if next[castling.rook].is_none()
                    && rules.errs_on(CastleRookStays, mv, castling) =>
            {
                next[castling.rook] = std::mem::replace(&mut next[castling.rook_to()], Piece::NONE);
            }
            _ => {}
        }
        if self.is_gross() && rules.errs(SideNotSwitched, mv) {
            next.state.turn = us;
        }
        next
    }
}

/// The rules as a player applies them to one board.
struct Make<'a> {
    player: &'a Player<'a>,
    board: &'a Board,
}

impl Make<'_> {
    fn errs(&self, mistake: Mistake, mv: Move) -> bool {
        self.player.errs(mistake, Context::of(self.board, mv, mv.from))
    }

    /// The same for a mistake about one castling right.
    fn errs_on(&self, mistake: Mistake, mv: Move, castling: Castling) -> bool {
        self.player.errs(mistake, Context::of(self.board, mv, castling.king_to()))
    }
}

impl Rules for Make<'_> {
    fn captured_square(&self, mv: Move) -> Square {
        let state = &self.board.state;
        let captures = match mv.special {
            Special::EnPassant => !self.errs(EnPassantPawnStays, mv),
            _ => {
                state.en_passant == Some(mv.to)
                    && self.board[en_passant_victim(mv.to)]
                        == Piece::new(state.turn.other(), Kind::Pawn)
                    && self.errs(EnPassantByAnyPiece, mv)
            }
        };
        if captures { en_passant_victim(mv.to) } else { mv.to }
    }

    fn en_passant_after(&self, board: &Board, mv: Move) -> Option<Square> {
        let fresh = Laws.en_passant_after(board, mv).filter(|_| !self.errs(EnPassantNotSet, mv));
        fresh.or_else(|| board.state.en_passant.filter(|_| self.errs(StaleEnPassant, mv)))
    }

    fn keeps_right(&self, mv: Move, castling: Castling) -> bool {
        let errs = |mistake| self.errs_on(mistake, mv, castling);
        let castles = matches!(mv.special, Special::Castle(_));
        let moves_other_rook = || {
            let mut rights = self.board.state.castling_rights.iter().flatten();
            rights.any(|other| other.king == castling.king && other.rook == mv.from)
        };
        match mv {
            _ if mv.from == castling.king && (castles || !errs(RightsAfterKingMove)) => false,
            _ if mv.to == castling.rook => {
                let context = Context::of(self.board, mv, castling.king_to()) | Limit::Inherited;
                self.player.errs(RightsAfterRookCapture, context)
            }
            _ if mv.from == castling.rook => errs(RightsAfterRookMove),
            _ => !(moves_other_rook() && errs(RightsLostOnBothWings)),
        }
    }
}

/// The pawn that has skipped this square. It need not be beside its capturer, which may have come
/// round the edge.
pub(super) fn en_passant_victim(skipped: Square) -> Square {
    Square::new(skipped.file(), if skipped.rank() == 5 { 4 } else { 3 })
}
