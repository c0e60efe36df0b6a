//! The first words to an engine, which show what kind of program it is.

use super::process::{Process, Received};
use super::profile::{BASE_TIMEOUT, Manner, Mark, is_ready};
use super::transcript::is_complaint;
use super::{Cause, Greeting, Spec};
use crate::chess::Position;
use crate::text::output::Line;
use std::time::{Duration, Instant};

/// How long `uci` is given alone, before `isready` follows it.
const ALONE: Duration = Duration::from_millis(300);

/// What a program prints that counts from the start position by default.
const START_COUNTS: [i128; 4] = [8_902, 197_281, 4_865_609, 119_060_324];

/// What a program did when it was greeted.
#[derive(Default)]
pub struct Hello {
    /// The name that it gave itself.
    pub name: Option<String>,
    pub says_uciok: bool,
    /// Whether it is safe to wait for that.
    pub greets_back: bool,
    /// Whether it said `readyok` while its input was still open.
    pub synchronises: bool,
    /// Whether it answered only after that, for it is slow to start or does not flush.
    pub is_late: bool,
    /// Whether it complained of `isready` by name.
    pub echoes: bool,
    /// What it prints whatever it is asked.
    pub banner: Vec<String>,
    pub offers_chess960: bool,
    pub speaks_xboard: bool,
    /// How many of its lines look like those of a divide.
    pub move_lines: usize,
    pub offers_ping: bool,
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

impl Hello {
    /// Greets a new process. It has `patience` to answer, and then `limit` to end. If it answers
    /// `isready`, it is left running, and has been greeted as by a GUI.
    pub fn exchange(
        process: &mut Process,
        spec: &Spec,
        patience: Duration,
        limit: Duration,
    ) -> Hello {
        let (start, mut hello) = (Instant::now(), Hello::default());
        process.send("uci");
        hello.hear(process, start, ALONE, |hello| hello.says_uciok || hello.has_reacted);
        send_options(process, Manner::default(), spec);
        process.send("isready");
        let was_early = !hello.says_uciok;
        hello.hear(process, start, patience, |hello| {
            hello.synchronises || hello.says_uciok || hello.refuses_uci()
        });
        if hello.says_uciok || hello.name.is_some() {
            // On entering its UCI loop, it may have dropped the lines that were waiting.
            hello.hear(process, Instant::now(), ALONE, |it| it.synchronises);
            let repeats = was_early && !hello.synchronises;
            if repeats {
                send_options(process, Manner::default(), spec);
                process.send("isready");
            }
            // Engines fill their tables now, which may take long.
            hello.hear(process, Instant::now(), spec.timeout.unwrap_or(BASE_TIMEOUT), |it| {
                it.synchronises
            });
            hello.hear(process, Instant::now(), ALONE / 3 * u32::from(repeats), |_| false);
        }
        hello.hear(process, Instant::now(), ALONE / 3, |hello| hello.synchronises || hello.echoes);
        let echoes = hello.echoes && !hello.says_uciok;
        hello.greets_back = hello.says_uciok;
        hello.flushes = hello.has_reacted && process.takes_input();
        if hello.synchronises {
            // Of two lines that come together, some engines read only the first.
            process.send("isready\nisready");
            hello.needs_pauses =
                (0..2).any(|_| await_ready(process, Manner::default(), 3 * ALONE).is_err());
            let manner = Manner { needs_pauses: hello.needs_pauses, ..Manner::default() };
            manner.send(process, "ucinewgame");
            manner.send(process, "isready");
            hello.synchronises =
                await_ready(process, Manner::default(), spec.timeout.unwrap_or(BASE_TIMEOUT))
                    .is_ok();
            return Hello { echoes: false, ..hello };
        }
        hello.acts_alone |= !process.takes_input();
        ["xboard", "protover 2"].into_iter().for_each(|line| process.send(line));
        hello.hear(process, Instant::now(), ALONE / 3, |hello| hello.speaks_xboard);
        hello.flushes |= hello.speaks_xboard;
        hello.hear(process, Instant::now(), ALONE / 10 * u32::from(hello.speaks_xboard), |it| {
            it.offers_ping
        });
        process.dismiss();
        let limit = if hello.has_reacted { ALONE } else { limit };
        hello.hear(process, Instant::now(), limit, |hello| hello.speaks_xboard);
        let has_spoken =
            std::mem::take(&mut hello.synchronises) || hello.speaks_xboard || hello.echoes;
        hello.is_late = has_spoken && !hello.flushes;
        hello.echoes = echoes;
        // An engine that only waited for its input to end has not been starting all this time.
        if hello.startup > patience && hello.startup < patience + 2 * ALONE {
            hello.startup -= patience;
        }
        hello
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

    fn refuses_uci(&self) -> bool {
        self.has_reacted && !self.says_uciok && self.name.is_none()
    }

    /// Listens until it has heard enough, the process ends, or `wait` has passed since `start`.
    fn hear(
        &mut self,
        process: &mut Process,
        start: Instant,
        wait: Duration,
        is_enough: fn(&Hello) -> bool,
    ) {
        while !is_enough(self) {
            let had_reacted = self.has_reacted;
            let received = process.listen(start + wait);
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
        self.says_uciok |= lower.ends_with("uciok");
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

/// Greets an engine as a GUI would.
pub fn greet(
    process: &mut Process,
    greeting: Greeting,
    manner: Manner,
    spec: &Spec,
) -> Result<(), Cause> {
    let timeout = spec.timeout.unwrap_or(BASE_TIMEOUT);
    match greeting {
        Greeting::Uci => {
            manner.send(process, "uci");
            if manner.greets_back {
                Hello::default().hear(process, Instant::now(), timeout, |it| it.says_uciok);
            }
            send_options(process, manner, spec);
            for line in ["isready", "ucinewgame", "isready"] {
                manner.send(process, line);
                if line == "isready" && manner.mark.is_some() {
                    await_ready(process, manner, timeout)?;
                }
            }
        }
        Greeting::Xboard => {
            ["xboard", "protover 2", "new"].into_iter().for_each(|line| manner.send(process, line));
        }
        Greeting::Console(word) => {
            // It may drop the lines that are waiting when it changes its mode.
            process.send(word);
            std::thread::sleep(ALONE);
        }
        Greeting::None => {}
    }
    // So that its banner is not mixed with its first answer.
    if greeting != Greeting::Uci && manner.mark.is_some() {
        manner.ask_for_mark(process);
        await_ready(process, manner, timeout)?;
    }
    Ok(())
}

fn send_options(process: &mut Process, manner: Manner, spec: &Spec) {
    for (name, value) in &spec.options {
        manner.send(process, &format!("setoption name {name} value {value}"));
    }
}

pub fn await_ready(process: &mut Process, manner: Manner, timeout: Duration) -> Result<(), Cause> {
    let deadline = Instant::now() + timeout;
    loop {
        match process.listen(deadline)? {
            Received::Line(text) if manner.is_mark(&text) => return Ok(()),
            Received::Line(_) | Received::Aside(_) => {}
            Received::Nothing => return Err(Cause::Hang(timeout)),
            Received::Exit(status) => return Err(Cause::Crash(status)),
        }
    }
}
