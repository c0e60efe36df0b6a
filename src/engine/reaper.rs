//! On Unix, makes sure that no engine outlives us, nor anything that an engine has started.
//!
//! Each engine leads a process group, which is killed as a whole. But a program that is itself
//! killed cannot tidy up. So a small second process, the reaper, is told of each group through a
//! pipe. However we end, the pipe closes, and the reaper kills the groups that are left.

use std::collections::BTreeSet;
use std::io::{self, BufRead, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The hidden command that runs [`serve`].
pub const COMMAND: &str = "reap-engines";

struct Registry {
    groups: BTreeSet<u32>,
    reaper: Option<Child>,
    is_closed: bool,
}

static REGISTRY: Mutex<Registry> =
    Mutex::new(Registry { groups: BTreeSet::new(), reaper: None, is_closed: false });

fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    /// If there is no reaper, we still kill the groups ourselves on every orderly exit.
    fn tell(&mut self, sign: char, group: u32) {
        if let Some(pipe) = self.reaper.as_mut().and_then(|reaper| reaper.stdin.as_mut()) {
            let _ = pipe.write_all(format!("{sign}{group}\n").as_bytes());
        }
    }
}

/// Starts a command in a group of its own, under watch.
pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut registry = registry();
    if registry.is_closed {
        return Err(io::ErrorKind::Interrupted.into());
    }
    if cfg!(unix) && registry.reaper.is_none() {
        registry.reaper = start_reaper().ok();
    }
    let child = in_own_group(command).spawn()?;
    registry.groups.insert(child.id());
    registry.tell('+', child.id());
    Ok(child)
}

/// Ends a child of [`spawn`], with its group.
pub fn kill(child: &mut Child) {
    kill_group(child.id());
    let _ = child.kill(); // It may well have ended already.
    let _ = child.wait();
    let mut registry = registry();
    registry.groups.remove(&child.id());
    registry.tell('-', child.id());
}

/// Kills every group, lets no new one start, and waits for the reaper to go.
pub fn shut_down() {
    let mut registry = registry();
    registry.is_closed = true;
    registry.groups.iter().copied().for_each(kill_group);
    if let Some(mut reaper) = registry.reaper.take() {
        let _ = reaper.wait(); // This closes its pipe first.
    }
}

/// The reaper's whole life.
pub fn serve(pipe: impl BufRead) {
    let mut groups = BTreeSet::new();
    for line in pipe.lines().map_while(Result::ok) {
        match line.split_at_checked(1).map(|(sign, group)| (sign, group.parse())) {
            Some(("+", Ok(group))) => groups.insert(group),
            Some(("-", Ok(group))) => groups.remove(&group),
            _ => return,
        };
    }
    groups.into_iter().for_each(kill_group);
}

fn start_reaper() -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(COMMAND).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    in_own_group(&mut command).spawn()
}

fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn kill_group(group: u32) {
    // To the system, group 1 means every process.
    #[cfg(unix)]
    if let Some(group) =
        i32::try_from(group).ok().filter(|&id| id > 1).and_then(rustix::process::Pid::from_raw)
    {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}
