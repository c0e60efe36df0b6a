//! `perftwise perft`

use crate::cli::console::Console;
use crate::cli::counting::{CountOptions, SettingsUsed, parse_depth};
use crate::cli::depths::{Counts, DepthOptions};
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::cli::position::PositionOptions;
use crate::cli::rates::{describe, describe_resources};
use crate::perft::kernel::Kernel;
use crate::perft::stats::{Column, StatsCounter};
use crate::perft::{Counter, Distinct, Settings, table_pays};
use serde::Serialize;

/// Count the ways to play DEPTH legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise perft 8
  perftwise perft 5 kiwipete --divide --moves \"O-O h3g2\"
  perftwise perft 6 \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\" --stats --each-depth")]
pub struct Options {
    /// Plies to look ahead
    #[arg(value_parser = parse_depth)]
    depth: u32,
    #[command(flatten)]
    position: PositionOptions,
    /// Count the captures, checks, mates and so on of the last ply
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    depths: DepthOptions,
    #[command(flatten)]
    counting: CountOptions,
}

#[derive(Serialize)]
struct Subject {
    #[serde(flatten)]
    position: Fen,
    #[serde(flatten)]
    settings: SettingsUsed,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position = options.position.resolve(console)?;
    let is_long = table_pays(&position, options.depth, options.counting.method, options.stats);
    let mut settings = options.counting.settings(console, is_long)?;
    let uniques = options.depths.distinct(
        &Distinct,
        position.pack(),
        options.depth,
        &options.counting.resources,
        console,
    )?;
    let stats = options.stats.then(|| StatsCounter::new(settings)).transpose()?;
    // With --stats, this one only divides, and the table belongs to the statistics.
    let counter = Counter::new(if options.stats {
        Settings { hash_bytes: 0, ..settings }
    } else {
        settings
    })?;

    let rows = options.depths.count(
        options.depth,
        &uniques,
        settings.hash_bytes > 0,
        console,
        &|depth, divides, monitor| {
            let mut counts = if divides {
                Counts::from_shares(counter.divide(&position, depth, monitor)?)
            } else {
                Counts::default()
            };
            counts.stats =
                stats.as_ref().map(|stats| stats.count(&position, depth, monitor)).transpose()?;
            match &counts.stats {
                Some(stats) => counts.nodes = stats[Column::Nodes],
                None if divides => {}
                None => counts.nodes = counter.count(&position, depth, monitor)?,
            }
            Ok(counts)
        },
    )?;

    let table_bytes = stats.as_ref().map_or(counter.table_bytes(), StatsCounter::table_bytes);
    let how = if options.stats {
        // No kernel gathers statistics.
        settings.kernel = Kernel::Scalar;
        let resources = describe_resources(settings.threads, table_bytes);
        format!("method {} with statistics, {resources}", settings.method)
    } else {
        describe(&settings, table_bytes)
    };
    let subject = Subject {
        position: Fen::of(&position),
        settings: options.counting.used(&settings, table_bytes),
    };
    console.report(&options.depths.result(rows, subject, table_bytes > 0, how))
}
