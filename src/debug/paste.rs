//! A person in place of an engine: we say what to run, and read what they paste.

use super::{Abilities, NoAnswer, PerftSource, Query};
use crate::count::Monitor;
use crate::perft::Counter;
use crate::text::output::{Answer, Flood, Layout, Line, MAX_LINES};

/// Learning takes time, so past so many lines only the right total or empty lines end an answer.
const LONGEST_DIVIDE: usize = 300;

pub struct Paste<'a> {
    input: &'a mut dyn Iterator<Item = String>,
    say: &'a dyn Fn(&str),
    counter: &'a Counter,
    /// A line that turned out to belong to the next answer.
    held: Option<String>,
    is_closed: bool,
}

impl<'a> Paste<'a> {
    /// `input` gives the lines that are pasted, and `say` asks for them.
    pub fn new(
        input: &'a mut dyn Iterator<Item = String>,
        say: &'a dyn Fn(&str),
        counter: &'a Counter,
    ) -> Self {
        Paste { input, say, counter, held: None, is_closed: false }
    }

    fn next_line(&mut self) -> Option<String> {
        let line = self.held.take().or_else(|| self.input.next());
        self.is_closed = line.is_none();
        line
    }
}

impl PerftSource for Paste<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        if self.is_closed {
            return Err(NoAnswer::Skipped);
        }
        let (moves, or_skip) = if query.moves.is_empty() {
            (String::new(), "")
        } else {
            (
                format!(" moves {}", query.moves_text()),
                " Type `skip` if it cannot play moves first.",
            )
        };
        (self.say)(&format!(
            "\nRun your divide to depth {} on this position:\n  position fen {}{moves}\n  go perft {}\n\
             Paste the output. If nothing happens, add empty lines.{or_skip}",
            query.depth, query.position, query.depth
        ));

        let (position, expected) = (query.target(), nodes as i128);
        let ours = self.counter.divide(&position, query.depth, &Monitor::default())?;
        let learn = |lines: &[Line]| Layout::learn(lines, query.depth, &ours);
        let (mut lines, mut blanks) = (Vec::<Line>::new(), 0);
        while let Some(text) = self.next_line() {
            let (line, has_moves) =
                (Line::parse(&text, &position), lines.iter().any(Line::is_move));
            // One empty line is no end, because many engines print one before the total.
            if line.is_move() && has_moves && blanks > 0 {
                self.held = Some(text);
                break;
            }
            blanks = if text.trim().is_empty() { blanks + 1 } else { 0 };
            let is_right = !line.is_move() && line.mentions(expected);
            let may_be_total = !line.is_move() && has_moves && line.looks_like_answer();
            let has_total = lines.iter().any(Line::looks_like_answer);
            let is_command = text.contains("position fen") || text.trim().starts_with("go perft");
            if !is_command {
                lines.push(line);
            }
            if matches!(text.trim(), "skip" | "quit") {
                self.is_closed = text.trim() == "quit";
                return Err(NoAnswer::Skipped);
            } else if lines.len() > MAX_LINES {
                return Err(NoAnswer::Failed { error: Box::new(Flood), is_hang: false });
            }
            // A wrong number may be the total of a lower depth, or the rest of a broken line.
            let is_total = is_right
                || (may_be_total
                    && lines.len() < LONGEST_DIVIDE
                    && learn(&lines).is_some_and(|it| it.is_proven_whole(&lines)));
            if (is_total && !is_command) || (has_total && blanks > usize::from(has_moves)) {
                break;
            }
        }
        let layout = learn(&lines).ok_or(NoAnswer::Skipped)?;
        let mut answer = layout.read(&lines).ok_or(NoAnswer::Skipped)?;
        if layout.may_lack_move(&lines, &ours) {
            if answer.total != expected {
                (self.say)("A line was not understood. Give each move one line, like `e1g1: 43`.");
                return Err(NoAnswer::Skipped);
            }
            answer.moves = None;
        }
        (self.say)(&format!("Yours is {}, and ours is {nodes}.", answer.total));
        Ok(answer)
    }

    fn abilities(&self) -> Abilities {
        Abilities { is_person: true, ..Abilities::ALL }
    }
}
