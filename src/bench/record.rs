//! A benchmark as it is saved. Later releases must go on reading every format.

use crate::chess::Position;
use crate::count::MAX_DEPTH;
use crate::files::encoding::text_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::SystemTime;

const FORMAT: u64 = 1;

/// The ids of the rungs that others are held against.
pub const MAILBOX: &str = "mailbox";
pub const MAKE: &str = "make";
pub const BULK: &str = "bulk";
pub const BULK_ON_THREADS: &str = "bulk-threads";
/// The ids of the two rungs that count something other than plain nodes.
pub const STATISTICS: &str = "stats";
pub const DISTINCT: &str = "unique";

/// More processor time than this, for each second on the clock, takes several threads.
pub const MAX_CORES_OF_ONE_THREAD: f64 = 1.3;

/// The year 3000, in seconds.
const LATEST_TIME: f64 = 3.25e10;

/// The oldest files of format 1 lack the fields that have a default.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    /// The release of perftwise that measured it.
    pub version: String,
    pub cpu: String,
    pub cores: usize,
    /// When it was measured, in seconds since 1970.
    #[serde(default)]
    pub time: Option<f64>,
    /// As FENs.
    pub positions: Vec<String>,
    pub rows: Vec<Row>,
    /// Those that are no step of the ladder, and were timed only to compare a row with.
    #[serde(default)]
    pub other_rungs: Vec<Row>,
}

/// How something counts. What cannot be told is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Technique {
    pub bulk: Option<bool>,
    pub hashed: Option<bool>,
    /// Whether it was seen to count on several threads.
    pub threaded: bool,
}

/// One rung or engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub work: String,
    /// For an engine.
    pub command: Option<Vec<String>>,
    /// One for each position.
    pub depths: Vec<u32>,
    /// The median of the samples.
    pub nodes_per_second: f64,
    /// For each run, the geometric mean of the positions' rates.
    pub samples: Vec<f64>,
    /// For each position, the median of its rates.
    #[serde(default)]
    pub rates: Vec<f64>,
    #[serde(flatten)]
    pub technique: Technique,
    /// Its processor time over the time on the clock, if that can be seen.
    #[serde(default)]
    pub cores_used: Option<f64>,
    /// How long each new process counted other positions first.
    #[serde(default)]
    pub warm_up_seconds: Option<f64>,
}

impl Row {
    pub fn is_engine(&self) -> bool {
        self.command.is_some()
    }

    /// To count on, or for something else, such as a compiler.
    pub fn uses_several_cores(&self) -> bool {
        self.cores_used.is_some_and(|cores| cores > MAX_CORES_OF_ONE_THREAD)
    }

    /// The id of the rung that was timed to match this engine.
    pub fn id_of_match(engine_id: &str) -> String {
        format!("like-{engine_id}")
    }
}

impl Record {
    /// A benchmark that this release measures now.
    pub fn new(cpu: String, cores: usize, positions: &[Position]) -> Record {
        Record {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            cpu,
            cores,
            time: SystemTime::UNIX_EPOCH.elapsed().ok().map(|it| it.as_secs_f64()),
            positions: positions.iter().map(Position::to_string).collect(),
            rows: Vec::new(),
            other_rungs: Vec::new(),
        }
    }

    /// Reads a saved benchmark, or says what is wrong with it.
    pub fn read(bytes: &[u8]) -> Result<Record, String> {
        let text = text_of(bytes).map_err(|error| error.to_string())?;
        let value: Value =
            serde_json::from_str(&text).map_err(|error| format!("it is not JSON ({error})"))?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(format!("it has format {format}, which needs a newer perftwise"));
        }
        let record: Record = serde_json::from_value(value)
            .map_err(|error| format!("it is not a saved benchmark ({error})"))?;
        let is_rate = |rate: &f64| (1e-9..1e40).contains(rate);
        let is_sound = |row: &&Row| {
            row.depths.len() == record.positions.len()
                && row.depths.iter().all(|depth| (1..=MAX_DEPTH).contains(depth))
                && !row.samples.is_empty()
                && [0, row.depths.len()].contains(&row.rates.len())
                && row.samples.iter().chain(&row.rates).chain([&row.nodes_per_second]).all(is_rate)
                && row.cores_used.iter().all(is_rate)
                && row.warm_up_seconds.is_none_or(|seconds| (0.0..=60.0).contains(&seconds))
        };
        let damaged = record.all_rows().find(|row| !is_sound(row));
        match damaged {
            Some(row) => Err(format!("its row `{}` is damaged", row.id)),
            None if record.rows.is_empty() => Err("it has no rows".to_owned()),
            None if record.time.is_some_and(|time| !(0.0..LATEST_TIME).contains(&time)) => {
                Err("its time is damaged".to_owned())
            }
            None => Ok(record),
        }
    }

    fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().chain(&self.other_rungs)
    }

    pub fn row(&self, id: &str) -> Option<&Row> {
        self.all_rows().find(|row| row.id == id)
    }

    /// The engines if there are any, and else our rungs.
    pub fn subjects(&self) -> impl Iterator<Item = &Row> {
        let has_engines = self.rows.iter().any(Row::is_engine);
        self.rows.iter().filter(move |row| row.is_engine() == has_engines)
    }

    /// The row that a new one is compared with: an engine with the same command, or else whatever
    /// has the same id.
    pub fn counterpart(&self, id: &str, command: Option<&[String]>) -> Option<&Row> {
        let by_command =
            self.rows.iter().filter(|row| command.is_some() && row.command.as_deref() == command);
        by_command.max_by_key(|row| row.id == id).or(self.row(id))
    }
}
