//! Watching and stopping work that runs on other threads.

use super::PerftError;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Shared between the work and whoever watches it.
#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Monitor {
    /// A monitor that counts as cancelled once `flag` is set.
    pub fn cancelled_by(flag: Arc<AtomicBool>) -> Monitor {
        Monitor { cancelled: flag, ..Monitor::default() }
    }

    /// Fails once the work has been asked to stop.
    pub fn check(&self) -> Result<(), PerftError> {
        if self.cancelled.load(Relaxed) { Err(PerftError::Cancelled) } else { Ok(()) }
    }

    /// Begins a stretch of work of `total` steps.
    pub fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Records finished steps.
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }
}

/// For whoever watches.
#[cfg(feature = "internals")]
impl Monitor {
    /// The steps done, and the steps in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    /// Whether there is any work to tell of yet.
    pub fn has_begun(&self) -> bool {
        self.progress().1 > 0
    }

    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        let (done, total) = self.progress();
        done as f64 / total.max(1) as f64
    }
}
