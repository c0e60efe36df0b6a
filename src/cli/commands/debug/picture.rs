//! One finding of `debug` on the screen.

use crate::cli::console::Console;
use crate::cli::finding::{Screen, panel};
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves;
use crate::debug::{Comparison, Finding};
use crate::engine::shell::shell_word;

/// How the descent went, and what each experiment has shown.
pub fn narrate(finding: &Finding, with_steps: bool, console: &Console) {
    let small = Some(&finding.small).filter(|it| it.query != finding.descent.last.query);
    let steps = finding.descent.steps.iter().chain([&finding.descent.last]).chain(small);
    for Comparison { query, answer, expected, .. } in steps.filter(|it| with_steps && it.differs())
    {
        let step = format!("{query}: yours {}, ours {expected}", answer.total);
        console.remark(Style::Faint.paint(step));
    }
    for sentence in finding.evidence() {
        console.remark(wrap(Style::Faint.paint(sentence), ""));
    }
}

pub fn draw(finding: &Finding, number: &str, outlook: Vec<Styled>) -> Styled {
    let shown = &finding.shown;
    let legend = wrong_moves::legend(&shown.differences);
    let (panel, mut overflow) = panel(Some(legend), finding.rule(), &finding.mistakes);
    overflow.extend(finding.suspicion().map(|it| wrap(it, "")));
    let outlook = if finding.stage().is_none() { [offer(), outlook].concat() } else { outlook };
    let mut board = wrong_moves::board(&shown.position(), &shown.differences, panel);
    board.push(format!("position  {}", shown.position()).into());
    let route = (!shown.route.moves.is_empty()).then(|| shown.route.position_text());
    let reason = [finding.explanation(), finding.conditions()].concat();
    let (headline, tests) = (finding.headline(number), tests(finding));
    Screen { headline, board, route, reason, overflow, tests, outlook }.draw()
}

/// For a stage that counts leave open.
fn offer() -> Vec<Styled> {
    let lines = [
        "  trace 0 root FEN depth=N   before it starts",
        "  trace PLY MOVE FEN         after make, with PLY 1 for the first move",
        "  trace PLY undo FEN         after unmake, with the ply that it is back at",
    ];
    let title = "`perftwise trace` shows the stage, if your perft prints these lines:";
    [Style::Strong.paint(title)].into_iter().chain(lines.map(Styled::from)).collect()
}

fn tests(finding: &Finding) -> Vec<Styled> {
    if let Some(next) = &finding.next {
        let command = format!(
            "perftwise debug --paste --depth {} {}",
            next.depth,
            shell_word(&next.position_text())
        );
        return vec![
            Style::Strong.paint("To go on, paste your divide of this position next:"),
            format!("  {command}").into(),
        ];
    }
    match finding.suite_lines().first() {
        Some(line) => vec![
            Style::Strong.paint("For your tests, which your engine now fails:"),
            format!("  {line}").into(),
        ],
        None => vec![Style::Strong.paint("To see it:") + format!(" {}", finding.small.query)],
    }
}
