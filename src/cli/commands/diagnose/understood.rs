//! How a pasted text was understood.

use crate::cli::style::{Style, Styled, wrap};
use crate::cli::table::{Align, cells, lines};
use crate::mistakes::{Checked, Evidence};
use crate::text::evidence::{Leftover, Unused};
use crate::text::number::{plural, ranges};

/// Past so many counts, the right ones are only counted.
const MAX_ROWS: usize = 12;
/// The longest list of lines or numbers.
const MAX_LISTED: usize = 8;

/// A row for each count, under its position.
pub fn table(evidence: &Evidence, unused: &[Unused]) -> Styled {
    let all = &evidence.checked;
    let shown: Vec<_> =
        all.iter().filter(|it| all.len() <= MAX_ROWS || it.is_wrong()).take(MAX_ROWS).collect();
    let columns = [
        ("depth", Align::Right),
        ("yours", Align::Right),
        ("right", Align::Right),
        ("", Align::Left),
        ("read as", Align::Left),
    ];
    let mut rows = lines(&columns, &shown.iter().map(|it| row(it)).collect::<Vec<_>>()).into_iter();
    let mut out = vec![Styled::from("Your text was understood as:")];
    let heading = rows.next();
    for (at, row) in rows.enumerate() {
        let root = &shown[at].observation.root;
        if at == 0 || *root != shown[at - 1].observation.root {
            out.push(Styled::from("  ") + Style::Accent.paint(root));
        }
        out.extend(heading.clone().filter(|_| at == 0).map(|it| Styled::from("  ") + it));
        out.push(Styled::from("  ") + row);
    }
    let wrong = |all: &mut dyn Iterator<Item = &Checked>| all.filter(|it| it.is_wrong()).count();
    if all.len() > shown.len() {
        let more = wrong(&mut all.iter()) - wrong(&mut shown.iter().copied());
        out.push(
            format!(
                "  and {}, of which {more} wrong",
                plural(all.len() - shown.len(), "more count")
            )
            .into(),
        );
    }
    let too_large = evidence.too_large.iter().flat_map(|it| it.lines.clone());
    let (measures, others): (Vec<&Unused>, _) =
        unused.iter().partition(|it| it.kind == Leftover::Measure);
    let notes = [
        ("Too large to count", line_numbers(too_large)),
        (
            "Not used",
            listed(others.chunk_by(|a, b| a.line == b.line).map(numbers_of_line).collect(), "; "),
        ),
        (
            "Passed over as times, speeds or the like",
            line_numbers(measures.iter().map(|it| it.line)),
        ),
    ];
    let notes = notes.into_iter().filter(|it| !it.1.is_empty());
    out.extend(notes.map(|(why, list)| wrap(format!("{why}: {list}."), "  ")));
    Styled::join(out, "\n") + "\n"
}

/// `17, 64 on line 3`.
fn numbers_of_line(unused: &[&Unused]) -> String {
    let text = |it: &&Unused| it.value.map_or("no whole number".to_owned(), |it| it.to_string());
    format!("{} on line {}", listed(unused.iter().map(text).collect(), ", "), unused[0].line + 1)
}

/// `lines 1-3, 7`, or nothing.
fn line_numbers(lines: impl Iterator<Item = usize>) -> String {
    let mut numbers: Vec<_> = lines.map(|line| line + 1).collect();
    numbers.dedup();
    match numbers[..] {
        [] => String::new(),
        [only] => format!("line {only}"),
        _ => format!("lines {}", listed(ranges(&numbers), ", ")),
    }
}

fn listed(items: Vec<String>, separator: &str) -> String {
    let shown = items[..items.len().min(MAX_LISTED)].join(separator);
    if items.len() > MAX_LISTED { format!("{shown} and more") } else { shown }
}

fn row(checked: &Checked) -> Vec<Styled> {
    let it = &checked.observation;
    let yours = it.nodes().map_or("-".to_owned(), |nodes| nodes.to_string());
    let mut row = cells([it.depth.to_string(), yours, checked.expected.to_string()]);
    row.push(if checked.is_wrong() { Style::Bad.paint("wrong") } else { Style::Good.paint("ok") });
    row.push(
        format!("{}{}", it.contents(), if it.is_depth_inferred { ", depth inferred" } else { "" })
            .into(),
    );
    row
}
