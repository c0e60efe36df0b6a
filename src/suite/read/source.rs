//! The rows of a test in source code, in any language: `{"FEN", 2, 400},` or `perft(FEN, 2) == 400`.
//!
//! Between two FENs, the text is cut where it is least nested: by brackets, then by indentation,
//! then by blank lines.
//!
//! ```text
//! tests = [
//!     {                   <- cut
//!         depth: 2,
//!         fen: "...",
//!         nodes: 400,
//!     },
//!     {                   <- cut
//! ```

use super::lines::Line;
use super::numbers::Order;
use super::tokens::{self, scan};
use super::{Row, Suite, one_line};
use crate::text::header::Field;
use crate::text::spot::{QUOTES, Spot, board_in};
use std::ops::Range;

/// How far above the only FEN of a text its row is looked for.
const MAX_LINES_ABOVE: usize = 100;

/// The brackets that are open before a line, its indentation, and whether no blank line is above it.
type Level = (isize, usize, bool);

/// Whether the line has a FEN in a string, in brackets or after a key.
pub fn may_be(line: &Line) -> bool {
    let is_marked = |sign| QUOTES.contains(&sign) || "([{:".contains(sign);
    position_in(&line.text).is_some_and(|it| it.before.contains(is_marked))
}

pub fn read(lines: impl Iterator<Item = Line>, order: Order, suite: &mut Suite) {
    // The others are within a comment of many lines.
    let lines: Vec<_> = lines.filter(|it| !it.text.starts_with("* ")).flat_map(unfolded).collect();
    let rows = rows(&lines);
    let first_token = |at: usize| tokens::of(&lines[at].text).next();
    let row_opener = rows.first().and_then(|row| first_token(row.start));
    let mut rows = rows.into_iter().peekable();
    for (at, line) in lines.iter().enumerate() {
        if let Some(range) = rows.next_if(|range| range.end == at + 1) {
            let texts: Vec<_> = lines[range.clone()].iter().map(|line| &*line.text).collect();
            let own =
                lines[range].iter().find(|it| position_in(&it.text).is_some()).unwrap_or(line);
            let whole = Line { text: texts.join("\n"), ..own.clone() };
            match whole.within_limit().and_then(|text| row(text, order)) {
                // Without counts, a word like `startpos` is only the name of a test.
                Ok(row) if row.checks.is_empty() && !own.has_board() => {
                    suite.headings.push(own.number)
                }
                row => suite.add_named(own, row),
            }
        } else if rows.peek().is_none_or(|range| at < range.start) {
            // Any program has the odd small number, but not in a line that starts like a row.
            match &scan(&line.text, true).0[..] {
                [] if !line.text.contains(char::is_alphanumeric) => {}
                [] => suite.headings.push(line.number),
                [only]
                    if only.text.len() <= 2
                        && first_token(at) != row_opener
                        && only.field() != Some(Field::Statistic) =>
                {
                    suite.headings.push(line.number)
                }
                _ => suite.refuse(line.number, "no FEN belongs to these numbers"),
            }
        }
    }
}

/// A line with several FENs is cut before each opening bracket, as a formatter would.
fn unfolded(mut line: Line) -> Vec<Line> {
    let has_several = line.within_limit().is_ok()
        && position_in(&line.text).is_some_and(|it| board_in(it.cut(0).1).is_some());
    let text = std::mem::take(&mut line.text);
    let opens = tokens::of(&text).filter(|it| has_several && tokens::nesting(it) > 0);
    let cuts = opens.map(|it| it.as_ptr().addr() - text.as_ptr().addr());
    let cuts: Vec<_> = [0].into_iter().chain(cuts).chain([text.len()]).collect();
    let part = |&[start, end]: &[usize; 2]| Line {
        text: text[start..end].to_owned(),
        follows_blank: line.follows_blank && start == 0,
        ..line.clone()
    };
    cuts.array_windows().filter(|[start, end]| start < end).map(part).collect()
}

/// A FEN, or a constant like `START_FEN`.
fn position_in(text: &str) -> Option<Spot<'_>> {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let is_start = |word: &&str| {
        let has = |parts: [&str; 2]| parts.iter().any(|it| word.to_lowercase().contains(it));
        let after = &text[offset(word) + word.len()..];
        (after.starts_with([',', ')', '"', '\'']) || after.starts_with(" moves "))
            && has(["start", "initial"])
            && has(["fen", "pos"])
    };
    let constant = || text.split(|it: char| !it.is_alphanumeric() && it != '_').find(is_start);
    board_in(text).or_else(constant).map(|word| Spot::at(text, offset(word)))
}

