//! What the titles above columns of counts mean.

use super::number::Label;
use super::vocabulary::{DEPTH, NODE_TITLES, STATISTICS, WEAK_NODE_TITLES, is_in, key_of, letters};
use crate::perft::stats::Column;

/// Far above a column for each depth.
const MAX_COLUMNS: usize = 1000;

/// The title that shows a table to follow The Grand Chess Tree.
const BY_KIND: &str = "directchecks";

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Position,
    /// To be played first.
    Moves,
    Name,
    Variant,
    Depth,
    /// At the depth in the `Depth` column.
    Nodes,
    NodesAt(u8),
    Statistic,
    Other,
}

/// Whether two words make one title, like `Double Checks` or `Total Nodes`. `Checks Mates` are two.
pub fn is_phrase(words: &str) -> bool {
    (Field::titled(words) == Field::Statistic && !words.to_lowercase().contains("s "))
        || matches!(&*letters(words), "totalnodes" | "leafnodes")
}

impl Field {
    /// Whether it holds a depth or a count.
    pub fn is_number(self) -> bool {
        matches!(self, Field::Depth | Field::Nodes | Field::NodesAt(_) | Field::Statistic)
    }

    pub fn titled(title: &str) -> Field {
        let label = Label::read(title).filter(|it| matches!(&*letters(it.rest), "" | "nodes"));
        let is_statistic = |key: String| {
            key == BY_KIND
                || STATISTICS.iter().flat_map(|it| it.1.split([' ', '+'])).any(|it| it == key)
        };
        match &*letters(title) {
            "fen" | "epd" | "position" | "positionfen" => Field::Position,
            "moves" => Field::Moves,
            "name" | "id" | "#" | "description" | "comment" | "positionname" => Field::Name,
            "variant" => Field::Variant,
            word if is_in(DEPTH, word) => Field::Depth,
            word if is_in(NODE_TITLES, word) || is_in(WEAK_NODE_TITLES, word) => Field::Nodes,
            _ if is_statistic(key_of(title)) => Field::Statistic,
            _ => label.map_or(title, |it| it.depth).parse().map_or(Field::Other, Field::NodesAt),
        }
    }
}

pub struct Header {
    pub fields: Vec<Field>,
    /// Each statistic, and the columns that add up to it.
    pub statistics: Vec<(Column, Vec<usize>)>,
    /// The titles of the columns that nothing is checked against.
    pub unchecked: Vec<String>,
    /// The columns with no title, but for a first one, which numbers the rows.
    pub untitled: Vec<usize>,
}

impl Header {
    pub fn of(titles: &[impl AsRef<str>]) -> Header {
        let titles: Vec<_> = titles.iter().take(MAX_COLUMNS).map(AsRef::as_ref).collect();
        let keys: Vec<_> = titles.iter().map(|title| key_of(title)).collect();
        let place = |key: &str| keys.iter().position(|it| it == key);
        let (has_fens, mut fields) = (place("fen").or(place("positionfen")).is_some(), Vec::new());
        let has_counts = titles.iter().zip(&keys).any(|(title, key)| {
            is_in(NODE_TITLES, key)
                || (place("depth").is_none() && matches!(Field::titled(title), Field::NodesAt(_)))
        });
        for (title, key) in titles.iter().zip(&keys) {
            fields.push(match Field::titled(title) {
                // Beside a column of FENs, one of "positions" holds their names.
                Field::Position if has_fens && !key.ends_with("fen") => Field::Name,
                Field::Nodes if is_in(WEAK_NODE_TITLES, key) && has_counts => Field::Other,
                field @ (Field::Name | Field::Statistic) => field,
                repeated if fields.contains(&repeated) => Field::Other,
                field => field,
            });
        }
        let sums = STATISTICS.iter().flat_map(|it| it.1.split(' ').map(|sum| (it.0, sum)));
        let statistics: Vec<(Column, Vec<usize>)> = sums
            .filter(|it| {
                fields.contains(&Field::Depth) && (place(BY_KIND).is_some() || !it.1.contains('+'))
            })
            .filter_map(|it| Some((it.0, it.1.split('+').map(place).collect::<Option<_>>()?)))
            .collect();
        let is_unchecked = |&at: &usize| {
            matches!(fields[at], Field::Other | Field::Statistic)
                && !keys[at].is_empty()
                && !statistics.iter().any(|it| it.1.contains(&at))
        };
        let unchecked =
            (0..fields.len()).filter(is_unchecked).map(|at| titles[at].into()).collect();
        let untitled = (1..keys.len()).filter(|&at| keys[at].is_empty()).collect();
        Header { fields, statistics, unchecked, untitled }
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }
}
