//! A table of generators by lessons.

use super::report::{Entry, Results, Row};
use crate::cli::style::{Style, Styled, one_line, wrap};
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
    let ids = results.lessons.iter().map(|lesson| lesson.id());
    let heading = ["command"].into_iter().chain(ids).chain(["passed", "error"]);
    let record = |row: &Row<'_>| {
        let status =
            |index| row.lessons.get(index).map_or("error", |it: &Entry<'_>| it.status).to_owned();
        let error = row.error.as_deref().map(gist).unwrap_or_default();
        let marks = (0..results.lessons.len()).map(status);
        [row.command.to_owned()]
            .into_iter()
            .chain(marks)
            .chain([row.passed.to_string(), error])
            .collect()
    };
    let heading = heading.map(str::to_owned).collect();
    table::csv([heading].into_iter().chain(results.engines.iter().map(record)))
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
