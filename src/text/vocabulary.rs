//! The words that label a number, in a paste, in an engine's output and in a suite.
//!
//! Each list is in lower case, with blanks between its words.

use crate::perft::stats::Column::{self, *};

/// What a number is, by its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Depth,
    /// `perft 4` gives a depth, and `perft 197281` a count.
    Perft,
    /// The count, where the inner nodes may be given too.
    Leaves,
    Nodes,
    /// What the count should have been.
    Expected,
    Statistic(Column),
    /// A time, a speed, the number of a test or the like.
    Measure,
    /// It has no label.
    Bare,
    /// Its label says nothing to us.
    Unknown,
}

pub const DEPTH: &str = "depth depths ply plies d";
/// A depth may be joined to these, as in `D5` and `perft(5)`.
pub const DEPTH_PREFIXES: &str = "perft depth d";
const PERFT: &str = "perft divide perftdiv divperft splitperft";

/// What an engine calls its total, the surest first.
pub const TOTALS: &str = "leafnodes searched total leaves nodes perft positions sum result count";
const LEAVES: &str = "leaves leafs leaf leafnodes legal";
/// What a person or a test calls a count besides.
const ANSWERS: &str = "node nodecount results counted visited got actual found was mine yours \
    obtained received calculated computed returned left right which";
const EXPECTED: &str = "expected expecting expect exp should instead correct reference ref target \
    want wanted stockfish sf known";
/// The titles of a suite's counts, and those that mean them unless one of the first is there too.
pub const NODE_TITLES: &str =
    "nodes perft expected perftdepth perftd perftn leafnodes leaves nodecount expectednodes";
pub const WEAK_NODE_TITLES: &str = "count totalnodes";

/// These follow their number.
pub const UNITS: &str = "ms msec s sec secs seconds millis milliseconds us µs μs ns microseconds \
    nanoseconds minutes nodes/s";
/// These stand before their number as often as after it.
const RATES_AND_SIZES: &str =
    "nps knps mnps n/s kn/s mn/s nodes/sec nodes/second second min kb mb gb mib threads cores";
const MEASURES: &str = "time elapsed took duration speed rate per diff difference delta off hash \
    hits key pseudo illegal";
/// The number right after one of these is a name.
const INDEXES: &str = "test case run thread line seed version";
pub const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
/// They only join a label to its number.
const FILLERS: &str = "is of at in to for be are the a and but vs";

/// The titles of each statistic. `+` joins columns that add up to it: The Grand Chess Tree parts
/// checks by their kind, and leaves the mates out of their total.
pub const STATISTICS: [(Column, &str); 8] = [
    (Captures, "captures caps capts"),
    (EnPassant, "ep enpassant epcaptures enpassantcaptures"),
    (Castles, "castles castlings"),
    (Promotions, "promotions promos"),
    (Checks, "checks totalchecks+totalmates"),
    (
        DiscoveredChecks,
        "discovered discovery disc discoveredchecks discoverychecks discchecks singlediscoveredchecks",
    ),
    (
        DoubleChecks,
        "double dbl doublechecks dblchecks directdiscoveredchecks+doublediscoveredchecks",
    ),
    (Checkmates, "checkmates checkms mates totalmates"),
];
/// With one of these, a word like `castles` counts only a part of its column.
const PARTS: &str = "white black kingside queenside short long queen rook bishop knight direct \
    quiet push pushes non promotion promo";

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// Whether the word may follow a time, a speed or a size.
pub fn is_unit(word: &str) -> bool {
    is_in(UNITS, word) || is_in(RATES_AND_SIZES, word)
}

impl Meaning {
    /// That of the words before a number. The last ones count most.
    pub fn of(words: &[impl AsRef<str>]) -> Meaning {
        let words = words.iter().map(AsRef::as_ref).filter(|it| !is_in(FILLERS, it));
        let mut words: Vec<_> = words.rev().take(3).collect();
        words.reverse();
        let Some(&last) = words.last() else { return Meaning::Bare };
        let has = |list| words.iter().any(|word| is_in(list, word));
        let is_count = [TOTALS, LEAVES, ANSWERS].iter().any(|list| is_in(list, last));
        let mut phrases = (1..=3).rev().flat_map(|length| words.windows(length));
        let found = phrases.find_map(|phrase| Some((statistic(&phrase.concat())?, phrase)));
        let is_part = |phrase: &[&str]| {
            let is_other = |word: &&str| statistic(word).is_some() || is_in(PARTS, word);
            words.iter().filter(|word| !phrase.contains(word)).any(is_other)
        };
        match found.filter(|it| it.1.contains(&last) || (is_count && last != "nodes")) {
            _ if is_in(DEPTH, last) => Meaning::Depth,
            _ if is_in(PERFT, last) => Meaning::Perft,
            _ if is_unit(last) || is_in(INDEXES, last) || is_in(MONTHS, last) => Meaning::Measure,
            _ if has(MEASURES) && is_count => Meaning::Unknown,
            _ if has(MEASURES) => Meaning::Measure,
            Some((_, phrase)) if has(EXPECTED) || is_part(phrase) => Meaning::Unknown,
            Some((column, _)) => Meaning::Statistic(column),
            None if has(EXPECTED) && !is_in(ANSWERS, last) => Meaning::Expected,
            None if has(LEAVES) => Meaning::Leaves,
            None if is_count => Meaning::Nodes,
            None => Meaning::Unknown,
        }
    }

    /// Whether the label says that this is the count of the nodes.
    pub fn is_count(self) -> bool {
        matches!(self, Meaning::Leaves | Meaning::Nodes)
    }

    /// Whether the label says nothing.
    pub fn is_open(self) -> bool {
        matches!(self, Meaning::Bare | Meaning::Unknown)
    }
}

/// `E.p.` and `en_passant` as `ep` and `enpassant`.
pub fn letters(title: &str) -> String {
    title.to_lowercase().replace(|sign: char| !sign.is_alphanumeric() && sign != '#', "")
}

/// The title of a statistic as `STATISTICS` has it. `capture`, `numCaptures`, `capture_count` and
/// `captrues` all mean `captures`, and a column that was passed over would pass whatever it held.
pub fn key_of(title: &str) -> String {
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
    let theirs = stem(&key);
    let is_alike = |it: &&str| {
        let ours = stem(it);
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
pub fn statistic(title: &str) -> Option<Column> {
    let key = key_of(title);
    STATISTICS.iter().find(|it| is_in(it.1, &key)).map(|it| it.0)
}
