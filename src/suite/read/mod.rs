//! Reads a suite in any of the forms that people have.
//!
//! - `lines` undoes what editors and spreadsheets do to a file, and `markdown` what a README does.
//! - `cells` splits a line.
//! - `rows`, `table`, `blocks` and `json` read the forms.
//! - `detect` tries them all on the first lines, and picks the one that makes most sense.

mod blocks;
mod cells;
mod detect;
mod json;
mod lines;
mod markdown;
mod rows;
mod table;

use super::Suite;
use crate::chess::{Position, Variant};
use crate::perft::classic::bulk;
use crate::text::pasted::Pasted;
use crate::text::{Case, Check, LineMessage};
use lines::Text;
use std::fmt;
use std::io::{self, Read};

/// A way to write a suite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    Table,
    #[default]
    Epd,
    Counts,
    Pair,
    Blocks,
    Json,
}

impl Form {
    /// Of two that read a file equally well, the earlier is taken.
    pub const ALL: [Form; 6] =
        [Form::Table, Form::Epd, Form::Counts, Form::Pair, Form::Blocks, Form::Json];

    pub fn name(self) -> &'static str {
        ["table", "epd", "counts", "pair", "blocks", "json"][self as usize]
    }

    pub fn example(self) -> &'static str {
        match self {
            Form::Table => "columns under a header like fen,depth,nodes",
            Form::Epd => "FEN ;D1 20 ;D2 400",
            Form::Counts => "FEN,20,400",
            Form::Pair => "FEN DEPTH COUNT",
            Form::Blocks => "lines of `epd FEN` and `perft 2 400`",
            Form::Json => "objects with fen, depth and nodes",
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a form makes of one position, before the FEN is read.
#[derive(Default)]
struct Row {
    position: String,
    name: Option<String>,
    checks: Vec<Check>,
}

/// A row, or why there is none, and where it starts.
struct Reading {
    line: usize,
    row: Result<Row, String>,
}

impl Suite {
    /// Reads every line that it can, and lists the others. A position may come without counts.
    ///
    /// # Errors
    /// The reader fails, or holds more than any suite.
    pub fn read(
        name: &str,
        reader: impl Read,
        form: Option<Form>,
        variant: Option<Variant>,
    ) -> io::Result<Suite> {
        let text = Text::read(reader)?;
        let form = form.unwrap_or_else(|| detect::form(&text, variant));
        let mut suite = Suite::in_form(form, &text, usize::MAX, variant);
        suite.name = name.to_owned();
        suite.is_prose =
            suite.cases.is_empty() && !text.lines.iter().any(|line| cells::has_board(&line.text));
        suite.warnings.extend(text.warnings);
        suite.unreadable.extend(text.too_long);
        suite.unreadable.sort_by_cached_key(|it| it.line);
        suite.headings = text.headings.into_iter().map(|line| line.number).collect();
        Ok(suite)
    }

    /// What a form makes of the first `most` lines.
    fn in_form(form: Form, text: &Text, most: usize, variant: Option<Variant>) -> Suite {
        let lines = &text.lines[..most.min(text.lines.len())];
        let mut suite = Suite { form, ..Suite::default() };
        let add = &mut |reading| suite.add(reading, variant);
        match form {
            Form::Epd => rows::each(lines, rows::labelled).for_each(add),
            Form::Counts => rows::each(lines, rows::counts).for_each(add),
            Form::Pair => rows::each(lines, rows::pair).for_each(add),
            Form::Table => {
                let header = text.header();
                rows::each(lines, |line| header.as_ref().map_err(String::clone)?.row(line))
                    .for_each(add);
                let line = text.headings.last().map_or(1, |line| line.number);
                for title in header.iter().flat_map(table::Header::unknown) {
                    let message = format!("the column `{title}` is not checked");
                    suite.warnings.push(LineMessage::new(line, message));
                }
            }
            Form::Blocks => blocks::read(lines, add),
            Form::Json => json::read(lines, add),
        }
        suite
    }

    fn add(&mut self, Reading { line, row }: Reading, variant: Option<Variant>) {
        let read = row.and_then(|row| {
            Ok((Pasted::read(&row.position, variant).map_err(|error| error.to_string())?, row))
        });
        match read {
            Err(message) => self.unreadable.push(LineMessage::new(line, message)),
            Ok((Pasted { start, moves, end: position, notes }, Row { name, mut checks, .. })) => {
                for note in notes {
                    let list = if note.is_warning() { &mut self.warnings } else { &mut self.notes };
                    list.push(LineMessage::new(line, note));
                }
                checks.sort_by_cached_key(|check| check.depth as usize);
                if let Some(Check { depth, nodes }) =
                    checks.iter().find(|it| is_mistyped(it, &position))
                {
                    let message = format!(
                        "{nodes} looks too few for depth {depth}, which may take very long"
                    );
                    self.warnings.push(LineMessage::new(line, message));
                }
                if self.form == Form::Counts && is_split_at_commas(&checks) {
                    let message = "a count seems to be split at its commas; put it in quotes";
                    self.warnings.push(LineMessage::new(line, message));
                }
                let game = (!moves.is_empty()).then_some((start, moves));
                self.cases.push(Case { line, name, position, game, checks });
            }
        }
    }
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
