//! Tries one command template on an engine.

use super::dialect::{CommandTemplate, POSITION_EPD, POSITION_FEN};
use super::handshake::{Handshake, Protocol, Reaction};
use super::help::Help;
use super::manner::{Manner, Mark};
use super::process::{GRACE, Process, Streams};
use super::transcript::{Transcript, Waits};
use super::{Cause, Dialect, EngineError, Greeting, Profile, Spec, program};
use crate::chess::text::Uci;
use crate::count::lock;
use crate::debug::Query;
use crate::perft::perft;
use crate::text::output::Answer;
use std::ops::Range;
use std::time::{Duration, Instant};

const PROBE_DEPTH: u32 = 3;
/// Depth 3 of the probe gives a few hundred. The start position gives 8,902, or 197,281 if the
/// depth is counted below the moves, give or take some bugs.
const LIKE_THE_START: [Range<i128>; 2] = [6_000..30_000, 150_000..250_000];
/// How long a guess may be met with silence in the first round.
pub const BRIEF: Duration = Duration::from_millis(200);
/// No guess is begun later than this into its round, plus ten times what the engine takes to start.
const MAX_ROUND: Duration = Duration::from_secs(45);

/// The state of the search for a template.
pub struct Probe<'a> {
    pub spec: &'a Spec,
    pub program: Vec<String>,
    pub handshake: Handshake,
    pub help: Help,
    /// A process that is ready for another guess, and how it has been greeted.
    pub idle: Option<(Greeting, Process)>,
    /// When this round of guesses began.
    pub began: Instant,
    /// In the second round, the usual templates get all the time that they may need.
    pub is_patient: bool,
    pub tried: Vec<CommandTemplate>,
    /// The first failure in each dialect.
    pub failures: Vec<(Dialect, EngineError)>,
    /// A number that has proved to be no count.
    noise: Option<i128>,
    /// The commands that count, though not the position that was given. They are worth waiting for.
    pub answering: Vec<&'static str>,
    pub best: Option<Candidate>,
}

/// A template that got an answer which follows the position.
pub struct Candidate {
    pub profile: Profile,
    is_right: bool,
    /// Its total for the probe.
    pub total: i128,
}

impl Candidate {
    /// Higher is better. Lines are a check on the reading, as a right total is.
    fn merit(&self) -> (bool, bool, bool) {
        (self.profile.abilities.takes_fen, self.is_right, self.profile.abilities.lists_moves)
    }
}

/// What a guess shows about the next.
#[derive(PartialEq, Eq)]
pub enum Hint {
    /// It got a number, though not a count of the position, so another setup may help.
    TryOtherSetups,
    None,
}

