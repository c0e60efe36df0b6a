//! Listens to an engine whose ways are not known yet, and decides when it has said all it will.
//!
//! Nothing marks the end of such an answer but silence. A short silence is trusted only when the
//! answer already looks whole, so that a busy machine makes the probe slower and not wrong.

use super::process::{Process, Received};
use super::{Cause, Dialect, is_ready};
use crate::debug::Query;
use crate::perft::perft;
use crate::text::output::Line;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The silence that ends an answer which looks whole.
const SETTLE: Duration = Duration::from_millis(100);
/// How long an answer may follow a complaint about the command.
const AFTERTHOUGHT: Duration = Duration::from_millis(400);
/// The silence that ends any other answer. It also ends hope once the engine has said that it is
/// ready again, since it may be counting on another thread.
pub const GRACE: Duration = Duration::from_millis(1500);

const COMPLAINTS: [&str; 5] = ["unknown", "illegal", "invalid", "error", "unrecogni"];

/// What an engine said after one query.
pub struct Transcript {
    pub query: Query,
    pub lines: Vec<Line>,
    /// The name that it gave itself.
    pub name: Option<String>,
    pub has_chess960_option: bool,
    /// The right total.
    pub expected: i128,
    dialect: Dialect,
    /// Lines that are known to be no answer.
    noise: Vec<Line>,
    /// The sum of the moves' counts, once there is a move.
    sum: Option<i128>,
    /// Whether a line gave the right total, or the sum of the moves before it.
    has_total: bool,
    /// Whether it said `uciok`, so that a `readyok` is sure to come.
    speaks_uci: bool,
    ready_at: Option<Instant>,
    answered_at: Option<Instant>,
    refused_at: Option<Instant>,
}

impl Transcript {
    pub fn new(dialect: Dialect, query: &Query, noise: Vec<Line>) -> Transcript {
        Transcript {
            lines: Vec::new(),
            name: None,
            has_chess960_option: false,
            expected: perft(&query.position, query.depth) as i128,
            dialect,
            query: query.clone(),
            noise,
            sum: None,
            has_total: false,
            speaks_uci: false,
            ready_at: None,
            answered_at: None,
            refused_at: None,
        }
    }

    /// Listens to the end. `Ok` holds the cause to report if the lines turn out to hold no answer.
    pub fn listen(
        &mut self,
        process: &mut Process,
        timeout: Duration,
        enough: &AtomicBool,
    ) -> Result<Cause, Cause> {
        let start = Instant::now();
        let ending = loop {
            match process.listen(Instant::now() + SETTLE / 4)? {
                Received::Line(text) => self.take(&text)?,
                Received::Exit(status) if status.success() => break Cause::Gibberish,
                Received::Exit(status) => break Cause::Crash(status),
                Received::Nothing => {}
            }
            if self.is_over() {
                break if self.lines.len() > 1 { Cause::Gibberish } else { Cause::Refusal };
            }
            if start.elapsed() > timeout || enough.load(Relaxed) {
                break Cause::Hang(timeout);
            }
        };
        if self.has_refused() { Err(Cause::Refusal) } else { Ok(ending) }
    }

    /// Whether it answered `isready`.
    pub fn synchronises(&self) -> bool {
        self.ready_at.is_some()
    }

    /// Whether the total is right, or is the stated sum of the moves. Otherwise it is either the
    /// count of a faulty engine or some other number.
    pub fn is_proof(&self) -> bool {
        self.has_total || self.sum == Some(self.expected)
    }

    fn take(&mut self, text: &str) -> Result<(), Cause> {
        let (now, lower) = (Instant::now(), text.trim_end().to_lowercase());
        if lower.starts_with("bestmove") || (lower.starts_with("info") && lower.contains(" pv ")) {
            return Err(Cause::Search);
        }
        let verb = self.dialect.verb();
        let complains = COMPLAINTS.iter().any(|word| lower.contains(word));
        if complains && lower.contains(verb) && !self.dialect.is_one_shot() {
            self.refused_at.get_or_insert(now);
            return Ok(());
        }
        if let Some((_prompt, name)) = text.split_once("id name ") {
            self.name.get_or_insert(name.trim().to_owned());
        }
        self.has_chess960_option |= lower.contains("option name uci_chess960");
        if lower.ends_with("uciok") {
            // All so far was the greeting.
            (self.lines, self.sum, self.has_total, self.answered_at) = Default::default();
            self.speaks_uci = true;
            return Ok(());
        }

        let line = Line::parse(text, &self.query.position);
        self.sum = line.added_to(self.sum);
        self.has_total |=
            line.mentions(self.expected) || self.sum.is_some_and(|sum| line.mentions(sum));
        let is_echo = lower.ends_with(&format!("{verb} {}", self.query.depth));
        if is_ready(text) {
            self.ready_at.get_or_insert(now);
        } else if self.has_total
            || (line.looks_like_answer() && !is_echo && !self.noise.contains(&line))
        {
            self.answered_at = Some(now);
        }
        self.lines.push(line);
        Ok(())
    }

    /// After a complaint about the command, a number is part of a help text or a drawing.
    fn has_refused(&self) -> bool {
        self.refused_at.is_some() && !self.is_proof()
    }

    fn is_over(&self) -> bool {
        let has_passed =
            |since: Option<Instant>, wait| since.is_some_and(|since| since.elapsed() > wait);
        if self.has_refused() {
            has_passed(self.refused_at, AFTERTHOUGHT)
        } else if self.answered_at.is_none() {
            has_passed(self.ready_at, GRACE)
        } else {
            let owes_readyok = self.speaks_uci && self.ready_at.is_none();
            let looks_whole = (self.has_total && !owes_readyok) || self.ready_at > self.answered_at;
            !self.dialect.is_one_shot()
                && has_passed(self.answered_at, if looks_whole { SETTLE } else { GRACE })
        }
    }
}
