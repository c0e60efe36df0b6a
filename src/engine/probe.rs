//! Finds the words that make an engine count.
//!
//! One process runs at a time, as an engine may take gigabytes. A UCI engine keeps the same one
//! throughout, unless a wrong guess starts a search.

use super::dialect::{
    ARGUMENTS, CommandTemplate, DIVIDE, DIVIDE_FLAGS, GO_PERFT, PERFT, POSITION_FEN, RARE_COUNTS,
    SETBOARD, SETUPS, START_SETUPS,
};
use super::guess::{BRIEF, Candidate, Probe, Step};
use super::handshake::Handshake;
use super::help::Help;
use super::process::Process;
use super::transcript::GRACE;
use super::{Cause, Dialect, EngineError, Greeting, Profile, Spec, program};
use std::sync::Mutex;
use std::time::{Duration, Instant};

impl Spec {
    /// Finds how to ask the engine, and what it can do.
    pub fn probe(&self) -> Result<Profile, EngineError> {
        self.probe_by(|probe| {
            if self.is_template() {
                probe.is_patient = true;
                probe.guess(CommandTemplate::USERS_OWN)
            } else {
                probe.search()
            }
        })
    }

    /// The same, for an engine that is known to answer these words.
    pub(super) fn probe_one(&self, template: CommandTemplate) -> Result<Profile, EngineError> {
        self.probe_by(|probe| {
            probe.shake_hands()?;
            probe.guess(template)
        })
    }

    fn probe_by(
        &self,
        search: impl FnOnce(&mut Probe<'_>) -> Step,
    ) -> Result<Profile, EngineError> {
        let mut probe = Probe {
            spec: self,
            program: program::resolve(&self.words)?,
            began: Instant::now(),
            handshake: Handshake::default(),
            running: None,
            is_patient: false,
            tried: Vec::new(),
            failures: Vec::new(),
            was_understood: false,
            noise: None,
            answering: Vec::new(),
            help: Help::default(),
            best: None,
        };
        search(&mut probe)?;
        let Some(Candidate { mut profile, total, .. }) = probe.best else {
            let only_hangs = probe.failures.iter().all(|it| matches!(it.1.cause, Cause::Hang(_)));
            let mut error = summarise(probe.failures);
            // Then the long wait for its greeting is the one that counts.
            if only_hangs && !probe.handshake.has_reacted && probe.handshake.acts_alone {
                error.cause = Cause::Hang(self.base_timeout());
            }
            return Err(error);
        };
        let running = probe.running.filter(|it| it.0 == profile.template.greeting());
        profile.running = Mutex::new(running.map(|it| it.1).filter(|_| !profile.answers_at_exit()));
        profile.learn_abilities(total, probe.handshake.offers_chess960);
        Ok(profile)
    }
}

/// How a conversation begins: the greeting, and the command that sets up a position.
type Opening = (Greeting, &'static str);

const XBOARD: Opening = (Greeting::Xboard, SETBOARD);

/// The commands that count, with the likeliest first.
fn usual_counts(greeting: Greeting) -> &'static [&'static str] {
    match greeting {
        Greeting::Uci => &[GO_PERFT, DIVIDE, PERFT],
        // There `go` starts a search.
        Greeting::Xboard => &[DIVIDE, PERFT],
        Greeting::None | Greeting::Console(_) => &[DIVIDE, PERFT, GO_PERFT],
    }
}

impl Probe<'_> {
    /// A quick round tries every template. If none works, a patient one repeats the likeliest.
    fn search(&mut self) -> Step {
        if self.spec.dialect != Some(Dialect::Script) {
            self.shake_hands()?;
        }
        let (is_uci, openings) = (self.handshake.speaks_uci(), self.openings());
        let scripts = &ARGUMENTS[..4];

        self.is_patient = self.spec.dialect.is_some();
        self.try_usual_words(&openings, scripts)?;
        // A program that talks back is seldom a script.
        if !self.handshake.flushes {
            self.try_arguments(scripts)?;
        }
        self.try_rare_words(openings[0])?;
        if self.best.is_some() || self.spec.dialect.is_some() {
            return Ok(());
        }

        (self.is_patient, self.began) = (true, Instant::now());
        self.tried.clear();
        if is_uci {
            return self.try_usual_words(&openings[..1], scripts);
        }
        self.try_usual_words(&[openings[0], XBOARD], scripts)?;
        self.try_arguments(&scripts[..2])
    }

    /// With the likeliest first.
    fn openings(&self) -> Vec<Opening> {
        let (fen, board) = ((Greeting::None, POSITION_FEN), (Greeting::None, SETBOARD));
        if self.handshake.speaks_uci() || !self.spec.options.is_empty() {
            vec![(Greeting::Uci, POSITION_FEN), fen, board, XBOARD]
        } else if self.handshake.speaks_xboard {
            vec![XBOARD, fen, board]
        } else {
            vec![fen, board, XBOARD]
        }
    }

