//! Many counts in a row, such as the units of a job, with one bar for them all.

use super::console::Console;
use super::failure::Result;
use super::progress::with_progress;
use crate::count::{Monitor, for_each_index};
use crate::perft::Settings;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::thread;

/// With fewer counts for each, the threads that run out of them would stand idle for too long.
const COUNTS_FOR_A_THREAD: usize = 8;
/// A later count may need so many times the memory of the first.
const MEMORY_MARGIN: usize = 4;

/// Takes its number, and gives its result and the memory that it took.
pub type Count<'a, R> = &'a (dyn Fn(usize, Settings, &Monitor) -> (R, usize) + Sync);

/// Makes so many counts, and hands each to `receive` with its number, on this thread.
///
/// Threads that share a count wait for each other at every ply. So the first count has them all, and
/// if the memory allows, the others then run side by side.
pub fn count_all<R: Send>(
    console: &Console,
    label: &str,
    (counts, settings): (usize, Settings),
    count: Count<R>,
    receive: &mut dyn FnMut(usize, R) -> Result,
) -> Result {
    let (whole, in_hand) = (Monitor::default(), Monitor::default());
    whole.begin(counts as u64);
    let fraction = || Some(whole.fraction() + in_hand.fraction() / counts.max(1) as f64);
    let mut receive = |index, result| {
        in_hand.begin(0);
        whole.advance(1);
        receive(index, result)
    };
    with_progress(console, label, &fraction, || {
        let (mut next, mut at_once, mut most_bytes) = (0, 1, 0);
        while next < counts && at_once == 1 {
            let (result, bytes) = count(next, settings, &in_hand);
            receive(next, result)?;
            (next, most_bytes) = (next + 1, most_bytes.max(bytes));
            let fitting =
                settings.hash_bytes.checked_div(MEMORY_MARGIN * most_bytes).unwrap_or(usize::MAX);
            let most =
                fitting.min((counts - next) / COUNTS_FOR_A_THREAD).clamp(1, settings.threads);
            // No thread is left over.
            at_once = (1..=most).rfind(|it| settings.threads.is_multiple_of(*it)).unwrap_or(1);
        }
        let Settings { threads, hash_bytes, .. } = settings;
        let settings =
            Settings { threads: threads / at_once, hash_bytes: hash_bytes / at_once, ..settings };
        let ((sender, results), has_failed) = (channel(), &AtomicBool::new(false));
        let work = move || {
            for_each_index(counts - next, at_once, |index| {
                let result = count(next + index, settings, &Monitor::default()).0;
                let is_wanted =
                    sender.send((next + index, result)).is_ok() && !has_failed.load(Relaxed);
                is_wanted.then_some(()).ok_or(())
            })
        };
        thread::scope(|scope| {
            // If the system gives no thread, this one counts first and receives afterwards.
            if thread::Builder::new().spawn_scoped(scope, work.clone()).is_err() {
                let _ = work();
            }
            drop(work);
            // A failure may hold a result that could not be saved, so each of those in hand is told.
            let mut outcome = Ok(());
            for failure in
                results.into_iter().filter_map(|(index, result)| receive(index, result).err())
            {
                has_failed.store(true, Relaxed);
                if let Err(earlier) = std::mem::replace(&mut outcome, Err(failure)) {
                    console.complain(&earlier);
                }
            }
            outcome
        })
    })
}
