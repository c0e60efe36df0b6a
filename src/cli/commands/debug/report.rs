//! The verdict of `debug`.

use super::{Options, picture};
use crate::cli::advice;
use crate::cli::console::{Console, Report};
use crate::cli::engine::EngineUsed;
use crate::cli::failure::{Result, Status};
use crate::cli::finding::{Blame, Found, Place};
use crate::cli::json::{AsText, texts};
use crate::cli::style::{Style, Styled, wrap};
use crate::debug::{Finding, Survey, Symptom, Unchecked};
use crate::text::number::{plural, rounded};
use serde::Serialize;

#[derive(Serialize)]
pub struct Verdict<'a> {
    verdict: &'static str,
    #[serde(flatten)]
    first: Option<Counted<'a>>,
    /// Whether another fault has shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    more: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    findings: Option<Vec<Counted<'a>>>,
    unexplained: usize,
    unchecked: &'a [Unchecked],
    queries: usize,
    nodes: AsText<u128>,
    left_out: usize,
    skipped: usize,
    skipped_positions: Vec<SkippedPosition<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<EngineUsed<'a>>,
    #[serde(skip)]
    survey: &'a Survey,
    #[serde(skip)]
    options: &'a Options,
}

#[derive(Serialize)]
struct SkippedPosition<'a> {
    name: &'a str,
    fen: String,
    reason: String,
}

/// A finding, with what only a count can give it.
#[derive(Serialize)]
struct Counted<'a> {
    #[serde(flatten)]
    found: Found,
    suspects: Vec<Vec<String>>,
    next: Option<NextQuery>,
    query: FailingQuery,
    #[serde(skip)]
    finding: &'a Finding,
}

#[derive(Serialize)]
struct FailingQuery {
    fen: String,
    moves: Vec<String>,
    depth: u32,
    expected: AsText<u128>,
    actual: AsText<i128>,
}

#[derive(Serialize)]
struct NextQuery {
    fen: String,
    moves: Vec<String>,
    depth: u32,
}

impl<'a> Counted<'a> {
    fn new(finding: &'a Finding) -> Counted<'a> {
        let smallest = &finding.descent.last;
        let place = |Symptom { route, differences }: &Symptom| {
            Place::new(&route.position, texts(&route.moves), &route.target(), differences)
        };
        Counted {
            found: Found {
                place: place(&finding.found),
                blame: Blame::new(finding.parts(), finding.rule(), &finding.mistakes),
                explanation: finding.explanation().join(" "),
                conditions: finding.conditions(),
                evidence: finding.evidence(),
                small: place(&finding.shown),
                suite_line: finding.suite_line.clone().unwrap_or_default(),
                small_suite_line: finding.small_suite_line.clone().unwrap_or_default(),
            },
            suspects: finding.suspects.iter().map(|it| texts(it.iter())).collect(),
            next: finding.next.as_ref().map(|it| NextQuery {
                fen: it.position.to_string(),
                moves: texts(&it.moves),
                depth: it.depth,
            }),
            query: FailingQuery {
                fen: smallest.query.position.to_string(),
                moves: texts(&smallest.query.moves),
                depth: smallest.query.depth,
                expected: AsText(smallest.expected),
                actual: AsText(smallest.answer.total),
            },
            finding,
        }
    }
}

impl<'a> Verdict<'a> {
    pub fn new(
        survey: &'a Survey,
        options: &'a Options,
        engine: Option<EngineUsed<'a>>,
    ) -> Verdict<'a> {
        let faults = &survey.faults.all;
        let skipped = survey.skipped.iter().map(|it| SkippedPosition {
            name: &it.name,
            fen: it.position.to_string(),
            reason: it.objection.to_string(),
        });
        Verdict {
            verdict: if faults.is_empty() { "agrees" } else { "differs" },
            first: faults.first().map(Counted::new),
            more: (!faults.is_empty()).then_some(faults.len() > 1),
            findings: options.all.then(|| faults.iter().map(Counted::new).collect()),
            unexplained: survey.unexplained,
            unchecked: &survey.unchecked,
            queries: survey.queries,
            nodes: AsText(survey.nodes),
            left_out: survey.left_out,
            skipped: survey.skipped.len(),
            skipped_positions: skipped.collect(),
            engine,
            survey,
            options,
        }
    }

