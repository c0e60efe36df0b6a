//! The forms that a benchmark and a history share: text, Markdown, CSV and a chart.

use crate::bench::chart::Chart;
use crate::bench::compare::{Caveat, Since};
use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::files::Destination;
use crate::cli::kind::Kind;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::table::{self, Align};
use serde::Serialize;
use std::path::PathBuf;

const BAR_WIDTH: usize = 20;

#[derive(clap::Args)]
pub struct FormOptions {
    /// Draw the result as a chart in this file; - is standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print CSV
    #[arg(long, conflicts_with_all = ["markdown", "json"])]
    csv: bool,
    /// Print Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

pub enum Part {
    Text(String),
    Table(Table),
}

#[derive(Default)]
pub struct Table {
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<Vec<String>>,
    /// For a bar beside each row in a terminal, its length from 0 to 1, and the bars' title.
    pub bars: Option<(Vec<f64>, &'static str)>,
}

impl Table {
    /// With nothing in any cell, the column is left out.
    pub fn column(&mut self, title: &str, align: Align, cells: impl Iterator<Item = String>) {
        let cells: Vec<_> = cells.collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push((title.to_owned(), align));
            self.rows.resize(cells.len(), Vec::new());
            self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
    }
}

pub trait Sheet: Serialize {
    fn parts(&self) -> Vec<Part>;
    /// The heading and the rows.
    fn csv(&self) -> Vec<Vec<String>>;
    fn chart(&self) -> Chart;
}

#[derive(Serialize)]
struct Printed<'a, S> {
    #[serde(flatten)]
    sheet: &'a S,
    /// The picture, if it goes to standard output.
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<String>,
    #[serde(skip)]
    options: &'a FormOptions,
}

impl FormOptions {
    pub fn picture(&self, console: &Console) -> Result<Option<Destination>> {
        let path = self.svg.as_ref().filter(|path| *path != "-");
        let picture = path.map(|path| console.files.destination(path, &Kind::PICTURE)).transpose();
        path.into_iter().for_each(|path| console.files.protect(path));
        picture
    }

    pub fn report(
        &self,
        sheet: &impl Sheet,
        picture: Option<Destination>,
        console: &Console,
    ) -> Result {
        let mut svg = self.svg.as_ref().map(|_| sheet.chart().draw());
        if let Some(picture) = picture
            && let Err(failure) = picture.write(svg.take().unwrap_or_default().as_bytes())
        {
            console.complain(&failure);
        }
        console.report(&Printed { sheet, svg, options: self })
    }
}

impl<S: Sheet> Report for Printed<'_, S> {
    fn print(&self, console: &Console) -> Result {
        let parts = || self.sheet.parts().into_iter();
        match &self.svg {
            Some(picture) => console.print_bytes(picture.as_bytes()),
            None if self.options.csv => console.print_bytes(&table::csv(self.sheet.csv())),
            None if self.options.markdown => {
                console.print(parts().map(markdown).collect::<Vec<_>>().join("\n\n"))
            }
            None => console.print(Styled::join(parts().map(|it| text(it, console)), "\n\n")),
        }
    }
}

fn text(part: Part, console: &Console) -> Styled {
    let Table { columns, rows, bars } = match part {
        Part::Text(text) => return wrap(text, ""),
        Part::Table(table) => table,
    };
    let mut columns: Vec<_> = columns.iter().map(|(title, align)| (&**title, *align)).collect();
    let mut rows: Vec<_> = rows.into_iter().map(table::cells).collect();
    let used = table::lines(&columns, &rows).iter().map(Styled::width).max().unwrap_or(0);
    let room = 77_usize.saturating_sub(used).min(BAR_WIDTH);
    if let Some((lengths, title)) = bars.filter(|_| room >= BAR_WIDTH / 2) {
        let block = if console.options.ascii { "#" } else { "█" };
        for (cells, length) in rows.iter_mut().zip(lengths) {
            cells.push(Style::Accent.paint(block.repeat((room as f64 * length).ceil() as usize)));
        }
        columns.push((title, Align::Left));
    }
    table::folded(&columns, &rows)
}

fn markdown(part: Part) -> String {
    let escape = |text: &String| -> String {
        let escaped = |sign: char| {
            if "\\|`*_[]<>&".contains(sign) { format!("\\{sign}") } else { sign.into() }
        };
        text.replace('\n', " ").chars().map(escaped).collect()
    };
    let Table { columns, rows, .. } = match part {
        // A paragraph that begins like `1: name` is no list, so only its signs need care.
        Part::Text(text) => return escape(&text),
        Part::Table(table) => table,
    };
    let line = |cells: &Vec<String>| {
        format!("| {} |", cells.iter().map(escape).collect::<Vec<_>>().join(" | "))
    };
    let (titles, aligns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let rule = aligns.iter().map(|&align| if align == Align::Left { "---|" } else { "--:|" });
    let heading = [line(&titles), format!("|{}", rule.collect::<String>())];
    heading.into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}

/// `+12.5%`, and why it may mean nothing.
pub fn change(since: Option<Since>) -> String {
    let Some(Since { change, caveat, .. }) = since else { return String::new() };
    let doubt = match caveat {
        Some(Caveat::WarmTable) => " (warm table)",
        Some(Caveat::OtherDepths) => " (other depths)",
        None if change.beyond_noise => "",
        None => " (noise)",
    };
    format!("{:+.1}%{doubt}", 100.0 * (change.ratio - 1.0))
}

/// For CSV.
pub fn decimal(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.4}")).unwrap_or_default()
}

pub fn heading(titles: &str) -> Vec<String> {
    titles.split(',').map(str::to_owned).collect()
}
