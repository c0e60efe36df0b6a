//! The link to another engine. Perft is no part of UCI, so each engine has its own way.

mod dialect;
mod hearing;
mod log;
pub mod output;
mod probe;
mod process;
mod query;
pub mod reaper;
mod tokens;
mod trouble;

pub use dialect::Dialect;
pub use log::Log;
pub use output::Answer;
pub use query::{Oracle, Query, Step};
pub use trouble::{Fault, Trouble};

use crate::chess::{Position, Variant};
use output::{Layout, Line};
use process::{Heard, Process};
use std::time::{Duration, Instant};

/// Without `--timeout`, an answer may take this long, and a second more for each so many nodes.
const BASE_TIMEOUT: Duration = Duration::from_secs(10);
const SLOWEST_NODES_PER_SECOND: f64 = 10_000.0;

/// What the user said about an engine.
#[derive(Clone)]
pub struct Spec {
    /// The program and its arguments. There is at least one word.
    pub words: Vec<String>,
    pub dialect: Option<Dialect>,
    /// UCI options, as names and values.
    pub options: Vec<(String, String)>,
    pub timeout: Option<Duration>,
    pub log: Log,
}

/// What the probe found out about it.
#[derive(Clone)]
pub struct Profile {
    pub spec: Spec,
    /// The name that it gave itself.
    pub name: Option<String>,
    pub dialect: Dialect,
    pub layout: Layout,
    pub plays_chess960: bool,
    pub takes_moves: bool,
    /// Whether it answers `isready`.
    synchronises: bool,
}

impl Profile {
    /// Whether each answer costs the start of a process.
    pub fn restarts_each_time(&self) -> bool {
        self.dialect.is_one_shot() || !(self.layout.ends_with_total || self.synchronises)
    }

    /// Why the engine should not be asked about a position, if there is a reason.
    pub fn objection(&self, position: &Position, allow_unreachable: bool) -> Option<&'static str> {
        if position.variant() == Variant::Chess960 && !self.plays_chess960 {
            Some("the engine does not play Chess960")
        } else if !allow_unreachable && !position.is_ordinary() {
            Some(
                "impossible checks or material, on which a sound engine may fail (--unreachable asks anyway)",
            )
        } else {
            None
        }
    }
}

/// An engine that starts when it is first needed, and again after any trouble.
pub struct Engine<'a> {
    profile: &'a Profile,
    process: Option<Process>,
    variant: Variant,
    /// The time from the last query to its answer.
    pub last_seconds: f64,
}

impl<'a> Engine<'a> {
    pub fn new(profile: &'a Profile) -> Engine<'a> {
        Engine { profile, process: None, variant: Variant::Standard, last_seconds: 0.0 }
    }

    fn converse(
        &mut self,
        process: &mut Process,
        is_new: bool,
        query: &Query,
        timeout: Duration,
    ) -> Result<Answer, Fault> {
        let Profile { spec, dialect, layout, synchronises, .. } = self.profile;
        let deadline = Instant::now() + timeout;
        let listen = |process: &mut Process| match process.listen(deadline)? {
            Heard::Line(line) => Ok(line),
            Heard::Nothing => Err(Fault::Hang(timeout)),
            Heard::Exit(status) => Err(Fault::Crash(status)),
        };
        if is_new {
            self.variant = Variant::Standard;
            spec.greet(*dialect, process);
            if *synchronises {
                process.send("isready");
                while !is_ready(&listen(process)?) {}
            }
        }
        if dialect.is_uci()
            && std::mem::replace(&mut self.variant, query.position.variant()) != self.variant
        {
            process.send(&format!(
                "setoption name UCI_Chess960 value {}",
                self.variant == Variant::Chess960
            ));
        }

        let start = Instant::now();
        dialect.lines(query).iter().for_each(|line| process.send(line));
        let awaits_exit = self.profile.restarts_each_time();
        if awaits_exit {
            if !dialect.is_one_shot() {
                process.send("quit");
            }
            process.close_input();
        } else if !layout.ends_with_total {
            process.send("isready");
        }
        let (target, mut lines, mut totals) = (query.target(), Vec::new(), 0);
        loop {
            let text = match listen(process) {
                Err(Fault::Crash(status)) if awaits_exit && (status.success() || totals > 0) => {
                    break;
                }
                heard => heard?,
            };
            let line = Line::parse(&text, &target);
            totals += usize::from(layout.is_total(&line));
            lines.push(line);
            let is_whole = if layout.ends_with_total {
                totals == layout.totals_due(query.depth)
            } else {
                is_ready(&text)
            };
            if is_whole && !awaits_exit {
                break;
            }
        }
        self.last_seconds = start.elapsed().as_secs_f64();
        layout.read(&lines).ok_or(Fault::Gibberish)
    }
}

impl Oracle for Engine<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, Trouble> {
        debug_assert!(query.depth > 0, "many engines hang or crash at depth 0");
        let Profile { spec, dialect, .. } = self.profile;
        let allowance = Duration::from_secs_f64((nodes as f64 / SLOWEST_NODES_PER_SECOND).min(1e8));
        let about = |trouble: Trouble| Trouble { query: Some(query.to_string()), ..trouble };
        let is_new = self.process.is_none();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&dialect.command(&spec.words, query), &spec.log)
                .map_err(|fault| about(fault.into()))?,
        };
        let answer = self.converse(
            &mut process,
            is_new,
            query,
            spec.timeout.unwrap_or(BASE_TIMEOUT + allowance),
        );
        let answer = answer.map_err(|fault| about(process.trouble(fault)))?;
        process.forget();
        self.process = (!self.profile.restarts_each_time()).then_some(process);
        Ok(answer)
    }

    fn takes_moves(&self) -> bool {
        self.profile.takes_moves
    }

    fn is_person(&self) -> bool {
        false
    }
}

impl Spec {
    fn greet(&self, dialect: Dialect, process: &mut Process) {
        if dialect.is_uci() {
            process.send("uci");
            for (name, value) in &self.options {
                process.send(&format!("setoption name {name} value {value}"));
            }
        }
    }
}

fn is_ready(line: &str) -> bool {
    line.trim_end().ends_with("readyok")
}
