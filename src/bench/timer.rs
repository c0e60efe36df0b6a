//! The time of one count by an engine.

use crate::chess::Position;
use crate::count::PerftError;
use crate::debug::Query;
use crate::engine::{Engine, EngineError, Profile, engines_cpu_seconds};
use crate::suite::Counted;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error("{name} counts {actual} at depth {depth} of {fen}, not {expected}")]
    WrongCount { name: String, fen: String, depth: u32, expected: u128, actual: Counted },
    #[error(
        "{0} remembers its counts even in a new process, so a second count has no true speed; \
         switch off whatever keeps them, such as a file or a server"
    )]
    NeverCold(String),
    #[error("{0}")]
    Engine(EngineError),
    #[error(transparent)]
    Count(#[from] PerftError),
}

impl BenchError {
    pub(super) fn unless_equal(
        (name, position, depth): (&str, &Position, u32),
        expected: u128,
        actual: Counted,
    ) -> Result<(), BenchError> {
        if actual == Counted::Nodes(expected) {
            return Ok(());
        }
        let (name, fen) = (name.to_owned(), position.to_string());
        Err(BenchError::WrongCount { name, fen, depth, expected, actual })
    }
}

/// All that a benchmark needs of an engine. The tests have one that only works out its times.
pub trait Timer {
    fn name(&self) -> &str;

    /// The seconds from a query to its answer, which must be `nodes`.
    fn time(&mut self, position: &Position, depth: u32, nodes: u128) -> Result<f64, BenchError>;

    /// The next count gets a new process.
    fn restart(&mut self);

    /// Whether one process answers many queries.
    fn is_resident(&self) -> bool;

    /// Whether it can be given any position.
    fn takes_fen(&self) -> bool;

    /// The smallest depth that it counts.
    fn least_depth(&self) -> u32;

    /// The processor time that it has used so far, on all threads.
    fn cpu_seconds(&self) -> Option<f64>;

    /// What a query costs whatever its depth: a pipe, a line for each move, perhaps a new process.
    fn overhead(&mut self, position: &Position) -> Result<f64, BenchError> {
        let depth = self.least_depth();
        let nodes = crate::perft::perft(position, depth);
        Ok(self.time(position, depth, nodes)?.min(self.time(position, depth, nodes)?))
    }
}

/// The time without the overhead. A count that is lost in the overhead's noise keeps a tenth, so
/// that its rate is too low and not absurdly high.
pub fn net(seconds: f64, overhead: f64) -> f64 {
    (seconds - overhead).max(seconds / 10.0).max(1e-9)
}

pub struct EngineTimer<'a> {
    name: String,
    engine: Engine<'a>,
    profile: &'a Profile,
}

impl<'a> EngineTimer<'a> {
    pub fn new(name: String, profile: &'a Profile) -> EngineTimer<'a> {
        EngineTimer { name, engine: Engine::new(profile), profile }
    }
}

impl Timer for EngineTimer<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn time(&mut self, position: &Position, depth: u32, nodes: u128) -> Result<f64, BenchError> {
        let query = Query::by_fen(position, depth);
        let reply = self.engine.count(&query, nodes).map_err(BenchError::Engine)?;
        BenchError::unless_equal((&self.name, position, depth), nodes, reply.answer.total.into())?;
        Ok(reply.seconds)
    }

    fn restart(&mut self) {
        self.engine.end_process();
    }

    fn is_resident(&self) -> bool {
        !self.profile.abilities.restarts_each_time
    }

    fn takes_fen(&self) -> bool {
        self.profile.abilities.takes_fen
    }

    fn least_depth(&self) -> u32 {
        if self.profile.abilities.counts_depth_one { 1 } else { 2 }
    }

    fn cpu_seconds(&self) -> Option<f64> {
        // Any other engine is idle meanwhile.
        engines_cpu_seconds()
    }
}
