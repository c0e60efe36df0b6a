//! The statistics, as JSON and as text.

use super::json::AsText;
use super::style::Styled;
use super::table::{Align, cells, folded};
use crate::perft::stats::{Column, Stats};
use crate::text::COLUMNS;
use serde::{Serialize, Serializer};

/// A column's name in JSON, and in a sentence.
pub fn names(column: Column) -> (&'static str, String) {
    let found = COLUMNS.iter().find(|it| it.0 == column);
    found.map_or(("nodes", "nodes".to_owned()), |it| (it.1, it.2.to_lowercase()))
}

/// The columns other than the nodes.
#[derive(Clone, Copy)]
pub struct Columns(pub Stats);

impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(COLUMNS.map(|(column, name, ..)| (name, AsText(self.0[column]))))
    }
}

impl Columns {
    pub fn headings() -> [&'static str; 8] {
        COLUMNS.map(|(.., heading)| heading)
    }

    pub fn cells(&self) -> [String; 8] {
        COLUMNS.map(|(column, ..)| self.0[column].to_string())
    }

    /// A line like `Captures: 34` for each.
    pub fn lines(&self) -> Styled {
        Styled::join(
            cells(COLUMNS.map(|(column, _, title, _)| format!("{title}: {}", self.0[column]))),
            "\n",
        )
    }

    /// A table with a row for each first move.
    pub fn by_move(shares: &[(String, Columns)]) -> Styled {
        let mut columns = vec![("move", Align::Left)];
        columns.extend(Columns::headings().map(|heading| (heading, Align::Right)));
        let row =
            |(mv, stats): &(String, Columns)| cells([mv.clone()].into_iter().chain(stats.cells()));
        folded(&columns, &shares.iter().map(row).collect::<Vec<_>>())
    }
}
