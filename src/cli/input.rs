//! Standard input.

use super::failure::{Failure, Result};
use crate::debug::ends_with_empty_lines;
use crate::files::encoding::decode_lines;
use crate::text::output::MAX_LINES;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

/// The moves of the longest possible game are some 100,000 bytes.
const MAX_LINE_BYTES: usize = 1 << 20;
/// The lines of one paste follow each other more closely than this, even over a slow link.
const PAUSE: Duration = Duration::from_millis(100);

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(File::open(path)?) })
}

/// The next line, or `None` at the end of the input.
pub fn read_line() -> Result<Option<String>> {
    Ok(read_text()?.map(|line| line.trim().to_owned()))
}

/// Without its line end. A terminal may put more of those within it.
fn read_text() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
    match read.map_err(|error| Failure::input(format!("cannot read the input: {error}")))? {
        0 => Ok(None),
        1..=MAX_LINE_BYTES => {
            let text = decode_lines(line.strip_suffix(b"\n").unwrap_or(&line));
            Ok(Some(text[..text.len() - 1].to_owned()))
        }
        _ => Err(Failure::input(format!(
            "a line of input is longer than the limit of {MAX_LINE_BYTES} bytes"
        ))),
    }
}

/// The lines that a person pastes, as many as come in one go. They end at a line that cannot be read.
pub fn pastes() -> impl Iterator<Item = Result<Vec<String>>> {
    let (sender, receiver) = sync_channel(MAX_LINES);
    let read = move || {
        while let Some(line) = read_text().transpose() {
            let is_last = line.is_err();
            if sender.send(line).is_err() || is_last {
                break;
            }
        }
    };
    let mut start = Some(|| thread::Builder::new().spawn(read));
    std::iter::from_fn(move || {
        if let Some(Err(error)) = start.take().map(|start| start()) {
            return Some(Err(Failure::input(format!("cannot start a thread: {error}"))));
        }
        let rest = std::iter::from_fn(|| receiver.recv_timeout(PAUSE).ok());
        let texts = std::iter::once(receiver.recv().ok()?).chain(rest).take(MAX_LINES + 1);
        let lines = |text: String| text.split('\n').map(str::to_owned).collect::<Vec<_>>();
        Some(
            texts
                .collect::<Result<Vec<_>>>()
                .map(|texts| texts.into_iter().flat_map(lines).collect()),
        )
    })
}

/// All of standard input. At a terminal, two empty lines end it too.
pub fn paste_to_end() -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for paste in pastes() {
        lines.extend(paste?);
        if lines.len() > MAX_LINES {
            return Err(Failure::input(format!(
                "the text is longer than the limit of {MAX_LINES} lines"
            )));
        } else if io::stdin().is_terminal() && ends_with_empty_lines(&lines) {
            break;
        }
    }
    Ok(lines)
}

/// For when the user gives no seed. It is short, so that it is easy to give next time.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}
