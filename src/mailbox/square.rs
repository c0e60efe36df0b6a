//! Squares on a board that is 16 wide, of which only the left half is real.
//!
//! ```text
//! 8 | 70 71 72 73 74 75 76 77 | 78 .. 7f
//! : |  :                    : |
//! 2 | 10 11 12 13 14 15 16 17 | 18 .. 1f
//! 1 | 00 01 02 03 04 05 06 07 | 08 .. 0f
//!      a  b  c  d  e  f  g  h
//! ```
//!
//! In hexadecimal, one digit is the rank and the other the file. A step off the board pushes one
//! of them out of 0 to 7, which sets its 8 bit. So one test catches all four edges: `& 0x88`.

use super::Color;

/// What a move adds to a square's number.
pub type Step = i8;

pub const NORTH: Step = 16;
pub const STRAIGHT: [Step; 4] = [16, 1, -16, -1];
pub const DIAGONAL: [Step; 4] = [17, 15, -17, -15];
pub const EVERY_WAY: [Step; 8] = [16, 1, -16, -1, 17, 15, -17, -15];
pub const JUMPS: [Step; 8] = [33, 31, 18, 14, -33, -31, -18, -14];

/// A real square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub u8);

impl Square {
    pub fn new(file: u8, rank: u8) -> Square {
        Square(16 * rank + file)
    }

    pub fn all() -> impl Iterator<Item = Square> {
        (0..64).map(|index| Square::new(index % 8, index / 8))
    }

    pub fn file(self) -> u8 {
        self.0 & 0x0f
    }

    pub fn rank(self) -> u8 {
        self.0 >> 4
    }

    /// The rank from 1 to 8, as `color` counts.
    pub fn rank_for(self, color: Color) -> u8 {
        if color == Color::White { self.rank() + 1 } else { 8 - self.rank() }
    }

    /// The square one step away, or `None` off the board.
    pub fn step(self, step: Step) -> Option<Square> {
        let next = self.0.wrapping_add_signed(step);
        (next & 0x88 == 0).then_some(Square(next))
    }

    /// Whether it lies from `a` to `b`, both included, on their rank.
    #[inline]
    pub fn is_within(self, a: Square, b: Square) -> bool {
        a.min(b) <= self && self <= a.max(b)
    }
}

/// The step of a pawn of this colour.
pub fn forward(color: Color) -> Step {
    if color == Color::White { NORTH } else { -NORTH }
}
