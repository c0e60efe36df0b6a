//! A benchmark as it is saved. Later releases must go on reading every format.

use crate::chess::Position;
use crate::count::MAX_DEPTH;
use crate::files::encoding::text_of;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT: u64 = 1;

/// The ids of the two rungs that count something other than plain nodes.
pub const STATISTICS: &str = "stats";
pub const DISTINCT: &str = "unique";

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    /// The release of perftwise that measured it.
    pub version: String,
    pub cpu: String,
    pub cores: usize,
    /// As FENs.
    pub positions: Vec<String>,
    pub rows: Vec<Row>,
}

/// One rung or engine.
#[derive(Debug, Serialize, Deserialize)]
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
}

impl Record {
    /// A benchmark that this release has measured.
    pub fn new(cpu: String, cores: usize, positions: &[Position], rows: Vec<Row>) -> Record {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let positions = positions.iter().map(Position::to_string).collect();
        Record { format: FORMAT, version, cpu, cores, positions, rows }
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
        let is_sound = |row: &&Row| {
            row.depths.len() == record.positions.len()
                && row.depths.iter().all(|depth| (1..=MAX_DEPTH).contains(depth))
                && !row.samples.is_empty()
                && row.samples.iter().all(|rate| rate.is_normal() && *rate > 0.0)
        };
        match record.rows.iter().find(|row| !is_sound(row)) {
            Some(row) => Err(format!("its row `{}` is damaged", row.id)),
            None => Ok(record),
        }
    }

    /// The row that a new one is compared with: an engine with the same command, or else whatever
    /// has the same id.
    pub fn counterpart(&self, id: &str, command: Option<&[String]>) -> Option<&Row> {
        let by_command =
            self.rows.iter().filter(|row| command.is_some() && row.command.as_deref() == command);
        by_command.max_by_key(|row| row.id == id).or(self.rows.iter().find(|row| row.id == id))
    }
}
