//! Turns the legal moves of one position into the ids of the mover's next armies.

use super::children::{CASTLING, DOUBLE_PUSHES, Family};
use super::merger::Merger;
use super::paths::Paths;
use super::pile::List;
use crate::chess::army::Army;
use crate::chess::moves::MoveKind;
use crate::chess::sink::{PawnMoves, Sink};
use crate::chess::{Bitboard, Direction, Move, PieceKind, Position, Square};

/// The moves that change the waiter too, and so leave its row: the captures, and the double pushes
/// that it can take en passant. They are listed by the square on which it changes.
pub struct Departures {
    pub lists: [List; 64],
    /// The lists that are not empty.
    pub squares: Bitboard,
}

impl Departures {
    pub fn new() -> Departures {
        Departures { lists: std::array::from_fn(|_| List::default()), squares: Bitboard::EMPTY }
    }

    /// What a waiter becomes by the moves of one list.
    pub fn destination(waiter: Army, square: Square) -> Army {
        if waiter.occupied().contains(square) {
            waiter.without(square)
        } else {
            waiter.with_en_passant(square)
        }
    }
}

pub struct Successors<'a, P> {
    pub position: &'a Position,
    pub paths: P,
    pub family: Family<'a>,
    /// Takes the moves that stay in the row.
    pub merger: &'a mut Merger<P>,
    pub departures: &'a mut Departures,
}

impl<P: Paths> Successors<'_, P> {
    #[inline(always)]
    fn add(&mut self, set: usize, targets: Bitboard) {
        for to in targets - self.position.occupied() {
            self.merger.add(self.family.id(set, to), self.paths);
        }
        for to in targets & self.position.occupied() {
            self.depart(set, to, to);
        }
    }

    #[inline(always)]
    fn depart(&mut self, set: usize, to: Square, changed: Square) {
        self.departures.lists[changed.index()].push(self.family.id(set, to).into(), self.paths);
        self.departures.squares |= changed;
    }
}

impl<P: Paths> Sink for Successors<'_, P> {
    #[inline(always)]
    fn piece_moves(&mut self, _: PieceKind, from: Square, targets: Bitboard) {
        self.add(self.family.piece(from), targets);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, mut moves: PawnMoves) {
        for (step, (_, targets)) in moves.steps().into_iter().enumerate() {
            self.add(step, targets - moves.last_rank());
            if targets.intersects(moves.last_rank()) {
                for choice in 0..PieceKind::PROMOTIONS.len() {
                    self.add(self.family.promotion(step, choice), targets & moves.last_rank());
                }
            }
        }
        let (them, forward) = (!moves.color, Direction::forward(moves.color).step());
        for to in moves.double_pushes & self.position.pieces(them, PieceKind::Pawn).beside() {
            let push = Move::new(PieceKind::Pawn, to.plus(-2 * forward), to, MoveKind::DoublePush);
            if self.position.after(push).en_passant_moves(them).next().is_some() {
                self.depart(DOUBLE_PUSHES, to, to.plus(-forward));
                moves.double_pushes -= to;
            }
        }
        self.add(DOUBLE_PUSHES, moves.double_pushes);
    }

    #[inline(always)]
    fn special_move(&mut self, mv: Move) {
        if mv.is_en_passant() {
            let step = if mv.target.file() < mv.from.file() { 1 } else { 2 };
            self.depart(step, mv.target, mv.capture_square());
        } else {
            self.merger.add(self.family.id(CASTLING, mv.target), self.paths);
        }
    }
}
