//! Ctrl-C.

use super::console::{Console, OutputOptions};
use super::failure::{Failure, Status};
use crate::engine::reaper;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this is set, Ctrl-C only raises the flag in it.
static DIVERTED: Mutex<Option<Arc<AtomicBool>>> = Mutex::new(None);

fn diverted() -> MutexGuard<'static, Option<Arc<AtomicBool>>> {
    DIVERTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that Ctrl-C cuts short through a flag, and says whether it did.
pub fn stoppable<R>(work: impl FnOnce(&Arc<AtomicBool>) -> R) -> (R, bool) {
    let stop = Arc::default();
    let outer = diverted().replace(Arc::clone(&stop));
    let result = work(&stop);
    *diverted() = outer;
    (result, stop.load(SeqCst))
}

/// Makes Ctrl-C tidy up and end the program at once, whatever it is waiting for.
pub fn exit_on_ctrl_c(options: OutputOptions) {
    // Without the handler, the system's own ends the program with the same status.
    let _ = ctrlc::set_handler(move || {
        if let Some(stop) = &*diverted() {
            return stop.store(true, SeqCst);
        }
        INTERRUPTED.store(true, SeqCst);
        super::bar::clear();
        Console::new(options).fail(&Failure::new(Status::Interrupted, "interrupted"));
        reaper::shut_down();
        std::process::exit(Status::Interrupted.code().into());
    });
}

/// Leaves the last word to the handler. An engine that it has just killed has not crashed.
pub fn wait_if_interrupted() {
    while INTERRUPTED.load(SeqCst) {
        std::thread::park();
    }
}
