//! What `perft` and `connect4 perft` share: the flags, the loop over depths, and the output.

use super::console::{Console, merge};
use super::counting::ResourceOptions;
use super::failure::{Failure, Result, Status};
use super::memory::free_memory;
use super::progress::with_progress;
use super::rates::timing;
use super::style::Style;
use super::table::{Align, row, table};
use crate::count::{Layer, MIB, Monitor, PerftError, Transposing};
use crate::number::{duration, grouped, parse_count, rate};
use crate::perft::stats::{Column, Stats};
use serde_json::{Value, json};
use std::time::Instant;

#[derive(clap::Args)]
pub struct LevelOptions {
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

pub struct Level {
    depth: u32,
    seconds: f64,
    counts: Counts,
    unique: Option<u128>,
}

impl LevelOptions {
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
            layer = match with_progress(
                console,
                &format!("positions at ply {ply}"),
                || monitor.fraction(),
                expand,
            ) {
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
        count: impl Fn(u32, bool, &Monitor) -> std::result::Result<Counts, PerftError>,
    ) -> Result<Vec<Level>> {
        let mut levels = Vec::new();
        for depth in if self.each_depth { deepest.min(1) } else { deepest }..=deepest {
            let (monitor, start, divides) =
                (Monitor::default(), Instant::now(), self.divide && depth == deepest);
            let work = || count(depth, divides && depth > 0, &monitor);
            let mut counts =
                with_progress(console, &format!("depth {depth}"), || monitor.fraction(), work)?;
            counts.divide = counts.divide.or(divides.then(Vec::new));
            let level = Level {
                depth,
                seconds: start.elapsed().as_secs_f64(),
                counts,
                unique: uniques.get(depth as usize).copied(),
            };
            // The columns of the statistics are as wide as the last row needs, so they have to wait.
            if self.each_depth && level.counts.stats.is_none() {
                level.print_row(levels.is_empty(), hashed, console)?;
            }
            levels.push(level);
        }
        Ok(levels)
    }

    /// Prints the results. `how` and `fields` say how they were counted.
    pub fn report(
        &self,
        levels: &[Level],
        hashed: bool,
        how: &str,
        fields: Value,
        console: &Console,
    ) -> Result {
        let last = levels.last().expect("at least one depth");
        let found = last.unique.unwrap_or(last.counts.nodes);
        let wrong = self.expect.filter(|&expected| expected != found);
        if wrong.is_some() {
            console.set_status(Status::CheckFailed);
        }
        if self.each_depth && last.counts.stats.is_some() {
            console.print(stats_table(levels, hashed))?;
        }
        if let Some(shares) = &last.counts.divide {
            shares.iter().try_for_each(|(mv, nodes)| console.print(format!("{mv}: {nodes}")))?;
            console.print("")?;
        }
        if last.counts.divide.is_some() || !self.each_depth {
            console.print(format!("Nodes searched: {}", last.counts.nodes))?;
        }
        if !self.each_depth {
            for (stats, (column, _, title, _)) in
                last.counts.stats.iter().flat_map(|stats| COLUMNS.map(|column| (stats, column)))
            {
                console.print(format!("{title}: {}", stats[column]))?;
            }
            last.unique
                .iter()
                .try_for_each(|unique| console.print(format!("Distinct positions: {unique}")))?;
            console.remark(timing(last.counts.nodes, last.seconds, hashed));
        }
        console.remark(Style::Faint.paint(how));
        if let Some(expected) = wrong {
            let side = if found > expected { "more" } else { "fewer" };
            console.error(format!(
                "expected {expected} but counted {found}, which is {} {side}",
                found.abs_diff(expected)
            ));
        }
        console.json(|| {
            let mut object = last.fields();
            merge(&mut object, fields);
            if self.each_depth {
                object["depths"] = levels.iter().map(Level::fields).collect();
            }
            if let Some(expected) = self.expect {
                merge(
                    &mut object,
                    json!({ "expected": expected.to_string(), "matches": wrong.is_none() }),
                );
            }
            object
        })
    }
}

fn stats_table(levels: &[Level], hashed: bool) -> String {
    let columns: Vec<_> =
        levels[0].titles(hashed).into_iter().map(|title| (title, Align::Right)).collect();
    table(&columns, &levels.iter().map(Level::cells).collect::<Vec<_>>())
}

impl Level {
    fn titles(&self, hashed: bool) -> Vec<&'static str> {
        let mut titles = vec!["depth", "nodes"];
        titles.extend(self.counts.stats.iter().flat_map(|_| COLUMNS.map(|column| column.3)));
        titles.extend(["time", if hashed { "effective rate" } else { "rate" }]);
        titles.extend(self.unique.map(|_| "distinct"));
        titles
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = vec![self.depth.to_string(), self.counts.nodes.to_string()];
        cells.extend(
            self.counts
                .stats
                .iter()
                .flat_map(|stats| COLUMNS.map(|column| stats[column.0].to_string())),
        );
        cells.extend([duration(self.seconds), rate(self.counts.nodes, self.seconds)]);
        cells.extend(self.unique.map(|unique| unique.to_string()));
        cells
    }

    /// A row of `--each-depth`, printed as soon as it is known.
    fn print_row(&self, is_first: bool, hashed: bool, console: &Console) -> Result {
        let layout = [5, 19, 11, 24, 12].map(|size| (Align::Right, size));
        if is_first {
            console.print(row(
                &self
                    .titles(hashed)
                    .iter()
                    .map(|title| Style::Strong.paint(title))
                    .collect::<Vec<_>>(),
                layout,
            ))?;
        }
        console.print(row(&self.cells(), layout))
    }

    fn fields(&self) -> Value {
        let mut object = json!({ "depth": self.depth, "nodes": self.counts.nodes.to_string(), "seconds": self.seconds });
        if let Some(shares) = &self.counts.divide {
            object["divide"] = shares.iter().map(|(mv, nodes)| (mv, nodes.to_string())).collect();
        }
        if let Some(stats) = &self.counts.stats {
            object["stats"] = COLUMNS
                .iter()
                .map(|&(column, name, ..)| (name, stats[column].to_string()))
                .collect();
        }
        if let Some(unique) = self.unique {
            object["unique"] = unique.to_string().into();
        }
        object
    }
}
