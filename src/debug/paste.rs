//! A person in place of an engine: we say what to run, and read what they paste.

use super::{Abilities, NoAnswer, PerftSource, Query};
use crate::text::evidence::{Context, Observation, Reading, Root, Truth};
use crate::text::output::{Answer, Flood, MAX_LINES};

pub struct Paste<'a> {
    input: &'a mut dyn Iterator<Item = Vec<String>>,
    say: &'a dyn Fn(&str),
    truth: &'a Truth<'a>,
    /// The position that the user gave, which may have rights that a query cannot hold.
    given: Option<Root>,
    /// The lines that no answer has used yet.
    pending: Vec<String>,
    is_closed: bool,
    evidence: Vec<Observation>,
}

/// What the lines so far come to.
pub(super) enum Heard {
    NotYet,
    /// All that they say, the answer last, and how many lines that takes.
    Answer(Vec<Observation>, usize),
    Unclear(String),
}

impl<'a> Paste<'a> {
    /// `input` gives the lines that come in one go, and `say` asks for them.
    pub fn new(
        input: &'a mut dyn Iterator<Item = Vec<String>>,
        say: &'a dyn Fn(&str),
        truth: &'a Truth<'a>,
        given: Option<Root>,
    ) -> Self {
        Paste {
            input,
            say,
            truth,
            given,
            pending: Vec::new(),
            is_closed: false,
            evidence: Vec::new(),
        }
    }

    fn request(&self, root: &Root, depth: u32) {
        let or_skip =
            if root.moves.is_empty() { "" } else { "\nType `skip` if it cannot play moves first." };
        (self.say)(&format!(
            "\nRun your divide to depth {depth} on this position:\n  position fen {root}\n  go perft {depth}\n\
             Paste the output. If nothing happens, add two empty lines.{or_skip}"
        ));
    }

    /// Reads until the lines hold an answer. The end of the input is none.
    fn listen(&mut self, root: &Root, depth: u32) -> Result<Observation, NoAnswer> {
        let mut failure = NoAnswer::Skipped;
        loop {
            let word = self.pending.iter().position(|line| matches!(line.trim(), "skip" | "quit"));
            let lines = &self.pending[..word.unwrap_or(self.pending.len())];
            let has_ended = self.is_closed || word.is_some() || ends_with_empty_lines(lines);
            match hear(lines, root, depth, has_ended, self.truth) {
                Heard::Answer(all, length) => {
                    self.pending.drain(..length);
                    self.evidence.extend(all);
                    return self.evidence.last().cloned().ok_or(failure);
                }
                Heard::Unclear(reason) => {
                    (self.say)(&format!(
                        "That was not understood: {reason}.\nPaste it again, or type `skip`."
                    ));
                    self.pending.drain(..word.unwrap_or(self.pending.len()));
                    failure = NoAnswer::Unclear;
                    continue;
                }
                Heard::NotYet => {}
            }
            if let Some(at) = word {
                if self.pending.drain(..=at).next_back().is_some_and(|it| it.trim() == "quit") {
                    (self.is_closed, self.pending) = (true, Vec::new());
                }
                return Err(failure);
            } else if self.is_closed {
                self.pending.clear();
                return Err(failure);
            }
            match self.input.next() {
                Some(lines) => self.pending.extend(lines),
                None => self.is_closed = true,
            }
            if self.pending.len() > MAX_LINES {
                return Err(NoAnswer::Failed { error: Box::new(Flood), is_hang: false });
            }
        }
    }
}

