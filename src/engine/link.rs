//! Questions to an engine whose ways are known.

use super::process::Process;
use super::reply::{self, Reply};
use super::unfinished::Gaps;
use super::{Cause, EngineError, Greeting, Profile};
use crate::chess::Variant;
use crate::count::{lock, map_on_threads};
use crate::debug::{Abilities, NoAnswer, PerftSource, Query, Reset};
use crate::perft::perft;
use crate::text::output::{Answer, Shown};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// The trace of an answer is awaited no longer than this, in case it never ends.
const MAX_LAG: Duration = Duration::from_secs(2);

/// An engine that starts when it is first needed, and again after any error.
pub struct Engine<'a> {
    profile: &'a Profile,
    process: Option<Process>,
    reset: Reset,
    /// The query whose position the process has.
    last: Option<Query>,
    /// For a probe, which waits less long than a real query.
    patience: Option<Duration>,
    /// How many processes may run at a time, where each query needs its own.
    pub workers: usize,
    /// The replies to queries that were put ahead of their turn.
    early: HashMap<String, Result<Reply, EngineError>>,
    garbled: HashMap<String, Vec<String>>,
    pub gaps: Gaps,
    /// When the wait for the trace of the last answer began.
    awaited_since: Option<Instant>,
}

/// The position that is counted from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Board {
    OfQuery,
    /// Whatever the engine has at present.
    AsItIs,
}

impl<'a> Engine<'a> {
    pub fn new(profile: &'a Profile) -> Engine<'a> {
        Engine {
            profile,
            process: lock(&profile.idle).take(),
            reset: profile.reset,
            last: None,
            patience: None,
            workers: 1,
            early: HashMap::new(),
            garbled: HashMap::new(),
            gaps: Gaps::default(),
            awaited_since: None,
        }
    }

    pub(super) fn with_patience(profile: &'a Profile, patience: Duration) -> Engine<'a> {
        let mut engine = Engine::new(profile);
        engine.patience = Some(patience);
        engine
    }

    /// `nodes` is the true count, from which to judge how long the answer may take.
    pub fn count(&mut self, query: &Query, nodes: u128) -> Result<Reply, EngineError> {
        let was_running = self.process.is_some() && self.reset != Reset::NewProcess;
        match self.exchange(query, Board::OfQuery, None, nodes) {
            // It may have died of the last query, as by dividing its nodes by a time of 0.
            Err(EngineError { cause: Cause::Crash(_), .. }) if was_running => {
                self.exchange(query, Board::OfQuery, None, nodes)
            }
            reply => reply,
        }
    }

    /// The next query gets a new process.
    pub fn end_process(&mut self) {
        self.process = None;
    }

    /// One query and its reply. `first` is sent just before the command that counts.
    pub(super) fn exchange(
        &mut self,
        query: &Query,
        board: Board,
        first: Option<&str>,
        nodes: u128,
    ) -> Result<Reply, EngineError> {
        debug_assert!(query.depth > 0, "many engines hang or crash at depth 0");
        let profile @ Profile { spec, manner, .. } = self.profile;
        let sent = query.at_depth(query.depth - u32::from(profile.counts_below_moves));
        let is_spent = board == Board::OfQuery && self.reset == Reset::NewProcess;
        let running = self.process.take().filter(|_| !is_spent);
        (self.last, self.awaited_since) = (None, None);
        let mut process = running.map_or_else(|| profile.start(&sent), Ok)?;
        spec.log.take_trace();
        if board == Board::OfQuery {
            self.set_position(&mut process, &sent);
        }
        manner.send(&mut process, first);
        let timeout = spec.timeout_for(nodes);
        let patience = spec.timeout.or(self.patience).unwrap_or(timeout);
        let reply = match profile.list {
            Some(_) => reply::list(profile, &mut process, &sent, timeout, self.patience),
            None => reply::counts(profile, &mut process, &sent, patience),
        };
        process.await_trace(false);
        let reply = reply.map_err(|cause| process.error(cause, query))?;
        process.forget();
        if process.takes_input() {
            (self.process, self.last) = (Some(process), Some(query.clone()));
        }
        Ok(reply)
    }

    fn set_position(&self, process: &mut Process, query: &Query) {
        let Profile { template, manner, .. } = self.profile;
        let (is_uci, variant) = (template.greeting == Greeting::Uci, query.position.variant());
        if is_uci && std::mem::replace(&mut process.variant, variant) != variant {
            let is_on = variant == Variant::Chess960;
            manner.send(process, [format!("setoption name UCI_Chess960 value {is_on}")]);
        }
        if self.reset == Reset::NewGame {
            manner.send(process, [if is_uci { "ucinewgame" } else { "new" }]);
        }
        manner.send(process, template.setup_lines(query));
    }

    /// What it prints for the command that shows its board.
    pub(super) fn shown(&mut self, query: &Query, board: Board) -> Option<Shown> {
        // The answer to a small count marks the end of the drawing.
        let marker = query.at_depth(if self.profile.abilities.counts_depth_one { 1 } else { 2 });
        let reply = self.exchange(&marker, board, Some(self.profile.spec.show.as_ref()?), 0);
        Some(Shown::read(&reply.ok()?.lines))
    }

    /// Whether a program that lists moves would answer another query than this one.
    fn would_ignore_part_of(&mut self, query: &Query) -> bool {
        let (profile, root) = (self.profile, query.prefix(0));
        // Read as moves of the later position, its SAN would seem to have changed.
        let is_untried = !query.moves.is_empty() && !self.gaps.has_taken_moves;
        let mut list =
            |query| Some(reply::moves(profile, &root, &self.count(query, 0).ok()?.lines));
        (query.depth > 1 && !profile.takes_depth())
            || (is_untried && list(query).is_some_and(|moves| Some(moves) == list(&root)))
    }
}

/// The next engine of this profile goes on with the process.
impl Drop for Engine<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            *lock(&self.profile.idle) = Some(process);
        }
    }
}

