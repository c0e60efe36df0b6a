//! Which replies each first move allows, and so in which lanes each reply is played.
//!
//! Neighbouring first moves allow nearly the same replies. So the replies stay in the generator's
//! sets, and only a reply that comes or goes is touched: it is switched from that lane onwards.
//!
//! ```text
//! first move  a3    c4    e4    h3
//! ...dxc4     . . . x x x . . . . . .     switched at c4, and again at e4
//! ...Nf6      x x x x x x x x x x x x     switched at a3
//! ```

use super::lanes::Lanes;
use crate::chess::castling::Castling;
use crate::chess::moves::MoveKind;
use crate::chess::sink::{PawnMoves, Sink};
use crate::chess::{Bitboard, Color, Direction, Move, PieceKind, Position, Square, Variant};

/// The sets are kept in rows: one for each square that a piece may start from, and then these.
const PAWN_ROWS: usize = 64;
const CASTLING_ROW: usize = 68;
const ROWS: usize = 69;

/// The legal replies to one first move.
pub struct ReplySets {
    /// Destinations, and for castling the rooks' squares.
    rows: [Bitboard; ROWS],
    /// The squares that some reply empties.
    pub departures: Bitboard,
    /// The squares that some reply lands on.
    pub arrivals: Bitboard,
}

impl Default for ReplySets {
    fn default() -> ReplySets {
        ReplySets {
            rows: [Bitboard::EMPTY; ROWS],
            departures: Bitboard::EMPTY,
            arrivals: Bitboard::EMPTY,
        }
    }
}

/// What a pawn's step adds to its square, in the order of the pawn rows.
#[inline(always)]
fn pawn_steps(color: Color) -> [i8; 4] {
    let ([west, east], forward) = (Direction::pawn_captures(color), Direction::forward(color));
    [forward.step(), 2 * forward.step(), west.step(), east.step()]
}

/// The rows that the replier's pieces use.
#[inline(always)]
fn rows(root: &Position) -> impl Iterator<Item = usize> {
    let pieces = root.by_color(!root.side_to_move()) - root.by_kind(PieceKind::Pawn);
    pieces.into_iter().map(Square::index).chain(PAWN_ROWS..ROWS)
}

impl ReplySets {
    /// Takes in the replies to a first move, and hands on the lines that the lanes do not provide
    /// for, each with its plies to go: those with en passant as the reply or the follow-up.
    #[inline(always)]
    pub fn gather(
        &mut self,
        root: &Position,
        first_move: &Position,
        mut outside: impl FnMut(&Position, u32),
    ) {
        for row in rows(root) {
            self.rows[row] = Bitboard::EMPTY;
        }
        (self.departures, self.arrivals) = (Bitboard::EMPTY, Bitboard::EMPTY);
        first_move.generate(self);

        let leader = root.side_to_move();
        for capture in first_move.en_passant_moves(!leader) {
            outside(&first_move.after(capture), 2);
        }
        for to in self.rows[PAWN_ROWS + 1] & first_move.pieces(leader, PieceKind::Pawn).beside() {
            let pushed = first_move.after(Move::new(
                PieceKind::Pawn,
                to.plus(-pawn_steps(!leader)[1]),
                to,
                MoveKind::DoublePush,
            ));
            for capture in pushed.en_passant_moves(leader) {
                outside(&pushed.after(capture), 1);
            }
        }
    }
}

impl Sink for ReplySets {
    #[inline(always)]
    fn piece_moves(&mut self, _: PieceKind, from: Square, targets: Bitboard) {
        self.rows[from.index()] = targets;
        self.departures |= if targets.is_empty() { Bitboard::EMPTY } else { from.into() };
        self.arrivals |= targets;
    }

    #[inline(always)]
    fn pawn_moves(&mut self, moves: PawnMoves) {
        let sets = [moves.pushes, moves.double_pushes, moves.west_captures, moves.east_captures];
        for (row, (targets, step)) in sets.into_iter().zip(pawn_steps(moves.color)).enumerate() {
            self.rows[PAWN_ROWS + row] = targets;
            self.departures |=
                Bitboard::from_bits(targets.bits().rotate_right(step.rem_euclid(64) as u32));
            self.arrivals |= targets;
        }
    }

    #[inline(always)]
    fn special_move(&mut self, mv: Move) {
        if let Some(castling) = mv.castling() {
            self.rows[CASTLING_ROW] |= castling.rook;
            self.departures |= Bitboard::from(castling.king) | castling.rook;
            self.arrivals |= Bitboard::from(castling.king_to) | castling.rook_to;
        }
    }
}

/// A reply, and the lanes whose first move allows it. One entry serves all four promotions.
#[derive(Clone, Copy)]
pub struct Reply<L> {
    pub mv: Move,
    pub lanes: L,
    row: usize,
}

/// The replies of one sheet.
pub struct ReplyLanes<L> {
    list: Vec<Reply<L>>,
    /// The replies that are switched on.
    allowed: [Bitboard; ROWS],
    /// For each row and target, 1 more than the reply's index in the list, or 0.
    slots: [[u16; 64]; ROWS],
}

impl<L: Lanes> ReplyLanes<L> {
    pub fn new() -> Self {
        ReplyLanes { list: Vec::new(), allowed: [Bitboard::EMPTY; ROWS], slots: [[0; 64]; ROWS] }
    }

    #[inline(always)]
    pub fn list(&self) -> &[Reply<L>] {
        &self.list
    }

    /// Allows just these replies in the lanes from here `onwards`.
    #[inline(always)]
    pub fn allow(&mut self, root: &Position, replies: &ReplySets, onwards: L) {
        for row in rows(root) {
            for to in
                std::mem::replace(&mut self.allowed[row], replies.rows[row]) ^ replies.rows[row]
            {
                match &mut self.slots[row][to.index()] {
                    slot @ 0 => {
                        self.list.push(Reply { mv: reply(root, row, to), lanes: onwards, row });
                        *slot = self.list.len() as u16;
                    }
                    slot => self.list[usize::from(*slot) - 1].lanes ^= onwards,
                }
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for Reply { mv, row, .. } in self.list.drain(..) {
            (self.slots[row][mv.target.index()], self.allowed[row]) = (0, Bitboard::EMPTY);
        }
    }
}

/// The move that a bit of a row stands for.
#[inline(always)]
fn reply(root: &Position, row: usize, to: Square) -> Move {
    let replier = !root.side_to_move();
    match Square::from_index(row) {
        Some(from) => Move::new(root.kind_at(from), from, to, MoveKind::Plain),
        None if row == CASTLING_ROW => {
            Move::castle(Castling::new(root.king(replier), to), Variant::Chess960)
        }
        None => Move::new(
            PieceKind::Pawn,
            to.plus(-pawn_steps(replier)[row - PAWN_ROWS]),
            to,
            MoveKind::Plain,
        ),
    }
}
