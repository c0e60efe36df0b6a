//! The verdict on a trace.

use super::finding::Finding;
use crate::refusal::Result;
use perftwise::workshop::text::clean;
use perftwise::workshop::trace::{Ending, Reader, Ways, is_trace_line};
use serde::Serialize;

/// The outlook says how many there are.
const MAX_FINDINGS: usize = 8;

#[derive(Serialize)]
pub struct Traced {
    findings: Vec<Finding>,
    /// What is left after the first finding. Without any, how much was found right.
    outlook: String,
    /// What the trace could not test.
    gaps: Vec<String>,
    warnings: Vec<String>,
}

/// Nothing, if the text is no trace.
pub fn trace(text: &str) -> Result<Option<Traced>> {
    let text = clean(text);
    if !text.lines().any(is_trace_line) {
        return Ok(None);
    }
    let (lines, rest) = text.split_at(text.rfind('\n').map_or(0, |at| at + 1));
    let mut reader = Reader::default();
    lines.lines().for_each(|line| reader.read(line.as_bytes()));
    reader.read_rest(rest.as_bytes());
    let summary = reader.finish(Ending::Unknown)?;

    let (findings, errors) = (&summary.findings, summary.on_unreadable_lines());
    if findings.is_empty() && !errors.is_empty() {
        return Err(errors.join("; ").into());
    }
    let finding = |(number, it)| match findings.len() {
        1 => Finding::traced(it, ""),
        count => Finding::traced(it, &format!(" ({number} of {count})")),
    };
    Ok(Some(Traced {
        findings: (1..=MAX_FINDINGS).zip(findings).map(finding).collect(),
        outlook: match findings.is_empty() {
            true => format!("No fault found{}", summary.clearance()),
            false => summary.outlook().join(" "),
        },
        gaps: summary.gaps(&Ways {
            to_more_positions: "The menu of positions has one for each rule.",
            to_check_roots: "The command line checks that, if it runs your engine.",
        }),
        warnings: [errors, summary.on_unknown_fields()].concat(),
    }))
}
