//! A move as a player types it.

use super::Session;
use crate::chess::{Bitboard, Move, MoveError, PieceKind, Position, Square};
use crate::cli::failure::{Failure, Result};
use crate::reasons::why_refused;
use crate::teach::page::list;

/// The text as it is, or else with its capitals mended. `bxc3` is a pawn's move if it can be.
fn forgiving(position: &Position, text: &str) -> std::result::Result<Move, MoveError> {
    let lower = text.to_lowercase();
    let capitalised: String =
        lower.chars().take(1).flat_map(char::to_uppercase).chain(lower.chars().skip(1)).collect();
    let readings = [text, &lower, &capitalised].map(|text| position.parse_move(text));
    let rank = |reading: &std::result::Result<_, _>| {
        (reading.is_err(), *reading == Err(MoveError::Malformed))
    };
    readings.into_iter().min_by_key(rank).expect("three readings")
}

impl Session<'_> {
    pub(super) fn enter_move(&mut self, line: &str) -> Result {
        let (position, text) = (self.game.position().clone(), line.replace(' ', ""));
        let own_piece = Square::from_name(&text.to_lowercase())
            .filter(|&square| position.by_color(position.side_to_move()).contains(square));
        let promotion =
            |kind: PieceKind| forgiving(&position, &format!("{text}{}", kind.to_char()));
        let mv = match (forgiving(&position, &text), own_piece) {
            (Err(MoveError::Malformed), _) => {
                return Err(Failure::input(format!(
                    "`{line}` is neither a move nor a command. `help` lists them."
                )));
            }
            _ if self.game.ending().is_some() => {
                return Err(Failure::input("The game is over. Type `new` or `undo`."));
            }
            (Ok(mv), _) => mv,
            (_, Some(square)) => return self.show_moves(Some(square)),
            _ if promotion(PieceKind::Queen).is_ok() => {
                let Some(choice) =
                    self.choose("Promote to which piece?", &["queen", "rook", "bishop", "knight"])?
                else {
                    return Ok(());
                };
                promotion(PieceKind::PROMOTIONS[choice]).map_err(Failure::input)?
            }
            (Err(MoveError::Ambiguous), _) => {
                return Err(Failure::input(format!("{text} {}.", MoveError::Ambiguous)));
            }
            _ => {
                let is_piece_letter = text.starts_with(['n', 'r', 'q', 'k']);
                let text = if is_piece_letter {
                    text[..1].to_uppercase() + &text[1..]
                } else {
                    text.clone()
                };
                return Err(Failure::input(format!(
                    "{text} is illegal: {}.",
                    why_refused(&position, &text)
                )));
            }
        };
        self.is_paused = false;
        self.play(mv)
    }

    /// Lists the legal moves, or marks those of one piece.
    pub(super) fn show_moves(&self, from: Option<Square>) -> Result {
        let position = self.game.position();
        let mut moves = position.legal_moves();
        moves.retain(|mv| from.is_none_or(|from| mv.from() == from));
        if from.is_some() {
            self.show(moves.iter().map(|mv| mv.to()).collect::<Bitboard>())?;
        }
        self.say(format!("Legal moves: {}", list(moves.iter().map(|&mv| position.san(mv)))))
    }
}
