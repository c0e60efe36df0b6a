//! Random boards on which a lesson's moves are likely to come up.

use super::Lesson;
use super::scope::{Scope, might_attack};
use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, File, PieceKind, Position, Rank, Setup, Square, attacks};

/// Files c to f, and ranks 2 to 7. No step of a king or jump of a knight wraps round from here.
pub const INNER_SQUARES: Bitboard = Bitboard::from_bits(0x003c_3c3c_3c3c_3c00);

/// One with either side to move, unless the draw gives no position.
pub fn draw(scope: Scope<'_>, random: &mut Random) -> Option<Position> {
    let mut sketch = Sketch { setup: Setup::default(), kinds: scope.kinds(), random };
    match scope.lesson {
        Lesson::Knight | Lesson::Sliders | Lesson::Pawns => sketch.crowd(scope.lesson),
        Lesson::King => sketch.king(),
        Lesson::Castling => sketch.castling(),
        Lesson::EnPassant => sketch.en_passant(),
        Lesson::Promotion => sketch.promotion(),
        Lesson::Legality | Lesson::Make | Lesson::Perft => sketch.king_under_fire(),
    }
    if sketch.setup.squares_of(PieceKind::King.of(Color::Black)).is_empty() {
        sketch.put(PieceKind::King, Color::Black, Bitboard::FULL);
    }
    sketch.setup.drop_impossible_rights();
    let position = sketch.setup.validate().ok()?;
    Some(if random.one_in(2) { position.mirrored() } else { position })
}

/// A board in the making, with White to move.
struct Sketch<'a> {
    setup: Setup,
    kinds: Vec<PieceKind>,
    random: &'a mut Random,
}

impl Sketch<'_> {
    /// On one of these squares, if any is free.
    fn put(&mut self, kind: PieceKind, color: Color, mut squares: Bitboard) -> Option<Square> {
        if kind == PieceKind::Pawn {
            squares -= Bitboard::from(Rank::First) | Rank::Eighth;
        }
        let free = squares.into_iter().filter(|&square| self.setup.piece_at(square).is_none());
        let square = *self.random.pick(&free.collect::<Vec<_>>())?;
        self.setup.set(square, Some(kind.of(color)));
        Some(square)
    }

    /// Up to `most` pieces of the kinds that are allowed.
    fn scatter(&mut self, most: usize, color: Color, squares: Bitboard) {
        for _ in 0..self.random.below(most + 1) {
            if let Some(&kind) = self.random.pick(&self.kinds) {
                self.put(kind, color, squares);
            }
        }
    }

    fn white_king(&mut self, squares: Bitboard) -> Square {
        self.put(PieceKind::King, Color::White, squares).expect("a free square")
    }

    /// Many pieces of one lesson. The king keeps off the edge, where its own faults would show.
    fn crowd(&mut self, lesson: Lesson) {
        let king = self.white_king(INNER_SQUARES);
        let own: Vec<_> =
            PieceKind::ALL.into_iter().filter(|&it| Lesson::of_kind(it) == lesson).collect();
        let size = 1 + self.random.below(8);
        for color in Color::ALL {
            for _ in 0..size {
                let is_other = color == Color::Black && self.random.one_in(2);
                let kinds = if is_other { &self.kinds } else { &own };
                let kind = *self.random.pick(kinds).expect("the lesson's own kinds");
                let is_calm = |&from: &Square| !might_attack(kind.of(color), from, king);
                let mut squares: Bitboard = Square::ALL.into_iter().filter(is_calm).collect();
                if kind == PieceKind::Pawn && color == Color::White {
                    squares -= Bitboard::from(Rank::Seventh);
                }
                self.put(kind, color, squares - attacks::king(king));
            }
        }
    }

    fn king(&mut self) {
        let king = self.white_king(Bitboard::FULL);
        // With the squares that a step round the edge would reach.
        let near = Square::ALL
            .into_iter()
            .filter(|it| matches!(it.index().abs_diff(king.index()), 1 | 7..=9));
        let near: Bitboard = near.collect();
        self.scatter(3, Color::White, near);
        self.scatter(2, Color::Black, near);
    }

    fn king_under_fire(&mut self) {
        let king = self.white_king(Bitboard::FULL);
        let lines = attacks::queen(king, Bitboard::EMPTY);
        self.scatter(2, Color::White, lines);
        self.scatter(2, Color::White, Bitboard::FULL);
        self.scatter(3, Color::Black, lines | attacks::knight(king));
        self.scatter(3, Color::Black, Bitboard::FULL);
    }

    fn castling(&mut self) {
        self.white_king(Square::E1.into());
        let has_black_rooks = self.kinds.contains(&PieceKind::Rook) && self.random.one_in(4);
        for rook in [Square::A1, Square::H1, Square::A8, Square::H8] {
            let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
            if color == Color::White || has_black_rooks {
                self.put(PieceKind::Rook, color, rook.into());
                self.setup.castling_rooks |=
                    if self.random.one_in(5) { Bitboard::EMPTY } else { rook.into() };
            }
        }
        if has_black_rooks {
            self.put(PieceKind::King, Color::Black, Square::E8.into());
        }
        // A third rook can block, if no other piece is known yet.
        if self.random.one_in(3) {
            self.put(PieceKind::Rook, Color::White, Rank::First.into());
        }
        self.scatter(1, Color::Black, Bitboard::from(Rank::First) | Rank::Second | Rank::Third);
        self.scatter(1, Color::Black, Bitboard::FULL);
    }

    fn en_passant(&mut self) {
        let file = File::ALL[self.random.below(8)];
        let [victim, skipped] = [Rank::Fifth, Rank::Sixth].map(|rank| Square::new(file, rank));
        self.put(PieceKind::Pawn, Color::Black, victim.into());
        // On an edge file, the index beside the victim's is at the other edge.
        for step in [-1, 1] {
            if !self.random.one_in(3) {
                self.put(PieceKind::Pawn, Color::White, victim.plus(step).into());
            }
        }
        if self.random.one_in(4) {
            self.put(PieceKind::Pawn, Color::White, Rank::Fifth.into());
        }
        self.setup.en_passant = Some(skipped).filter(|_| !self.random.one_in(6));
        let free = !(Bitboard::from(skipped) | skipped.plus(8));
        let near = attacks::queen(victim, Bitboard::EMPTY) | attacks::knight(victim);
        let king = self.white_king(if self.setup.piece_at(victim.plus(1)).is_some() {
            free
        } else {
            free & near
        });
        self.scatter(2, Color::Black, attacks::queen(king, Bitboard::EMPTY) & free);
    }

    fn promotion(&mut self) {
        for _ in 0..=self.random.below(3) {
            self.put(PieceKind::Pawn, Color::White, Rank::Seventh.into());
        }
        let king = self.white_king(Bitboard::FULL);
        self.scatter(1, Color::White, Rank::Eighth.into());
        self.scatter(3, Color::Black, Rank::Eighth.into());
        self.scatter(1, Color::Black, attacks::queen(king, Bitboard::EMPTY));
    }
}
