//! The trees of a profile: how deep each goes, and the engine's time for it.

use super::roots;
use super::work::Kind;
use crate::bench::study::Subject;
use crate::bench::timer::BenchError;
use crate::chess::Position;
use crate::chess::random::Random;
use crate::count::Monitor;
use crate::perft::perft;

pub const STEPS: u64 = 1000;
/// For each kind, and as many that are quiet.
const TREES: usize = 24;
/// All are timed in rounds, and each keeps its shortest time. A quick engine gets more rounds than
/// these, and a slow one fewer.
const ROUNDS: usize = 8;
const MIN_SECONDS: f64 = 4.0;
const MAX_SECONDS: f64 = 20.0;
/// We walk each tree too, to count its work.
const MAX_CALLS: u128 = 300_000;

pub struct Tree {
    /// What its root is rich in. A tree that only shows the cost of a query has no family.
    pub family: Option<Option<Kind>>,
    pub root: Position,
    pub depth: u32,
    leaves: u128,
    pub seconds: f64,
}

/// `rate` is roughly the engine's nodes a second.
pub fn timed(
    subject: &mut Subject<'_>,
    rate: f64,
    monitor: &Monitor,
) -> Result<Vec<Tree>, BenchError> {
    let mut trees = plant(subject, rate)?;
    let (mut spent, count) = (0.0, trees.len());
    for turn in 0.. {
        let needed = (turn as f64 / (ROUNDS * count) as f64).min(spent / MIN_SECONDS);
        // With under half of the trees, there would be too few for the items of work.
        let done = needed.max((spent / MAX_SECONDS).min(2.0 * turn as f64 / count as f64));
        monitor.advance(((STEPS as f64 * done) as u64).saturating_sub(monitor.progress().0));
        if done >= 1.0 {
            break;
        }
        if turn == 0 || (turn % count == 0 && subject.may_remember) {
            subject.renew()?;
            spent += subject.warm_up_seconds;
        }
        let Tree { root, depth, leaves, seconds, .. } = &mut trees[turn % count];
        let taken = subject.timer.time(root, *depth, *leaves)?;
        (*seconds, spent) = (seconds.min(taken), spent + taken);
    }
    trees.retain(|tree| tree.seconds.is_finite());
    Ok(trees)
}

/// The families take turns, so that a drift of the machine falls on all alike.
fn plant(subject: &mut Subject<'_>, rate: f64) -> Result<Vec<Tree>, BenchError> {
    let (random, least) = (&mut Random::new(0), subject.timer.least_depth());
    let overhead = subject.timer.overhead(&Position::start())?;
    // A tree should outlast the overhead, but a deep one is no longer as rich as its root.
    let enough = (20.0 * overhead).max(5e-4);
    let longest = (MAX_SECONDS / (8 * TREES) as f64).max(3.0 * overhead);
    // In a deeper tree, a table would save an unknown part of the work.
    let deepest = if subject.may_remember { 4 } else { 6 };
    let mut trees = Vec::new();
    for _ in 0..TREES {
        for family in Kind::ALL.map(Some).into_iter().chain([None]) {
            let root = roots::rich_in(family, random);
            let seconds = |depth| perft(&root, depth) as f64 / rate;
            let is_better = |&depth: &u32| {
                (depth <= 3 || seconds(depth - 1) < enough)
                    && perft(&root, depth - 1) <= MAX_CALLS
                    && seconds(depth) <= longest
            };
            let depth = (least + 2..=deepest).take_while(is_better).last().unwrap_or(least + 1);
            let tree = |family, depth| Tree {
                family,
                root: root.clone(),
                depth,
                leaves: perft(&root, depth),
                seconds: f64::INFINITY,
            };
            trees.push(tree(Some(family), depth));
            trees.extend(random.one_in(6).then(|| tree(None, least)));
        }
    }
    Ok(trees)
}
