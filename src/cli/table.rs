//! Columns of text.

use super::style::{Style, width};

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

/// One row, with each cell padded to its column.
pub fn row(cells: &[String], columns: impl IntoIterator<Item = (Align, usize)>) -> String {
    let pad = |(cell, (align, size)): (&String, (Align, usize))| {
        let padding = " ".repeat(size.saturating_sub(width(cell)));
        if align == Align::Left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    cells.iter().zip(columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
}

/// A heading and rows, with each column as wide as it needs to be.
pub fn table(columns: &[(&str, Align)], rows: &[Vec<String>]) -> String {
    let heading: Vec<_> = columns
        .iter()
        .map(|(title, _)| if title.is_empty() { String::new() } else { Style::Strong.paint(title) })
        .collect();
    let all = || std::iter::once(&heading).chain(rows);
    let widest = |index: usize| {
        all().filter_map(|cells| cells.get(index)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let layout: Vec<_> =
        columns.iter().enumerate().map(|(index, column)| (column.1, widest(index))).collect();
    all().map(|cells| row(cells, layout.iter().copied())).collect::<Vec<_>>().join("\n")
}
