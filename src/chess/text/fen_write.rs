//! Writing a FEN: always six fields, and the rooks' files as rights in Chess960.

use crate::chess::{Color, File, Position, Rank, Square, Variant};
use std::fmt;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fen = String::with_capacity(90);
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = b'0';
            for file in File::ALL {
                let piece = self.piece_at(Square::new(file, rank));
                gap += u8::from(piece.is_none());
                if gap > b'0' && (piece.is_some() || file == File::H) {
                    fen.push(char::from(std::mem::replace(&mut gap, b'0')));
                }
                fen.extend(piece.map(|piece| piece.to_char()));
            }
            fen.push(if rank == Rank::First { ' ' } else { '/' });
        }
        fen.push_str(if self.side_to_move() == Color::White { "w " } else { "b " });
        fen.push_str(&self.castling_field());
        match self.en_passant() {
            Some(square) => write!(f, "{fen} {square}")?,
            None => write!(f, "{fen} -")?,
        }
        write!(f, " {} {}", self.halfmove_clock(), self.fullmove_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl Position {
    /// The third field of the FEN.
    pub(crate) fn castling_field(&self) -> String {
        let mut field = String::new();
        for color in Color::ALL {
            for rook in (self.castling_rooks() & self.by_color(color)).into_iter().rev() {
                let letter = match (self.variant(), rook.file()) {
                    (Variant::Chess960, file) => file.to_char(),
                    (Variant::Standard, File::H) => 'k',
                    (Variant::Standard, _) => 'q',
                };
                field.push(if color == Color::White {
                    letter.to_ascii_uppercase()
                } else {
                    letter
                });
            }
        }
        if field.is_empty() { "-".to_owned() } else { field }
    }
}
