//! Tries one template on an engine.

use super::dialect::{CommandTemplate, POSITION_EPD, POSITION_FEN};
use super::greet::greet;
use super::handshake::Handshake;
use super::help::Help;
use super::process::Process;
use super::profile::{Manner, Mark};
use super::transcript::{GRACE, Transcript, Waits};
use super::{Cause, Dialect, EngineError, Greeting, Profile, Spec};
use crate::chess::Position;
use crate::debug::{Abilities, Query, Reset, position};
use crate::perft::perft;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const PROBE_DEPTH: u32 = 3;
/// Depth 3 of the probe gives a few hundred. The start position gives 8,902, or 197,281 if the
/// depth is counted below the moves, give or take some bugs.
const LIKE_THE_START: [Range<i128>; 2] = [6_000..30_000, 150_000..250_000];
/// How long a guess may be met with silence in the first round.
pub const BRIEF: Duration = Duration::from_millis(200);
/// No guess is begun later than this into its round, plus ten times what the engine takes to start.
const LONGEST: Duration = Duration::from_secs(45);

/// The state of the search for a template.
pub struct Probe<'a> {
    pub spec: &'a Spec,
    pub program: Vec<String>,
    /// When this round of guesses began.
    pub began: Instant,
    pub handshake: Handshake,
    /// A process that is ready for another guess, and how it has been greeted.
    pub running: Option<(Greeting, Process)>,
    /// In the second round, the usual templates get all the time that they may need.
    pub is_patient: bool,
    pub tried: Vec<CommandTemplate>,
    /// The first failure in each dialect.
    pub failures: Vec<(Dialect, EngineError)>,
    /// Whether the last guess got a number out of it, though not a count of the position.
    pub was_understood: bool,
    /// A number that has proved to be no count.
    pub noise: Option<i128>,
    /// The commands that are known to bring an answer, which is then worth waiting for.
    pub answering: Vec<&'static str>,
    pub help: Help,
    pub best: Option<Candidate>,
}

/// A template that got an answer which follows the position.
pub struct Candidate {
    pub profile: Profile,
    pub is_right: bool,
    /// Its total for the probe.
    pub total: i128,
}

impl Candidate {
    /// Higher is better. Lines that add up are a check on the reading, as a right total is.
    fn merit(&self) -> (bool, bool, bool) {
        let Abilities { takes_fen, lists_moves, .. } = self.profile.abilities;
        (takes_fen, self.is_right, lists_moves)
    }

    pub fn is_enough(&self) -> bool {
        self.profile.abilities.takes_fen && self.profile.abilities.lists_moves
    }
}

pub type Step = Result<(), EngineError>;

