//! The first words to an engine, which show what kind of program it is.

use super::manner::{MODE_CHANGE, Manner, Mark, is_complaint, is_readyok, is_uciok};
use super::process::{Process, Received, Streams};
use super::{Greeting, Spec};
use crate::chess::Position;
use crate::text::output::Line;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// How long a line may take that an engine prints without thinking.
const MOMENT: Duration = Duration::from_millis(100);
const MAX_BANNER_LINES: usize = 200;
/// What a program prints that counts from the start position by default.
const START_COUNTS: [i128; 4] = [8_902, 197_281, 4_865_609, 119_060_324];

/// What a program did when it was greeted.
#[derive(Default)]
pub struct Handshake {
    pub protocol: Protocol,
    pub reaction: Reaction,
    /// The time until its first reaction, which is about what it takes to start.
    pub startup: Duration,
    /// The name that it gave itself.
    pub name: Option<String>,
    /// What it prints whatever it is asked.
    pub banner: Vec<String>,
    /// What holds for its manner after any greeting.
    pub manner: Manner,
    signs: BTreeSet<Sign>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Xboard,
    /// It ended or counted unasked, as a script with defaults does.
    Script,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reaction {
    #[default]
    None,
    /// It ended, and gave no sign of a protocol until then.
    End,
    /// It answered only once its input was closed, for it is slow to start or does not flush.
    Late,
    /// It answered while its input was still open.
    Prompt,
}

/// Something that it printed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Uciok,
    Readyok,
    Chess960Option,
    XboardFeature,
    PingFeature,
    Complaint,
    /// One that names `isready`.
    Echo,
}

use Sign::*;

impl Handshake {
    /// Greets a new process. It has `patience` to answer, and then `limit` to end. If it answers
    /// `isready`, it is left running, and has been greeted as by a GUI.
    pub fn with(process: &mut Process, spec: &Spec, patience: Duration, limit: Duration) -> Self {
        let mut handshake = Handshake::default();
        handshake.offer_uci(process, spec, patience);
        let (has_uciok, uciok_wait) = (handshake.has(Uciok), 3 * handshake.startup + MODE_CHANGE);
        if handshake.reaction != Reaction::None && process.takes_input() {
            handshake.reaction = Reaction::Prompt;
        }
        if handshake.has(Readyok) {
            handshake.start_game(process, spec);
        } else {
            handshake.offer_xboard(process, limit);
        }
        // Lines that wait for a process to start reach it together, whatever the pauses between them.
        if has_uciok || handshake.manner.needs_pauses {
            handshake.manner.uciok_wait = uciok_wait;
        }
        if handshake.speaks_uci() {
            handshake.protocol = Protocol::Uci;
        } else if handshake.has(XboardFeature) {
            handshake.protocol = Protocol::Xboard;
        }
        handshake
    }

    fn offer_uci(&mut self, process: &mut Process, spec: &Spec, patience: Duration) {
        let ask_if_ready = |process: &mut Process| {
            Manner::default().send(process, spec.option_lines());
            process.send("isready");
        };
        let has_begun = |it: &Handshake| it.has(Uciok) || it.name.is_some();
        process.send("uci");
        self.listen(process, MODE_CHANGE, |it| it.reaction != Reaction::None);
        ask_if_ready(process);
        let was_early = !self.has(Uciok);
        self.listen(process, patience.saturating_sub(process.age()), |it| {
            it.speaks_uci() || (it.reaction != Reaction::None && !has_begun(it))
        });
        if has_begun(self) {
            self.listen(process, MODE_CHANGE, |it| it.has(Readyok));
            let may_have_lost_it = was_early && !self.has(Readyok);
            if may_have_lost_it {
                ask_if_ready(process);
            }
            // Engines fill their tables now, which may take long.
            self.listen(process, spec.base_timeout(), |it| it.has(Readyok));
            if may_have_lost_it {
                self.listen(process, MOMENT, |_| false); // If not, a second `readyok` comes.
            }
        }
        self.listen(process, MOMENT, |it| it.has(Readyok) || it.has(Echo));
    }

    fn start_game(&mut self, process: &mut Process, spec: &Spec) {
        // Of two lines that come together, some engines read only the first.
        process.send("isready\nisready");
        self.manner.needs_pauses =
            (0..2).any(|_| process.await_line(3 * MODE_CHANGE, is_readyok).is_err());
        self.manner.send(process, ["ucinewgame", "isready"]);
        if process.await_line(spec.base_timeout(), is_readyok).is_err() {
            self.signs.remove(&Readyok);
        }
        self.signs.remove(&Echo);
    }

