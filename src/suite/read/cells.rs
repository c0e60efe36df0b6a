//! The pieces of a line: cells, depths, counts and names.

use crate::chess::Square;
use crate::count::MAX_DEPTH;
use crate::text::Check;
use crate::text::number::parse_count;
use crate::text::spot::{KEYWORDS, Spot};

/// What may part cells.
pub const DELIMITERS: [char; 4] = ['|', ';', '\t', ','];
/// What may part words.
pub const GAPS: [char; 6] = [' ', ':', '|', ';', '\t', ','];

/// The records of a text, each as it is written and as cells.
pub fn records(text: &str, delimiter: char) -> impl Iterator<Item = (&str, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).expect("text in memory").then(|| {
            let mut cells: Vec<String> = record.iter().map(str::to_owned).collect();
            // A spreadsheet that took each line for one cell has put quotes round it.
            if cells.len() == 1 && cells[0].contains(delimiter) && !cells[0].contains('\n') {
                cells = first_record(&cells[0], delimiter);
            }
            (&text[start..reader.position().byte() as usize], cells)
        })
    })
}

/// Its cells are bare, and end with the last that holds anything.
pub fn first_record(text: &str, delimiter: char) -> Vec<String> {
    // To set up a reader takes far longer than to count a short line's position.
    let cells = match text.contains(['"', '\n']) {
        true => records(text, delimiter).next().unwrap_or_default().1,
        false => text.split(delimiter).map(str::to_owned).collect(),
    };
    let mut cells: Vec<String> = cells.iter().map(|cell| bare(cell).to_owned()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Without the blanks, quotes and Markdown round it.
pub fn bare(cell: &str) -> &str {
    cell.trim_matches(|it: char| it.is_whitespace() || matches!(it, '"' | '“' | '”' | '`' | '*'))
}

pub fn check(depth: &str, nodes: &str) -> Result<Check, String> {
    let depth = match whole(depth).parse::<u128>() {
        _ if depth.is_empty() => return Err("the depth is missing".to_owned()),
        Ok(number) if number > MAX_DEPTH.into() => {
            return Err(format!("depth {number} is above the limit of {MAX_DEPTH}"));
        }
        Ok(number) if !is_piece(depth) => number as u32,
        _ => return Err(format!("`{depth}` is not a depth")),
    };
    match nodes {
        "" => Err(format!("depth {depth} has no count")),
        _ => Ok(Check { depth, nodes: count(nodes)? }),
    }
}

pub fn count(text: &str) -> Result<u128, String> {
    // That is how a spreadsheet marks digits that it must not round.
    let text = text.strip_prefix(['\'', '’', '‘']).unwrap_or(text);
    match is_piece(text) {
        true => Err(format!("`{text}` is part of a count; write counts without separators")),
        false => parse_count(whole(text)),
    }
}

/// `060` is a piece of a count that was split at its commas.
fn is_piece(text: &str) -> bool {
    text.len() == 3 && text.starts_with('0') && text != "0.0"
}

/// From a column of floating-point numbers. They hold 15 digits exactly.
fn whole(text: &str) -> &str {
    text.strip_suffix(".0").filter(|whole| whole.len() <= 15).unwrap_or(text)
}

/// Whether the cell of a statistic says that there is no count, or is plainly about something else,
/// as `ep` may hold a square and `check` a truth value.
pub fn states_no_count(cell: &str) -> bool {
    const WORDS: &str = "n/a na nan null nil none unknown true false yes no";
    !cell.contains(|sign: char| sign.is_alphanumeric() || sign == '#')
        || WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(cell))
        || Square::from_name(cell).is_some()
        || cell.chars().all(|sign| "KQkq".contains(sign))
}

/// A name on one line, and short enough for a report.
pub fn name(text: &str) -> Option<String> {
    const MAX_LENGTH: usize = 200;
    let mut name: String = text.trim().chars().take(MAX_LENGTH).collect();
    name.extend(text.trim().chars().nth(MAX_LENGTH).map(|_| "..."));
    (!name.is_empty()).then(|| name.replace('\n', " "))
}

/// The name before a position, unless that only says `FEN:` or the like.
pub fn name_before(spot: &Spot<'_>) -> Option<String> {
    let text = bare(bare(spot.before).trim_matches(GAPS));
    let mut words = text.split(GAPS).map(bare).filter(|word| !word.is_empty());
    name(text).filter(|_| !words.all(|word| KEYWORDS.contains(&&*word.to_lowercase())))
}
