//! Finds the replies, plays each in all lanes, and finds where the follow-up is then legal.

use super::Detail;
use super::king::KingDanger;
use super::lanes::{Isa, Lanes};
use super::last_ply::{Count, LastMoves};
use super::replier::Replier;
use super::sheet::Sheet;
use super::statistics::Sorter;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::moves::MoveKind;
use crate::chess::{Bitboard, Direction, Move, PieceKind, Rank, Square, attacks};

/// A reply, and the lanes whose first move allows it.
#[derive(Clone, Copy)]
pub struct Reply<L> {
    pub mv: Move,
    pub lanes: L,
}

impl<L: Lanes> LastMoves<L> for &mut Vec<Reply<L>> {
    #[inline(always)]
    fn add(&mut self, mv: Move, lanes: L) {
        if !lanes.is_empty() {
            self.push(Reply { mv, lanes });
        }
    }
}

/// What a reply overwrote in a cell.
struct Saved<L> {
    square: Square,
    empty: L,
    replier: L,
}

/// What the replies of one sheet share.
struct Shared<'a, I: Isa> {
    /// Before any reply.
    replier: Replier,
    king_danger: KingDanger<I::Lanes>,
    detail: Detail,
    /// For each column.
    totals: &'a mut [I::Totals],
}

impl<I: Isa> Sheet<I> {
    /// Lists the replies of the `live` lanes, before any follow-up is on the sheet.
    #[inline(always)]
    pub fn find_replies(&mut self, live: I::Lanes, replies: &mut Vec<Reply<I::Lanes>>) {
        let mut replier = Replier::new(&self.root, self.outline.solid, self.outline.contested);
        // No danger to the king has been worked out yet.
        replier.changed = Bitboard::FULL;
        let checks = self.find_checks_and_pins(&replier);
        replies.clear();
        self.last_moves(&replier, &KingDanger::unknown(), &checks, live, replies);
        self.forget(&checks);
    }

