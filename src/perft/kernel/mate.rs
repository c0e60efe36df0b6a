//! Whether a last move gives check and mate, lane by lane.
//!
//! Mate needs a fifth ply, but not a count of it. Each way out of the check strikes some lanes off,
//! and the search ends when none is left:
//!
//! ```text
//! ...Qh4 checks     1 1 1 1 0 1 1 1
//! Ke2 is legal      0 1 0 0 0 1 0 0
//! g3 is legal       1 1 0 1 0 0 1 1
//! mate              0 0 1 0 0 0 0 0
//! ```

use super::lanes::{Isa, Lanes};
use super::replier::Replier;
use super::sheet::Sheet;
use crate::chess::moves::MoveKind;
use crate::chess::{Bitboard, Direction, Move, PieceKind, Rank, Square, attacks};

/// The sheet as it would be after a last move. Nothing is written to it.
pub struct Played<'a, I: Isa> {
    sheet: &'a Sheet<I>,
    mv: Move,
    /// After the move.
    replier: Replier,
    /// The squares that the move has emptied.
    lifted: Bitboard,
    /// The squares that it has landed on.
    landed: Bitboard,
}

/// The lanes in which the leader's king is in check.
pub struct Check<L> {
    /// By at least one piece.
    pub once: L,
    /// By two or more.
    pub twice: L,
    /// By a piece that has not moved.
    pub uncovered: L,
    /// The pieces that give check in some lane.
    checkers: Bitboard,
}

impl<'a, I: Isa> Played<'a, I> {
    #[inline(always)]
    pub fn new(sheet: &'a Sheet<I>, before: &Replier, mv: Move) -> Self {
        let mut replier = *before;
        let touched = Bitboard::from(mv.from) | mv.target | mv.capture_square();
        replier.clear(touched);
        let landed = if let Some(castling) = mv.castling() {
            replier.put(PieceKind::King, castling.king_to);
            replier.put(PieceKind::Rook, castling.rook_to);
            Bitboard::from(castling.king_to) | castling.rook_to
        } else {
            replier.put(mv.promotion().unwrap_or(mv.piece), mv.target);
            mv.target.into()
        };
        Played { sheet, mv, replier, lifted: touched - landed, landed }
    }

    /// The checks in some lanes, which have the leader's king on this square.
    #[inline(always)]
    pub fn check(&self, king: Square, lanes: I::Lanes) -> Option<Check<I::Lanes>> {
        let none = self.sheet.isa.none();
        let mut check =
            Check { once: none, twice: none, uncovered: none, checkers: Bitboard::EMPTY };
        for from in self.attackers(king, self.replier.solid) {
            let checks = self.reaches(from, king, self.lifted, lanes);
            if !checks.is_empty() {
                check.twice |= check.once & checks;
                check.once |= checks;
                check.checkers |= from;
                if !self.landed.contains(from) {
                    check.uncovered |= checks;
                }
            }
        }
        (!check.checkers.is_empty()).then_some(check)
    }

    /// The lanes in which the leader has no answer to a check.
    #[inline(always)]
    pub fn mates(&self, king: Square, check: &Check<I::Lanes>) -> I::Lanes {
        let trapped = self.without_flight(king, check.once);
        let mut mates = trapped & check.twice;
        for checker in check.checkers {
            let lanes = self.reaches(checker, king, self.lifted, trapped & !check.twice);
            if !lanes.is_empty() {
                mates |= self.without_defence(king, checker, lanes);
            }
        }
        mates
    }

    /// Those of `lanes` in which the king cannot step out of the check.
    #[inline(always)]
    fn without_flight(&self, king: Square, mut lanes: I::Lanes) -> I::Lanes {
        for to in attacks::king(king) {
            let mut flees = lanes;
            if !(self.lifted | self.landed).contains(to) {
                flees &= self.sheet[to].empty | self.sheet[to].replier;
            }
            if flees.is_empty() {
                continue;
            }
            // The king is lifted, or it would shade the square behind it.
            for from in self.attackers(to, self.replier.solid - king) {
                flees &= !self.reaches(from, to, self.lifted | king, flees);
            }
            lanes &= !flees;
            if lanes.is_empty() {
                break;
            }
        }
        lanes
    }

