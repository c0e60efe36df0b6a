//! The board, and making and unmaking a move on it.

use super::square::{DIAGONAL, JUMPS, STRAIGHT, Step, forward};
use super::{Color, Kind, Piece, Rules, Square};
use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub cells: [Piece; 128],
    pub state: State,
}

/// Everything but the pieces. It is small, so unmaking a move simply puts the old one back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub turn: Color,
    pub white_king: Square,
    pub black_king: Square,
    pub castling_rights: [Option<Castling>; 4],
    /// The square that a pawn has just skipped.
    pub en_passant: Option<Square>,
}

/// A king and a rook that have not moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Castling {
    pub king: Square,
    pub rook: Square,
}

impl Castling {
    pub fn king_to(self) -> Square {
        Square::new(if self.rook > self.king { 6 } else { 2 }, self.king.rank())
    }

    pub fn rook_to(self) -> Square {
        Square::new(if self.rook > self.king { 5 } else { 3 }, self.king.rank())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub special: Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    No,
    DoublePush,
    EnPassant,
    Promotion(Kind),
    Castle(Castling),
}

/// The old state, and what stood on each square that a move may change.
pub struct Undo {
    state: State,
    cells: [(Square, Piece); 4],
}

impl Board {
    pub fn king(&self, color: Color) -> Square {
        if color == Color::White { self.state.white_king } else { self.state.black_king }
    }

    pub fn make(&mut self, mv: Move, rules: &impl Rules) -> Undo {
        let us = self.state.turn;
        let victim = rules.captured_square(mv);
        let touched = match mv.special {
            Special::Castle(castling) => [mv.from, mv.to, castling.rook, castling.rook_to()],
            _ => [mv.from, mv.to, victim, victim],
        };
        let mut undo = Undo { state: self.state, cells: [(mv.from, Piece::NONE); 4] };
        for (cell, square) in undo.cells.iter_mut().zip(touched) {
            *cell = (square, self[square]);
        }

        self.state.en_passant = rules.en_passant_after(self, mv);
        for right in &mut self.state.castling_rights {
            *right = right.filter(|&castling| rules.keeps_right(mv, castling));
        }
        self.state.turn = us.other();

        let mut piece = std::mem::replace(&mut self[mv.from], Piece::NONE);
        self[victim] = Piece::NONE;
        match mv.special {
            Special::Promotion(kind) => piece = Piece::new(us, kind),
            Special::Castle(castling) => {
                self[castling.rook] = Piece::NONE;
                self[castling.rook_to()] = Piece::new(us, Kind::Rook);
            }
            _ => {}
        }
        self[mv.to] = piece;
        if piece == Piece::new(Color::White, Kind::King) {
            self.state.white_king = mv.to;
        } else if piece == Piece::new(Color::Black, Kind::King) {
            self.state.black_king = mv.to;
        }
        undo
    }

    #[inline]
    pub fn unmake(&mut self, undo: Undo) {
        self.state = undo.state;
        for (square, piece) in undo.cells {
            self[square] = piece;
        }
    }

    /// A copy of the board with the move made.
    pub fn after(&self, mv: Move, rules: &impl Rules) -> Board {
        let mut next = self.clone();
        next.make(mv, rules);
        next
    }

    pub fn is_attacked(&self, square: Square, by: Color) -> bool {
        self.any_attacker(square, by, |_| true)
    }

    /// Offers `accept` the square of each piece of `by` that attacks `square`, until it says yes.
    /// The search runs outwards from the square, as each kind of piece would move.
    pub fn any_attacker(
        &self,
        square: Square,
        by: Color,
        mut accept: impl FnMut(Square) -> bool,
    ) -> bool {
        let mut found = |from: Option<Square>, kinds: &[Kind]| {
            from.is_some_and(|from| {
                kinds.iter().any(|&kind| self[from] == Piece::new(by, kind)) && accept(from)
            })
        };
        let behind = -forward(by);
        [behind - 1, behind + 1].iter().any(|&step| found(square.step(step), &[Kind::Pawn]))
            || JUMPS.iter().any(|&step| found(square.step(step), &[Kind::Knight]))
            || [(STRAIGHT, Kind::Rook), (DIAGONAL, Kind::Bishop)].iter().any(|&(steps, slider)| {
                steps.iter().any(|&step| {
                    found(square.step(step), &[Kind::King])
                        || found(self.first_piece(square, step), &[slider, Kind::Queen])
                })
            })
    }

    /// The square of the nearest piece in one direction.
    pub fn first_piece(&self, from: Square, step: Step) -> Option<Square> {
        let mut square = from.step(step)?;
        while self[square].is_none() {
            square = square.step(step)?;
        }
        Some(square)
    }
}

impl Index<Square> for Board {
    type Output = Piece;

    fn index(&self, square: Square) -> &Piece {
        &self.cells[usize::from(square.0)]
    }
}

impl IndexMut<Square> for Board {
    fn index_mut(&mut self, square: Square) -> &mut Piece {
        &mut self.cells[usize::from(square.0)]
    }
}
