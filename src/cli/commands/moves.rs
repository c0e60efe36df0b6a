//! `perftwise moves`

use crate::chess::Variant;
use crate::cli::console::Console;
use crate::cli::failure::Result;
use crate::cli::position::PositionOptions;
use serde_json::json;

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
    moves.sort();
    moves.iter().try_for_each(|mv| console.print(mv))?;
    console.json(|| {
        json!({
            "fen": position.to_string(),
            "chess960": position.variant() == Variant::Chess960,
            "check": position.is_check(),
            "moves": moves,
        })
    })
}