    /// It ends with the process's input, which brings out whatever is held in a buffer.
    fn offer_xboard(&mut self, process: &mut Process, limit: Duration) {
        let echoes = self.has(Echo) && !self.has(Uciok);
        if !process.takes_input() {
            self.protocol = Protocol::Script;
        }
        Manner::default().send(process, ["xboard", "protover 2"]);
        self.listen(process, MOMENT, |it| it.has(XboardFeature));
        if self.has(XboardFeature) {
            self.reaction = Reaction::Prompt;
            self.listen(process, MOMENT / 3, |it| it.has(PingFeature));
        }
        process.dismiss();
        let limit = if self.reaction == Reaction::None { limit } else { MODE_CHANGE };
        self.listen(process, limit, |it| it.has(XboardFeature));
        let has_spoken = [Readyok, XboardFeature, Echo].into_iter().any(|sign| self.has(sign));
        if has_spoken && self.reaction != Reaction::Prompt {
            self.reaction = Reaction::Late;
        }
        // What comes only now cannot mark the end of an answer.
        self.signs.retain(|&sign| sign != Readyok && (sign != Echo || echoes));
    }

    /// The mark that it has after this greeting.
    pub fn mark(&self, greeting: Greeting) -> Option<Mark> {
        match greeting {
            Greeting::Uci if self.has(Readyok) => Some(Mark::Readyok),
            Greeting::Xboard if self.has(PingFeature) && self.reaction == Reaction::Prompt => {
                Some(Mark::Pong)
            }
            Greeting::None if self.has(Echo) => Some(Mark::Complaint),
            _ => None,
        }
    }

    /// Whether it said `readyok` while its input was still open.
    pub fn synchronises(&self) -> bool {
        self.has(Readyok)
    }

    pub fn offers_chess960(&self) -> bool {
        self.has(Chess960Option)
    }

    fn speaks_uci(&self) -> bool {
        self.has(Uciok) || self.has(Readyok)
    }

    fn has(&self, sign: Sign) -> bool {
        self.signs.contains(&sign)
    }

    /// Listens until it has enough, the process ends, or `wait` has passed.
    fn listen(&mut self, process: &mut Process, wait: Duration, is_enough: impl Fn(&Self) -> bool) {
        let (deadline, mut has_ended) = (Instant::now() + wait, false);
        while !is_enough(self) && !has_ended {
            match process.listen(deadline) {
                Ok(Received::Line(text)) => self.take(&text),
                Ok(Received::Aside(text)) if is_readyok(&text) => {
                    self.manner.streams = Streams::Joined;
                }
                Ok(Received::Aside(text)) => {
                    self.signs.extend(is_complaint(&text).then_some(Complaint));
                }
                Ok(Received::Nothing) => return,
                Ok(Received::Exit(_)) | Err(_) => has_ended = true,
            }
            let has_answered = self.speaks_uci() || self.has(XboardFeature) || self.has(Complaint);
            if self.reaction == Reaction::None && (has_answered || has_ended) {
                (self.reaction, self.startup) = (Reaction::End, process.age());
            }
        }
    }

    fn take(&mut self, text: &str) {
        let lower = text.to_lowercase();
        if let Some((_prompt, name)) = text.split_once("id name ") {
            self.name.get_or_insert(name.trim().to_owned());
        }
        let signs = [
            (Uciok, is_uciok(text)),
            (Readyok, is_readyok(text)),
            (Chess960Option, lower.contains("option name uci_chess960")),
            (XboardFeature, lower.contains("feature ") && lower.contains('=')),
            (PingFeature, lower.contains("ping=1")),
            (Complaint, is_complaint(text)),
            (Echo, is_complaint(text) && lower.contains("isready")),
        ];
        self.signs.extend(signs.into_iter().filter(|it| it.1).map(|it| it.0));
        if self.banner.len() < MAX_BANNER_LINES {
            self.banner.push(text.trim_end().to_owned());
        }
        let parse = |text: &str| Line::parse(text, &Position::start());
        let line = parse(text);
        let is_divide = || self.banner.iter().filter(|it| parse(it).is_move()).count() > 10;
        let is_count =
            || (line.is_move() && is_divide()) || START_COUNTS.iter().any(|&it| line.mentions(it));
        if self.protocol != Protocol::Script && is_count() {
            self.protocol = Protocol::Script;
        }
    }
}
