//! `perftwise fen`

use crate::chess::Variant;
use crate::cli::console::Console;
use crate::cli::failure::Result;
use crate::cli::position::PositionOptions;
use serde_json::json;

/// Print a position as a tidy six-field FEN
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  perftwise fen --moves \"e4 e5 Nf3\"\n  perftwise fen 960:0")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position = options.position.resolve(console)?;
    console.print(&position)?;
    console.json(|| json!({ "fen": position.to_string(), "chess960": position.variant() == Variant::Chess960 }))
}
