//! Reading games one at a time, so that memory does not grow with the file.

use super::Record;
use super::draft::Draft;
use super::token;
use crate::text::LineMessage;
use std::io::{self, BufRead, Read};

/// The limit for a line and for a game. A heavily annotated game is some 100 KB.
const MAX_BYTES: usize = 16 << 20;

pub struct Reader<R> {
    input: R,
    line: Vec<u8>,
    line_number: usize,
    /// How much of the line has been read.
    at: usize,
    draft: Draft,
}

fn too_large(line: usize) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("at line {line}, a line or a game passes the limit of {} MiB", MAX_BYTES >> 20),
    )
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { input, line: Vec::new(), line_number: 0, at: 0, draft: Draft::default() }
    }

    /// The next game, good or bad, or `None` at the end.
    pub fn next_game(&mut self) -> io::Result<Option<Result<Record, LineMessage>>> {
        while self.at < self.line.len() || self.next_line()? {
            let (rest, line) = (&self.line[self.at..], self.line_number);
            let starts_line = self.at == 0 || self.line[self.at - 1] == b'\r';
            // A comment that was never closed must not take in the games after it.
            let in_comment =
                self.draft.in_comment && !(starts_line && self.draft.is_opening_tag(rest));
            let (token, length) = token::first(rest, self.draft.is_line_blank(), in_comment);
            if let Some(game) = self.draft.end_before(&token, &rest[..length], line) {
                return Ok(Some(game));
            }
            self.draft.take(token, &rest[..length], line);
            self.at += length;
            if self.draft.bytes() > MAX_BYTES {
                return Err(too_large(line));
            }
        }
        Ok(self.draft.end_with_file(self.line_number))
    }

    fn next_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let length =
            self.input.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut self.line)?;
        (self.at, self.line_number) = (0, self.line_number + usize::from(length > 0));
        if length > MAX_BYTES {
            return Err(too_large(self.line_number));
        }
        Ok(length > 0)
    }
}
