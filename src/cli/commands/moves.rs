//! `perftwise moves`

use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::cli::position::PositionOptions;
use serde::Serialize;

/// Print the legal moves, sorted, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  perftwise moves kiwipete --san")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Write Nf3, not g1f3
    #[arg(long)]
    san: bool,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position = options.position.resolve(console)?;
    let write = |mv| if options.san { position.san(mv) } else { format!("{mv}") };
    let mut moves: Vec<String> = position.legal_moves().into_iter().map(write).collect();
    moves.sort_by_cached_key(String::clone);
    console.report(&LegalMoves { position: Fen::of(&position), check: position.is_check(), moves })
}

#[derive(Serialize)]
struct LegalMoves {
    #[serde(flatten)]
    position: Fen,
    check: bool,
    moves: Vec<String>,
}

impl Report for LegalMoves {
    fn print(&self, console: &Console) -> Result {
        self.moves.iter().try_for_each(|mv| console.print(mv))
    }
}
