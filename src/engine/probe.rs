//! Finds the words that make an engine count.
//!
//! One process runs at a time, as an engine may take gigabytes. A UCI engine keeps the same one
//! throughout, unless a wrong guess starts a search.

use super::dialect::Phrasing;
use super::dialect::{
    ARGUMENTS, DIVIDE, DIVIDE_FLAGS, GO_PERFT, PERFT, POSITION_FEN, RARE_COUNTS, SETBOARD, SETUPS,
};
use super::habits::PROBE;
use super::hello::{Hello, greet};
use super::process::Process;
use super::profile::{BASE_TIMEOUT, Manner, Mark};
use super::transcript::{GRACE, Transcript, Waits};
use super::{Cause, Dialect, EngineError, Greeting, Profile, Spec, program};
use crate::chess::Position;
use crate::debug::{Abilities, Query, Reset, position};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const PROBE_DEPTH: u32 = 3;
/// Depth 3 of the probe gives a few hundred. The start position gives 8,902, give or take some bugs.
const LIKE_THE_START: std::ops::Range<i128> = 6_000..30_000;
/// How long a guess may be met with silence in the first round.
const BRIEF: Duration = Duration::from_millis(200);
/// No guess is begun later than this, plus ten times what the engine takes to start.
const LONGEST: Duration = Duration::from_secs(45);

struct Probe<'a> {
    spec: &'a Spec,
    program: Vec<String>,
    began: Instant,
    hello: Hello,
    /// A process that is ready for another guess, and how it has been greeted.
    running: Option<(Greeting, Process)>,
    /// In the second round, the usual phrasings get all the time that they may need.
    is_patient: bool,
    tried: Vec<Phrasing>,
    /// The first failure in each dialect.
    failures: Vec<(Dialect, EngineError)>,
    /// Whether the last guess got a number out of it, though not a count of the position.
    was_heard: bool,
    /// A number that has proved to be no count.
    noise: Option<i128>,
    best: Option<Candidate>,
}

/// A phrasing that got an answer which follows the position.
struct Candidate {
    profile: Profile,
    is_right: bool,
    /// Its total for the probe.
    total: i128,
}

impl Candidate {
    /// Higher is better. Lines that add up are a check on the reading, as a right total is.
    fn merit(&self) -> (bool, bool, bool) {
        let Abilities { takes_fen, lists_moves, .. } = self.profile.abilities;
        (takes_fen, self.is_right, lists_moves)
    }

    fn is_enough(&self) -> bool {
        self.profile.abilities.takes_fen && self.profile.abilities.lists_moves
    }
}

impl Spec {
    /// Finds how to ask the engine, and what it can do.
    pub fn probe(&self) -> Result<Profile, EngineError> {
        let mut probe = Probe {
            spec: self,
            program: program::resolve(&self.words)?,
            began: Instant::now(),
            hello: Hello::default(),
            running: None,
            is_patient: false,
            tried: Vec::new(),
            failures: Vec::new(),
            was_heard: false,
            noise: None,
            best: None,
        };
        if self.words.iter().any(|word| word.contains("{fen}")) {
            probe.is_patient = true;
            probe.guess(Phrasing::TEMPLATE)?;
        } else {
            probe.search()?;
        }
        let Some(Candidate { mut profile, total, .. }) = probe.best else {
            return Err(summarise(probe.failures));
        };
        let running = probe.running.filter(|it| it.0 == profile.phrasing.greeting());
        profile.running = Mutex::new(running.map(|it| it.1).filter(|_| !profile.answers_at_exit()));
        profile.learn_abilities(total, probe.hello.offers_chess960);
        Ok(profile)
    }
}

type Step = Result<(), EngineError>;

