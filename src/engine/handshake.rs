//! The first words to an engine, which show what kind of program it is.

use super::greet::{MODE_CHANGE, await_mark, is_uciok, send_options};
use super::process::{Process, Received};
use super::profile::{Manner, Mark, is_ready};
use super::transcript::is_complaint;
use super::{Greeting, Spec};
use crate::chess::Position;
use crate::text::output::Line;
use std::time::{Duration, Instant};

/// How long a line may take that an engine prints without thinking.
const MOMENT: Duration = Duration::from_millis(100);

/// What a program prints that counts from the start position by default.
const START_COUNTS: [i128; 4] = [8_902, 197_281, 4_865_609, 119_060_324];

/// What a program did when it was greeted.
#[derive(Default)]
pub struct Handshake {
    /// The name that it gave itself.
    pub name: Option<String>,
    says_uciok: bool,
    /// How long that is worth waiting for in a later process.
    pub uciok_wait: Duration,
    /// Whether it said `readyok` while its input was still open.
    pub synchronises: bool,
    /// Whether it answered only after that, for it is slow to start or does not flush.
    pub is_late: bool,
    /// Whether it complained of `isready` by name.
    echoes: bool,
    /// What it prints whatever it is asked.
    pub banner: Vec<String>,
    pub offers_chess960: bool,
    pub speaks_xboard: bool,
    /// How many of its lines look like those of a divide.
    move_lines: usize,
    offers_ping: bool,
    /// Whether it loses a line that comes right after another.
    pub needs_pauses: bool,
    pub speaks_on_stderr: bool,
    /// Whether it ended or counted unasked, as a script with defaults does.
    pub acts_alone: bool,
    /// Whether it answered any command, or ended.
    pub has_reacted: bool,
    /// Whether it answered while its input was still open.
    pub flushes: bool,
    /// The time until it did so, which is about what it takes to start.
    pub startup: Duration,
}

impl Handshake {
    /// Greets a new process. It has `patience` to answer, and then `limit` to end. If it answers
    /// `isready`, it is left running, and has been greeted as by a GUI.
    pub fn exchange(
        process: &mut Process,
        spec: &Spec,
        patience: Duration,
        limit: Duration,
    ) -> Handshake {
        let mut handshake = Handshake::default();
        handshake.offer_uci(process, spec, patience);
        let (says_uciok, uciok_wait) = (handshake.says_uciok, 3 * handshake.startup + MODE_CHANGE);
        handshake.flushes = handshake.has_reacted && process.takes_input();
        if handshake.synchronises {
            handshake.start_game(process, spec);
        } else {
            let echoes = handshake.echoes && !handshake.says_uciok;
            handshake.offer_xboard(process);
            handshake.hear_out(process, limit);
            handshake.echoes = echoes;
        }
        // Lines that wait for a process to start reach it together, whatever the pauses between them.
        if says_uciok || handshake.needs_pauses {
            handshake.uciok_wait = uciok_wait;
        }
        handshake
    }

    fn offer_uci(&mut self, process: &mut Process, spec: &Spec, patience: Duration) {
        let ask_if_ready = |process: &mut Process| {
            send_options(process, Manner::default(), spec);
            process.send("isready");
        };
        process.send("uci");
        self.hear(process, MODE_CHANGE, |it| it.has_reacted);
        ask_if_ready(process);
        let was_early = !self.says_uciok;
        self.hear(process, patience.saturating_sub(process.age()), |it| {
            it.speaks_uci() || it.refuses_uci()
        });
        if self.says_uciok || self.name.is_some() {
            self.hear(process, MODE_CHANGE, |it| it.synchronises);
            let may_have_lost_it = was_early && !self.synchronises;
            if may_have_lost_it {
                ask_if_ready(process);
            }
            // Engines fill their tables now, which may take long.
            self.hear(process, spec.base_timeout(), |it| it.synchronises);
            if may_have_lost_it {
                self.hear(process, MOMENT, |_| false); // If not, a second `readyok` comes.
            }
        }
        self.hear(process, MOMENT, |it| it.synchronises || it.echoes);
    }

