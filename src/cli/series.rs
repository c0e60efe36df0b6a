//! Many counts in a row, such as the units of a job, with one bar for them all.

use super::console::Console;
use super::failure::{Failure, Result};
use super::progress::with_progress;
use crate::count::{Monitor, PerftError, for_each_index};
use crate::job::JobError;
use crate::perft::Settings;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

/// With fewer counts for each, the threads that run out of them would stand idle for too long.
const COUNTS_FOR_A_THREAD: usize = 8;
/// A later count may need so many times the memory of the first.
const MEMORY_MARGIN: usize = 4;

/// Takes its number, and gives its result and the memory that it took.
pub type Count<'a, R> =
    &'a (dyn Fn(usize, Settings, &Monitor) -> std::result::Result<(R, usize), JobError> + Sync);

/// Makes so many counts, and hands each to `receive` with its number, on this thread.
///
/// Threads that share a count wait for each other at every ply. So the first count has them all, and
/// if the memory allows, the others then run side by side.
pub fn count_all<R: Send>(
    console: &Console,
    label: &str,
    (counts, settings): (usize, Settings),
    count: Count<R>,
    receive: &mut dyn FnMut(usize, R),
) -> Result {
    let (whole, in_hand) = (Monitor::default(), Monitor::default());
    whole.begin(counts as u64);
    let fraction = || Some(whole.fraction() + in_hand.fraction() / counts.max(1) as f64);
    let receive = &mut |index, result| {
        in_hand.begin(0);
        whole.advance(1);
        receive(index, result)
    };
    with_progress(console, label, &fraction, || {
        let mut most_bytes = 0;
        for index in 0..counts {
            let (result, bytes) = count(index, settings, &in_hand)?;
            receive(index, result);
            most_bytes = bytes.max(most_bytes);
            // A count that took none of the memory that it had says nothing about the next.
            let fitting = match settings.hash_bytes {
                0 => usize::MAX,
                all => all.checked_div(MEMORY_MARGIN * most_bytes).unwrap_or(1),
            };
            let rest = index + 1..counts;
            let most = fitting.min(rest.len() / COUNTS_FOR_A_THREAD).min(settings.threads);
            // No thread is left over.
            if let Some(at_once) = (2..=most).rfind(|&it| settings.threads.is_multiple_of(it)) {
                return side_by_side(console, rest, at_once, settings, count, receive);
            }
        }
        Ok(())
    })
}

/// A failure cancels the counts in hand, so that it is told at once.
fn side_by_side<R: Send>(
    console: &Console,
    numbers: Range<usize>,
    at_once: usize,
    whole: Settings,
    count: Count<R>,
    receive: &mut dyn FnMut(usize, R),
) -> Result {
    let settings = Settings {
        threads: whole.threads / at_once,
        hash_bytes: whole.hash_bytes / at_once,
        ..whole
    };
    let ((sender, results), has_failed) = (channel(), Arc::new(AtomicBool::new(false)));
    let work = move || {
        let monitor = Monitor::cancelled_by(Arc::clone(&has_failed));
        let _ = for_each_index(numbers.len(), at_once, |index| {
            let result = count(numbers.start + index, settings, &monitor);
            has_failed.fetch_or(result.is_err(), Relaxed);
            let _ = sender.send((numbers.start + index, result));
            monitor.check()
        });
    };
    thread::scope(|scope| {
        // If the system gives no thread, this one counts first and receives afterwards.
        if thread::Builder::new().spawn_scoped(scope, work.clone()).is_err() {
            work();
        }
        drop(work);
        let mut failure: Option<Failure> = None;
        for (index, result) in results {
            match result {
                Ok((result, _)) => receive(index, result),
                Err(JobError::Count(PerftError::Cancelled)) => {}
                // It may hold a result that could not be saved, so each one is told.
                Err(error) => {
                    failure.replace(error.into()).iter().for_each(|it| console.complain(it))
                }
            }
        }
        failure.map_or(Ok(()), Err)
    })
}
