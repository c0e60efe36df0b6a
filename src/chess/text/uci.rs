//! Moves in UCI notation: two squares, and a letter for a promotion.

use crate::chess::{Move, PieceKind, Position, Square};
use std::fmt;

/// Well-formed UCI text. Unlike a [`Move`], it need not be legal anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Uci {
    /// The first square.
    pub from: Square,
    /// The second square.
    pub to: Square,
    /// The letter at the end, if any.
    pub promotion: Option<PieceKind>,
}

impl Uci {
    /// Reads `e2e4` or `a7a8q` in either case, and also `e2-e4`, `e4xd5` and `a7a8=Q`.
    pub fn parse(text: &str) -> Option<Uci> {
        let square = |name: &[u8]| {
            let name = [name.first()?.to_ascii_lowercase(), *name.get(1)?];
            Square::from_name(str::from_utf8(&name).ok()?)
        };
        let (from, rest) = text.as_bytes().split_at_checked(2)?;
        let rest = rest.strip_prefix(b"-").or(rest.strip_prefix(b"x")).unwrap_or(rest);
        let (to, rest) = rest.split_at_checked(2)?;
        let promotion = match rest {
            [] => None,
            [letter] | [b'=', letter] => Some(PieceKind::from_char(char::from(*letter))?),
            _ => return None,
        };
        Some(Uci { from: square(from)?, to: square(to)?, promotion })
    }

    /// The legal move that this means.
    ///
    /// Castling is understood both as king-takes-rook and by the king's destination. If the king
    /// could also step to that destination, the step is meant.
    pub fn find(self, position: &Position) -> Option<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| mv.from == self.from && mv.promotion() == self.promotion);
        let exact = moves.iter().find(|mv| mv.target == self.to);
        exact.or(moves.iter().find(|mv| mv.to() == self.to && self.to != self.from)).copied()
    }
}

impl From<Move> for Uci {
    fn from(mv: Move) -> Uci {
        Uci { from: mv.from, to: mv.written_target(), promotion: mv.promotion() }
    }
}

impl fmt::Display for Uci {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("{}{}", self.from, self.to);
        text.extend(self.promotion.map(PieceKind::to_char));
        f.pad(&text)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Uci::from(*self).fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
