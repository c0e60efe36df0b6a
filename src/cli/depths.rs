//! What `perft` and `connect4 perft` share: the flags, the loop over depths, and the output.

use super::console::{Console, Report};
use super::counts::Counts;
use super::distinct::Unique;
use super::failure::{Failure, Result, Status};
use super::json::AsText;
use super::rates::timing;
use super::stats::Columns;
use super::style::{Style, Styled};
use super::table::{Align, cells, folded, row};
use crate::text::number::{duration, parse_count, rate, rounded};
use serde::Serialize;
use std::time::Instant;

#[derive(clap::Args)]
pub struct DepthOptions {
    /// Show the count below each first move
    #[arg(long)]
    pub divide: bool,
    /// Count the distinct positions too; --hash limits their memory
    #[arg(long)]
    pub unique: bool,
    /// Show every depth up to DEPTH
    #[arg(long)]
    pub each_depth: bool,
    /// Exit with status 1 unless the count (with --unique, of positions) is this
    #[arg(long, value_name = "COUNT", value_parser = parse_count)]
    expect: Option<u128>,
}

/// The result for one depth.
#[derive(Clone, Serialize)]
pub struct Row {
    depth: u32,
    #[serde(flatten)]
    counts: Counts,
    /// With the search for distinct positions.
    seconds: f64,
}

/// The result of a perft command. `Subject` says what was counted, and with what.
#[derive(Serialize)]
pub struct Counted<Subject> {
    #[serde(flatten)]
    deepest: Row,
    #[serde(flatten)]
    subject: Subject,
    #[serde(skip_serializing_if = "Option::is_none")]
    depths: Option<Vec<Row>>,
    #[serde(flatten)]
    expectation: Option<Expectation>,
    /// Whether a table helped.
    #[serde(skip)]
    hashed: bool,
    /// What the rate counts.
    #[serde(skip)]
    how: String,
}

#[derive(Serialize)]
struct Expectation {
    expected: AsText<u128>,
    matches: bool,
}

impl DepthOptions {
    /// Those that are wanted.
    pub fn depths(&self, deepest: u32) -> std::ops::RangeInclusive<u32> {
        (if self.each_depth { deepest.min(1) } else { deepest })..=deepest
    }

    /// Calls `count` for each depth that is wanted, and tells it whether to divide. There are `uniques`
    /// for the same depths, or none.
    pub fn count(
        &self,
        deepest: u32,
        uniques: &[Unique],
        hashed: bool,
        console: &Console,
        count: &mut dyn FnMut(u32, bool) -> Result<Counts>,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for (index, depth) in self.depths(deepest).enumerate() {
            let (start, unique) = (Instant::now(), uniques.get(index));
            let mut counts = count(depth, self.divide && depth == deepest)?;
            counts.unique = unique.map(|it| AsText(it.positions));
            let row = Row {
                depth,
                counts,
                seconds: start.elapsed().as_secs_f64() + unique.map_or(0.0, |it| it.seconds),
            };
            // The columns of the statistics are as wide as the last row needs, so they have to wait.
            if self.each_depth && row.counts.stats.is_none() {
                match row.print(rows.is_empty(), hashed, console) {
                    // Nobody reads any more, but somebody waits for the exit status.
                    Err(Failure::ClosedPipe) if self.expect.is_some() => {}
                    outcome => outcome?,
                }
            }
            rows.push(row);
        }
        Ok(rows)
    }

    pub fn result<S>(&self, rows: Vec<Row>, subject: S, hashed: bool, how: String) -> Counted<S> {
        let deepest = rows.last().expect("at least one depth").clone();
        let expectation = self.expect.map(|expected| Expectation {
            expected: AsText(expected),
            matches: expected == deepest.found(),
        });
        Counted {
            deepest,
            subject,
            depths: self.each_depth.then_some(rows),
            expectation,
            hashed,
            how,
        }
    }
}

impl<Subject> Counted<Subject> {
    /// The count that was expected and not found.
    fn missed(&self) -> Option<u128> {
        self.expectation.as_ref().filter(|it| !it.matches).map(|it| it.expected.0)
    }
}

impl<Subject: Serialize> Report for Counted<Subject> {
    fn status(&self) -> Status {
        if self.missed().is_some() { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let Row { counts, seconds, .. } = &self.deepest;
        let Counts { nodes, stats, unique, .. } = counts;
        if let (Some(rows), Some(_)) = (&self.depths, stats) {
            let titles = self.deepest.titles(self.hashed);
            let columns: Vec<_> = titles.into_iter().map(|title| (title, Align::Right)).collect();
            console.print(folded(&columns, &rows.iter().map(Row::cells).collect::<Vec<_>>()))?;
        }
        let rows = self.depths.as_deref().unwrap_or(std::slice::from_ref(&self.deepest));
        counts.print_shares(
            &rows.iter().map(|row| (row.depth, &row.counts)).collect::<Vec<_>>(),
            console,
        )?;
        if counts.has_shares() || self.depths.is_none() {
            console.print(format!("Nodes searched: {nodes}"))?;
        }
        if self.depths.is_none() {
            counts.print_details(console)?;
            if let Some(unique) = unique {
                let (time, rate) = (duration(*seconds), self.deepest.rate());
                console.remark(format!("{} distinct in {time}: {rate}", rounded(unique.0 as f64)));
            } else {
                console.remark(timing(nodes.0, *seconds, self.hashed));
            }
        }
        console.remark(Style::Faint.paint(&self.how));
        if let Some(expected) = self.missed() {
            let found = self.deepest.found();
            let side = if found > expected { "more" } else { "fewer" };
            console.error(format!(
                "expected {expected} but counted {found}, which is {} {side}",
                found.abs_diff(expected)
            ));
        }
        Ok(())
    }
}

impl Row {
    /// The number that `--expect` is about.
    fn found(&self) -> u128 {
        self.counts.unique.unwrap_or(self.counts.nodes).0
    }

    fn rate(&self) -> String {
        let rate = rate(self.found(), self.seconds);
        if self.counts.unique.is_some() { rate.replace("nodes", "positions") } else { rate }
    }

    fn titles(&self, hashed: bool) -> Vec<&'static str> {
        let mut titles = vec!["depth", "nodes"];
        titles.extend(self.counts.stats.iter().flat_map(|_| Columns::headings()));
        titles.extend([
            "time",
            if hashed && self.counts.unique.is_none() { "effective rate" } else { "rate" },
        ]);
        titles.extend(self.counts.unique.map(|_| "distinct"));
        titles
    }

    fn cells(&self) -> Vec<Styled> {
        let mut texts = vec![self.depth.to_string(), self.counts.nodes.to_string()];
        texts.extend(self.counts.stats.iter().flat_map(Columns::cells));
        texts.extend([duration(self.seconds), self.rate()]);
        texts.extend(self.counts.unique.map(|unique| unique.to_string()));
        cells(texts)
    }

    /// A row of `--each-depth`, printed as soon as it is known.
    fn print(&self, is_first: bool, hashed: bool, console: &Console) -> Result {
        let layout =
            if self.counts.unique.is_some() { [5, 19, 10, 26, 12] } else { [5, 19, 11, 24, 0] };
        let layout = layout.map(|size| (Align::Right, size));
        if is_first {
            let titles = self.titles(hashed).into_iter().map(|title| Style::Strong.paint(title));
            console.print(row(&cells(titles), &layout))?;
        }
        console.print(row(&self.cells(), &layout))
    }
}
