//! Sharing a numbered list of tasks between threads.

use super::pages::Pages;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Enough for the deepest recursion in a debug build. Only what is touched is ever allocated.
pub const STACK_BYTES: usize = 8 << 20;

/// The address space that a thread takes before it has done anything: its stack, and the arena that
/// glibc sets aside for it. That matters only under a limit like `ulimit -v`.
pub const THREAD_BYTES: usize = STACK_BYTES + (64 << 20);

/// The number of cores that this process may use.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// As many of the `wanted` threads as fit in a quarter of the address space. The system would start
/// more, and then have no memory left for their work.
pub fn room_for_threads(wanted: usize) -> usize {
    /// Their arenas stay, so those that have fitted once will fit again.
    static GRANTED: AtomicUsize = AtomicUsize::new(1);
    let mut threads = wanted;
    while threads > GRANTED.load(Relaxed)
        && !Pages::have_addresses(threads.saturating_mul(4 * THREAD_BYTES))
    {
        threads -= threads.div_ceil(8);
    }
    threads.max(GRANTED.fetch_max(threads, Relaxed)).min(wanted)
}

/// Locks a mutex, even if a thread panicked while it held it. That panic is passed on anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `task` with each index below `count`, on up to `threads` threads.
///
/// Each thread takes the next index when it is free, so uneven tasks even out. After an error no
/// new task starts.
pub fn for_each_index<E: Send>(
    count: usize,
    threads: usize,
    task: impl Fn(usize) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (next, first_error) = (AtomicUsize::new(0), Mutex::new(None));
    let work = || loop {
        let index = next.fetch_add(1, Relaxed);
        if index >= count {
            return;
        }
        if let Err(error) = task(index) {
            next.store(count, Relaxed);
            lock(&first_error).get_or_insert(error);
        }
    };
    on_threads(threads.min(count), &|| next.load(Relaxed) < count, &work);
    first_error.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

/// The result for each item, in their order.
#[cfg(feature = "workshop")]
pub fn map_on_threads<I: Sync, R: Send + Sync>(
    items: &[I],
    threads: usize,
    work: impl Fn(&I) -> R + Sync,
) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| std::sync::OnceLock::new()).collect();
    let Ok(()) = for_each_index(items.len(), threads, |index| {
        results[index].get_or_init(|| work(&items[index]));
        Ok::<(), std::convert::Infallible>(())
    });
    results.into_iter().filter_map(std::sync::OnceLock::into_inner).collect()
}

/// Calls `work` on up to so many threads, and waits for them. It is not generic, so it is compiled once.
fn on_threads(wanted: usize, has_tasks: &dyn Fn() -> bool, work: &(dyn Fn() + Sync)) {
    /// Over all the calls, since a task may start threads of its own.
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    if wanted <= 1 {
        return work();
    }
    let others = RUNNING.fetch_add(wanted, Relaxed);
    let allowed = room_for_threads(others + wanted).saturating_sub(others);
    thread::scope(|scope| {
        // With far more threads than cores, the tasks are gone before most have started.
        let spawn = |_| {
            let builder = has_tasks().then(|| thread::Builder::new().stack_size(STACK_BYTES))?;
            builder.spawn_scoped(scope, work).ok()
        };
        let helpers: Vec<_> = (0..allowed).map_while(spawn).collect();
        // This thread works only if there is no other. Otherwise a helper that was started on this
        // core would wait behind it for some milliseconds.
        if helpers.is_empty() {
            work();
        }
        let results: Vec<_> = helpers.into_iter().map(|helper| helper.join()).collect();
        RUNNING.fetch_sub(wanted, Relaxed);
        results
            .into_iter()
            .for_each(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    });
}
