//! Questions to an engine whose ways are known.

use super::greet::{await_mark, greet};
use super::process::{Process, Received};
use super::transcript::GRACE;
use super::{Cause, EngineError, Greeting, Profile};
use crate::chess::Variant;
use crate::debug::{Abilities, NoAnswer, PerftSource, Query, Reset};
use crate::text::output::{Answer, Line, Shown};
use std::sync::PoisonError;
use std::time::{Duration, Instant};

/// The least time between two requests for a mark.
const MOMENT: Duration = Duration::from_millis(1);

/// An engine that starts when it is first needed, and again after any error.
pub struct Engine<'a> {
    profile: &'a Profile,
    process: Option<Process>,
    variant: Variant,
    reset: Reset,
    /// The query whose position the process has.
    last: Option<Query>,
    /// The time from the last query to its answer.
    pub last_seconds: f64,
    /// Replaces the usual wait for an answer.
    pub(super) patience: Option<Duration>,
    /// Another position, to be set up just before each real one and in the same write.
    pub(super) decoy: Option<Query>,
}

/// What is sent before the command that counts.
#[derive(Clone, Copy)]
struct Preamble {
    sets_position: bool,
    shows_board: bool,
}

impl<'a> Engine<'a> {
    pub fn new(profile: &'a Profile) -> Engine<'a> {
        Engine {
            profile,
            process: profile.running.lock().unwrap_or_else(PoisonError::into_inner).take(),
            variant: Variant::Standard,
            reset: profile.reset,
            last: None,
            last_seconds: 0.0,
            patience: None,
            decoy: None,
        }
    }

    /// `nodes` is the true count, from which to judge how long the answer may take.
    pub fn count(&mut self, query: &Query, nodes: u128) -> Result<Answer, EngineError> {
        self.count_with_lines(query, nodes).map(|(answer, _)| answer)
    }

    pub(super) fn count_with_lines(
        &mut self,
        query: &Query,
        nodes: u128,
    ) -> Result<(Answer, Vec<String>), EngineError> {
        let preamble = Preamble { sets_position: true, shows_board: false };
        let was_running = self.process.is_some() && self.reset != Reset::NewProcess;
        match self.exchange(query, preamble, nodes) {
            // It may have died of the last query, as by dividing its nodes by a time of 0.
            Err(EngineError { cause: Cause::Crash(_), .. }) if was_running => {
                self.exchange(query, preamble, nodes)
            }
            outcome => outcome,
        }
    }

    pub(super) fn speaks_uci(&self) -> bool {
        self.profile.template.greeting() == Greeting::Uci
    }

    /// The answer, and all the lines that came with it.
    fn exchange(
        &mut self,
        query: &Query,
        preamble: Preamble,
        nodes: u128,
    ) -> Result<(Answer, Vec<String>), EngineError> {
        debug_assert!(query.depth > 0, "many engines hang or crash at depth 0");
        let Profile { spec, program, template, manner, counts_below_moves, .. } = self.profile;
        let timeout =
            self.patience.filter(|_| spec.timeout.is_none()).unwrap_or(spec.timeout_for(nodes));
        let about = |error: EngineError| EngineError { query: Some(query.to_string()), ..error };
        let sent = query.at_depth(query.depth - u32::from(*counts_below_moves));

        let is_spent = preamble.sets_position && self.reset == Reset::NewProcess;
        let running = self.process.take().filter(|_| !is_spent);
        let is_new = running.is_none();
        let start = || {
            Process::start(&template.command(program, &sent), manner.counts_on_stderr, &spec.log)
        };
        let mut process = running.map_or_else(start, Ok).map_err(|cause| about(cause.into()))?;
        self.last = None;
        let mut converse = || {
            if is_new {
                self.variant = Variant::Standard;
                greet(&mut process, template.greeting(), *manner, spec)?;
            }
            self.prepare(&mut process, &sent, preamble);
            self.listen(&mut process, &sent, timeout)
        };
        let reply = converse().map_err(|cause| about(process.error(cause)))?;
        process.forget();
        if process.takes_input() {
            (self.process, self.last) = (Some(process), Some(query.clone()));
        }
        Ok(reply)
    }

    fn prepare(&mut self, process: &mut Process, query: &Query, preamble: Preamble) {
        let Profile { spec, template, manner, says_startpos, .. } = self.profile;
        let mut send = |line: &str| manner.send(process, line);
        if preamble.sets_position {
            let is_uci = template.greeting() == Greeting::Uci;
            if is_uci
                && std::mem::replace(&mut self.variant, query.position.variant()) != self.variant
            {
                let is_on = self.variant == Variant::Chess960;
                send(&format!("setoption name UCI_Chess960 value {is_on}"));
            }
            if self.reset == Reset::NewGame {
                send(if is_uci { "ucinewgame" } else { "new" });
            }
            let setup = |query| template.setup_lines(query, *says_startpos);
            match self.decoy.as_ref().filter(|_| !setup(query).is_empty()) {
                Some(decoy) => send(&[setup(decoy), setup(query)].concat().join("\n")),
                None => setup(query).iter().for_each(|line| send(line)),
            }
        }
        spec.show.iter().filter(|_| preamble.shows_board).for_each(|line| send(line));
    }

    /// Has it count, and listens to the end of its answer.
    fn listen(
        &mut self,
        process: &mut Process,
        query: &Query,
        timeout: Duration,
    ) -> Result<(Answer, Vec<String>), Cause> {
        let Profile { template, layout, manner, .. } = self.profile;
        let (start, awaits_exit) = (Instant::now(), self.profile.answers_at_exit());
        template.count_line(query).iter().for_each(|line| manner.send(process, line));
        // An engine that counts on another thread might put its `readyok` in the middle of a line.
        let asks_first = !(manner.flushes && layout.ends_with_total);
        if template.is_one_shot() {
            process.close_input();
        } else if awaits_exit {
            process.dismiss();
        } else if asks_first {
            manner.ask_for_mark(process);
        }
        let (target, mut texts, mut lines) = (query.target(), Vec::new(), Vec::new());
        let is_banner = |text: &str| {
            !manner.is_mark(text) && self.profile.banner.iter().any(|it| it == text.trim_end())
        };
        let (mut totals, mut has_ready) = (0, false);
        let is_whole = |totals, has_ready| match layout.ends_with_total {
            true => totals == layout.totals_due(query.depth),
            false => has_ready && !awaits_exit,
        };
        while !is_whole(totals, has_ready) {
            // If the mark has overtaken a count, the total may stay in a buffer until the next one.
            let is_overtaken = has_ready && asks_first && !awaits_exit;
            let wait =
                if is_overtaken { timeout.min(start.elapsed() * 5 / 4 + MOMENT) } else { timeout };
            let text = match process.listen(start + wait)? {
                Received::Nothing if wait < timeout => {
                    manner.ask_for_mark(process);
                    has_ready = false;
                    continue;
                }
                // With no total to check them by, its lines must not be mixed with others.
                Received::Line(text) if !layout.has_total() && is_banner(&text) => continue,
                Received::Line(text) => text,
                Received::Aside(_) => continue,
                Received::Nothing => return Err(Cause::Hang(timeout)),
                // A crash after the whole answer loses nothing.
                Received::Exit(status)
                    if awaits_exit
                        && (status.success()
                            || (totals > 0 && totals == layout.totals_due(query.depth))) =>
                {
                    break;
                }
                Received::Exit(status) => return Err(Cause::Crash(status)),
            };
            let is_excuse = |last: &String| last.starts_with("info string");
            if text.trim_end() == "bestmove 0000" && texts.last().is_some_and(is_excuse) {
                return Err(Cause::RefusedPosition);
            }
            has_ready |= manner.is_mark(&text);
            lines.push(Line::parse(text.trim_end().trim_end_matches("readyok"), &target));
            texts.push(text);
            let joined = || Line::parse(&texts[texts.len() - 2..].join(" "), &target);
            if layout.is_line_broken(&lines, query.depth, joined) {
                lines.splice(lines.len() - 2.., [joined()]);
            }
            totals += usize::from(lines.last().is_some_and(|line| layout.is_total(line)));
        }
        self.last_seconds = start.elapsed().as_secs_f64();
        // What follows the total must not be taken for the start of the next answer.
        if manner.mark.is_some() && !awaits_exit && !has_ready {
            if !asks_first {
                manner.ask_for_mark(process);
            }
            if await_mark(process, *manner, GRACE).is_err() {
                process.dismiss();
            }
        }
        if layout.ends_with_total && totals < layout.totals_due(query.depth) {
            return Err(Cause::Gibberish);
        }
        if !layout.has_total() && layout.read(&lines).is_none() {
            return Err(Cause::Unclear);
        }
        // With no total and no moves, only a position with no moves is told from no answer at all.
        let is_blank = !layout.has_total() && !lines.iter().any(Line::is_move);
        let answer = layout
            .read(&lines)
            .filter(|_| !is_blank || query.depth <= 2 || target.count_moves() == 0);
        Ok((answer.ok_or(Cause::Gibberish)?, texts))
    }

    pub(super) fn shown(&mut self, query: &Query, sets_position: bool) -> Option<Shown> {
        // The answer to a small count marks the end of the drawing.
        let marker = query.at_depth(if self.profile.abilities.counts_depth_one { 1 } else { 2 });
        let preamble = Preamble { sets_position, shows_board: true };
        self.exchange(&marker, preamble, 0).ok().map(|(_, texts)| Shown::read(&texts))
    }
}

/// The next engine of this profile goes on with the process.
impl Drop for Engine<'_> {
    fn drop(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        if self.variant == Variant::Chess960 {
            self.profile.manner.send(&mut process, "setoption name UCI_Chess960 value false");
        }
        *self.profile.running.lock().unwrap_or_else(PoisonError::into_inner) = Some(process);
    }
}

impl PerftSource for Engine<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        self.count(query, nodes).map_err(|error| error.into_no_answer(query))
    }

    fn abilities(&self) -> Abilities {
        self.profile.abilities
    }

    fn count_again(&mut self, depth: u32) -> Option<Answer> {
        let query = self.last.as_ref()?.at_depth(depth);
        let preamble = Preamble { sets_position: false, shows_board: false };
        self.exchange(&query, preamble, 0).ok().map(|(answer, _)| answer)
    }

    fn show(&mut self, query: Option<&Query>) -> Option<Shown> {
        let asked = query.or(self.last.as_ref()).filter(|_| self.profile.shows_board)?.clone();
        self.shown(&asked, query.is_some())
    }

    fn set_reset(&mut self, reset: Reset) -> Reset {
        let earlier = std::mem::replace(&mut self.reset, reset.max(self.profile.reset));
        if self.profile.answers_at_exit() { Reset::NewProcess } else { earlier }
    }
}
