//! Finds the command template that makes an engine count, by trying the likeliest first.
//!
//! One process runs at a time, as an engine may take gigabytes. A UCI engine keeps the same one
//! throughout, unless a wrong guess starts a search.

use super::dialect::{
    ARGUMENTS, CommandTemplate, DIVIDE, DIVIDE_FLAGS, GO_PERFT, PERFT, POSITION_FEN, RARE_COUNTS,
    SETBOARD, SETUPS, START_SETUPS,
};
use super::guess::{BRIEF, Candidate, Hint, Probe};
use super::handshake::{Handshake, Protocol, Reaction};
use super::manner::MODE_CHANGE;
use super::process::{GRACE, Process, Streams};
use super::{Cause, Dialect, EngineError, Greeting, Profile, Spec};
use crate::count::lock;
use std::time::{Duration, Instant};

/// How long the first greeting waits for an answer.
const FIRST_PATIENCE: Duration = Duration::from_secs(1);

type Step = Result<(), EngineError>;

/// How a conversation begins: the greeting, and the command that sets up a position.
type Opening = (Greeting, &'static str);

const XBOARD: Opening = (Greeting::Xboard, SETBOARD);

impl Spec {
    /// Finds how to ask the engine, and what it can do.
    pub fn probe(&self) -> Result<Profile, EngineError> {
        let mut probe = Probe::new(self)?;
        if self.is_template() {
            probe.is_patient = true;
            probe.guess(CommandTemplate::USERS_OWN)?;
        } else {
            probe.search()?;
        }
        probe.finish()
    }

    /// The same, for an engine that is known to answer these words.
    pub(super) fn probe_one(&self, template: CommandTemplate) -> Result<Profile, EngineError> {
        let mut probe = Probe::new(self)?;
        probe.shake_hands()?;
        probe.guess(template)?;
        probe.finish()
    }
}

impl Probe<'_> {
    /// A quick round tries every template. If none sets up a FEN, a patient one repeats the likeliest.
    fn search(&mut self) -> Step {
        if self.spec.dialect != Some(Dialect::Script) {
            self.shake_hands()?;
        }
        let (fen, board) = ((Greeting::None, POSITION_FEN), (Greeting::None, SETBOARD));
        let is_uci = self.handshake.protocol == Protocol::Uci;
        let openings: &[Opening] = match self.handshake.protocol {
            _ if is_uci || !self.spec.options.is_empty() => {
                &[(Greeting::Uci, POSITION_FEN), fen, board, XBOARD]
            }
            Protocol::Xboard => &[XBOARD, fen, board],
            _ => &[fen, board, XBOARD],
        };
        self.is_patient = self.spec.dialect.is_some();
        self.try_usual_words(openings)?;
        // A program that talks back is seldom a script.
        if self.handshake.reaction != Reaction::Prompt {
            self.try_arguments(&ARGUMENTS[..4])?;
        }
        self.try_rare_words(openings[0])?;
        if self.usable().is_some() || self.spec.dialect.is_some() {
            return Ok(());
        }

        (self.is_patient, self.began) = (true, Instant::now());
        self.tried.clear();
        if let Some(known) = self.best.as_ref().map(|it| it.profile.template) {
            return self.try_again_with_fen(known);
        }
        if is_uci {
            return self.try_usual_words(&openings[..1]);
        }
        self.try_usual_words(&[openings[0], XBOARD])?;
        self.try_arguments(&ARGUMENTS[..2])
    }

    /// For a template that counts the start position. The line with the FEN may only have been lost.
    fn try_again_with_fen(&mut self, known: CommandTemplate) -> Step {
        if known.is_one_shot() {
            return self.try_arguments(&ARGUMENTS[..2]);
        }
        for setup in [POSITION_FEN, SETBOARD] {
            if self.usable().is_none() {
                self.guess(CommandTemplate { setup, ..known })?;
            }
        }
        Ok(())
    }

    /// The profile of the best template, or one error for all the failed guesses.
    fn finish(mut self) -> Result<Profile, EngineError> {
        // UCI has `position fen`. To die of it is a fault, which the start position must not hide.
        let start_only = self.best.as_ref().filter(|it| !it.profile.abilities.takes_fen);
        let crash = self.failures.iter().position(|(dialect, error)| {
            start_only.is_some_and(|it| it.profile.template.dialect() == *dialect)
                && matches!(error.cause, Cause::Crash(_))
        });
        if let Some(at) = crash.filter(|_| self.handshake.protocol == Protocol::Uci) {
            return Err(self.failures.swap_remove(at).1);
        }
        if let Some(Candidate { mut profile, total, .. }) = self.best {
            let idle = self.idle.filter(|it| it.0 == profile.template.greeting);
            *lock(&profile.idle) = idle.map(|it| it.1).filter(|_| !profile.answers_at_exit());
            profile.learn_abilities(total, self.handshake.offers_chess960());
            return Ok(profile);
        }
        let is_mute = self.is_script() && self.handshake.reaction == Reaction::None;
        let only_hangs = self.failures.iter().all(|it| matches!(it.1.cause, Cause::Hang(_)));
        let mut failures = self.failures.into_iter();
        let (dialect, first) = failures.next().ok_or(Cause::Refusal)?;
        let cause = if is_mute && only_hangs {
            // Then the long wait for its greeting is the one that counts.
            Cause::Hang(self.spec.base_timeout())
        } else if failures.len() == 0 {
            first.cause
        } else {
            let others = failures.map(|(dialect, error)| (dialect, error.cause));
            Cause::NoDialect([(dialect, first.cause)].into_iter().chain(others).collect())
        };
        Err(EngineError { cause, ..first })
    }

    fn shake_hands(&mut self) -> Step {
        let timeout = self.spec.base_timeout();
        self.greet_anew(FIRST_PATIENCE, GRACE)?;
        if self.handshake.manner.streams == Streams::Joined {
            self.greet_anew(FIRST_PATIENCE, GRACE)?;
        }
        // An engine that only waited for other words than UCI's has not been starting all that time.
        if (FIRST_PATIENCE..FIRST_PATIENCE + 2 * MODE_CHANGE).contains(&self.handshake.startup) {
            self.handshake.startup -= FIRST_PATIENCE;
        }
        if self.handshake.reaction == Reaction::None {
            // It is either slow to start, or a script that counts deeply by default.
            self.try_arguments(&ARGUMENTS[..2])?;
            if self.best.is_none() {
                self.tried.clear();
                self.greet_anew(timeout, GRACE)?;
                if self.handshake.reaction == Reaction::None {
                    self.handshake.protocol = Protocol::Script;
                }
            }
        }
        if self.handshake.reaction == Reaction::Late {
            let startup = self.handshake.startup;
            self.greet_anew(2 * startup + FIRST_PATIENCE, timeout)?;
            self.handshake.startup = self.handshake.startup.min(startup);
        }
        Ok(())
    }

    fn greet_anew(&mut self, patience: Duration, limit: Duration) -> Step {
        let streams = self.handshake.manner.streams;
        let mut process = Process::start(&self.program, streams, &self.spec.log)?;
        self.handshake = Handshake::with(&mut process, self.spec, patience, limit);
        self.handshake.manner.streams = streams.max(self.handshake.manner.streams);
        self.idle = self.handshake.synchronises().then_some((Greeting::Uci, process));
        Ok(())
    }

    /// The best profile so far, if it sets up a position.
    fn usable(&self) -> Option<&Profile> {
        self.best.as_ref().map(|best| &best.profile).filter(|it| it.abilities.takes_fen)
    }

    fn try_usual_words(&mut self, openings: &[Opening]) -> Step {
        if self.is_script() {
            self.try_arguments(&ARGUMENTS[..4])?;
            self.try_rare_arguments()?;
        }
        openings.iter().try_for_each(|&opening| match opening.0 {
            Greeting::Uci => self.try_commands(opening, &[GO_PERFT, DIVIDE, PERFT]),
            // There `go` starts a search.
            Greeting::Xboard => self.try_commands(opening, &[DIVIDE, PERFT]),
            _ => self.try_commands(opening, &[DIVIDE, PERFT, GO_PERFT]),
        })
    }

    fn try_rare_words(&mut self, (likeliest, setup): Opening) -> Step {
        let greeting = self.best.as_ref().map_or(likeliest, |it| it.profile.template.greeting);
        self.try_commands((greeting, setup), &RARE_COUNTS)?;
        self.try_rare_arguments()?;
        if self.usable().is_none() {
            let counts = [&self.help.counts()[..], &[DIVIDE, PERFT]].concat();
            // With the setups that the help names, a command that answers is worth a second try.
            self.tried.retain(|it| it.setup != POSITION_FEN || !self.answering.contains(&it.count));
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
        if self.usable().is_none() {
            self.ask_for_help()?;
        }
        self.try_arguments(&[&self.help.arguments()[..], &ARGUMENTS].concat())
    }

    fn ask_for_help(&mut self) -> Step {
        if !self.help.is_empty() {
            return Ok(());
        }
        self.idle = None;
        let wait = GRACE + if self.is_script() { Duration::ZERO } else { self.handshake.startup };
        self.handshake.banner.iter().for_each(|line| self.help.read(line));
        self.help.ask(&self.program, wait, &self.spec.log)?;
        // A subcommand has flags of its own.
        let may_have_verbs = self.is_script() || self.handshake.synchronises();
        if let Some(verb) = self.help.verbs().first().filter(|_| may_have_verbs) {
            let words = [&self.program[..], &[verb.to_string()]].concat();
            self.help.ask(&words, wait, &self.spec.log)?;
        }
        Ok(())
    }

    fn try_arguments(&mut self, forms: &[&'static str]) -> Step {
        for &arguments in forms {
            if self.usable().is_some() {
                break;
            }
            let template = CommandTemplate::arguments(arguments);
            self.guess(template)?;
            for flag in self.help.divide_flags().into_iter().chain(DIVIDE_FLAGS) {
                let has_only_totals = self.usable().is_some_and(|it| !it.abilities.lists_moves);
                if has_only_totals && arguments.contains('-') {
                    self.guess(CommandTemplate { flag, ..template })?;
                }
            }
        }
        Ok(())
    }

    fn try_commands(&mut self, (greeting, mut setup): Opening, counts: &[&'static str]) -> Step {
        for &count in counts {
            // Only a command that lists the moves would be better, and it would be at hand.
            if let Some(Profile { template: known, abilities, .. }) = self.usable() {
                let is_for_totals = count.contains("depth {") || count.contains("{fen}");
                let is_at_hand = known.greeting == greeting && !known.is_one_shot();
                if abilities.lists_moves || is_for_totals || !is_at_hand {
                    continue;
                }
                setup = known.setup;
            }
            let own_setup = if count.contains("{fen}") { "" } else { setup };
            let hint = self.guess(CommandTemplate::commands(greeting, own_setup, count))?;
            if hint == Hint::TryOtherSetups && self.usable().is_none() {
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
            if self.usable().is_none() {
                self.guess(CommandTemplate::commands(greeting, setup, count))?;
            }
        }
        for setup in START_SETUPS {
            let works = self.best.as_ref().is_some_and(|it| it.profile.template.count == count);
            if self.usable().is_none() && !works {
                self.guess(CommandTemplate::commands(greeting, setup, count))?;
            }
        }
        Ok(())
    }
}
