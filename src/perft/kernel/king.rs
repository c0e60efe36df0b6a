//! The checks, pins and attacked squares around the replier's king, lane by lane.

use super::lanes::{Isa, Lanes};
use super::replier::Replier;
use super::sheet::Sheet;
use crate::chess::castling::Castling;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, PieceKind, Square, attacks};

/// Who is in check. The details are in the cells' `evasion` and `pinned`.
#[derive(Clone, Copy)]
pub struct Checks<L> {
    /// The lanes with at least one check.
    pub once: L,
    /// The lanes with two or more.
    pub twice: L,
    /// The cells whose `evasion` was written.
    evasions: Bitboard,
    /// The cells whose `pinned` was written.
    pub pins: Bitboard,
}

/// The dangers to the king before any reply. Most replies leave most of them as they are.
pub struct KingDanger<L> {
    /// While this is set, the cells' `evasion` and `pinned` belong to it.
    pub checks: Option<Checks<L>>,
    /// The squares on which a reply could change the checks or pins.
    pub checks_depend_on: Bitboard,
    /// For each square whose `danger` is worked out, the squares on which a reply could change it.
    /// For the others, every square.
    danger_depends_on: [Bitboard; 64],
}

impl<L> KingDanger<L> {
    /// With nothing worked out.
    #[inline(always)]
    pub fn unknown() -> Self {
        let all = Bitboard::FULL;
        KingDanger { checks: None, checks_depend_on: all, danger_depends_on: [all; 64] }
    }
}

impl<I: Isa> Sheet<I> {
    #[inline(always)]
    pub fn find_king_danger(&mut self, replier: &Replier) -> KingDanger<I::Lanes> {
        let mut danger_depends_on = [Bitboard::FULL; 64];
        let mut squares = attacks::king(replier.king);
        for rook in replier.castling_rooks {
            squares |= Castling::new(replier.king, rook).king_walk();
        }
        for square in squares {
            self[square].danger = self.attacked(replier, square, replier.king.into());
            danger_depends_on[square.index()] = self.lines_of_attack::<1>(replier, square);
        }
        // Two, because a reply may move one of two shields away, or capture its way into a pin.
        let checks_depend_on = self.lines_of_attack::<2>(replier, replier.king);
        KingDanger {
            checks: Some(self.find_checks_and_pins(replier)),
            checks_depend_on,
            danger_depends_on,
        }
    }

    /// The squares on which a reply could change what attacks a square with fewer than `SCREENS`
    /// pieces in its way: the king's, those attackers and their paths, and the replier's pieces
    /// that are one screen too many.
    #[inline(always)]
    fn lines_of_attack<const SCREENS: usize>(&self, replier: &Replier, square: Square) -> Bitboard {
        let mut lines = Bitboard::from(replier.king);
        unrolled!(for kind in [PieceKind::Pawn, PieceKind::Knight] {
            lines |= attacks::of(kind.of(replier.color), square, replier.solid)
                & self.outline.kind(kind);
        });
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            let mut solid = replier.solid - replier.king;
            for _ in 0..SCREENS {
                solid -= attacks::slide(slider, square, solid);
            }
            for from in attacks::slide(slider, square, solid) & self.outline.sliders(slider) {
                let path = attacks::between(from, square) - replier.king;
                // The lanes with at most 0, 1 and 2 pieces in the way.
                let mut within = [self[from].kind(slider.kind()); 3];
                for square in path {
                    let empty = self[square].empty;
                    within = [
                        within[0] & empty,
                        within[1] & empty | within[0],
                        within[2] & empty | within[1],
                    ];
                }
                let unless_empty = |lanes: I::Lanes, squares| {
                    if lanes.is_empty() { Bitboard::EMPTY } else { squares }
                };
                lines |= unless_empty(within[SCREENS - 1], path | from)
                    | unless_empty(within[SCREENS], path & replier.all);
            }
        });
        lines
    }

    /// The lanes in which the king would be attacked on a square.
    #[inline(always)]
    pub fn danger(
        &self,
        replier: &Replier,
        king_danger: &KingDanger<I::Lanes>,
        square: Square,
    ) -> I::Lanes {
        if king_danger.danger_depends_on[square.index()].intersects(replier.changed) {
            self.attacked(replier, square, replier.king.into())
        } else {
            self[square].danger
        }
    }

    /// Marks the evasions and the pins in the cells. [`Sheet::forget`] wipes them again.
    #[inline(always)]
    pub fn find_checks_and_pins(&mut self, replier: &Replier) -> Checks<I::Lanes> {
        let (none, king) = (self.isa.none(), replier.king);
        let mut checks =
            Checks { once: none, twice: none, evasions: Bitboard::EMPTY, pins: Bitboard::EMPTY };
        unrolled!(for kind in [PieceKind::Pawn, PieceKind::Knight] {
            for from in
                attacks::of(kind.of(replier.color), king, replier.solid) & self.outline.kind(kind)
            {
                self.add_check(&mut checks, from.into(), self[from].kind(kind));
            }
        });
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            let shields = attacks::slide(slider, king, replier.solid) & replier.all;
            for from in
                attacks::slide(slider, king, replier.solid - shields) & self.outline.sliders(slider)
            {
                // Walk from the slider to the king, sorting the lanes by what is in the way:
                // nothing so far, or exactly one piece of the replier.
                let path = attacks::between(from, king);
                let (mut clear, mut shielded) = (self[from].kind(slider.kind()), none);
                for square in path {
                    shielded = (shielded & self[square].empty) | (clear & self[square].replier);
                    clear &= self[square].empty;
                }
                if !path.intersects(replier.solid) {
                    self.add_check(&mut checks, path | from, clear);
                }
                checks.pins |= path & replier.all;
                for square in path & replier.all {
                    let cell = &mut self[square];
                    cell.pinned |= shielded & cell.replier;
                }
            }
        });
        checks
    }

    #[inline(always)]
    fn add_check(&mut self, checks: &mut Checks<I::Lanes>, evasions: Bitboard, lanes: I::Lanes) {
        checks.twice |= checks.once & lanes;
        checks.once |= lanes;
        checks.evasions |= evasions;
        for square in evasions {
            self[square].evasion |= lanes;
        }
    }

    #[inline(always)]
    pub fn forget(&mut self, checks: &Checks<I::Lanes>) {
        for square in checks.evasions {
            self[square].evasion = self.isa.none();
        }
        for square in checks.pins {
            self[square].pinned = self.isa.none();
        }
    }

    /// The lanes in which the leader attacks a square, as if the `lifted` squares were empty.
    #[inline(always)]
    fn attacked(&self, replier: &Replier, square: Square, lifted: Bitboard) -> I::Lanes {
        let mut attacked = self.attacked_by_sliders(square, replier.solid - lifted, lifted);
        unrolled!(for kind in [PieceKind::Pawn, PieceKind::Knight, PieceKind::King] {
            for from in
                attacks::of(kind.of(replier.color), square, replier.solid) & self.outline.kind(kind)
            {
                attacked |= self[from].kind(kind);
            }
        });
        attacked
    }

    /// The same for sliders alone, which the `solid` squares stop in all lanes.
    #[inline(always)]
    pub fn attacked_by_sliders(
        &self,
        square: Square,
        solid: Bitboard,
        lifted: Bitboard,
    ) -> I::Lanes {
        let mut attacked = self.isa.none();
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in attacks::slide(slider, square, solid) & self.outline.sliders(slider) {
                let path = attacks::between(from, square) - lifted;
                attacked |= self.all_empty(path, self[from].kind(slider.kind()));
            }
        });
        attacked
    }
}
