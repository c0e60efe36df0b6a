//! The depth to which each contender counts each position.

use super::contender::Contender;
use super::record::{BULK, DISTINCT, MAKE};
use super::reference::Reference;
use super::timer::{BenchError, net};
use crate::chess::Position;

/// A count is deep enough once it takes this long. It takes longer to hide a pipe or the start of
/// threads, and a table pays only in a large tree.
const ENOUGH_SECONDS: f64 = 0.005;
const ENOUGH_SECONDS_SHARED: f64 = 0.03;
const ENOUGH_SECONDS_HASHED: f64 = 0.3;
/// The two rungs that measure the machine go by nodes, so that they always do the same work.
const ENOUGH_NODES: [(&str, f64); 2] = [(MAKE, 1e6), (BULK, 4e6)];
/// A depth is not tried if it looks like taking longer than this, or than the next if asked for.
const MAX_SECONDS: f64 = 2.5;
const MAX_SECONDS_IF_ASKED: f64 = 10.0;
const DEEPEST: u32 = 30;
/// Confirming distinct positions is slow, so a depth that looks like having more is not tried.
const MAX_DISTINCT: f64 = 1e7;
/// A table gets through a small endgame at any depth, until the engine's counter overflows.
const MAX_NODES: f64 = 1e15;

#[derive(Clone, Copy)]
pub struct Fit {
    pub depth: u32,
    /// Nodes a second, roughly.
    rate: f64,
}

/// Deepens until a count is long enough to time, or has the depth that is `asked` for. `haste`
/// divides what is enough.
pub fn fit(
    contender: &mut Contender<'_>,
    position: &Position,
    (asked, haste): (Option<u32>, f64),
    reference: &mut Reference,
) -> Result<Fit, BenchError> {
    let (least, overhead) = match contender.subject() {
        Some(subject) => (subject.timer.least_depth(), subject.timer.overhead(position)?),
        None => (1, 0.0),
    };
    let (row, is_hashed) = (&contender.row, contender.row.technique.hashed == Some(true));
    let enough = match row.is_engine() {
        false if is_hashed => ENOUGH_SECONDS_HASHED,
        false if !row.technique.threaded => ENOUGH_SECONDS,
        _ => ENOUGH_SECONDS_SHARED,
    };
    let enough = (enough / haste).max(2.0 * overhead);
    let enough_nodes = ENOUGH_NODES.iter().find(|it| it.0 == row.id).map(|it| it.1 / haste);
    let most_nodes = if row.id == DISTINCT { MAX_DISTINCT / haste } else { MAX_NODES };
    // Confirming a count that is deeper than the published ones would take longer than timing it.
    let deepest = asked.or(reference.published_depth(position)).unwrap_or(DEEPEST);
    let most = if asked.is_some() { MAX_SECONDS_IF_ASKED } else { MAX_SECONDS };

    let (mut depth, mut above) = (least, 1.0);
    loop {
        let nodes = contender.expected(position, depth, reference)? as f64;
        let seconds = net(contender.time(position, depth, reference)?, overhead);
        // A table saves more with each ply, so the time grows more slowly than the tree.
        let growth = (nodes / above).powf(if is_hashed { 0.75 } else { 1.0 });
        let is_enough = enough_nodes.map_or(seconds >= enough, |enough| nodes >= enough);
        let is_last = depth >= deepest
            || (asked.is_none() && is_enough)
            || (seconds >= ENOUGH_SECONDS_SHARED && seconds * growth > most)
            || (nodes * growth > most_nodes && (asked.is_none() || contender.row.id == DISTINCT));
        if is_last || reference.nodes(position, depth + 1)? == 0 {
            return Ok(Fit { depth, rate: nodes / seconds });
        }
        (depth, above) = (depth + 1, nodes);
    }
}

/// Engines of like speed, such as two builds of one, get the same depths. So do those that differ
/// by a table, as long as the slower one has the time.
pub fn level(engines: &mut [Vec<Fit>]) {
    let fitted = engines.to_vec();
    for fits in engines {
        for (position, fit) in fits.iter_mut().enumerate() {
            let is_like = |other: &Fit| 5.0 * other.rate > fit.rate && 5.0 * fit.rate > other.rate;
            let peers = fitted.iter().map(|other| other[position]).filter(is_like);
            fit.depth = peers.map(|other| other.depth).max().unwrap_or(fit.depth);
        }
    }
}
