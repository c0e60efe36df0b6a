//! POSITION on the command line.

use super::console::Console;
use super::failure::{Failure, Result};
use super::style::{Style, Styled};
use crate::chess::{Position, Variant};
use crate::play::Game;
use crate::text::evidence::Root;
use crate::text::pasted::{PasteError, Pasted};

#[derive(Clone, clap::Args)]
pub struct PositionOptions {
    /// startpos (the default), kiwipete, position3 to position6, 960:N, 960:N,M or a FEN
    #[arg(value_name = "POSITION")]
    pub words: Vec<String>,
    /// Play these UCI or SAN moves first
    #[arg(long, value_name = "MOVES")]
    moves: Vec<String>,
    #[command(flatten)]
    pub variant: VariantOptions,
}

#[derive(Clone, Copy, clap::Args)]
pub struct VariantOptions {
    /// Use the castling rules and notation of Chess960
    #[arg(long, conflicts_with = "standard")]
    chess960: bool,
    /// Use the castling rules and notation of standard chess
    #[arg(long)]
    standard: bool,
}

impl VariantOptions {
    pub fn forced(self) -> Option<Variant> {
        self.chess960.then_some(Variant::Chess960).or(self.standard.then_some(Variant::Standard))
    }
}

impl PositionOptions {
    pub fn is_given(&self) -> bool {
        !self.words.is_empty() || self.has_moves()
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The same options for another position.
    pub fn with_name(&self, name: &str) -> PositionOptions {
        PositionOptions { words: vec![name.to_owned()], ..self.clone() }
    }

    /// The position after the moves. Whatever had to be dropped or assumed is reported.
    pub fn resolve(&self, console: &Console) -> Result<Position> {
        Ok(self.resolve_game(console)?.position().clone())
    }

    /// The same with the way there, which decides what counts as a repetition.
    pub fn resolve_game(&self, console: &Console) -> Result<Game> {
        let pasted = Pasted::read(&self.text(&[]), self.variant.forced())?;
        game_of(pasted, &self.moves.join(" "), console)
    }

    /// The position that the user's engine was given, whose first words may stand elsewhere. Rights
    /// that standard chess cannot have are kept for the caller to speak of.
    pub fn resolve_root(&self, first: &[String], console: &Console) -> Result<Root> {
        let (root, mut pasted) = Root::read(&self.text(first), self.variant.forced())?;
        pasted
            .notes
            .retain(|note| root.stale.is_none() || !note.to_string().contains("castling right"));
        let game = game_of(pasted, &self.moves.join(" "), console)?;
        Ok(root.with_moves(game.moves()))
    }

    fn text(&self, first: &[String]) -> String {
        let words = [first, &self.words].concat();
        if words.is_empty() { "startpos".to_owned() } else { words.join(" ") }
    }
}

/// The game so far, with some more moves. Whatever had to be dropped or assumed is reported.
pub fn game_of(mut pasted: Pasted, moves: &str, console: &Console) -> Result<Game> {
    for note in &pasted.notes {
        if note.is_warning() { console.warn(note) } else { console.note(note) }
    }
    pasted.play(moves)?;
    let mut game = Game::new(pasted.start);
    pasted.moves.into_iter().for_each(|mv| game.play(mv));
    Ok(game)
}

/// The error, and below it the FEN with any faulty place underlined.
impl From<PasteError> for Failure {
    fn from(failed: PasteError) -> Failure {
        Failure::input(match &failed {
            PasteError::Fen { fen, error } => {
                let (span, width) = (error.span(), |text: &str| Styled::from(text).width());
                let indent = " ".repeat(width(&fen[..span.start]));
                let marks = Style::Bad.paint("^".repeat(width(&fen[span]).max(1)));
                Styled::from(format!("{error}\n  {fen}\n  {indent}")) + marks
            }
            PasteError::Move { position, .. } => format!("{failed}\n  {position}").into(),
            _ => failed.to_string().into(),
        })
    }
}

/// How a FEN is printed.
#[derive(clap::Args)]
pub struct FenStyle {
    /// Print the en-passant square only if the capture is legal, as most libraries do
    #[arg(long)]
    legal_en_passant: bool,
}

impl FenStyle {
    pub fn apply(&self, position: &Position) -> Position {
        if self.legal_en_passant { position.with_legal_en_passant() } else { position.clone() }
    }
}
