//! A fault, pinned down as far as the evidence goes.

use super::descent::Descent;
use super::{Comparison, Differences, Query};
use crate::chess::{Move, Position};
use crate::mistakes::{Bug, Mistakes, Stage};
use crate::reasons::Rule;

pub struct Finding {
    /// The queries that failed, from the first down to the smallest.
    pub steps: Vec<Comparison>,
    /// The moves from the FEN of the first to `position`.
    pub line: Vec<Move>,
    /// Where the move lists differ, or else that of the smallest query.
    pub position: Position,
    pub differences: Differences,
    /// The smallest query with as few pieces as will do.
    pub shrunk: Option<Comparison>,
    pub stage: Stage,
    /// The move that is badly made or read.
    pub culprit: Option<Move>,
    /// Whether the culprit goes wrong in a tree as well, though make is not to blame.
    pub(super) is_wrong_in_tree: bool,
    pub rule: Option<Rule>,
    pub mistakes: Vec<Bug>,
    /// Explanations that fit all that a person has pasted, though nothing bears them out.
    pub suspects: Vec<Mistakes>,
    /// The query that would take the search further, if it went unanswered.
    pub next: Option<Query>,
    /// Whether the fault spoils every count, so that no other can be told beside it.
    pub spoils_all: bool,
    /// Whether the nodes are right, and only the columns beside them are not.
    pub is_in_statistics: bool,
    /// What is wrong.
    pub explanation: Vec<String>,
    /// The further queries that bear it out.
    pub evidence: Vec<String>,
    /// A line of a suite that this engine fails, if there is one,
    pub suite_line: Option<String>,
    /// and one with as few pieces as will do.
    pub small_suite_line: Option<String>,
}

impl Finding {
    /// With nothing claimed yet.
    pub(super) fn new(Descent { mut steps, line, last, .. }: Descent) -> Finding {
        let (position, differences) = (last.position.clone(), last.differences.clone());
        steps.push(last);
        Finding {
            steps,
            line,
            position,
            differences,
            shrunk: None,
            stage: Stage::Unknown,
            culprit: None,
            is_wrong_in_tree: false,
            rule: None,
            mistakes: Vec::new(),
            suspects: Vec::new(),
            next: None,
            spoils_all: false,
            is_in_statistics: false,
            explanation: Vec::new(),
            evidence: Vec::new(),
            suite_line: None,
            small_suite_line: None,
        }
    }

    /// The FEN that `line` starts from.
    pub fn root(&self) -> &Position {
        &self.steps[0].query.position
    }

    /// The smallest query that fails.
    pub fn smallest(&self) -> &Comparison {
        &self.steps[self.steps.len() - 1]
    }

    /// The verdict in one sentence. `number` tells it from others, like " (1 of 2)".
    pub fn headline(&self, number: &str) -> String {
        match place(self.stage) {
            Some(place) => format!("Found a fault in {place}{number}."),
            None if self.next.is_some() => {
                "The counts differ, and the cause is not known yet.".to_owned()
            }
            None if self.is_in_statistics => {
                "The statistics differ, but the evidence names no cause.".to_owned()
            }
            None if !self.smallest().differs() => {
                format!("The FEN that it shows is wrong{number}.")
            }
            None => format!("The counts differ, but the evidence names no cause{number}."),
        }
    }

    /// The suspects, as a sentence.
    pub fn suspicion(&self) -> Option<String> {
        let names: Vec<_> = self.suspects.iter().map(|it| it.to_string()).collect();
        (!names.is_empty()).then(|| {
            let names = names.join(" or ");
            format!("What you pasted would fit {names}, but no second count bears that out.")
        })
    }

    /// The lines for the user's tests, the smaller first.
    pub fn suite_lines(&self) -> Vec<&str> {
        let both = [&self.small_suite_line, &self.suite_line];
        let mut lines: Vec<_> = both.into_iter().filter_map(Option::as_deref).collect();
        lines.dedup();
        lines
    }

    /// The smallest query with the fewest pieces.
    pub(super) fn simplest(&self) -> &Comparison {
        self.shrunk.as_ref().unwrap_or(self.smallest())
    }

    /// Whether it says where the fault is, and for a fault in the rules, on which moves.
    pub fn is_sharp(&self) -> bool {
        match self.stage {
            Stage::Unknown => false,
            Stage::Generation => self.rule.is_some(),
            _ => true,
        }
    }

    /// The move that goes wrong only when the engine reads it.
    pub(super) fn misread_move(&self) -> Option<Move> {
        self.culprit.filter(|_| self.stage == Stage::Position && !self.is_wrong_in_tree)
    }

    /// Whether it leaves every perft from a FEN right.
    pub(super) fn can_wait(&self) -> bool {
        self.stage == Stage::Key || self.misread_move().is_some()
    }

    pub(super) fn conclude(&mut self, stage: Stage, sentence: impl Into<String>) {
        self.stage = stage;
        self.explanation.push(sentence.into());
    }

    /// For wrong moves that prove not to be the generator's, whichever mistake of it they fit.
    pub(super) fn overrule(&mut self, stage: Stage, sentence: String) {
        self.mistakes.clear();
        self.spoils_all = stage == Stage::Count && self.smallest().answer.total > 1;
        self.conclude(stage, sentence);
    }
}

/// What follows "a fault in".
fn place(stage: Stage) -> Option<&'static str> {
    Some(match stage {
        Stage::Generation => "move generation",
        Stage::Make => "make",
        Stage::Unmake => "unmake",
        Stage::Count => "the perft loop",
        Stage::Position => "setting up the position",
        Stage::Key => "the hash key",
        Stage::Output => "printing the divide",
        Stage::Unknown => return None,
    })
}
