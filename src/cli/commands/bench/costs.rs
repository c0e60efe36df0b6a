//! The words and the chart of `bench --profile`.

use super::sheet::{self, Part, Table};
use crate::bench::chart::{Bar, Chart, Tone};
use crate::bench::profile::{Cost, Costs, Kind};
use crate::cli::table::Align::{Left, Right};

/// Its id, how to say a position of it, and what to look at.
fn words(kind: Kind) -> (&'static str, &'static str, &'static str) {
    match kind {
        Kind::Sliders => {
            ("sliders", "with many sliders", "the attacks and moves of rooks, bishops and queens")
        }
        Kind::Captures => {
            ("captures", "with many captures", "how a capture is listed, made and taken back")
        }
        Kind::Checks => {
            ("checks", "in check", "the code that finds a check, and the moves that answer it")
        }
        Kind::Pins => {
            ("pins", "with a pinned piece", "how pins are found, and the moves of a pinned piece")
        }
        Kind::Promotions => {
            ("promotions", "with promotions", "how a promotion is listed, made and taken back")
        }
        Kind::Castling => {
            ("castling", "that allows castling", "the tests for castling, and how it is made")
        }
        Kind::EnPassant => {
            ("en-passant", "that allows en passant", "the test for en passant, and how it is made")
        }
    }
}

fn verdict(cost: &Cost) -> &'static str {
    match cost {
        Cost { beyond_noise: true, .. } => "slow",
        _ if cost.noise > cost.usual => "too noisy to tell",
        _ => "",
    }
}

pub fn parts(costs: &Costs) -> Vec<Part> {
    let (mut table, kinds) = (Table::default(), || costs.kinds.iter());
    table.column("a position", Left, kinds().map(|it| words(it.kind).1.to_owned()));
    table.column("costs", Right, kinds().map(|it| format!("{:.2}", it.cost)));
    table.column("noise", Right, kinds().map(|it| format!("{:.2}", it.noise)));
    table.column("usual", Right, kinds().map(|it| format!("{:.2}", it.usual)));
    table.column("excess", Right, kinds().map(|it| format!("{:.1}x", it.excess)));
    table.column("", Left, kinds().map(|it| verdict(it).to_owned()));

    let finding = |Cost { kind, cost, usual, share, .. }: &Cost| {
        let (_, position, code) = words(*kind);
        let share = if *share < 0.01 {
            "under 1%".to_owned()
        } else {
            format!("roughly {:.0}%", 100.0 * share)
        };
        format!(
            "A position {position} costs you {cost:.1} times a quiet one; usual is {usual:.1}. \
             What it adds is {share} of your time in this benchmark. Look at {code}."
        )
    };
    let mut findings: Vec<_> = kinds().filter(|it| it.beyond_noise).map(finding).collect();
    if findings.is_empty() {
        findings.push(match kinds().any(|it| it.noise > it.usual) {
            true => "The noise is too large to show a slow path. Let nothing else run, and give the engine \
                     a command loop if it starts anew for each count.",
            false => "No kind of position costs clearly more than is usual.",
        }.to_owned());
    }
    let heading = format!(
        "A quiet position with {:.0} moves takes {}. The costs below are multiples of that.",
        costs.quiet_moves,
        short_time(costs.quiet_seconds)
    );
    [Part::Text(heading), Part::Table(table)]
        .into_iter()
        .chain(findings.into_iter().map(Part::Text))
        .collect()
}

fn short_time(seconds: f64) -> String {
    match seconds {
        ..1e-5 => format!("{:.0} ns", seconds * 1e9),
        _ => format!("{:.0} microseconds", seconds * 1e6),
    }
}

pub fn csv(costs: &Costs) -> Vec<Vec<String>> {
    let line = |it: &Cost| {
        let numbers =
            [it.cost, it.noise, it.usual, it.excess, it.share].map(Some).map(sheet::decimal);
        [&[words(it.kind).0.to_owned()][..], &numbers, &[it.beyond_noise.to_string()]].concat()
    };
    let heading = sheet::heading("kind,cost,noise,usual,excess,share,beyond_noise");
    [heading].into_iter().chain(costs.kinds.iter().map(line)).collect()
}

pub fn chart(costs: &Costs, engine: &str) -> Chart {
    let bar = |it: &Cost| Bar {
        label: words(it.kind).0.replace('-', " "),
        value: it.excess,
        interval: Some([it.cost - it.noise, it.cost + it.noise].map(|cost| cost / it.usual)),
        note: format!("{:.1}\u{d7}", it.excess),
        tone: if it.beyond_noise { Tone::Alarm } else { Tone::Plain },
    };
    Chart {
        title: format!("Where the time of {engine} goes"),
        subtitle: "The cost of each kind of position, over what is usual, with its 95% interval."
            .to_owned(),
        bars: costs.kinds.iter().map(bar).collect(),
        mark: Some((1.0, "usual")),
    }
}
