//! Reads a suite in any of the forms that people have.
//!
//! `table` and `json` give the text as it stands to the parsers of those formats. All else is a FEN
//! and the `numbers` that belong to it: on its line (`one_line`), below it (`blocks`), or round it
//! in `source` code. `detect` picks a reading.

mod blocks;
mod cells;
mod counters;
mod detect;
mod json;
mod lines;
mod numbers;
mod one_line;
mod row;
mod source;
mod table;
mod tokens;

use super::Form::{self, *};
use super::{Suite, variants};
use crate::chess::{Position, Variant};
use crate::perft::classic::bulk;
use crate::text::header::Header;
use crate::text::pasted::Pasted;
use crate::text::{Bundled, Case, Check, LineMessage};
use lines::Line;
use numbers::Order;
use row::Row;

/// So many are named in warnings.
const MAX_UNCHECKED_KEYS: usize = 20;

/// One way to read a file.
#[derive(Clone, Copy)]
struct Reading {
    form: Form,
    order: Order,
    is_source: bool,
}

impl Suite {
    /// Reads every line that it can, and lists the others. A position may come without counts.
    pub fn read(name: &str, text: &str, form: Option<Form>, variant: Option<Variant>) -> Suite {
        let reading = detect::reading(text, form, variant);
        let mut suite = Suite::read_as(reading, text, usize::MAX, variant);
        suite.name = name.to_owned();
        suite.is_prose = suite.cases.is_empty() && !lines::of(text).any(|it| it.has_board());
        suite.unreadable.sort_by_cached_key(|it| it.line);
        suite
    }

    pub fn bundled(bundled: &Bundled, variant: Option<Variant>) -> Suite {
        let mut suite = Suite { name: bundled.name.to_owned(), variant, ..Suite::default() };
        one_line::read(lines::of(bundled.text), Order::Titled, &mut suite);
        suite
    }

    /// What a reading makes of the first `most` lines.
    fn read_as(reading: Reading, text: &str, most: usize, variant: Option<Variant>) -> Suite {
        let Reading { form, order, is_source } = reading;
        let mut suite = Suite { form, is_source, variant, ..Suite::default() };
        let lines = || lines::of(text).take(most);
        match form {
            Table => table::read(text, most, &mut suite),
            Json => json::read(text, &mut suite),
            Blocks | Wiki => blocks::read(&lines().collect::<Vec<_>>(), &mut suite),
            _ if is_source => source::read(lines(), order, &mut suite),
            _ => one_line::read(lines(), order, &mut suite),
        }
        suite
    }

    fn refuse(&mut self, line: usize, message: impl ToString) {
        self.unreadable.push(LineMessage::new(line, message));
    }

    fn warn(&mut self, line: usize, message: impl ToString) {
        self.warnings.push(LineMessage::new(line, message));
    }

    fn take_header(&mut self, line: usize, header: &Header) {
        self.headings.push(line);
        for title in &header.unchecked {
            self.warn(line, format!("the column `{title}` is not checked"));
        }
    }

    fn add_named(&mut self, line: &Line, row: Result<Row, String>) {
        self.add(line.number, row.map(|row| Row { name: row.name.or(line.name.clone()), ..row }));
    }

    /// Takes the row that starts on this line, or why there is none.
    fn add(&mut self, line: usize, row: Result<Row, String>) {
        let Row { position, name, mut checks, statistics, unchecked, has_list } = match row {
            Ok(row) => row,
            Err(message) => return self.refuse(line, message),
        };
        self.lists_records |= has_list && self.form != Blocks;
        let read = Pasted::read_exact(&position, self.variant);
        let other = variants::of(name.as_deref(), &position, read.is_ok());
        self.other_variants.extend(other.map(|variant| (line, variant)));
        let Pasted { start, moves, end: position, notes, .. } = match (read, other) {
            (Ok(pasted), _) => pasted,
            (Err(error), Some(it)) => {
                return self.refuse(line, format!("{error}; this seems to be {it}"));
            }
            (Err(error), None) => return self.refuse(line, error),
        };
        for note in notes {
            let list = if note.is_warning() { &mut self.warnings } else { &mut self.notes };
            list.push(LineMessage::new(line, note));
        }
        checks.sort_by_cached_key(|check| check.depth as usize);
        if self.is_source && self.form == Counts && !may_be_counts(&checks, &position) {
            return self.refuse(
                line,
                "it is unclear what these numbers count; give them keys like `depth` and `nodes`",
            );
        }
        for key in unchecked {
            if self.unchecked_keys.len() < MAX_UNCHECKED_KEYS && !self.unchecked_keys.contains(&key)
            {
                self.warn(line, format!("the numbers under `{key}` are not checked"));
                self.unchecked_keys.push(key);
            }
        }
        if let Some(Check { depth, nodes }) = checks.iter().find(|it| is_mistyped(it, &position)) {
            let doubt = format!("{nodes} looks too few for depth {depth}");
            self.warn(line, doubt + ", which may take very long");
        }
        if self.form == Counts && is_split_at_commas(&checks) {
            self.warn(line, "a count seems to be split at its commas; put it in quotes");
        }
        let game = (!moves.is_empty()).then(|| Box::new((start, moves)));
        self.cases.push(Case { line, name, position, game, checks, statistics });
    }
}

/// Whether a list can be the counts of a position, and not a depth, a count and its statistics.
fn may_be_counts(checks: &[Check], position: &Position) -> bool {
    checks.is_sorted_by_key(|it| it.nodes)
        || checks
            .iter()
            .take(2)
            .all(|it| it.depth <= 2 && it.nodes == bulk(position, it.depth).into())
}

/// Whether a very deep count is below that of two plies squared, as after `D12` for `D2`.
fn is_mistyped(check: &Check, position: &Position) -> bool {
    check.depth > 9 && check.nodes < u128::from(bulk(position, 2)).pow(2)
}

/// Whether the counts drop sharply and then have three digits, as in `400,8,902`.
fn is_split_at_commas(checks: &[Check]) -> bool {
    checks.array_windows().any(|[before, thousands, rest]| {
        (1..before.nodes.min(1000) / 2).contains(&thousands.nodes)
            && (100..1000).contains(&rest.nodes)
    })
}
