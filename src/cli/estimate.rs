//! `perft --estimate`

use super::console::{Console, Report};
use super::counting::parse_seconds;
use super::failure::{Failure, Result};
use super::input::fresh_seed;
use super::json::Fen;
use super::progress::with_progress;
use super::roots::Roots;
use crate::count::{Monitor, all_cores};
use crate::perft::Estimator;
use crate::text::number::{duration, plural};
use serde::Serialize;
use std::time::{Duration, Instant};

/// A shorter time is overrun while the estimate has not settled.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);
/// What a thread draws between two looks at the clock.
const POSITIONS_IN_A_ROUND: usize = 200_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Sampling")]
pub struct EstimateOptions {
    /// Sample a depth that is too large to count, and give a 95% interval
    #[arg(long, conflicts_with_all = ["stats", "divide", "unique", "each_depth", "expect"])]
    pub estimate: bool,
    /// Sample for so long [default: about a second]
    #[arg(long, value_name = "SECONDS", requires = "estimate", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Picks the samples [default: new ones each time]
    #[arg(long, value_name = "S", requires = "estimate")]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Estimated {
    depth: u32,
    estimate: String,
    low: String,
    high: String,
    /// Whether the tree was so small that it was counted.
    exact: bool,
    samples: usize,
    seed: u64,
    seconds: f64,
    threads: usize,
    #[serde(flatten)]
    position: Option<Fen>,
    #[serde(skip)]
    margin: f64,
}

pub fn run(
    options: &EstimateOptions,
    roots: &Roots,
    depth: u32,
    threads: usize,
    console: &Console,
) -> Result {
    let (seed, monitor, start) =
        (options.seed.unwrap_or_else(fresh_seed), Monitor::default(), Instant::now());
    let mut estimator = Estimator::new(roots.all(), depth, seed);
    let fraction = || {
        Some(options.time.map_or(monitor.fraction(), |time| start.elapsed().div_duration_f64(time)))
    };
    let estimate = with_progress(console, "sample", &fraction, || -> Result<_> {
        let Some(time) = options.time else { return Ok(estimator.settle(threads, &monitor)?) };
        let positions = POSITIONS_IN_A_ROUND * threads.min(all_cores());
        loop {
            let (round, estimate) = (Instant::now(), estimator.draw(positions, threads, &monitor)?);
            let is_over = start.elapsed() + round.elapsed() > time
                && (estimate.is_settled || start.elapsed() > LEAST_PATIENCE);
            if is_over || estimator.is_exact() {
                return Ok(estimate);
            }
        }
    })?;
    let [low, middle, high] = estimate.digits();
    if !estimate.is_settled {
        return Err(Failure::input(format!(
            "the samples differ too much to give an interval\n\
             Their mean has {} digits. Sample for longer with --time, or use a lower depth.",
            middle.len()
        )));
    }
    console.report(&Estimated {
        depth,
        estimate: middle,
        low,
        high,
        exact: estimator.is_exact(),
        samples: estimator.samples(),
        seed,
        seconds: start.elapsed().as_secs_f64(),
        threads,
        position: roots.fen(),
        margin: estimate.margin,
    })
}

impl Report for Estimated {
    fn print(&self, console: &Console) -> Result {
        let Estimated { estimate, low, high, seed, .. } = self;
        console.print(format!("Estimate: {estimate}\n95% interval: {low} to {high}"))?;
        if self.exact {
            console.remark("This is the exact count, because the tree is so small.");
            return Ok(());
        }
        let (first, rest) = estimate.split_at(1);
        console.remark(format!(
            "About {first}.{:0<3.3}e{} nodes, within {:.2}%: {} in {}, seed {seed}",
            rest,
            rest.len(),
            100.0 * self.margin,
            plural(self.samples, "sample"),
            duration(self.seconds),
        ));
        Ok(())
    }
}
