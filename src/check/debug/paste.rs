//! A person in place of an engine: we say what to run, and read what they paste.

use crate::check::engine::output::{Layout, Line};
use crate::check::engine::{Answer, Fault, Oracle, Query, Trouble};
use std::io::{BufRead, Read};

const MAX_LINE_BYTES: u64 = 4096;
const MAX_LINES: usize = 20_000;

pub struct Paste<R, S> {
    input: R,
    say: S,
    /// A line that turned out to belong to the next answer.
    held: Option<String>,
    is_closed: bool,
}

impl<R: BufRead, S: Fn(&str)> Paste<R, S> {
    pub fn new(input: R, say: S) -> Self {
        Paste { input, say, held: None, is_closed: false }
    }

    fn next_line(&mut self) -> Option<String> {
        self.held.take().or_else(|| {
            let mut bytes = Vec::new();
            let count =
                self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).unwrap_or(0);
            self.is_closed = count == 0;
            (count > 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
        })
    }
}

impl<R: BufRead, S: Fn(&str)> Oracle for Paste<R, S> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, Trouble> {
        if self.is_closed {
            return Err(Fault::NoInput.into());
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
            // Without moves, a total may be one of several, one for each depth. Only the right one
            // is sure to be the last.
            let is_total = !line.is_move()
                && if has_moves { line.looks_like_answer() } else { line.mentions(expected) };
            let has_total = lines.iter().any(Line::looks_like_answer);
            let is_command = text.contains("position fen") || text.trim().starts_with("go perft");
            if !is_command {
                lines.push(line);
            }
            if matches!(text.trim(), "skip" | "quit") {
                self.is_closed = text.trim() == "quit";
                return Err(Fault::NoInput.into());
            } else if lines.len() > MAX_LINES {
                return Err(Fault::Flood(MAX_LINES).into());
            } else if (is_total && !is_command) || (has_total && blanks > usize::from(has_moves)) {
                break;
            }
        }
        let answer =
            Layout::learn(&lines, query.depth, expected).and_then(|layout| layout.read(&lines));
        answer.ok_or_else(|| Fault::NoInput.into())
    }

    fn takes_moves(&self) -> bool {
        true
    }

    fn is_person(&self) -> bool {
        true
    }
}
