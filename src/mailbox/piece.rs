//! A piece as two bit-fields in one byte.
//!
//! ```text
//! bit   7 6 5   4     3     2 1 0
//!       . . .  black white  kind      white rook 0 1 100, black pawn 1 0 001, empty 0 0 000
//! ```

/// The colour field. Each colour has a bit of its own, so an empty square has neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White = 0b01_000,
    Black = 0b10_000,
}

/// The kind field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Pawn = 1,
    Knight = 2,
    Bishop = 3,
    Rook = 4,
    Queen = 5,
    King = 6,
}

pub const COLOR_MASK: u8 = 0b11_000;
pub const KIND_MASK: u8 = 0b00_111;

/// What stands on a square, if anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub u8);

impl Color {
    pub fn other(self) -> Color {
        if self == Color::White { Color::Black } else { Color::White }
    }
}

impl Kind {
    pub const ALL: [Kind; 6] =
        [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Rook, Kind::Queen, Kind::King];
}

impl Piece {
    pub const NONE: Piece = Piece(0);

    pub fn new(color: Color, kind: Kind) -> Piece {
        Piece(color as u8 | kind as u8)
    }

    pub fn is_none(self) -> bool {
        self == Piece::NONE
    }

    pub fn belongs_to(self, color: Color) -> bool {
        self.0 & COLOR_MASK == color as u8
    }

    pub fn kind(self) -> Option<Kind> {
        Kind::ALL.get(usize::from(self.0 & KIND_MASK).wrapping_sub(1)).copied()
    }
}
