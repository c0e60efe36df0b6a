//! Games in Portable Game Notation.

mod draft;
mod filter;
mod read;
mod token;
mod write;

pub use filter::Filter;
pub use read::Reader;
pub use write::{Roster, date, write};

use super::Game;
use crate::chess::text::is_dash;
use crate::text::LineMessage;

/// One game of a file.
pub struct Record {
    /// Its bytes as they were read, with the comments before and after it.
    pub raw: Vec<u8>,
    pub tags: Vec<(String, String)>,
    /// The main line.
    pub game: Game,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: &'static str,
    /// What was dropped from its FEN in order to accept it.
    pub warnings: Vec<LineMessage>,
}

impl Record {
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        crate::files::encoding::decode(&self.raw)
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        tag(&self.tags, name)
    }
}

fn tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1.as_str())
}

/// The result that a text stands for.
pub fn result(text: &str) -> Option<&'static str> {
    match text.split_once(is_dash).ok_or(text) {
        Ok(("1", "0")) => Some("1-0"),
        Ok(("0", "1")) => Some("0-1"),
        Ok(("1/2", "1/2") | ("½", "½")) | Err("1/2") => Some("1/2-1/2"),
        Err("*") => Some("*"),
        _ => None,
    }
}
