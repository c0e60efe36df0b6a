//! One side's half of a position, in 24 bytes.

use super::castling::Castling;
use super::{Bitboard, Color, PieceKind, Position, Square, Variant};

const BACK_RANKS: Bitboard = Bitboard::from_bits(0xff00_0000_0000_00ff);

/// One side's pieces and rights. Two armies and a side to move make a position.
///
/// Each square has a three-bit code, spread over three bitboards:
///
/// ```text
///          .  P  N  B  R  Q  K  right
/// ones     0  1  0  1  0  1  0  1
/// twos     0  0  1  1  0  0  1  1
/// fours    0  0  0  0  1  1  1  1
/// ```
///
/// A right on a back rank is a rook that may castle. Anywhere else it is an empty square on which
/// the army can legally capture en passant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Army([u64; 3]);

impl Army {
    /// The squares of its pieces.
    #[inline(always)]
    pub fn occupied(self) -> Bitboard {
        let [ones, twos, fours] = self.0;
        Bitboard::from_bits(ones | twos | fours) - (self.rights() - BACK_RANKS)
    }

    /// The number of its pieces.
    #[inline(always)]
    pub fn size(self) -> usize {
        self.occupied().len()
    }

    /// Its pieces, in the order of [`PieceKind::ALL`].
    #[inline(always)]
    pub fn by_kind(self) -> [Bitboard; 6] {
        let bits = |index: usize| Bitboard::from_bits(self.0[index]);
        let (ones, twos, fours) = (bits(0), bits(1), bits(2));
        [
            ones - twos - fours,
            twos - ones - fours,
            (ones & twos) - fours,
            (fours - ones - twos) | self.castling_rooks(),
            (ones & fours) - twos,
            (twos & fours) - ones,
        ]
    }

    /// The rooks that may castle.
    #[inline(always)]
    pub fn castling_rooks(self) -> Bitboard {
        self.rights() & BACK_RANKS
    }

    /// Whether it can capture en passant.
    #[inline(always)]
    pub fn has_en_passant(self) -> bool {
        !(self.rights() - BACK_RANKS).is_empty()
    }

    #[inline(always)]
    fn rights(self) -> Bitboard {
        let [ones, twos, fours] = self.0;
        Bitboard::from_bits(ones & twos & fours)
    }

    /// With nothing on these squares.
    #[inline(always)]
    pub fn without(self, squares: impl Into<Bitboard>) -> Army {
        let ([ones, twos, fours], kept) = (self.0, !squares.into().bits());
        Army([ones & kept, twos & kept, fours & kept])
    }

    /// With the right to capture en passant on a square.
    pub fn with_en_passant(self, square: Square) -> Army {
        self.with(7, square.into())
    }

    /// After a piece leaves `from`, and one of this `kind` lands on `to`.
    #[inline(always)]
    pub fn after_move(self, kind: PieceKind, from: Square, to: Square) -> Army {
        let mut army = self.without((self.rights() - BACK_RANKS) | from);
        if kind == PieceKind::King {
            let rooks = army.rights();
            army = army.without(rooks).with_pieces(PieceKind::Rook, rooks);
        }
        army.with_pieces(kind, to.into())
    }

    /// After castling.
    pub fn after_castling(self, castling: Castling) -> Army {
        self.without(castling.rook)
            .after_move(PieceKind::King, castling.king, castling.king_to)
            .with_pieces(PieceKind::Rook, castling.rook_to.into())
    }

    #[inline(always)]
    fn with_pieces(self, kind: PieceKind, squares: Bitboard) -> Army {
        self.with(kind.index() + 1, squares)
    }

    #[inline(always)]
    fn with(self, code: usize, squares: Bitboard) -> Army {
        let plane = |bit: usize| self.0[bit] | (squares.bits() * (code >> bit & 1) as u64);
        Army([plane(0), plane(1), plane(2)])
    }
}

impl Position {
    /// One side's army.
    pub(crate) fn army(&self, color: Color) -> Army {
        let add = |army: Army, kind| army.with_pieces(kind, self.pieces(color, kind));
        let army = PieceKind::ALL.into_iter().fold(Army::default(), add);
        let army = army.with(7, self.castling_rooks & self.by_color(color));
        match (color == self.side_to_move).then(|| self.en_passant_moves(color).next()) {
            Some(Some(capture)) => army.with_en_passant(capture.target),
            _ => army,
        }
    }

    /// The position that two armies came from, to count from: its key is left at 0.
    #[inline(always)]
    pub(crate) fn from_armies(side_to_move: Color, mover: Army, waiter: Army) -> Position {
        let [white, black] = match side_to_move {
            Color::White => [mover, waiter],
            Color::Black => [waiter, mover],
        };
        let (ours, theirs) = (mover.by_kind(), waiter.by_kind());
        let mut by_kind = ours;
        for kind in PieceKind::ALL {
            by_kind[kind.index()] |= theirs[kind.index()];
        }
        Position {
            by_color: [white.occupied(), black.occupied()],
            by_kind,
            castling_rooks: white.castling_rooks() | black.castling_rooks(),
            key: 0,
            halfmove_clock: 0,
            fullmove_number: 1,
            en_passant: (mover.rights() - BACK_RANKS).first(),
            side_to_move,
            // The variant decides only how castling is written.
            variant: Variant::Chess960,
        }
    }
}
