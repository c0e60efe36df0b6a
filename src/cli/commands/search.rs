//! `perftwise search`

use crate::chess::{Move, Position};
use crate::cli::console::{Console, Report};
use crate::cli::counting::{parse_seconds, parse_threads};
use crate::cli::failure::{Result, Status};
use crate::cli::interrupt::stoppable;
use crate::cli::json::{AsText, texts};
use crate::cli::position::PositionOptions;
use crate::count::{MIB, room_for_threads};
use crate::play::Game;
use crate::play::search::{Iteration, Limits, MAX_DEPTH, Score, Searcher, minimax};
use crate::text::number::{duration, grouped};
use serde::Serialize;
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
    let searcher = Searcher::new(TABLE_BYTES, room_for_threads(options.threads))?;
    let tell = |Iteration { depth, score, pv, nodes, elapsed }: &Iteration| {
        let (score, nodes, time) =
            (describe(*score), grouped((*nodes).into()), duration(elapsed.as_secs_f64()));
        console.remark(format!(
            "depth {depth:2} {score:>10} {nodes:>11} nodes {time:>8}  {}",
            notation(position, &pv[..pv.len().min(5)])
        ));
    };
    let (last, was_stopped) = stoppable(|stop| match options.minimax {
        true => minimax::search(game.position(), &limits, false, stop, &tell),
        false => searcher.search(game.position(), &game.history(), &limits, stop, &tell),
    });
    console.report(&BestMove {
        fen: AsText(position),
        bestmove: last.pv.first().copied().map(AsText),
        depth: last.depth,
        nodes: AsText(last.nodes),
        seconds: last.elapsed.as_secs_f64(),
        pv: texts(&last.pv),
        value: last.score.mate_in().map_or(Value::ScoreCp(last.score.0), Value::Mate),
        last: &last,
        was_stopped,
    })
}

#[derive(Serialize)]
struct BestMove<'a> {
    fen: AsText<&'a Position>,
    bestmove: Option<AsText<Move>>,
    depth: u32,
    nodes: AsText<u64>,
    seconds: f64,
    pv: Vec<String>,
    #[serde(flatten)]
    value: Value,
    #[serde(skip)]
    last: &'a Iteration,
    #[serde(skip)]
    was_stopped: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Value {
    ScoreCp(i32),
    Mate(i32),
}

impl Report for BestMove<'_> {
    fn status(&self) -> Status {
        if self.was_stopped { Status::Interrupted } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let position = self.fen.0;
        console.print(match self.bestmove {
            Some(AsText(mv)) => format!(
                "Best move: {mv} ({})\nScore: {}\nLine: {}",
                position.san(mv),
                describe(self.last.score),
                notation(position, &self.last.pv)
            ),
            None if position.is_check() => "No move: checkmate.".to_owned(),
            None => "No move: stalemate.".to_owned(),
        })
    }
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
