//! How long a job will take, from timing it to a lower depth.

use super::{Plan, Task};
use crate::count::{Monitor, PerftError};
use crate::perft::{Estimator, Settings};
use std::time::Instant;

/// No timing is meant to take longer than this,
const MAX_SECONDS: f64 = 4.0;
/// or more than this share of the job.
const MAX_SHARE: f64 = 0.02;
/// A shorter time is mostly start-up.
const LEAST_SECONDS: f64 = 0.005;
/// The time grows as a power of the nodes. Merging saves more at each ply, and lowers that power.
const SLOWING: f64 = 0.975;
/// Each unit repeats about as much as a count of so many plies less.
const REPEATED_PLIES: usize = 3;
const TIMED_ROOTS: usize = 3;

/// Roughly the seconds that all the units take on this machine.
pub fn estimate(plan: &Plan, settings: Settings) -> Result<f64, PerftError> {
    let (roots, timed) = (plan.task.roots.len(), TIMED_ROOTS.min(plan.task.roots.len()));
    let (mut seconds, mut nodes) = (0.0, 0.0);
    for root in (0..timed).map(|index| roots * (2 * index + 1) / (2 * timed)) {
        let task = Task { roots: vec![plan.task.roots[root].clone()], ..plan.task };
        let times = times(task, settings, roots as f64 / timed as f64)?;
        let repeated = times.iter().rev().nth(REPEATED_PLIES).unwrap_or(&0.0);
        seconds += times[times.len() - 1] + repeated * (plan.units.len() / roots) as f64;
        nodes += plan.nodes[root];
    }
    Ok((seconds * plan.nodes.iter().sum::<f64>() / nodes).min(f64::MAX))
}

/// The seconds for each depth from 0, of a task that stands for so many `others`. It is timed one ply
/// deeper each time, while the next timing is affordable. The growth so far gives the rest.
fn times(mut task: Task, settings: Settings, others: f64) -> Result<Vec<f64>, PerftError> {
    let size = |depth| Estimator::rough_nodes(&task.roots, depth).clamp(1.0, 1e200);
    let nodes = Vec::from_iter((0..=task.depth).map(size));
    let mut times = Vec::new();
    for depth in 0..nodes.len() {
        let start = Instant::now();
        task.depth = depth as u32;
        task.count_whole(settings, &Monitor::default())?;
        times.push(start.elapsed().as_secs_f64());

        // Over two plies if possible, because one side may have many more moves than the other.
        let Some(from) = (depth.saturating_sub(2)..depth).find(|&it| times[it] > LEAST_SECONDS)
        else {
            continue;
        };
        let mut power = ((times[depth] / times[from]).ln()
            / (nodes[depth] / nodes[from]).max(2.0).ln())
        .clamp(0.0, 1.0);
        let mut all = times.clone();
        for next in depth + 1..nodes.len() {
            power *= SLOWING;
            all.push(all[next - 1] * (nodes[next] / nodes[next - 1]).max(1.0).powf(power));
        }
        let budget = (MAX_SHARE * others * all[all.len() - 1]).min(MAX_SECONDS);
        // A small endgame grows so slowly that the timings add up.
        if all.iter().take(depth + 2).sum::<f64>() > budget {
            return Ok(all);
        }
    }
    Ok(times)
}
