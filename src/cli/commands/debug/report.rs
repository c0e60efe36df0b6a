//! The verdict of `debug`.

use crate::cli::console::{Console, Report};
use crate::cli::engine::EngineUsed;
use crate::cli::failure::{Result, Status};
use crate::cli::json::{AsText, texts};
use crate::cli::page::side_by_side;
use crate::cli::style::{Style, Styled, wrap};
use crate::debug::{Agreement, Finding};
use crate::mistakes::Stage;
use crate::perft::Counter;
use crate::teach::page::Diagram;
use crate::text::number::{plural, rounded};
use serde::Serialize;

/// Beyond this many wrong moves, marking their squares hides more than it shows.
const MOST_MARKED: usize = 8;

#[derive(Serialize)]
#[serde(tag = "verdict", rename = "agrees")]
pub struct Agrees<'a> {
    queries: usize,
    nodes: AsText<u128>,
    skipped: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<EngineUsed<'a>>,
    #[serde(skip)]
    depth: Option<u32>,
}

impl<'a> Agrees<'a> {
    pub fn new(agreement: &Agreement, engine: Option<EngineUsed<'a>>) -> Agrees<'a> {
        let &Agreement { queries, nodes, depth, ref skips } = agreement;
        Agrees { queries, nodes: AsText(nodes), skipped: skips.values().sum(), engine, depth }
    }
}

impl Report for Agrees<'_> {
    fn print(&self, console: &Console) -> Result {
        let (counts, nodes) = (plural(self.queries, "count"), rounded(self.nodes.0 as f64));
        let reach = self.depth.map(|depth| format!(", to depth {depth}")).unwrap_or_default();
        let extent = format!(" in {counts} and {nodes} nodes{reach}.");
        console.print(Style::Good.paint("No difference found") + extent)?;
        console.remark("To look further, add --random 1000, or give a position and a --depth.");
        Ok(())
    }
}

#[derive(Serialize)]
#[serde(tag = "verdict", rename = "differs")]
pub struct Differs<'a> {
    root: String,
    moves: Vec<String>,
    fen: String,
    stage: &'static str,
    rule: Option<&'static str>,
    mistakes: Vec<&'static str>,
    explanation: String,
    query: FailingQuery,
    suite_line: String,
    small_suite_line: String,
    missing: Vec<String>,
    extra: Vec<String>,
    duplicated: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<EngineUsed<'a>>,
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

impl<'a> Differs<'a> {
    pub fn new(
        finding: &'a Finding,
        counter: &Counter,
        engine: Option<EngineUsed<'a>>,
    ) -> Result<Differs<'a>> {
        let Finding { smallest, differences, .. } = finding;
        let query = &smallest.query;
        let suite_line = query.suite_line(counter)?;
        let small_line = finding.shrunk.as_ref().map(|query| query.suite_line(counter));
        Ok(Differs {
            root: finding.first.position.to_string(),
            moves: texts(&finding.line),
            fen: finding.position.to_string(),
            stage: finding.stage.id(),
            rule: finding.rule.map(|rule| rule.id()),
            mistakes: finding.mistakes.iter().map(|mistake| mistake.id()).collect(),
            explanation: finding.explanation.join(" "),
            query: FailingQuery {
                fen: query.position.to_string(),
                moves: texts(query.moves.iter().map(|step| step.mv)),
                depth: query.depth,
                expected: AsText(smallest.expected),
                actual: AsText(smallest.answer.total),
            },
            small_suite_line: small_line.transpose()?.unwrap_or_else(|| suite_line.clone()),
            suite_line,
            missing: texts(&differences.missing),
            extra: texts(&differences.extra),
            duplicated: texts(&differences.duplicated),
            engine,
            finding,
        })
    }
}

impl Report for Differs<'_> {
    fn status(&self) -> Status {
        Status::CheckFailed
    }

    fn print(&self, console: &Console) -> Result {
        let Differs { root, moves, fen, finding, .. } = self;
        let place = match finding.stage {
            _ if finding.is_undecided => "make or unmake",
            Stage::Generation => "move generation",
            Stage::Make => "make",
            Stage::Unmake => "unmake",
            Stage::Count => "the perft loop",
        };
        console.print("")?;
        console.print(Style::Bad.paint(format!("Found a fault in {place}.")) + "\n")?;
        let marked = finding.differences.all().take(MOST_MARKED).flat_map(|mv| [mv.from, mv.to]);
        console.print(side_by_side(&[Diagram::position(
            "",
            &finding.position,
            marked.collect(),
        )]))?;
        console.print(format!("\n  position    {fen}"))?;
        if !moves.is_empty() {
            console.print(format!("  from        {root}\n  by          {}", moves.join(" ")))?;
        }
        let lists =
            [("missing", &self.missing), ("extra", &self.extra), ("duplicated", &self.duplicated)];
        for (title, moves) in lists.iter().filter(|list| !list.1.is_empty()) {
            console.print(
                Styled::from(format!("  {title:12}")) + Style::Caution.paint(moves.join(" ")),
            )?;
        }
        console.print("")?;
        finding.explanation.iter().try_for_each(|sentence| console.print(wrap(sentence, "")))?;
        if let Some(rule) = finding.rule {
            console.print("")?;
            console.print(Style::Strong.paint("Rule:") + " " + rule.id())?;
            console.print(wrap(rule.statement(), "  "))?;
        }
        for mistake in &finding.mistakes {
            console.print(Style::Strong.paint("Known mistake that fits:") + " " + mistake.id())?;
            console.print(wrap(format!("{} {}", mistake.description(), mistake.fix()), "  "))?;
        }
        console.print("")?;
        console.print(Style::Strong.paint("For your tests:"))?;
        if finding.shrunk.is_some() {
            let small = &self.small_suite_line;
            console.print(format!("  # with as few pieces as will do\n  {small}\n  # as found"))?;
        }
        console.print(format!("  {}", self.suite_line))
    }
}
