//! A count, cut into units for workers.
//!
//! Workers can share memory only if the server sends special headers, which a static host may not.
//! They need none. A count that merges transpositions is cut as a job is, by where its positions end,
//! so no two units meet the same position. Any other is cut at the top, into lines.

use crate::game::{Ply, PositionText};
use crate::pulse;
use crate::refusal::Result;
use perftwise::internals::{
    Column, Counter, Cut, Estimator, LeafTally, Method, Monitor, Part, Scope, Settings, Slice,
    Stats, merging_pays,
};
use perftwise::workshop::text::COLUMNS;
use perftwise::workshop::text::number::{about, duration, rate, rounded};
use perftwise::{Move, Position};
use serde::{Deserialize, Serialize};
use std::slice::from_ref;

const MIB: usize = 1 << 20;
const MAX_DEPTH: u32 = 255;
/// The start position at depth 10 is within it.
const MAX_NODES: f64 = 1e14;
/// A tree of fewer nodes for each worker is counted before the next worker has started.
const NODES_FOR_A_WORKER: f64 = 2e7;
/// A line with so many nodes takes some hundredths of a second. A smaller one has fewer positions to
/// group on a sheet, and is slower for each node.
const LINE_NODES: f64 = 3e8;
/// The tree is cut no finer once it is in so many lines.
const ENOUGH_LINES: usize = 1000;
/// More slices keep all workers busy until the end, but each repeats the plies near the root.
const SLICES_FOR_A_WORKER: usize = 4;
/// The most memory for one worker's merging, and for all of them.
const WORKER_MIB: usize = 128;
const ALL_MIB: usize = 1024;

/// What is to be counted, and by what means.
#[derive(Deserialize)]
pub struct Order {
    position: PositionText,
    /// As it was typed.
    depth: String,
    statistics: bool,
    /// Whether transpositions may be merged.
    hash: bool,
    workers: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    depth: u32,
    /// An estimate, and the same in words.
    nodes: f64,
    size: String,
    /// Why it is too large, if it is. Then it has no units.
    excess: Option<String>,
    workers: usize,
    hash_mib: usize,
    first_moves: Vec<Ply>,
    units: Vec<Unit>,
}

/// The leaves below a line. Without a line, those whose way leads through a slice.
#[derive(Serialize, Deserialize)]
struct Unit {
    line: Vec<String>,
    slice: String,
    /// Roughly its part of the work, from 0 to 1.
    share: f64,
}

/// The low end of the interval, the count and the high end.
#[derive(Serialize)]
pub struct Estimated {
    digits: [String; 3],
    size: String,
    margin: f64,
}

impl Order {
    fn depth(&self) -> Result<u32> {
        let depth = self.depth.trim().parse().ok().filter(|it| (1..=MAX_DEPTH).contains(it));
        Ok(depth.ok_or(format!("a depth is a number of plies from 1 to {MAX_DEPTH}"))?)
    }

    pub fn plan(&self) -> Result<Plan> {
        let (root, depth) = (self.position.position()?, self.depth()?);
        let size = |depth| Estimator::rough_nodes(from_ref(&root), depth).min(f64::MAX);
        let nodes = size(depth);
        let excess = (nodes > MAX_NODES).then(|| {
            let deepest = (1..depth).take_while(|&it| size(it) <= MAX_NODES).count();
            format!(
                "Depth {depth} has more than {} nodes, which is the limit here. Count to depth {deepest} or less, or use the command line.",
                roughly(MAX_NODES)
            )
        });
        let workers = self.workers.min((nodes / NODES_FOR_A_WORKER) as usize).max(1);
        let merges = self.hash && merging_pays(&root, depth, Method::Fastest, self.statistics);
        let units = match excess {
            Some(_) => Vec::new(),
            None if merges => slices(&root, depth, workers),
            None => lines(&root, depth, nodes),
        };
        let workers = workers.min(units.len()).max(1);
        Ok(Plan {
            depth,
            nodes,
            size: roughly(nodes),
            excess,
            workers,
            hash_mib: if merges { WORKER_MIB.min(ALL_MIB / workers) } else { 0 },
            first_moves: Ply::all(&root),
            units,
        })
    }

