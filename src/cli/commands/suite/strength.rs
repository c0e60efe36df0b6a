//! `suite --strength`

use crate::check::catalogue::Mistake;
use crate::check::strength::first_catches;
use crate::check::suite::{Job, Ledger};
use crate::cli::console::Console;
use crate::cli::counting::quick_counter;
use crate::cli::failure::{Failure, Result};
use crate::cli::progress::with_progress;
use crate::cli::style::Style;
use crate::cli::table::{Align, table};
use crate::count::{Monitor, all_cores};
use crate::number::{grouped, plural};
use serde_json::json;

/// The nodes played out for each mistake, unless `--max-nodes` is given. That is a few seconds.
const BUDGET: u128 = 50_000_000;

pub fn run(ledger: &Ledger<'_>, has_own_limit: bool, console: &Console) -> Result {
    let jobs = ledger.jobs();
    if jobs.is_empty() {
        return Err(Failure::input("there is no check to weigh"));
    }
    let running = jobs.iter().scan(0_u128, |sum, job| {
        *sum = sum.saturating_add(job.check.nodes);
        Some(*sum)
    });
    let sums: Vec<u128> = running.take_while(|&sum| has_own_limit || sum <= BUDGET).collect();
    let (counter, monitor) = (quick_counter()?, Monitor::default());
    let search = || first_catches(jobs, sums.len(), &counter, all_cores(), &monitor);
    let catches = with_progress(console, "strength", || monitor.fraction(), search)?;

    let cells = |(mistake, catch): &(Mistake, Option<Job<'_>>)| match catch {
        Some(Job { suite, case, check, .. }) => {
            vec![
                mistake.id().to_owned(),
                check.depth.to_string(),
                format!("{}:{}", suite.name, case.line),
            ]
        }
        None => vec![mistake.id().to_owned(), String::new(), Style::Caution.paint("missed")],
    };
    let columns =
        [("mistake", Align::Left), ("depth", Align::Right), ("cheapest catch", Align::Left)];
    console.print(table(&columns, &catches.iter().map(cells).collect::<Vec<_>>()))?;
    let ids = |caught| {
        catches
            .iter()
            .filter(|catch| catch.1.is_some() == caught)
            .map(|catch| catch.0.id())
            .collect::<Vec<_>>()
    };
    let (nodes, untried) = (sums.last().copied().unwrap_or(0), jobs.len() - sums.len());
    console.print(format!(
        "\nCatches {} of {} mistakes, in checks of {} nodes in total.",
        ids(true).len(),
        catches.len(),
        grouped(nodes)
    ))?;
    if untried > 0 && !ids(false).is_empty() {
        console.note(format!(
            "the dearest {} were not played out, and may catch more; --max-nodes sets the limit",
            plural(untried, "check")
        ));
    }
    console.json(|| {
        let catch = |(mistake, job): &(Mistake, Option<Job<'_>>)| {
            job.map(|job| json!({ "mistake": mistake.id(), "suite": job.suite.name, "line": job.case.line, "depth": job.check.depth }))
        };
        let catches: Vec<_> = catches.iter().filter_map(catch).collect();
        json!({ "caught": ids(true), "missed": ids(false), "catches": catches, "nodes": nodes.to_string(), "untried": untried })
    })
}
