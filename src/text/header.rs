//! What the titles above columns of counts mean.

use super::number::Label;
use crate::perft::stats::Column::{self, *};

/// Far above a column for each depth.
const MAX_COLUMNS: usize = 1000;

/// The titles of each statistic. `+` joins columns that add up to it: The Grand Chess Tree parts
/// checks by their kind, and leaves the mates out of their total.
const STATISTICS: [(Column, &str); 8] = [
    (Captures, "captures"),
    (EnPassant, "ep eps enpassant enpassants"),
    (Castles, "castles castlings"),
    (Promotions, "promotions promos"),
    (Checks, "checks totalchecks+totalmates"),
    (DiscoveredChecks, "discovered discoveredchecks discoverychecks singlediscoveredchecks"),
    (DoubleChecks, "double doublechecks directdiscoveredchecks+doublediscoveredchecks"),
    (Checkmates, "checkmates mates totalmates"),
];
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

/// `E.p.` and `en_passant` as `ep` and `enpassant`.
fn letters(title: &str) -> String {
    title.to_lowercase().replace(|sign: char| !sign.is_alphanumeric() && sign != '#', "")
}

impl Field {
    pub fn titled(title: &str) -> Field {
        let label = Label::read(title).filter(|it| matches!(&*letters(it.rest), "" | "nodes"));
        let mut statistics = STATISTICS.iter().flat_map(|it| it.1.split([' ', '+']));
        match &*letters(title) {
            "fen" | "epd" | "position" | "positionfen" => Field::Position,
            "moves" => Field::Moves,
            "name" | "id" | "#" | "description" | "comment" | "positionname" => Field::Name,
            "variant" => Field::Variant,
            "depth" | "ply" | "plies" => Field::Depth,
            "nodes" | "count" | "perft" | "expected" => Field::Nodes,
            letters if letters == BY_KIND || statistics.any(|it| it == letters) => Field::Statistic,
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
}

impl Header {
    pub fn of(titles: &[impl AsRef<str>]) -> Header {
        let titles: Vec<_> = titles.iter().take(MAX_COLUMNS).map(AsRef::as_ref).collect();
        let keys: Vec<_> = titles.iter().map(|title| letters(title)).collect();
        let place = |key: &str| keys.iter().position(|it| it == key);
        let (has_fens, mut fields) = (place("fen").or(place("positionfen")).is_some(), Vec::new());
        for (title, key) in titles.iter().zip(&keys) {
            fields.push(match Field::titled(title) {
                // Beside a column of FENs, one of "positions" holds their names.
                Field::Position if has_fens && !key.ends_with("fen") => Field::Name,
                Field::Nodes if key == "count" && place("nodes").is_some() => Field::Other,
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
        Header { fields, statistics, unchecked }
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }
}
