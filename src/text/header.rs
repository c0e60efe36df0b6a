//! What the titles above columns of counts mean.

use super::number::Label;
use crate::perft::stats::Column::{self, *};

/// Far above a column for each depth.
const MAX_COLUMNS: usize = 1000;

/// The titles of each statistic. `+` joins columns that add up to it: The Grand Chess Tree parts
/// checks by their kind, and leaves the mates out of their total.
const STATISTICS: [(Column, &str); 8] = [
    (Captures, "captures caps"),
    (EnPassant, "ep enpassant epcaptures enpassantcaptures"),
    (Castles, "castles castlings"),
    (Promotions, "promotions promos"),
    (Checks, "checks totalchecks+totalmates"),
    (DiscoveredChecks, "discovered discoveredchecks discoverychecks singlediscoveredchecks"),
    (DoubleChecks, "double doublechecks directdiscoveredchecks+doublediscoveredchecks"),
    (Checkmates, "checkmates mates totalmates"),
];
/// The title that shows a table to follow The Grand Chess Tree.
const BY_KIND: &str = "directchecks";

/// The titles of the count itself, and those that mean it unless one of the first is there too.
const NODES: [&str; 10] = [
    "nodes",
    "perft",
    "expected",
    "perftdepth",
    "perftd",
    "perftn",
    "leafnodes",
    "leaves",
    "nodecount",
    "expectednodes",
];
const PERHAPS_NODES: [&str; 2] = ["count", "totalnodes"];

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

/// The title of a statistic as `STATISTICS` has it. `capture`, `numCaptures`, `capture_count` and
/// `captrues` all mean `captures`, and a column that was passed over would pass whatever it held.
fn key_of(title: &str) -> String {
    const SHORTEST_MISSPELT: usize = 7;
    fn stem(key: &str) -> &str {
        let prefixes = ["numberof", "num", "nb", "total", "expected"];
        let key = prefixes.iter().find_map(|it| key.strip_prefix(it)).unwrap_or(key);
        let key = key.trim_matches('#').trim_end_matches('s');
        ["count", "move"]
            .iter()
            .find_map(|it| key.strip_suffix(it))
            .unwrap_or(key)
            .trim_end_matches('s')
    }
    let (key, known) = (letters(title), || STATISTICS.iter().flat_map(|it| it.1.split(' ')));
    let is_alike = |it: &&str| {
        let (ours, theirs) = (stem(it), stem(&key));
        ours == theirs
            || theirs.strip_prefix('n') == Some(ours)
            || (ours.len() >= SHORTEST_MISSPELT
                && ours.len().abs_diff(theirs.len()) <= 1
                && strsim::osa_distance(ours, theirs) == 1)
    };
    let is_known = known().flat_map(|it| it.split('+')).any(|it| it == key);
    known().filter(|_| !is_known).find(is_alike).map_or(key.clone(), str::to_owned)
}

/// The statistic that one column with this title holds.
pub fn column(title: &str) -> Option<Column> {
    let key = key_of(title);
    STATISTICS.iter().find(|it| it.1.split(' ').any(|it| it == key)).map(|it| it.0)
}

/// Whether two words make one title, like `Double Checks` or `Total Nodes`.
pub fn is_phrase(words: &str) -> bool {
    Field::titled(words) == Field::Statistic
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
            "depth" | "ply" | "plies" => Field::Depth,
            letters if NODES.contains(&letters) || PERHAPS_NODES.contains(&letters) => Field::Nodes,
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
            NODES.contains(&&**key)
                || (place("depth").is_none() && matches!(Field::titled(title), Field::NodesAt(_)))
        });
        for (title, key) in titles.iter().zip(&keys) {
            fields.push(match Field::titled(title) {
                // Beside a column of FENs, one of "positions" holds their names.
                Field::Position if has_fens && !key.ends_with("fen") => Field::Name,
                Field::Nodes if PERHAPS_NODES.contains(&&**key) && has_counts => Field::Other,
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
