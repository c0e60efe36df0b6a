//! CSV and its kin: columns in any order, under a header such as `fen,depth,nodes` or `name,fen,D3`.

use super::cells::{self, DELIMITERS};
use super::lines::{self, MAX_HEADINGS, MAX_LINE_BYTES, split_comment};
use super::{Row, Suite};
use crate::text::header::{Field, Header};
use crate::text::number::is_number;
use crate::text::pasted::Pasted;
use crate::text::spot::board_in;

/// The header, its delimiter and the byte at which it starts.
pub fn find_header(text: &str) -> Option<(Header, char, usize)> {
    let top = &text[..text.floor_char_boundary(MAX_LINE_BYTES)];
    let last = lines::of(top).take(MAX_HEADINGS + 1).last()?.number;
    let starts = top.lines().take(last).map(|line| line.as_ptr().addr() - top.as_ptr().addr());
    let mut places = starts.flat_map(|start| DELIMITERS.map(|delimiter| (delimiter, start)));
    places.find_map(|(delimiter, start)| {
        let titles = cells::first_record(&top[start..], delimiter);
        let header = Header::of(&titles);
        let is_header = titles.len() > 1
            && header.has(Field::Position)
            && (header.has(Field::Depth) || !header.has(Field::Nodes))
            && (header.fields[0] != Field::Other || split_comment(&titles[0]).1.is_empty());
        let is_first = is_header && lines::of(&top[..start]).all(|line| !line.has_board());
        is_first.then_some((header, delimiter, start))
    })
}

pub fn read(text: &str, most: usize, suite: &mut Suite) {
    let Some((header, delimiter, start)) = find_header(text) else {
        return suite.refuse(1, "a table needs a header like `fen,depth,nodes` or `fen,D1,D2`");
    };
    let (mut next_line, mut titles, mut comment) = (1 + text[..start].lines().count(), None, None);
    suite.headings.extend(lines::of(&text[..start]).map(|line| line.number));
    for (raw, cells) in cells::records(&text[start..], delimiter).take(most) {
        // The text of a record includes the blank lines above it.
        let blank_lines = raw.len() - raw.trim_start_matches('\n').len();
        let (line, later_lines) = (next_line + blank_lines, raw.trim_matches('\n').lines().skip(1));
        next_line += raw.matches('\n').count();
        comment = comment.filter(|_| blank_lines == 0);
        if *titles.get_or_insert_with(|| cells.clone()) == cells {
            suite.take_header(line, &header);
        } else if has_swallowed_rows(raw, &cells) {
            let last = line + later_lines.count();
            suite.refuse(line, format!("a quote that is not closed takes in all to line {last}"));
        } else if is_row(raw, &cells, &header) {
            let named = |row: Row| Row { name: row.name.or_else(|| comment.clone()), ..row };
            suite.add(line, Row::of(&header, &cells).map(named));
        } else {
            comment = lines::words_of(raw.trim());
        }
    }
}

fn has_swallowed_rows(raw: &str, cells: &[String]) -> bool {
    let is_unclosed = raw.matches('"').count() % 2 == 1;
    let is_row = |it: &str| board_in(it).is_some() && it.split(DELIMITERS).any(is_number);
    cells.iter().flat_map(|cell| cell.lines().skip(1)).any(|line| is_unclosed || is_row(line))
}

/// A name may start with `#`, so such a line is a comment only if it has nothing of a row.
fn is_row(raw: &str, cells: &[String], header: &Header) -> bool {
    let has = |field: fn(&Field) -> bool, is_such: fn(&str) -> bool| {
        header.fields.iter().zip(cells).any(|it| field(it.0) && is_such(cells::bare(it.1)))
    };
    let has_position = |is_such| has(|field| *field == Field::Position, is_such);
    let has_count = has(|it| matches!(it, Field::Nodes | Field::NodesAt(_)), is_number);
    let has_data = || {
        has_position(|it| board_in(it).is_some() || Pasted::read_exact(it, None).is_ok())
            || (has_count && !has_position(is_number))
    };
    lines::of(raw).next().is_some()
        || (matches!(header.fields[0], Field::Name | Field::Other) && has_data())
}
