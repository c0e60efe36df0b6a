//! The pieces of a line: cells, depths and counts.
//!
//! No CSV crate fits here, because one line may mix its separators, and a comma may also stand
//! within a count.

use crate::count::MAX_DEPTH;
use crate::text::Check;
use crate::text::number::{parse_count, starts_with_group};

/// What a comma between digits does.
#[derive(Clone, Copy, PartialEq)]
pub enum Commas {
    Separate,
    /// Where it can, as in `4,865,609`.
    Group,
}

impl Commas {
    /// They separate if a comma is the line's first separator.
    pub fn of(line: &str) -> Commas {
        match line.chars().find(|sign| matches!(sign, ';' | '\t' | ',')) {
            Some(',') => Commas::Separate,
            _ => Commas::Group,
        }
    }
}

/// The cells between semicolons, tabs and commas, without their quotes and outer blanks. Empty
/// cells at the end are left out.
pub fn split(line: &str, commas: Commas) -> Vec<String> {
    let mut cells = split_once_over(line, commas);
    // A spreadsheet that took each line for one cell has put quotes round it.
    if let [whole] = &cells[..]
        && line.starts_with('"')
    {
        cells = split_once_over(whole, commas);
    }
    // Tabs for all the blanks, those of the FEN too.
    if cells.get(1).is_some_and(|second| second == "w" || second == "b") && line.contains('\t') {
        let line = line.replace('\t', " ");
        cells = split_once_over(
            &line,
            if commas == Commas::Group { Commas::of(&line) } else { commas },
        );
    }
    cells
}

fn split_once_over(line: &str, commas: Commas) -> Vec<String> {
    // Beside semicolons, tabs only line the cells up.
    let has_semicolons = line.contains(';');
    let (mut cells, mut cell, mut quoted) = (Vec::new(), String::new(), false);
    for (at, sign) in line.char_indices() {
        let separates = match sign {
            ';' => true,
            '\t' => !has_semicolons,
            ',' => commas == Commas::Separate || !is_within_number(&line[..at], &line[at + 1..]),
            _ => false,
        };
        match sign {
            '"' => quoted = !quoted,
            _ if separates && !quoted => cells.push(std::mem::take(&mut cell).trim().to_owned()),
            _ => cell.push(if sign == '\t' { ' ' } else { sign }),
        }
    }
    cells.push(cell.trim().to_owned());
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Whether a comma parts thousands, or is the decimal sign of `3,2E+09`.
fn is_within_number(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|sign: char| sign.is_ascii_digit());
    before.ends_with(|sign: char| sign.is_ascii_digit())
        && (starts_with_group(after) || rest.starts_with("E+"))
}

/// A text that starts with `D5`, `perft 5 =`, `perft(5):` or `depth 5`.
pub struct Label<'a> {
    pub depth: &'a str,
    /// What follows, which should be the count.
    pub rest: &'a str,
}

impl<'a> Label<'a> {
    pub fn read(text: &'a str) -> Option<Label<'a>> {
        let after = |word: &str| {
            text.split_at_checked(word.len()).filter(|split| split.0.eq_ignore_ascii_case(word))
        };
        let (_, text) = ["perft", "depth", "d"].into_iter().find_map(after)?;
        let text = text.trim_start_matches([' ', '(', '_']);
        let (depth, tail) =
            text.split_at(text.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(text.len()));
        let rest = tail.trim_start_matches([' ', ')', '=', ':']);
        (!depth.is_empty() && (tail.is_empty() || rest.len() < tail.len()))
            .then_some(Label { depth, rest })
    }
}

pub fn check(depth: &str, nodes: &str) -> Result<Check, String> {
    // `060` is a piece of a count that was split at its commas.
    let is_piece = |text: &str| text.len() == 3 && text.starts_with('0');
    // A column of floating-point numbers. They hold 15 digits exactly.
    let [depth, nodes] = [depth, nodes]
        .map(|text| text.strip_suffix(".0").filter(|whole| whole.len() <= 15).unwrap_or(text));
    let depth = match depth.parse::<u128>() {
        _ if depth.is_empty() => return Err("the depth is missing".to_owned()),
        Ok(number) if number > MAX_DEPTH.into() => {
            return Err(format!("depth {number} is above the limit of {MAX_DEPTH}"));
        }
        Ok(number) if !is_piece(depth) => number as u32,
        _ => return Err(format!("`{depth}` is not a depth")),
    };
    match nodes {
        "" => Err(format!("depth {depth} has no count")),
        _ if is_piece(nodes) => {
            Err(format!("`{nodes}` is part of a count; write counts without separators"))
        }
        _ => Ok(Check { depth, nodes: parse_count(nodes)? }),
    }
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit())
}

/// A name that is short enough for a report.
pub fn shortened(text: &str) -> String {
    const MOST: usize = 200;
    match text.char_indices().nth(MOST) {
        Some((at, _)) => format!("{}...", &text[..at]),
        None => text.to_owned(),
    }
}

/// Whether some word looks like the first field of a FEN, even a broken one.
pub fn has_board(line: &str) -> bool {
    line.split([' ', '\t', ';', ',', '_']).any(|word| {
        let squares = word.chars().filter(|sign| "pnbrqkPNBRQK12345678/".contains(*sign)).count();
        word.matches('/').count() >= 3 && squares * 4 >= word.len() * 3
    })
}
