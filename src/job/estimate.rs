//! How long a job will take, from timing small parts of it.

use super::count::UnitCounter;
use super::{Plan, Unit};
use crate::count::{Monitor, PerftError};
use crate::perft::Settings;
use std::time::Instant;

/// No single timing is meant to take longer than this.
const MOST_SECONDS: f64 = 12.0;
/// Nor more than this share of what it estimates.
const MOST_SHARE: f64 = 0.1;
/// A shorter time is mostly start-up.
const LEAST_SECONDS: f64 = 0.005;
/// The units together get this share of the time that the whole tree may have.
const UNITS_SHARE: f64 = 0.4;
const SAMPLED_UNITS: usize = 3;

/// Seconds on this machine. A real run lies between the two, roughly.
pub struct Estimate {
    /// With one table that is large enough and stays warm.
    pub warm: f64,
    /// With an empty table for every unit.
    pub cold: f64,
}

impl Estimate {
    pub fn new(plan: &Plan, settings: Settings) -> Result<Estimate, PerftError> {
        let counter = || UnitCounter::new(settings, plan.with_stats);
        let whole = Unit { positions: vec![plan.position.clone()], paths: vec![1] };
        let warm = extrapolate(&whole, plan.depth, &counter, |total| total * MOST_SHARE)?;

        let samples = SAMPLED_UNITS.min(plan.units());
        let allowed = (warm * MOST_SHARE).min(MOST_SECONDS) * UNITS_SHARE / samples as f64;
        let mut cold = 0.0;
        for sample in 0..samples {
            let unit = plan.unit(plan.units() * (2 * sample + 1) / (2 * samples));
            let positions: Vec<_> =
                unit.iter().map(|root| root.packed.unpack(plan.position.variant())).collect();
            let unit = Unit { positions, paths: unit.iter().map(|root| root.paths).collect() };
            let seconds = extrapolate(&unit, plan.depth - plan.ply(), &counter, |_| allowed)?;
            cold += seconds * plan.units() as f64 / samples as f64;
        }
        Ok(Estimate { warm: warm.min(cold), cold: cold.max(warm) })
    }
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
                Some(seconds / last)
            }
            _ => None,
        };
        if let Some(growth) = growth.map(|growth| growth.max(1.0)) {
            let total = seconds * growth.powf(f64::from(depth - tried));
            if seconds * growth > budget(total).min(MOST_SECONDS) {
                return Ok(total.min(f64::MAX));
            }
        }
        times.push(seconds);
    }
    Ok(times.pop().unwrap_or_default())
}
