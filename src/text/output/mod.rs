//! Finds the moves and the counts among whatever an engine prints.
//!
//! Times, rates, depths and banners are numbers too. So the [`Layout`] of an engine's answers is
//! learnt once, from a count whose right answer is known.
//!
//! - `tokens` cuts a line into words and numbers.
//! - `written_move` finds the moves among the words, and `line` says where each number stands.
//! - `column` is the place of the count on a move's line, and `layout` that of the total as well.
//! - `list` reads moves that have no counts.
//! - `shown` reads the FEN and the hash key from a drawing of the board.

mod column;
mod layout;
mod line;
mod list;
mod shown;
mod tokens;
mod written_move;

pub use layout::Layout;
pub use line::Line;
pub use list::{List, Notation};
pub use shown::Shown;
pub(super) use {column::Column, line::Entry, shown::find_fen, tokens::Token, tokens::tokenize};

use crate::chess::text::Uci;

/// A longer line is cut into pieces.
pub const MAX_LINE_BYTES: u64 = 4096;
/// The most lines of one answer. A divide has a few hundred at most.
pub const MAX_LINES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
#[error("the engine printed more than {MAX_LINES} lines without an answer")]
pub struct Flood;

/// What an engine said about one query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The total that it printed, or the sum of its lines if it prints none. It is signed because
    /// an engine's counter may overflow.
    pub total: i128,
    /// Each move and its count, if every line was understood. They need not add up to the total.
    pub moves: Option<Vec<(Uci, i128)>>,
}

impl Answer {
    /// The sum of its lines, if it has any.
    pub fn sum(&self) -> Option<i128> {
        Some(self.moves.as_ref()?.iter().map(|line| line.1).fold(0, i128::saturating_add))
    }

    /// Whether it has lines, and they add up to its total.
    pub fn adds_up(&self) -> bool {
        self.sum() == Some(self.total)
    }
}
