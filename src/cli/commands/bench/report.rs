//! A benchmark in words, tables and a chart.

use super::costs;
use super::sheet::{self, Part, Sheet, Table};
use crate::bench::advice::{Match, NextStep, Step};
use crate::bench::chart::{Bar, Chart, Tone};
use crate::bench::compare::Compared;
use crate::bench::profile::Costs;
use crate::bench::record::{BULK, DISTINCT, MAKE, Row, STATISTICS, Technique};
use crate::bench::statistics::{Change, margin};
use crate::chess::start::STANDARD_SIX;
use crate::cli::table::Align::{Left, Right};
use crate::text::number::{plural, rounded};
use serde::Serialize;

/// As JSON it is a saved benchmark, with more in each row.
#[derive(Serialize)]
pub struct Benchmark<'a> {
    pub version: &'a str,
    pub cpu: &'a str,
    pub cores: usize,
    pub time: Option<f64>,
    pub positions: &'a [String],
    pub rows: Vec<Compared<'a>>,
    pub other_rungs: &'a [Row],
    #[serde(flatten)]
    pub costs: Option<Costs>,
    /// Whether to show the rate of each position, which would crowd the ladder or a profile.
    #[serde(skip)]
    pub shows_positions: bool,
}

impl Sheet for Benchmark<'_> {
    fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Text(self.heading()), Part::Table(self.rates())];
        if self.shows_positions && self.positions.len() > 1 {
            parts.push(Part::Table(self.rates_by_position()));
        }
        if !self.has_engines() {
            parts.push(Part::Text(
                "With the hash table, a transposition is counted once for all its nodes. \
                 The last rung counts distinct positions, not nodes."
                    .to_owned(),
            ));
        }
        let machine = self.subjects().find_map(|it| it.against_saved?.machine);
        parts.extend(machine.map(|machine| {
            Part::Text(format!(
                "By our own rungs, the machine runs at {:.0}% of its speed in the saved benchmark. \
                 The change of {} is corrected for the machine.",
                100.0 * machine,
                if self.has_engines() { "an engine" } else { "each rung" }
            ))
        }));
        // Builds of one engine count alike, and need the advice only once.
        let engines = || self.rows.iter().filter(|it| it.row.is_engine());
        for (index, engine) in engines().enumerate() {
            let is_new = engines().take(index).all(|it| it.row.technique != engine.row.technique);
            let is_level = engines().take(1).all(|first| first.row.depths == engine.row.depths);
            let sentences = [
                engine.against_first_engine.map(|change| against_first(change, is_level)),
                Some(technique(engine.row.technique)).filter(|_| is_new),
                engine.against_rung.as_ref().filter(|_| is_new).map(against_rung),
                engine.next.as_ref().filter(|_| is_new).map(|it| next_step(it, engine.row)),
            ];
            let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" It ");
            parts.push(Part::Text(format!("Engine {} {text}", index + 1)));
        }
        parts.extend(self.costs.iter().flat_map(costs::parts));
        parts
    }

    fn csv(&self) -> Vec<Vec<String>> {
        if let Some(costs) = &self.costs {
            return costs::csv(costs);
        }
        let line = |it: &Compared<'_>| {
            let Row { id, name, nodes_per_second, depths, work, rates, technique, .. } = it.row;
            let against = [it.against_saved.map(|it| it.change), it.against_first_engine];
            let ratios = [[Some(it.spread), it.gain], against.map(|it| Some(it?.ratio))].concat();
            let facts = [technique.bulk, technique.hashed].map(|it| it.map(|it| it.to_string()));
            [id.clone(), name.clone(), format!("{nodes_per_second:.0}")]
                .into_iter()
                .chain(ratios.into_iter().map(sheet::decimal))
                .chain([joined(depths), work.clone(), self.cpu.to_owned()])
                .chain([joined(rates.iter().map(|rate| rate.round()))])
                .chain(facts.map(Option::unwrap_or_default))
                .collect()
        };
        let titles = "id,name,nodes_per_second,spread,gain,against_saved,against_first_engine,depths,\
                      work,cpu,rates,bulk,hashed";
        [sheet::heading(titles)].into_iter().chain(self.rows.iter().map(line)).collect()
    }

    fn chart(&self) -> Chart {
        let is_compared =
            |it: &Compared<'_>| it.against_saved.is_some() || it.against_first_engine.is_some();
        let (title, more, bars) =
            if let Some((costs, engine)) = self.costs.as_ref().zip(self.rows.last()) {
                return costs::chart(costs, unnumbered(engine.row));
            } else if self.subjects().any(is_compared) {
                let bars = self.subjects().flat_map(|it| self.comparison(it)).collect();
                ("Perft speed compared", "with 95% intervals", bars)
            } else {
                let is_step = |it: &&Compared<'_>| ![STATISTICS, DISTINCT].contains(&&*it.row.id);
                let title = if self.has_engines() {
                    "Perft speed beside perftwise"
                } else {
                    "What each technique gains"
                };
                let bars = self.rows.iter().filter(is_step).map(|it| self.step(it)).collect();
                (title, "and each rung's gain", bars)
            };
        let subtitle = format!("Nodes a second on {}, {more}.", self.cpu);
        Chart { title: title.to_owned(), subtitle, bars, mark: None }
    }
}

