//! `perftwise book`

use crate::cli::console::{Console, Report};
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::games::{GameCounts, GameOptions};
use crate::cli::kind::Kind;
use crate::cli::position::PositionOptions;
use crate::cli::table::{Align, cells, table};
use crate::play::book::{Book, Builder};
use crate::text::number::plural;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Build or read an opening book in the Polyglot format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  perftwise book build games.pgn --output book.bin\n  perftwise book probe book.bin --moves e4"
)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Make a book from games: a move weighs 2 for each win and 1 for each draw
    #[command(
        after_help = "Example:\n  perftwise book build games.pgn --min-elo 2400 --output book.bin"
    )]
    Build {
        /// The book to write
        #[arg(long, short, value_name = "BOOK")]
        output: PathBuf,
        /// How many plies of each game go in
        #[arg(long, value_name = "N", default_value_t = 30)]
        depth: usize,
        #[command(flatten)]
        games: GameOptions,
    },
    /// List a book's moves for a position
    #[command(after_help = "Example:\n  perftwise book probe book.bin --moves \"e4 c5\"")]
    Probe {
        book: PathBuf,
        #[command(flatten)]
        position: PositionOptions,
    },
}

pub fn run(options: &Options, console: &Console) -> Result {
    match &options.action {
        Action::Build { output, depth, games } => build(output, *depth, games, console),
        Action::Probe { book, position } => {
            probe(&Book::open(book).map_err(Failure::input)?, position, console)
        }
    }
}

fn build(output: &Path, depth: usize, games: &GameOptions, console: &Console) -> Result {
    games.files.iter().for_each(|path| console.files.protect(path));
    let (destination, mut builder) =
        (console.files.destination(output, &Kind::BOOK)?, Builder::default());
    let games = games.for_each(console, |record| {
        builder.add_game(record, depth);
        Ok(())
    })?;
    let book = builder.finish();
    if book.entries().is_empty() {
        return Err(Failure::input("no chosen game gave a move, so no book was written"));
    }
    console.set_status(games.status());
    destination.write(book.bytes())?;
    console.report(&Built { games, entries: book.entries().len(), output })
}

#[derive(Serialize)]
struct Built<'a> {
    #[serde(flatten)]
    games: GameCounts,
    entries: usize,
    #[serde(skip)]
    output: &'a Path,
}

impl Report for Built<'_> {
    fn status(&self) -> Status {
        self.games.status()
    }

    fn print(&self, console: &Console) -> Result {
        console.print(format!(
            "Wrote {} to {}",
            plural(self.entries, "move"),
            self.output.display()
        ))
    }
}

fn probe(book: &Book, position: &PositionOptions, console: &Console) -> Result {
    let position = position.resolve(console)?;
    let moves = book.moves(&position).into_iter().map(|(mv, weight)| BookMove {
        uci: mv.to_string(),
        san: position.san(mv),
        weight,
    });
    console.report(&Probed { fen: position.to_string(), moves: moves.collect() })
}

#[derive(Serialize)]
struct Probed {
    fen: String,
    moves: Vec<BookMove>,
}

#[derive(Serialize)]
struct BookMove {
    #[serde(rename = "move")]
    uci: String,
    san: String,
    weight: u16,
}

impl Report for Probed {
    fn print(&self, console: &Console) -> Result {
        if self.moves.is_empty() {
            console.note("the book has no move for this position");
            return Ok(());
        }
        let total = self.moves.iter().map(|it| f64::from(it.weight)).sum::<f64>().max(1.0);
        let row = |BookMove { uci, san, weight }: &BookMove| {
            let share = format!("{:.1}%", 100.0 * f64::from(*weight) / total);
            cells([uci, san, &weight.to_string(), &share])
        };
        let columns = [
            ("move", Align::Left),
            ("", Align::Left),
            ("weight", Align::Right),
            ("share", Align::Right),
        ];
        console.print(table(&columns, &self.moves.iter().map(row).collect::<Vec<_>>()))
    }
}
