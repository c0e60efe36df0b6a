//! Columns in any order, under a header such as `fen,depth,nodes` or `name,fen,D3,D4`.

use super::Row;
use super::cells::{self, Commas, Label};

/// Far above a column for each depth.
const MAX_COLUMNS: usize = 1000;

#[derive(PartialEq)]
enum Column {
    Position,
    /// To be played first.
    Moves,
    Name,
    Depth,
    /// At the depth in the `Depth` column.
    Nodes,
    NodesAt(String),
    Other(String),
}

impl Column {
    fn titled(title: &str) -> Column {
        match title.to_lowercase().as_str() {
            "fen" | "epd" | "position" => Column::Position,
            "moves" => Column::Moves,
            "name" | "id" | "#" | "description" | "comment" => Column::Name,
            "depth" | "ply" | "plies" => Column::Depth,
            "nodes" | "count" | "perft" | "expected" => Column::Nodes,
            depth if depth.parse::<u8>().is_ok() => Column::NodesAt(depth.to_owned()),
            label => match Label::read(label) {
                Some(Label { depth, rest: "" | "nodes" }) => Column::NodesAt(depth.to_owned()),
                _ => Column::Other(title.to_owned()),
            },
        }
    }
}

pub struct Header {
    columns: Vec<Column>,
    commas: Commas,
}

impl Header {
    pub fn read(line: Option<&str>) -> Result<Header, String> {
        line.and_then(Header::parse).ok_or_else(|| {
            "a table needs a header like `fen,depth,nodes` or `fen,D1,D2`".to_owned()
        })
    }

    pub fn parse(line: &str) -> Option<Header> {
        let commas = Commas::of(line);
        let titles = cells::split(line, commas);
        let has_fens = titles.iter().any(|title| title.eq_ignore_ascii_case("fen"));
        let mut columns: Vec<Column> = Vec::new();
        for title in titles.iter().take(MAX_COLUMNS) {
            columns.push(match Column::titled(title) {
                // Beside a column of FENs, one of "positions" holds their names.
                Column::Position if has_fens && !title.eq_ignore_ascii_case("fen") => Column::Name,
                Column::Name => Column::Name,
                repeated if columns.contains(&repeated) => Column::Other(title.clone()),
                column => column,
            });
        }
        let is_whole = columns.len() > 1
            && columns.contains(&Column::Position)
            && (columns.contains(&Column::Depth) || !columns.contains(&Column::Nodes));
        is_whole.then_some(Header { columns, commas })
    }

    /// Whether it says which columns hold counts.
    pub fn names_counts(&self) -> bool {
        self.columns.iter().any(|column| matches!(column, Column::Depth | Column::NodesAt(_)))
    }

    /// The titles that mean nothing to us.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter_map(|column| match column {
            Column::Other(title) if !title.is_empty() => Some(title.as_str()),
            _ => None,
        })
    }

    pub fn row(&self, line: &str) -> Result<Row, String> {
        let cells = cells::split(line, self.commas);
        if cells.len() > self.columns.len() {
            return Err(format!(
                "the line has {} cells, and the header {}",
                cells.len(),
                self.columns.len()
            ));
        }
        let (mut row, mut depth, mut nodes) = (Row::default(), None, None);
        let mut moves = String::new();
        for (column, cell) in self.columns.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match column {
                Column::Position => row.position = cell,
                Column::Name => row.name = Some(cells::shortened(&cell)),
                Column::Depth => depth = Some(cell),
                Column::Nodes => nodes = Some(cell),
                Column::NodesAt(depth) => row.checks.push(cells::check(depth, &cell)?),
                Column::Moves => moves = format!(" moves {cell}"),
                Column::Other(_) => {}
            }
        }
        if depth.is_some() || nodes.is_some() {
            row.checks.push(cells::check(&depth.unwrap_or_default(), &nodes.unwrap_or_default())?);
        }
        row.position += &moves;
        Ok(row)
    }
}
