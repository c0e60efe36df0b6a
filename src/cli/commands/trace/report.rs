//! The verdict of `trace`.

use crate::cli::console::{Console, Report};
use crate::cli::engine::EngineUsed;
use crate::cli::failure::{Result, Status};
use crate::cli::finding::{Blame, Found, Place, Screen, panel};
use crate::cli::json::AsText;
use crate::cli::page::side_by_side;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves;
use crate::teach::page::Diagram;
use crate::text::number::plural;
use crate::trace::{Finding, Summary, Unchecked, Ways};
use serde::Serialize;

/// So many findings are drawn. The JSON has them all.
const MAX_DRAWN: usize = 8;

#[derive(Serialize)]
pub struct Verdict<'a> {
    verdict: &'static str,
    #[serde(flatten)]
    first: Option<Traced>,
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<bool>,
    findings: Vec<Traced>,
    unexplained: u64,
    unchecked: &'a [Unchecked],
    nodes: AsText<u64>,
    trees: u64,
    unjudged: AsText<u64>,
    unreadable: u64,
    #[serde(flatten)]
    asked: Option<Asked<'a>>,
    #[serde(skip)]
    summary: &'a Summary,
}

/// What only a run with an engine has.
#[derive(Serialize)]
pub struct Asked<'a> {
    pub engine: EngineUsed<'a>,
    pub queries: usize,
    pub left_out: usize,
}

/// A finding, with what only a trace can give it.
#[derive(Serialize)]
struct Traced {
    #[serde(flatten)]
    found: Found,
    line: u64,
    times: u64,
    shown: Option<String>,
    test: String,
}

impl Traced {
    fn new(finding: &Finding) -> Traced {
        let (route, suite_line) = (finding.route(), finding.suite_line().unwrap_or_default());
        let place =
            Place::new(&route.root, route.move_texts(), &route.target(), &finding.differences());
        Traced {
            found: Found {
                place: place.clone(),
                blame: Blame::new(finding.parts(), finding.rule(), &finding.mistakes),
                explanation: finding.explanation().join(" "),
                conditions: finding.conditions(),
                evidence: finding.evidence(),
                small: place,
                small_suite_line: suite_line.clone(),
                suite_line,
            },
            line: finding.line(),
            times: finding.times(),
            shown: finding.shown().map(|it| it.to_string()),
            test: finding.test().join(", "),
        }
    }
}

impl<'a> Verdict<'a> {
    pub fn new(summary: &'a Summary, asked: Option<Asked<'a>>) -> Verdict<'a> {
        let findings = &summary.findings;
        Verdict {
            verdict: if findings.is_empty() { "agrees" } else { "differs" },
            first: findings.first().map(Traced::new),
            more: (!findings.is_empty()).then_some(findings.len() > 1),
            findings: findings.iter().map(Traced::new).collect(),
            unexplained: summary.unexplained,
            unchecked: &summary.unchecked,
            nodes: AsText(summary.nodes),
            trees: summary.trees,
            unjudged: AsText(summary.skipped),
            unreadable: summary.unreadable.1,
            asked,
            summary,
        }
    }

    /// What was not checked, and what to add.
    fn gaps(&self) -> Vec<Styled> {
        let gaps = self.summary.gaps(&Ways {
            to_more_positions: "--positions prints positions for more.",
            to_check_roots: "--engine checks that.",
        });
        let left_out = self.asked.as_ref().map(|it| it.left_out).filter(|&it| it > 0);
        let left_out = left_out.map(|it| {
            format!(
                "{}, as the run ended early. --time allows longer.",
                plural(it, "more position")
            )
        });
        let lines: Vec<_> = left_out.into_iter().chain(gaps).map(|it| wrap(it, "  ")).collect();
        let title = (!lines.is_empty()).then(|| Style::Strong.paint("Not checked:"));
        title.into_iter().chain(lines).collect()
    }

    /// The last line of the report.
    fn outlook(&self) -> Styled {
        let rest = (self.findings.len() > MAX_DRAWN).then(|| "--json lists them all.".to_owned());
        wrap(self.summary.outlook().into_iter().chain(rest).collect::<Vec<_>>().join(" "), "")
    }
}

impl Report for Verdict<'_> {
    fn status(&self) -> Status {
        if self.first.is_some() { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let findings = &self.summary.findings;
        if findings.is_empty() {
            console.print(Style::Good.paint("No fault found") + self.summary.clearance())?;
        }
        self.gaps().into_iter().try_for_each(|it| console.print(it))?;
        // The first fault comes last, so that it is the one left on the screen.
        for (index, finding) in findings.iter().enumerate().take(MAX_DRAWN).rev() {
            let number =
                (findings.len() > 1).then(|| format!(" ({} of {})", index + 1, findings.len()));
            let outlook = (index == 0).then(|| self.outlook()).into_iter().collect();
            console.print(draw(finding, &number.unwrap_or_default(), outlook))?;
        }
        Ok(())
    }
}

fn draw(finding: &Finding, number: &str, outlook: Vec<Styled>) -> Styled {
    let (position, differences) = (finding.route().target(), finding.differences());
    let boards = Diagram::right_and_wrong(finding);
    let legend = boards.is_none().then(|| wrong_moves::legend(&differences));
    // Below two boards there is room for the mistake or the rule, which says less.
    let rule = finding.rule().filter(|_| boards.is_none() || finding.mistakes.is_empty());
    let (panel, overflow) = panel(legend, rule, &finding.mistakes);
    let mut board = match boards {
        Some(boards) => vec![side_by_side(&boards)],
        None => wrong_moves::board(&position, &differences, panel),
    };
    board.push(format!("position  {position}").into());
    board.extend(finding.shown().map(|it| format!("yours     {it}").into()));
    let test = finding
        .suite_line()
        .filter(|_| finding.shown().is_none())
        .map_or_else(|| finding.test(), |it| vec![it]);
    let tests = [Style::Strong.paint("For your tests:")]
        .into_iter()
        .chain(test.iter().map(|it| format!("  {it}").into()));
    let route = Some(finding.route()).filter(|it| !it.steps.is_empty()).map(ToString::to_string);
    // A test may have the whole way already.
    let has_way = |way: &String| {
        test[0].ends_with(way)
            || (test.len() > 1 && test[0].ends_with(&finding.route().root.to_string()))
    };
    let route = route.filter(|it| !has_way(it));
    let (headline, reason) =
        (finding.headline(number), [finding.explanation(), finding.conditions()].concat());
    Screen { headline, board, route, reason, overflow, tests: tests.collect(), outlook }.draw()
}

/// For an engine that has failed, though none of its lines is wrong.
pub fn before_the_end(summary: &Summary) -> Styled {
    let last = summary.ending().map(|it| format!(". {it}")).unwrap_or_default();
    wrap(format!("no line of its trace was wrong{last}"), "")
}
