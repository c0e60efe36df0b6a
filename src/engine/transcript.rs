//! Listens to an engine whose ways are not known yet, and decides when it has said all it will.
//!
//! `isready`, `ping` or the end of its input follows the query as a mark. But an engine may count on
//! another thread and obey the mark early, so the mark is sent late, and silence has the last word.

use super::manner::is_complaint;
use super::process::{GRACE, Process, Received};
use super::{Cause, Profile};
use crate::chess::text::Uci;
use crate::debug::{Query, right_divide};
use crate::text::output::{Answer, Layout, Line};
use std::time::{Duration, Instant};

/// The silence that ends an answer which looks whole.
const SETTLE: Duration = Duration::from_millis(100);

/// How long an engine may be silent.
pub struct Waits {
    /// Before the mark is sent.
    pub before_mark: Duration,
    /// Until it obeys the mark.
    pub for_mark: Duration,
    /// After it has obeyed.
    pub after_mark: Duration,
    /// Whatever it prints meanwhile.
    pub for_all: Duration,
}

/// What has become of the mark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Unsent,
    Sent,
    Obeyed,
}

/// What an engine said after one query.
pub struct Transcript<'a> {
    profile: &'a Profile,
    query: &'a Query,
    waits: Waits,
    /// The right divide.
    ours: Vec<(Uci, u128)>,
    lines: Vec<Line>,
    /// When the last line came that looks like an answer.
    answered_at: Option<Instant>,
    /// Whether a total has come that is right, or is the sum of the lines.
    has_total: bool,
    pub has_refused: bool,
    /// Whether its standard error looks like an answer.
    pub answers_on_stderr: bool,
    /// Whether it had answered before the mark was sent.
    pub flushes: bool,
    /// Whether it is ready for another query.
    pub is_in_step: bool,
}

