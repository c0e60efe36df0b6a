//! A whole position in 32 bytes, for telling positions apart without trusting a key.

use super::{Bitboard, Color, Direction, PieceKind, Position, Rank, Square, Variant};

/// What makes a position distinct: the pieces, the side to move, the castling rights, and the
/// en-passant square if the capture is legal.
///
/// Each square has a four-bit code, spread over four bitboards. One bit is the colour. The other
/// three hold the kind, from 1 to 6, or 7 for a piece with a special right: a rook that may castle
/// on a back rank, or elsewhere a pawn that may be taken en passant. Black's king has kind 0 when
/// Black is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed([u64; 4]);

impl Position {
    /// The position without its move counters.
    pub(crate) fn pack(&self) -> Packed {
        use PieceKind::*;
        let us = self.side_to_move;
        let mut special = self.castling_rooks;
        if let Some(capture) = self.en_passant_moves(us).next() {
            special |= capture.capture_square();
        }
        let of = |kind| self.by_kind(kind);
        let kings = match us {
            Color::White => of(King),
            Color::Black => self.pieces(Color::White, King),
        };
        let planes = [
            of(Pawn) | of(Bishop) | of(Queen) | special,
            of(Knight) | of(Bishop) | kings | special,
            of(Rook) | of(Queen) | kings | special,
            self.by_color(Color::Black),
        ];
        Packed(planes.map(Bitboard::bits))
    }
}

impl Packed {
    /// The position again, at move 1.
    pub fn unpack(self, variant: Variant) -> Position {
        let [ones, twos, fours, black] = self.0.map(Bitboard::from_bits);
        let special = ones & twos & fours;
        let castling_rooks = special & (Bitboard::from(Rank::First) | Rank::Eighth);
        let passed_pawn = special - castling_rooks;
        let moving_king = black - ones - twos - fours;
        let side_to_move = if moving_king.is_empty() { Color::White } else { Color::Black };
        let skipped = |pawn: Square| pawn.plus(Direction::forward(side_to_move).step());
        let mut position = Position {
            by_color: [(ones | twos | fours) - black, black],
            by_kind: [
                (ones - twos - fours) | passed_pawn,
                twos - ones - fours,
                (ones & twos) - fours,
                (fours - ones - twos) | castling_rooks,
                (ones & fours) - twos,
                ((twos & fours) - ones) | moving_king,
            ],
            castling_rooks,
            key: 0,
            halfmove_clock: 0,
            fullmove_number: 1,
            en_passant: passed_pawn.first().map(skipped),
            side_to_move,
            variant,
        };
        position.key = position.recomputed_key();
        position
    }
}
