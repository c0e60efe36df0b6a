//! The two FEN fields that may contradict the board: castling rights and the en-passant square.

use super::fen_field::{FenError, FenNote, Field};
use crate::chess::{Bitboard, Color, File, PieceKind, Rank, Setup, Square, Variant};

/// One letter of the castling field.
#[derive(Clone, Copy, PartialEq)]
struct Right {
    letter: char,
    color: Color,
    /// The rook's file. For `K` and `Q` it is the corner, which X-FEN takes to mean "outermost".
    file: File,
    names_file: bool,
}

impl Right {
    fn from_char(letter: char) -> Option<Right> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let (file, names_file) = match letter.to_ascii_lowercase() {
            'k' => (File::H, false),
            'q' => (File::A, false),
            other => (File::from_char(other)?, true),
        };
        Some(Right { letter, color, file, names_file })
    }

    /// The square of the rook that is meant, which need not be there.
    fn rook(self, setup: &Setup) -> Square {
        let home = Rank::First.relative_to(self.color);
        let outermost = || {
            let king = setup.king_at_home(self.color)?;
            let rooks = setup.squares_of(PieceKind::Rook.of(self.color)) & home;
            match self.file {
                File::H => rooks.last().filter(|&rook| rook > king),
                _ => rooks.first().filter(|&rook| rook < king),
            }
        };
        let searched = (setup.variant == Variant::Chess960 && !self.names_file).then(outermost);
        searched.flatten().unwrap_or(Square::new(self.file, home))
    }

    /// The rook's square, or why it cannot castle under the setup's variant.
    fn resolve(self, setup: &Setup, granted: Bitboard) -> Result<Square, String> {
        let rook = self.rook(setup);
        setup.castling_fault(rook, granted - rook).map_or(Ok(rook), Err)
    }
}

/// Sets the castling rights and, unless it is forced, the variant that they imply.
pub(super) fn read_castling(
    field: Field<'_>,
    forced: Option<Variant>,
    setup: &mut Setup,
    notes: &mut Vec<FenNote>,
) -> Result<(), FenError> {
    let mut rights = Vec::new();
    for (letter, place) in field.characters().filter(|_| !field.is_dash()) {
        let right = Right::from_char(letter).ok_or_else(|| {
            place.error(format!("`{letter}` is no castling right; use `KQkq`, rook files or `-`"))
        })?;
        if rights.contains(&right) {
            return Err(place.error(format!("the castling right `{letter}` is listed twice")));
        }
        rights.push(right);
    }

    let mut all_fit = |variant| {
        setup.variant = variant;
        rights.iter().all(|right| right.resolve(setup, Bitboard::EMPTY).is_ok())
    };
    setup.variant = match forced {
        Some(variant) => variant,
        None if rights.iter().any(|right| right.names_file) => Variant::Chess960,
        None if !all_fit(Variant::Standard) && all_fit(Variant::Chess960) => {
            notes.push(FenNote::reading(format!(
                "read `{}` as Chess960 rights (X-FEN), since a king or rook is off its usual square",
                field.text
            )));
            Variant::Chess960
        }
        None => Variant::Standard,
    };

    for right in rights {
        match right.resolve(setup, setup.castling_rooks) {
            Ok(rook) => setup.castling_rooks |= rook,
            Err(fault) => notes.push(FenNote::warning(format!(
                "dropped the castling right `{}`: {fault}",
                right.letter
            ))),
        }
    }
    Ok(())
}

pub(super) fn read_en_passant(
    field: Field<'_>,
    setup: &mut Setup,
    notes: &mut Vec<FenNote>,
) -> Result<(), FenError> {
    if field.is_dash() {
        return Ok(());
    }
    let square = Square::from_name(&field.text.to_ascii_lowercase()).ok_or_else(|| {
        field.error(format!(
            "the en-passant field is a square like `e3` or `-`, not `{}`",
            field.text
        ))
    })?;
    match setup.en_passant_fault(square) {
        None => setup.en_passant = Some(square),
        Some(fault) => {
            notes
                .push(FenNote::warning(format!("dropped the en-passant square {square}: {fault}")));
        }
    }
    Ok(())
}
