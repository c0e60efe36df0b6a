//! Text as people and engines write it.
//!
//! - `number` reads and writes counts and times.
//! - `pasted` reads a position, and `bitboard` a set of squares.
//! - `header` knows the titles of columns, and `output` finds the counts in what an engine prints.
//! - `evidence` reads the counts that a person pastes.
//! - `case` is a position with its counts, and `bundled` has those that are built in.

pub mod bitboard;
mod bundled;
mod case;
pub mod evidence;
pub mod header;
mod line_message;
pub mod number;
pub mod output;
pub mod pasted;

pub use bundled::Bundled;
pub use case::{Case, Check, Statistic, epd_line};
pub use line_message::LineMessage;

/// "a1 b2", or "none".
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(" ") }
}
