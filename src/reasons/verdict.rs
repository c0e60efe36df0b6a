//! The verdict on a move that someone has typed.

use super::{Rule, intended_move, why_illegal, why_legal, why_refused};
use crate::chess::text::Uci;
use crate::chess::{MoveError, Position};

pub struct Verdict {
    pub is_legal: bool,
    /// The move that was intended, and the rule that decides it. A move of a piece that is not on
    /// the board has neither.
    pub ruling: Option<(Uci, Rule)>,
    /// A clause that follows "e2e4 is illegal: " or "e2e4 is legal: ".
    pub reason: String,
}

impl Verdict {
    /// # Errors
    /// The text is no move, or fits several legal ones.
    pub fn on(position: &Position, text: &str) -> Result<Verdict, MoveError> {
        let legal = position.parse_move(text).ok();
        let explained = match intended_move(position, text) {
            Ok(mv) => legal
                .map(|legal| why_legal(position, legal))
                .or_else(|| why_illegal(position, mv))
                .map(|reason| (mv, reason)),
            Err(MoveError::Illegal) => None,
            Err(error) => return Err(error),
        };
        Ok(Verdict {
            is_legal: legal.is_some(),
            ruling: explained.as_ref().map(|(mv, reason)| (*mv, reason.rule)),
            reason: explained.map_or_else(|| why_refused(position, text), |it| it.1.text),
        })
    }
}
