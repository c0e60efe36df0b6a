//! `perftwise perft`

use crate::cli::console::Console;
use crate::cli::counting::{CountOptions, SettingsUsed, parse_depth};
use crate::cli::counts::Counts;
use crate::cli::depths::DepthOptions;
use crate::cli::estimate::{self, EstimateOptions};
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::cli::rates::describe;
use crate::cli::roots::{RootOptions, Roots};
use crate::cli::{distinct, series};
use crate::count::Monitor;
use crate::job::{Count, Gathers, Task};
use crate::perft::merging_pays;
use serde::Serialize;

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
    roots: RootOptions,
    /// Count the captures, checks, mates and so on of the last ply
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    depths: DepthOptions,
    #[command(flatten)]
    counting: CountOptions,
    #[command(flatten)]
    sampling: EstimateOptions,
}

#[derive(Serialize)]
struct Subject {
    #[serde(flatten)]
    position: Option<Fen>,
    #[serde(flatten)]
    settings: SettingsUsed,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let Options { depth, depths, counting, sampling, stats, .. } = options;
    let roots = options.roots.resolve(depths.divide, depths.unique, console)?;
    if sampling.estimate {
        return estimate::run(sampling, &roots, *depth, counting.resources.threads(), console);
    }
    let is_long = |root| merging_pays(root, *depth, counting.method, *stats);
    let settings = counting.settings(console, roots.all().iter().any(is_long))?;
    let uniques = match depths.unique {
        true => distinct::of_chess(
            &roots.all()[0],
            depths.depths(*depth),
            &counting.resources,
            console,
        )?,
        false => Vec::new(),
    };
    let mut bytes = 0;
    let rows = depths.count(
        *depth,
        &uniques,
        settings.hash_bytes > 0,
        console,
        &mut |depth, divides| {
            let (all, label) = (roots.all(), format!("depth {depth}"));
            let mut counts = vec![Count::default(); all.len()];
            let mut receive = |index: usize, (count, taken): (_, usize)| {
                (counts[index], bytes) = (count, bytes.max(taken))
            };
            let gathers = Gathers { stats: *stats, divide: divides, ..Gathers::default() };
            let of_root = |index: usize, settings, monitor: &Monitor| {
                let task = Task { roots: vec![all[index].clone()], depth, gathers };
                let (count, taken) = task.count_whole(settings, monitor)?;
                Ok(((count, taken), taken))
            };
            series::count_all(console, &label, (all.len(), settings), &of_root, &mut receive)?;
            Ok(match roots {
                Roots::Many(_) => Counts::by_root(&Count::sum(&counts)?, all.iter().zip(&counts)),
                Roots::One(_) if divides => Counts::divided(&counts[0]),
                Roots::One(_) => Counts::of(&counts[0]),
            })
        },
    )?;
    let subject = Subject { position: roots.fen(), settings: counting.used(&settings, bytes) };
    console.report(&depths.result(rows, subject, bytes > 0, describe(&settings, bytes)))
}
