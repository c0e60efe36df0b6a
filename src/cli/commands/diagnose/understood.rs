//! How a pasted text was understood.

use crate::cli::style::{Style, Styled, wrap};
use crate::cli::table::{Align, cells, lines};
use crate::mistakes::{Checked, Evidence};
use crate::text::number::{plural, ranges};

/// Past so many counts, the right ones are only counted.
const MAX_ROWS: usize = 12;

/// A row for each count, under its position.
pub fn table(evidence: &Evidence, left_out: &[usize]) -> Styled {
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
    for (why, lines) in
        [("Too large to count", too_large.collect()), ("Not used", left_out.to_vec())]
    {
        let mut numbers: Vec<usize> = lines.into_iter().map(|line| line + 1).collect();
        numbers.dedup();
        let mut runs = ranges(&numbers);
        runs.splice(runs.len().min(8).., (runs.len() > 8).then(|| "...".to_owned()));
        let noun = if numbers.len() == 1 { "line" } else { "lines" };
        out.extend(
            (!numbers.is_empty())
                .then(|| wrap(format!("{why}: {noun} {}.", runs.join(", ")), "  ")),
        );
    }
    Styled::join(out, "\n") + "\n"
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
