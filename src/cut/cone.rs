//! The earlier positions that may still reach a slice.
//!
//! Each army is judged alone, on an otherwise empty board, so the answer is yes too often and never
//! too seldom. At the slice's own ply no move is left, and it is exact.
//!
//! ```text
//! with pa5 pa6        pa7   1 move away
//! with nd4            nb8   2 moves away
//! without nf6 pe5     nf6   a stray: it must move or be captured
//! ```

use super::slice::Terms;
use super::{Placements, Slice};
use crate::chess::army::Army;
use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Color, PieceKind, Position, Rank};

/// A slice, and the way to it.
pub struct Cone([Option<Distances>; 2]);

/// For the terms of one side.
struct Distances {
    /// For each set that it must meet, the placements within 0, 1, 2... moves of that set.
    within: Vec<Vec<Placements>>,
    without: Placements,
    /// Those of them that no move leads out of.
    stuck: Placements,
}

impl Cone {
    /// The cone of a slice.
    pub fn new(slice: &Slice) -> Cone {
        Cone(Color::ALL.map(|color| {
            let terms = &slice.0[color.index()];
            let wider = |set: &Placements| Some(set.one_move_away(color)).filter(|it| it != set);
            let rings = |&set| std::iter::successors(Some(set), wider).collect();
            let within = terms.with.iter().map(rings).collect();
            // No pawn ends on a back rank.
            let back_ranks = Bitboard::from(Rank::First) | Rank::Eighth;
            let mut allowed = Placements::ALL - terms.without;
            allowed.0[PieceKind::Pawn.index()] -= back_ranks;
            let (without, stuck) = (terms.without, terms.without - allowed.one_move_away(color));
            (*terms != Terms::default()).then_some(Distances { within, without, stuck })
        }))
    }

    /// Whether a position may be in the slice after so many more `plies`.
    pub fn admits(&self, position: &Position, plies: u32) -> bool {
        Color::ALL.into_iter().all(|color| {
            let gate = self.gate(color, position.side_to_move(), plies);
            let rooks = position.castling_rooks() & position.by_color(color);
            gate.is_open() || gate.admits_pieces(Placements::of(position, color), rooks)
        })
    }

    /// The test for the armies of one side, so many `plies` before the slice.
    pub fn gate(&self, color: Color, side_to_move: Color, plies: u32) -> Gate<'_> {
        let moves = (plies + u32::from(color == side_to_move)) / 2;
        Gate { distances: self.0[color.index()].as_ref(), moves, captures: plies - moves }
    }
}

/// Lets the armies through that may still meet their terms.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    distances: Option<&'a Distances>,
    /// The moves that are left to the army,
    moves: u32,
    /// and to its enemy, each of which might capture.
    captures: u32,
}

impl Gate<'_> {
    /// Whether it lets every army through.
    #[inline]
    pub fn is_open(self) -> bool {
        self.distances.is_none()
    }

    /// Whether it lets this one through.
    #[inline(always)]
    pub fn admits(self, army: Army) -> bool {
        self.is_open() || self.admits_pieces(Placements(army.by_kind()), army.castling_rooks())
    }

    /// The squares of an army's pieces that may not stay as they are.
    #[inline(always)]
    pub fn strays(self, army: Army) -> Bitboard {
        self.distances
            .map_or(Bitboard::EMPTY, |it| (Placements(army.by_kind()) & it.without).squares())
    }

    fn admits_pieces(self, pieces: Placements, castling_rooks: Bitboard) -> bool {
        let Some(distances) = self.distances else { return true };
        // Castling moves two pieces at once. Neither has moved before, so it may as well come first.
        let castled = |rook| {
            let king = pieces.0[PieceKind::King.index()].first().expect("an army has a king");
            let Castling { king_to, rook_to, .. } = Castling::new(king, rook);
            let pair = |king, rook| {
                Placements::one(PieceKind::King, king) | Placements::one(PieceKind::Rook, rook)
            };
            (pieces - pair(king, rook)) | pair(king_to, rook_to)
        };
        let fits = |pieces, moves| distances.fit(pieces, moves, self.captures);
        fits(pieces, self.moves)
            || (self.moves > 0
                && castling_rooks.into_iter().any(|rook| fits(castled(rook), self.moves - 1)))
    }
}

impl Distances {
    /// No two sets share a placement, so each needs a piece of its own, and their moves add up.
    fn fit(&self, pieces: Placements, mut moves: u32, captures: u32) -> bool {
        let (strays, mut unmet, mut on_their_way) = (pieces & self.without, 0, 0);
        for rings in &self.within {
            let mut reachable = rings.iter().take(moves as usize + 1);
            let Some(distance) = reachable.position(|ring| ring.intersects(pieces)) else {
                return false;
            };
            moves -= distance as u32;
            unmet += u32::from(distance > 0);
            on_their_way += u32::from(rings[distance].intersects(strays));
        }
        // A stray that is not captured takes a move more, unless it is the nearest piece to a set.
        // If it is stuck it takes another, unless it ends in a set: that has been given a move already.
        let first_moves = strays.len().saturating_sub(captures + on_their_way);
        let second_moves = (strays & self.stuck).len().saturating_sub(captures + unmet);
        first_moves + second_moves <= moves
    }
}
