//! The eight directions of the compass.

use super::piece::Color;

/// One step on the board. North is towards rank 8 and east is towards the h-file.
///
/// A step adds a constant to a square's index:
///
/// ```text
/// +7  +8  +9
/// -1   .  +1
/// -9  -8  -7
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    NorthWest,
    SouthWest,
    SouthEast,
}

use Direction::*;

impl Direction {
    /// A rook's directions, then a bishop's.
    pub const ALL: [Direction; 8] =
        [North, East, South, West, NorthEast, NorthWest, SouthWest, SouthEast];
    pub(crate) const STRAIGHT: [Direction; 4] = [North, East, South, West];
    pub(crate) const DIAGONAL: [Direction; 4] = [NorthEast, NorthWest, SouthWest, SouthEast];

    /// The step as (files, ranks).
    #[inline(always)]
    pub const fn offset(self) -> (i8, i8) {
        match self {
            North => (0, 1),
            East => (1, 0),
            South => (0, -1),
            West => (-1, 0),
            NorthEast => (1, 1),
            NorthWest => (-1, 1),
            SouthWest => (-1, -1),
            SouthEast => (1, -1),
        }
    }

    /// The way back.
    #[inline(always)]
    pub const fn opposite(self) -> Direction {
        Direction::ALL[self as usize ^ 2]
    }

    /// What the step adds to a square's index.
    #[inline(always)]
    pub(crate) const fn step(self) -> i8 {
        let (files, ranks) = self.offset();
        8 * ranks + files
    }

    /// The way that a pawn of this colour moves.
    #[inline(always)]
    pub(crate) const fn forward(color: Color) -> Direction {
        match color {
            Color::White => North,
            Color::Black => South,
        }
    }

    /// The ways that a pawn of this colour captures: to the west, then to the east.
    #[inline(always)]
    pub(crate) const fn pawn_captures(color: Color) -> [Direction; 2] {
        match color {
            Color::White => [NorthWest, NorthEast],
            Color::Black => [SouthWest, SouthEast],
        }
    }
}
