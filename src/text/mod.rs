//! Text as people and engines write it.
//!
//! - `characters` cleans a text of what editors and terminals add.
//! - `number` reads and writes counts and times.
//! - `pasted` reads a position. `spot` finds one in a line, and `wrapping` in an address or in tags.
//! - `bitboard` reads a set of squares.
//! - `vocabulary` has the words that label a number, and `header` applies them to a suite's titles.
//! - `columns` has our own titles for the statistics.
//! - `output` finds the counts in what an engine prints.
//! - `evidence` reads the counts that a person pastes.
//! - `pairing` lays two divides side by side.
//! - `order` sorts short lists, for the workshop and the tool.
//! - `case` is a position with its counts, and `bundled` has those that are built in.

pub mod bitboard;
mod bundled;
mod case;
mod characters;
mod columns;
pub mod evidence;
pub mod header;
mod line_message;
pub mod number;
pub mod order;
pub mod output;
pub mod pairing;
pub mod pasted;
pub mod spot;
pub mod vocabulary;
pub mod wrapping;

pub use bundled::Bundled;
pub use case::{Case, Check, Statistic, epd_line};
pub use characters::{clean, is_control, is_invisible};
pub use columns::COLUMNS;
pub use line_message::LineMessage;

/// "a1 b2", or "none".
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(" ") }
}