impl PerftSource for Engine<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        if self.profile.list.is_some() && self.would_ignore_part_of(query) {
            return Err(NoAnswer::Skipped);
        }
        match self.early.remove(&query.to_string()).unwrap_or_else(|| self.count(query, nodes)) {
            Ok(Reply { answer, garbled, .. }) => {
                self.gaps.has_taken_moves |= !query.moves.is_empty();
                self.garbled.insert(query.to_string(), garbled);
                Ok(answer)
            }
            Err(error) if self.gaps.explain(&error, query, self.profile) => Err(NoAnswer::Skipped),
            Err(error) => Err(error.into_no_answer(query)),
        }
    }

    fn abilities(&self) -> Abilities {
        self.profile.abilities
    }

    fn count_again(&mut self, depth: u32) -> Option<Answer> {
        let query = self.last.as_ref()?.at_depth(depth);
        self.exchange(&query, Board::AsItIs, None, 0).ok().map(|reply| reply.answer)
    }

    fn show(&mut self, query: Option<&Query>) -> Option<Shown> {
        let asked = query.or(self.last.as_ref()).filter(|_| self.profile.shows_board)?.clone();
        self.shown(&asked, if query.is_some() { Board::OfQuery } else { Board::AsItIs })
    }

    /// Starting a process is most of what a query costs, and several can start side by side.
    fn expect(&mut self, queries: &[Query]) {
        let (profile, batch) = (self.profile, &queries[..queries.len().min(self.workers)]);
        let is_new = |query: &Query| !self.early.contains_key(&query.to_string());
        if batch.len() > 1 && profile.answers_at_exit() && is_new(&batch[0]) {
            let ask = |query: &Query| {
                let nodes = perft(&query.target(), query.depth);
                (query.to_string(), Engine::new(profile).count(query, nodes))
            };
            self.early.extend(map_on_threads(batch, self.workers, ask));
        }
    }

    fn take_trace(&mut self) -> Vec<String> {
        self.profile.spec.log.take_trace()
    }

    fn await_trace(&mut self) -> Vec<String> {
        if self.awaited_since.get_or_insert_with(Instant::now).elapsed() > MAX_LAG {
            return Vec::new();
        }
        self.process.iter_mut().for_each(|it| it.await_trace(true));
        self.take_trace()
    }

    fn garbled(&self, query: &Query) -> &[String] {
        self.garbled.get(&query.to_string()).map_or(&[], Vec::as_slice)
    }

    fn set_reset(&mut self, reset: Reset) -> Reset {
        let earlier = std::mem::replace(&mut self.reset, reset.max(self.profile.reset));
        if self.profile.answers_at_exit() { Reset::NewProcess } else { earlier }
    }
}
