//! The two classic ways to run perft on bitboards, one position at a time.

use crate::chess::sink::{Count, EachMove, PawnMoves, Sink};
use crate::chess::{Bitboard, Color, Move, MoveMask, PieceKind, Position, Square};
use crate::count::cpu::BitInstructions;
use std::hint::black_box;

/// Makes and unmakes every move, the leaves included, as an engine's search would.
pub fn make(position: &Position, depth: u32) -> u64 {
    /// The system places the stack at random. In half of all processes, a position on it would lie
    /// where it is a seventh slower to change, and `bench` would take that for the machine's speed.
    #[repr(align(64))]
    struct OnCacheLine(Position);

    make_in_place(&mut OnCacheLine(position.clone()).0, depth)
}

fn make_in_place(position: &mut Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    BitInstructions::detect().run(
        #[inline(always)]
        || match (depth, position.side_to_move()) {
            (1, Color::White) => make_leaves(position, Color::White),
            (1, Color::Black) => make_leaves(position, Color::Black),
            _ => {
                let mut nodes = 0;
                position.clone().generate(
                    MoveMask::ALL,
                    &mut EachMove(|mv| {
                        let undo = position.make(mv);
                        nodes += make_in_place(position, depth - 1);
                        position.unmake(undo);
                    }),
                );
                nodes
            }
        },
    )
}

#[inline(always)]
fn make_leaves(position: &mut Position, us: Color) -> u64 {
    let before = position.clone();
    let mut leaves = Leaves { before: &before, position, us, nodes: 0 };
    before.generate_as(us, MoveMask::ALL, &mut leaves);
    leaves.nodes
}

/// Makes each move as it is generated, while its kind of piece is still a constant. Quiet moves
/// and captures go through separate loops, so that no move has to ask which it is.
struct Leaves<'a> {
    before: &'a Position,
    position: &'a mut Position,
    us: Color,
    nodes: u64,
}

impl Leaves<'_> {
    #[inline(always)]
    fn visit(&mut self, mv: Move, captured: Option<PieceKind>) {
        let undo = self.position.make_as(self.us, mv, captured);
        // The compiler must assume that this reads and changes the whole position, so it can drop
        // neither the make nor the unmake.
        black_box(&mut *self.position);
        self.position.unmake_as(self.us, undo);
        self.nodes += 1;
    }

    #[inline(always)]
    fn quiet_moves(&mut self) -> impl Sink {
        EachMove(
            #[inline(always)]
            |mv| self.visit(mv, None),
        )
    }

    #[inline(always)]
    fn captures(&mut self) -> impl Sink {
        EachMove(
            #[inline(always)]
            |mv: Move| self.visit(mv, Some(self.before.kind_at(mv.target))),
        )
    }
}

impl Sink for Leaves<'_> {
    #[inline(always)]
    fn piece_moves(&mut self, piece: PieceKind, from: Square, targets: Bitboard) {
        let victims = targets & self.before.by_color(!self.us);
        self.quiet_moves().piece_moves(piece, from, targets - victims);
        self.captures().piece_moves(piece, from, victims);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, moves: PawnMoves) {
        let none = Bitboard::EMPTY;
        self.quiet_moves().pawn_moves(PawnMoves {
            west_captures: none,
            east_captures: none,
            ..moves
        });
        self.captures().pawn_moves(PawnMoves { pushes: none, double_pushes: none, ..moves });
    }

    #[inline(always)]
    fn special_move(&mut self, mv: Move) {
        self.visit(mv, self.before.captured_by(mv));
    }
}

/// Counts the last ply from the sizes of the destination sets, without making it.
pub fn bulk(position: &Position, depth: u32) -> u64 {
    let instructions = BitInstructions::detect();
    match depth {
        0 => 1,
        1 => instructions.run(
            #[inline(always)]
            || count_moves(position),
        ),
        2 => instructions.run(
            #[inline(always)]
            || {
                let mut nodes = 0;
                for &mv in &position.legal_moves() {
                    nodes += count_moves(&position.after(mv));
                }
                nodes
            },
        ),
        _ => position.legal_moves().iter().map(|&mv| bulk(&position.after(mv), depth - 1)).sum(),
    }
}

#[inline(always)]
fn count_moves(position: &Position) -> u64 {
    let mut count = Count(0);
    position.generate(MoveMask::ALL, &mut count);
    count.0 as u64
}
