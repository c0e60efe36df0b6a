//! A benchmark as a table, CSV, Markdown or JSON.

use crate::bench::record::{Record, Row};
use crate::bench::statistics::{Change, spread};
use crate::chess::start::STANDARD_SIX;
use crate::cli::console::Console;
use crate::cli::failure::Status;
use crate::cli::style::{Style, render, wrap};
use crate::cli::table::{Align, table};
use crate::number::{plural, rounded};
use serde_json::{Value, json};

const BAR_WIDTH: f64 = 20.0;

/// A row, and what it is compared with.
struct Line<'a> {
    row: &'a Row,
    /// Over the rung before it.
    gain: Option<f64>,
    against_saved: Option<Change>,
    against_first_engine: Option<Change>,
}

pub struct Report<'a> {
    record: &'a Record,
    earlier: Option<&'a Record>,
    lines: Vec<Line<'a>>,
}

impl<'a> Report<'a> {
    pub fn new(record: &'a Record, earlier: Option<&'a Record>) -> Report<'a> {
        let first_engine = record.rows.iter().find(|row| row.command.is_some());
        let line = |(index, row): (usize, &'a Row)| {
            let saved =
                earlier.and_then(|earlier| earlier.counterpart(&row.id, row.command.as_deref()));
            let below = record.rows[..index].last().filter(|_| row.command.is_none());
            let first = first_engine.filter(|first| row.command.is_some() && first.id != row.id);
            Line {
                row,
                gain: below.map(|below| row.nodes_per_second / below.nodes_per_second),
                against_saved: saved.map(|saved| Change::unpaired(&saved.samples, &row.samples)),
                against_first_engine: first
                    .map(|first| Change::paired(&first.samples, &row.samples)),
            }
        };
        Report { record, earlier, lines: record.rows.iter().enumerate().map(line).collect() }
    }

    /// Applies the gate, to the engines if there are any and else to our rungs.
    pub fn judge(&self, fail_below: Option<f64>, console: &Console) -> bool {
        if let Some(earlier) = self.earlier.filter(|earlier| {
            (&earlier.cpu, earlier.cores) != (&self.record.cpu, self.record.cores)
        }) {
            console.warn(format!(
                "the saved results come from another machine: {}, {}",
                earlier.cpu,
                plural(earlier.cores, "core")
            ));
        }
        let Some(least) = fail_below else { return true };
        let has_engines = self.lines.iter().any(|line| line.row.command.is_some());
        let mut judged = 0;
        for line in self.lines.iter().filter(|line| line.row.command.is_some() == has_engines) {
            let (change, baseline) = match self.earlier {
                Some(_) => (line.against_saved, "the saved rate"),
                None => (line.against_first_engine, "the first engine's rate"),
            };
            judged += usize::from(change.is_some());
            if let Some(percent) =
                change.map(|change| 100.0 * change.ratio).filter(|&percent| percent < least)
            {
                console.set_status(Status::CheckFailed);
                console.error(format!(
                    "{} runs at {percent:.1}% of {baseline}, which is below {least}%",
                    line.row.name
                ));
            }
        }
        if judged == 0 {
            console.set_status(Status::BadInput);
            console.error("the saved results have no row to compare with, which is not a pass");
        }
        console.status() == Status::Success
    }

    /// The titles and cells that the table and Markdown share.
    fn cells(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let mut titles = vec!["", "nodes/s", "spread", "gain", "depths"];
        titles.extend(self.earlier.map(|_| "change"));
        let cells = |line: &Line<'_>| {
            let Row { name, nodes_per_second, samples, depths, .. } = line.row;
            let gain = line.gain.map(|gain| format!("{gain:.1}x")).unwrap_or_default();
            let mut cells = vec![
                name.clone(),
                rounded(*nodes_per_second),
                format!("{:.0}%", 100.0 * spread(samples)),
                gain,
                joined(depths),
            ];
            let change = |change: Change| {
                format!(
                    "{:+.1}%{}",
                    100.0 * (change.ratio - 1.0),
                    if change.is_beyond_noise() { "" } else { " (noise)" }
                )
            };
            cells.extend(self.earlier.map(|_| line.against_saved.map(change).unwrap_or_default()));
            cells
        };
        (titles, self.lines.iter().map(cells).collect())
    }

    fn heading(&self) -> String {
        let Record { cpu, cores, positions, version, rows, .. } = self.record;
        let name = |fen: &'a String| {
            STANDARD_SIX.iter().find(|known| known.1 == fen).map_or(fen.as_str(), |known| known.0)
        };
        let positions = positions.iter().map(name).collect::<Vec<_>>().join(", ");
        format!(
            "perftwise {version} on {cpu}, {}. Each rate is the median of {} runs of the geometric mean over {positions}. \
             The spread is half their range. Every count is verified.",
            plural(*cores, "core"),
            rows[0].samples.len()
        )
    }

    fn verdicts(&self) -> impl Iterator<Item = String> {
        self.lines.iter().filter_map(|line| {
            let change @ Change { ratio, margin } = line.against_first_engine?;
            let verdict = if change.is_beyond_noise() { "beyond the noise" } else { "within the noise" };
            Some(format!(
                "Engine {} runs at {ratio:.3} times the rate of engine 1 (95% interval {:.3} to {:.3}): {verdict}.",
                line.row.id.trim_start_matches("engine-"),
                ratio / margin,
                ratio * margin
            ))
        })
    }

    pub fn text(&self, ascii: bool) -> String {
        let (mut titles, mut rows) = self.cells();
        // The rates span four orders of magnitude, so each step of a bar is a fixed factor.
        let rates = || self.lines.iter().map(|line| line.row.nodes_per_second.ln());
        let (low, high) =
            (rates().fold(f64::MAX, f64::min) - 0.5, rates().fold(f64::MIN, f64::max));
        let width = if self.earlier.is_some() { BAR_WIDTH / 2.0 } else { BAR_WIDTH };
        for (cells, rate) in rows.iter_mut().zip(rates()) {
            let length = (width * (rate - low) / (high - low)).ceil() as usize;
            cells.push(Style::Accent.paint(if ascii { "#" } else { "█" }.repeat(length)));
        }
        titles.push("log scale");
        let align = |title: &&'static str| {
            (
                *title,
                if matches!(*title, "" | "log scale" | "change") {
                    Align::Left
                } else {
                    Align::Right
                },
            )
        };
        let legend = self
            .lines
            .iter()
            .map(|line| vec![line.row.name.clone(), Style::Faint.paint(&line.row.work)]);
        let mut parts = vec![
            wrap(&self.heading(), ""),
            table(&titles.iter().map(align).collect::<Vec<_>>(), &rows),
        ];
        parts.push(table(
            &[("", Align::Left), ("what the rate counts", Align::Left)],
            &legend.collect::<Vec<_>>(),
        ));
        parts.extend(self.verdicts().map(|verdict| wrap(&verdict, "")));
        parts.join("\n\n")
    }

    pub fn markdown(&self) -> String {
        let (mut titles, rows) = self.cells();
        titles.push("what the rate counts");
        let escape = |text: &str| -> String {
            let escaped = |sign: char| {
                if "\\|`*_[]<>&".contains(sign) { format!("\\{sign}") } else { sign.into() }
            };
            text.replace('\n', " ").chars().map(escaped).collect()
        };
        let mut lines =
            vec![escape(&self.heading()), String::new(), format!("| {} |", titles.join(" | "))];
        lines.push(format!("|---|{}---|", "--:|".repeat(titles.len() - 2)));
        for (cells, line) in rows.iter().zip(&self.lines) {
            lines.push(format!(
                "| {} |",
                cells
                    .iter()
                    .chain([&line.row.work])
                    .map(|cell| escape(cell))
                    .collect::<Vec<_>>()
                    .join(" | ")
            ));
        }
        lines.extend(self.verdicts().map(|verdict| format!("\n{verdict}")));
        lines.join("\n")
    }

    pub fn csv(&self) -> String {
        let quote = |text: &str| format!("\"{}\"", render(text, false).replace('"', "\"\""));
        let number =
            |number: Option<f64>| number.map(|number| format!("{number:.4}")).unwrap_or_default();
        let line = |Line { row, gain, against_saved, against_first_engine }: &Line<'_>| {
            let ratios = [
                Some(spread(&row.samples)),
                *gain,
                against_saved.map(|change| change.ratio),
                against_first_engine.map(|change| change.ratio),
            ];
            let texts = [&joined(&row.depths), &row.work, &self.record.cpu].map(|text| quote(text));
            format!(
                "{},{},{:.0},{},{}",
                row.id,
                quote(&row.name),
                row.nodes_per_second,
                ratios.map(number).join(","),
                texts.join(",")
            )
        };
        let heading = "id,name,nodes_per_second,spread,gain,against_saved,against_first_engine,depths,work,cpu".to_owned();
        [heading].into_iter().chain(self.lines.iter().map(line)).collect::<Vec<_>>().join("\n")
    }

    pub fn fields(&self) -> Value {
        let mut object = json!(self.record);
        let change = |change: Change| json!({ "ratio": change.ratio, "margin": change.margin, "beyond_noise": change.is_beyond_noise() });
        for (index, line) in self.lines.iter().enumerate() {
            let row = &mut object["rows"][index];
            row["spread"] = spread(&line.row.samples).into();
            row["gain"] = line.gain.into();
            row["against_saved"] = line.against_saved.map(change).into();
            row["against_first_engine"] = line.against_first_engine.map(change).into();
        }
        object
    }
}

fn joined(depths: &[u32]) -> String {
    depths.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}
