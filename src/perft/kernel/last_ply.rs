//! Counts the replier's legal moves in all lanes.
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

use super::army::Army;
use super::king::KingDanger;
use super::lanes::{Isa, Lanes};
use super::sheet::Sheet;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, Direction, Rank, Square, attacks};

/// The running count for one reply.
struct MoveCounter<'a, I: Isa> {
    sheet: &'a Sheet<I>,
    army: &'a Army,
    /// The lanes where all three moves so far were legal.
    legal: I::Lanes,
    /// Those without a double check, where pieces other than the king may move.
    movable: I::Lanes,
    /// The lanes without any check.
    calm: I::Lanes,
    /// The pieces that are pinned in some lane.
    pins: Bitboard,
    sum: I::Sum,
}

impl<I: Isa> Sheet<I> {
    /// The number of legal moves, summed over the `legal` lanes.
    #[inline(always)]
    pub fn count_last_moves(
        &mut self,
        army: &Army,
        king_danger: &KingDanger<I::Lanes>,
        legal: I::Lanes,
    ) -> I::Sum {
        let checks = match king_danger.checks {
            Some(unchanged) => unchanged,
            None => self.find_checks_and_pins(army),
        };
        let mut counter = MoveCounter {
            sheet: self,
            army,
            legal,
            movable: legal & !checks.twice,
            calm: !checks.once,
            pins: checks.pins,
            sum: self.isa.zero(),
        };
        counter.king(king_danger);
        counter.knights();
        counter.sliders();
        counter.pawns();
        counter.en_passant();
        let sum = counter.sum;
        if king_danger.checks.is_none() {
            self.forget(&checks);
        }
        sum
    }
}

impl<I: Isa> MoveCounter<'_, I> {
    #[inline(always)]
    fn count(&mut self, lanes: I::Lanes) {
        self.sum = self.sheet.isa.add(self.sum, lanes);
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
            self.pins.contains(from) && !attacks::line(self.army.king, from).intersects(towards);
        if is_held { alive & !self.sheet[from].pinned } else { alive }
    }

    #[inline(always)]
    fn king(&mut self, king_danger: &KingDanger<I::Lanes>) {
        let (sheet, army, king) = (self.sheet, self.army, self.army.king);
        for to in attacks::king(king) - army.unharmed {
            let barred = sheet[to].replier | sheet.danger(army, king_danger, to);
            self.count(self.legal & !barred);
        }
        for rook in army.castling_rooks {
            let castling = Castling::new(king, rook);
            if castling.must_be_empty().intersects(army.solid) {
                continue;
            }
            let mut lanes = sheet
                .all_empty(castling.must_be_empty(), self.legal & self.calm & sheet[rook].replier);
            for square in castling.king_walk() - king {
                lanes &= !sheet.danger(army, king_danger, square);
            }
            // In Chess960, the rook may be all that shields the king's destination.
            if sheet.outline.sliders(Slider::Rook).intersects(king.rank().into()) {
                let lifted = Bitboard::from(king) | rook;
                lanes &= !sheet.attacked_by_sliders(castling.king_to, army.solid - lifted, lifted);
            }
            self.count(lanes);
        }
    }

    #[inline(always)]
    fn knights(&mut self) {
        for from in self.army.knights {
            let free = self.free(from, Bitboard::EMPTY);
            for to in attacks::knight(from) - self.army.unharmed {
                self.count(free & self.answers_check(to) & !self.sheet[to].replier);
            }
        }
    }

    #[inline(always)]
    fn sliders(&mut self) {
        let (sheet, army) = (self.sheet, self.army);
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in army.sliders[slider as usize] {
                let reach = attacks::slide(slider, from, army.solid) - army.unharmed;
                for_each_ray!(slider, from, reach, |ray, squares| {
                    let mut open = self.free(from, ray);
                    for to in squares {
                        self.count(open & self.answers_check(to) & !sheet[to].replier);
                        open &= sheet[to].empty;
                    }
                });
            }
        });
    }

    #[inline(always)]
    fn pawns(&mut self) {
        let (sheet, army) = (self.sheet, self.army);
        let forward = Direction::forward(army.color);
        let pushes = army.pawns.shift(forward) - army.solid;
        let twice =
            pushes & Rank::Third.relative_to(army.color) & !army.solid.shift(forward.opposite());
        for to in pushes - twice {
            let pushed = self.free(to.plus(-forward.step()), to.into()) & sheet[to].empty;
            self.count_pawn_move(to, pushed);
        }
        for skipped in twice {
            let to = skipped.plus(forward.step());
            let pushed = self.free(skipped.plus(-forward.step()), to.into()) & sheet[skipped].empty;
            self.count(pushed & self.answers_check(skipped));
            self.count(pushed & sheet[to].empty & self.answers_check(to));
        }
        let victims = sheet.outline.any_leader();
        for direction in Direction::pawn_captures(army.color) {
            for to in army.pawns.shift(direction) & victims {
                let enemy = !(sheet[to].empty | sheet[to].replier);
                self.count_pawn_move(to, self.free(to.plus(-direction.step()), to.into()) & enemy);
            }
        }
    }

    #[inline(always)]
    fn count_pawn_move(&mut self, to: Square, lanes: I::Lanes) {
        let lanes = lanes & self.answers_check(to);
        self.count(lanes);
        if matches!(to.rank(), Rank::First | Rank::Eighth) {
            for _underpromotion in 0..3 {
                self.count(lanes);
            }
        }
    }

    /// A double push can check only with the pawn, which this captures, or by uncovering a slider.
    /// So the capture is legal if no slider sees the king afterwards.
    #[inline(always)]
    fn en_passant(&mut self) {
        let (sheet, army) = (self.sheet, self.army);
        for victim in sheet.outline.double_pushed & army.pawns.beside() {
            let to = victim.plus(Direction::forward(army.color).step());
            let pushed = self.legal & sheet.follow_ups.double_push & sheet[victim].landing;
            for from in Bitboard::from(victim).beside() & army.pawns {
                let lanes = pushed & sheet[from].replier;
                if !lanes.is_empty() {
                    let lifted = Bitboard::from(from) | victim;
                    self.count(
                        lanes
                            & !sheet.attacked_by_sliders(
                                army.king,
                                (army.solid - lifted) | to,
                                lifted,
                            ),
                    );
                }
            }
        }
    }
}
