//! Colours and pieces.

use std::fmt;
use std::ops::Not;

/// White or Black. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// Starts on ranks 1 and 2, and moves first.
    White,
    /// Starts on ranks 7 and 8.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Color; 2] = [Color::White, Color::Black];

    /// 0 for White and 1 for Black, for use with tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Color {
    type Output = Color;

    #[inline(always)]
    fn not(self) -> Color {
        match self {
            Color::White => Color::Black,
            Color::Black => Color::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["White", "Black"][self.index()])
    }
}

/// A piece without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PieceKind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl PieceKind {
    /// Pawn, knight, bishop, rook, queen, king.
    pub const ALL: [PieceKind; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become.
    pub const PROMOTIONS: [PieceKind; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// Its place in [`PieceKind::ALL`], for use with tables.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its lower-case letter: one of `pnbrqk`.
    pub const fn to_char(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// The kind with this letter, in either case.
    pub fn from_char(letter: char) -> Option<PieceKind> {
        Self::ALL.into_iter().find(|kind| kind.to_char() == letter.to_ascii_lowercase())
    }

    /// This kind of piece in a colour.
    #[inline(always)]
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, kind: self }
    }
}

impl fmt::Display for PieceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A piece of one colour. It prints as "white knight".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub kind: PieceKind,
}

impl Piece {
    /// Its letter in a FEN: upper case for White, lower case for Black.
    pub const fn to_char(self) -> char {
        match self.color {
            Color::White => self.kind.to_char().to_ascii_uppercase(),
            Color::Black => self.kind.to_char(),
        }
    }

    /// The piece with this FEN letter.
    pub fn from_char(letter: char) -> Option<Piece> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some(PieceKind::from_char(letter)?.of(color))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["white", "black"][self.color.index()], self.kind)
    }
}
