//! Plays one reply in all lanes, and finds the lanes in which the follow-up is then legal.

use super::army::Army;
use super::king::KingDanger;
use super::lanes::{Isa, Lanes};
use super::reply_sets::Reply;
use super::sheet::Sheet;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, PieceKind, Rank, Square, attacks};
use bytemuck::Zeroable;

/// What a reply overwrote in a cell.
struct Saved<L> {
    square: Square,
    empty: L,
    replier: L,
}

/// What the replies of one sheet share.
struct Shared<I: Isa> {
    /// Before any reply.
    army: Army,
    king_danger: KingDanger<I::Lanes>,
    totals: I::Totals,
}

impl<I: Isa> Sheet<I> {
    /// The number of last moves in the `live` lanes, over all the replies.
    #[inline(never)]
    pub fn count_replies(&mut self, replies: &[Reply<I::Lanes>], live: I::Lanes) -> I::Totals {
        self.isa.run(
            #[inline(always)]
            || {
                let army = Army::new(&self.root, self.outline.solid, self.outline.contested);
                let mut shared = Shared {
                    army,
                    king_danger: self.find_king_danger(&army),
                    totals: Zeroable::zeroed(),
                };
                // First the replies that leave the checks and pins as they are, while those are
                // still marked in the cells. Then the others.
                let sensitive = shared.king_danger.checks_depend_on;
                for disturbing in [false, true] {
                    for &Reply { mv, lanes, .. } in replies {
                        if sensitive.intersects(Bitboard::from(mv.from) | mv.target) != disturbing {
                            continue;
                        }
                        let promotes = mv.piece == PieceKind::Pawn
                            && mv.target.rank() == Rank::Eighth.relative_to(army.color);
                        if let Some(castling) = mv.castling() {
                            self.count_castling(&mut shared, castling, lanes & live);
                        } else {
                            for &kind in if promotes {
                                &PieceKind::PROMOTIONS
                            } else {
                                std::slice::from_ref(&mv.piece)
                            } {
                                self.count_move(
                                    &mut shared,
                                    kind,
                                    mv.from,
                                    mv.target,
                                    lanes & live,
                                );
                            }
                        }
                    }
                    if let Some(checks) = shared.king_danger.checks.take() {
                        self.forget(&checks);
                    }
                }
                shared.totals
            },
        )
    }

    /// A piece leaves `from`, and one of this `kind` lands on `to`.
    #[inline(always)]
    fn count_move(
        &mut self,
        shared: &mut Shared<I>,
        kind: PieceKind,
        from: Square,
        to: Square,
        lanes: I::Lanes,
    ) {
        let lanes = lanes & self.follow_ups_allowed(from.into(), to.into());
        let mut army = shared.army;
        army.clear(Bitboard::from(from) | to);
        army.put(kind, to);

        // Whatever the leader had on `to` is captured. Only a follow-up can put a piece back.
        let mut captured = None;
        if self.outline.standing.contains(to) {
            let cell = &mut self[to];
            captured = Some(cell.leader);
            for pieces in &mut cell.leader {
                *pieces &= cell.landing;
            }
        }
        let (lifted, put_down) = (self.lift(from), self.put_down(to));
        self.count_legal_lanes(shared, &army, lanes);
        self.restore(lifted);
        self.restore(put_down);
        if let Some(captured) = &captured {
            self[to].leader = *captured;
        }
    }

    #[inline(always)]
    fn count_castling(&mut self, shared: &mut Shared<I>, castling: Castling, lanes: I::Lanes) {
        let Castling { king, rook, king_to, rook_to } = castling;
        let (before, after) = (Bitboard::from(king) | rook, Bitboard::from(king_to) | rook_to);
        let lanes = lanes & self.follow_ups_allowed(before - after, after - before);
        let mut army = shared.army;
        army.clear(before | after);
        army.put(PieceKind::King, king_to);
        army.put(PieceKind::Rook, rook_to);

        let saved =
            [self.lift(king), self.lift(rook), self.put_down(king_to), self.put_down(rook_to)];
        self.count_legal_lanes(shared, &army, lanes);
        for saved in saved.into_iter().rev() {
            self.restore(saved);
        }
    }

    /// The lanes whose follow-up is still possible, or has just become so, when the replier
    /// empties some squares and lands on others.
    #[inline(always)]
    fn follow_ups_allowed(&self, emptied: Bitboard, filled: Bitboard) -> I::Lanes {
        let mut unmet_departure = self.follow_ups.awaits_departure;
        let mut unmet_arrival = self.follow_ups.awaits_arrival;
        let mut spoilt = self.isa.none();
        for square in emptied {
            unmet_departure &= !self[square].needed;
            spoilt |= self[square].landing & self.follow_ups.pawn_capture;
        }
        for square in filled {
            unmet_arrival &= !self[square].landing;
            spoilt |= self[square].needed;
        }
        !(unmet_departure | unmet_arrival | spoilt)
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) -> Saved<I::Lanes> {
        self.overwrite(square, !self[square].landing, self.isa.none())
    }

    #[inline(always)]
    fn put_down(&mut self, square: Square) -> Saved<I::Lanes> {
        self.overwrite(square, self.isa.none(), !self[square].landing)
    }

    #[inline(always)]
    fn overwrite(&mut self, square: Square, empty: I::Lanes, replier: I::Lanes) -> Saved<I::Lanes> {
        let cell = &mut self[square];
        let saved = Saved { square, empty: cell.empty, replier: cell.replier };
        (cell.empty, cell.replier) = (empty, replier);
        saved
    }

    #[inline(always)]
    fn restore(&mut self, saved: Saved<I::Lanes>) {
        self.overwrite(saved.square, saved.empty, saved.replier);
    }

    #[inline(never)]
    fn count_legal_lanes(&mut self, shared: &mut Shared<I>, army: &Army, lanes: I::Lanes) {
        self.isa.run(
            #[inline(always)]
            || {
                let lanes = lanes & !self.leader_in_check(army);
                if !lanes.is_empty() {
                    let sum = self.count_last_moves(army, &shared.king_danger, lanes);
                    self.isa.bank(sum, &mut shared.totals);
                }
            },
        );
    }

    /// The lanes whose follow-up leaves the leader's king attacked, or castles through an attack.
    #[inline(always)]
    fn leader_in_check(&self, army: &Army) -> I::Lanes {
        let guarded = self.outline.guarded;
        let mut illegal = self.isa.none();
        for to in attacks::king(army.king) & guarded {
            illegal |= self[to].guarded;
        }
        for to in attacks::pawns(army.color, army.pawns) & guarded {
            for from in attacks::pawn(!army.color, to) & army.pawns {
                illegal |= self[to].guarded & self[from].replier;
            }
        }
        for from in army.knights {
            for to in attacks::knight(from) & guarded {
                illegal |= self[to].guarded & self[from].replier;
            }
        }
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in army.sliders[slider as usize] {
                for to in attacks::slide(slider, from, army.solid) & guarded {
                    illegal |= self.all_empty(
                        attacks::between(from, to),
                        self[to].guarded & self[from].replier,
                    );
                }
            }
        });
        // We see the board after castling, where the rook may hide a check that the king has
        // castled out of:  . K . . . . . r  ->  . . K R . . . r
        for from in army.sliders[Slider::Rook as usize] & Rank::Eighth.relative_to(army.color) {
            for to in self.outline.castled_rooks - from {
                let castled = self.follow_ups.castle & self[to].landing;
                illegal |= self.all_empty(attacks::between(from, to), castled & self[from].replier);
            }
        }
        illegal
    }
}