impl Probe<'_> {
    pub fn has(&self, test: impl Fn(&Candidate) -> bool) -> bool {
        self.best.as_ref().is_some_and(test)
    }

    /// Whether a template has been found that sets up a position.
    pub fn can_set_up(&self) -> bool {
        self.has(|best| best.profile.abilities.takes_fen)
    }

    /// Tries one template, and keeps it if it is the best so far. Only a bad command is an error.
    pub fn guess(&mut self, template: CommandTemplate) -> Step {
        self.was_understood = false;
        let dialect = template.dialect();
        let is_wanted =
            self.spec.dialect.is_none_or(|it| it == dialect || dialect == Dialect::Template);
        let longest = LONGEST.max(self.spec.base_timeout().saturating_mul(4));
        let is_late = self.began.elapsed().saturating_sub(10 * self.handshake.startup) > longest;
        if !is_wanted || is_late || self.tried.contains(&template) {
            return Ok(());
        }
        self.tried.push(template);
        let outcome = self.attempt(template, self.handshake.speaks_on_stderr);
        // An empty board gives 0 or 1, and then another way to set a position may help.
        match outcome.as_ref().map_err(|error| &error.cause) {
            Err(Cause::IgnoresPosition | Cause::SameNumber(..2)) => self.was_understood = true,
            Err(&Cause::SameNumber(number)) => self.noise = Some(number),
            _ => {}
        }
        match outcome {
            Ok(found) if self.has(|best| best.merit() >= found.merit()) => {}
            Ok(found) => self.best = Some(found),
            Err(error) if error.cause.is_bad_command() => return Err(error),
            Err(error) if self.failures.iter().all(|it| it.0 != dialect) => {
                self.failures.push((dialect, error));
            }
            Err(_) => {}
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        template: CommandTemplate,
        counts_on_stderr: bool,
    ) -> Result<Candidate, EngineError> {
        let mark = self.handshake.mark(template.greeting()).filter(|_| !template.is_one_shot());
        let is_last_hope = self.is_patient && self.spec.dialect.is_none();
        let needs_pauses = (self.handshake.needs_pauses || is_last_hope) && !template.is_one_shot();
        let flushes = self.handshake.flushes && !self.is_patient;
        let manner = Manner {
            counts_on_stderr,
            uciok_wait: self.handshake.uciok_wait,
            mark,
            flushes,
            needs_pauses,
        };
        let root =
            if template.takes_fen() { position(self.spec.probes.first) } else { Position::start() };
        let banner =
            if self.handshake.acts_alone { Vec::new() } else { self.handshake.banner.clone() };
        let mut transcript = Transcript::new(&Query::by_fen(&root, PROBE_DEPTH), &banner);
        let query = transcript.query.clone();
        let about = |process: &Process, cause| EngineError {
            query: Some(query.to_string()),
            ..process.error(cause)
        };

        let running =
            self.running.take().filter(|it| it.0 == template.greeting() && !template.is_one_shot());
        let waits = self.waits(template, mark.is_some() || running.is_some());
        let mut process = match running {
            Some((_, process)) => process,
            None => {
                let command = template.command(&self.program, &query);
                let mut process = Process::start(&command, counts_on_stderr, &self.spec.log)?;
                greet(&mut process, template.greeting(), manner, self.spec)
                    .map_err(|cause| about(&process, cause))?;
                process
            }
        };
        let reply = transcript.record(&mut process, template, manner, waits);
        let has_lines = reply.as_ref().is_ok_and(|(layout, it)| layout.has_total() && it.adds_up());
        if transcript.answers_on_stderr && !has_lines && !counts_on_stderr {
            drop(process);
            self.handshake.speaks_on_stderr = true;
            return self.attempt(template, true);
        }
        // A crash may come from the counters at the end of the FEN.
        let is_fatal = matches!(reply, Err(Cause::Crash(_))) && !self.handshake.acts_alone;
        if let (true, CommandTemplate::Commands { greeting, setup: POSITION_FEN, count, .. }) =
            (is_fatal, template)
        {
            let error = about(&process, reply.err().unwrap_or(Cause::Gibberish));
            drop(process);
            self.guess(CommandTemplate::commands(greeting, POSITION_EPD, count))?;
            return Err(error);
        }
        let reply = reply.and_then(|it| match self.noise {
            Some(noise) if noise == it.1.total => Err(Cause::SameNumber(noise)),
            _ => Ok(it),
        });
        self.handshake.flushes |= reply.is_ok() && transcript.flushes;
        let reply = reply.and_then(|(layout, answer)| {
            let nodes = answer.sum().unwrap_or(answer.total);
            let is_off =
                template.takes_fen() && LIKE_THE_START.iter().any(|it| it.contains(&nodes));
            let is_off = is_off && nodes != perft(&root, PROBE_DEPTH + 1) as i128;
            if is_off { Err(Cause::IgnoresPosition) } else { Ok((layout, answer)) }
        });
        let (layout, answer) = match reply {
            Ok(reply) => reply,
            Err(cause) => {
                let error = about(&process, cause);
                // `go` may have set a console thinking, or playing.
                let is_clean = mark == Some(Mark::Readyok)
                    || transcript.has_refused
                    || template.dialect() != Dialect::GoPerft;
                self.running =
                    (transcript.is_in_step && is_clean).then_some((template.greeting(), process));
                return Err(error);
            }
        };

        let mut profile = Profile {
            spec: self.spec.clone(),
            program: self.program.clone(),
            name: self.handshake.name.clone(),
            template,
            abilities: Abilities {
                takes_fen: template.takes_fen(),
                lists_moves: answer.moves.as_ref().is_some_and(|moves| !moves.is_empty()),
                ..Abilities::ALL
            },
            counts_below_moves: false,
            reset: Reset::Position,
            shows_board: false,
            says_startpos: false,
            has_wrong_total: false,
            banner: banner.clone(),
            layout,
            manner: Manner { flushes: transcript.flushes, ..manner },
            running: Mutex::new(None),
        };
        let evidence = about(&process, Cause::Gibberish);
        let goes_on = transcript.is_in_step;
        process.forget();
        profile.running =
            Mutex::new(Some(process).filter(|_| goes_on && !profile.answers_at_exit()));
        let patience = 2 * self.handshake.startup + 3 * GRACE;
        let total = profile.settle_total(&transcript.query, &answer, patience);
        let is_right = profile
            .verify(&transcript.query, total, patience)
            .map_err(|cause| EngineError { cause, ..evidence })?;
        let running = profile.running.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.running = running.take().map(|process| (template.greeting(), process));
        Ok(Candidate { profile, is_right, total })
    }

    fn waits(&self, template: CommandTemplate, has_started: bool) -> Waits {
        let startup = if has_started || self.handshake.acts_alone {
            Duration::ZERO
        } else {
            self.handshake.startup * 5 / 4
        };
        let timeout = self.spec.base_timeout();
        // An engine that does not know `go perft` seldom stays silent, so waiting costs little.
        let will_answer = matches!(template, CommandTemplate::Commands { count, .. } if self.answering.contains(&count));
        let is_likely = will_answer
            || self.is_patient
            || template.dialect() == Dialect::GoPerft && template.is_usual();
        Waits {
            before_mark: startup
                + if (self.is_patient || will_answer) && !self.handshake.synchronises {
                    GRACE
                } else {
                    BRIEF
                },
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
