//! How long a job will take, from timing small parts of it.

use super::count::UnitCounter;
use super::{Plan, Unit};
use crate::count::{Monitor, PerftError};
use crate::perft::Settings;
use std::time::Instant;

/// No single timing is meant to take longer than this.
const MAX_SECONDS: f64 = 10.0;
/// Nor all of them more than this share of the job.
const MAX_SHARE: f64 = 0.1;
/// A shorter time is mostly start-up.
const LEAST_SECONDS: f64 = 0.005;
/// One ply may take far longer than the one before, but such growth does not last.
const MAX_GROWTH: f64 = 12.0;
const SAMPLED_UNITS: usize = 3;

/// Roughly the seconds that all the units take on this machine.
pub fn estimate(plan: &Plan, settings: Settings) -> Result<f64, PerftError> {
    let counter = || UnitCounter::new(settings, plan.with_stats);
    let samples = SAMPLED_UNITS.min(plan.units());
    let units_per_sample = plan.units() as f64 / samples as f64;
    let mut total = 0.0;
    for sample in 0..samples {
        let unit = plan.unit(plan.units() * (2 * sample + 1) / (2 * samples));
        let positions: Vec<_> =
            unit.iter().map(|root| root.packed.unpack(plan.position.variant())).collect();
        let unit = Unit { positions, paths: unit.iter().map(|root| root.paths).collect() };
        let budget = |seconds| seconds * units_per_sample * MAX_SHARE;
        total += extrapolate(&unit, plan.depth - plan.ply(), &counter, budget)? * units_per_sample;
    }
    Ok(total.min(f64::MAX))
}

/// The seconds that a unit takes to `depth`. It is timed one ply deeper each time, while
/// the next timing fits in the `budget` for that estimate. The growth so far gives the rest.
fn extrapolate(
    unit: &Unit,
    depth: u32,
    counter: &dyn Fn() -> Result<UnitCounter, PerftError>,
    budget: impl Fn(f64) -> f64,
) -> Result<f64, PerftError> {
    let mut times: Vec<f64> = Vec::new();
    // A kernel counts four plies in little more time than three, which would hide the growth.
    for tried in depth.min(crate::perft::kernel::DEPTH)..=depth {
        let (counter, start) = (counter()?, Instant::now());
        counter.count(unit, tried, &Monitor::default())?;
        let seconds = start.elapsed().as_secs_f64();
        let growth = match times[..] {
            // Over two plies, because one side may have many more moves than the other.
            [.., older, _] if older > LEAST_SECONDS => Some((seconds / older).sqrt()),
            [.., last] if last > LEAST_SECONDS || seconds > 10.0 * LEAST_SECONDS => {
                Some((seconds / last).min(MAX_GROWTH))
            }
            _ => None,
        };
        if let Some(growth) = growth.map(|growth| growth.max(1.0)) {
            let total = seconds * growth.powf(f64::from(depth - tried));
            if seconds * growth > budget(total).min(MAX_SECONDS) {
                return Ok(total.min(f64::MAX));
            }
        }
        times.push(seconds);
    }
    Ok(times.pop().unwrap_or_default())
}
