//! Where an engine stands on our ladder: the rung that is like it, and the one to climb next.

use super::record::{BULK, MAKE, Record, Row, Technique};
use super::statistics::Change;
use serde::Serialize;

/// An engine against the rung that is most like it.
#[derive(Serialize)]
pub struct Match<'a> {
    /// Its id.
    pub rung: &'a str,
    #[serde(skip)]
    pub row: &'a Row,
    pub same_work: bool,
    #[serde(flatten)]
    pub change: Change,
}

impl<'a> Match<'a> {
    pub fn of(engine: &Row, record: &'a Record) -> Option<Match<'a>> {
        // If its method is not known, it is at least not compared with a rung that it has passed.
        let is_past_make = engine.nodes_per_second > record.row(MAKE)?.nodes_per_second;
        let plain = if engine.technique.bulk.unwrap_or(is_past_make) { BULK } else { MAKE };
        // What a table saves depends on the depth.
        let is_fit =
            |rung: &&Row| rung.technique.hashed == Some(false) || rung.depths == engine.depths;
        let rung = record.row(&Row::id_of_match(&engine.id)).filter(is_fit).or(record.row(plain))?;
        Some(Match {
            rung: &rung.id,
            row: rung,
            same_work: rung.technique == engine.technique
                && (rung.technique.threaded || !engine.uses_several_cores()),
            change: Change::paired(&rung.samples, &engine.samples),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    BulkCounting,
    HashTable,
    Lanes,
}

#[derive(Serialize)]
pub struct NextStep {
    pub technique: Step,
    /// What it gains among our rungs, if that is the same at any depth.
    pub gain: Option<f64>,
    pub chapter: &'static str,
}

impl NextStep {
    /// The first that it lacks or may lack, since each of them builds on those before.
    pub fn of(engine: &Row, record: &Record) -> Option<NextStep> {
        let Technique { bulk, hashed, .. } = engine.technique;
        let rate = |id| Some(record.row(id)?.nodes_per_second);
        let kernel = record.rows.iter().rfind(|row| !row.is_engine())?.nodes_per_second;
        let (technique, gain, chapter) = if bulk != Some(true) {
            (Step::BulkCounting, Some(rate(BULK)? / rate(MAKE)?), "docs/guide/09-legal-moves.md")
        } else if !hashed? {
            (Step::HashTable, None, "docs/guide/11-hashing.md")
        } else {
            (Step::Lanes, Some(kernel / rate(BULK)?), "docs/guide/12-lanes.md")
        };
        // An engine that is past our kernel has nothing to learn from the guide.
        let is_behind = technique != Step::Lanes || engine.nodes_per_second < kernel / 2.0;
        is_behind.then_some(NextStep { technique, gain, chapter })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::simulated::record;

    #[test]
    fn each_technique_has_its_rung_and_its_next_step() {
        let rates = [("make", 2.0), ("bulk", 8.0), ("avx2", 80.0), ("engine-1", 1.0)];
        for (bulk, hashed, expected) in [
            (Some(false), false, ("make", 0.5, true, Step::BulkCounting)),
            (Some(true), false, ("bulk", 0.125, true, Step::HashTable)),
            (Some(true), true, ("like-engine-1", 0.0625, true, Step::Lanes)),
            (Some(false), true, ("like-engine-1", 0.0625, false, Step::BulkCounting)),
            (None, false, ("make", 0.5, false, Step::BulkCounting)),
        ] {
            let like = hashed.then_some(("like-engine-1", 16.0));
            let mut record = record(&rates.into_iter().chain(like).collect::<Vec<_>>());
            record.rows[3].technique = Technique { bulk, hashed: Some(hashed), threaded: false };
            let engine = &record.rows[3];
            let found = Match::of(engine, &record).zip(NextStep::of(engine, &record));
            let found = found.map(|(it, next)| {
                assert!(std::path::Path::new(next.chapter).exists());
                (it.rung, (it.change.ratio * 1e6).round() / 1e6, it.same_work, next.technique)
            });
            assert_eq!(found, Some(expected));
        }
    }
}