    fn start_game(&mut self, process: &mut Process, spec: &Spec) {
        let mut manner = Manner::default();
        // Of two lines that come together, some engines read only the first.
        process.send("isready\nisready");
        manner.needs_pauses = (0..2).any(|_| await_mark(process, manner, 3 * MODE_CHANGE).is_err());
        manner.send(process, "ucinewgame");
        manner.send(process, "isready");
        self.synchronises = await_mark(process, manner, spec.base_timeout()).is_ok();
        (self.needs_pauses, self.echoes) = (manner.needs_pauses, false);
    }

    fn offer_xboard(&mut self, process: &mut Process) {
        self.acts_alone |= !process.takes_input();
        ["xboard", "protover 2"].into_iter().for_each(|line| process.send(line));
        self.hear(process, MOMENT, |it| it.speaks_xboard);
        if self.speaks_xboard {
            self.flushes = true;
            self.hear(process, MOMENT / 3, |it| it.offers_ping);
        }
    }

    /// Ends its input, which brings out whatever it holds in a buffer.
    fn hear_out(&mut self, process: &mut Process, limit: Duration) {
        process.dismiss();
        let limit = if self.has_reacted { MODE_CHANGE } else { limit };
        self.hear(process, limit, |it| it.speaks_xboard);
        let has_spoken =
            std::mem::take(&mut self.synchronises) || self.speaks_xboard || self.echoes;
        self.is_late = has_spoken && !self.flushes;
    }

    /// An engine that only waited for other words than UCI's has not been starting all that time.
    pub fn discount(&mut self, patience: Duration) {
        if self.startup > patience && self.startup < patience + 2 * MODE_CHANGE {
            self.startup -= patience;
        }
    }

    /// The mark that it has after this greeting.
    pub fn mark(&self, greeting: Greeting) -> Option<Mark> {
        match greeting {
            Greeting::Uci => self.synchronises.then_some(Mark::Readyok),
            Greeting::Xboard => (self.offers_ping && self.flushes).then_some(Mark::Pong),
            Greeting::Console(_) => None,
            Greeting::None => self.echoes.then_some(Mark::Complaint),
        }
    }

    pub fn speaks_uci(&self) -> bool {
        self.says_uciok || self.synchronises
    }

    fn refuses_uci(&self) -> bool {
        self.has_reacted && !self.says_uciok && self.name.is_none()
    }

    /// Listens until it has heard enough, the process ends, or `wait` has passed.
    fn hear(&mut self, process: &mut Process, wait: Duration, is_enough: fn(&Handshake) -> bool) {
        let deadline = Instant::now() + wait;
        while !is_enough(self) {
            let had_reacted = self.has_reacted;
            let received = process.listen(deadline);
            match &received {
                Ok(Received::Line(text)) => self.take(text),
                Ok(Received::Aside(text)) if is_ready(text) => self.speaks_on_stderr = true,
                Ok(Received::Aside(text)) => self.has_reacted |= is_complaint(text),
                Ok(Received::Nothing) => return,
                Ok(Received::Exit(_)) | Err(_) => self.has_reacted = true,
            }
            if self.has_reacted && !had_reacted {
                self.startup = process.age();
            }
            if matches!(received, Ok(Received::Exit(_)) | Err(_)) {
                return;
            }
        }
    }

    fn take(&mut self, text: &str) {
        let lower = text.trim_end().to_lowercase();
        if let Some((_prompt, name)) = text.split_once("id name ") {
            self.name.get_or_insert(name.trim().to_owned());
        }
        if self.banner.len() < 200 {
            self.banner.push(text.trim_end().to_owned());
        }
        self.says_uciok |= is_uciok(text);
        self.synchronises |= is_ready(text);
        self.echoes |= lower.contains("isready") && is_complaint(text);
        self.offers_ping |= lower.contains("ping=1");
        self.offers_chess960 |= lower.contains("option name uci_chess960");
        self.speaks_xboard |= lower.contains("feature ") && lower.contains('=');
        let line = Line::parse(text, &Position::start());
        self.move_lines += usize::from(line.is_move());
        let is_count =
            self.move_lines > 10 || START_COUNTS.iter().any(|&count| line.mentions(count));
        self.acts_alone |= is_count && !self.says_uciok;
        self.has_reacted |=
            self.says_uciok || self.synchronises || self.speaks_xboard || is_complaint(text);
    }
}
