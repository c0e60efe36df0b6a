//! `perftwise perft`

use crate::chess::{Position, Variant};
use crate::cli::console::{Console, merge};
use crate::cli::counting::{CountOptions, parse_depth};
use crate::cli::failure::Result;
use crate::cli::levels::{Counts, LevelOptions};
use crate::cli::position::PositionOptions;
use crate::cli::rates::{describe, describe_resources};
use crate::perft::Distinct;
use crate::perft::kernel::{self, Kernel};
use crate::perft::stats::{Column, StatsCounter};
use crate::perft::{Counter, Method, Settings};
use serde_json::json;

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
    levels: LevelOptions,
    #[command(flatten)]
    counting: CountOptions,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position = options.position.resolve(console)?;
    let mut settings = options.counting.settings(console, table_pays(&position, options))?;
    let uniques = options.levels.distinct(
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

    let levels = options.levels.count(
        options.depth,
        &uniques,
        settings.hash_bytes > 0,
        console,
        |depth, divides, monitor| {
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
    let mut fields =
        json!({ "fen": position.to_string(), "chess960": position.variant() == Variant::Chess960 });
    merge(&mut fields, options.counting.fields(&settings, table_bytes));
    options.levels.report(&levels, table_bytes > 0, &how, fields, console)
}

/// Whether a hash table saves more than touching its fresh memory costs.
fn table_pays(position: &Position, options: &Options) -> bool {
    let depth = options.depth;
    let (plies_in_one_go, nodes_in_a_millisecond) = match options.counting.method {
        // Two plies, but its entries are five times as large, which costs about one more.
        _ if options.stats => (3, 5e5),
        Method::Fastest => (kernel::DEPTH, 1e7),
        _ => (2, 5e5),
    };
    let milliseconds = || {
        let four_plies = Kernel::best().count(position, kernel::DEPTH) as f64;
        four_plies.powf(f64::from(depth) / 4.0) / nodes_in_a_millisecond
    };
    // Two move orders first meet after three plies, and from there the saving grows fast.
    match depth.saturating_sub(plies_in_one_go) {
        ..3 => false,
        3 => milliseconds() > 2000.0,
        4 => milliseconds() > 500.0,
        5 => milliseconds() > 50.0,
        6..8 => milliseconds() > 10.0,
        8.. => true,
    }
}