impl<'a> Benchmark<'a> {
    fn has_engines(&self) -> bool {
        self.rows.iter().any(|it| it.row.is_engine())
    }

    fn subjects(&self) -> impl Iterator<Item = &Compared<'a>> {
        self.rows.iter().filter(|it| it.row.is_engine() == self.has_engines())
    }

    fn position_names(&self) -> String {
        match self.positions.iter().map(|fen| name_of(fen)).collect::<Option<Vec<_>>>() {
            Some(names) if names.len() <= 3 => names.join(", "),
            _ => plural(self.positions.len(), "position"),
        }
    }

    fn heading(&self) -> String {
        let Benchmark { cpu, cores, version, rows, positions, .. } = self;
        let (cores, runs) = (plural(*cores, "core"), rows[0].row.samples.len());
        let over = match positions {
            [fen] => format!("on {}", name_of(fen).unwrap_or(fen)),
            _ => format!("of the geometric mean over {}", self.position_names()),
        };
        format!(
            "perftwise {version} on {cpu}, {cores}. Each rate is the median of {runs} runs {over}. Every count is verified."
        )
    }

    fn rates(&self) -> Table {
        let (mut table, rows) = (Table::default(), || self.rows.iter());
        let is_compared = rows().any(|it| it.against_saved.is_some());
        let gain =
            |it: &Compared<'_>| it.gain.filter(|_| !is_compared).map(|gain| format!("{gain:.1}x"));
        table.column("", Left, rows().map(|it| it.row.name.clone()));
        table.column("nodes/s", Right, rows().map(|it| rounded(it.row.nodes_per_second)));
        table.column("spread", Right, rows().map(|it| format!("{:.0}%", 100.0 * it.spread)));
        table.column("gain", Right, rows().map(|it| gain(it).unwrap_or_default()));
        table.column("depths", Right, rows().map(|it| depths(&it.row.depths)));
        table.column("change", Left, rows().map(|it| sheet::change(it.against_saved)));
        // The rates span four orders of magnitude, so each step of a bar is a fixed factor.
        let rates = || rows().map(|it| it.row.nodes_per_second.ln());
        let (low, high) =
            (rates().fold(f64::MAX, f64::min) - 0.5, rates().fold(f64::MIN, f64::max));
        table.bars = Some((rates().map(|rate| (rate - low) / (high - low)).collect(), "log scale"));
        table
    }

    fn rates_by_position(&self) -> Table {
        let (mut table, fens) = (Table::default(), || self.positions.iter());
        let name = |(number, fen): (usize, &String)| {
            name_of(fen).map_or(number.to_string(), str::to_owned)
        };
        table.column("position", Left, (1..).zip(fens()).map(name));
        for Compared { row, .. } in self.subjects() {
            let title = if row.is_engine() { row.id.replace('-', " ") } else { row.name.clone() };
            table.column(&title, Right, row.rates.iter().map(|&rate| rounded(rate)));
        }
        let placement = |fen: &String| fen.split(' ').take(4).collect::<Vec<_>>().join(" ");
        table.column(
            "FEN",
            Left,
            fens().map(|fen| name_of(fen).map_or_else(|| placement(fen), |_| String::new())),
        );
        table
    }

    fn step(&self, Compared { row, gain, .. }: &Compared<'_>) -> Bar {
        let gain = gain.map(|gain| format!("\u{2003}{gain:.1}\u{d7}")).unwrap_or_default();
        Bar {
            label: unnumbered(row).to_owned(),
            value: row.nodes_per_second,
            interval: None,
            note: rounded(row.nodes_per_second) + &gain,
            tone: if row.is_engine() == self.has_engines() { Tone::Plain } else { Tone::Muted },
        }
    }

    /// Its bar, and before it that of its saved rate, as the machine would give it now.
    fn comparison(&self, it: &Compared<'_>) -> Vec<Bar> {
        let (name, rate) = (unnumbered(it.row), it.row.nodes_per_second);
        let change = it.against_saved.map(|it| it.change).or(it.against_first_engine);
        let margin = change.map_or_else(|| margin(&it.row.samples), |it| it.margin);
        let words = match (it.against_saved, change) {
            (None, Some(change)) => format!("{:.2}\u{d7}", change.ratio),
            (since, _) => sheet::change(since),
        };
        let is_slower = change.is_some_and(|it| it.beyond_noise && it.ratio < 1.0);
        let saved = it.against_saved.map(|since| Bar {
            label: format!("{name}, saved"),
            value: rate / since.change.ratio,
            interval: None,
            note: rounded(rate / since.change.ratio),
            tone: Tone::Muted,
        });
        let now = Bar {
            label: if saved.is_some() { format!("{name}, now") } else { name.to_owned() },
            value: rate,
            interval: Some([rate / margin, rate * margin]),
            note: format!("{}\u{2003}{words}", rounded(rate)).trim_end().to_owned(),
            tone: if is_slower && saved.is_some() { Tone::Alarm } else { Tone::Plain },
        };
        saved.into_iter().chain([now]).collect()
    }
}

