//! `perftwise moves`

use crate::chess::{Move, PieceKind, Position};
use crate::cli::console::{Console, Report};
use crate::cli::failure::Result;
use crate::cli::json::Fen;
use crate::cli::position::PositionOptions;
use crate::text::order::Order;
use serde::Serialize;

/// Print the legal moves, sorted, one a line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  perftwise moves kiwipete --san
  perftwise moves position5 --captures --promotions

Of --captures, --promotions and --checks, a move has to fit only one.")]
pub struct Options {
    #[command(flatten)]
    position: PositionOptions,
    /// Write Nf3, not g1f3
    #[arg(long)]
    san: bool,
    /// List the captures, en passant included
    #[arg(long)]
    captures: bool,
    /// List the promotions
    #[arg(long)]
    promotions: bool,
    /// List the moves that give check
    #[arg(long)]
    checks: bool,
}

impl Options {
    fn wants(&self, mv: &Detail) -> bool {
        !(self.captures || self.promotions || self.checks)
            || (self.captures && mv.capture)
            || (self.promotions && mv.promotion.is_some())
            || (self.checks && mv.check)
    }

    fn written<'a>(&self, mv: &'a Detail) -> &'a String {
        if self.san { &mv.san } else { &mv.uci }
    }
}

pub fn run(options: &Options, console: &Console) -> Result {
    let position = options.position.resolve(console)?;
    let details = position.legal_moves().into_iter().map(|mv| Detail::of(&position, mv));
    let mut details: Vec<Detail> = details.filter(|mv| options.wants(mv)).collect();
    details.order_by_key(|mv| options.written(mv).clone());
    console.report(&LegalMoves {
        position: Fen::of(&position),
        check: position.is_check(),
        moves: details.iter().map(|mv| options.written(mv).clone()).collect(),
        details,
    })
}

#[derive(Serialize)]
struct LegalMoves {
    #[serde(flatten)]
    position: Fen,
    check: bool,
    moves: Vec<String>,
    /// In the order of `moves`.
    details: Vec<Detail>,
}

#[derive(Serialize)]
struct Detail {
    uci: String,
    san: String,
    capture: bool,
    en_passant: bool,
    check: bool,
    castle: bool,
    promotion: Option<PieceKind>,
}

impl Detail {
    fn of(position: &Position, mv: Move) -> Detail {
        Detail {
            uci: mv.to_string(),
            san: position.san(mv),
            capture: position.captured_by(mv).is_some(),
            en_passant: mv.is_en_passant(),
            check: position.gives_check(mv),
            castle: mv.castling_rook().is_some(),
            promotion: mv.promotion(),
        }
    }
}

impl Report for LegalMoves {
    fn print(&self, console: &Console) -> Result {
        self.moves.iter().try_for_each(|mv| console.print(mv))
    }
}
