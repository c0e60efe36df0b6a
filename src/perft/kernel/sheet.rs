//! The sideways board: for each fact about a square, the lanes in which it holds.

use super::lanes::{Isa, Lanes};
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, PieceKind, Position, Square};
use std::ops::{Index, IndexMut};

/// One square, in every lane. Unless said otherwise, it is as it stands after the follow-up.
#[derive(Clone, Copy)]
pub struct Cell<L> {
    /// Nothing stands here.
    pub empty: L,
    /// A piece of the replier stands here.
    pub replier: L,
    /// The leader's pieces, by kind. A queen is entered as a bishop and as a rook too.
    pub leader: [L; 6],
    /// The follow-up lands here.
    pub landing: L,
    /// The follow-up starts here or needs the square empty, so a reply that lands here spoils it.
    pub needed: L,
    /// The leader's king stands here or has castled across. It may not be attacked.
    pub guarded: L,
    /// A move to this square answers the one check on the replier's king.
    pub evasion: L,
    /// The replier's piece here is pinned.
    pub pinned: L,
    /// The replier's king would be attacked here, as things stand before the reply.
    pub danger: L,
}

impl<L: Lanes> Cell<L> {
    #[inline(always)]
    pub fn kind(&self, kind: PieceKind) -> L {
        self.leader[kind.index()]
    }
}

/// What holds in *some* lane or in *all* lanes, as ordinary bitboards. The loops steer by
/// these, and so visit only the squares that can matter.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// Where each kind of the leader's pieces stands in some lane.
    pub leader: [Bitboard; 6],
    /// Where a piece of the leader stands before the follow-up, in some lane.
    pub standing: Bitboard,
    /// Occupied in all lanes: no ray passes.
    pub solid: Bitboard,
    /// Where the replier lacks a piece in some lane.
    pub contested: Bitboard,
    /// Guarded in some lane.
    pub guarded: Bitboard,
    /// Where a follow-up's double push lands in some lane.
    pub double_pushed: Bitboard,
    /// Where a reply's double push is taken en passant in some lane.
    pub en_passant_victims: Bitboard,
    /// Where a follow-up's castling puts the rook in some lane.
    pub castled_rooks: Bitboard,
}

impl Outline {
    #[inline(always)]
    pub fn kind(&self, kind: PieceKind) -> Bitboard {
        self.leader[kind.index()]
    }

    #[inline(always)]
    pub fn sliders(&self, slider: Slider) -> Bitboard {
        self.kind(slider.kind())
    }

    #[inline(always)]
    pub fn any_leader(&self) -> Bitboard {
        self.leader.iter().fold(Bitboard::EMPTY, |all, &kind| all | kind)
    }
}

/// What kind of follow-up each lane holds.
#[derive(Clone, Copy)]
pub struct FollowUps<L> {
    /// It passes over a piece of the replier, so the reply must move that piece away.
    pub awaits_departure: L,
    /// It captures where the replier has no piece yet, so the reply must land there.
    pub awaits_arrival: L,
    /// It is a pawn's capture, so the reply must not move its victim away.
    pub pawn_capture: L,
    /// It captures en passant, so the reply must be the double push over its landing square.
    pub en_passant: L,
    pub double_push: L,
    pub castle: L,
}

/// One batch of lanes.
pub struct Sheet<I: Isa> {
    pub isa: I,
    /// A position before all four plies. The lanes may come from others with the same replier.
    pub root: Position,
    pub cells: [Cell<I::Lanes>; 64],
    pub follow_ups: FollowUps<I::Lanes>,
    pub outline: Outline,
}

impl<L: Copy> Cell<L> {
    #[inline(always)]
    fn blank(none: L) -> Self {
        Cell {
            empty: none,
            replier: none,
            leader: [none; 6],
            landing: none,
            needed: none,
            guarded: none,
            evasion: none,
            pinned: none,
            danger: none,
        }
    }
}

impl<L: Copy> FollowUps<L> {
    #[inline(always)]
    fn blank(none: L) -> Self {
        FollowUps {
            awaits_departure: none,
            awaits_arrival: none,
            pawn_capture: none,
            en_passant: none,
            double_push: none,
            castle: none,
        }
    }
}

impl<I: Isa> Sheet<I> {
    pub fn blank(isa: I, root: &Position) -> Self {
        let (cells, follow_ups) = ([Cell::blank(isa.none()); 64], FollowUps::blank(isa.none()));
        Sheet { isa, root: root.clone(), cells, follow_ups, outline: Outline::default() }
    }

    /// Takes the pieces off. The outline says where there is anything of the leader's to wipe.
    #[inline(always)]
    pub fn clear(&mut self) {
        let none = self.isa.none();
        for kind in PieceKind::ALL {
            for square in self.outline.kind(kind) {
                self[square].leader[kind.index()] = none;
            }
        }
        for square in self.outline.guarded {
            self[square].guarded = none;
        }
        for cell in &mut self.cells {
            (cell.empty, cell.replier) = (!none, none);
        }
    }

    /// Those of `lanes` in which all of `squares` are empty.
    #[inline(always)]
    pub fn all_empty(&self, squares: Bitboard, mut lanes: I::Lanes) -> I::Lanes {
        for square in squares {
            lanes &= self[square].empty;
        }
        lanes
    }
}

impl<I: Isa> Index<Square> for Sheet<I> {
    type Output = Cell<I::Lanes>;

    #[inline(always)]
    fn index(&self, square: Square) -> &Self::Output {
        &self.cells[square.index()]
    }
}

impl<I: Isa> IndexMut<Square> for Sheet<I> {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut Self::Output {
        &mut self.cells[square.index()]
    }
}