    fn print_agreement(&self, console: &Console) -> Result {
        let Survey { queries, nodes, depth, by_moves, left_out, ref unchecked, .. } = *self.survey;
        let reach = depth.map(|depth| format!(", to depth {depth}")).unwrap_or_default();
        let mut extent =
            format!(" in {} and {} nodes{reach}.", plural(queries, "count"), rounded(nodes as f64));
        if by_moves > 0 {
            extent += &format!(" {by_moves} of the counts had moves after the FEN.");
        }
        let shown = [
            (Unchecked::Fen, "FEN"),
            (Unchecked::Counters, "halfmove clock"),
            (Unchecked::Key, "hash key"),
        ];
        let shown: Vec<_> =
            shown.iter().filter(|it| !unchecked.contains(&it.0)).map(|it| it.1).collect();
        if !shown.is_empty() {
            extent += &format!(" What it shows is consistent: its {}.", shown.join(", its "));
        }
        if left_out > 0 {
            extent += &format!(" There was no time for {left_out} more; --time allows longer.");
        }
        console.print(wrap(Style::Good.paint("No difference found") + extent, ""))?;
        // Whoever gives a position, or pastes, has chosen what is checked.
        if !(self.options.paste || self.options.position.is_given()) {
            let show = Some(self.options.show.as_str()).filter(|it| !it.is_empty()).unwrap_or("d");
            let gaps = unchecked.iter().filter_map(|&it| advice::on_unchecked(it, show));
            let lines = gaps.map(|it| wrap(it, "  "));
            let title = (!unchecked.is_empty()).then(|| Style::Strong.paint("Not checked:"));
            title.into_iter().chain(lines).try_for_each(|it| console.print(it))?;
        }
        console.remark("To look further, add --random 1000, or give a position and a --depth.");
        console.remark(
            "`perftwise trace` checks what no count can see, such as your captures generator.",
        );
        Ok(())
    }

    /// The last lines of the report: each further fault, and what is still open.
    fn outlook(&self) -> Vec<Styled> {
        let (faults, since) =
            (&self.survey.faults.all, self.survey.first_fault.map_or(0, |it| it.0));
        let further =
            faults.iter().skip(1).filter(|_| !self.options.all).map(|it| wrap(it.summary(), ""));
        let open = plural(self.unexplained, "other wrong answer");
        let last = match (faults.len(), self.unexplained) {
            _ if self.options.paste => return Vec::new(),
            _ if faults[0].is_about_every_fen() => {
                "This hides any other fault, so run again once it is mended.".to_owned()
            }
            (1, 1..) => {
                format!("{open} may have the same cause, or another. Run again after a fix.")
            }
            (_, 1..) => format!("{open} may have other causes. Mend this one first."),
            (1, 0) if self.queries == since => "--all looks for other faults.".to_owned(),
            (1, 0) if self.options.all => {
                format!("No other fault showed in {}.", plural(self.queries, "count"))
            }
            (1, 0) => format!(
                "No other fault showed in {}; --all looks further.",
                plural(self.queries - since, "more count")
            ),
            (all, _) if self.options.all && faults.iter().any(|it| it.is_in_doubt) => {
                format!("Some of these {all} may have one cause. Mend this one first.")
            }
            (all, _) if self.options.all => {
                format!("That makes {all} faults. Mend this one first.")
            }
            _ => "--all shows each of these in full.".to_owned(),
        };
        further.chain([wrap(last, "")]).collect()
    }
}

impl Report for Verdict<'_> {
    fn status(&self) -> Status {
        if self.first.is_some() { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let Some(first) = &self.first else { return self.print_agreement(console) };
        // The first fault comes last, so that it is the one left on the screen.
        let all = self.findings.as_deref().unwrap_or(std::slice::from_ref(first));
        for (index, Counted { finding, .. }) in all.iter().enumerate().rev() {
            picture::narrate(finding, !self.options.paste, console);
            let number = (all.len() > 1).then(|| format!(" ({} of {})", index + 1, all.len()));
            let outlook = if index == 0 { self.outlook() } else { Vec::new() };
            console.print(picture::draw(finding, &number.unwrap_or_default(), outlook))?;
        }
        Ok(())
    }
}
