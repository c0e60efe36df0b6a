//! Runs a suite on the user's engine, in several processes.

use super::{Job, Ledger};
use crate::check::engine::{Engine, Oracle, Profile, Query};
use crate::count::{Monitor, for_each_index};
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// An engine that fails this many times running is not going to recover.
const MOST_TROUBLES_IN_A_ROW: usize = 20;

/// Makes the ledger's checks. After trouble, an engine is started again for the next check.
pub fn run_on_engine(ledger: &Ledger<'_>, profile: &Profile, processes: usize, monitor: &Monitor) {
    let jobs = ledger.jobs();
    monitor.begin(jobs.iter().map(Job::weight).fold(0, u64::saturating_add));
    let (idle, troubles) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let Ok(()) = for_each_index::<Infallible>(jobs.len(), processes, |index| {
        let job = &jobs[index];
        if ledger.wants(job) {
            let mut engine = idle().pop().unwrap_or_else(|| Engine::new(profile));
            match engine.ask(&Query::by_fen(&job.case.position, job.check.depth), job.check.nodes) {
                Ok(answer) => {
                    troubles.store(0, Relaxed);
                    ledger.record(job, answer.total.into());
                }
                Err(trouble) => {
                    ledger.record_trouble(job, trouble.to_string());
                    if troubles.fetch_add(1, Relaxed) + 1 >= MOST_TROUBLES_IN_A_ROW {
                        ledger.stop();
                    }
                }
            }
            idle().push(engine);
        }
        monitor.advance(job.weight());
        Ok(())
    });
}
