//! The mistakes in the rules, each as a wrong answer to a question of the 0x88 generator.

use super::Mistake::*;
use super::Mistakes;
use crate::mailbox::square::{Step, forward};
use crate::mailbox::{Board, Castling, Color, Kind, Laws, Move, Piece, Rules, Special, Square};
use arrayvec::ArrayVec;

impl Rules for Mistakes {
    fn step(&self, kind: Kind, from: Square, step: Step) -> Option<Square> {
        let wraps = (kind == Kind::Pawn && self.has(PawnCaptureWraps))
            || (kind == Kind::Knight && self.has(KnightWraps));
        if wraps { wrapping_step(from, step) } else { Laws.step(kind, from, step) }
    }

    fn may_push_twice(&self, board: &Board, from: Square, skipped: Square) -> bool {
        let rank = from.rank_for(board.state.turn);
        (rank == 2 || (self.has(DoublePushAnywhere) && rank < 6))
            && (board[skipped].is_none() || self.has(DoublePushJumps))
    }

    fn promotions(&self, from: Square, to: Square) -> &'static [Kind] {
        let captures = from.file() != to.file();
        if self.has(QueenOnlyPromotion) || (captures && self.has(CapturePromotesToQueen)) {
            return &[Kind::Queen];
        }
        Laws.promotions(from, to)
    }

    fn en_passant_origins(&self, skipped: Square, us: Color) -> [Option<Square>; 2] {
        // A stale square may lie in the mover's own half, where no engine would look.
        if self.has(NoEnPassant) || skipped.rank_for(us) != 6 {
            [None, None]
        } else if self.has(EnPassantWraps) {
            [-1, 1].map(|side| wrapping_step(skipped, side - forward(us)))
        } else {
            Laws.en_passant_origins(skipped, us)
        }
    }

    fn captured_square(&self, mv: Move) -> Square {
        match mv.special {
            Special::EnPassant if self.has(EnPassantPawnStays) => mv.to,
            // Not beside the capturer, which may have come round the edge.
            Special::EnPassant => Square::new(mv.to.file(), if mv.to.rank() == 5 { 4 } else { 3 }),
            _ => Laws.captured_square(mv),
        }
    }

    fn en_passant_after(&self, board: &Board, mv: Move) -> Option<Square> {
        let stale = board.state.en_passant.filter(|_| self.has(StaleEnPassant));
        Laws.en_passant_after(board, mv).filter(|_| !self.has(EnPassantNotSet)).or(stale)
    }

    fn keeps_right(&self, mv: Move, castling: Castling) -> bool {
        let castles = matches!(mv.special, Special::Castle(_));
        (mv.from != castling.king || (self.has(RightsAfterKingMove) && !castles))
            && (mv.from != castling.rook || self.has(RightsAfterRookMove))
            && (mv.to != castling.rook || self.has(RightsAfterRookCapture))
    }

    fn must_be_empty(&self, castling: Castling, square: Square) -> bool {
        let is_overlooked = self.has(CastleB1Occupied) && is_b1(castling, square);
        self.has(NoCastling) || (Laws.must_be_empty(castling, square) && !is_overlooked)
    }

    fn must_be_safe(&self, castling: Castling, square: Square) -> bool {
        if !Laws.must_be_safe(castling, square) {
            (self.has(CastleB1Safe) && is_b1(castling, square))
                || (self.has(CastleRookSafe) && square == castling.rook)
        } else if square == castling.king {
            !self.has(CastleOutOfCheck)
        } else if square == castling.king_to() {
            !self.has(CastleIntoCheck)
        } else {
            !self.has(CastleThroughCheck)
        }
    }

    fn is_legal(&self, board: &mut Board, mv: Move) -> bool {
        let castles = matches!(mv.special, Special::Castle(_));
        if self.has(PseudoLegal) || (castles && self.has(CastleIntoCheck)) {
            return true;
        }
        if self.forbids(board, mv) {
            return false;
        }
        let us = board.state.turn;
        let undo = board.make(mv, self);
        // A square has 8 neighbours in line and 8 a knight's jump away.
        let mut attackers = ArrayVec::<_, 16>::new();
        board.any_attacker(board.king(us), us.other(), |from| attackers.try_push(from).is_err());
        board.unmake(undo);
        attackers.iter().all(|&attacker| self.overlooks(board, mv, attacker, attackers.len()))
    }
}

impl Mistakes {
    /// Whether a move is refused without being tried.
    fn forbids(self, board: &Board, mv: Move) -> bool {
        let (us, en_passant) = (board.state.turn, mv.special == Special::EnPassant);
        (en_passant && self.has(EnPassantEvasion) && board.is_attacked(board.king(us), us.other()))
            || ((self.has(PinsTooStrict) || (en_passant && self.has(EnPassantAlongPin)))
                && pinner(board, mv.from).is_some())
    }

    /// Whether it goes unnoticed that this piece, one of `count`, attacks the king after the move.
    /// `board` is as it was before the move.
    fn overlooks(self, board: &Board, mv: Move, attacker: Square, count: usize) -> bool {
        let us = board.state.turn;
        let (king, them) = (board.king(us), us.other());
        let attacked = |square| board.any_attacker(square, them, |from| from == attacker);
        if mv.from == king {
            return (self.has(KingsTouch) && board[attacker] == Piece::new(them, Kind::King))
                || (self.has(KingHidesBehindItself) && attacked(king) && !attacked(mv.to))
                || (self.has(KingTakesDefended)
                    && board[mv.to].belongs_to(them)
                    && attacked(mv.to));
        }
        let en_passant = mv.special == Special::EnPassant;
        if attacked(king) {
            let was_double = board.any_attacker(king, them, |from| from != attacker);
            (self.has(DoubleCheckAsSingle) && was_double && count == 1)
                || (self.has(EnPassantIgnoresCheck) && en_passant)
        } else if self.has(PinsIgnored) && pinner(board, mv.from) == Some(attacker) {
            true
        } else if attacker.rank() == king.rank() {
            en_passant && self.has(EnPassantRankPin)
        } else {
            en_passant
                && self.has(if attacker.file() == king.file() {
                    EnPassantFilePin
                } else {
                    EnPassantDiagonalPin
                })
        }
    }
}

/// The slider that pins the piece on `square` to the king of the side to move.
fn pinner(board: &Board, square: Square) -> Option<Square> {
    let king = board.king(board.state.turn);
    let [files, ranks] = [(square.file(), king.file()), (square.rank(), king.rank())]
        .map(|(a, b)| a as i8 - b as i8);
    let step = 16 * ranks.signum() + files.signum();
    if step == 0 || board.first_piece(king, step) != Some(square) {
        return None;
    }
    let slider = if files == 0 || ranks == 0 { Kind::Rook } else { Kind::Bishop };
    let pins = |kind| Piece::new(board.state.turn.other(), kind);
    board
        .first_piece(square, step)
        .filter(|&behind| [pins(slider), pins(Kind::Queen)].contains(&board[behind]))
}

/// A step as on a board of 64 squares in a row, with a test for the two ends only.
fn wrapping_step(from: Square, step: Step) -> Option<Square> {
    let ranks = (step + 8).div_euclid(16);
    let index = 8 * (from.rank() as i8 + ranks) + from.file() as i8 + (step - 16 * ranks);
    (0..64).contains(&index).then(|| Square::new(index as u8 % 8, index as u8 / 8))
}

/// Whether it is the square that only the queenside rook crosses.
fn is_b1(castling: Castling, square: Square) -> bool {
    castling.rook < square && square < castling.king.min(castling.king_to())
}
