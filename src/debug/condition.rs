//! What a fault needs. Each is known from a change to the board that made the engine right.

use crate::chess::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    EnPassant,
    /// The right to castle with the rook on this square.
    Right(Square),
    /// That this side is to move in the FEN.
    Side(Color),
    /// The piece on a square must be of one of these kinds. `blocks` if it stands between a king
    /// and an enemy slider.
    Kinds {
        on: Square,
        kinds: Vec<PieceKind>,
        blocks: bool,
    },
    /// The pieces must stand on their very files, or ranks, or both. If one piece is the subject
    /// of the wrong move, it is named.
    Place {
        subject: Option<(Piece, Square)>,
        file: bool,
        rank: bool,
    },
}

impl Condition {
    /// Whether it holds in another position too.
    pub fn holds(&self, position: &Position) -> bool {
        match *self {
            Condition::EnPassant => position.en_passant().is_some(),
            Condition::Right(_) => !position.castling_rooks().is_empty(),
            Condition::Side(color) => position.side_to_move() == color,
            Condition::Kinds { ref kinds, blocks, .. } => {
                let squares = if blocks { blockers(position) } else { Bitboard::FULL };
                kinds.iter().any(|&kind| position.by_kind(kind).intersects(squares))
            }
            Condition::Place { subject: Some((piece, on)), file, rank } => {
                // A queen looks its moves up in the tables of the rook and the bishop.
                let mut pieces = position.by_kind(piece.kind);
                if matches!(piece.kind, PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen) {
                    pieces = position.occupied() - position.by_kind(PieceKind::Pawn);
                }
                let is_placed = |it: Square| {
                    (!file || it.file() == on.file()) && (!rank || it.rank() == on.rank())
                };
                pieces.into_iter().any(is_placed)
            }
            Condition::Place { .. } => true,
        }
    }
}

/// The pieces between a king and an enemy slider that is in line with it.
pub fn blockers(position: &Position) -> Bitboard {
    let lines = Color::ALL.into_iter().flat_map(|color| {
        let king = position.king(color);
        let aims = move |it: &Square| {
            attacks::of(position.kind_at(*it).of(!color), *it, Bitboard::EMPTY).contains(king)
        };
        position.by_color(!color).into_iter().filter(aims).map(move |it| attacks::between(king, it))
    });
    lines.fold(Bitboard::EMPTY, |all, line| all | line) & position.occupied()
}
