//! One finding, laid out for a screen of 80 by 24.

use crate::cli::console::Console;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::wrong_moves::{self, MARGIN};
use crate::debug::{Comparison, Finding};
use crate::engine::shell::shell_word;

/// One row of the screen is left for the next prompt.
const ROWS: usize = 23;
const COLUMNS: usize = 80;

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

/// If all of it does not fit the screen, the less urgent parts come before the headline.
pub fn draw(finding: &Finding, number: &str, outlook: Vec<Styled>) -> Styled {
    let ((panel, overflow), shown) = (panel(finding), &finding.shown);
    let mut core = vec![Style::Bad.paint(finding.headline(number))];
    core.extend(wrong_moves::board(&shown.position(), &shown.differences, panel));
    core.push(format!("position  {}", shown.position()).into());
    let route = (!shown.route.moves.is_empty())
        .then(|| format!("from      {}", shown.route.position_text()).into());
    let reason = vec![wrap([finding.explanation(), finding.conditions()].concat().join(" "), "")];

    let mut parts = [route.into_iter().collect(), outlook, tests(finding), overflow];
    let (mut room, mut above) = (ROWS.saturating_sub(rows(&core) + rows(&reason) + 2), Vec::new());
    for part in &mut parts {
        match room.checked_sub(rows(part)) {
            Some(left) => room = left,
            None => above.append(part),
        }
    }
    let ([route, outlook, tests, overflow], blank) = (parts, || vec![Styled::default()]);
    let before = if above.is_empty() { Vec::new() } else { [blank(), above].concat() };
    let mut lines =
        [before, blank(), core, route, blank(), reason, overflow, blank(), tests, outlook].concat();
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
    let (mut beside, mut below) = (wrong_moves::legend(&finding.shown.differences), Vec::new());
    let rule =
        finding.rule().map(|rule| ("Rule:", rule.id().to_owned(), rule.statement().to_owned()));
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
    match finding.suite_lines().first() {
        Some(line) => vec![
            Style::Strong.paint("For your tests, which your engine now fails:"),
            format!("  {line}").into(),
        ],
        None => vec![Style::Strong.paint("To see it:") + format!(" {}", finding.small.query)],
    }
}