    fn try_usual_words(&mut self, openings: &[Opening], scripts: &[&'static str]) -> Step {
        if self.handshake.acts_alone && !self.handshake.speaks_uci() {
            self.try_arguments(scripts)?;
            self.try_rare_arguments()?;
        }
        openings.iter().try_for_each(|&opening| self.try_commands(opening, usual_counts(opening.0)))
    }

    fn try_rare_words(&mut self, (likeliest, setup): Opening) -> Step {
        let greeting = self.best.as_ref().map_or(likeliest, |it| it.profile.template.greeting());
        self.try_commands((greeting, setup), &RARE_COUNTS)?;
        self.try_rare_arguments()?;
        if !self.can_set_up() {
            let counts = [&self.help.counts()[..], &[DIVIDE, PERFT]].concat();
            // With the setups that the help names, a command that answers is worth a second try.
            self.tried.retain(|it| match it {
                CommandTemplate::Commands { setup: POSITION_FEN, count, .. } => {
                    !self.answering.contains(count)
                }
                _ => true,
            });
            let console = self.help.console().map(Greeting::Console);
            for greeting in [greeting, Greeting::None].into_iter().chain(console) {
                self.try_commands((greeting, POSITION_FEN), &counts)?;
            }
        }
        // A program that prompts for the FEN and the depth.
        if self.best.is_none() && likeliest != Greeting::Uci {
            self.guess(CommandTemplate::commands(Greeting::None, "{fen}", "{depth}"))?;
        }
        Ok(())
    }

    /// Those that its help suggests, and then the rest of the list.
    fn try_rare_arguments(&mut self) -> Step {
        if self.can_set_up() {
            return Ok(());
        }
        self.ask_for_help()?;
        self.try_arguments(&self.help.arguments())?;
        self.try_arguments(&ARGUMENTS)
    }

    fn ask_for_help(&mut self) -> Step {
        if self.help.is_empty() {
            self.running = None;
            let wait = GRACE
                + if self.handshake.acts_alone { Duration::ZERO } else { self.handshake.startup };
            self.handshake.banner.iter().for_each(|line| self.help.read(line));
            self.help.ask(&self.program, wait, &self.spec.log)?;
            // A subcommand has flags of its own.
            if let Some(verb) = self
                .help
                .verbs()
                .first()
                .filter(|_| self.handshake.acts_alone || self.handshake.synchronises)
            {
                let words = [&self.program[..], &[verb.to_string()]].concat();
                self.help.ask(&words, wait, &self.spec.log)?;
            }
        }
        Ok(())
    }

    fn shake_hands(&mut self) -> Step {
        let timeout = self.spec.base_timeout();
        self.greet_anew(5 * BRIEF, GRACE)?;
        if self.handshake.speaks_on_stderr {
            self.greet_anew(5 * BRIEF, GRACE)?;
        }
        self.handshake.discount(5 * BRIEF);
        if !self.handshake.has_reacted {
            // It is either slow to start, or a script that counts deeply by default.
            self.try_arguments(&ARGUMENTS[..2])?;
            if self.best.is_none() {
                self.tried.clear();
                self.greet_anew(timeout, GRACE)?;
                self.handshake.acts_alone |= !self.handshake.has_reacted;
            }
        }
        if self.handshake.is_late {
            let startup = self.handshake.startup;
            self.greet_anew(2 * startup + 5 * BRIEF, timeout)?;
            self.handshake.startup = self.handshake.startup.min(startup);
        }
        Ok(())
    }

    fn greet_anew(&mut self, patience: Duration, limit: Duration) -> Step {
        let speaks_on_stderr = self.handshake.speaks_on_stderr;
        let mut process = Process::start(&self.program, speaks_on_stderr, &self.spec.log)?;
        self.handshake = Handshake::exchange(&mut process, self.spec, patience, limit);
        self.handshake.speaks_on_stderr |= speaks_on_stderr;
        self.running = self.handshake.synchronises.then_some((Greeting::Uci, process));
        Ok(())
    }

    fn try_arguments(&mut self, forms: &[&'static str]) -> Step {
        for &words in forms {
            if !self.can_set_up() {
                self.guess(CommandTemplate::Arguments { words, flag: "" })?;
                let flags = self.help.divide_flags().into_iter().chain(DIVIDE_FLAGS);
                for flag in flags.filter(|_| words.contains('-')) {
                    if self.can_set_up() && !self.has(Candidate::is_enough) {
                        self.guess(CommandTemplate::Arguments { words, flag })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_commands(&mut self, (greeting, mut setup): Opening, counts: &[&'static str]) -> Step {
        for &count in counts {
            match self.best.as_ref().map(|best| (best, best.profile.template)) {
                Some((best, _)) if best.is_enough() => break,
                // Only a command that lists the moves would be better, and it would be at hand.
                Some((best, CommandTemplate::Commands { greeting: known, setup: sets, .. }))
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
            self.guess(CommandTemplate::commands(greeting, own_setup, count))?;
            if self.was_understood && !self.can_set_up() {
                self.try_other_setups(greeting, count)?;
            }
        }
        Ok(())
    }

    /// For a command that counts, but not the position that was given.
    fn try_other_setups(&mut self, greeting: Greeting, count: &'static str) -> Step {
        self.answering.push(count);
        let with_fen = format!("{count} {{fen}}");
        let own = RARE_COUNTS.into_iter().filter(|&it| it == with_fen).map(|it| ("", it));
        // Where each guess is dear, the engine's own words must not wait for the whole list.
        if self.handshake.startup > BRIEF {
            self.ask_for_help()?;
        }
        let by_fen = self.help.setups().into_iter().chain(SETUPS).map(|it| (it, count));
        for (setup, count) in by_fen.chain(own) {
            if !self.can_set_up() {
                self.guess(CommandTemplate::commands(greeting, setup, count))?;
            }
        }
        let works = |best: &Candidate| match best.profile.template {
            CommandTemplate::Commands { count: known, .. } => known == count,
            CommandTemplate::Arguments { .. } => false,
        };
        for setup in START_SETUPS {
            if !self.can_set_up() && !self.has(works) {
                self.guess(CommandTemplate::commands(greeting, setup, count))?;
            }
        }
        Ok(())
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
