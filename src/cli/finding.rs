//! What the findings of `debug` and `trace` share: their JSON, and their layout on a screen of 80 by 24.

use super::json::texts;
use super::style::{Style, Styled, wrap};
use super::wrong_moves::MARGIN;
use crate::chess::Position;
use crate::debug::{Differences, Parts};
use crate::mistakes::{Bug, Stage};
use crate::reasons::Rule;
use serde::Serialize;

/// One row of the screen is left for the next prompt.
const ROWS: usize = 23;
const COLUMNS: usize = 80;

#[derive(Serialize)]
pub struct Found {
    #[serde(flatten)]
    pub place: Place,
    #[serde(flatten)]
    pub blame: Blame,
    pub explanation: String,
    pub conditions: Vec<String>,
    pub evidence: Vec<String>,
    pub small: Place,
    pub suite_line: String,
    pub small_suite_line: String,
}

/// Where a fault shows.
#[derive(Clone, Serialize)]
pub struct Place {
    root: String,
    moves: Vec<String>,
    fen: String,
    missing: Vec<String>,
    extra: Vec<String>,
    duplicated: Vec<String>,
}

impl Place {
    pub fn new(root: &Position, moves: Vec<String>, end: &Position, wrong: &Differences) -> Place {
        Place {
            root: root.to_string(),
            moves,
            fen: end.to_string(),
            missing: texts(&wrong.missing),
            extra: texts(&wrong.extra),
            duplicated: texts(&wrong.duplicated),
        }
    }
}

/// What is at fault.
#[derive(Serialize)]
pub struct Blame {
    stage: &'static str,
    stages: Vec<&'static str>,
    rule: Option<&'static str>,
    mistakes: Vec<String>,
}

impl Blame {
    pub fn new(parts: Parts, rule: Option<Rule>, mistakes: &[Bug]) -> Blame {
        Blame {
            stage: parts.stage_id(),
            stages: parts.stages().into_iter().map(Stage::id).collect(),
            rule: rule.map(Rule::id),
            mistakes: texts(mistakes),
        }
    }
}

pub struct Screen {
    pub headline: String,
    /// With the FEN below it.
    pub board: Vec<Styled>,
    /// The FEN and the moves that lead there.
    pub route: Option<String>,
    pub reason: Vec<String>,
    /// What had no room beside the board.
    pub overflow: Vec<Styled>,
    pub tests: Vec<Styled>,
    pub outlook: Vec<Styled>,
}

impl Screen {
    /// If all of it does not fit the screen, the less urgent parts come before the headline.
    pub fn draw(self) -> Styled {
        let core = [vec![wrap(Style::Bad.paint(self.headline), "")], self.board].concat();
        let route = self.route.map(|it| format!("from      {it}").into());
        let reason = vec![wrap(self.reason.join(" "), "")];

        let mut parts = [route.into_iter().collect(), self.outlook, self.tests, self.overflow];
        let (mut room, mut above) =
            (ROWS.saturating_sub(rows(&core) + rows(&reason) + 2), Vec::new());
        for part in &mut parts {
            match room.checked_sub(rows(part)) {
                Some(left) => room = left,
                None => above.append(part),
            }
        }
        let ([route, outlook, tests, overflow], blank) = (parts, || vec![Styled::default()]);
        let before = if above.is_empty() {
            Vec::new()
        } else {
            [blank(), vec![Style::Faint.paint("More about the fault below:")], above].concat()
        };
        let mut lines =
            [before, blank(), core, route, blank(), reason, overflow, blank(), tests, outlook]
                .concat();
        lines.pop_if(|line| line.is_empty());
        Styled::join(lines, "\n")
    }
}

/// How many rows of the screen they take.
fn rows(parts: &[Styled]) -> usize {
    let lines = parts.iter().flat_map(|part| part.clone().split('\n'));
    lines.map(|line| line.width().div_ceil(COLUMNS).max(1)).sum()
}

/// What stands beside the board below its `legend`, and what there is no room for there. Two boards
/// have no legend, and leave no room.
pub fn panel(
    legend: Option<Vec<Styled>>,
    rule: Option<Rule>,
    mistakes: &[Bug],
) -> (Vec<Styled>, Vec<Styled>) {
    let room = if legend.is_some() { 9 } else { 0 };
    let (mut beside, mut below) = (legend.unwrap_or_default(), Vec::new());
    let rule = rule.map(|rule| ("Rule:", rule.id().to_owned(), rule.statement().to_owned()));
    let mistakes = mistakes.iter().map(|it| ("Known mistake:", it.to_string(), it.explanation()));
    for (title, id, text) in rule.into_iter().chain(mistakes) {
        let heading = Style::Strong.paint(title) + " " + id;
        let lines = wrap(&text, &" ".repeat(MARGIN + 2)).render(false);
        if beside.len() + 1 + lines.lines().count() <= room && MARGIN + heading.width() <= COLUMNS {
            beside.push(heading);
            beside.extend(lines.lines().map(|line| Styled::from(&line[MARGIN..])));
        } else {
            below.extend([heading, wrap(text, "  ")]);
        }
    }
    (beside, below)
}
