//! Which mistakes of the catalogue a suite would catch.

use super::catalogue::{Mistake, Mistakes};
use super::suite::Job;
use crate::count::{Monitor, PerftError, for_each_index};
use crate::mailbox::Board;
use crate::perft::Counter;
use std::sync::OnceLock;

/// For each mistake, the first of the `jobs` that exposes it, among the first `affordable`.
pub fn first_catches<'a>(
    jobs: &[Job<'a>],
    affordable: usize,
    counter: &Counter,
    threads: usize,
    monitor: &Monitor,
) -> Result<Vec<(Mistake, Option<Job<'a>>)>, PerftError> {
    let catches = vec![OnceLock::new(); Mistake::ALL.len()];
    monitor.begin(catches.len() as u64);
    for_each_index(catches.len(), threads, |index| {
        let mistake = Mistake::ALL[index];
        for (rank, job) in jobs.iter().enumerate().filter(|(_, job)| job.check.depth > 0) {
            let (position, depth) = (&job.case.position, job.check.depth);
            let is_caught = if mistake == Mistake::Overflow {
                job.check.nodes > i32::MAX as u128
            } else if rank < affordable {
                // A wrong count in the file would seem to catch everything, so ours is used.
                let truth = counter.count_alone(position, depth, monitor)?;
                u128::try_from(Mistakes::from(mistake).count(&Board::from(position), depth))
                    != Ok(truth)
            } else {
                break;
            };
            if is_caught {
                catches[index].get_or_init(|| *job);
                break;
            }
        }
        monitor.advance(1);
        Ok(())
    })?;
    Ok(Mistake::ALL.iter().copied().zip(catches.into_iter().map(OnceLock::into_inner)).collect())
}
