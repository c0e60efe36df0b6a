//! Asks a generator that may do no more than print the moves of a FEN. It is started anew for each
//! query, and its answer is all that it prints until it ends.

use super::dialect::{CommandTemplate, POSITION_FEN};
use super::greet::send_options;
use super::process::{Process, Received};
use super::profile::Manner;
use super::transcript::is_complaint;
use super::{Cause, Dialect, EngineError, Greeting, Spec};
use crate::chess::text::Uci;
use crate::debug::Query;
use crate::perft::perft;
use crate::text::output::{Answer, Layout, Line, List, Notation};
use std::time::{Duration, Instant};

pub type Output = Result<Vec<String>, EngineError>;

#[derive(Clone)]
pub struct Lister {
    pub spec: Spec,
    /// The words that are run, with any interpreter.
    pub program: Vec<String>,
    pub template: CommandTemplate,
    pub(super) notation: Notation,
    /// How it prints depth 1, if each move has a count there.
    pub(super) layout: Option<Layout>,
}

impl Lister {
    pub fn takes_depth(&self) -> bool {
        self.has_placeholder("{depth")
    }

    pub fn takes_moves(&self) -> bool {
        let is_uci = matches!(self.template, CommandTemplate::Commands { setup: POSITION_FEN, .. });
        is_uci || self.has_placeholder("{moves")
    }

    fn has_placeholder(&self, name: &str) -> bool {
        match self.template {
            CommandTemplate::USERS_OWN => self.spec.words.iter().any(|word| word.contains(name)),
            CommandTemplate::Arguments { words, .. }
            | CommandTemplate::Commands { count: words, .. } => words.contains(name),
        }
    }

    /// Its dialect, or `None` if it is given only a FEN.
    pub fn dialect(&self) -> Option<Dialect> {
        self.takes_depth().then(|| self.template.dialect())
    }

    /// The answer, and the words in it that are meant as moves but are none.
    pub fn ask(&self, query: &Query, timeout: Duration) -> Result<(Answer, List), EngineError> {
        let lines = self.run(query, timeout, timeout)?;
        let list = self.list(query, &lines);
        let counted = match query.depth {
            1 => self.layout.as_ref().and_then(|layout| layout.read(&parse(query, &lines))),
            _ => divide(query, &lines),
        };
        let answer = match counted {
            Some(answer) if query.depth > 1 || answer.moves.is_some() => answer,
            Some(Answer { total, .. }) => Answer { total, ..list.to_answer() },
            None => list.to_answer(),
        };
        Ok((answer, list))
    }

    /// Whether it lists just the same without the query's moves.
    pub fn ignores_moves(&self, query: &Query) -> bool {
        let run =
            |query: &Query| self.run(query, self.spec.base_timeout(), self.spec.base_timeout());
        matches!((run(query), run(&query.prefix(0))), (Ok(with), Ok(without)) if self.list(&query.prefix(0), &with) == self.list(&query.prefix(0), &without))
    }

    pub(super) fn list(&self, query: &Query, lines: &[String]) -> List {
        let lines: Vec<_> = lines.iter().filter(|line| !is_complaint(line)).cloned().collect();
        List::read(&lines, &query.target(), self.notation)
    }

    /// All that it prints. It has `timeout` in all, and may be silent for `pause` after a line.
    pub(super) fn run(&self, query: &Query, timeout: Duration, pause: Duration) -> Output {
        let mut process = self.start(query)?;
        let (end, mut lines) = (Instant::now() + timeout, Vec::new());
        let mut deadline = end;
        let cause = loop {
            match process.listen(deadline) {
                Ok(Received::Line(line)) => {
                    lines.push(line.trim_end().to_owned());
                    deadline = end.min(Instant::now() + pause);
                }
                Ok(Received::Aside(_)) => {}
                Ok(Received::Nothing) => break Cause::Hang(timeout),
                Ok(Received::Exit(status)) if status.success() => return Ok(lines),
                Ok(Received::Exit(status)) => break Cause::Crash(status),
                Err(flood) => break flood,
            }
        };
        let error = EngineError { query: Some(query.to_string()), ..process.error(cause) };
        // A loop that reads until it fails has answered by then.
        let is_at_end = |line: &String| line.contains("EOFError") || line.contains("No line found");
        if error.stderr.iter().any(is_at_end) && !lines.is_empty() { Ok(lines) } else { Err(error) }
    }

    fn start(&self, query: &Query) -> Result<Process, Cause> {
        let template = self.template;
        let mut process =
            Process::start(&template.command(&self.program, query), false, &self.spec.log)?;
        match template.greeting() {
            Greeting::Uci => {
                process.send("uci");
                send_options(&mut process, Manner::default(), &self.spec);
                process.send("isready");
            }
            Greeting::Xboard => process.send("xboard"),
            Greeting::None | Greeting::Console(_) => {}
        }
        template.setup_lines(query, false).iter().for_each(|line| process.send(line));
        if let Some(line) = template.count_line(query).filter(|line| !line.is_empty()) {
            process.send(&line);
            process.send("quit");
        }
        process.close_input();
        Ok(process)
    }
}

pub fn parse(query: &Query, lines: &[String]) -> Vec<Line> {
    lines.iter().map(|text| Line::parse(text, &query.target())).collect()
}

/// The lines as an answer of perft, if they are one.
pub fn divide(query: &Query, lines: &[String]) -> Option<Answer> {
    let (target, lines) = (query.target(), parse(query, lines));
    let share = |mv| (Uci::from(mv), perft(&target.after(mv), query.depth - 1));
    let ours: Vec<_> = target.legal_moves().into_iter().map(share).collect();
    Layout::learn(&lines, query.depth, &ours)?.read(&lines)
}

/// The line in which it says that it has stopped at a part that is not written yet, if it has.
pub fn excuse(error: &EngineError) -> Option<&str> {
    const WORDS: &str = "fill in ,notimplemented,not implemented,not yet implemented,unimplemented,not written,todo";
    let printed = error.exchange.iter().filter_map(|line| line.strip_prefix("< "));
    let said = printed.chain(error.stderr.iter().map(String::as_str));
    // A traceback quotes source lines, indented, and their comments may say anything.
    let mut said = said.filter(|line| !line.starts_with([' ', '\t']));
    let line = said.rfind(|line| WORDS.split(',').any(|word| line.to_lowercase().contains(word)));
    line.filter(|_| matches!(error.cause, Cause::Crash(_)))
}
