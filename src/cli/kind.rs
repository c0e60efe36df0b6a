//! The kinds of file that commands write. An output replaces only a file of its own kind.

use crate::bench::record::Record;
use crate::files::encoding::text_of;
use crate::play::book::Book;
use crate::play::pgn::Reader;
use crate::suite::{Form, Suite};
use quick_xml::events::Event;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A file is told by this much of it. A saved benchmark must fit whole.
const START_BYTES: u64 = 16 << 20;
/// Of a text, some hundred lines are enough.
const TEXT_BYTES: usize = 1 << 16;

pub struct Kind {
    /// With its article.
    pub name: &'static str,
    pub is_start: fn(&[u8]) -> bool,
}

impl Kind {
    pub const BENCHMARK: Kind =
        Kind { name: "a saved benchmark", is_start: |it| Record::read(it).is_ok() };
    pub const BOOK: Kind = Kind { name: "an opening book", is_start: Book::holds_moves };
    pub const GAMES: Kind = Kind { name: "a PGN file", is_start: is_pgn };
    pub const LOG: Kind = Kind { name: "a log of an engine", is_start: is_log };
    pub const PICTURE: Kind =
        Kind { name: "an SVG picture", is_start: |it| has_root(it, &["svg"]) };
    pub const REPORT: Kind =
        Kind { name: "a JUnit report", is_start: |it| has_root(it, &["testsuites", "testsuite"]) };
    pub const SUITE: Kind = Kind { name: "a suite in the form epd", is_start: is_epd };
    pub const ANY_SUITE: Kind = Kind { name: "a suite", is_start: |it| has_counts(&suite_of(it)) };

    /// Whether the file is of this kind, or has nothing in it to lose.
    pub fn may_replace(&self, path: &Path) -> io::Result<bool> {
        let start = match start_of(path, START_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
            start => start?,
        };
        Ok(start.trim_ascii().is_empty() || (self.is_start)(&start))
    }

    pub fn is_kind_of(&self, path: &Path) -> bool {
        start_of(path, 2 * TEXT_BYTES as u64).is_ok_and(|start| (self.is_start)(&start))
    }
}

fn start_of(path: &Path, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(bytes).read_to_end(&mut start)?;
    Ok(start)
}

fn is_pgn(start: &[u8]) -> bool {
    let text = first_lines(start);
    let first = Reader::new(text.as_bytes()).next_game();
    text.trim_start().starts_with("[Event \"") || matches!(first, Ok(Some(Ok(_))))
}

/// Its first line is the command of a process, like `[1] $ ./engine`.
fn is_log(start: &[u8]) -> bool {
    let number = start.iter().skip(1).take_while(|it| it.is_ascii_digit()).count();
    start.starts_with(b"[") && start[1 + number..].starts_with(b"] $")
}

fn has_root(start: &[u8], names: &[&str]) -> bool {
    let mut reader = quick_xml::Reader::from_reader(start);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return names.iter().any(|name| root.local_name().as_ref() == name.as_bytes());
            }
            Ok(Event::Text(text)) if text.trim_ascii().is_empty() => {}
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
            _ => return false,
        }
    }
}

fn first_lines(start: &[u8]) -> String {
    let text = text_of(&start[..start.len().min(TEXT_BYTES)]).unwrap_or_default();
    let whole_lines = text.trim_end().rsplit_once('\n').filter(|_| start.len() > TEXT_BYTES);
    whole_lines.map_or(&*text, |it| it.0).to_owned()
}

fn suite_of(start: &[u8]) -> Suite {
    Suite::read("", &first_lines(start), None, None)
}

fn has_counts(suite: &Suite) -> bool {
    suite.cases.iter().any(|case| !case.checks.is_empty())
}

/// Any other form may hold more than `suite --write` could give back.
fn is_epd(start: &[u8]) -> bool {
    let suite = suite_of(start);
    suite.form == Form::Epd
        && !suite.is_source
        && suite.unreadable.is_empty()
        && suite.headings.is_empty()
        && has_counts(&suite)
}
