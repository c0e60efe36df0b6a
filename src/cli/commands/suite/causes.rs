//! An engine's failures, grouped by the rule that it breaks.

use crate::cli::style::{Style, Styled, wrap};
use crate::mistakes::Stage;
use crate::suite::{Entry, Group};
use crate::text::number::plural;
use serde::Serialize;

#[derive(Serialize)]
pub struct Cause<'a> {
    stage: &'static str,
    stages: Vec<&'static str>,
    rule: Option<&'static str>,
    mistakes: Vec<String>,
    explanation: String,
    /// The board that the explanation is about.
    fen: String,
    positions: Vec<Line<'a>>,
    #[serde(skip)]
    pub entries: Vec<&'a Entry<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    suite: &'a str,
    line: usize,
}

impl<'a> Cause<'a> {
    pub fn new(Group { finding, entries: places }: &Group, entries: &'a [Entry<'a>]) -> Cause<'a> {
        let entries: Vec<_> = places.iter().map(|&index| &entries[index]).collect();
        Cause {
            stage: finding.stage_id(),
            stages: finding.stages().into_iter().map(Stage::id).collect(),
            rule: finding.rule().map(|rule| rule.id()),
            mistakes: finding.mistakes.iter().map(ToString::to_string).collect(),
            explanation: finding.explanation().join(" "),
            fen: finding.shown.position().to_string(),
            positions: entries
                .iter()
                .map(|it| Line { suite: &it.suite.name, line: it.case.line })
                .collect(),
            entries,
        }
    }

    /// Down to the place of the smallest position, whose details are to follow.
    pub fn text(&self) -> Styled {
        let rule = self.rule.map(|rule| format!("rule {rule}, ")).unwrap_or_default();
        let mistake = self.mistakes.first().map(|id| format!(" ({id})")).unwrap_or_default();
        let count = plural(self.entries.len(), "position");
        let heading = format!(" {count}: {rule}in {}{mistake}\n", self.stages.join(" or "));
        let reason = wrap(format!("In {}: {}", self.fen, self.explanation), "  ");
        Style::Bad.paint("FAILED")
            + heading
            + reason
            + format!("\n  smallest: {}", place(self.entries[0]))
    }
}

/// "rules:12  a pinned knight never moves".
pub fn place(entry: &Entry<'_>) -> String {
    let name = entry.case.name.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
    format!("{}:{}{name}", entry.suite.name, entry.case.line)
}
