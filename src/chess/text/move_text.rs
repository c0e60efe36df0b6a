//! From text, in either notation, to a legal move.

use super::{San, Uci};
use crate::chess::{Move, Position};

/// Why a text or a move is not a legal move of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in the notation asked for.
    #[error("not a move; write it like e2e4, e7e8q, Nf3 (with a capital) or O-O")]
    Malformed,
    /// It is a move, but not a legal one here.
    #[error("not a legal move in this position")]
    Illegal,
    /// The text fits several legal moves.
    #[error("fits several legal moves; add the file or rank that the piece comes from")]
    Ambiguous,
}

impl Position {
    /// The legal move that UCI text means. Castling may be written `e1g1` or `e1h1`.
    ///
    /// # Errors
    /// The text is malformed, or the move illegal.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        Uci::parse(text).ok_or(MoveError::Malformed)?.find(self).ok_or(MoveError::Illegal)
    }

    /// The legal move that SAN text means.
    ///
    /// # Errors
    /// The text is malformed or ambiguous, or the move illegal.
    pub fn parse_san(&self, text: &str) -> Result<Move, MoveError> {
        let san = San::parse(text).ok_or(MoveError::Malformed)?;
        let moves = self.legal_moves();
        let mut fitting = moves.iter().filter(|&&mv| san.fits(mv));
        match (fitting.next(), fitting.next()) {
            (Some(&mv), None) => Ok(mv),
            (None, _) => Err(MoveError::Illegal),
            _ => Err(MoveError::Ambiguous),
        }
    }

    /// The legal move that a text in either notation means.
    ///
    /// # Errors
    /// The text is malformed or ambiguous, or the move illegal.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        // `B2c3` is well-formed in both notations. In SAN it is a bishop's move, which wins.
        match self.parse_san(text) {
            Err(san_error) => self.parse_uci(text).map_err(|uci_error| match san_error {
                MoveError::Malformed => uci_error,
                _ => san_error,
            }),
            found => found,
        }
    }
}
