//! A benchmark as a table, CSV, Markdown or JSON.

use crate::bench::compare::{Baseline, Compared, Gate, Verdict, compare};
use crate::bench::record::{Record, Row};
use crate::bench::statistics::Change;
use crate::chess::start::STANDARD_SIX;
use crate::cli::console::{Console, Report};
use crate::cli::failure::{Result, Status};
use crate::cli::style::{Style, Styled, defused, wrap};
use crate::cli::table::{self, Align, table};
use crate::text::number::{plural, rounded};
use serde::Serialize;

const BAR_WIDTH: f64 = 20.0;

pub enum Form {
    Table,
    Csv,
    Markdown,
}

/// As JSON it is a saved benchmark, with more in each row.
#[derive(Serialize)]
pub struct Benchmark<'a> {
    version: &'a str,
    cpu: &'a str,
    cores: usize,
    positions: &'a [String],
    rows: Vec<Compared<'a>>,
    #[serde(skip)]
    earlier: Option<&'a Record>,
    #[serde(skip)]
    gate: Option<Gate>,
    #[serde(skip)]
    form: Form,
}

impl Report for Benchmark<'_> {
    fn status(&self) -> Status {
        match self.gate.map(|gate| gate.judge(&self.rows)) {
            None | Some(Verdict::Passed) => Status::Success,
            Some(Verdict::Failed(_)) => Status::CheckFailed,
            Some(Verdict::NothingToCompare) => Status::BadInput,
        }
    }

    fn print(&self, console: &Console) -> Result {
        match self.form {
            Form::Table => console.print(self.text(console.options.ascii)),
            Form::Csv => console.print(self.csv()),
            Form::Markdown => console.print(self.markdown()),
        }
    }
}

impl<'a> Benchmark<'a> {
    pub fn new(
        record: &'a Record,
        earlier: Option<&'a Record>,
        gate: Option<Gate>,
        form: Form,
    ) -> Benchmark<'a> {
        let Record { version, cpu, cores, positions, .. } = record;
        let rows = compare(record, earlier);
        Benchmark { version, cpu, cores: *cores, positions, rows, earlier, gate, form }
    }

    /// What is wrong with the comparison, on stderr.
    pub fn tell_verdict(&self, console: &Console) {
        if let Some(Record { cpu, cores, .. }) = self.earlier
            && (cpu.as_str(), *cores) != (self.cpu, self.cores)
        {
            let cores = plural(*cores, "core");
            console.warn(format!("the saved results come from another machine: {cpu}, {cores}"));
        }
        let Some(gate @ Gate { percent: least, baseline }) = self.gate else { return };
        let baseline = match baseline {
            Baseline::Saved => "the saved rate",
            Baseline::FirstEngine => "the first engine's rate",
        };
        match gate.judge(&self.rows) {
            Verdict::Passed => {}
            Verdict::Failed(rows) => {
                for (name, percent) in rows {
                    console.error(format!(
                        "{name} runs at {percent:.1}% of {baseline}, which is below {least}%"
                    ));
                }
            }
            Verdict::NothingToCompare => {
                console.error("the saved results have no row to compare with, which is not a pass");
            }
        }
    }

    /// The titles and cells that the table and Markdown share.
    fn cells(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let mut titles = vec!["", "nodes/s", "spread", "gain", "depths"];
        titles.extend(self.earlier.map(|_| "change"));
        let cells = |line: &Compared<'_>| {
            let Row { name, nodes_per_second, depths, .. } = line.row;
            let gain = line.gain.map(|gain| format!("{gain:.1}x")).unwrap_or_default();
            let mut cells = vec![
                name.clone(),
                rounded(*nodes_per_second),
                format!("{:.0}%", 100.0 * line.spread),
                gain,
                joined(depths),
            ];
            let change = |change: Change| {
                format!(
                    "{:+.1}%{}",
                    100.0 * (change.ratio - 1.0),
                    if change.beyond_noise { "" } else { " (noise)" }
                )
            };
            cells.extend(self.earlier.map(|_| line.against_saved.map(change).unwrap_or_default()));
            cells
        };
        (titles, self.rows.iter().map(cells).collect())
    }

    fn heading(&self) -> String {
        let Benchmark { cpu, cores, positions, version, rows, .. } = self;
        let name = |fen: &'a String| {
            STANDARD_SIX.iter().find(|known| known.1 == fen).map_or(fen.as_str(), |known| known.0)
        };
        let positions = positions.iter().map(name).collect::<Vec<_>>().join(", ");
        format!(
            "perftwise {version} on {cpu}, {}. Each rate is the median of {} runs of the geometric mean over {positions}. \
             The spread is half their range. Every count is verified.",
            plural(*cores, "core"),
            rows[0].row.samples.len()
        )
    }

    fn verdicts(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter_map(|line| {
            let change @ Change { ratio, margin, .. } = line.against_first_engine?;
            let verdict = if change.beyond_noise { "beyond the noise" } else { "within the noise" };
            Some(format!(
                "Engine {} runs at {ratio:.3} times the rate of engine 1 (95% interval {:.3} to {:.3}): {verdict}.",
                line.row.id.trim_start_matches("engine-"),
                ratio / margin,
                ratio * margin
            ))
        })
    }

    fn text(&self, ascii: bool) -> Styled {
        let (mut titles, rows) = self.cells();
        let mut rows: Vec<_> = rows.into_iter().map(table::cells).collect();
        // The rates span four orders of magnitude, so each step of a bar is a fixed factor.
        let rates = || self.rows.iter().map(|line| line.row.nodes_per_second.ln());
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
            .rows
            .iter()
            .map(|line| vec![(&line.row.name).into(), Style::Faint.paint(&line.row.work)]);
        let mut parts = vec![
            wrap(self.heading(), ""),
            table(&titles.iter().map(align).collect::<Vec<_>>(), &rows),
        ];
        parts.push(table(
            &[("", Align::Left), ("what the rate counts", Align::Left)],
            &legend.collect::<Vec<_>>(),
        ));
        parts.extend(self.verdicts().map(|verdict| wrap(verdict, "")));
        Styled::join(parts, "\n\n")
    }

    fn markdown(&self) -> String {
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
        for (cells, line) in rows.iter().zip(&self.rows) {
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

    fn csv(&self) -> String {
        let quote = |text: &str| format!("\"{}\"", defused(text).replace('"', "\"\""));
        let number =
            |number: Option<f64>| number.map(|number| format!("{number:.4}")).unwrap_or_default();
        let line =
            |Compared { row, spread, gain, against_saved, against_first_engine }: &Compared<'_>| {
                let ratios = [
                    Some(*spread),
                    *gain,
                    against_saved.map(|change| change.ratio),
                    against_first_engine.map(|change| change.ratio),
                ];
                let texts = [&joined(&row.depths), &row.work, self.cpu].map(quote);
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
        [heading].into_iter().chain(self.rows.iter().map(line)).collect::<Vec<_>>().join("\n")
    }
}

fn joined(depths: &[u32]) -> String {
    depths.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}
