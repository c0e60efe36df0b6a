//! Some lines that have been read ahead. Reading is half of the work, and needs no other line.

use super::line::{self, Line};

/// Few trace lines are shorter.
const BYTES_OF_A_LINE: usize = 64;

/// A line, or the text of one that is no trace line or cannot be read.
pub struct Batch(pub(super) Vec<Result<Line, Box<[u8]>>>);

impl Batch {
    pub fn for_bytes(bytes: usize) -> Batch {
        Batch(Vec::with_capacity(bytes / BYTES_OF_A_LINE))
    }

    /// A whole line, without its end.
    pub fn push(&mut self, text: &[u8]) {
        if let Some(rest) = line::find(text)
            && let Ok(line) = Line::read(rest)
        {
            self.0.push(Ok(line));
        } else {
            self.0.push(Err(text.into()));
        }
    }

    /// Puts the text of the latest line in its place, for the case that the log ends with it.
    pub fn end_with(&mut self, text: &[u8]) {
        self.0.last_mut().into_iter().for_each(|last| *last = Err(text.into()));
    }
}
