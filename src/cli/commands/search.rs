//! `perftwise search`

use crate::chess::{Move, Position};
use crate::cli::console::Console;
use crate::cli::counting::{parse_seconds, parse_threads};
use crate::cli::failure::{Result, Status};
use crate::cli::interrupt::stoppable;
use crate::cli::position::PositionOptions;
use crate::count::MIB;
use crate::number::{duration, grouped};
use crate::play::Game;
use crate::play::search::{Limits, MAX_DEPTH, Report, Score, Searcher, minimax};
use serde_json::json;
use std::time::Duration;

const TABLE_BYTES: usize = 32 * MIB;
const DEFAULT_TIME: Duration = Duration::from_secs(3);

/// Find the best move
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  perftwise search kiwipete --time 1\n  perftwise search --depth 4 --minimax"
)]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Stop after this many plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// Stop after this long [default without --depth: 3]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Number of threads; with more than one, results vary from run to run
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: usize,
    /// Search every move, with no pruning, on one thread
    #[arg(long)]
    minimax: bool,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let game = options.position.resolve_game(console)?;
    let position = game.position();
    let limits = Limits {
        depth: options.depth,
        time: options.time.or(options.depth.is_none().then_some(DEFAULT_TIME)),
        ..Limits::default()
    };
    let searcher = Searcher::new(TABLE_BYTES, options.threads)?;
    let tell = |Report { depth, score, line, nodes, elapsed }: &Report| {
        let (score, nodes, time) =
            (describe(*score), grouped((*nodes).into()), duration(elapsed.as_secs_f64()));
        console.remark(format!(
            "depth {depth:2} {score:>10} {nodes:>11} nodes {time:>8}  {}",
            notation(position, &line[..line.len().min(5)])
        ));
    };
    let (report, was_stopped) = stoppable(|stop| match options.minimax {
        true => minimax::search(&game, &limits, false, stop, &tell),
        false => searcher.search(&game, &limits, stop, &tell),
    });
    if was_stopped {
        console.set_status(Status::Interrupted);
    }
    match report.line.first() {
        Some(&mv) => console.print(format!(
            "Best move: {mv} ({})\nScore: {}\nLine: {}",
            position.san(mv),
            describe(report.score),
            notation(position, &report.line)
        ))?,
        None => console.print(if position.is_check() {
            "No move: checkmate."
        } else {
            "No move: stalemate."
        })?,
    }
    console.json(|| {
        let line: Vec<_> = report.line.iter().map(Move::to_string).collect();
        let mut object = json!({
            "fen": position.to_string(),
            "bestmove": line.first(),
            "depth": report.depth,
            "nodes": report.nodes.to_string(),
            "seconds": report.elapsed.as_secs_f64(),
            "pv": line,
        });
        let (name, value) =
            report.score.mate_in().map_or(("score_cp", report.score.0), |moves| ("mate", moves));
        object[name] = value.into();
        object
    })
}

/// For the side to move.
fn describe(score: Score) -> String {
    match score.mate_in() {
        Some(moves @ 1..) => format!("mate in {moves}"),
        Some(moves) => format!("mated in {}", -moves),
        None => format!("{:+.2}", f64::from(score.0) / 100.0),
    }
}

fn notation(position: &Position, line: &[Move]) -> String {
    let mut game = Game::new(position.clone());
    line.iter().for_each(|&mv| game.play(mv));
    game.notation().join(" ")
}
