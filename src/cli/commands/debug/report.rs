//! The verdict of `debug`.

use super::Agreement;
use crate::check::catalogue::Stage;
use crate::check::debug::{Comparison, Finding};
use crate::check::engine::Query;
use crate::cli::console::{Console, merge};
use crate::cli::failure::Result;
use crate::cli::page::side_by_side;
use crate::cli::style::{Style, wrap};
use crate::count::Monitor;
use crate::number::{plural, rounded};
use crate::perft::Counter;
use crate::teach::page::Diagram;
use serde_json::{Value, json};

/// Beyond this many wrong moves, marking their squares hides more than it shows.
const MOST_MARKED: usize = 8;

/// One step of the descent.
pub fn step(comparison: &Comparison) -> String {
    format!("{}: yours {}, ours {}", comparison.query, comparison.answer.total, comparison.expected)
}

pub fn agrees(agreement: &Agreement, extra: Value, console: &Console) -> Result {
    let Agreement { queries, nodes, depth, skips } = agreement;
    let reach = depth.map(|depth| format!(", to depth {depth}")).unwrap_or_default();
    let verdict = Style::Good.paint("No difference found");
    console.print(format!(
        "{verdict} in {} and {} nodes{reach}.",
        plural(*queries, "count"),
        rounded(*nodes as f64)
    ))?;
    console.remark("To look further, add --random 1000, or give a position and a --depth.");
    console.json(|| {
        let skipped: usize = skips.values().sum();
        let mut object = json!({ "verdict": "agrees", "queries": queries, "nodes": nodes.to_string(), "skipped": skipped });
        merge(&mut object, extra);
        object
    })
}

pub fn differs(finding: &Finding, counter: &Counter, extra: Value, console: &Console) -> Result {
    let Finding {
        first,
        line,
        position,
        differences,
        smallest,
        shrunk,
        stage,
        is_undecided,
        law,
        mistakes,
        explanation,
    } = finding;
    let lists = [
        ("missing", texts(&differences.missing)),
        ("extra", texts(&differences.extra)),
        ("duplicated", texts(&differences.duplicated)),
    ];
    let suite_line = suite_line(&smallest.query, counter)?;
    let small_line = shrunk.as_ref().map(|query| self::suite_line(query, counter)).transpose()?;

    let place = match stage {
        _ if *is_undecided => "make or unmake",
        Stage::Generation => "move generation",
        Stage::Make => "make",
        Stage::Unmake => "unmake",
        Stage::Count => "the perft loop",
    };
    console.print(format!("\n{}\n", Style::Bad.paint(format!("Found a fault in {place}."))))?;
    let marked = differences.all().take(MOST_MARKED).flat_map(|mv| [mv.from, mv.to]).collect();
    console.print(side_by_side(&[Diagram::position("", position, marked)]))?;
    console.print(format!("\n  position    {position}"))?;
    if !line.is_empty() {
        console.print(format!(
            "  from        {}\n  by          {}",
            first.position,
            texts(line).join(" ")
        ))?;
    }
    for (title, moves) in lists.iter().filter(|list| !list.1.is_empty()) {
        console.print(format!("  {title:12}{}", Style::Caution.paint(moves.join(" "))))?;
    }
    console.print("")?;
    explanation.iter().try_for_each(|sentence| console.print(wrap(sentence, "")))?;
    if let Some(law) = law {
        console.print(format!(
            "\n{} {}\n{}",
            Style::Strong.paint("Rule:"),
            law.id(),
            wrap(law.statement(), "  ")
        ))?;
    }
    for mistake in mistakes {
        let advice = wrap(&format!("{} {}", mistake.description(), mistake.fix()), "  ");
        console.print(format!(
            "{} {}\n{advice}",
            Style::Strong.paint("Known mistake that fits:"),
            mistake.id()
        ))?;
    }
    console.print(format!("\n{}", Style::Strong.paint("For your tests:")))?;
    if let Some(small_line) = &small_line {
        console
            .print(format!("  # with as few pieces as will do\n  {small_line}\n  # as found"))?;
    }
    console.print(format!("  {suite_line}"))?;

    console.json(|| {
        let mut object = json!({
            "verdict": "differs",
            "root": first.position.to_string(),
            "moves": texts(line),
            "fen": position.to_string(),
            "stage": stage.id(),
            "rule": law.map(|law| law.id()),
            "mistakes": mistakes.iter().map(|mistake| mistake.id()).collect::<Vec<_>>(),
            "explanation": explanation.join(" "),
            "query": {
                "fen": smallest.query.position.to_string(),
                "moves": smallest.query.moves.iter().map(|step| step.mv.to_string()).collect::<Vec<_>>(),
                "depth": smallest.query.depth,
                "expected": smallest.expected.to_string(),
                "actual": smallest.answer.total.to_string(),
            },
            "suite_line": suite_line,
            "small_suite_line": small_line.as_ref().unwrap_or(&suite_line),
        });
        merge(&mut object, lists.into_iter().collect());
        merge(&mut object, extra);
        object
    })
}

fn texts(moves: &[impl ToString]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

/// The query's position with our counts, deep enough to reach the fault.
fn suite_line(query: &Query, counter: &Counter) -> Result<String> {
    let mut line = query.position.to_string();
    for depth in 1..=query.moves.len() as u32 + query.depth {
        line +=
            &format!(" ;D{depth} {}", counter.count(&query.position, depth, &Monitor::default())?);
    }
    Ok(line)
}