impl<'a> Probe<'a> {
    pub fn new(spec: &'a Spec) -> Result<Probe<'a>, Cause> {
        Ok(Probe {
            spec,
            program: program::resolve(&spec.words)?,
            handshake: Handshake::default(),
            help: Help::default(),
            idle: None,
            began: Instant::now(),
            is_patient: false,
            tried: Vec::new(),
            failures: Vec::new(),
            noise: None,
            answering: Vec::new(),
            best: None,
        })
    }

    /// Tries one template, and keeps it if it is the best so far. Only a bad command is an error.
    pub fn guess(&mut self, template: CommandTemplate) -> Result<Hint, EngineError> {
        let dialect = template.dialect();
        let is_wanted =
            self.spec.dialect.is_none_or(|it| it == dialect || dialect == Dialect::Template);
        let longest = MAX_ROUND.max(self.spec.base_timeout().saturating_mul(4));
        let is_late = self.began.elapsed().saturating_sub(10 * self.handshake.startup) > longest;
        if !is_wanted || is_late || self.tried.contains(&template) {
            return Ok(Hint::None);
        }
        self.tried.push(template);
        let error = match self.attempt(template) {
            Ok(found) => {
                let earlier = self.best.take().filter(|best| best.merit() >= found.merit());
                self.best = earlier.or(Some(found));
                return Ok(Hint::None);
            }
            Err(error) if error.cause.is_bad_command() => return Err(error),
            Err(error) => error,
        };
        let has_crashed = matches!(error.cause, Cause::Crash(_));
        let hint = match error.cause {
            // An empty board gives 0 or 1.
            Cause::IgnoresPosition | Cause::SameNumber(..2) => Hint::TryOtherSetups,
            Cause::SameNumber(number) => {
                self.noise = Some(number);
                Hint::None
            }
            _ => Hint::None,
        };
        if self.failures.iter().all(|it| it.0 != dialect) {
            self.failures.push((dialect, error));
        }
        // A crash may come from the counters at the end of the FEN.
        if has_crashed && template.setup == POSITION_FEN && !self.is_script() {
            return self.guess(CommandTemplate { setup: POSITION_EPD, ..template });
        }
        Ok(hint)
    }

    pub fn is_script(&self) -> bool {
        self.handshake.protocol == Protocol::Script
    }

    /// The profile that the handshake suggests.
    fn draft(&self, template: CommandTemplate) -> Profile {
        let Handshake { name, banner, manner, reaction, .. } = &self.handshake;
        let (is_loop, is_last_hope) =
            (!template.is_one_shot(), self.is_patient && self.spec.dialect.is_none());
        Profile {
            name: name.clone(),
            banner: if self.is_script() { Vec::new() } else { banner.clone() },
            manner: Manner {
                mark: self.handshake.mark(template.greeting).filter(|_| is_loop),
                flushes: *reaction == Reaction::Prompt && !self.is_patient,
                needs_pauses: (manner.needs_pauses || is_last_hope) && is_loop,
                ..*manner
            },
            ..Profile::new(self.spec, &self.program, template)
        }
    }

    fn attempt(&mut self, template: CommandTemplate) -> Result<Candidate, EngineError> {
        let mut profile = self.draft(template);
        let (query, mark) =
            (Query::by_fen(&profile.probe_root(), PROBE_DEPTH), profile.manner.mark);
        let idle =
            self.idle.take().filter(|it| it.0 == template.greeting && !template.is_one_shot());
        let waits = self.waits(template, mark.is_some() || idle.is_some());
        let mut process = idle.map_or_else(|| profile.start(&query), |it| Ok(it.1))?;
        let mut transcript = Transcript::new(&profile, &query, waits);
        let roots = self.spec.log.roots_like(&query.position);
        let reply = transcript.record(&mut process);
        // Its trace shows that it counts, however wrong its numbers are.
        let is_traced = template.takes_fen() && self.spec.log.roots_like(&query.position) > roots;
        let Transcript { answers_on_stderr, flushes, is_in_step, has_refused, .. } = transcript;
        let is_whole = reply.as_ref().is_ok_and(|(layout, it)| layout.has_total() && it.adds_up());
        if answers_on_stderr && !is_whole && profile.manner.streams == Streams::Apart {
            drop(process);
            self.handshake.manner.streams = Streams::Joined;
            return self.attempt(template);
        }
        if flushes && reply.as_ref().is_ok_and(|(_, it)| Some(it.total) != self.noise) {
            self.handshake.reaction = Reaction::Prompt;
        }
        let answer;
        (profile.layout, answer) =
            match reply.and_then(|it| self.screen(&it.1, &query, template).map(|()| it)) {
                Ok(reply) => reply,
                Err(cause) => {
                    let error = process.error(cause, &query);
                    // `go` may have set a console thinking, or playing.
                    let is_clean = mark == Some(Mark::Readyok)
                        || has_refused
                        || template.dialect() != Dialect::GoPerft;
                    self.idle = (is_in_step && is_clean).then_some((template.greeting, process));
                    return Err(error);
                }
            };
        profile.manner.flushes = flushes;
        profile.abilities.lists_moves = answer.moves.as_ref().is_some_and(|it| !it.is_empty());
        let evidence = process.error(Cause::Gibberish, &query);
        process.forget();
        *lock(&profile.idle) = Some(process).filter(|_| is_in_step && !profile.answers_at_exit());
        let patience = 2 * self.handshake.startup + 3 * GRACE;
        let total = profile.settle_total(&query, &answer, patience);
        let is_right = match profile.verify(&query, total, patience) {
            Err(Cause::SameNumber(_) | Cause::IgnoresDepth) if is_traced => false,
            verdict => verdict.map_err(|cause| EngineError { cause, ..evidence })?,
        };
        self.idle = lock(&profile.idle).take().map(|process| (template.greeting, process));
        Ok(Candidate { profile, is_right, total })
    }

    /// Refuses an answer that is plainly no count of the query's position.
    fn screen(
        &self,
        answer: &Answer,
        query: &Query,
        template: CommandTemplate,
    ) -> Result<(), Cause> {
        let nodes = answer.sum().unwrap_or(answer.total);
        // A fault may make a count that large too, but then its moves are those of our pieces.
        let is_ours = |lines: &Vec<_>| {
            !lines.is_empty()
                && lines.iter().all(|(mv, _): &(Uci, _)| query.position.piece_at(mv.from).is_some())
        };
        let is_like_start = !answer.moves.as_ref().is_some_and(is_ours)
            && LIKE_THE_START.iter().any(|it| it.contains(&nodes))
            && nodes != perft(&query.position, PROBE_DEPTH + 1) as i128;
        match self.noise {
            Some(noise) if noise == answer.total => Err(Cause::SameNumber(noise)),
            _ if is_like_start && template.takes_fen() => Err(Cause::IgnoresPosition),
            _ => Ok(()),
        }
    }

    fn waits(&self, template: CommandTemplate, has_started: bool) -> Waits {
        let is_ready = has_started || self.is_script();
        let startup = if is_ready { Duration::ZERO } else { self.handshake.startup * 5 / 4 };
        let timeout = self.spec.base_timeout();
        let may_answer = self.is_patient || self.answering.contains(&template.count);
        // An engine that does not know `go perft` seldom stays silent, so waiting costs little.
        let is_likely = may_answer || template.dialect() == Dialect::GoPerft && template.is_usual();
        let is_slow = may_answer && !self.handshake.synchronises();
        Waits {
            before_mark: startup + if is_slow { GRACE } else { BRIEF },
            for_mark: if self.is_patient && template.is_one_shot() || self.spec.dialect.is_some() {
                timeout
            } else {
                timeout.min(2 * startup + GRACE * if self.is_patient { 2 } else { 1 })
            },
            for_all: timeout + 2 * startup + GRACE,
            after_mark: if is_likely { GRACE } else { BRIEF / 4 },
        }
    }
}
