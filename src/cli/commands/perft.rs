//! `perftwise perft`

use crate::chess::text::Uci;
use crate::cli::console::Console;
use crate::cli::counting::{CountOptions, SettingsUsed, parse_depth};
use crate::cli::depths::{Counts, DepthOptions};
use crate::cli::distinct;
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::cli::position::PositionOptions;
use crate::cli::rates::describe;
use crate::count::Tally;
use crate::perft::stats::{Column, Stats};
use crate::perft::{Counter, LeafTally, Wanted, merging_pays};
use serde::Serialize;
use std::path::PathBuf;

/// Count the ways to play DEPTH legal moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise perft 8 --each-depth
  perftwise perft 5 kiwipete --divide --moves \"O-O h3g2\"
  perftwise perft 6 \"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -\" --stats")]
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
    /// Keep the distinct positions that do not fit in memory in this folder
    #[arg(long, value_name = "DIR", requires = "unique")]
    spill: Option<PathBuf>,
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
    if options.stats {
        let total = |stats: Stats| Counts {
            nodes: stats[Column::Nodes],
            stats: Some(stats),
            ..Counts::default()
        };
        count(options, console, total, |shares| Counts {
            stats: Stats::default().plus(shares.iter().map(|share| share.1)).ok(),
            divide_stats: Some(shares.iter().map(|(mv, stats)| (mv.to_string(), *stats)).collect()),
            ..Counts::from_shares(shares.iter().map(|(mv, stats)| (mv, stats[Column::Nodes])))
        })
    } else {
        count(options, console, |nodes| Counts { nodes, ..Counts::default() }, Counts::from_shares)
    }
}

fn count<T: LeafTally>(
    options: &Options,
    console: &Console,
    from_total: fn(T) -> Counts,
    from_shares: fn(Vec<(Uci, T)>) -> Counts,
) -> Result {
    let Options { depth, depths, counting, .. } = options;
    let position = options.position.resolve(console)?;
    let wanted = Wanted { stats: options.stats, shares: depths.divide };
    let is_long = merging_pays(&position, *depth, counting.method, wanted);
    let settings = counting.settings(console, is_long)?;
    let spill = options.spill.as_deref();
    let uniques = match depths.unique {
        true => distinct::of_chess(&position, *depth, &counting.resources, spill, console)?,
        false => Vec::new(),
    };
    let (counter, hashed) = (Counter::<T>::new(settings)?, settings.hash_bytes > 0);
    let rows = depths.count(*depth, &uniques, hashed, console, &|depth, divides, monitor| {
        Ok(match divides {
            true => from_shares(counter.divide(&position, depth, monitor)?),
            false => from_total(counter.count(&position, depth, monitor)?),
        })
    })?;

    let bytes = counter.hash_bytes();
    let subject =
        Subject { position: Fen::of(&position), settings: counting.used(&settings, bytes) };
    console.report(&depths.result(rows, subject, bytes > 0, describe(&settings, bytes)))
}
