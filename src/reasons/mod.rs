//! The rules in words: why a move is legal, or why it is not.

mod illegal;
mod intended;
mod legal;
mod rule;
mod verdict;

pub use illegal::why_illegal;
pub use intended::{intended_move, why_refused};
pub use legal::why_legal;
pub use rule::{Reason, Rule};
pub use verdict::Verdict;

use crate::chess::{Bitboard, Position};

/// "the rook on e8", or "the rook on e8 and the knight on d3".
pub fn the(position: &Position, squares: Bitboard) -> String {
    let names: Vec<_> =
        squares.into_iter().map(|on| format!("the {} on {on}", position.kind_at(on))).collect();
    names.join(" and ")
}

/// The verb that goes with [`the`].
fn attack(attackers: Bitboard) -> &'static str {
    if attackers.has_several() { "attack" } else { "attacks" }
}
