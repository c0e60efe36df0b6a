//! `bench --history`

use super::labels::apart;
use super::sheet::{self, Part, Sheet, Table};
use crate::bench::chart::{Bar, Chart, Tone};
use crate::bench::history::Entry;
use crate::cli::table::Align::{Left, Right};
use crate::engine::shell::command_line;
use crate::play::pgn::date;
use crate::text::number::rounded;
use crate::text::order::Order;
use serde::Serialize;

#[derive(Serialize)]
pub struct History<'a> {
    pub history: Vec<Entry<'a>>,
}

impl History<'_> {
    fn file(&self, entry: &Entry<'_>) -> String {
        let files = self.history.chunk_by(|a, b| std::ptr::eq(a.file, b.file));
        apart(entry.file, files.map(|it| it[0].file.to_owned()))
    }

    /// Nothing, if all rows are of one command.
    fn name(&self, entry: &Entry<'_>) -> String {
        let command = |it: &Entry<'_>| it.row.command.as_ref().map(command_line);
        match command(entry) {
            Some(_) if self.history.iter().all(|it| it.row.command == entry.row.command) => {
                String::new()
            }
            Some(own) => apart(&own, self.history.iter().filter_map(command)),
            None => entry.row.name.clone(),
        }
    }

    /// Empty for the first of a series, if that is not the first file.
    fn change(&self, entry: &Entry<'_>) -> String {
        match entry.against_previous {
            None if entry.file != self.history[0].file => "(a new series)".to_owned(),
            since => sheet::change(since),
        }
    }
}

fn day(entry: &Entry<'_>) -> String {
    entry.time.map(|time| date(time as u64 / 86_400).replace('.', "-")).unwrap_or_default()
}

impl Sheet for History<'_> {
    fn parts(&self) -> Vec<Part> {
        let (mut table, entries) = (Table::default(), || self.history.iter());
        let machine = |entry: &Entry<'_>| {
            entry
                .against_previous
                .and_then(|it| it.machine)
                .map(|it| format!("{:.0}%", 100.0 * it))
                .unwrap_or_default()
        };
        table.column("file", Left, entries().map(|it| self.file(it)));
        table.column("", Left, entries().map(|it| self.name(it)));
        table.column("nodes/s", Right, entries().map(|it| rounded(it.row.nodes_per_second)));
        table.column("change", Left, entries().map(|it| self.change(it)));
        table.column("machine", Right, entries().map(machine));
        table.column("date", Left, entries().map(day));
        let heading = "The oldest comes first, and each is compared with the one before. A change leaves \
                       out that of the machine, whose speed our own rungs show.";
        vec![Part::Text(heading.to_owned()), Part::Table(table)]
    }

    fn csv(&self) -> Vec<Vec<String>> {
        let line = |entry: &Entry<'_>| {
            let since = entry.against_previous;
            let texts =
                [entry.file, &day(entry), &entry.row.id, &entry.row.name].map(str::to_owned);
            let rates =
                [entry.row.nodes_per_second, entry.corrected].map(|rate| format!("{rate:.0}"));
            let ratios = [
                since.map(|it| it.change.ratio),
                since.map(|it| it.change.margin),
                since.and_then(|it| it.machine),
            ];
            [&texts[..], &rates, &ratios.map(sheet::decimal)].concat()
        };
        let titles = "file,date,id,name,nodes_per_second,corrected,against_previous,margin,machine";
        [sheet::heading(titles)].into_iter().chain(self.history.iter().map(line)).collect()
    }

    fn chart(&self) -> Chart {
        let bar = |entry: &Entry<'_>| {
            let change = entry.against_previous.map(|it| it.change);
            let is_slower = change.is_some_and(|it| it.beyond_noise && it.ratio < 1.0);
            Bar {
                label: format!("{} {}", self.name(entry), self.file(entry)).trim_start().to_owned(),
                value: entry.corrected,
                interval: change
                    .map(|it| [entry.corrected / it.margin, entry.corrected * it.margin]),
                note: format!("{}\u{2003}{}", rounded(entry.corrected), self.change(entry))
                    .trim_end()
                    .to_owned(),
                tone: if is_slower { Tone::Alarm } else { Tone::Plain },
            }
        };
        // Each series stays together.
        let mut entries: Vec<_> = self.history.iter().collect();
        entries.order_by_key(|entry| self.history.iter().position(|it| it.row.id == entry.row.id));
        Chart {
            title: "Perft speed over time".to_owned(),
            subtitle: "Nodes a second, oldest first, corrected to the machine of the first."
                .to_owned(),
            bars: entries.into_iter().map(bar).collect(),
            mark: None,
        }
    }
}
