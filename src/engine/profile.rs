//! What is known about an engine.

use super::dialect::CommandTemplate;
use super::process::Process;
use super::{Dialect, Log, Probes};
use crate::debug::{Abilities, Reset};
use crate::text::output::Layout;
use std::sync::Mutex;
use std::time::Duration;

/// Unless the user sets a timeout, an answer may take this long, and longer if it is large.
const BASE_TIMEOUT: Duration = Duration::from_secs(10);
/// An answer may take a second more for each so many nodes.
const SLOWEST_NODES_PER_SECOND: f64 = 10_000.0;

/// What the user said about it.
#[derive(Clone)]
pub struct Spec {
    /// The program and its arguments. There is at least one word.
    pub words: Vec<String>,
    pub dialect: Option<Dialect>,
    /// UCI options, as names and values.
    pub options: Vec<(String, String)>,
    /// The command that prints its FEN and its hash key, if those are wanted.
    pub show: Option<String>,
    pub timeout: Option<Duration>,
    pub log: Log,
    pub probes: Probes,
}

impl Spec {
    /// Whether the command says itself where the FEN goes.
    pub fn is_template(&self) -> bool {
        self.words.iter().any(|word| word.contains("{fen}"))
    }

    /// How long a greeting or a small count may take.
    pub(super) fn base_timeout(&self) -> Duration {
        self.timeout_for(0)
    }

    pub(super) fn timeout_for(&self, nodes: u128) -> Duration {
        let allowance = Duration::from_secs_f64((nodes as f64 / SLOWEST_NODES_PER_SECOND).min(1e8));
        self.timeout.unwrap_or(BASE_TIMEOUT + allowance)
    }
}

/// What the probe found out.
pub struct Profile {
    pub spec: Spec,
    /// The words that are run, with any interpreter.
    pub program: Vec<String>,
    /// The name that it gave itself.
    pub name: Option<String>,
    pub template: CommandTemplate,
    pub abilities: Abilities,
    /// Whether its `divide N` counts N plies below each move, and so N + 1 in all.
    pub counts_below_moves: bool,
    /// What it needs between two queries.
    pub reset: Reset,
    /// Whether it answers the command of [`Spec::show`].
    pub shows_board: bool,
    /// Whether a game is sent as a GUI sends it, after `position startpos`.
    pub(super) says_startpos: bool,
    /// Whether its total was not the sum of its lines. Its quirks are then found by that sum.
    pub(super) has_wrong_total: bool,
    /// What it prints on starting.
    pub(super) banner: Vec<String>,
    pub(super) layout: Layout,
    pub(super) manner: Manner,
    /// The process of the probe, for the first query to go on with.
    pub(super) running: Mutex<Option<Process>>,
}

/// How it takes lines and gives them back.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub counts_on_stderr: bool,
    /// How long to wait for its `uciok`. That is short, since it may stay in a buffer. An engine
    /// that needs pauses gets this time to start, even if it never says the word.
    pub uciok_wait: Duration,
    /// How it shows that it has dealt with all that it was sent, if it has a way.
    pub mark: Option<Mark>,
    /// Whether an answer comes unprompted. Otherwise it stays in a buffer until the mark or the end.
    pub flushes: bool,
    /// Whether it loses a line that comes right after another, as when each gets a new reader.
    pub needs_pauses: bool,
}

/// A line that it prints on request, and so marks the end of an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Readyok,
    /// xboard's answer to `ping`.
    Pong,
    /// That it does not know `isready`.
    Complaint,
}

impl Manner {
    pub fn ask_for_mark(self, process: &mut Process) {
        self.send(process, if self.mark == Some(Mark::Pong) { "ping 1" } else { "isready" });
    }

    pub fn is_mark(self, line: &str) -> bool {
        match self.mark {
            Some(Mark::Complaint) => line.contains("isready"),
            Some(Mark::Pong) => line.trim_end().ends_with("pong 1"),
            Some(Mark::Readyok) | None => is_ready(line),
        }
    }

    pub fn send(self, process: &mut Process, line: &str) {
        process.send(line);
        if self.needs_pauses {
            std::thread::sleep(Duration::from_millis(40));
        }
    }
}

impl Profile {
    /// The name that it gave itself, or else that of its program.
    pub fn name_or_program(&self) -> String {
        let program = std::path::Path::new(&self.spec.words[0]).file_name().unwrap_or_default();
        self.name.clone().unwrap_or_else(|| program.to_string_lossy().into_owned())
    }

    /// Whether only the end of the process ends an answer, or brings it out.
    pub(super) fn answers_at_exit(&self) -> bool {
        let Manner { mark, flushes, .. } = self.manner;
        self.template.is_one_shot() || !(mark.is_some() || (flushes && self.layout.ends_with_total))
    }
}

pub fn is_ready(line: &str) -> bool {
    anstream::adapter::strip_str(line).to_string().trim_end().ends_with("readyok")
}
