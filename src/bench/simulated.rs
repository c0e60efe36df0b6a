//! Records and engines for the tests, whose times are worked out and never measured.

use super::record::{Record, Row, Technique};
use super::reference::Reference;
use super::study::Subject;
use super::timer::{BenchError, Timer};
use crate::chess::Position;
use crate::chess::random::Random;
use crate::perft::Settings;
use std::collections::HashSet;

/// What a call of the generator takes, and a query.
pub const CALL_SECONDS: f64 = 2e-5;
const QUERY_SECONDS: f64 = 1e-4;

/// How long an engine keeps what it has counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Memory {
    None,
    Count,
    Process,
    Disk,
}

pub struct Simulated {
    /// What each move costs, in calls.
    pub leaf: f64,
    /// What else a position costs, in calls.
    pub slow_path: fn(&Position) -> f64,
    pub memory: Memory,
    /// A new process is three times slower for this many seconds.
    pub compiles_for: f64,
    pub cores: f64,
    /// What any count takes from depth 3 on.
    pub fixed_seconds: f64,
    pub table: HashSet<(u64, u32)>,
    pub age: f64,
    pub random: Random,
}

impl Default for Simulated {
    fn default() -> Simulated {
        Simulated {
            leaf: 0.01,
            slow_path: |_| 0.0,
            memory: Memory::None,
            compiles_for: 0.0,
            cores: 1.0,
            fixed_seconds: 0.0,
            table: HashSet::new(),
            age: 0.0,
            random: Random::new(5),
        }
    }
}

impl Simulated {
    /// In calls.
    fn cost(&mut self, position: &Position, depth: u32) -> f64 {
        if depth > 1 && self.memory != Memory::None && !self.table.insert((position.key(), depth)) {
            return 0.0;
        }
        let children = if depth > 1 { position.children() } else { Vec::new() };
        let below: f64 = children.iter().map(|child| self.cost(child, depth - 1)).sum();
        1.0 + self.leaf * position.count_moves() as f64 + (self.slow_path)(position) + below
    }
}

impl Timer for Simulated {
    fn name(&self) -> &str {
        "simulated"
    }

    fn time(&mut self, position: &Position, depth: u32, _: u128) -> Result<f64, BenchError> {
        if self.memory == Memory::Count {
            self.table.clear();
        }
        let pace = if self.age < self.compiles_for { 3.0 } else { 1.0 };
        let noise = 0.98 + 0.04 * self.random.fraction();
        let fixed = QUERY_SECONDS + if depth >= 3 { self.fixed_seconds } else { 0.0 };
        let seconds = fixed + self.cost(position, depth) * CALL_SECONDS * pace * noise;
        self.age += seconds;
        Ok(seconds)
    }

    fn restart(&mut self) {
        self.age = 0.0;
        self.table.retain(|_| self.memory == Memory::Disk);
    }

    fn is_resident(&self) -> bool {
        true
    }

    fn takes_fen(&self) -> bool {
        true
    }

    fn least_depth(&self) -> u32 {
        1
    }

    fn cpu_seconds(&self) -> Option<f64> {
        Some(self.age * self.cores)
    }
}

pub fn settings() -> Settings {
    Settings { hash_bytes: 1 << 24, ..Settings::default() }
}

pub fn studied(engine: Simulated) -> Result<Subject<'static>, BenchError> {
    let mut subject = Subject::new(engine, 1);
    subject.study(&mut Reference::new(settings())?).map(|()| subject)
}

/// Steady rates on one position. An id tells what its row is, as it does in a real record.
pub fn record(rates: &[(&str, f64)]) -> Record {
    let row = |&(id, rate): &(&str, f64)| Row {
        id: id.to_owned(),
        command: id.starts_with("engine").then(|| vec![id.to_owned()]),
        depths: vec![4],
        nodes_per_second: rate,
        samples: vec![rate; 3],
        rates: vec![rate],
        technique: Technique {
            bulk: Some(id != "make"),
            hashed: Some(id.starts_with("like")),
            threaded: id.ends_with("threads"),
        },
        ..Row::default()
    };
    let is_shown = |row: &Row| !row.id.starts_with("like") && row.id != "bulk-threads";
    let (rows, other_rungs) = rates.iter().map(row).partition(is_shown);
    Record { rows, other_rungs, ..Record::new(String::new(), 1, &[Position::start()]) }
}