/// The lines may go on to later answers, which are about other positions.
pub(super) fn hear(
    lines: &[String],
    root: &Root,
    depth: u32,
    has_ended: bool,
    truth: &Truth<'_>,
) -> Heard {
    let context = Context { root, is_root_given: true, variant: Some(root.start.variant()), truth };
    let Reading { mut observations, doubts, left_out, .. } = Reading::of(lines, &context);
    let is_due = |it: &Observation| it.depth == depth || !it.moves.is_empty();
    // A count with no depth beside it answers the question, even if it has the size of another.
    let last_resort = || {
        observations
            .iter()
            .rposition(|it| it.is_depth_inferred)
            .filter(|_| has_ended || lines.last().is_some_and(|it| it.trim().is_empty()))
    };
    let Some(at) = observations.iter().position(is_due).or_else(last_resort) else {
        return match doubts.first() {
            Some(doubt) => Heard::Unclear(doubt.to_string()),
            None if has_ended && !(observations.is_empty() && left_out.is_empty()) => {
                Heard::Unclear(format!("it has no count for depth {depth}"))
            }
            None => Heard::NotYet,
        };
    };
    let later = observations.split_off(at + 1);
    let Some(mut answer) = observations.pop() else { return Heard::NotYet };
    if answer.total.is_none() && later.is_empty() && !has_ended {
        return Heard::NotYet;
    }
    // A total may come before its divide, and a table may go on to greater depths.
    let mut length = answer.lines.end;
    for next in later.into_iter().take_while(|it| it.root == *root) {
        let is_own_divide =
            answer.moves.is_empty() && next.depth == answer.depth && answer.absorb(&next);
        let is_deeper_row = next.moves.is_empty() && !next.is_depth_inferred && next.depth > depth;
        if !is_own_divide && !is_deeper_row {
            break;
        }
        length = next.lines.end;
        observations.extend(is_deeper_row.then_some(next));
    }
    let is_most = 2 * answer.moves.len() > root.position().count_moves();
    let reason = match doubts.iter().find(|doubt| doubt.line < length) {
        Some(doubt) => doubt.to_string(),
        None if answer.root != *root => {
            format!("it is about another position, {}", answer.root)
        }
        None if answer.depth != depth && !answer.is_depth_inferred => {
            format!("it is for depth {}, not {depth}", answer.depth)
        }
        None if answer.total.is_none() && !is_most => {
            "it has few of the moves and no total; if they are all, add a line like `Nodes: 141`"
                .to_owned()
        }
        None => {
            // The whole output was asked for.
            answer.is_whole |= answer.total.is_none();
            observations.retain(|it| it.root == *root && it.depth != depth);
            observations.push(Observation { depth, ..answer });
            return Heard::Answer(observations, length);
        }
    };
    Heard::Unclear(reason)
}

/// One empty line is no end, because many engines print one before the total.
pub fn ends_with_empty_lines(lines: &[String]) -> bool {
    lines.iter().rev().take_while(|line| line.trim().is_empty()).count() >= 2
}

impl PerftSource for Paste<'_> {
    fn ask(&mut self, query: &Query, nodes: u128) -> Result<Answer, NoAnswer> {
        let root = query.root(self.given.as_ref());
        let known = self.evidence.iter().find(|it| it.root == root && it.depth == query.depth);
        let observation = match known {
            Some(known) => known.clone(),
            None if self.is_closed && self.pending.iter().all(|line| line.trim().is_empty()) => {
                return Err(NoAnswer::Skipped);
            }
            None => {
                self.request(&root, query.depth);
                // The empty lines that ended the last answer do not end this one.
                self.pending
                    .drain(..self.pending.iter().take_while(|line| line.trim().is_empty()).count());
                self.listen(&root, query.depth)?
            }
        };
        let answer = observation.answer().ok_or(NoAnswer::Unclear)?;
        (self.say)(&format!(
            "Read as {}. Yours is {}, and ours is {nodes}.",
            observation.contents(),
            answer.total
        ));
        Ok(answer)
    }

    fn abilities(&self) -> Abilities {
        Abilities::PERSON
    }

    fn give_reason(&self, reason: &str) {
        if !self.is_closed {
            (self.say)(reason);
        }
    }

    fn evidence(&self) -> &[Observation] {
        &self.evidence
    }
}