    /// Those of `lanes` in which no other piece can block or take the only checker.
    #[inline(always)]
    fn without_defence(&self, king: Square, checker: Square, mut lanes: I::Lanes) -> I::Lanes {
        let Replier { color, solid, .. } = self.replier;
        let leader = |kind| self.sheet.outline.kind(kind) - self.lifted - self.landed;
        let (blocks, back) = (attacks::between(checker, king), Direction::forward(color));
        for from in attacks::pawn(color, checker) & leader(PieceKind::Pawn) {
            lanes &= !self.defends(king, PieceKind::Pawn, from, checker, lanes);
        }
        for to in blocks {
            let behind = Bitboard::from(to).shift(back);
            let start = (behind - solid).shift(back) & Rank::Seventh.relative_to(color);
            for from in (behind | start) & leader(PieceKind::Pawn) {
                lanes &= !self.defends(king, PieceKind::Pawn, from, to, lanes);
            }
        }
        unrolled!(for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook] {
            for to in blocks | checker {
                if lanes.is_empty() {
                    return lanes;
                }
                for from in attacks::of(kind.of(color), to, solid) & leader(kind) {
                    lanes &= !self.defends(king, kind, from, to, lanes);
                }
            }
        });
        if self.mv.kind == MoveKind::DoublePush && self.landed.contains(checker) {
            lanes = self.without_en_passant(king, lanes);
        }
        lanes
    }

    /// Those of `lanes` in which a piece of the leader may go to a square that answers the check.
    #[inline(always)]
    fn defends(
        &self,
        king: Square,
        kind: PieceKind,
        from: Square,
        to: Square,
        lanes: I::Lanes,
    ) -> I::Lanes {
        let path = attacks::between(from, to) - self.lifted;
        let mut defends = self.sheet.all_empty(path, lanes & self.sheet[from].kind(kind));
        // A pinned piece keeps to a line through the king, and the check comes along another.
        let [diagonal, straight] = self.replier.sliders;
        let snipers = (attacks::bishop(king, Bitboard::EMPTY) & diagonal)
            | (attacks::rook(king, Bitboard::EMPTY) & straight);
        for sniper in snipers & attacks::line(king, from) {
            let pin = attacks::between(king, sniper);
            if pin.contains(from) && !pin.intersects(self.landed) {
                defends &= !self.reaches(sniper, king, self.lifted | from, defends);
            }
        }
        defends
    }

    /// Those of `lanes` in which the pawn that has just been pushed cannot be taken en passant.
    #[inline(always)]
    fn without_en_passant(&self, king: Square, mut lanes: I::Lanes) -> I::Lanes {
        let skipped = attacks::between(self.mv.from, self.mv.target);
        for from in self.landed.beside() & self.sheet.outline.kind(PieceKind::Pawn) {
            let lifted = self.lifted | self.landed | from;
            let mut takes = lanes & self.sheet[from].kind(PieceKind::Pawn);
            for attacker in self.attackers(king, (self.replier.solid - lifted) | skipped) - lifted {
                takes &= !self.reaches(attacker, king, lifted, takes);
            }
            lanes &= !takes;
        }
        lanes
    }

    /// The replier's pieces that attack a square, if only the `solid` ones are in their way.
    #[inline(always)]
    fn attackers(&self, square: Square, solid: Bitboard) -> Bitboard {
        let Replier { color, king, pawns, knights, sliders, .. } = self.replier;
        (attacks::pawn(!color, square) & pawns)
            | (attacks::knight(square) & knights)
            | (attacks::king(square) & king)
            | (attacks::bishop(square, solid) & sliders[0])
            | (attacks::rook(square, solid) & sliders[1])
    }

    /// Those of `lanes` in which the replier's piece on `from` is alive, and nothing stands between
    /// it and `to` but on the `lifted` squares.
    #[inline(always)]
    fn reaches(&self, from: Square, to: Square, lifted: Bitboard, mut lanes: I::Lanes) -> I::Lanes {
        if !self.landed.contains(from) {
            lanes &= self.sheet[from].replier;
        }
        self.sheet.all_empty(attacks::between(from, to) - lifted, lanes)
    }
}
