//! What is known about an engine.

use super::dialect::CommandTemplate;
use super::manner::Manner;
use super::process::Process;
use super::{Dialect, EngineError, Greeting, Log};
use crate::count::lock;
use crate::debug::{Abilities, Query, Reset};
use crate::text::output::{Layout, Notation};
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
    pub maturity: Maturity,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maturity {
    Finished,
    /// It is still being written, and may lack any piece, make and perft.
    Unfinished,
}

impl Spec {
    /// Whether the command says itself where the FEN goes.
    pub fn is_template(&self) -> bool {
        self.words.iter().any(|word| word.contains("{fen}"))
    }

    pub(super) fn option_lines(&self) -> Vec<String> {
        self.options.iter().map(|it| format!("setoption name {} value {}", it.0, it.1)).collect()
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
    /// If it may do no more than list its moves, how it writes them. It is then started anew for
    /// each query, and its answer is all that it prints until it ends.
    pub list: Option<Notation>,
    /// Whether its total was not the sum of its lines. Its quirks are then found by that sum.
    pub(super) has_wrong_total: bool,
    /// What it prints on starting.
    pub(super) banner: Vec<String>,
    pub(super) layout: Layout,
    pub(super) manner: Manner,
    /// A process that is ready for the next query.
    pub(super) idle: Mutex<Option<Process>>,
}

impl Profile {
    /// That of an engine which has shown no quirk so far.
    pub(super) fn new(spec: &Spec, program: &[String], template: CommandTemplate) -> Profile {
        Profile {
            spec: spec.clone(),
            program: program.to_vec(),
            name: None,
            template,
            abilities: Abilities { takes_fen: template.takes_fen(), ..Abilities::ALL },
            counts_below_moves: false,
            reset: Reset::Position,
            shows_board: false,
            list: None,
            has_wrong_total: false,
            banner: Vec::new(),
            layout: Layout::default(),
            manner: Manner::default(),
            idle: Mutex::default(),
        }
    }

    pub fn takes_depth(&self) -> bool {
        self.has_placeholder("{depth")
    }

    pub(super) fn has_placeholder(&self, name: &str) -> bool {
        let ours = [self.template.arguments, self.template.count];
        self.spec.words.iter().map(String::as_str).chain(ours).any(|words| words.contains(name))
    }

    /// Whether only the end of the process ends an answer, or brings it out.
    pub(super) fn answers_at_exit(&self) -> bool {
        let Manner { mark, flushes, .. } = self.manner;
        self.template.is_one_shot() || !(mark.is_some() || (flushes && self.layout.ends_with_total))
    }

    /// A new process for this query, which has been greeted.
    pub(super) fn start(&self, query: &Query) -> Result<Process, EngineError> {
        let Profile { spec, template, manner, .. } = self;
        let command = template.command(&self.program, query);
        let mut process = Process::start(&command, manner.streams, &spec.log)?;
        match (template.greeting, spec.option_lines()) {
            // A beginner's command loop may fail on any word that it does not need.
            (Greeting::Uci, options) if self.list.is_some() => {
                manner.send(
                    &mut process,
                    [vec!["uci".into()], options, vec!["isready".into()]].concat(),
                );
            }
            (Greeting::Xboard, _) if self.list.is_some() => process.send("xboard"),
            (greeting, options) => manner
                .greet(&mut process, greeting, options, spec.base_timeout())
                .map_err(|cause| process.error(cause, query))?,
        }
        Ok(process)
    }

    /// Ends the process that was kept for the next query, which frees its memory.
    pub fn end_process(&self) {
        lock(&self.idle).take();
    }
}
