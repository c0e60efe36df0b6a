//! Gives a lane to each pair of a first move and a follow-up.
//!
//! The reply comes between the two, and is not yet known. So the follow-ups are all those that
//! *some* reply could allow, and each lane notes what it asks of the reply:
//!
//! ```text
//! R . n . N      Rb1, Rxc1   possible as things stand
//!                Rd1         awaits the departure of the knight on c1
//!                Rxe1        awaits that, and the arrival of a piece that captures on e1
//! ```

use super::batch::{Batch, FirstMove, Run};
use super::lanes::Isa;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Direction, PieceKind, Rank, Square, attacks};

impl<I: Isa> Batch<I> {
    #[inline(always)]
    pub fn add_follow_ups(&mut self, first_move: &FirstMove<'_>) {
        let (position, us) = (first_move.position, self.sheet.root.side_to_move());
        let (ours, occupied) = (position.by_color(us), position.occupied());
        // Our own piece is a target if a reply may capture it: the follow-up then recaptures.
        let targets = !ours | first_move.replies.arrivals;

        self.add_pawn_moves(first_move);
        unrolled!(for kind in [PieceKind::Knight, PieceKind::King] {
            for from in position.pieces(us, kind) {
                let leaps = attacks::of(kind.of(us), from, occupied) & targets;
                if leaps.is_empty() {
                    continue;
                }
                let mut run = self.take_lanes(leaps.len(), first_move);
                self.leave(from, run);
                run.skip((leaps - ours).len()).add_to(&mut self.sheet.follow_ups.awaits_arrival);
                for to in (leaps - ours).into_iter().chain(leaps & ours) {
                    self.land(kind, to, run.take_first());
                }
            }
        });
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in position.sliders(us, slider) {
                let is_queen = position.by_kind(PieceKind::Queen).contains(from);
                let kind = if is_queen { PieceKind::Queen } else { slider.kind() };
                // One reply opens a ray by one piece at most.
                let direct = attacks::slide(slider, from, occupied);
                let opened = attacks::slide(
                    slider,
                    from,
                    occupied - (direct & first_move.replies.departures),
                );
                for_each_ray!(slider, from, opened & targets, |ray, squares| {
                    let mut run = self.take_lanes(ray.len(), first_move);
                    self.leave(from, run);
                    run.skip((ray & direct).len())
                        .add_to(&mut self.sheet.follow_ups.awaits_departure);
                    run.skip((ray - ours).len()).add_to(&mut self.sheet.follow_ups.awaits_arrival);
                    for to in squares {
                        self.land(kind, to, run.take_first());
                        // The lanes that are left go further, and so pass this square.
                        run.add_to(&mut self.sheet[to].needed);
                    }
                });
            }
        });
        for rook in position.castling_rooks() & ours {
            self.add_castling(first_move, Castling::new(position.king(us), rook));
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, first_move: &FirstMove<'_>) {
        let (position, us) = (first_move.position, self.sheet.root.side_to_move());
        let (pawns, theirs) = (position.pieces(us, PieceKind::Pawn), position.by_color(!us));
        let passable = !position.occupied() | first_move.replies.departures;
        let forward = Direction::forward(us);

        let pushes = pawns.shift(forward) & passable;
        for to in pushes {
            let run = self.add_pawn_step(first_move, to.plus(-forward.step()), to);
            run.add_to(&mut self.sheet[to].needed);
            run.when(theirs.contains(to)).add_to(&mut self.sheet.follow_ups.awaits_departure);
        }
        let skipped = pushes & Rank::Third.relative_to(us);
        let blocked_once = (skipped & theirs).shift(forward);
        for to in (skipped.shift(forward) & passable) - (blocked_once & theirs) {
            let run = self.add_pawn_step(first_move, to.plus(-2 * forward.step()), to);
            self.sheet.outline.double_pushed |= to;
            run.add_to(&mut self.sheet[to].needed);
            run.add_to(&mut self.sheet[to.plus(-forward.step())].needed);
            run.add_to(&mut self.sheet.follow_ups.double_push);
            run.when((blocked_once | theirs).contains(to))
                .add_to(&mut self.sheet.follow_ups.awaits_departure);
        }
        for direction in Direction::pawn_captures(us) {
            for to in pawns.shift(direction) & (theirs | first_move.replies.arrivals) {
                let run = self.add_pawn_step(first_move, to.plus(-direction.step()), to);
                run.add_to(&mut self.sheet.follow_ups.pawn_capture);
                run.when(!theirs.contains(to)).add_to(&mut self.sheet.follow_ups.awaits_arrival);
            }
        }
    }

    /// One lane, or four for a promotion.
    #[inline(always)]
    fn add_pawn_step(&mut self, first_move: &FirstMove<'_>, from: Square, to: Square) -> Run {
        let promotes = matches!(to.rank(), Rank::First | Rank::Eighth);
        let run = self.take_lanes(if promotes { 4 } else { 1 }, first_move);
        self.leave(from, run);
        if promotes {
            let mut rest = run;
            for kind in PieceKind::PROMOTIONS {
                self.land(kind, to, rest.take_first());
            }
        } else {
            self.land(PieceKind::Pawn, to, run);
        }
        run
    }

    #[inline(always)]
    fn add_castling(&mut self, first_move: &FirstMove<'_>, castling: Castling) {
        let blockers = castling.must_be_empty() & first_move.position.occupied();
        if blockers.has_several() || !(blockers - first_move.replies.departures).is_empty() {
            return;
        }
        let lane = self.take_lanes(1, first_move);
        self.leave(castling.king, lane);
        self.leave(castling.rook, lane);
        self.land(PieceKind::King, castling.king_to, lane);
        self.land(PieceKind::Rook, castling.rook_to, lane);
        for square in castling.must_be_empty() {
            lane.add_to(&mut self.sheet[square].needed);
        }
        for square in castling.king_walk() {
            lane.add_to(&mut self.sheet[square].guarded);
        }
        self.sheet.outline.guarded |= castling.king_walk();
        self.sheet.outline.castled_rooks |= castling.rook_to;
        lane.add_to(&mut self.sheet.follow_ups.castle);
        lane.when(!blockers.is_empty()).add_to(&mut self.sheet.follow_ups.awaits_departure);
    }

    #[inline(always)]
    fn leave(&mut self, from: Square, run: Run) {
        run.add_to(&mut self.sheet[from].needed);
        self.sheet.outline.solid -= from;
    }

    #[inline(always)]
    fn land(&mut self, kind: PieceKind, to: Square, lane: Run) {
        lane.add_to(&mut self.sheet[to].leader[kind.index()]);
        self.sheet.outline.leader[kind.index()] |= to;
    }
}
