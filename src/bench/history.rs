//! Saved benchmarks in the order of their times, each against the one before.

use super::compare::{Caveat, Since};
use super::record::{Record, Row};
use crate::text::order::Order;
use serde::Serialize;

/// One engine or rung of one benchmark.
#[derive(Serialize)]
pub struct Entry<'a> {
    pub file: &'a str,
    pub time: Option<f64>,
    #[serde(flatten)]
    pub row: &'a Row,
    /// The last earlier file that has this row, on the same positions.
    pub previous: Option<&'a str>,
    pub against_previous: Option<Since>,
    /// The rate on the machine of the first benchmark of its series.
    pub corrected: f64,
}

/// Files that have no time are the oldest, and keep their order.
pub fn history(files: &mut [(String, Record)]) -> Vec<Entry<'_>> {
    files.order_by(|a, b| a.1.time.unwrap_or(0.0).total_cmp(&b.1.time.unwrap_or(0.0)));
    let mut entries: Vec<(&Record, Entry<'_>)> = Vec::new();
    for (file, record) in files.iter() {
        for row in record.subjects() {
            let is_previous = |(earlier, entry): &&(&Record, Entry<'_>)| {
                !std::ptr::eq(*earlier, record)
                    && earlier.positions == record.positions
                    && earlier
                        .counterpart(&row.id, row.command.as_deref())
                        .is_some_and(|it| std::ptr::eq(it, entry.row))
            };
            let previous = entries.iter().rfind(is_previous);
            let since = previous.and_then(|(earlier, _)| Since::of(row, record, earlier));
            let corrected = previous
                .zip(since.filter(|it| it.caveat != Some(Caveat::WarmTable)))
                .map(|(it, since)| it.1.corrected * since.change.ratio);
            let entry = Entry {
                file,
                time: record.time,
                row,
                previous: previous.map(|it| it.1.file),
                against_previous: since,
                corrected: corrected.unwrap_or(row.nodes_per_second),
            };
            entries.push((record, entry));
        }
    }
    entries.into_iter().map(|it| it.1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::simulated::record;

    #[test]
    fn files_are_put_in_order_and_corrected_for_the_machine() {
        let file = |name: &str, time, machine: f64, engine: f64| {
            let rates =
                [("make", machine), ("bulk", 4.0 * machine), ("engine-1", engine * machine)];
            (name.to_owned(), Record { time, ..record(&rates) })
        };
        let mut files = [
            file("c", Some(30.0), 2.0, 6.0),
            file("b", Some(10.0), 0.5, 3.0),
            file("other", Some(20.0), 1.0, 9.0),
            file("a", None, 1.0, 1.0),
        ];
        files[2].1.positions[0] = "another".to_owned();
        let found: Vec<_> = history(&mut files)
            .iter()
            .map(|it| (it.file, it.previous, it.corrected.round()))
            .collect();
        let expected =
            [("a", None, 1.0), ("b", Some("a"), 3.0), ("other", None, 9.0), ("c", Some("b"), 6.0)];
        assert_eq!(found, expected);
    }
}
