//! From the bytes of a file to the lines that hold its data.

use super::cells::{self, Commas, Label, has_board};
use super::markdown;
use super::table::Header;
use crate::chess::Position;
use crate::files::encoding::{decode, without_utf16};
use crate::text::LineMessage;
use crate::text::number::is_number;
use std::io::{self, Read};

/// Some two million positions.
const MAX_FILE_BYTES: usize = 256 << 20;
/// A line with counts for all 255 depths takes about 12,000 bytes.
const MAX_LINE_BYTES: usize = 1 << 16;
/// A title of a line or two, and a header.
const MAX_HEADINGS: usize = 4;

pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Never empty, and without a comment.
    pub text: String,
    /// The comment that stands above it.
    pub comment: Option<String>,
}

#[derive(Default)]
pub struct Text {
    /// The lines of words above the first data.
    pub headings: Vec<Line>,
    pub lines: Vec<Line>,
    pub too_long: Vec<LineMessage>,
    pub warnings: Vec<LineMessage>,
}

impl Text {
    /// The last heading, as the header of a table.
    pub fn header(&self) -> Result<Header, String> {
        Header::read(self.headings.last().map(|line| line.text.as_str()))
    }

    pub fn read(reader: impl Read) -> io::Result<Text> {
        let mut bytes = Vec::new();
        without_utf16(reader)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            let message =
                format!("it is above the limit of {} MiB; split it", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        // NULs, and the mark that DOS put at the end of a file.
        bytes.retain(|byte| !b"\0\x1a".contains(byte));

        let (mut text, mut comment) = (Text::default(), None);
        let ended_by_lf = bytes.split(|&byte| byte == b'\n');
        let all = ended_by_lf
            .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
        for (number, line) in (1..).zip(all) {
            // JSON often comes as one line.
            if line.len() > MAX_LINE_BYTES && !is_json(line.trim_ascii_start()) {
                let message =
                    format!("the line is longer than the limit of {MAX_LINE_BYTES} bytes");
                text.too_long.push(LineMessage::new(number, message));
                continue;
            }
            let line = markdown::stripped(&plain(&decode(line)));
            let (data, remark) = split_comment(&line);
            if data.trim_matches([' ', '\t', ';', ',', '"']).is_empty() {
                let words = remark.trim_matches(['#', '/', '%', ';', ',', ':', ' ', '\t']);
                comment = (!words.is_empty()).then(|| cells::shortened(words));
            } else {
                if remark.contains([';', ',', '\t']) && holds_counts(remark) {
                    text.warnings
                        .push(LineMessage::new(number, "the counts after `#` are not checked"));
                }
                let text_of_line = data.trim_matches(' ').trim_end().to_owned();
                text.lines.push(Line { number, text: text_of_line, comment: comment.clone() });
            }
        }
        let headings = text.lines.iter().take_while(|line| is_heading(&line.text)).count();
        if headings <= MAX_HEADINGS && headings < text.lines.len() {
            text.headings = text.lines.drain(..headings).collect();
        }
        Ok(text)
    }
}

fn is_json(line: &[u8]) -> bool {
    let within = line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start();
    within.starts_with(b"{") || line == b"["
}

/// One kind of blank and of quote, and nothing invisible.
fn plain(line: &str) -> String {
    let plain_sign = |sign: char| match sign {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => None,
        '“' | '”' => Some('"'),
        _ if sign != '\t' && sign.is_whitespace() => Some(' '),
        _ => Some(sign),
    };
    line.chars().filter_map(plain_sign).collect()
}

/// The data and the comment.
fn split_comment(line: &str) -> (&str, &str) {
    let start = line.trim_start_matches([' ', '\t', '"']);
    let is_prose = |rest: &str| !rest.contains('/') && !holds_counts(rest);
    if start.starts_with('%')
        || opens_comment(start)
        || start.strip_prefix(';').is_some_and(is_prose)
    {
        return ("", start.trim_end_matches('"'));
    }
    let (mut quoted, mut before) = (false, ' ');
    for (at, sign) in line.char_indices() {
        quoted ^= sign == '"';
        // Within a word, `#` and `//` belong to a mating move or an address.
        if !quoted && matches!(before, ' ' | '\t' | ';' | ',') && opens_comment(&line[at..]) {
            return line.split_at(at);
        }
        before = sign;
    }
    (line, "")
}

/// In a spreadsheet `#` may also start a cell. Taken for a comment, that would hide the counts
/// after it.
fn opens_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else { return text.starts_with("//") };
    let errors = ["N/A", "VALUE!", "REF!", "NUM!", "DIV/0!", "NAME?"];
    let is_error = errors.iter().any(|error| rest.starts_with(error));
    // `#12`, the `#` that heads a column of those, or the `####` of a narrow column.
    let after = rest.trim_start_matches(|sign: char| matches!(sign, '0'..='9' | '#' | '"'));
    let is_cell = (after.starts_with([',', ';']) && !after.trim_matches([',', ';']).is_empty())
        || (after.starts_with('\t')
            && (Header::parse(text).is_some() || (after != rest && has_board(text))));
    !is_error && !is_cell
}

/// Whether a line is a title or a header, and so neither data nor data gone wrong.
fn is_heading(line: &str) -> bool {
    let first_word = line.split([' ', '\t', ';', ',']).next().unwrap_or_default().trim_matches('"');
    (Header::parse(line).is_some() && !has_board(line))
        || !(first_word == "id"
            || Position::named(first_word).is_some()
            || first_word.starts_with("960:")
            || line.contains("startpos moves")
            || is_json(line.as_bytes())
            || has_board(line)
            || holds_counts(line))
}

fn holds_counts(line: &str) -> bool {
    let cells = cells::split(line, Commas::of(line));
    let is_labelled = |cell: &String| Label::read(cell).is_some_and(|label| is_number(label.rest));
    let is_word_and_number =
        matches!(&cells[..], [word, number] if !word.contains(' ') && is_number(number));
    is_word_and_number
        || cells.iter().any(is_labelled)
        || cells.iter().filter(|cell| is_number(cell)).count() >= 2
}
