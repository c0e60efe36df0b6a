//! The rules in words: why a move is illegal or legal, and the pages of `explain`.

pub mod explain;
mod illegal;
mod law;
mod legal;
mod meant;
pub mod page;

pub use illegal::why_illegal;
pub use law::{Law, Reason};
pub use legal::why_legal;
pub use meant::{meant, why_refused};

use crate::chess::{Bitboard, Position};

/// "the rook on e8", or "the rook on e8 and the knight on d3".
fn the(position: &Position, squares: Bitboard) -> String {
    let names: Vec<_> =
        squares.into_iter().map(|on| format!("the {} on {on}", position.kind_at(on))).collect();
    names.join(" and ")
}

/// The verb that goes with [`the`].
fn attack(attackers: Bitboard) -> &'static str {
    if attackers.has_several() { "attack" } else { "attacks" }
}
