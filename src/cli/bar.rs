//! The progress bar on the screen. It is global so that Ctrl-C and messages can move it away.

use indicatif::ProgressBar;
use std::sync::{Mutex, MutexGuard, PoisonError};

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen.
pub fn clear() {
    if let Some(bar) = shown().take() {
        bar.finish_and_clear();
    }
}

/// Hides the bar while `write` prints.
pub fn suspend(write: impl FnOnce()) {
    match &*shown() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
