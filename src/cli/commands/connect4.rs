//! `perftwise connect4`

use crate::cli::console::{Console, Report};
use crate::cli::counting::{ResourceOptions, ResourcesUsed, parse_depth};
use crate::cli::counts::Counts;
use crate::cli::depths::DepthOptions;
use crate::cli::distinct;
use crate::cli::failure::{Failure, Result};
use crate::cli::json::texts;
use crate::cli::progress::watch;
use crate::cli::rates::describe_resources;
use crate::cli::style::{Style, Styled};
use crate::connect4::{Board, Column, ConnectFour, Player, ROWS};
use crate::count::{Driver, Game, Monitor, Table};
use crate::job::Count;
use crate::teach::page::list;
use serde::Serialize;

/// Below this depth a count takes less time than a table does to fill.
const HASH_FROM_DEPTH: u32 = 8;

/// Connect Four: the same ideas with fewer rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perftwise connect4 perft 12\n  perftwise connect4 show 4453")]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the ways to play DEPTH moves; a win ends the line
    #[command(after_help = "Example:\n  perftwise connect4 perft 8 4453 --divide")]
    Perft {
        /// Moves to look ahead
        #[arg(value_parser = parse_depth)]
        depth: u32,
        #[command(flatten)]
        position: BoardOption,
        #[command(flatten)]
        depths: DepthOptions,
        #[command(flatten)]
        resources: ResourceOptions,
    },
    /// Draw a position
    #[command(after_help = "Example:\n  perftwise connect4 show 4453")]
    Show(BoardOption),
}

#[derive(clap::Args)]
struct BoardOption {
    /// The columns played, like 4453; or 42 cells by rows from the top (0 empty, 1 red, 2 yellow)
    /// and then the side to move [default: the empty board]
    #[arg(value_name = "POSITION")]
    words: Vec<String>,
}

impl BoardOption {
    fn resolve(&self) -> Result<Board> {
        let text = self.words.concat();
        Board::parse(if text == "startpos" { "" } else { &text }).map_err(Failure::input)
    }
}

pub fn run(options: &Options, console: &Console) -> Result {
    match &options.action {
        Action::Perft { depth, position, depths, resources } => {
            perft(*depth, position.resolve()?, depths, resources, console)
        }
        Action::Show(position) => console.report(&Shown::new(position.resolve()?)),
    }
}

#[derive(Serialize)]
struct Subject {
    position: String,
    #[serde(flatten)]
    resources: ResourcesUsed,
}

fn perft(
    depth: u32,
    board: Board,
    options: &DepthOptions,
    resources: &ResourceOptions,
    console: &Console,
) -> Result {
    let uniques = match options.unique {
        true => distinct::of_connect4(board, options.depths(depth), resources, console)?,
        false => Vec::new(),
    };
    let (threads, limit) = (resources.threads(), resources.table_limit(depth >= HASH_FROM_DEPTH)?);
    let table = (limit > 0).then(|| Table::new(limit, threads)).transpose()?;
    let rows =
        options.count(depth, &uniques, table.is_some(), console, &mut |depth, divides| {
            let monitor = &Monitor::default();
            let driver = Driver { game: &ConnectFour, threads, table: table.as_ref(), monitor };
            let count = watch(console, &format!("depth {depth}"), monitor, || {
                match divides && depth > 0 {
                    true => {
                        let shares = driver.count_each(&ConnectFour.children(&board), depth - 1)?;
                        Count::of_shares(texts(board.legal_columns()).into_iter().zip(shares))
                    }
                    false => driver.count(&board, depth).map(Count::from),
                }
            })?;
            Ok(if divides { Counts::divided(&count) } else { Counts::of(&count) })
        })?;
    let table_bytes = table.as_ref().map_or(0, Table::bytes);
    let subject =
        Subject { position: board.digits(), resources: resources.used(limit, table_bytes) };
    let how = format!("method bulk, {}", describe_resources(threads, table_bytes));
    console.report(&options.result(rows, subject, table_bytes > 0, how))
}

#[derive(Serialize)]
struct Shown {
    position: String,
    to_move: String,
    stones: u32,
    winner: Option<String>,
    moves: Vec<String>,
    #[serde(skip)]
    board: Board,
}

impl Shown {
    fn new(board: Board) -> Shown {
        Shown {
            position: board.digits(),
            to_move: board.turn.to_string(),
            stones: board.stones_played(),
            winner: board.winner().map(|winner| winner.to_string()),
            moves: texts(board.legal_columns()),
            board,
        }
    }
}

impl Report for Shown {
    fn print(&self, console: &Console) -> Result {
        let Shown { position, to_move, stones, winner, moves, board } = self;
        for row in (0..ROWS).rev() {
            let stone = |column| match board.stone_at(column, row) {
                Some(Player::Red) => Style::Bad.paint('R'),
                Some(Player::Yellow) => Style::Caution.paint('Y'),
                None => Style::Faint.paint('.'),
            };
            console.print(Styled::from("| ") + Styled::join(Column::ALL.map(stone), " ") + " |")?;
        }
        console.print(format!("  {}\n", list(Column::ALL)))?;
        console.print(format!("To move: {to_move}\nStones played: {stones}"))?;
        console.print(format!("Winner: {}\nLegal columns: {}", list(winner), list(moves)))?;
        console.print(format!("Digits: {position}"))
    }
}
