//! The processor time of a process, on all its threads.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// What a running process has used so far.
pub fn cpu_seconds(process_id: u32) -> Option<f64> {
    let (mut system, id) = (System::new(), Pid::from_u32(process_id));
    let wanted = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
    Some(system.process(id)?.accumulated_cpu_time() as f64 / 1000.0)
}

/// The sum for all the processes of ours that have ended.
#[cfg(unix)]
pub fn ended_cpu_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

#[cfg(not(unix))]
pub fn ended_cpu_seconds() -> Option<f64> {
    None
}
