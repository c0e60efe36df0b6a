//! Standard input.

use super::failure::{Failure, Result};
use crate::text::output;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

/// The moves of the longest possible game are some 100,000 bytes.
const MAX_LINE_BYTES: usize = 1 << 20;

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

/// The next line, or `None` at the end of the input.
pub fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
    match read.map_err(|error| Failure::input(format!("cannot read the input: {error}")))? {
        0 => Ok(None),
        1..=MAX_LINE_BYTES => Ok(Some(String::from_utf8_lossy(&line).trim().to_owned())),
        _ => Err(Failure::input(format!(
            "a line of input is longer than the limit of {MAX_LINE_BYTES} bytes"
        ))),
    }
}

/// The lines that a person pastes, as far as they can be read.
pub fn pasted_lines() -> impl Iterator<Item = String> {
    std::iter::from_fn(|| {
        let (mut bytes, mut input) = (Vec::new(), io::stdin().lock().take(output::MAX_LINE_BYTES));
        let length = input.read_until(b'\n', &mut bytes).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
    })
}

/// For when the user gives no seed. It is short, so that it is easy to give next time.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}
