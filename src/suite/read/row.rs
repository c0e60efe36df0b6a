//! One position and its counts, as any form gives them.

use super::cells;
use super::lines::{self, split_comment};
use crate::suite::variants;
use crate::text::header::{Field, Header};
use crate::text::{Check, Statistic};

/// What a form makes of one position, before the FEN is read.
#[derive(Default)]
pub struct Row {
    pub position: String,
    pub name: Option<String>,
    pub checks: Vec<Check>,
    pub statistics: Vec<Statistic>,
    /// The keys of the numbers that nothing is checked against.
    pub unchecked: Vec<String>,
    /// Whether its counts came from a list of depths below it.
    pub has_list: bool,
}

impl Row {
    pub fn add_depths(&mut self, other: &Row) {
        self.has_list = true;
        self.checks.extend(&other.checks);
        self.statistics.extend(&other.statistics);
        self.unchecked.extend_from_slice(&other.unchecked);
    }

    pub fn of(header: &Header, cells: &[String]) -> Result<Row, String> {
        let text = |at: usize| lines::plain(cells.get(at).map_or("", String::as_str));
        let value = |at: usize| cells::bare(split_comment(&text(at)).0).to_owned();
        let first = |field| header.fields.iter().position(|&it| it == field).map(value);
        let columns = header.fields.len();
        let ends_in_comment = !split_comment(&text(columns.saturating_sub(1))).1.is_empty();
        if !ends_in_comment && (columns..cells.len()).any(|at| !value(at).is_empty()) {
            return Err(format!("the line has {} cells, and the header {columns}", cells.len()));
        }
        variants::check_column(header, cells)?;
        let mut row =
            Row { position: first(Field::Position).unwrap_or_default(), ..Row::default() };
        for (at, (field, cell)) in header.fields.iter().zip(cells).enumerate() {
            match field {
                Field::Name => row.name = cells::name(cell).or(row.name),
                _ if cells::bare(cell).is_empty() => {}
                Field::Moves => row.position += &format!(" moves {}", value(at)),
                Field::NodesAt(it) => row.checks.push(cells::check(&it.to_string(), &value(at))?),
                _ => {}
            }
        }
        let filled = header.untitled.iter().filter(|&&at| cells::count(&value(at)).is_ok());
        row.unchecked.extend(filled.map(|at| format!("column {}", at + 1)));
        let [depth, nodes] = [Field::Depth, Field::Nodes].map(|it| first(it).unwrap_or_default());
        if depth.is_empty() && nodes.is_empty() {
            return Ok(row);
        }
        let check = cells::check(&depth, &nodes)?;
        row.checks.push(check);
        // What starts with `#` is no comment here, but a spreadsheet's sign for a value that it lacks.
        let stated = |&at: &usize| {
            Some(value(at))
                .filter(|it| !it.is_empty())
                .or(Some(text(at)).filter(|it| !it.contains(' ')))
                .filter(|it| !cells::states_no_count(it))
        };
        for &(column, ref parts) in &header.statistics {
            let Some(parts) = parts.iter().map(stated).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let add =
                |sum: u128, part: &String| cells::count(part).map(|it| it.saturating_add(sum));
            let count = parts.iter().try_fold(0, add)?;
            row.statistics.push(Statistic { depth: check.depth, column, count });
        }
        Ok(row)
    }
}
