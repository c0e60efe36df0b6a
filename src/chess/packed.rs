//! A whole position as two armies, for telling positions apart without trusting a key.

use super::army::Army;
use super::{Color, Position};

/// What makes a position distinct: the pieces, the side to move, the castling rights, and the
/// en-passant square if the capture is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Packed {
    /// Whose turn it is.
    pub side_to_move: Color,
    /// That side's army.
    pub mover: Army,
    /// The other side's.
    pub waiter: Army,
}

impl Position {
    /// The position without its move counters.
    pub(crate) fn pack(&self) -> Packed {
        let us = self.side_to_move;
        Packed { side_to_move: us, mover: self.army(us), waiter: self.army(!us) }
    }
}

#[cfg(feature = "internals")]
impl Packed {
    /// The position again, at move 1.
    pub fn unpack(self, variant: super::Variant) -> Position {
        let position = Position::from_armies(self.side_to_move, self.mover, self.waiter);
        Position { key: position.recomputed_key(), variant, ..position }
    }
}
