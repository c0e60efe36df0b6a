//! Listens to an engine whose ways are not known yet, and decides when it has said all it will.
//!
//! `isready`, `ping` or the end of its input follows the query as a mark. But an engine may count on
//! another thread and obey the mark early, so the mark is sent late, and silence has the last word.

use super::Cause;
use super::dialect::CommandTemplate;
use super::process::{Process, Received};
use super::profile::Manner;
use crate::chess::text::Uci;
use crate::debug::Query;
use crate::perft::perft;
use crate::text::output::{Answer, Layout, Line};
use std::time::{Duration, Instant};

/// The silence that ends an answer which looks whole.
const SETTLE: Duration = Duration::from_millis(100);
/// The silence that ends one which does not.
pub const GRACE: Duration = Duration::from_millis(1500);

/// How long an engine may be silent.
#[derive(Clone, Copy)]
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

/// What an engine said after one query.
pub struct Transcript<'a> {
    pub query: Query,
    /// The right divide.
    pub ours: Vec<(Uci, u128)>,
    pub lines: Vec<Line>,
    /// Whether its standard error looks like an answer.
    pub answers_on_stderr: bool,
    /// Whether it had answered before the mark was sent.
    pub flushes: bool,
    /// Whether it is ready for another query.
    pub is_in_step: bool,
    pub has_refused: bool,
    /// Lines that are known to be no answer.
    banner: &'a [String],
    /// When the last line came that looks like an answer.
    answered_at: Option<Instant>,
    /// Whether a total has come that is right, or is the sum of the lines.
    has_total: bool,
}

impl<'a> Transcript<'a> {
    pub fn new(query: &Query, banner: &'a [String]) -> Transcript<'a> {
        let (position, below) = (&query.position, query.depth - 1);
        let share = |mv| (Uci::from(mv), perft(&position.after(mv), below));
        Transcript {
            query: query.clone(),
            ours: position.legal_moves().into_iter().map(share).collect(),
            lines: Vec::new(),
            answers_on_stderr: false,
            flushes: false,
            is_in_step: false,
            has_refused: false,
            banner,
            answered_at: None,
            has_total: false,
        }
    }

    pub fn expected(&self) -> i128 {
        self.ours.iter().map(|share| share.1 as i128).sum()
    }

    /// Sends the query, and listens to the end.
    pub fn record(
        &mut self,
        process: &mut Process,
        template: CommandTemplate,
        manner: Manner,
        waits: Waits,
    ) -> Result<(Layout, Answer), Cause> {
        let count_line = template.count_line(&self.query).unwrap_or_default();
        if template.is_one_shot() {
            process.dismiss();
        } else {
            template
                .setup_lines(&self.query, false)
                .iter()
                .for_each(|line| manner.send(process, line));
            manner.send(process, &count_line);
        }
        let (start, mut marked_at) = (Instant::now(), template.is_one_shot().then(Instant::now));
        let mut ready_at = None;
        let ending = loop {
            match process.listen(Instant::now() + SETTLE / 10) {
                Ok(Received::Line(text)) => {
                    ready_at = ready_at.or(manner.is_mark(&text).then(Instant::now));
                    self.take(text.trim_end().trim_end_matches("readyok"), &count_line)?;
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
            if start.elapsed() > waits.for_all {
                break Cause::Hang(waits.for_all);
            }
            if !self.has_waited(start, marked_at, ready_at, manner, waits) {
                continue;
            }
            match (marked_at, ready_at) {
                (None, _) if manner.mark.is_some() => {
                    self.flushes = self.has_total;
                    manner.ask_for_mark(process);
                }
                (None, _) => {
                    self.flushes = self.answered_at.is_some();
                    let is_whole =
                        self.has_total && self.learn().is_some_and(|it| it.0.ends_with_total);
                    if is_whole || manner.flushes {
                        break Cause::Gibberish;
                    }
                    process.dismiss();
                }
                (Some(_), None) => break Cause::Hang(start.elapsed()),
                (Some(_), Some(_)) if self.answered_at.is_some() => break Cause::Gibberish,
                (Some(_), Some(_)) => break Cause::Refusal,
            }
            marked_at = Some(Instant::now());
        };
        // A long banner fills a buffer, and so comes out though the answer does not.
        self.flushes &=
            manner.mark.is_some() || marked_at.is_none() || self.answered_at < marked_at;
        self.is_in_step =
            if manner.mark.is_some() { ready_at.is_some() } else { process.takes_input() };
        // After a complaint about the command, a number is part of a help text or a drawing.
        if self.has_refused && !self.has_total && !self.lines.iter().any(Line::is_move) {
            return Err(Cause::Refusal);
        }
        let is_cut_short = matches!(ending, Cause::Crash(_) | Cause::Hang(_) | Cause::Flood);
        self.learn().filter(|(layout, _)| layout.has_total() || !is_cut_short).ok_or(ending)
    }

    /// Whether it is time for the next step: sending the mark, or giving up on any more lines.
    fn has_waited(
        &self,
        start: Instant,
        marked_at: Option<Instant>,
        ready_at: Option<Instant>,
        manner: Manner,
        waits: Waits,
    ) -> bool {
        let is_done = self.has_total || self.has_refused;
        let silence = |since: Instant| self.answered_at.map_or(since, |at| at.max(since)).elapsed();
        let unless_begun = |wait: Duration| match self.answered_at {
            _ if is_done => SETTLE,
            Some(_) => wait.max(GRACE),
            None => wait,
        };
        match (marked_at, ready_at) {
            (None, _) if manner.mark.is_some() => is_done || start.elapsed() > waits.before_mark,
            (None, _) => silence(start) > unless_begun(waits.before_mark),
            (Some(marked), None) if is_done && manner.mark.is_none() => {
                silence(marked) > 3 * SETTLE
            }
            (Some(marked), None) => silence(marked) > waits.for_mark,
            // Lines that came before the mark, and none after it, are all that there will be.
            (_, Some(ready)) if self.answered_at.is_some_and(|at| at < ready) => {
                ready.elapsed() > if self.has_total { SETTLE / 2 } else { 3 * SETTLE }
            }
            (_, Some(ready)) => silence(ready) > unless_begun(waits.after_mark),
        }
    }

    fn learn(&self) -> Option<(Layout, Answer)> {
        let layout = Layout::learn(&self.lines, self.query.depth, &self.ours)?;
        layout.read(&self.lines).map(|answer| (layout, answer))
    }

    fn take(&mut self, text: &str, count_line: &str) -> Result<(), Cause> {
        let lower = text.to_lowercase();
        let is_thought =
            lower.starts_with("info") && [" pv ", " score "].iter().any(|it| lower.contains(it));
        if (is_thought && !self.has_total)
            || (lower.starts_with("bestmove") && self.answered_at.is_none())
        {
            return Err(Cause::Search);
        }
        let verb = count_line.split(' ').next().filter(|verb| !verb.is_empty());
        if is_complaint(text) && verb.is_some_and(|verb| lower.contains(verb)) {
            self.has_refused = true;
            return Ok(());
        }
        let line = Line::parse(text, &self.query.position);
        let is_echo = !count_line.is_empty() && lower.ends_with(count_line);
        let is_right = line.mentions(self.expected()) && !line.is_move();
        let is_answer = is_right
            || (line.looks_like_answer() && !is_echo && !self.banner.iter().any(|it| it == text));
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

pub fn is_complaint(text: &str) -> bool {
    let words =
        ["unknown", "illegal", "invalid", "error", "unrecogni", "not recogni", "unsupported"];
    words.iter().any(|word| text.to_lowercase().contains(word))
}
