//! The forms that give each position several lines: blocks, and the wiki's tables.
//!
//! ```text
//! id kiwipete                        Position 2
//! epd r3k2r/p1ppqpb1/... w KQkq -    r3k2r/p1ppqpb1/... w KQkq -
//! perft 1 48                         Depth  Nodes  Captures
//! perft 2 2039                       1      48     8
//! ```

use super::cells::{self, DELIMITERS, GAPS, bare};
use super::lines::{self, Line, MAX_HEADINGS};
use super::numbers::Order;
use super::{Form, Row, Suite, one_line};
use crate::text::header::{self, Field, Header};
use crate::text::number::{Label, starts_with_digit};
use crate::text::spot::{Spot, board_in};

/// The position that takes the counts below it, or it and its mirror image.
#[derive(Default)]
struct Open(Vec<(usize, Row)>);

impl Open {
    fn has_counts(&self) -> bool {
        self.0.iter().any(|(_, row)| row.has_list)
    }

    fn close(&mut self, suite: &mut Suite) {
        self.0.drain(..).for_each(|(line, row)| suite.add(line, Ok(row)));
    }

    fn add(&mut self, line: usize, counts: Result<Row, String>, suite: &mut Suite) {
        match counts {
            Ok(_) if self.0.is_empty() => suite.refuse(line, "the count has no FEN above it"),
            Ok(counts) => self.0.iter_mut().for_each(|(_, row)| row.add_depths(&counts)),
            Err(message) => suite.refuse(line, message),
        }
    }
}

pub fn read(lines: &[Line], suite: &mut Suite) {
    let (mut open, mut id, is_wiki) = (Open::default(), None, suite.form == Form::Wiki);
    let mut columns = Header::of(&["depth", "nodes"]);
    for (index, line) in lines.iter().enumerate() {
        let text = bare(line.text.trim_matches(GAPS));
        let (keyword, rest) = text.split_once(GAPS).unwrap_or((text, ""));
        let (keyword, rest) = (bare(keyword).to_lowercase(), bare(rest.trim_matches(GAPS)));
        let is_title =
            lines.get(index + 1).is_some_and(Line::has_board) && !lines::holds_counts(text);
        // A position's name alone is a title.
        let spot =
            Spot::find(text).filter(|it| line.has_board() || !(it.before.is_empty() || is_title));
        let has_keyword = matches!(&*keyword, "epd" | "fen") && !rest.is_empty();
        let has_label = Label::read(&text.replace([':', ';', '|', '"'], " ")).is_some_and(|it| {
            !is_wiki || starts_with_digit(it.rest) || it.rest.starts_with("nodes")
        });
        id = line.title.clone().filter(|_| is_wiki).or(id);
        if let Err(message) = line.within_limit() {
            suite.refuse(line.number, message);
        } else if keyword == "id" {
            open.close(suite);
            id = cells::name(rest).or(line.name.clone());
        } else if let Some(spot) = spot.or_else(|| has_keyword.then(|| Spot::first(text))) {
            let position = &text[spot.before.len()..];
            let is_twin = matches!(&open.0[..], [(_, it)] if is_mirror(&it.position, position));
            if open.has_counts() || !is_twin {
                open.close(suite);
            }
            let name = id.take().or(cells::name_before(&spot)).or(line.name.clone());
            open.0.push((line.number, Row { position: position.into(), name, ..Row::default() }));
        } else if has_label {
            let numbers = one_line::scan(text, Order::Titled);
            open.add(
                line.number,
                numbers.and_then(|it| Order::Titled.read(Vec::new(), it.0)),
                suite,
            );
        } else if let Some(counts) = row(&line.text, &columns) {
            open.add(line.number, counts, suite);
        } else if is_wiki || is_title || (index == suite.headings.len() && index < MAX_HEADINGS) {
            // The counts below may be those of a FEN too broken to be seen.
            if open.has_counts() {
                open.close(suite);
            }
            if let Some(header) = header(line) {
                suite.take_header(line.number, &header);
                columns = header;
            } else {
                suite.headings.push(line.number);
                let is_title = is_wiki && open.0.is_empty() && text.split(' ').count() <= 4;
                id = cells::name(text).filter(|it| is_title && it.is_ascii()).or(id);
            }
        } else {
            suite.refuse(line.number, "a line must be `id NAME`, `epd FEN` or `perft DEPTH COUNT`");
        }
    }
    open.close(suite);
}

/// The header of a table of depths.
pub fn header(line: &Line) -> Option<Header> {
    let mut titles: Vec<String> = Vec::new();
    for word in cells_of(line.within_limit().ok()?).into_iter().filter(|it| !it.is_empty()) {
        // Where only blanks part the titles, `Double Checks` is still one.
        let joined = format!("{} {word}", titles.last().map_or("?", String::as_str));
        let is_one = titles.pop_if(|_| header::is_phrase(&joined)).is_some();
        titles.push(if is_one { joined } else { word });
    }
    let header = Header::of(&titles);
    let is_sentence = Label::read(&line.text).is_some()
        || delimiter(&line.text) == ' ' && header.fields.first() != Some(&Field::Depth);
    (header.has(Field::Depth) && titles.len() > 1 && !is_sentence && !header.has(Field::Position))
        .then_some(header)
}

fn delimiter(line: &str) -> char {
    let first = line.chars().find(|&sign| sign == ',' || sign == ' ');
    DELIMITERS[..3].iter().copied().find(|&it| line.contains(it)).or(first).unwrap_or(' ')
}

/// The cells without their footnotes, like `[9]`.
fn cells_of(line: &str) -> Vec<String> {
    let without_footnotes = |cell: String| {
        let words = cell.split(' ').filter_map(|word| word.split('[').next());
        words.collect::<Vec<_>>().join(" ").trim().to_owned()
    };
    cells::first_record(line, delimiter(line)).into_iter().map(without_footnotes).collect()
}

/// The counts of a line, if it has some, or some that have gone wrong.
fn row(line: &str, header: &Header) -> Option<Result<Row, String>> {
    let (cells, columns) = (cells_of(line), header.fields.len());
    let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).cloned().collect();
    let (first, rest) = filled.split_first()?;
    let has_blanks = delimiter(line) == ' ';
    let is_row = match (has_blanks, cells::count(first).is_ok()) {
        // Not `Position 3`, and not `1 Initial Position`.
        (true, true) => rest.first().is_none_or(|it| starts_with_digit(it)),
        (true, false) => rest.len() > 1 && rest.iter().all(|it| starts_with_digit(it)),
        (false, is_count) => {
            is_count || 2 * rest.iter().filter(|it| starts_with_digit(it)).count() > rest.len()
        }
    };
    // Empty cells may only line the others up.
    let is_padded =
        has_blanks || cells.len() > columns || (filled.len() == 2 && line.contains("\t\t"));
    is_row.then(|| match is_padded {
        true if (3..columns).contains(&filled.len()) => {
            Err("cells are missing, and it is unclear which".into())
        }
        _ => Row::of(header, if is_padded { &filled } else { &cells }),
    })
}

/// Whether two FENs have the same board with the colours changed, and so the same counts.
fn is_mirror(one: &str, other: &str) -> bool {
    let swap = |it: char| {
        if it.is_lowercase() { it.to_ascii_uppercase() } else { it.to_ascii_lowercase() }
    };
    let [one, other] = [one, other].map(|fen| board_in(fen).unwrap_or_default());
    one != other && one.chars().map(swap).collect::<String>().rsplit('/').eq(other.split('/'))
}
