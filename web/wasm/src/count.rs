//! A count, cut into tasks for workers.
//!
//! Workers can share memory only if the server sends special headers, which a static host may not.
//! So each merges transpositions for itself, and the page adds their counts up.

use crate::game::{Ply, PositionText};
use crate::refusal::Result;
use perftwise::internals::{
    Column, Counter, Estimator, LeafTally, Method, Monitor, Settings, Stats, merging_pays,
};
use perftwise::workshop::text::COLUMNS;
use perftwise::workshop::text::number::{about, duration, rate, rounded};
use perftwise::{Move, Position};
use serde::{Deserialize, Serialize};

const MIB: usize = 1 << 20;
const MAX_DEPTH: u32 = 255;
/// The start position at depth 10 is within it.
const MAX_NODES: f64 = 1e14;
/// A task of this size takes some hundredths of a second. A smaller one has fewer positions to
/// group on a sheet, and is slower for each node.
const TASK_NODES: f64 = 3e8;
/// The tree is cut no finer once it is in so many tasks.
const ENOUGH_TASKS: usize = 1000;
/// Or in so many if they merge transpositions, since each does that alone.
const ENOUGH_MERGING_TASKS: usize = 16;

#[derive(Deserialize)]
pub struct Order {
    position: PositionText,
    /// As it was typed.
    depth: String,
    statistics: bool,
    /// Whether transpositions may be merged.
    #[serde(default)]
    hash: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    depth: u32,
    /// An estimate, and the same in words.
    nodes: f64,
    size: String,
    table_pays: bool,
    first_moves: Vec<Ply>,
    /// The moves that lead to each task.
    lines: Vec<Vec<String>>,
}

impl Order {
    pub fn plan(&self) -> Result<Plan> {
        let root = self.position.position()?;
        let depth = self.depth.trim().parse().ok().filter(|it| (1..=MAX_DEPTH).contains(it));
        let depth = depth.ok_or(format!("a depth is a number of plies from 1 to {MAX_DEPTH}"))?;
        let size = |depth| Estimator::rough_nodes(std::slice::from_ref(&root), depth);
        let nodes = size(depth);
        if nodes > MAX_NODES {
            let deepest = (1..depth).take_while(|&it| size(it) <= MAX_NODES).count();
            return Err(format!(
                "depth {depth} has more than {} nodes, which is the limit here; count to depth {deepest} or less, or use the command line",
                roughly(MAX_NODES)
            )
            .into());
        }

        let mut lines = branches(&[], &root);
        lines.sort_by_cached_key(|(line, _)| line[0].to_string());
        let first_moves = lines.iter().map(|(line, _)| Ply::new(&root, line[0])).collect();
        let table_pays = merging_pays(&root, depth, Method::Fastest, self.statistics);
        let enough = if self.hash && table_pays { ENOUGH_MERGING_TASKS } else { ENOUGH_TASKS };
        for _ in 1..depth {
            if lines.len() >= enough || nodes <= TASK_NODES * lines.len() as f64 {
                break;
            }
            lines = lines.iter().flat_map(|(line, position)| branches(line, position)).collect();
        }
        let texts = |line: &[Move]| line.iter().map(Move::to_string).collect();
        Ok(Plan {
            depth,
            nodes,
            size: roughly(nodes),
            table_pays,
            first_moves,
            lines: lines.iter().map(|(line, _)| texts(line)).collect(),
        })
    }
}

/// To one figure, which is all that an estimate deserves: `40 trillion`.
fn roughly(nodes: f64) -> String {
    let unit = 10_f64.powf(nodes.max(1.0).log10().floor());
    rounded((nodes / unit).round() * unit).replace(".00 ", " ").replace(".0 ", " ")
}

/// Each way to make a line one move longer, and where it then leads.
fn branches(line: &[Move], position: &Position) -> Vec<(Vec<Move>, Position)> {
    let branch = |mv| ([line, &[mv]].concat(), position.after(mv));
    position.legal_moves().into_iter().map(branch).collect()
}

/// The part of a count that lies below one line.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    position: PositionText,
    line: Vec<String>,
    /// That of the whole count.
    depth: u32,
    statistics: bool,
    hash_mib: usize,
}

impl Task {
    /// The nodes, and then any statistics. They are text, which JavaScript cannot round.
    pub fn count(&self) -> Result<Vec<String>> {
        if !self.statistics {
            return Ok(vec![self.tally::<u128>()?.to_string()]);
        }
        let stats: Stats = self.tally()?;
        let columns = [Column::Nodes].into_iter().chain(COLUMNS.map(|it| it.0));
        Ok(columns.map(|column| stats[column].to_string()).collect())
    }

    fn tally<T: LeafTally>(&self) -> Result<T> {
        let mut position = self.position.position()?;
        for (ply, text) in (1..).zip(&self.line) {
            let mv = position.parse_uci(text)?;
            if ply == self.depth {
                return Ok(T::of_move(&position, mv));
            }
            position.make(mv);
        }
        let counter =
            Counter::new(Settings { hash_bytes: self.hash_mib * MIB, ..Settings::default() })?;
        let below = self.depth - self.line.len() as u32;
        Ok(counter.count(&position, below, &Monitor::default())?)
    }
}

#[derive(Deserialize)]
pub struct Progress {
    nodes: f64,
    seconds: f64,
    fraction: f64,
}

#[derive(Serialize)]
pub struct Pace {
    rate: String,
    spent: String,
    left: Option<String>,
}

impl Progress {
    pub fn pace(&self) -> Pace {
        let &Progress { nodes, seconds, fraction } = self;
        Pace {
            rate: rate(nodes as u128, seconds),
            spent: duration(seconds),
            left: (fraction > 0.0).then(|| about(seconds * (1.0 - fraction) / fraction)),
        }
    }
}
