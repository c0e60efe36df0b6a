//! One running engine, as lines in and lines out, with limits on time and size.

use super::log::Log;
use super::reaper;
use super::shell::command_line;
use super::{Cause, EngineError};
use crate::chess::Variant;
use crate::debug::Query;
use crate::text::output::{MAX_LINE_BYTES, MAX_LINES};
use crate::trace;
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// How long a running engine may be silent before a small answer.
pub const GRACE: Duration = Duration::from_millis(1500);
/// How many lines are kept to show with a failure.
const REMEMBERED: usize = 12;
/// Far more trace lines than any small count gives.
const MAX_TRACE_LINES: usize = 1_000_000;
const POLL: Duration = Duration::from_millis(20);
/// How long an engine has to obey `quit`, and perhaps save something, before it is killed.
const FAREWELL: Duration = Duration::from_millis(250);

/// Its standard output and its standard error.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Streams {
    #[default]
    Apart,
    /// They share one pipe, which keeps their lines in order.
    Joined,
}

/// What waiting for a line came to.
pub enum Received {
    Line(String),
    /// A line of its standard error, while that is kept apart.
    Aside(String),
    Nothing,
    Exit(ExitStatus),
}

pub struct Process {
    /// The one that it has been told to play.
    pub variant: Variant,
    child: Child,
    started: Instant,
    events: Receiver<Received>,
    log: Log,
    lines_received: usize,
    /// Whether trace lines have come by its standard output, in step with its answers.
    traces_in_step: bool,
    /// When its latest trace line came.
    pub traced_at: Option<Instant>,

    exchange: VecDeque<String>,
    stderr: VecDeque<String>,
}

impl Process {
    pub fn start(words: &[String], streams: Streams, log: &Log) -> Result<Process, Cause> {
        let cannot_start = |error| Cause::CannotStart(words[0].clone(), error);
        let mut command = Command::new(&words[0]);
        let (stdout, writer) = std::io::pipe().map_err(cannot_start)?;
        let stderr = match streams {
            Streams::Joined => writer.try_clone().map_err(cannot_start)?.into(),
            Streams::Apart => Stdio::piped(),
        };
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(writer).stderr(stderr);
        // Python would otherwise hold back its answers when it writes to a pipe.
        command.env("PYTHONUNBUFFERED", "1").env_remove(trace::SWITCH);
        command.envs(log.wants_trace().then_some((trace::SWITCH, "1")));
        let child = reaper::spawn(&mut command).map_err(cannot_start)?;
        let (sender, events) = sync_channel(256);
        let mut process = Process {
            variant: Variant::Standard,
            child,
            started: Instant::now(),
            events,
            log: log.clone(),
            lines_received: 0,
            traces_in_step: false,
            traced_at: None,
            exchange: VecDeque::new(),
            stderr: VecDeque::new(),
        };
        forward(stdout, Received::Line, sender.clone()).map_err(cannot_start)?;
        if let Some(stderr) = process.child.stderr.take() {
            forward(stderr, Received::Aside, sender).map_err(cannot_start)?;
        }
        process.remember('$', &command_line(words));
        Ok(process)
    }

    /// If the engine has gone, that shows when its answer is awaited.
    pub fn send(&mut self, line: &str) {
        line.split('\n').for_each(|line| self.remember('>', line));
        self.lines_received = 0;
        if let Some(pipe) = &mut self.child.stdin {
            let _ = pipe.write_all(format!("{line}\n").as_bytes());
        }
    }

    /// Drops the evidence of a query that went well.
    pub fn forget(&mut self) {
        self.exchange.clear();
        self.stderr.clear();
    }

    /// Tells it in each of the usual ways that nothing more will come.
    pub fn dismiss(&mut self) {
        if self.child.stdin.is_some() {
            self.send("quit");
            self.send("exit");
        }
        self.close_input();
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn takes_input(&mut self) -> bool {
        self.child.stdin.is_some() && matches!(self.child.try_wait(), Ok(None))
    }

    /// Takes the trace lines that may still be on their way by its standard error, up to the first pause.
    /// If lines are due, it waits longer for the first.
    pub fn await_trace(&mut self, is_due: bool) {
        let deadline = Instant::now() + GRACE;
        // One that is ending will not be waited for again, and its pipes close at once.
        let is_ending = self.log.wants_trace() && !self.takes_input();
        let pause = if is_ending { GRACE / 3 } else { Duration::from_millis(3) };
        let mut wait = if is_due { GRACE / 3 } else { pause };
        while self.log.wants_trace() && !self.traces_in_step && Instant::now() < deadline {
            let Ok(received) = self.events.recv_timeout(wait) else { return };
            if !matches!(self.admit(received), Ok(Received::Line(_) | Received::Aside(_))) {
                wait = pause;
            }
        }
    }

    /// The next line that it prints, other than those of a trace.
    pub fn listen(&mut self, deadline: Instant) -> Result<Received, Cause> {
        let mut ended_at = None;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let is_drained = match self.events.recv_timeout(left.min(POLL)) {
                Ok(received) => match self.admit(received)? {
                    Received::Nothing => continue,
                    received => return Ok(received),
                },
                Err(silence) => silence == RecvTimeoutError::Disconnected,
            };
            // Something that the engine started may keep the pipes open, so an exit is
            // believed after a further spell of silence.
            let mut is_long_gone = || ended_at.get_or_insert(Instant::now()).elapsed() > 25 * POLL;
            match self.child.try_wait() {
                Ok(Some(status)) if is_drained || is_long_gone() => {
                    return Ok(Received::Exit(status));
                }
                _ if is_drained => std::thread::sleep(Duration::from_micros(300)),
                _ => {}
            }
        }
        Ok(Received::Nothing)
    }

