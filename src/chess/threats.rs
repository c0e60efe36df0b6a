//! What the other side's pieces mean for our king: attacked squares, checks and pins.
//!
//! With these known, the generator never has to try a move to see whether it is legal.

use super::magic::Slider;
use super::{Bitboard, Color, PieceKind, Position, attacks};

/// Checks and pins against one king.
///
/// ```text
/// 8  . . . . r . . .     checkers    e8
/// 7  . . . . x . . .     check mask  e8 and the squares marked x
/// 6  . . . . x . . .     pinned      d4, by the bishop on b2
/// 5  . . . . K . . .
/// 4  . . . N . . . .
/// 3  . . . . . . . .
/// 2  . b . . . . . .
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Threats {
    /// The enemy pieces that attack the king.
    pub checkers: Bitboard,
    /// Where a piece other than the king may land: anywhere if there is no check, on the checker
    /// or in its way if there is one, and nowhere if there are two.
    pub check_mask: Bitboard,
    /// Our pieces that stand alone between the king and an enemy slider.
    pub pinned: Bitboard,
}

impl Position {
    /// The checks and pins against the king of `us`.
    #[inline(always)]
    pub(crate) fn threats(&self, us: Color) -> Threats {
        let king = self.king(us);
        let mut checkers = (attacks::knight(king) & self.pieces(!us, PieceKind::Knight))
            | (attacks::pawn(us, king) & self.pieces(!us, PieceKind::Pawn));
        let (mut in_the_way, mut pinned) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for sniper in self.snipers(us) {
            let path = attacks::between(king, sniper);
            let shields = path & self.by_color(us);
            if shields.is_empty() {
                checkers |= sniper;
                in_the_way |= path;
            } else if !shields.has_several() {
                pinned |= shields;
            }
        }
        let check_mask = if checkers.is_empty() {
            Bitboard::FULL
        } else if checkers.has_several() {
            Bitboard::EMPTY
        } else {
            checkers | in_the_way
        };
        Threats { checkers, check_mask, pinned }
    }

    /// The enemy sliders that would attack the king of `us` if our other pieces were gone.
    #[inline(always)]
    pub(crate) fn snipers(&self, us: Color) -> Bitboard {
        let (king, theirs) = (self.king(us), self.by_color(!us));
        (attacks::bishop(king, theirs) & self.sliders(!us, Slider::Bishop))
            | (attacks::rook(king, theirs) & self.sliders(!us, Slider::Rook))
    }

    /// The squares where the king of `us` would be attacked.
    ///
    /// The king is lifted off the board first. Otherwise it would shade the square behind it, and
    /// seem able to escape a check by stepping back along the ray.
    #[inline(always)]
    pub(crate) fn king_danger(&self, us: Color) -> Bitboard {
        let occupied = self.occupied() - self.king(us);
        let mut danger =
            attacks::pawns(!us, self.pieces(!us, PieceKind::Pawn)) | attacks::king(self.king(!us));
        for from in self.pieces(!us, PieceKind::Knight) {
            danger |= attacks::knight(from);
        }
        for slider in Slider::ALL {
            for from in self.sliders(!us, slider) {
                danger |= attacks::slide(slider, from, occupied);
            }
        }
        danger
    }
}
