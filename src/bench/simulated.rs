//! Records and engines for the tests, whose times are worked out and never measured.

use super::record::{Record, Row, Technique};
use crate::chess::Position;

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
