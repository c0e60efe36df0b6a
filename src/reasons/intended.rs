//! Which move a text was meant to be, when it is not a legal one.

use super::why_illegal;
use crate::chess::text::{San, Uci};
use crate::chess::{
    Bitboard, Direction, File, MoveError, PieceKind, Position, Rank, Square, Variant, attacks,
};

/// The two squares that the text stands for, legal or not.
///
/// # Errors
/// It is no move, fits several legal ones, or names a piece that the mover does not have there.
pub fn intended_move(position: &Position, text: &str) -> Result<Uci, MoveError> {
    match position.parse_move(text) {
        Ok(mv) => Ok(mv.into()),
        Err(MoveError::Illegal) => Uci::parse(text)
            .or_else(|| from_san(position, San::parse(text)?))
            .ok_or(MoveError::Illegal),
        Err(other) => Err(other),
    }
}

/// Why the text is not a legal move, as a clause.
pub fn why_refused(position: &Position, text: &str) -> String {
    let us = position.side_to_move();
    match (intended_move(position, text), San::parse(text)) {
        (Ok(mv), _) => why_illegal(position, mv)
            .map_or(format!("it does not describe the move {mv}"), |reason| reason.text),
        (Err(MoveError::Illegal), Some(San::Piece { piece, from, .. })) => {
            format!(
                "{us} has no {piece}{}",
                if from == Bitboard::FULL { "" } else { " on that file or rank" }
            )
        }
        (Err(MoveError::Illegal), _) => format!("{us} has no right to castle on that side"),
        (Err(error), _) => error.to_string(),
    }
}

fn from_san(position: &Position, san: San) -> Option<Uci> {
    let us = position.side_to_move();
    match san {
        San::Castle { kingside } => {
            let king = position.king(us);
            let rook = (position.castling_rooks() & position.by_color(us))
                .into_iter()
                .find(|&rook| (rook > king) == kingside);
            let home = |file| Square::new(file, Rank::First.relative_to(us));
            let usual = (position.variant() == Variant::Standard && king == home(File::E))
                .then(|| home(if kingside { File::G } else { File::C }));
            Some(Uci { from: king, to: usual.or(rook)?, promotion: None })
        }
        San::Piece { piece, from, to, promotion } => {
            // The piece that comes nearest to making the move is the one that was meant.
            let reaches = |from: Square, blockers: Bitboard| match piece {
                PieceKind::Pawn => {
                    attacks::ray(from, Direction::forward(us)).contains(to)
                        || attacks::pawn(us, from).contains(to)
                }
                _ => attacks::of(piece.of(us), from, blockers).contains(to),
            };
            let miss = |&from: &Square| {
                (
                    !reaches(from, Bitboard::EMPTY),
                    !reaches(from, position.occupied()),
                    from.index().abs_diff(to.index()),
                )
            };
            Some(Uci {
                from: (position.pieces(us, piece) & from).into_iter().min_by_key(miss)?,
                to,
                promotion,
            })
        }
    }
}
