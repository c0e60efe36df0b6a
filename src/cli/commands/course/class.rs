//! A table of generators by lessons.

use super::report::{Entry, Results, Row};
use crate::cli::style::{Style, Styled, defused, wrap};
use crate::cli::table::{self, Align};
use crate::teach::course::Mark;

/// The command comes last, so that a long one does not push the marks off the screen.
pub fn table(results: &Results<'_>) -> Styled {
    let titles = results.lessons.iter().map(|lesson| &lesson.id()[..3]);
    let titles = titles.map(|title| if title == "en-" { "e.p" } else { title });
    let columns: Vec<_> = titles.chain(["sum", "generator"]).map(|it| (it, Align::Left)).collect();
    let cells = |row: &Row<'_>| {
        let mark = |index: usize| match row.lessons.get(index).map(|entry| entry.mark) {
            Some(Mark::Passed) => Style::Good.paint("ok"),
            Some(Mark::Failed(_)) => Style::Bad.paint("BAD"),
            Some(Mark::NotStarted(_)) => Style::Faint.paint("-"),
            Some(Mark::WaitsFor(_)) | None => Style::Caution.paint("?"),
        };
        let marks = (0..results.lessons.len()).map(mark);
        marks.chain([row.passed.into(), one_line(row.command).into()]).collect()
    };
    let rows: Vec<Vec<Styled>> = results.engines.iter().map(cells).collect();
    let legend = "ok passed, BAD failed, - not started, ? could not be checked.";
    let mut parts = vec![table::table(&columns, &rows), Styled::default()];
    parts.push(format!("{legend} (--seed {})", results.seed.0).into());
    for row in &results.engines {
        let cause = row.error.iter().map(|error| gist(error));
        parts.extend(cause.map(|cause| wrap(format!("{}: {cause}", one_line(row.command)), "")));
    }
    parts.push("For the boards and the reasons, run `course` on one generator.".into());
    Styled::join(parts, "\n")
}

pub fn csv(results: &Results<'_>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let ids = results.lessons.iter().map(|lesson| lesson.id());
    let heading = ["command"].into_iter().chain(ids).chain(["passed", "error"]);
    let record = |row: &Row<'_>| {
        let status =
            |index| row.lessons.get(index).map_or("error", |it: &Entry<'_>| it.status).to_owned();
        let error = row.error.as_deref().map(gist).unwrap_or_default();
        let marks = (0..results.lessons.len()).map(status);
        [as_text(row.command)]
            .into_iter()
            .chain(marks)
            .chain([row.passed.to_string(), as_text(&error)])
            .collect()
    };
    let heading: Vec<String> = heading.map(str::to_owned).collect();
    for record in [heading].into_iter().chain(results.engines.iter().map(record)) {
        writer.write_record(record).expect("rows of one length, written to memory");
    }
    writer.into_inner().expect("written to memory")
}

/// The cause, and the last thing that the program wrote to stderr.
fn gist(error: &str) -> String {
    let (cause, last) =
        (error.lines().next().unwrap_or_default(), error.lines().last().unwrap_or_default());
    if error.contains("its stderr:") {
        format!("{cause}: {}", last.trim())
    } else {
        cause.to_owned()
    }
}

fn one_line(text: &str) -> String {
    defused(text).replace('\n', " ")
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(text: &str) -> String {
    let (text, signs) = (one_line(text), ['=', '+', '-', '@']);
    if text.trim_start().starts_with(signs) { format!("'{text}") } else { text }
}
