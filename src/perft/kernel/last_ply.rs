//! Finds the replier's legal moves in all lanes.
//!
//! For a rook on a1, in eight lanes:
//!
//! ```text
//! may move          1 1 1 1 0 1 1 1
//! a2   moves        1 1 1 1 0 1 1 1   7
//!      a2 empty     1 1 0 1 1 1 1 1
//! a3   moves        1 1 0 1 0 1 1 1   6
//!      a3 empty     0 1 1 0 1 1 0 1
//! a4   moves        0 1 0 0 0 1 0 1   3
//! ```

use super::king::{Checks, KingDanger};
use super::lanes::{Isa, Lanes};
use super::replier::Replier;
use super::sheet::Sheet;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::moves::MoveKind;
use crate::chess::{Bitboard, Direction, Move, PieceKind, Rank, Square, Variant, attacks};

/// A receiver of last moves, each with the lanes in which it is legal.
pub trait LastMoves<L> {
    fn add(&mut self, mv: Move, lanes: L);
}

/// Counts the moves, with one population count for each.
pub struct Count<I: Isa>(pub I, pub I::Sum);

impl<I: Isa> LastMoves<I::Lanes> for Count<I> {
    #[inline(always)]
    fn add(&mut self, _: Move, lanes: I::Lanes) {
        self.1 = self.0.add(self.1, lanes);
    }
}

/// The move generator for one reply.
struct Generator<'a, I: Isa, S> {
    sheet: &'a Sheet<I>,
    replier: &'a Replier,
    /// The lanes where all three moves so far were legal.
    legal: I::Lanes,
    /// Those without a double check, where pieces other than the king may move.
    movable: I::Lanes,
    /// The lanes without any check.
    calm: I::Lanes,
    /// The pieces that are pinned in some lane.
    pins: Bitboard,
    sink: S,
}

impl<I: Isa> Sheet<I> {
    /// Hands the legal moves of the `legal` lanes to a sink.
    #[inline(always)]
    pub fn last_moves<S: LastMoves<I::Lanes>>(
        &self,
        replier: &Replier,
        king_danger: &KingDanger<I::Lanes>,
        checks: &Checks<I::Lanes>,
        legal: I::Lanes,
        sink: S,
    ) -> S {
        let (movable, calm, pins) = (legal & !checks.twice, !checks.once, checks.pins);
        let mut generator = Generator { sheet: self, replier, legal, movable, calm, pins, sink };
        generator.king(king_danger);
        generator.knights();
        generator.sliders();
        generator.pawns();
        generator.en_passant();
        generator.sink
    }
}

