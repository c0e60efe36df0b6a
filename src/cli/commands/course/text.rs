//! One generator's checklist, and what to do next, for a screen of 80 by 24.

use super::report::{Entry, Row};
use crate::cli::advice;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves::{self, MARGIN};
use crate::engine::shell::shell_word;
use crate::engine::{Cause, EngineError};
use crate::teach::course::{Fault, Lesson, Mark};

pub fn checklist(row: &Row<'_>, seed: u64) -> Styled {
    let mut lines: Vec<Styled> = row.lessons.iter().map(line).collect();
    let failure = row.lessons.iter().find_map(|entry| match entry.mark {
        Mark::Failed(fault) => Some((entry.lesson, fault)),
        _ => None,
    });
    let unwritten = row.lessons.iter().find_map(|entry| match entry.mark {
        Mark::NotStarted(sign) => Some((entry.lesson, sign)),
        _ => None,
    });
    lines.push(Styled::default());
    match (failure, unwritten) {
        (Some((lesson, fault)), _) => lines.extend(explain(lesson, fault, seed)),
        (None, Some((lesson, sign))) => {
            let lead = Style::Strong.paint(format!("Next, write {}.", lesson.id()));
            lines.extend([wrap(lead + " " + lesson.task(), ""), reading(lesson)]);
            let doubt = |sign| Style::Faint.paint(format!("If you have written it: {sign}"));
            lines.extend(sign.iter().map(doubt));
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
        Mark::NotStarted(_) => (Style::Faint, ' ', "not started"),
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
    let beside = |text: String| {
        let lines = wrap(text, &" ".repeat(MARGIN)).render(false);
        lines.lines().map(|line| line[MARGIN..].to_owned()).collect::<Vec<_>>()
    };
    panel.extend(beside(fault.explanation.join(" ")).into_iter().map(Styled::from));
    let said =
        fault.error.as_ref().and_then(advice::engine_error).map(last_words).unwrap_or_default();
    panel.extend(said.into_iter().flat_map(beside).map(|line| Style::Faint.paint(line)));

    let mut lines = wrong_moves::board(&position, &fault.differences, panel);
    let depth = if query.depth > 1 { format!(", at depth {}", query.depth) } else { String::new() };
    lines.push(format!("position  {}{depth}", query.position_text()).into());
    lines.push(reading(lesson) + Style::Faint.paint(format!("  (--seed {seed})")));
    lines
}

/// The end of a traceback has the place and the cause.
fn last_words(error: &EngineError) -> Vec<String> {
    let lines = error.stderr.iter().filter(|line| line.contains(char::is_alphanumeric));
    let lines: Vec<_> = lines.filter(|line| !line.starts_with("note:")).collect();
    let tidy = |line: &&String| line.split_whitespace().map(shorten).collect::<Vec<_>>().join(" ");
    let mut words: Vec<_> = lines[lines.len().saturating_sub(3)..].iter().map(tidy).collect();
    if words.is_empty() || !matches!(error.cause, Cause::Crash(_)) {
        words.push(advice::on_cause(&error.cause).replace('\n', ". "));
    }
    words
}

/// A long path loses its folders, to fit beside the board. A FEN has slashes too, but no dot.
fn shorten(word: &str) -> String {
    let quote = if word.starts_with('"') { "\"" } else { "" };
    match word.rfind(['/', '\\']).map(|slash| &word[slash..]) {
        Some(file) if word.len() > 30 && file.trim_end_matches('.').contains('.') => {
            format!("{quote}...{file}")
        }
        _ => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_traceback_loses_only_the_folders_of_a_long_path() {
        assert_eq!(shorten(r#""C:\Users\ann\projects\chess\perft.py","#), r#""...\perft.py","#);
        assert_eq!(shorten("/home/ann/projects/chess/src/main.rs:7:5:"), ".../main.rs:7:5:");
        for word in ["'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR'.", r#"fen.split("/")"#] {
            assert_eq!(shorten(word), word);
        }
    }
}
