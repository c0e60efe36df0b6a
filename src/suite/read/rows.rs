//! The forms that have a position and its counts on each line.

use super::cells::{self, Commas, Label, starts_with_digit};
use super::lines::Line;
use super::{Reading, Row};

/// The operations of EPD that say nothing about perft, besides the comments `c0` to `c9`.
const OPCODES: [&str; 16] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "pm", "pv",
    "rc", "sm",
];

pub fn each(
    lines: &[Line],
    read: impl Fn(&str) -> Result<Row, String>,
) -> impl Iterator<Item = Reading> {
    lines.iter().map(move |line| {
        let named = |row: Row| Row { name: row.name.or_else(|| line.comment.clone()), ..row };
        Reading { line: line.number, row: read(&line.text).map(named) }
    })
}

/// `FEN ;D1 20 ;D2 400`, `FEN perft1 20; perft2 400;`, `FEN; perft 2 = 400`, or a FEN alone.
pub fn labelled(line: &str) -> Result<Row, String> {
    let cells = cells::split(line, Commas::Group);
    let mut operations = cells.iter().flat_map(|cell| operations(cell)).peekable();
    let mut row = Row { position: operations.next().unwrap_or_default().into(), ..Row::default() };
    while let Some(operation) = operations.next() {
        if let Some(Label { depth, rest }) = Label::read(operation) {
            // The count may have a cell of its own.
            let own_cell = operations.next_if(|next| rest.is_empty() && starts_with_digit(next));
            row.checks.push(cells::check(depth, own_cell.unwrap_or(rest))?);
        } else if let Some(name) = operation.strip_prefix("id ") {
            row.name = Some(cells::shortened(name.trim()));
        } else if !operation.is_empty() && !starts_with_opcode(operation) {
            return Err(format!("`{operation}` is not a depth and a count like `D2 400`"));
        }
    }
    Ok(row)
}

/// Cuts a cell before each label, because not every file has semicolons there.
fn operations(cell: &str) -> Vec<&str> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    let (mut two_before, mut in_operands) = (["", ""], false);
    for word in cell.split_inclusive(' ') {
        let rest = &cell[at..];
        if !word.trim().is_empty() {
            // In `w - d6 0 2` and in `moves d4`, those are squares.
            let is_en_passant = matches!(two_before[0], "w" | "b" | "W" | "B");
            let is_count = Label::read(rest).is_some_and(|label| {
                starts_with_digit(label.rest) || !(word.starts_with('d') || in_operands)
            });
            let is_opcode = !in_operands && !is_en_passant && starts_with_opcode(rest);
            if at > 0 && !is_en_passant && (is_count || is_opcode) {
                parts.push(cell[start..at].trim());
                start = at;
            }
            // After `moves`, `c4` is no comment.
            in_operands |= is_opcode || word.trim() == "moves";
            two_before = [two_before[1], word.trim()];
        }
        at += word.len();
    }
    parts.push(cell[start..].trim());
    parts
}

fn starts_with_opcode(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    OPCODES.contains(&word) || matches!(word.as_bytes(), [b'c', b'0'..=b'9'])
}

/// `FEN,20,400` or `FEN;20;400`, from depth 1. An empty cell leaves its depth out.
pub fn counts(line: &str) -> Result<Row, String> {
    let mut cells = cells::split(line, Commas::of(line)).into_iter();
    let position = cells.next().unwrap_or_default();
    let filled = (1_usize..).zip(cells).filter(|(_, cell)| !cell.is_empty());
    let checks = filled.map(|(depth, cell)| cells::check(&depth.to_string(), &cell));
    Ok(Row { position, name: None, checks: checks.collect::<Result<_, _>>()? })
}

/// `FEN 5 4865609`, with or without the move counters, and with any separator.
pub fn pair(line: &str) -> Result<Row, String> {
    pair_of(&cells::split(line, Commas::Group))
        .or_else(|error| pair_of(&cells::split(line, Commas::Separate)).map_err(|_| error))
}

fn pair_of(cells: &[String]) -> Result<Row, String> {
    let malformed = || "the line does not end in a depth and a count".to_owned();
    fn last_word(text: &str) -> Option<(&str, &str)> {
        text.rsplit_once(' ').map(|(rest, word)| (rest.trim_end(), word))
    }
    let (position, depth, nodes) = match cells {
        [position, depth, nodes] => (position.as_str(), depth.as_str(), nodes.as_str()),
        [position, both] => {
            let (depth, nodes) = both.split_once(' ').ok_or_else(malformed)?;
            (position.as_str(), depth, nodes)
        }
        [all] => {
            let (rest, nodes) = last_word(all).ok_or_else(malformed)?;
            let (position, depth) = last_word(rest).ok_or_else(malformed)?;
            (position, depth, nodes)
        }
        _ => return Err(malformed()),
    };
    let check = cells::check(depth, nodes)?;
    // Only a forced line is so deep and so small. Counting it by mistake would never end.
    let is_odd = check.depth == 0 || (check.depth > 6 && (1..10_000).contains(&check.nodes));
    if cells.len() == 1 && is_odd {
        return Err(format!(
            "`{depth} {nodes}` looks like move counters; if it is a depth and a count, put commas before both"
        ));
    }
    Ok(Row { position: position.to_owned(), name: None, checks: vec![check] })
}
