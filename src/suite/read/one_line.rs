//! The forms that have a position and its counts on each line.

use super::cells::{self, DELIMITERS, starts_with_digit};
use super::lines::{Line, MAX_HEADINGS, is_opcode};
use super::{Row, Suite};
use crate::text::number::Label;

type Outcome = Result<Row, String>;

pub fn read(lines: impl Iterator<Item = Line>, row: fn(&str) -> Outcome, suite: &mut Suite) {
    for (index, line) in lines.enumerate() {
        if index == suite.headings.len() && index < MAX_HEADINGS && line.is_prose() {
            suite.headings.push(line.number);
            continue;
        }
        if line.hides_counts {
            suite.warn(line.number, "the counts after `#` are not checked");
        }
        let row = line.within_limit().and_then(row);
        suite.add(line.number, row.map(|row| Row { name: row.name.or(line.name), ..row }));
    }
}

/// `FEN ;D1 20 ;D2 400`, `FEN perft1 20; perft2 400;`, `FEN; perft 2 = 400`, or a FEN alone.
pub fn labelled(line: &str) -> Outcome {
    let line = line.replace(['"', '“', '”'], "");
    let mut operations =
        line.split(if line.contains(';') { ';' } else { '|' }).flat_map(operations).peekable();
    let mut row = Row { position: operations.next().unwrap_or_default().into(), ..Row::default() };
    while let Some(operation) = operations.next() {
        let (opcode, operands) = operation.split_once(' ').unwrap_or((operation, ""));
        if let Some(Label { depth, rest }) = Label::read(operation) {
            // The count may have a cell of its own.
            let own_cell = operations.next_if(|next| rest.is_empty() && starts_with_digit(next));
            row.checks.push(cells::check(depth, own_cell.unwrap_or(rest))?);
        } else if opcode == "id" {
            row.name = cells::name(operands);
        } else if !operation.is_empty() && !is_opcode(opcode) {
            return Err(format!("`{operation}` is not a depth and a count like `D2 400`"));
        }
    }
    Ok(row)
}

/// Cuts a cell before each label, because not every file has semicolons there.
fn operations(cell: &str) -> impl Iterator<Item = &str> {
    const GAPS: [char; 3] = [' ', '\t', ','];
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    let (mut two_before, mut in_operands) = (["", ""], false);
    for piece in cell.split_inclusive(GAPS) {
        let word = piece.trim_end_matches(GAPS);
        if !word.is_empty() {
            // In `w - d6 0 2` and in `moves d4`, those are squares.
            let is_en_passant = matches!(two_before[0], "w" | "b" | "W" | "B");
            let is_count = Label::read(&cell[at..]).is_some_and(|label| {
                starts_with_digit(label.rest) || !(word.starts_with('d') || in_operands)
            });
            let is_opcode = !in_operands && !is_en_passant && is_opcode(word);
            if two_before != ["", ""] && !is_en_passant && (is_count || is_opcode) {
                parts.push(&cell[start..at]);
                start = at;
            }
            // After `moves`, `c4` is no comment.
            in_operands |= is_opcode || word == "moves";
            two_before = [two_before[1], word];
        }
        at += piece.len();
    }
    parts.into_iter().chain([&cell[start..]]).map(|part| part.trim_matches(GAPS))
}

pub fn cells_of(line: &str) -> Vec<String> {
    // Beside other marks, tabs only line the cells up, and commas only part thousands.
    cells::first_record(line, DELIMITERS.into_iter().find(|&it| line.contains(it)).unwrap_or(','))
}

/// `FEN,20,400` or `FEN;20;400`, from depth 1. An empty cell leaves its depth out.
pub fn counts(line: &str) -> Outcome {
    let mut cells = cells_of(line).into_iter();
    let position = cells.next().unwrap_or_default();
    let filled = (1_usize..).zip(cells).filter(|(_, cell)| !cell.is_empty());
    let checks = filled.map(|(depth, cell)| cells::check(&depth.to_string(), &cell));
    Ok(Row { position, checks: checks.collect::<Result<_, _>>()?, ..Row::default() })
}

/// `FEN 5 4865609`, with or without the move counters, and with any separator.
pub fn pair(line: &str) -> Outcome {
    let words = cells::bare(line.trim_end_matches(DELIMITERS)).rsplit_once(' ');
    let (rest, nodes) = words.unwrap_or_default();
    let (before, depth) = rest.trim_end().rsplit_once(' ').unwrap_or_default();
    let position = before.trim_end_matches([' ', '\t', ';', ',']);
    let (position, check) = match (cells::check(depth, nodes), &cells_of(line)[..]) {
        // Only a forced line is so deep and so small. Counting it by mistake would never end.
        (Ok(it), [_]) if it.depth == 0 || (it.depth > 6 && (1..10_000).contains(&it.nodes)) => {
            let advice = "if it is a depth and a count, put commas before both";
            return Err(format!("`{depth} {nodes}` looks like move counters; {advice}"));
        }
        (Ok(check), _) => (position.to_owned(), check),
        (_, [position, depth, nodes @ ..]) if !nodes.is_empty() => {
            (position.clone(), cells::check(depth, &nodes.join(","))?)
        }
        (_, [position, both]) if both.contains(' ') => {
            let (depth, nodes) = both.split_once(' ').unwrap_or_default();
            (position.clone(), cells::check(depth, nodes)?)
        }
        (Err(error), _) if starts_with_digit(depth) => return Err(error),
        _ => return Err("the line does not end in a depth and a count".to_owned()),
    };
    Ok(Row { position, checks: vec![check], ..Row::default() })
}
