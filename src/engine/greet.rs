//! Greets a new process of an engine whose protocol is known.

use super::process::{Process, Received};
use super::profile::Manner;
use super::{Cause, Greeting, Spec};
use std::time::{Duration, Instant};

/// How long an engine may take to change its mode. It may drop the lines that come meanwhile.
pub const MODE_CHANGE: Duration = Duration::from_millis(300);

/// Says what a GUI would say first.
pub fn greet(
    process: &mut Process,
    greeting: Greeting,
    manner: Manner,
    spec: &Spec,
) -> Result<(), Cause> {
    let timeout = spec.base_timeout();
    match greeting {
        Greeting::Uci => {
            manner.send(process, "uci");
            match await_line(process, manner.uciok_wait, is_uciok) {
                Ok(()) | Err(Cause::Hang(_)) => {}
                Err(cause) => return Err(cause),
            }
            send_options(process, manner, spec);
            for line in ["isready", "ucinewgame", "isready"] {
                manner.send(process, line);
                if line == "isready" && manner.mark.is_some() {
                    await_mark(process, manner, timeout)?;
                }
            }
        }
        Greeting::Xboard => {
            ["xboard", "protover 2", "new"].into_iter().for_each(|line| manner.send(process, line));
        }
        Greeting::Console(word) => {
            process.send(word);
            std::thread::sleep(MODE_CHANGE);
        }
        Greeting::None => {}
    }
    // So that its banner is not mixed with its first answer.
    if greeting != Greeting::Uci && manner.mark.is_some() {
        manner.ask_for_mark(process);
        await_mark(process, manner, timeout)?;
    }
    Ok(())
}

pub fn send_options(process: &mut Process, manner: Manner, spec: &Spec) {
    for (name, value) in &spec.options {
        manner.send(process, &format!("setoption name {name} value {value}"));
    }
}

pub fn is_uciok(line: &str) -> bool {
    line.trim_end().to_lowercase().ends_with("uciok")
}

pub fn await_mark(process: &mut Process, manner: Manner, timeout: Duration) -> Result<(), Cause> {
    await_line(process, timeout, |line| manner.is_mark(line))
}

fn await_line(
    process: &mut Process,
    timeout: Duration,
    is_awaited: impl Fn(&str) -> bool,
) -> Result<(), Cause> {
    let deadline = Instant::now() + timeout;
    loop {
        match process.listen(deadline)? {
            Received::Line(text) if is_awaited(&text) => return Ok(()),
            Received::Line(_) | Received::Aside(_) => {}
            Received::Nothing => return Err(Cause::Hang(timeout)),
            Received::Exit(status) => return Err(Cause::Crash(status)),
        }
    }
}
