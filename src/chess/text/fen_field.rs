//! A field of a FEN, and what can be said against it.

use std::fmt;
use std::ops::Range;

/// Why a text is not a position, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FenError {
    message: String,
    span: Range<usize>,
}

impl FenError {
    /// The bytes of the text that are at fault. It is empty if something is missing there.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Something that was dropped or assumed in order to accept a FEN. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenNote {
    message: String,
    dropped: bool,
}

impl FenNote {
    /// True if an impossible part of the FEN was dropped or changed, false if this only says how
    /// it was read.
    pub fn is_warning(&self) -> bool {
        self.dropped
    }

    pub(super) fn warning(message: String) -> FenNote {
        FenNote { message, dropped: true }
    }

    pub(super) fn reading(message: String) -> FenNote {
        FenNote { message, dropped: false }
    }
}

impl fmt::Display for FenNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// A piece of the text that remembers where it came from.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Field<'a> {
    /// The `text` that starts at this byte of the FEN.
    pub fn new(text: &'a str, start: usize) -> Field<'a> {
        Field { text, start }
    }

    pub fn error(self, message: String) -> FenError {
        FenError { message, span: self.start..self.start + self.text.len() }
    }

    pub fn characters(self) -> impl Iterator<Item = (char, Field<'a>)> {
        self.text.char_indices().map(move |(at, letter)| {
            (letter, Field { text: &self.text[at..at + letter.len_utf8()], start: self.start + at })
        })
    }

    pub fn split(self, separator: fn(char) -> bool) -> impl Iterator<Item = Field<'a>> {
        let base = self.text.as_ptr().addr() - self.start;
        self.text
            .split(separator)
            .map(move |text| Field { text, start: text.as_ptr().addr() - base })
    }

    pub fn is_dash(self) -> bool {
        self.text.parse().is_ok_and(super::is_dash)
    }
}
