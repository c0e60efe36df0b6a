//! Sets of placements. A placement is one kind of piece on one square, such as a knight on c6.

use crate::chess::{Bitboard, Color, Direction, PieceKind, Position, Rank, Square, attacks};
use std::ops::{BitAnd, BitOr, Sub};

/// Placements of one colour: the squares of each kind, in the order of [`PieceKind::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placements(pub [Bitboard; 6]);

impl Placements {
    pub(super) const ALL: Placements = Placements([Bitboard::FULL; 6]);

    pub(super) fn of(position: &Position, color: Color) -> Placements {
        let mut set = Placements::default();
        for kind in PieceKind::ALL {
            set.0[kind.index()] = position.pieces(color, kind);
        }
        set
    }

    pub(super) fn one(kind: PieceKind, square: Square) -> Placements {
        let mut set = Placements::default();
        set.0[kind.index()] |= square;
        set
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.squares().is_empty()
    }

    #[inline]
    pub(super) fn intersects(self, other: Placements) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|squares| squares.len() as u32).sum()
    }

    /// The squares of all kinds.
    #[inline]
    pub(super) fn squares(self) -> Bitboard {
        self.0.iter().fold(Bitboard::EMPTY, |all, &squares| all | squares)
    }

    pub(super) fn each(self) -> impl Iterator<Item = (PieceKind, Square)> {
        let of = move |kind: PieceKind| self.0[kind.index()].into_iter().map(move |at| (kind, at));
        PieceKind::ALL.into_iter().flat_map(of)
    }

    /// These, and those from which one move could lead to them, whatever else is on the board.
    /// Castling is left out.
    pub(super) fn one_move_away(self, color: Color) -> Placements {
        let (mut wider, mut pawn_targets) = (self, Bitboard::EMPTY);
        for (kind, to) in self.each() {
            if kind != PieceKind::Pawn {
                wider.0[kind.index()] |= attacks::of(kind.of(color), to, Bitboard::EMPTY);
            }
            let is_promotion = PieceKind::PROMOTIONS.contains(&kind)
                && to.rank() == Rank::Eighth.relative_to(color);
            if kind == PieceKind::Pawn || is_promotion {
                pawn_targets |= to;
            }
        }
        let back = Direction::forward(!color);
        let behind = pawn_targets.shift(back);
        let double_pushes = behind.shift(back) & Rank::Second.relative_to(color);
        wider.0[PieceKind::Pawn.index()] |= behind | behind.beside() | double_pushes;
        wider
    }
}

macro_rules! kind_by_kind {
    ($operator:ident $method:ident) => {
        impl $operator for Placements {
            type Output = Placements;

            #[inline]
            fn $method(mut self, other: Placements) -> Placements {
                for kind in 0..self.0.len() {
                    self.0[kind] = self.0[kind].$method(other.0[kind]);
                }
                self
            }
        }
    };
}

kind_by_kind!(BitAnd bitand);
kind_by_kind!(BitOr bitor);
kind_by_kind!(Sub sub);