/// The lines of each row.
fn rows(lines: &[Line]) -> Vec<Range<usize>> {
    let mut brackets = 0;
    let level = |line: &Line| -> Level {
        let level = (brackets, line.indent, !line.follows_blank);
        brackets += tokens::of(&line.text).map(tokens::nesting).sum::<isize>();
        level
    };
    let levels: Vec<Level> = lines.iter().map(level).collect();
    let fens: Vec<_> =
        (0..lines.len()).filter(|&at| position_in(&lines[at].text).is_some()).collect();
    let cut_after = |index: usize| levels[fens[index] + 1..=*fens.get(index + 1)?].iter().min();
    let within = |at: usize, floor: Level| {
        let is_cut = |line: &usize| levels[*line] <= floor;
        (0..=at).rev().find(is_cut).unwrap_or(0)
            ..(at + 1..lines.len()).find(is_cut).unwrap_or(lines.len())
    };
    let has_pair = |row: &Range<usize>| {
        lines[row.clone()].iter().flat_map(|it| scan(&it.text, true).0).nth(1).is_some()
    };
    // Statements below a FEN are at its own level, as when each asserts one count.
    let with_statements = |at: usize, row: Range<usize>, next: usize| {
        let nesting = |line: usize| (levels[line].0, levels[line].1);
        match nesting(at) == nesting(row.start) && !has_pair(&row) {
            true => {
                row.start..(row.end..next).find(|&line| nesting(line) < nesting(at)).unwrap_or(next)
            }
            false => row,
        }
    };
    // With no other FEN to part it from, one takes the least text round it that has numbers.
    if let [at] = fens[..] {
        let mut floors: Vec<_> = levels[..=at].iter().rev().take(MAX_LINES_ABOVE).collect();
        let own_line = (levels[at].0, levels[at].1, true);
        floors.insert(0, &own_line);
        floors.dedup_by(|above, floor| above >= floor);
        let mut rows =
            floors.into_iter().map(|&floor| with_statements(at, within(at, floor), lines.len()));
        return vec![rows.find(has_pair).unwrap_or(0..lines.len())];
    }
    let floor = |index: usize| index.checked_sub(1).and_then(cut_after).max(cut_after(index));
    let rows: Vec<_> =
        (0..fens.len()).filter_map(|index| Some(within(fens[index], *floor(index)?))).collect();
    let next = |index: usize| rows.get(index + 1).map_or(lines.len(), |it| it.start);
    rows.iter()
        .enumerate()
        .map(|(index, row)| with_statements(fens[index], row.clone(), next(index)))
        .collect()
}

fn row(text: &str, order: Order) -> Result<Row, String> {
    let spot = position_in(text).ok_or("the row has no FEN")?;
    let (position, after) = spot.cut(2);
    if board_in(after).is_some() {
        return Err("the line holds several positions; give each a line of its own".to_owned());
    }
    // The string may be `"fen ..."`, or a whole line of a suite.
    let head = spot.before.trim_end_matches(|it: char| it.is_alphabetic() || it == ' ');
    let quote = head.chars().next_back().filter(|it| QUOTES.contains(it));
    let (head, (inside, tail)) = match quote.and_then(|quote| after.split_once(quote)) {
        Some(parts) => (head.trim_end_matches(QUOTES), parts),
        None => (spot.before, ("", after)),
    };
    let (mut after, id) = one_line::scan(inside.trim_end_matches("\\n"), order)?;
    let ((before, first_name), (outside, last_name)) = (scan(head, false), scan(tail, true));
    after.extend(outside);
    if before
        .iter()
        .chain(&after)
        .any(|it| it.title.as_ref().is_some_and(|it| it.0 == Field::Moves))
    {
        return Err(
            "moves are read only within the FEN's string, after the word `moves`".to_owned()
        );
    }
    let is_constant = !position.contains(['/', ' ']);
    let position = if is_constant { "startpos" } else { position }.to_owned();
    Ok(Row { position, name: id.or(first_name).or(last_name), ..order.read(before, after)? })
}
