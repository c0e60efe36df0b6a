//! The replier's pieces, as ordinary bitboards.

use crate::chess::magic::Slider;
use crate::chess::{Bitboard, Color, PieceKind, Position, Square};

/// The replier's pieces after the reply. They are the same in all lanes, except that the leader
/// may have captured some.
#[derive(Clone, Copy)]
pub struct Replier {
    pub color: Color,
    pub king: Square,
    pub all: Bitboard,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    /// Bishops and queens, then rooks and queens.
    pub sliders: [Bitboard; 2],
    pub castling_rooks: Bitboard,
    /// The squares that are occupied in all lanes.
    pub solid: Bitboard,
    /// The squares that hold one of these pieces in all lanes.
    pub unharmed: Bitboard,
    /// The squares that the reply has emptied or landed on.
    pub changed: Bitboard,
}

impl Replier {
    #[inline(always)]
    pub fn new(root: &Position, solid: Bitboard, contested: Bitboard) -> Replier {
        let color = !root.side_to_move();
        Replier {
            color,
            king: root.king(color),
            all: root.by_color(color),
            pawns: root.pieces(color, PieceKind::Pawn),
            knights: root.pieces(color, PieceKind::Knight),
            sliders: [root.sliders(color, Slider::Bishop), root.sliders(color, Slider::Rook)],
            castling_rooks: root.castling_rooks() & root.by_color(color),
            solid,
            unharmed: root.by_color(color) - contested,
            changed: Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, squares: Bitboard) {
        let [diagonal, straight] = &mut self.sliders;
        for set in [&mut self.all, &mut self.pawns, &mut self.knights, diagonal, straight] {
            *set -= squares;
        }
        self.castling_rooks -= squares;
        self.solid -= squares;
        self.unharmed -= squares;
        self.changed = squares;
    }

    #[inline(always)]
    pub fn put(&mut self, kind: PieceKind, square: Square) {
        use PieceKind::*;
        let when = |condition: bool| if condition { square.into() } else { Bitboard::EMPTY };
        self.all |= square;
        self.solid |= square;
        self.pawns |= when(kind == Pawn);
        self.knights |= when(kind == Knight);
        self.sliders[0] |= when(matches!(kind, Bishop | Queen));
        self.sliders[1] |= when(matches!(kind, Rook | Queen));
        if kind == King {
            (self.king, self.castling_rooks) = (square, Bitboard::EMPTY);
        }
    }
}