impl<'a> Transcript<'a> {
    pub fn new(profile: &'a Profile, query: &'a Query, waits: Waits) -> Transcript<'a> {
        Transcript {
            profile,
            query,
            waits,
            ours: right_divide(query),
            lines: Vec::new(),
            answered_at: None,
            has_total: false,
            has_refused: false,
            answers_on_stderr: false,
            flushes: false,
            is_in_step: false,
        }
    }

    fn expected(&self) -> i128 {
        self.ours.iter().map(|share| share.1 as i128).sum()
    }

    /// Sends the query, and listens to the end.
    pub fn record(&mut self, process: &mut Process) -> Result<(Layout, Answer), Cause> {
        let Profile { template, manner, .. } = self.profile;
        let count_line = template.count_line(self.query);
        manner.send(process, template.setup_lines(self.query).iter().chain(&count_line));
        let (start, mut phase) = (Instant::now(), Phase::Unsent);
        let mut since = start;
        if template.is_one_shot() {
            process.dismiss();
            phase = Phase::Sent;
        }
        let ending = loop {
            match process.listen(Instant::now() + SETTLE / 10) {
                Ok(Received::Line(text)) => {
                    if phase == Phase::Sent && manner.is_mark(&text) {
                        (phase, since) = (Phase::Obeyed, Instant::now());
                    }
                    self.take(text.trim_end().trim_end_matches("readyok"), count_line.as_deref())?;
                }
                Ok(Received::Aside(text)) => {
                    let line = Line::parse(&text, &self.query.position);
                    self.answers_on_stderr |=
                        line.is_move() || line.mentions(self.expected()) || line.names_nodes();
                }
                Ok(Received::Nothing) => {}
                Ok(Received::Exit(status)) if status.success() => break Cause::Gibberish,
                Ok(Received::Exit(status)) => break Cause::Crash(status),
                Err(flood) => break flood,
            }
            match phase {
                _ if start.elapsed() > self.waits.for_all => break Cause::Hang(self.waits.for_all),
                _ if !self.has_waited(phase, since, process.traced_at) => continue,
                Phase::Unsent if manner.mark.is_some() => {
                    self.flushes = self.has_total;
                    manner.ask_for_mark(process);
                }
                Phase::Unsent => {
                    self.flushes = self.answered_at.is_some();
                    let is_whole =
                        self.has_total && self.learn().is_some_and(|it| it.0.ends_with_total);
                    if is_whole || manner.flushes {
                        break Cause::Gibberish;
                    }
                    process.dismiss();
                }
                Phase::Sent => break Cause::Hang(start.elapsed()),
                Phase::Obeyed if self.answered_at.is_some() => break Cause::Gibberish,
                Phase::Obeyed => break Cause::Refusal,
            }
            (phase, since) = (Phase::Sent, Instant::now());
        };
        // A long banner fills a buffer, and so comes out though the answer does not.
        self.flushes &=
            manner.mark.is_some() || phase == Phase::Unsent || self.answered_at < Some(since);
        self.is_in_step =
            if manner.mark.is_some() { phase == Phase::Obeyed } else { process.takes_input() };
        // After a complaint about the command, a number is part of a help text or a drawing.
        if self.has_refused && !self.has_total && !self.lines.iter().any(Line::is_move) {
            return Err(Cause::Refusal);
        }
        let is_cut_short = matches!(ending, Cause::Crash(_) | Cause::Hang(_) | Cause::Flood);
        self.learn().filter(|(layout, _)| layout.has_total() || !is_cut_short).ok_or(ending)
    }

    /// Whether the phase that began at `since` has lasted long enough. A trace line ends a silence too.
    fn has_waited(&self, phase: Phase, since: Instant, traced_at: Option<Instant>) -> bool {
        let (is_done, has_mark) =
            (self.has_total || self.has_refused, self.profile.manner.mark.is_some());
        let silence = self.answered_at.max(traced_at).map_or(since, |at| at.max(since)).elapsed();
        let unless_begun = |wait: Duration| match self.answered_at {
            _ if is_done => SETTLE,
            Some(_) => wait.max(GRACE),
            None => wait,
        };
        match phase {
            Phase::Unsent if has_mark => is_done || since.elapsed() > self.waits.before_mark,
            Phase::Unsent => silence > unless_begun(self.waits.before_mark),
            Phase::Sent if is_done && !has_mark => silence > 3 * SETTLE,
            Phase::Sent => silence > self.waits.for_mark,
            // Lines that came before the mark, and none after it, are all that there will be.
            Phase::Obeyed if self.answered_at.is_some_and(|at| at < since) => {
                silence > if self.has_total { SETTLE / 2 } else { 3 * SETTLE }
            }
            Phase::Obeyed => silence > unless_begun(self.waits.after_mark),
        }
    }

    fn learn(&self) -> Option<(Layout, Answer)> {
        let layout = Layout::learn(&self.lines, self.query.depth, &self.ours)?;
        layout.read(&self.lines).map(|answer| (layout, answer))
    }

    fn take(&mut self, text: &str, count_line: Option<&str>) -> Result<(), Cause> {
        let lower = text.to_lowercase();
        let is_thought =
            lower.starts_with("info") && [" pv ", " score "].iter().any(|it| lower.contains(it));
        if (is_thought && !self.has_total)
            || (lower.starts_with("bestmove") && self.answered_at.is_none())
        {
            return Err(Cause::Search);
        }
        let verb = count_line.and_then(|line| line.split(' ').next());
        if is_complaint(text) && verb.is_some_and(|verb| lower.contains(verb)) {
            self.has_refused = true;
            return Ok(());
        }
        let line = Line::parse(text, &self.query.position);
        let is_known = count_line.is_some_and(|echo| lower.ends_with(echo))
            || self.profile.banner.iter().any(|it| it == text);
        let is_right = line.mentions(self.expected()) && !line.is_move();
        let is_answer = is_right || (line.looks_like_answer() && !is_known);
        let may_be_sum = !line.is_move() && line.has_number() && self.answered_at.is_some();
        self.lines.push(line);
        // Learning takes time, and no answer to the probe is long.
        let adds_up = may_be_sum
            && !self.has_total
            && self.lines.len() < 200
            && self.learn().is_some_and(|(layout, it)| layout.has_total() && it.adds_up());
        self.has_total |= is_right || adds_up;
        if is_answer || adds_up {
            self.answered_at = Some(Instant::now());
        }
        Ok(())
    }
}
