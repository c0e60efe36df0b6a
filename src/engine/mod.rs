//! The link to another engine. Perft is no part of UCI, so each engine has its own way.

mod dialect;
mod error;
mod log;
mod probe;
mod process;
pub mod reaper;
mod transcript;

pub use dialect::Dialect;
pub use error::{Cause, EngineError};
pub use log::Log;

use crate::chess::{Position, Variant};
use crate::debug::{NoAnswer, Objection, PerftSource, Query};
use crate::text::output::{Answer, Layout, Line};
use process::{Process, Received};
use std::time::{Duration, Instant};

/// Unless the user sets a timeout, an answer may take this long, and a second more for each so many nodes.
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
    /// The name that it gave itself, or else that of its program.
    pub fn name_or_program(&self) -> String {
        let program = std::path::Path::new(&self.spec.words[0]).file_name().unwrap_or_default();
        self.name.clone().unwrap_or_else(|| program.to_string_lossy().into_owned())
    }

    /// Whether each answer costs the start of a process.
    pub fn restarts_each_time(&self) -> bool {
        self.dialect.is_one_shot() || !(self.layout.ends_with_total || self.synchronises)
    }

    /// Why the engine should not be asked about a position, if there is a reason.
    pub fn objection(&self, position: &Position, allow_unreachable: bool) -> Option<Objection> {
        if position.variant() == Variant::Chess960 && !self.plays_chess960 {
            Some(Objection::Chess960)
        } else if !allow_unreachable && !position.is_ordinary() {
            Some(Objection::Unreachable)
        } else {
            None
        }
    }
}

/// An engine that starts when it is first needed, and again after any error.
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
    ) -> Result<Answer, Cause> {
        let Profile { spec, dialect, layout, synchronises, .. } = self.profile;
        let deadline = Instant::now() + timeout;
        let listen = |process: &mut Process| match process.listen(deadline)? {
            Received::Line(line) => Ok(line),
            Received::Nothing => Err(Cause::Hang(timeout)),
            Received::Exit(status) => Err(Cause::Crash(status)),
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
                Err(Cause::Crash(status)) if awaits_exit && (status.success() || totals > 0) => {
                    break;
                }
                received => received?,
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
        layout.read(&lines).ok_or(Cause::Gibberish)
    }

    /// `nodes` is the true count, from which to judge how long the answer may take.
    pub fn count(&mut self, query: &Query, nodes: u128) -> Result<Answer, EngineError> {
        debug_assert!(query.depth > 0, "many engines hang or crash at depth 0");
        let Profile { spec, dialect, .. } = self.profile;
        let allowance = Duration::from_secs_f64((nodes as f64 / SLOWEST_NODES_PER_SECOND).min(1e8));
        let about = |error: EngineError| EngineError { query: Some(query.to_string()), ..error };
        let is_new = self.process.is_none();
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::start(&dialect.command(&spec.words, query), &spec.log)
                .map_err(|cause| about(cause.into()))?,
        };
        let answer = self.converse(
            &mut process,
            is_new,
            query,
            spec.timeout.unwrap_or(BASE_TIMEOUT + allowance),
        );
        let answer = answer.map_err(|cause| about(process.error(cause)))?;
        process.forget();
        self.process = (!self.profile.restarts_each_time()).then_some(process);
        Ok(answer)
    }
}

impl PerftSource for Engine<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        self.count(query, nodes).map_err(|error| NoAnswer::Failed(Box::new(error)))
    }

    fn takes_moves(&self) -> bool {
        self.profile.takes_moves
    }

    fn plays_chess960(&self) -> bool {
        self.profile.plays_chess960
    }

    fn objection(&self, position: &Position, allow_unreachable: bool) -> Option<Objection> {
        self.profile.objection(position, allow_unreachable)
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
