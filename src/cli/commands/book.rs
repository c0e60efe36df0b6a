//! `perftwise book`

use crate::chess::Move;
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result};
use crate::cli::files::Destination;
use crate::cli::games::GameOptions;
use crate::cli::position::PositionOptions;
use crate::cli::table::{Align, table};
use crate::play::book::{Book, Builder};
use serde_json::json;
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
    let (destination, mut builder) = (Destination::new(output)?, Builder::default());
    if games.files.iter().any(|file| destination.is(file)) {
        return Err(Failure::input(
            "--output names one of the PGN files, which would be lost; give the book another name",
        ));
    }
    let mut fields = games.for_each(console, |record| {
        builder.add_game(record, depth);
        Ok(())
    })?;
    let book = builder.finish();
    if book.entries().is_empty() {
        return Err(Failure::input("no chosen game gave a move, so no book was written"));
    }
    destination.write(book.bytes())?;
    console.print(format!("Wrote {} moves to {}", book.entries().len(), output.display()))?;
    fields["entries"] = book.entries().len().into();
    console.json(|| fields)
}

fn probe(book: &Book, position: &PositionOptions, console: &Console) -> Result {
    let position = position.resolve(console)?;
    let moves = book.moves(&position);
    let total = moves.iter().map(|&(_, weight)| f64::from(weight)).sum::<f64>().max(1.0);
    let cells = |&(mv, weight): &(Move, u16)| {
        vec![
            mv.to_string(),
            position.san(mv),
            weight.to_string(),
            format!("{:.1}%", 100.0 * f64::from(weight) / total),
        ]
    };
    if moves.is_empty() {
        console.note("the book has no move for this position");
    } else {
        let columns = [
            ("move", Align::Left),
            ("", Align::Left),
            ("weight", Align::Right),
            ("share", Align::Right),
        ];
        console.print(table(&columns, &moves.iter().map(cells).collect::<Vec<_>>()))?;
    }
    let fields = |&(mv, weight): &(Move, u16)| json!({ "move": mv.to_string(), "san": position.san(mv), "weight": weight });
    console.json(|| json!({ "fen": position.to_string(), "moves": moves.iter().map(fields).collect::<Vec<_>>() }))
}
