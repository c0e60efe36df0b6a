//! What `perft` and `connect4 perft` share: the flags, the loop over depths, and the output.

use super::console::{Console, Report};
use super::counting::ResourceOptions;
use super::failure::{Failure, Result, Status};
use super::json::{AsText, Object};
use super::memory::free_memory;
use super::progress::watch;
use super::rates::timing;
use super::style::{Style, Styled};
use super::table::{Align, cells, row, table};
use crate::count::{Layer, MIB, Monitor, PerftError, Transposing};
use crate::perft::stats::{Column, Stats};
use crate::text::number::{duration, grouped, parse_count, rate};
use serde::Serialize;
use std::time::Instant;

#[derive(clap::Args)]
pub struct DepthOptions {
    /// Show the count below each first move
    #[arg(long)]
    divide: bool,
    /// Count the distinct positions too; --hash limits their memory
    #[arg(long)]
    unique: bool,
    /// Show every depth up to DEPTH
    #[arg(long)]
    each_depth: bool,
    /// Exit with status 1 unless the count (with --unique, of positions) is this
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    expect: Option<u128>,
}

/// Each column's name in JSON, on a line of its own, and in a table.
const COLUMNS: [(Column, &str, &str, &str); 8] = [
    (Column::Captures, "captures", "Captures", "captures"),
    (Column::EnPassant, "en_passant", "En passant", "e.p."),
    (Column::Castles, "castles", "Castles", "castles"),
    (Column::Promotions, "promotions", "Promotions", "promotions"),
    (Column::Checks, "checks", "Checks", "checks"),
    (Column::DiscoveredChecks, "discovered_checks", "Discovered checks", "discovered"),
    (Column::DoubleChecks, "double_checks", "Double checks", "double"),
    (Column::Checkmates, "checkmates", "Checkmates", "mates"),
];

/// What a game finds out about one depth.
#[derive(Default)]
pub struct Counts {
    pub nodes: u128,
    pub divide: Option<Vec<(String, u128)>>,
    pub stats: Option<Stats>,
}

impl Counts {
    pub fn from_shares(shares: impl IntoIterator<Item = (impl ToString, u128)>) -> Counts {
        let shares: Vec<_> =
            shares.into_iter().map(|(mv, nodes)| (mv.to_string(), nodes)).collect();
        Counts {
            nodes: shares.iter().map(|share| share.1).sum(),
            divide: Some(shares),
            stats: None,
        }
    }
}

/// The result for one depth.
#[derive(Clone, Serialize)]
pub struct Row {
    depth: u32,
    nodes: AsText<u128>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    divide: Option<Object<AsText<u128>>>,
    /// In the order of [`COLUMNS`].
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Object<AsText<u128>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unique: Option<AsText<u128>>,
}

/// The result of a perft command. `Subject` says what was counted, and with what.
#[derive(Serialize)]
pub struct Counted<Subject> {
    #[serde(flatten)]
    deepest: Row,
    #[serde(flatten)]
    subject: Subject,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<Row>>,
    #[serde(flatten)]
    expectation: Option<Expectation>,
    /// Whether a table helped.
    #[serde(skip)]
    hashed: bool,
    /// What the rate counts.
    #[serde(skip)]
    how: String,
}

#[derive(Serialize)]
struct Expectation {
    expected: AsText<u128>,
    matches: bool,
}

impl DepthOptions {
    /// With `--unique`, the number of distinct positions after each ply from 0.
    pub fn distinct<G: Transposing>(
        &self,
        game: &G,
        root: G::Packed,
        depth: u32,
        resources: &ResourceOptions,
        console: &Console,
    ) -> Result<Vec<u128>> {
        if !self.unique {
            return Ok(Vec::new());
        }
        let limit = resources.memory_limit()?.unwrap_or_else(|| free_memory() / 4 * 3);
        let (mut layer, mut counts) = (Layer::new(root), vec![1]);
        for ply in 1..=depth {
            let monitor = Monitor::default();
            let expand = || layer.next(game, resources.threads(), limit, &monitor);
            layer = match watch(console, &format!("positions at ply {ply}"), &monitor, expand) {
                Err(PerftError::OutOfMemory) => Err(Failure::input(format!(
                    "the distinct positions at ply {ply} do not fit in {} MiB (ply {} has {}); \
                     use a lower depth, or more memory with --hash",
                    grouped((limit / MIB) as u128),
                    ply - 1,
                    grouped(layer.count() as u128)
                )))?,
                next => next?,
            };
            counts.push(layer.count() as u128);
        }
        Ok(counts)
    }