impl<I: Isa, S: LastMoves<I::Lanes>> Generator<'_, I, S> {
    #[inline(always)]
    fn add(&mut self, piece: PieceKind, from: Square, to: Square, lanes: I::Lanes) {
        self.sink.add(Move::new(piece, from, to, MoveKind::Plain), lanes);
    }

    /// The lanes where a move to this square leaves no check standing.
    #[inline(always)]
    fn answers_check(&self, to: Square) -> I::Lanes {
        self.calm | self.sheet[to].evasion
    }

    /// The lanes where the piece on `from` is alive and no pin keeps it from going towards `to`.
    #[inline(always)]
    fn free(&self, from: Square, towards: Bitboard) -> I::Lanes {
        let alive = self.movable & self.sheet[from].replier;
        let is_held =
            self.pins.contains(from) && !attacks::line(self.replier.king, from).intersects(towards);
        if is_held { alive & !self.sheet[from].pinned } else { alive }
    }

    #[inline(always)]
    fn king(&mut self, king_danger: &KingDanger<I::Lanes>) {
        let (sheet, replier, king) = (self.sheet, self.replier, self.replier.king);
        for to in attacks::king(king) - replier.unharmed {
            let barred = sheet[to].replier | sheet.danger(replier, king_danger, to);
            self.add(PieceKind::King, king, to, self.legal & !barred);
        }
        for rook in replier.castling_rooks {
            let castling = Castling::new(king, rook);
            if castling.must_be_empty().intersects(replier.solid) {
                continue;
            }
            let mut lanes = sheet
                .all_empty(castling.must_be_empty(), self.legal & self.calm & sheet[rook].replier);
            for square in castling.king_walk() - king {
                lanes &= !sheet.danger(replier, king_danger, square);
            }
            // In Chess960, the rook may be all that shields the king's destination.
            if sheet.outline.sliders(Slider::Rook).intersects(king.rank().into()) {
                let lifted = Bitboard::from(king) | rook;
                lanes &=
                    !sheet.attacked_by_sliders(castling.king_to, replier.solid - lifted, lifted);
            }
            self.sink.add(Move::castle(castling, Variant::Chess960), lanes);
        }
    }

    #[inline(always)]
    fn knights(&mut self) {
        for from in self.replier.knights {
            let free = self.free(from, Bitboard::EMPTY);
            for to in attacks::knight(from) - self.replier.unharmed {
                let lanes = free & self.answers_check(to) & !self.sheet[to].replier;
                self.add(PieceKind::Knight, from, to, lanes);
            }
        }
    }

    #[inline(always)]
    fn sliders(&mut self) {
        let (sheet, replier) = (self.sheet, self.replier);
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in replier.sliders[slider as usize] {
                let is_queen = (replier.sliders[0] & replier.sliders[1]).contains(from);
                let kind = if is_queen { PieceKind::Queen } else { slider.kind() };
                let reach = attacks::slide(slider, from, replier.solid) - replier.unharmed;
                for_each_ray!(slider, from, reach, |ray, squares| {
                    let mut open = self.free(from, ray);
                    for to in squares {
                        self.add(
                            kind,
                            from,
                            to,
                            open & self.answers_check(to) & !sheet[to].replier,
                        );
                        open &= sheet[to].empty;
                    }
                });
            }
        });
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (sheet, replier) = (self.sheet, self.replier);
        let forward = Direction::forward(replier.color);
        let pushes = replier.pawns.shift(forward) - replier.solid;
        let twice = pushes
            & Rank::Third.relative_to(replier.color)
            & !replier.solid.shift(forward.opposite());
        for to in pushes - twice {
            self.pawn_step(forward, to, sheet[to].empty);
        }
        for skipped in twice {
            let (from, to) = (skipped.plus(-forward.step()), skipped.plus(forward.step()));
            let pushed = self.free(from, to.into()) & sheet[skipped].empty;
            self.add(PieceKind::Pawn, from, skipped, pushed & self.answers_check(skipped));
            let double_push = Move::new(PieceKind::Pawn, from, to, MoveKind::DoublePush);
            self.sink.add(double_push, pushed & sheet[to].empty & self.answers_check(to));
        }
        let victims = sheet.outline.any_leader();
        for direction in Direction::pawn_captures(replier.color) {
            for to in replier.pawns.shift(direction) & victims {
                self.pawn_step(direction, to, !(sheet[to].empty | sheet[to].replier));
            }
        }
    }

    /// `open` is the lanes in which the destination suits the step.
    #[inline(always)]
    fn pawn_step(&mut self, direction: Direction, to: Square, open: I::Lanes) {
        let from = to.plus(-direction.step());
        let lanes = self.free(from, to.into()) & open & self.answers_check(to);
        if matches!(to.rank(), Rank::First | Rank::Eighth) {
            for kind in PieceKind::PROMOTIONS {
                self.sink
                    .add(Move::new(PieceKind::Pawn, from, to, MoveKind::Promotion(kind)), lanes);
            }
        } else {
            self.add(PieceKind::Pawn, from, to, lanes);
        }
    }

    /// A double push can check only with the pawn, which this captures, or by uncovering a slider.
    /// So the capture is legal if no slider sees the king afterwards.
    #[inline(always)]
    fn en_passant(&mut self) {
        let (sheet, replier) = (self.sheet, self.replier);
        for victim in sheet.outline.double_pushed & replier.pawns.beside() {
            let to = victim.plus(Direction::forward(replier.color).step());
            let pushed = self.legal & sheet.follow_ups.double_push & sheet[victim].landing;
            for from in Bitboard::from(victim).beside() & replier.pawns {
                let lanes = pushed & sheet[from].replier;
                if !lanes.is_empty() {
                    let lifted = Bitboard::from(from) | victim;
                    let solid = (replier.solid - lifted) | to;
                    let exposed = sheet.attacked_by_sliders(replier.king, solid, lifted);
                    let capture = Move::new(PieceKind::Pawn, from, to, MoveKind::EnPassant);
                    self.sink.add(capture, lanes & !exposed);
                }
            }
        }
    }
}
