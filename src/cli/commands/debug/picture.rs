//! One finding, laid out for a screen of 80 by 24.

use crate::cli::console::Console;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves::{self, MARGIN};
use crate::debug::{Comparison, Finding};
use crate::engine::shell::shell_word;

/// One row of the screen is left for the next prompt.
const ROWS: usize = 23;
const COLUMNS: usize = 80;

/// How the descent went, and what bears its result out.
pub fn narrate(finding: &Finding, with_steps: bool, console: &Console) {
    let steps = finding.steps.iter().filter(|step| with_steps && step.differs());
    for Comparison { query, answer, expected, .. } in steps {
        let step = format!("{query}: yours {}, ours {expected}", answer.total);
        console.remark(Style::Faint.paint(step));
    }
    for sentence in &finding.evidence {
        console.remark(wrap(Style::Faint.paint(sentence), ""));
    }
}

/// If all of it does not fit the screen, the less urgent parts come before the headline.
pub fn draw(finding: &Finding, number: &str, outlook: &str) -> Styled {
    let (panel, overflow) = panel(finding);
    let mut core = vec![Style::Bad.paint(finding.headline(number))];
    core.extend(wrong_moves::board(&finding.position, &finding.differences, panel));
    core.push(format!("position  {}", finding.position).into());
    core.push(wrap(finding.explanation.join(" "), ""));

    let mut route = Vec::new();
    if !finding.line.is_empty() {
        let moves: Vec<_> = finding.line.iter().map(|mv| mv.to_string()).collect();
        route.push(Styled::from(format!(
            "from      {}\nby        {}",
            finding.root(),
            moves.join(" ")
        )));
    }
    let mut parts = [core.pop().into_iter().collect(), route, overflow, tests(finding)];
    let mut room =
        ROWS.saturating_sub(rows(&core) + rows(&parts[0]) + 2 + usize::from(!outlook.is_empty()));
    let mut above = Vec::new();
    for part in parts[1..].iter_mut().filter(|part| !part.is_empty()) {
        match room.checked_sub(rows(part)) {
            Some(left) => room = left,
            None => above.append(part),
        }
    }
    let [reason, route, overflow, tests] = parts;
    let blank = || vec![Styled::default()];
    let before = if above.is_empty() { Vec::new() } else { [blank(), above].concat() };
    let mut lines =
        [before, blank(), core, route, blank(), reason, overflow, blank(), tests].concat();
    lines.extend((!outlook.is_empty()).then(|| outlook.into()));
    lines.pop_if(|line| line.is_empty());
    Styled::join(lines, "\n")
}

/// How many rows of the screen they take.
fn rows(parts: &[Styled]) -> usize {
    let lines = parts.iter().flat_map(|part| part.clone().split('\n'));
    lines.map(|line| line.width().div_ceil(COLUMNS).max(1)).sum()
}

/// What stands beside the board, and what there is no room for there.
fn panel(finding: &Finding) -> (Vec<Styled>, Vec<Styled>) {
    let (mut beside, mut below) = (wrong_moves::legend(&finding.differences), Vec::new());
    let rule =
        finding.rule.map(|rule| ("Rule:", rule.id().to_owned(), rule.statement().to_owned()));
    let mistakes =
        finding.mistakes.iter().map(|it| ("Known mistake:", it.to_string(), it.explanation()));
    for (title, id, text) in rule.into_iter().chain(mistakes) {
        let heading = Style::Strong.paint(title) + " " + id;
        let lines = wrap(&text, &" ".repeat(MARGIN + 2)).render(false);
        if beside.len() + 1 + lines.lines().count() <= 9 && MARGIN + heading.width() <= COLUMNS {
            beside.push(heading);
            beside.extend(lines.lines().map(|line| Styled::from(&line[MARGIN..])));
        } else {
            below.extend([heading, wrap(text, "  ")]);
        }
    }
    below.extend(finding.suspicion().map(|it| wrap(it, "")));
    (beside, below)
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
    let lines = finding.suite_lines();
    let title = if lines.is_empty() {
        let query = &finding.smallest().query;
        return vec![Style::Strong.paint("To see it:") + format!(" {query}")];
    } else {
        "For your tests, which your engine now fails:"
    };
    [Style::Strong.paint(title)]
        .into_iter()
        .chain(lines.iter().map(|line| format!("  {line}").into()))
        .collect()
}