    /// Calls `count` for each depth that is wanted, and tells it whether to divide.
    pub fn count(
        &self,
        deepest: u32,
        uniques: &[u128],
        hashed: bool,
        console: &Console,
        count: &dyn Fn(u32, bool, &Monitor) -> std::result::Result<Counts, PerftError>,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for depth in if self.each_depth { deepest.min(1) } else { deepest }..=deepest {
            let (monitor, start, divides) =
                (Monitor::default(), Instant::now(), self.divide && depth == deepest);
            let work = || count(depth, divides && depth > 0, &monitor);
            let Counts { nodes, divide, stats } =
                watch(console, &format!("depth {depth}"), &monitor, work)?;
            let shares = |shares: Vec<(String, u128)>| {
                Object(shares.into_iter().map(|(mv, nodes)| (mv, AsText(nodes))).collect())
            };
            let columns = |stats: Stats| {
                Object(COLUMNS.iter().map(|it| (it.1.to_owned(), AsText(stats[it.0]))).collect())
            };
            let row = Row {
                depth,
                nodes: AsText(nodes),
                seconds: start.elapsed().as_secs_f64(),
                divide: divide.or(divides.then(Vec::new)).map(shares),
                stats: stats.map(columns),
                unique: uniques.get(depth as usize).copied().map(AsText),
            };
            // The columns of the statistics are as wide as the last row needs, so they have to wait.
            if self.each_depth && row.stats.is_none() {
                row.print(rows.is_empty(), hashed, console)?;
            }
            rows.push(row);
        }
        Ok(rows)
    }

    pub fn result<S>(&self, rows: Vec<Row>, subject: S, hashed: bool, how: String) -> Counted<S> {
        let deepest = rows.last().expect("at least one depth").clone();
        let expectation = self.expect.map(|expected| Expectation {
            expected: AsText(expected),
            matches: expected == deepest.found(),
        });
        Counted {
            deepest,
            subject,
            depths: self.each_depth.then_some(rows),
            expectation,
            hashed,
            how,
        }
    }
}

impl<Subject> Counted<Subject> {
    /// The count that was expected and not found.
    fn missed(&self) -> Option<u128> {
        self.expectation.as_ref().filter(|it| !it.matches).map(|it| it.expected.0)
    }
}

impl<Subject: Serialize> Report for Counted<Subject> {
    fn status(&self) -> Status {
        if self.missed().is_some() { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let Row { nodes, seconds, divide, stats, unique, .. } = &self.deepest;
        if let (Some(rows), Some(_)) = (&self.depths, stats) {
            let titles = self.deepest.titles(self.hashed);
            let columns: Vec<_> = titles.into_iter().map(|title| (title, Align::Right)).collect();
            console.print(table(&columns, &rows.iter().map(Row::cells).collect::<Vec<_>>()))?;
        }
        if let Some(Object(shares)) = divide {
            shares.iter().try_for_each(|(mv, nodes)| console.print(format!("{mv}: {nodes}")))?;
            console.print("")?;
        }
        if divide.is_some() || self.depths.is_none() {
            console.print(format!("Nodes searched: {nodes}"))?;
        }
        if self.depths.is_none() {
            for ((_, count), (_, _, title, _)) in stats.iter().flat_map(|it| &it.0).zip(COLUMNS) {
                console.print(format!("{title}: {count}"))?;
            }
            if let Some(unique) = unique {
                console.print(format!("Distinct positions: {unique}"))?;
            }
            console.remark(timing(nodes.0, *seconds, self.hashed));
        }
        console.remark(Style::Faint.paint(&self.how));
        if let Some(expected) = self.missed() {
            let found = self.deepest.found();
            let side = if found > expected { "more" } else { "fewer" };
            console.error(format!(
                "expected {expected} but counted {found}, which is {} {side}",
                found.abs_diff(expected)
            ));
        }
        Ok(())
    }
}

impl Row {
    /// The number that `--expect` is about.
    fn found(&self) -> u128 {
        self.unique.unwrap_or(self.nodes).0
    }

    fn titles(&self, hashed: bool) -> Vec<&'static str> {
        let mut titles = vec!["depth", "nodes"];
        titles.extend(self.stats.iter().flat_map(|_| COLUMNS.map(|column| column.3)));
        titles.extend(["time", if hashed { "effective rate" } else { "rate" }]);
        titles.extend(self.unique.map(|_| "distinct"));
        titles
    }

    fn cells(&self) -> Vec<Styled> {
        let mut texts = vec![self.depth.to_string(), self.nodes.to_string()];
        texts.extend(self.stats.iter().flat_map(|it| &it.0).map(|(_, count)| count.to_string()));
        texts.extend([duration(self.seconds), rate(self.nodes.0, self.seconds)]);
        texts.extend(self.unique.map(|unique| unique.to_string()));
        cells(texts)
    }

    /// A row of `--each-depth`, printed as soon as it is known.
    fn print(&self, is_first: bool, hashed: bool, console: &Console) -> Result {
        let layout = [5, 19, 11, 24, 12].map(|size| (Align::Right, size));
        if is_first {
            let titles = self.titles(hashed).into_iter().map(|title| Style::Strong.paint(title));
            console.print(row(&cells(titles), &layout))?;
        }
        console.print(row(&self.cells(), &layout))
    }
}
