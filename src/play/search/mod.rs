//! A small chess search.
//!
//! Read `minimax` for the idea, `evaluate` for the scores, and then `alpha_beta`, which adds what
//! makes it quick. This file deepens it one ply at a time, on several threads.
//!
//! It uses the public API alone: the tests compile this folder in a crate of their own.

mod alpha_beta;
mod evaluate;
pub mod minimax;
mod order;
mod table;

pub use evaluate::Score;

use alpha_beta::Worker;
use perftwise::{Move, PerftError, Position};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use table::Table;

/// The deepest search, in plies.
pub const MAX_DEPTH: u32 = 100;

/// When to stop. With none set, the search goes on until it is told to.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The only first moves to look at. If it is empty, all are.
    pub search_moves: Vec<Move>,
}

/// The result of the deepest search that has finished.
#[derive(Clone, Debug)]
pub struct Iteration {
    pub depth: u32,
    pub score: Score,
    /// The principal variation: the best play for both sides. Empty only with no legal move.
    pub pv: Vec<Move>,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// What the threads of one search share.
struct Control<'a> {
    limits: &'a Limits,
    start: Instant,
    nodes: AtomicU64,
    stop: &'a AtomicBool,
    finished: AtomicBool,
}

impl<'a> Control<'a> {
    fn new(limits: &'a Limits, stop: &'a AtomicBool) -> Control<'a> {
        Control {
            limits,
            start: Instant::now(),
            nodes: AtomicU64::new(0),
            stop,
            finished: AtomicBool::new(false),
        }
    }

    /// Adds some nodes to the total, and says whether it is time to stop.
    fn is_over(&self, nodes: u64) -> bool {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.stop.load(Relaxed)
            || self.finished.load(Relaxed)
            || self.limits.nodes.is_some_and(|most| total >= most)
            || self.limits.time.is_some_and(|most| self.start.elapsed() >= most)
    }

    /// Searches to depth 1, 2, 3 and so on. That costs little, because each depth is several times
    /// the last, and it means that there is always an answer when time runs out.
    fn deepen(
        &self,
        position: &Position,
        tell: &dyn Fn(&Iteration),
        mut search: impl FnMut(u32) -> Option<(Score, Vec<Move>)>,
    ) -> Iteration {
        let line: Vec<Move> = self
            .limits
            .search_moves
            .iter()
            .chain(&position.legal_moves())
            .copied()
            .take(1)
            .collect();
        let score = if line.is_empty() {
            Score::without_moves(position, 0)
        } else {
            evaluate::evaluate(position)
        };
        let mut best = Iteration { depth: 0, score, pv: line, nodes: 0, elapsed: Duration::ZERO };
        let deepest = if best.pv.is_empty() {
            0
        } else {
            self.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
        };
        for depth in 1..=deepest {
            let Some((score, line)) = search(depth) else { break };
            // A mate is a proof. A deeper search that prunes may overlook it, but not refute it.
            if score >= best.score || best.score.mate_in().is_none_or(|moves| moves < 0) {
                (best.score, best.pv) = (score, line);
            }
            (best.depth, best.nodes, best.elapsed) =
                (depth, self.nodes.load(Relaxed), self.start.elapsed());
            tell(&best);
            let is_settled =
                best.score.mate_in().is_some_and(|moves| 2 * moves.unsigned_abs() + 2 <= depth);
            if self.is_over(0) || (is_settled && self.limits.depth.is_none()) {
                break;
            }
        }
        Iteration { nodes: self.nodes.load(Relaxed), elapsed: self.start.elapsed(), ..best }
    }
}

/// Searches, and remembers what it has found from one move to the next.
pub struct Searcher {
    table: Table,
    pub threads: usize,
}

impl Searcher {
    pub fn new(table_bytes: usize, threads: usize) -> Result<Searcher, PerftError> {
        Ok(Searcher { table: Table::new(table_bytes)?, threads })
    }

    pub fn clear(&self) {
        self.table.clear();
    }

    /// `history` has the repetition keys of the game so far. `tell` hears of each finished depth.
    ///
    /// The extra threads search the same tree, and help only by what they leave in the table.
    pub fn search(
        &self,
        position: &Position,
        history: &[u64],
        limits: &Limits,
        stop: &AtomicBool,
        tell: &dyn Fn(&Iteration),
    ) -> Iteration {
        let control = &Control::new(limits, stop);
        std::thread::scope(|scope| {
            for helper in 1..self.threads as u32 {
                let help = move || {
                    let mut worker = Worker::new(position, history, &self.table, control);
                    (1 + helper % 2..=MAX_DEPTH).all(|depth| worker.search_root(depth).is_some())
                };
                // The search goes on with the threads that the system will give.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            let mut worker = Worker::new(position, history, &self.table, control);
            let last = control.deepen(position, tell, |depth| worker.search_root(depth));
            control.finished.store(true, Relaxed);
            last
        })
    }
}
