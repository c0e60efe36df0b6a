//! Columns of text.

use super::style::{Style, Styled, one_line};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

pub fn cells(texts: impl IntoIterator<Item = impl Into<Styled>>) -> Vec<Styled> {
    texts.into_iter().map(Into::into).collect()
}

/// One row, with each cell padded to its column.
pub fn row(cells: &[Styled], columns: &[(Align, usize)]) -> Styled {
    let pad = |(cell, &(align, size)): (&Styled, &(Align, usize))| {
        let padding = Styled::from(" ".repeat(size.saturating_sub(cell.width())));
        if align == Align::Left { cell.clone() + padding } else { padding + cell.clone() }
    };
    Styled::join(cells.iter().zip(columns).map(pad), "  ").trim_end()
}

/// A heading and rows, with each column as wide as it needs to be.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<Styled>]) -> Styled {
    Styled::join(lines(columns, rows), "\n")
}

/// The same, line by line.
pub fn lines(columns: &[(&str, Align)], rows: &[Vec<Styled>]) -> Vec<Styled> {
    let heading: Vec<_> = columns
        .iter()
        .map(
            |(title, _)| {
                if title.is_empty() { Styled::default() } else { Style::Strong.paint(title) }
            },
        )
        .collect();
    let all = || std::iter::once(&heading).chain(rows);
    let widest = |index: usize| {
        all().filter_map(|cells| cells.get(index)).map(Styled::width).max().unwrap_or(0)
    };
    let layout: Vec<_> =
        columns.iter().enumerate().map(|(index, column)| (column.1, widest(index))).collect();
    all().map(|cells| row(cells, &layout)).collect()
}

/// The same within 80 columns. Those that do not fit go in a table below, with the first one again.
pub fn folded(columns: &[(&str, Align)], rows: &[Vec<Styled>]) -> Styled {
    let part = |range: Range<usize>| {
        let rows: Vec<_> = rows.iter().map(|it| [&it[..1], &it[range.clone()]].concat()).collect();
        lines(&[&columns[..1], &columns[range]].concat(), &rows)
    };
    let (mut parts, mut start) = (Vec::new(), 1);
    while start < columns.len() {
        let fits = |&end: &usize| part(start..end).iter().all(|line| line.width() <= 80);
        let end = (start + 1..=columns.len()).rfind(fits).unwrap_or(start + 1);
        parts.push(Styled::join(part(start..end), "\n"));
        start = end;
    }
    Styled::join(parts, "\n\n")
}

/// Rows of one length, for a spreadsheet.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    // It would run a cell that starts like a formula, unless an apostrophe comes first.
    let as_text = |text: &String| match one_line(text) {
        text if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        text => text,
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row.iter().map(as_text))
            .expect("rows of one length, written to memory");
    }
    writer.into_inner().expect("written to memory")
}
