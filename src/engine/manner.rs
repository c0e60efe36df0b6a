//! How an engine takes lines and gives them back, and the greeting that a new process gets.

use super::process::{Process, Streams};
use super::{Cause, Greeting};
use std::time::Duration;

/// How long an engine may take to change its mode. It may drop the lines that come meanwhile.
pub const MODE_CHANGE: Duration = Duration::from_millis(300);
const PAUSE: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub streams: Streams,
    /// How long to wait for its `uciok`. That is short, since it may stay in a buffer. An engine
    /// that needs pauses gets this time to start, even if it never says the word.
    pub uciok_wait: Duration,
    /// How it shows that it has dealt with all that it was sent, if it has a way.
    pub mark: Option<Mark>,
    /// Whether an answer comes unprompted. Otherwise it stays in a buffer until the mark or the end.
    pub flushes: bool,
    /// Whether it loses a line that comes right after another, as when each gets a new reader.
    pub needs_pauses: bool,
}

/// A line that it prints on request, and so marks the end of an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Readyok,
    /// xboard's answer to `ping`.
    Pong,
    /// That it does not know `isready`.
    Complaint,
}

impl Manner {
    pub fn send(self, process: &mut Process, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            process.send(line.as_ref());
            if self.needs_pauses {
                std::thread::sleep(PAUSE);
            }
        }
    }

    pub fn ask_for_mark(self, process: &mut Process) {
        self.send(process, [if self.mark == Some(Mark::Pong) { "ping 1" } else { "isready" }]);
    }

    pub fn is_mark(self, line: &str) -> bool {
        match self.mark {
            Some(Mark::Complaint) => line.contains("isready"),
            Some(Mark::Pong) => line.trim_end().ends_with("pong 1"),
            Some(Mark::Readyok) | None => is_readyok(line),
        }
    }

    /// Asks for the mark, if it has one, and waits for it.
    pub fn synchronise(self, process: &mut Process, timeout: Duration) -> Result<(), Cause> {
        if self.mark.is_none() {
            return Ok(());
        }
        self.ask_for_mark(process);
        process.await_line(timeout, |line| self.is_mark(line))
    }

    /// Says what a GUI would say first. `options` are the lines that set UCI options.
    pub fn greet(
        self,
        process: &mut Process,
        greeting: Greeting,
        options: Vec<String>,
        timeout: Duration,
    ) -> Result<(), Cause> {
        match greeting {
            Greeting::Uci => {
                self.send(process, ["uci"]);
                match process.await_line(self.uciok_wait, is_uciok) {
                    Ok(()) | Err(Cause::Hang(_)) => self.send(process, options),
                    Err(cause) => return Err(cause),
                }
                self.synchronise(process, timeout)?;
                // An engine that cannot answer `isready` in time may still need to get it.
                let isready = self.mark.is_none().then_some("isready");
                self.send(process, [isready, Some("ucinewgame"), isready].into_iter().flatten());
            }
            Greeting::Xboard => self.send(process, ["xboard", "protover 2", "new"]),
            Greeting::Console(word) => {
                process.send(word);
                std::thread::sleep(MODE_CHANGE);
            }
            Greeting::None => {}
        }
        // So that its banner is not mixed with its first answer.
        self.synchronise(process, timeout)
    }
}

pub fn is_uciok(line: &str) -> bool {
    line.trim_end().to_lowercase().ends_with("uciok")
}

pub fn is_readyok(line: &str) -> bool {
    anstream::adapter::strip_str(line).to_string().trim_end().ends_with("readyok")
}

pub fn is_complaint(line: &str) -> bool {
    let words =
        ["unknown", "illegal", "invalid", "error", "unrecogni", "not recogni", "unsupported"];
    words.iter().any(|word| line.to_lowercase().contains(word))
}