    /// Adds the last moves to the `totals`, over all the replies.
    #[inline(never)]
    pub fn count_replies(
        &mut self,
        replies: &[Reply<I::Lanes>],
        detail: Detail,
        totals: &mut [I::Totals],
    ) {
        self.isa.run(
            #[inline(always)]
            || {
                let replier = Replier::new(&self.root, self.outline.solid, self.outline.contested);
                let mut shared = Shared {
                    replier,
                    king_danger: self.find_king_danger(&replier),
                    detail,
                    totals,
                };
                // First the replies that leave the checks and pins as they are, while those are
                // still marked in the cells. Then the others.
                let sensitive = shared.king_danger.checks_depend_on;
                for disturbing in [false, true] {
                    for &Reply { mv, lanes } in replies {
                        if sensitive.intersects(Bitboard::from(mv.from) | mv.target) != disturbing {
                            continue;
                        }
                        match mv.castling() {
                            Some(castling) => self.count_castling(&mut shared, castling, lanes),
                            None => self.count_move(&mut shared, mv, lanes),
                        }
                    }
                    if let Some(checks) = shared.king_danger.checks.take() {
                        self.forget(&checks);
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn count_move(&mut self, shared: &mut Shared<I>, mv: Move, lanes: I::Lanes) {
        let (kind, from, to) = (mv.promotion().unwrap_or(mv.piece), mv.from, mv.target);
        let mut allowed = self.follow_ups_allowed(from.into(), to.into());
        let mut replier = shared.replier;
        replier.clear(Bitboard::from(from) | to);
        replier.put(kind, to);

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
        if mv.kind == MoveKind::DoublePush && self.outline.en_passant_victims.contains(to) {
            let skipped = to.plus(Direction::forward(!replier.color).step());
            let taken = self.follow_ups.en_passant & self[skipped].landing;
            self.overwrite(to, taken, self[to].replier & !taken);
            replier.solid -= to;
            allowed |= taken;
        }
        self.count_legal_lanes(shared, &replier, lanes & allowed);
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
        let mut replier = shared.replier;
        replier.clear(before | after);
        replier.put(PieceKind::King, king_to);
        replier.put(PieceKind::Rook, rook_to);

        let saved =
            [self.lift(king), self.lift(rook), self.put_down(king_to), self.put_down(rook_to)];
        self.count_legal_lanes(shared, &replier, lanes);
        for saved in saved.into_iter().rev() {
            self.restore(saved);
        }
    }

    /// The lanes whose follow-up is still possible, or has just become so, when the replier
    /// empties some squares and lands on others. En passant is left out.
    #[inline(always)]
    fn follow_ups_allowed(&self, emptied: Bitboard, filled: Bitboard) -> I::Lanes {
        let mut unmet_departure = self.follow_ups.awaits_departure;
        let mut unmet_arrival = self.follow_ups.awaits_arrival;
        let mut spoilt = self.follow_ups.en_passant;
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

    #[inline(always)]
    fn count_legal_lanes(&mut self, shared: &mut Shared<I>, replier: &Replier, lanes: I::Lanes) {
        match shared.detail {
            Detail::Nodes => self.count_last_moves::<false>(shared, replier, lanes),
            Detail::Statistics => self.count_last_moves::<true>(shared, replier, lanes),
        }
    }

    #[inline(never)]
    fn count_last_moves<const SORTED: bool>(
        &mut self,
        Shared { king_danger, totals, .. }: &mut Shared<I>,
        replier: &Replier,
        lanes: I::Lanes,
    ) {
        self.isa.run(
            #[inline(always)]
            || {
                let legal = lanes & !self.leader_in_check(replier);
                if legal.is_empty() {
                    return;
                }
                let checks = match king_danger.checks {
                    Some(unchanged) => unchanged,
                    None => self.find_checks_and_pins(replier),
                };
                if SORTED {
                    let sorter = Sorter::new(self, replier, legal, totals);
                    self.last_moves(replier, king_danger, &checks, legal, sorter).bank();
                } else {
                    let count = Count(self.isa, self.isa.zero());
                    let Count(isa, sum) =
                        self.last_moves(replier, king_danger, &checks, legal, count);
                    isa.bank(sum, &mut totals[0]);
                }
                if king_danger.checks.is_none() {
                    self.forget(&checks);
                }
            },
        );
    }

    /// The lanes whose follow-up leaves the leader's king attacked, or castles through an attack.
    #[inline(always)]
    fn leader_in_check(&self, replier: &Replier) -> I::Lanes {
        let guarded = self.outline.guarded;
        let mut illegal = self.isa.none();
        for to in attacks::king(replier.king) & guarded {
            illegal |= self[to].guarded;
        }
        for to in attacks::pawns(replier.color, replier.pawns) & guarded {
            for from in attacks::pawn(!replier.color, to) & replier.pawns {
                illegal |= self[to].guarded & self[from].replier;
            }
        }
        for from in replier.knights {
            for to in attacks::knight(from) & guarded {
                illegal |= self[to].guarded & self[from].replier;
            }
        }
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in replier.sliders[slider as usize] {
                for to in attacks::slide(slider, from, replier.solid) & guarded {
                    illegal |= self.all_empty(
                        attacks::between(from, to),
                        self[to].guarded & self[from].replier,
                    );
                }
            }
        });
        // We see the board after castling, where the rook may hide a check that the king has
        // castled out of:  . K . . . . . r  ->  . . K R . . . r
        for from in replier.sliders[Slider::Rook as usize] & Rank::Eighth.relative_to(replier.color)
        {
            for to in self.outline.castled_rooks - from {
                let castled = self.follow_ups.castle & self[to].landing;
                illegal |= self.all_empty(attacks::between(from, to), castled & self[from].replier);
            }
        }
        illegal
    }
}