    fn admit(&mut self, received: Received) -> Result<Received, Cause> {
        if let Received::Line(line) | Received::Aside(line) = &received
            && trace::is_trace_line(line)
        {
            let is_in_step = matches!(received, Received::Line(_));
            self.traces_in_step |= is_in_step;
            self.traced_at = Some(Instant::now());
            self.log.write(self.child.id(), if is_in_step { '<' } else { '!' }, line);
            let is_flood = self.log.keep_trace(line.clone()) > MAX_TRACE_LINES;
            return if is_flood {
                Err(Cause::TraceFlood(MAX_TRACE_LINES))
            } else {
                Ok(Received::Nothing)
            };
        } else if let Received::Line(line) = &received {
            self.remember('<', line);
            self.lines_received += 1;
        } else if let Received::Aside(line) = &received {
            self.remember('!', line);
        }
        if self.lines_received > MAX_LINES { Err(Cause::Flood) } else { Ok(received) }
    }

    /// Passes over its lines up to the one that is awaited.
    pub fn await_line(
        &mut self,
        timeout: Duration,
        is_awaited: impl Fn(&str) -> bool,
    ) -> Result<(), Cause> {
        let deadline = Instant::now() + timeout;
        loop {
            match self.listen(deadline)? {
                Received::Line(text) if is_awaited(&text) => return Ok(()),
                Received::Line(_) | Received::Aside(_) => {}
                Received::Nothing => return Err(Cause::Hang(timeout)),
                Received::Exit(status) => return Err(Cause::Crash(status)),
            }
        }
    }

    /// All that it prints, and whether it then ended well. It has `timeout` in all, and may be
    /// silent for `pause` after a line.
    pub fn read_to_end(
        &mut self,
        timeout: Duration,
        pause: Duration,
    ) -> (Vec<String>, Result<(), Cause>) {
        let (end, mut lines) = (Instant::now() + timeout, Vec::new());
        let mut deadline = end;
        loop {
            match self.listen(deadline) {
                Ok(Received::Line(line)) => {
                    lines.push(line.trim_end().to_owned());
                    deadline = end.min(Instant::now() + pause);
                }
                Ok(Received::Aside(_)) => {}
                Ok(Received::Nothing) => return (lines, Err(Cause::Hang(timeout))),
                Ok(Received::Exit(status)) if status.success() => return (lines, Ok(())),
                Ok(Received::Exit(status)) => return (lines, Err(Cause::Crash(status))),
                Err(flood) => return (lines, Err(flood)),
            }
        }
    }

    /// Whether these words are among the last of its standard error.
    pub fn has_said(&self, words: &str) -> bool {
        self.stderr.iter().any(|line| line.contains(words))
    }

    /// The cause, with the evidence.
    pub fn error(&self, cause: Cause, query: &Query) -> EngineError {
        let (exchange, stderr) = (self.exchange.clone().into(), self.stderr.clone().into());
        EngineError { cause, query: Some(query.to_string()), exchange, stderr }
    }

    fn remember(&mut self, sign: char, line: &str) {
        self.log.write(self.child.id(), sign, line);
        let shown: String = line.chars().take(200).collect();
        let (lines, line) = if sign == '!' {
            (&mut self.stderr, shown)
        } else {
            (&mut self.exchange, format!("{sign} {shown}"))
        };
        lines.push_back(line);
        if lines.len() > REMEMBERED {
            // The cause of a crash may stand above a backtrace or below it, so stderr keeps both ends.
            lines.remove(if sign == '!' { REMEMBERED / 2 } else { 0 });
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.takes_input() {
            self.dismiss();
            let _ = self.await_line(FAREWELL, |_| false);
        }
        reaper::kill(&mut self.child);
    }
}

/// Starts a thread that turns a pipe into events, until either end goes away.
fn forward(
    pipe: impl Read + Send + 'static,
    event: fn(String) -> Received,
    sender: SyncSender<Received>,
) -> std::io::Result<()> {
    let mut reader = BufReader::new(pipe);
    let pump = move || {
        let mut bytes = Vec::new();
        while reader
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .is_ok_and(|count| count > 0)
        {
            let text = String::from_utf8_lossy(&bytes);
            if text
                .trim_end_matches(['\r', '\n'])
                .split('\r')
                .any(|line| sender.send(event(line.to_owned())).is_err())
            {
                return;
            }
            bytes.clear();
        }
    };
    std::thread::Builder::new().spawn(pump).map(drop)
}