    /// The same order always gives the same estimate.
    pub fn estimate(&self) -> Result<Estimated> {
        let roots = [self.position.position()?];
        let estimate = Estimator::new(&roots, self.depth()?, 1).settle(1, &Monitor::default())?;
        if !estimate.is_settled || estimate.nodes().is_infinite() {
            return Err("the samples differ too much to give an interval; use a lower depth".into());
        }
        let size = rounded(estimate.nodes());
        Ok(Estimated { digits: estimate.digits(), size, margin: estimate.margin })
    }
}

/// To one figure, which is all that a rough estimate deserves: `40 trillion`.
fn roughly(nodes: f64) -> String {
    let unit = 10_f64.powf(nodes.max(1.0).log10().floor());
    rounded((nodes / unit).round() * unit).replace(".00 ", " ").replace(".0 ", " ")
}

/// The largest come first, so that no worker is left alone with one at the end.
fn slices(root: &Position, depth: u32, workers: usize) -> Vec<Unit> {
    let cut = Cut { roots: from_ref(root), ply: Scope::kernel_ply(depth) };
    let count = if workers == 1 { 1 } else { SLICES_FOR_A_WORKER * workers };
    let mut parts = cut.split(&Slice::default(), count, cut.side_to_move());
    parts.sort_by(|a, b| b.share.total_cmp(&a.share));
    let unit = |Part { slice, share }| Unit { line: Vec::new(), slice: slice.to_string(), share };
    parts.into_iter().map(unit).collect()
}

fn lines(root: &Position, depth: u32, nodes: f64) -> Vec<Unit> {
    let mut lines = branches(&[], root);
    for _ in 1..depth {
        if lines.len() >= ENOUGH_LINES || nodes <= LINE_NODES * lines.len() as f64 {
            break;
        }
        lines = lines.iter().flat_map(|(line, position)| branches(line, position)).collect();
    }
    let unit = |(line, _): &(Vec<Move>, _)| Unit {
        line: line.iter().map(Move::to_string).collect(),
        slice: String::new(),
        share: 1.0 / lines.len() as f64,
    };
    lines.iter().map(unit).collect()
}

/// Each way to make a line one move longer, and where it then leads.
fn branches(line: &[Move], position: &Position) -> Vec<(Vec<Move>, Position)> {
    let branch = |mv| ([line, &[mv]].concat(), position.after(mv));
    position.legal_moves().into_iter().map(branch).collect()
}

/// A unit, with what a worker needs to know of the whole count.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    position: PositionText,
    depth: u32,
    statistics: bool,
    hash_mib: usize,
    unit: Unit,
}

impl Task {
    /// For each first move, its nodes and then any statistics. They are text, which JavaScript
    /// cannot round.
    pub fn count(&self) -> Result<Vec<(String, Vec<String>)>> {
        if !self.statistics {
            return self.divide(|nodes: u128| vec![nodes.to_string()]);
        }
        let columns = || [Column::Nodes].into_iter().chain(COLUMNS.map(|it| it.0));
        self.divide(|stats: Stats| columns().map(|column| stats[column].to_string()).collect())
    }

    fn divide<T: LeafTally>(
        &self,
        columns: impl Fn(T) -> Vec<String>,
    ) -> Result<Vec<(String, Vec<String>)>> {
        let (Unit { line, slice, .. }, mut position) = (&self.unit, self.position.position()?);
        let settings = Settings { hash_bytes: self.hash_mib * MIB, ..Settings::default() };
        let (counter, monitor) = (Counter::new(settings)?, pulse::monitor());
        let Some(first) = line.first() else {
            let mut scope = Scope { slice: Slice::default(), ply: Scope::kernel_ply(self.depth) };
            slice.lines().try_for_each(|it| scope.slice.read_line(it)).ok_or("that is no slice")?;
            let shares = counter.divide_in(&scope, &position, self.depth, monitor)?;
            return Ok(shares.into_iter().map(|it| (it.0.to_string(), columns(it.1))).collect());
        };
        for (ply, text) in (1..).zip(line) {
            let mv = position.parse_uci(text)?;
            if ply == self.depth {
                return Ok(vec![(first.clone(), columns(T::of_move(&position, mv)))]);
            }
            position.make(mv);
        }
        let tally = counter.count(&position, self.depth - line.len() as u32, monitor)?;
        Ok(vec![(first.clone(), columns(tally))])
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