impl Probe<'_> {
    fn search(&mut self) -> Step {
        if self.spec.dialect != Some(Dialect::Script) {
            self.say_hello()?;
        }
        let Hello { says_uciok, synchronises, speaks_xboard, acts_alone, .. } = self.hello;
        let is_uci = says_uciok || synchronises;
        let first =
            if is_uci || !self.spec.options.is_empty() { Greeting::Uci } else { Greeting::None };
        let (xboard, console) = ((Greeting::Xboard, SETBOARD), (Greeting::None, POSITION_FEN));
        let doors = match (speaks_xboard, first) {
            (true, Greeting::None) => [xboard, console, (Greeting::None, SETBOARD), xboard],
            (_, Greeting::None) => [console, (Greeting::None, SETBOARD), xboard, console],
            _ => [(first, POSITION_FEN), console, (Greeting::None, SETBOARD), xboard],
        };
        let usual = |greeting| match greeting {
            Greeting::Uci => &[GO_PERFT, DIVIDE, PERFT][..],
            // There `go` starts a search.
            Greeting::Xboard => &[DIVIDE, PERFT],
            Greeting::None => &[DIVIDE, PERFT, GO_PERFT],
        };
        let scripts = &ARGUMENTS[..4];
        for is_patient in [false, true] {
            self.is_patient = is_patient || self.spec.dialect.is_some();
            if acts_alone && !is_uci {
                self.try_arguments(if is_patient { scripts } else { &ARGUMENTS })?;
            }
            let is_worth_patience =
                |door: &(Greeting, &str)| *door == doors[0] || (*door == xboard && !is_uci);
            for door in doors.iter().filter(|door| !is_patient || is_worth_patience(door)) {
                self.try_commands(door.0, door.1, usual(door.0))?;
            }
            if !is_patient {
                // A program that talks back is seldom a script.
                self.try_arguments(if self.hello.flushes { &[] } else { scripts })?;
                let found = self.best.as_ref().map(|best| best.profile.phrasing.greeting());
                self.try_commands(found.unwrap_or(doors[0].0), doors[0].1, &RARE_COUNTS)?;
                self.try_arguments(&ARGUMENTS)?;
                // A program that prompts for the FEN and the depth.
                if self.best.is_none() && !is_uci {
                    self.guess(Phrasing::commands(Greeting::None, "{fen}", "{depth}"))?;
                }
            } else if !is_uci {
                self.try_arguments(&scripts[..2])?;
            }
            if self.best.is_some() || self.spec.dialect.is_some() {
                break;
            }
            self.tried.clear();
        }
        Ok(())
    }

    fn say_hello(&mut self) -> Step {
        let timeout = self.spec.timeout.unwrap_or(BASE_TIMEOUT);
        self.greet_anew(5 * BRIEF, GRACE)?;
        if self.hello.speaks_on_stderr {
            self.greet_anew(5 * BRIEF, GRACE)?;
        }
        if !self.hello.has_reacted {
            // It is either slow to start, or a script that counts deeply by default.
            self.try_arguments(&ARGUMENTS[..2])?;
            if self.best.is_none() {
                self.tried.clear();
                self.greet_anew(timeout, GRACE)?;
                self.hello.acts_alone |= !self.hello.has_reacted;
            }
        }
        if self.hello.is_late {
            self.greet_anew(2 * self.hello.startup + 5 * BRIEF, timeout)?;
        }
        Ok(())
    }

    fn greet_anew(&mut self, patience: Duration, limit: Duration) -> Step {
        let speaks_on_stderr = self.hello.speaks_on_stderr;
        let mut process = Process::start(&self.program, speaks_on_stderr, &self.spec.log)?;
        self.hello = Hello::exchange(&mut process, self.spec, patience, limit);
        self.hello.speaks_on_stderr |= speaks_on_stderr;
        self.running = self.hello.synchronises.then_some((Greeting::Uci, process));
        Ok(())
    }

    fn has(&self, test: impl Fn(&Candidate) -> bool) -> bool {
        self.best.as_ref().is_some_and(test)
    }

    fn try_arguments(&mut self, forms: &[&'static str]) -> Step {
        for &words in forms {
            if !self.has(|best| best.profile.abilities.takes_fen) {
                self.guess(Phrasing::Arguments { words, flag: "" })?;
                for flag in DIVIDE_FLAGS.into_iter().filter(|_| words.contains('-')) {
                    if self.has(|best| best.profile.abilities.takes_fen && !best.is_enough()) {
                        self.guess(Phrasing::Arguments { words, flag })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Once a command counts, but not the position given, the other ways to set one are tried.
    fn try_commands(
        &mut self,
        greeting: Greeting,
        mut setup: &'static str,
        counts: &[&'static str],
    ) -> Step {
        for &count in counts {
            match self.best.as_ref().map(|best| (best, best.profile.phrasing)) {
                Some((best, _)) if best.is_enough() => break,
                // Only a command that lists the moves would be better, and it would be at hand.
                Some((best, Phrasing::Commands { greeting: known, setup: sets, .. }))
                    if best.profile.abilities.takes_fen =>
                {
                    let is_for_totals = count.contains("depth {") || count.contains("{fen}");
                    if known != greeting || is_for_totals {
                        continue;
                    }
                    setup = sets;
                }
                Some((best, _)) if best.profile.abilities.takes_fen => break,
                _ => {}
            }
            let own_setup = if count.contains("{fen}") { "" } else { setup };
            self.guess(Phrasing::commands(greeting, own_setup, count))?;
            if self.was_heard && !self.has(|best| best.profile.abilities.takes_fen) {
                let works = |best: &Candidate| matches!(best.profile.phrasing, Phrasing::Commands { count: known, .. } if known == count);
                let with_fen = format!("{count} {{fen}}");
                let own = RARE_COUNTS.iter().filter(|&&it| it == with_fen).map(|&it| ("", it));
                let (by_fen, from_start) = SETUPS.split_at(SETUPS.len() - 3);
                let others =
                    |setups: &'static [&'static str]| setups.iter().map(move |&it| (it, count));
                for (setup, count) in others(by_fen).chain(own).chain(others(from_start)) {
                    if !self.has(|best| works(best) || best.profile.abilities.takes_fen) {
                        self.guess(Phrasing::commands(greeting, setup, count))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Tries one phrasing, and keeps it if it is the best so far. Only a bad command is an error.
    fn guess(&mut self, phrasing: Phrasing) -> Step {
        self.was_heard = false;
        let dialect = phrasing.dialect();
        let is_wanted =
            self.spec.dialect.is_none_or(|it| it == dialect || dialect == Dialect::Template);
        let is_late = self.began.elapsed() > LONGEST + 10 * self.hello.startup;
        if !is_wanted || is_late || self.tried.contains(&phrasing) {
            return Ok(());
        }
        self.tried.push(phrasing);
        let outcome = self.attempt(phrasing, self.hello.speaks_on_stderr);
        // An empty board gives 0 or 1, and then another way to set a position may help.
        match outcome.as_ref().map_err(|error| &error.cause) {
            Err(Cause::IgnoresPosition | Cause::SameNumber(..2)) => self.was_heard = true,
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
        phrasing: Phrasing,
        counts_on_stderr: bool,
    ) -> Result<Candidate, EngineError> {
        let mark = self.hello.mark(phrasing.greeting()).filter(|_| !phrasing.is_one_shot());
        let needs_pauses =
            self.is_patient && self.spec.dialect.is_none() && !phrasing.is_one_shot();
        let flushes = self.hello.flushes && !self.is_patient;
        let manner = Manner {
            counts_on_stderr,
            greets_back: self.hello.greets_back,
            mark,
            flushes,
            needs_pauses,
        };
        let root = if phrasing.takes_fen() { position(PROBE) } else { Position::start() };
        let banner = if self.hello.acts_alone { Vec::new() } else { self.hello.banner.clone() };
        let mut transcript = Transcript::new(&Query::by_fen(&root, PROBE_DEPTH), &banner);
        let query = transcript.query.clone();
        let about = |process: &Process, cause| EngineError {
            query: Some(query.to_string()),
            ..process.error(cause)
        };

        let running =
            self.running.take().filter(|it| it.0 == phrasing.greeting() && !phrasing.is_one_shot());
        let waits = self.waits(phrasing, mark == Some(Mark::Readyok) || running.is_some());
        let mut process = match running {
            Some((_, process)) => process,
            None => {
                let command = phrasing.command(&self.program, &query);
                let mut process = Process::start(&command, counts_on_stderr, &self.spec.log)?;
                greet(&mut process, phrasing.greeting(), manner, self.spec)
                    .map_err(|cause| about(&process, cause))?;
                process
            }
        };
        let heard = transcript.record(&mut process, phrasing, manner, waits);
        let has_lines =
            heard.as_ref().is_ok_and(|(layout, it)| layout.has_total() && it.moves.is_some());
        if transcript.answers_on_stderr && !has_lines && !counts_on_stderr {
            drop(process);
            self.hello.speaks_on_stderr = true;
            return self.attempt(phrasing, true);
        }
        // A crash may come from the counters at the end of the FEN.
        let is_fatal = matches!(heard, Err(Cause::Crash(_))) && !self.hello.acts_alone;
        if let (true, Phrasing::Commands { greeting, setup: POSITION_FEN, count, .. }) =
            (is_fatal, phrasing)
        {
            let error = about(&process, heard.err().unwrap_or(Cause::Gibberish));
            drop(process);
            self.guess(Phrasing::commands(greeting, SETUPS[2], count))?;
            return Err(error);
        }
        let heard = heard.and_then(|it| match self.noise {
            Some(noise) if noise == it.1.total => Err(Cause::SameNumber(noise)),
            _ => Ok(it),
        });
        self.hello.flushes |= heard.is_ok() && transcript.flushes;
        let heard = heard.and_then(|(layout, answer)| {
            let is_off = phrasing.takes_fen() && LIKE_THE_START.contains(&answer.total);
            if is_off { Err(Cause::IgnoresPosition) } else { Ok((layout, answer)) }
        });
        let (layout, answer) = match heard {
            Ok(heard) => heard,
            Err(cause) => {
                let error = about(&process, cause);
                // `go` may have set a console thinking, or playing.
                let is_clean = mark == Some(Mark::Readyok)
                    || transcript.has_refused
                    || phrasing.dialect() != Dialect::GoPerft;
                self.running =
                    (transcript.is_in_step && is_clean).then_some((phrasing.greeting(), process));
                return Err(error);
            }
        };

        let mut profile = Profile {
            spec: self.spec.clone(),
            program: self.program.clone(),
            name: self.hello.name.clone(),
            phrasing,
            abilities: Abilities {
                takes_fen: phrasing.takes_fen(),
                lists_moves: answer.moves.as_ref().is_some_and(|moves| !moves.is_empty()),
                ..Abilities::ALL
            },
            counts_below_moves: false,
            reset: Reset::Position,
            shows_board: false,
            says_startpos: false,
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
        let is_right = profile
            .verify(&transcript.query, answer.total, 2 * self.hello.startup + 3 * GRACE)
            .map_err(|cause| EngineError { cause, ..evidence })?;
        let running = profile.running.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.running = running.take().map(|process| (phrasing.greeting(), process));
        Ok(Candidate { profile, is_right, total: answer.total })
    }

    fn waits(&self, phrasing: Phrasing, has_started: bool) -> Waits {
        let startup = if has_started || self.hello.acts_alone {
            Duration::ZERO
        } else {
            self.hello.startup * 5 / 4
        };
        let timeout = self.spec.timeout.unwrap_or(BASE_TIMEOUT);
        // An engine that does not know `go perft` seldom stays silent, so waiting costs little.
        let is_likely =
            self.is_patient || phrasing.dialect() == Dialect::GoPerft && phrasing.is_usual();
        Waits {
            before_mark: startup
                + if self.is_patient && !self.hello.synchronises { GRACE } else { BRIEF },
            for_mark: if self.is_patient && phrasing.is_one_shot() || self.spec.dialect.is_some() {
                timeout
            } else {
                timeout.min(2 * startup + GRACE * if self.is_patient { 2 } else { 1 })
            },
            for_all: timeout + 2 * startup + GRACE,
            after_mark: if is_likely { GRACE } else { BRIEF / 4 },
        }
    }
}

/// One error for all the failed guesses, with the evidence of the first.
fn summarise(mut failed: Vec<(Dialect, EngineError)>) -> EngineError {
    if failed.is_empty() {
        return Cause::Refusal.into();
    }
    let (dialect, first) = failed.remove(0);
    if failed.is_empty() {
        return first;
    }
    let others = failed.into_iter().map(|(dialect, error)| (dialect, error.cause));
    let causes = [(dialect, first.cause)].into_iter().chain(others).collect();
    EngineError { cause: Cause::NoDialect(causes), ..first }
}
