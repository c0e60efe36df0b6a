//! One generator's checklist, and what to do next, for a screen of 80 by 24.

use super::report::{Entry, Row};
use crate::cli::advice;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves::{self, MARGIN};
use crate::engine::Cause;
use crate::engine::shell::shell_word;
use crate::teach::course::{Fault, Lesson, Mark};

pub fn checklist(row: &Row<'_>, seed: u64) -> Styled {
    let mut lines: Vec<Styled> = row.lessons.iter().map(line).collect();
    let failure = row.lessons.iter().find_map(|entry| match entry.mark {
        Mark::Failed(fault) => Some((entry.lesson, fault)),
        _ => None,
    });
    let unwritten = row.lessons.iter().find(|entry| matches!(entry.mark, Mark::NotStarted));
    lines.push(Styled::default());
    match (failure, unwritten) {
        (Some((lesson, fault)), _) => lines.extend(explain(lesson, fault, seed)),
        (None, Some(&Entry { lesson, .. })) => {
            let lead = Style::Strong.paint(format!("Next, write {}.", lesson.id()));
            lines.extend([wrap(lead + " " + lesson.task(), ""), reading(lesson)]);
        }
        (None, None) if row.passed == Lesson::ALL.len() => {
            lines.push(
                Style::Good.paint("Every lesson has passed.")
                    + " For deeper counts and rarer positions, run:",
            );
            lines.push(format!("  perftwise suite --engine {}", shell_word(row.command)).into());
        }
        (None, None) => drop(lines.pop()),
    }
    Styled::join(lines, "\n")
}

fn line(&Entry { lesson, mark, .. }: &Entry<'_>) -> Styled {
    let (id, about) = lesson.title();
    let (style, sign, status) = match mark {
        Mark::Passed => (Style::Good, 'x', "passed"),
        Mark::Failed(_) => (Style::Bad, '!', "failed"),
        Mark::NotStarted => (Style::Faint, ' ', "not started"),
        Mark::WaitsFor(_) => (Style::Faint, ' ', "not checked"),
    };
    let remark = match mark {
        Mark::WaitsFor(other) => format!("waits for {}", other.id()),
        _ => about.to_owned(),
    };
    style.paint(format!("[{sign}]"))
        + format!(" {id:12}")
        + style.paint(format!("{status:13}"))
        + Style::Faint.paint(remark)
}

fn reading(lesson: Lesson) -> Styled {
    let (number, file) = lesson.chapter();
    format!("Read chapter {number} of the guide: {file}").into()
}

fn explain(lesson: Lesson, fault: &Fault, seed: u64) -> Vec<Styled> {
    let (query, position) = (&fault.query, fault.query.target());
    let heading = Style::Bad.paint(format!("{} failed.", lesson.id()))
        + format!(" {} is to move.", position.side_to_move());
    let mut panel = vec![heading];
    panel.extend(wrong_moves::legend(&fault.differences));
    if !fault.garbled.is_empty() {
        panel.push(
            Style::Bad.paint(format!(
                "  garbled {}",
                fault.garbled[..fault.garbled.len().min(6)].join(" ")
            )),
        );
    }
    let reason = wrap(fault.explanation.join(" "), &" ".repeat(MARGIN)).render(false);
    panel.extend(reason.lines().map(|line| Styled::from(&line[MARGIN..])));

    let mut lines = wrong_moves::board(&position, &fault.differences, panel);
    let depth = if query.depth > 1 { format!(", at depth {}", query.depth) } else { String::new() };
    lines.push(format!("position  {}{depth}", query.position_text()).into());
    if let Some(error) = fault.error.as_ref().and_then(advice::engine_error) {
        // The end of a traceback has the line and the cause.
        let last = &error.stderr[error.stderr.len().saturating_sub(4)..];
        lines.extend(last.iter().map(|line| Style::Faint.paint(format!("  {line}"))));
        if last.is_empty() || !matches!(error.cause, Cause::Crash(_)) {
            lines.push(wrap(advice::on_cause(&error.cause), "  "));
        }
    }
    lines.push(reading(lesson) + Style::Faint.paint(format!("  (--seed {seed})")));
    lines
}
