//! The lines of a file without their comments, and without what editors and Markdown add.

use super::cells::{self, DELIMITERS};
use crate::text::number::{Label, is_number};
use crate::text::spot::{board_in, is_opcode};

/// A line with counts for all 255 depths takes about 12,000 bytes.
pub const MAX_LINE_BYTES: usize = 1 << 16;
/// A title of a line or two, and a header.
pub const MAX_HEADINGS: usize = 4;
/// The lines that show how a file is written: enough to outvote some broken ones.
pub const SAMPLE_LINES: usize = 200;

#[derive(Clone)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Never empty.
    pub text: String,
    /// Its quoted `id`, or the comment above it, as far as a blank line.
    pub name: Option<String>,
    /// The comment since the line before, however far above.
    pub title: Option<String>,
    /// Whether the comment at its end looks like more cells.
    pub hides_counts: bool,
    pub indent: usize,
    pub follows_blank: bool,
}

impl Line {
    pub fn within_limit(&self) -> Result<&str, String> {
        match self.text.len() {
            ..=MAX_LINE_BYTES => Ok(&self.text),
            _ => Err(format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes")),
        }
    }

    pub fn has_board(&self) -> bool {
        board_in(&self.text).is_some()
    }
}

pub fn of(text: &str) -> impl Iterator<Item = Line> {
    let (mut comment, mut title, mut follows_blank) = (None, None, true);
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let indent = line.len() - line.trim_start().len();
        follows_blank |= indent == line.len();
        let line = plain(line);
        let (line, id) = without_strings(without_markdown(&line));
        let (data, remark) = split_comment(&line);
        if data.trim_matches([' ', '\t', ';', ',', '"']).is_empty() {
            comment = words_of(remark);
            title = comment.clone().or(title.take());
            return None;
        }
        Some(Line {
            number,
            text: data.trim_matches(' ').trim_end().to_owned(),
            name: id.or_else(|| comment.clone()),
            title: title.take(),
            hides_counts: remark.contains(DELIMITERS) && holds_counts(remark),
            indent,
            follows_blank: std::mem::take(&mut follows_blank),
        })
    })
}

/// With one kind of blank, and without Markdown's code marks.
pub fn plain(text: &str) -> String {
    // A spreadsheet may have taken even the blanks of a FEN for the ends of cells.
    let keeps_tabs = !text.contains("\tw\t") && !text.contains("\tb\t");
    let is_blank = |sign: char| sign.is_whitespace() && !(sign == '\t' && keeps_tabs);
    let visible = text.chars().filter(|&sign| sign != '`');
    visible.map(|sign| if is_blank(sign) { ' ' } else { sign }).collect()
}

/// Without the `- ` or `1. ` of a list of FENs, and without the frame of a table.
fn without_markdown(line: &str) -> &str {
    let (marker, item) = line.trim_start().split_once(' ').unwrap_or_default();
    let is_marker =
        matches!(marker, "-" | "*" | "+") || marker.strip_suffix(['.', ')']).is_some_and(is_number);
    match line.trim() {
        _ if is_marker && item.split_whitespace().next().and_then(board_in).is_some() => item,
        rule if rule.trim_matches(['|', '-', '+', '=', ':', ' ']).is_empty() => "",
        row if row.starts_with('|') => row.trim_matches('|'),
        _ => line,
    }
}

/// Takes out the strings of EPD's operations, which are only text, and returns that of `id`.
fn without_strings(mut rest: &str) -> (String, Option<String>) {
    let (mut line, mut id) = (String::new(), None);
    while let Some(at) = rest.find(['"', '“']).filter(|_| rest.len() <= MAX_LINE_BYTES) {
        line += &rest[..at];
        let opcode =
            line.rsplit([';', ',', '"']).next().and_then(|it| it.split_whitespace().last());
        let (open, inner) = rest[at..].split_at(rest[at..].ceil_char_boundary(1));
        // A spreadsheet doubles the quotes within a cell.
        let is_doubled = inner.strip_prefix('"').is_some_and(|it| !it.starts_with([';', ' ']));
        let close = if open == "“" { "”" } else { &"\"\""[..1 + usize::from(is_doubled)] };
        let mut ends = inner.match_indices(close).map(|found| found.0);
        let after = |end: usize| inner[end + close.len()..].chars().next().unwrap_or(';');
        let end = ends.find(|&end| !inner[..end].ends_with('\\') || after(end) == ';');
        // If a word follows, that quote opens the next string, and this one was never closed.
        let end = end.filter(|&end| !after(end).is_alphanumeric());
        rest = inner;
        match opcode.filter(|it| is_opcode(it)).zip(end) {
            Some((opcode, end)) => {
                id = id.or(cells::name(cells::bare(&inner[..end])).filter(|_| opcode == "id"));
                rest = &inner[end + close.len()..];
            }
            None => line += open,
        }
    }
    (line + rest, id)
}

/// The data and the comment.
pub fn split_comment(line: &str) -> (&str, &str) {
    let start = line.trim_start_matches([' ', '\t', '"']);
    let is_prose = |rest: &str| !rest.contains('/') && !holds_counts(rest);
    if start.starts_with('%')
        || opens_comment(start)
        || start.strip_prefix(';').is_some_and(is_prose)
    {
        return ("", start);
    }
    let (mut quote, mut before) = (None, ' ');
    // Within a word, `#` and `//` belong to a mating move or an address.
    let comment = line.char_indices().find(|&(at, sign)| {
        // An apostrophe opens a string only in source code.
        let opens = sign == '"'
            || (sign == '\'' && " ([{".contains(before) && line[at + 1..].contains(sign));
        quote = if quote == Some(sign) { None } else { quote.or(opens.then_some(sign)) };
        let starts_word = matches!(std::mem::replace(&mut before, sign), ' ' | '\t' | ';' | ',');
        quote.is_none() && starts_word && opens_comment(&line[at..])
    });
    line.split_at(comment.map_or(line.len(), |found| found.0))
}

/// A spreadsheet writes `#N/A` or `####` in place of a value. Taken for a comment, that would hide
/// the counts after it.
fn opens_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let errors = ["N/A", "VALUE!", "REF!", "NUM!", "DIV/0!", "NAME?"];
    let after = rest.trim_start_matches(|sign: char| matches!(sign, '0'..='9' | '#' | '"'));
    let is_cell = after.starts_with([',', ';']) || (after != rest && after.starts_with('\t'));
    let has_more = after.contains(char::is_alphanumeric);
    let is_attribute = rest.starts_with('[') && rest.contains(['(', '=']);
    !(is_attribute || errors.iter().any(|error| rest.starts_with(error)) || (is_cell && has_more))
}

pub fn words_of(comment: &str) -> Option<String> {
    cells::name(comment.trim_matches(['#', '/', '%', ';', ',', ':', '"', ' ', '\t']))
}

pub fn holds_counts(line: &str) -> bool {
    let cells: Vec<_> =
        line.split(DELIMITERS).map(cells::bare).filter(|it| !it.is_empty()).collect();
    matches!(cells[..], [word, number] if !word.contains(' ') && is_number(number))
        || cells.iter().any(|cell| Label::read(cell).is_some_and(|label| is_number(label.rest)))
        || cells
            .iter()
            .filter(|cell| cell.split(' ').all(is_number))
            .flat_map(|it| it.split(' '))
            .count()
            >= 2
}
