//! Whether a log is whole, or breaks off. The format has no line for the end, and a crash would not print it.

use super::catalogue;
use super::checker::Checker;
use super::coverage::Unchecked;
use super::line::{Line, List, Unreadable};
use super::node::Path;
use crate::chess::text::Uci;

/// Keys with fewer digits are made up for a test, and their lengths mean nothing.
const MIN_KEY_DIGITS: usize = 6;

/// How the lines of a tree have come to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// The engine has crashed, or the user has stopped it.
    Cut,
    /// The input has ended, and only the lines can tell.
    Unknown,
}

/// What has followed the latest trace line of a perft.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sequel {
    #[default]
    Nothing,
    Text,
    /// The number of its leaves, so it is whole.
    Total,
    /// The message of a crash or of a failed test, whose numbers mean nothing.
    Failure,
}

impl Sequel {
    pub fn then(self, text: &[u8], checker: &Checker) -> Sequel {
        match self {
            Sequel::Total | Sequel::Failure => self,
            _ if checker.depth.is_none() || text.trim_ascii().is_empty() => self,
            _ if has_last_words(text) => Sequel::Failure,
            _ if is_total(text, checker.leaves) => Sequel::Total,
            _ => Sequel::Text,
        }
    }
}

pub enum LastLine {
    Whole,
    /// It ends in this list, of which more moves may have been still to come.
    OpenList(List),
    /// It is cut short. This much of it can be trusted.
    Cut(Option<Line>),
}

/// `text` is what follows the word `trace`, and `has_end` whether a line end follows that.
pub fn last_line(text: &[u8], has_end: bool, path: &Path) -> LastLine {
    let line = match Line::read(text) {
        Ok(line) => line,
        Err(Unreadable { may_be_cut: true, .. }) if !has_end => return LastLine::Cut(None),
        Err(_) => return LastLine::Whole,
    };
    let last_word = text.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    if let Ok(start) = Line::read(&text[..last_word]) {
        let length = text.len() - last_word - 1;
        match List::FIELDS.into_iter().find(|&it| line.list(it) != start.list(it)) {
            Some(list) if has_end => return LastLine::OpenList(list),
            None if !ends_in_part_of_a_number(&line, &start, length, path) => {}
            _ => return LastLine::Cut(Some(start)),
        }
    }
    if !has_end && is_shorter_than_root(&line, path) {
        LastLine::Cut(Some(line))
    } else {
        LastLine::Whole
    }
}

/// Whether the last word of a line, of this length, is only the start of a right counter or of a key.
fn ends_in_part_of_a_number(line: &Line, start: &Line, length: usize, path: &Path) -> bool {
    let is_step = !line.event.is_back();
    let Some(above) = path.nodes().get(line.ply.saturating_sub(is_step.into())) else {
        return false;
    };
    let begins = |counter: fn(&Line) -> Option<i64>, earlier: Option<i64>| {
        let is_start = |right: i64, start: i64| {
            right != start && right.to_string().starts_with(&start.to_string())
        };
        let both = earlier.zip(counter(line)).filter(|_| counter(start).is_none());
        both.is_some_and(|(was, is)| {
            is_start(was, is) || is_start(was.saturating_add(is_step.into()), is)
        })
    };
    let digits = above.key.map_or(0, |key| format!("{key:x}").len());
    (line.key != start.key && digits >= MIN_KEY_DIGITS && length < "key=".len() + digits)
        || begins(|it| it.shown.halfmove_clock, above.shown.halfmove_clock)
        || begins(|it| it.shown.fullmove_number, above.shown.fullmove_number)
}

fn is_shorter_than_root(line: &Line, path: &Path) -> bool {
    path.nodes().first().is_some_and(|root| {
        let lacks = |own: Option<i64>, roots: Option<i64>| own.is_none() && roots.is_some();
        lacks(line.shown.halfmove_clock, root.shown.halfmove_clock)
            || lacks(line.shown.fullmove_number, root.shown.fullmove_number)
            || (line.key.is_none() && root.key.is_some())
    })
}

/// A log that is cut off lacks moves just as a faulty one does. But it mostly stops below the root. If
/// only the root lacks moves, and many, it may be either.
pub fn guess(checker: &Checker, sequel: Sequel) -> Ending {
    let Checker { path, coverage, depth, .. } = checker;
    let Some(root) = path.nodes().first() else { return Ending::Whole };
    let is_in_bulk = |ply: usize| {
        depth.is_some_and(|it| ply + 1 == it && !coverage.makes_last_ply[usize::from(it > 1)])
    };
    let mut unfinished = checker.unfinished();
    unfinished.retain(|it| !is_in_bulk(it.0));
    let is_back = !coverage.has(Unchecked::Undo) || path.nodes().len() == 1;
    match unfinished[..] {
        [] if is_back || depth.is_some() => Ending::Whole,
        [(0, lacking)] if is_back => {
            let is_few = 4 * lacking <= root.position.count_moves();
            match sequel {
                _ if is_few || catalogue::gives_list(root) => Ending::Whole,
                Sequel::Text | Sequel::Total => Ending::Whole,
                Sequel::Failure => Ending::Cut,
                Sequel::Nothing => Ending::Unknown,
            }
        }
        _ => Ending::Cut,
    }
}

/// Whether a line has the message of a crash. That may land in one that was still being written.
pub fn has_last_words(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let words = "segmentation abort assert panic exception traceback terminate killed fatal";
    words.split(' ').any(|word| text.contains(word))
}

/// Whether a line has this number, and is no line of a divide.
fn is_total(text: &[u8], leaves: u64) -> bool {
    let text = String::from_utf8_lossy(text).replace(',', "");
    let words = || text.split(|sign: char| !sign.is_ascii_alphanumeric());
    words().any(|word| word.parse() == Ok(leaves)) && words().all(|word| Uci::parse(word).is_none())
}
