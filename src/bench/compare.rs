//! Each row of a benchmark against its baselines, and the gate that a regression fails.

use super::record::{DISTINCT, Record, Row, STATISTICS};
use super::statistics::{Change, spread};
use serde::Serialize;

/// A row, and what it is compared with.
#[derive(Serialize)]
pub struct Compared<'a> {
    #[serde(flatten)]
    pub row: &'a Row,
    pub spread: f64,
    /// Over the rung before it.
    pub gain: Option<f64>,
    pub against_saved: Option<Change>,
    pub against_first_engine: Option<Change>,
}

pub fn compare<'a>(record: &'a Record, saved: Option<&Record>) -> Vec<Compared<'a>> {
    let first_engine = record.rows.iter().find(|row| row.command.is_some());
    let compared = |(index, row): (usize, &'a Row)| {
        let saved = saved.and_then(|saved| saved.counterpart(&row.id, row.command.as_deref()));
        let adds_a_technique = row.command.is_none() && ![STATISTICS, DISTINCT].contains(&&*row.id);
        let below = record.rows[..index].last().filter(|_| adds_a_technique);
        let first = first_engine.filter(|first| row.command.is_some() && first.id != row.id);
        Compared {
            row,
            spread: spread(&row.samples),
            gain: below.map(|below| row.nodes_per_second / below.nodes_per_second),
            against_saved: saved.map(|saved| Change::unpaired(&saved.samples, &row.samples)),
            against_first_engine: first.map(|first| Change::paired(&first.samples, &row.samples)),
        }
    };
    record.rows.iter().enumerate().map(compared).collect()
}

#[derive(Clone, Copy)]
pub enum Baseline {
    Saved,
    FirstEngine,
}

/// The least share of its baseline's rate that a row must reach.
#[derive(Clone, Copy)]
pub struct Gate {
    pub percent: f64,
    pub baseline: Baseline,
}

#[derive(Debug, PartialEq)]
pub enum Verdict<'a> {
    Passed,
    /// The name of each row that fell below, and its percentage.
    Failed(Vec<(&'a str, f64)>),
    /// No row has a baseline, which is not a pass.
    NothingToCompare,
}

impl Gate {
    /// Judges the engines if there are any, and else our rungs.
    pub fn judge<'a>(self, rows: &[Compared<'a>]) -> Verdict<'a> {
        let has_engines = rows.iter().any(|it| it.row.command.is_some());
        let percentage = |it: &Compared<'a>| {
            let change = match self.baseline {
                Baseline::Saved => it.against_saved,
                Baseline::FirstEngine => it.against_first_engine,
            };
            Some((it.row.name.as_str(), 100.0 * change?.ratio))
        };
        let judged = rows.iter().filter(|it| it.row.command.is_some() == has_engines);
        let mut percentages: Vec<_> = judged.filter_map(percentage).collect();
        if percentages.is_empty() {
            return Verdict::NothingToCompare;
        }
        percentages.retain(|&(_, percent)| percent < self.percent);
        if percentages.is_empty() { Verdict::Passed } else { Verdict::Failed(percentages) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row whose id starts with `engine` is an engine's.
    fn record(rates: &[(&str, f64)]) -> Record {
        let row = |&(id, rate): &(&str, f64)| Row {
            id: id.to_owned(),
            name: id.to_owned(),
            work: String::new(),
            command: id.starts_with("engine").then(|| vec![id.to_owned()]),
            depths: Vec::new(),
            nodes_per_second: rate,
            samples: vec![rate; 3],
        };
        Record::new(String::new(), 1, &[], rates.iter().map(row).collect())
    }

    #[test]
    fn the_gate_judges_engines_before_rungs_and_never_passes_on_nothing() {
        let saved = record(&[("bulk", 400.0), ("engine-1", 8.0)]);
        for (rates, expected) in [
            (&[("bulk", 100.0)][..], Verdict::Failed(vec![("bulk", 25.0)])),
            (&[("bulk", 100.0), ("engine-1", 6.0)], Verdict::Passed),
            (&[("bulk", 400.0), ("engine-1", 4.0)], Verdict::Failed(vec![("engine-1", 50.0)])),
            (&[("bulk", 400.0), ("engine-2", 8.0)], Verdict::NothingToCompare),
        ] {
            let (now, gate) = (record(rates), Gate { percent: 75.0, baseline: Baseline::Saved });
            assert_eq!(gate.judge(&compare(&now, Some(&saved))), expected);
        }
    }
}
