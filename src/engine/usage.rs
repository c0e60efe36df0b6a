//! Processor time, on all threads. Only the difference between two readings means anything.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// That of this process.
pub fn own_cpu_seconds() -> Option<f64> {
    let us = sysinfo::get_current_pid().ok()?;
    processes(ProcessesToUpdate::Some(&[us])).process(us).map(seconds)
}

/// That of all the processes below this one, running or ended. So it does not matter whether an
/// engine stands behind a wrapper, or starts anew for each count.
#[cfg(unix)]
pub fn engines_cpu_seconds() -> Option<f64> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let (us, system) = (sysinfo::get_current_pid().ok()?, processes(ProcessesToUpdate::All));
    let parent = |id: &sysinfo::Pid| system.process(*id)?.parent();
    // The list is not read in one instant, so its parents could form a circle.
    let ancestors = |it: &Process| std::iter::successors(it.parent(), parent).take(64);
    let is_ours = |it: &&Process| ancestors(it).any(|id| id == us);
    let running: f64 = system.processes().values().filter(is_ours).map(seconds).sum();
    let ended = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    Some(running + (ended.user_time() + ended.system_time()).num_microseconds() as f64 / 1e6)
}

/// The same from the job that the reaper has put us in, with all that we start.
#[cfg(windows)]
pub fn engines_cpu_seconds() -> Option<f64> {
    use std::ptr::null_mut;
    use windows_sys::Win32::System::JobObjects::*;
    let mut job = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    let (class, bytes) = (JobObjectBasicAccountingInformation, size_of_val(&job) as u32);
    #[allow(unsafe_code, reason = "it writes no more than `bytes` to `job`")]
    let is_known = unsafe {
        QueryInformationJobObject(null_mut(), class, (&raw mut job).cast(), bytes, null_mut()) != 0
    };
    let all = is_known.then_some((job.TotalUserTime + job.TotalKernelTime) as f64 / 1e7);
    Some(all? - own_cpu_seconds()?)
}

fn processes(which: ProcessesToUpdate<'_>) -> System {
    let (mut system, wanted) = (System::new(), ProcessRefreshKind::nothing().with_cpu());
    system.refresh_processes_specifics(which, false, wanted.without_tasks());
    system
}

fn seconds(process: &Process) -> f64 {
    process.accumulated_cpu_time() as f64 / 1000.0
}