fn against_first(change: Change, is_level: bool) -> String {
    let depths = if is_level { "" } else { ", at other depths" };
    let ([low, high], ratio) = (change.interval(), change.ratio);
    let verdict = if change.beyond_noise { "beyond" } else { "within" };
    format!(
        "runs at {ratio:.3} times the rate of engine 1{depths} (95% interval {low:.3} to {high:.3}): {verdict} the noise."
    )
}

fn technique(Technique { bulk, hashed, threaded }: Technique) -> String {
    let leaves = bulk
        .map(|bulk| if bulk { "counts the last ply in bulk" } else { "makes or tests every leaf" });
    let table = hashed.map(|hashed| if hashed { "has a hash table" } else { "has no hash table" });
    let known = [leaves, threaded.then_some("uses several threads"), table];
    let known = known.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    match (bulk, hashed) {
        (None, None) => {
            "does not show in its timings whether it counts in bulk or hashes.".to_owned()
        }
        (None, _) => format!("{known}. Its timings do not show whether it counts in bulk."),
        (_, None) => format!("{known}. Its timings do not show whether it hashes."),
        _ => format!("{known}."),
    }
}

fn against_rung(Match { row, same_work, change, .. }: &Match<'_>) -> String {
    let (factor, way) =
        if change.ratio < 1.0 { (1.0 / change.ratio, "slower") } else { (change.ratio, "faster") };
    let factor = if factor < 10.0 { format!("{factor:.1}") } else { rounded(factor.round()) };
    let work = if *same_work { "does the same work" } else { "is the nearest in its work" };
    // The table has no row for a rung that was timed only to match it.
    let rate = format!(" ({} nodes/s)", rounded(row.nodes_per_second));
    let rate = if [MAKE, BULK].contains(&&*row.id) { "" } else { &rate };
    format!("is {factor} times {way} than our {}{rate}, which {work}.", row.name)
}

fn next_step(NextStep { technique, gain, chapter }: &NextStep, engine: &Row) -> String {
    let (technique, number) = match technique {
        Step::BulkCounting => ("bulk counting of legal moves", 9),
        Step::HashTable => ("a hash table, which saves more with each ply", 11),
        Step::Lanes => ("counting many positions side by side", 12),
    };
    let unless = if engine.technique.bulk.is_none() { ", unless it has that" } else { "" };
    let gain =
        gain.map(|gain| format!(" That makes ours {gain:.1} times as fast.")).unwrap_or_default();
    format!(
        "would gain most by {technique}{unless}.{gain} Read chapter {number} of the guide: {chapter}"
    )
}

fn name_of(fen: &str) -> Option<&'static str> {
    STANDARD_SIX.iter().find(|known| known.1 == fen).map(|known| known.0)
}

fn unnumbered(row: &Row) -> &str {
    row.name.split_once(": ").map_or(&row.name, |it| it.1)
}

/// Each of a few, or the range of many.
fn depths(depths: &[u32]) -> String {
    match (depths.iter().min(), depths.iter().max()) {
        (Some(low), Some(high)) if depths.len() > 3 && low < high => format!("{low} to {high}"),
        _ if depths.len() > 3 => depths[0].to_string(),
        _ => joined(depths),
    }
}

fn joined(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}
