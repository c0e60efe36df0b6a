//! `perftwise connect4`

use crate::cli::console::{Console, merge};
use crate::cli::counting::{ResourceOptions, parse_depth};
use crate::cli::failure::{Failure, Result};
use crate::cli::levels::{Counts, LevelOptions};
use crate::cli::rates::describe_resources;
use crate::cli::style::Style;
use crate::connect4::{Board, Column, ConnectFour, Player, ROWS};
use crate::count::{Driver, Game, Table};
use crate::teach::page::list;
use serde_json::json;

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
        levels: LevelOptions,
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
        Action::Perft { depth, position, levels, resources } => {
            perft(*depth, position.resolve()?, levels, resources, console)
        }
        Action::Show(position) => show(position.resolve()?, console),
    }
}

fn perft(
    depth: u32,
    board: Board,
    options: &LevelOptions,
    resources: &ResourceOptions,
    console: &Console,
) -> Result {
    let uniques = options.distinct(&ConnectFour, board, depth, resources, console)?;
    let (threads, limit) = (resources.threads(), resources.table_limit(depth >= HASH_FROM_DEPTH)?);
    let table = (limit > 0).then(|| Table::new(limit, threads)).transpose()?;
    let levels =
        options.count(depth, &uniques, table.is_some(), console, |depth, divides, monitor| {
            let driver = Driver { game: &ConnectFour, threads, table: table.as_ref(), monitor };
            Ok(match divides {
                true => Counts::from_shares(
                    board
                        .legal_columns()
                        .zip(driver.count_each(&ConnectFour.children(&board), depth - 1)?),
                ),
                false => Counts { nodes: driver.count(&board, depth)?, ..Counts::default() },
            })
        })?;
    let table_bytes = table.as_ref().map_or(0, Table::bytes);
    let mut fields = json!({ "position": board.digits() });
    merge(&mut fields, resources.fields(limit, table_bytes));
    options.report(
        &levels,
        table_bytes > 0,
        &format!("method bulk, {}", describe_resources(threads, table_bytes)),
        fields,
        console,
    )
}

fn show(board: Board, console: &Console) -> Result {
    for row in (0..ROWS).rev() {
        let stone = |column| match board.stone_at(column, row) {
            Some(Player::Red) => Style::Bad.paint('R'),
            Some(Player::Yellow) => Style::Caution.paint('Y'),
            None => Style::Faint.paint('.'),
        };
        console.print(format!("| {} |", Column::ALL.map(stone).join(" ")))?;
    }
    console.print(format!("  {}\n", list(Column::ALL)))?;
    console.print(format!("To move: {}\nStones played: {}", board.turn, board.stones_played()))?;
    console.print(format!(
        "Winner: {}\nLegal columns: {}",
        list(board.winner()),
        list(board.legal_columns())
    ))?;
    console.print(format!("Digits: {}", board.digits()))?;
    console.json(|| {
        json!({
            "position": board.digits(),
            "to_move": board.turn.to_string(),
            "stones": board.stones_played(),
            "winner": board.winner().map(|winner| winner.to_string()),
            "moves": board.legal_columns().map(|column| column.to_string()).collect::<Vec<_>>(),
        })
    })
}
