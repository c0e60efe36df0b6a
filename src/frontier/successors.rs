//! Turns the legal moves of one position into the ids of the mover's next armies.

use super::children::{CASTLING, DOUBLE_PUSHES, Family, PAWN_STEPS, SETS};
use super::list::List;
use super::merger::{Id, Merger, ones};
use super::paths::{Paths, Share};
use crate::chess::army::Army;
use crate::chess::moves::MoveKind;
use crate::chess::sink::{PawnMoves, Sink};
use crate::chess::{Bitboard, Direction, Move, MoveMask, PieceKind, Position, Square};

/// The moves that change the waiter too, and so leave its row: the captures, and the double pushes
/// that it can take en passant. They are listed by the square on which it changes.
pub struct Departures {
    pub lists: [List; 64],
    /// The lists that are not empty.
    pub squares: Bitboard,
    /// The lists that lead to a row which is wanted. The others stay empty.
    pub wanted: Bitboard,
}

impl Departures {
    fn new() -> Departures {
        let lists = std::array::from_fn(|_| List::default());
        Departures { lists, squares: Bitboard::EMPTY, wanted: Bitboard::FULL }
    }

    /// What a waiter becomes by the moves of one list.
    pub fn destination(waiter: Army, square: Square) -> Army {
        if waiter.occupied().contains(square) {
            waiter.without(square)
        } else {
            waiter.with_en_passant(square)
        }
    }

    #[inline(always)]
    fn add<P: Paths>(&mut self, changed: Square, id: Id, paths: &[(Share, P)]) {
        if self.wanted.contains(changed) {
            self.lists[changed.index()].push(id.into(), paths);
            self.squares |= changed;
        }
    }
}

/// Where one thread gathers the successors of a row.
pub struct Successors<P> {
    /// The moves that stay in the row.
    pub merger: Merger<P>,
    /// Whether those are wanted.
    pub row_is_wanted: bool,
    pub departures: Departures,
}

impl<P: Paths> Successors<P> {
    /// For so many ids and shares.
    pub fn new(ids: usize, shares: usize) -> Self {
        Successors {
            merger: Merger::new(ids, shares),
            row_is_wanted: true,
            departures: Departures::new(),
        }
    }

    /// Whether any move of a family could be wanted. It saves making the moves of most positions
    /// in a row that is there only for its captures.
    #[inline(always)]
    pub fn may_want(&self, mover: Army, family: Family) -> bool {
        let wanted = self.departures.wanted;
        !family.children.is_empty()
            && (self.row_is_wanted
                || mover.has_en_passant()
                || family.children.iter().any(|it| wanted.contains(it.to)))
    }

    /// Adds those of a position, whose mover has this family. The merger has room for them.
    #[inline(always)]
    pub fn add(&mut self, position: &Position, family: Family, paths: &[(Share, P)]) {
        let (targets, departures) = ([Bitboard::EMPTY; SETS], &mut self.departures);
        let mut legal = Legal { position, family, paths, targets, departures };
        position.generate(MoveMask::ALL, &mut legal);

        // One loop tests all the children. A loop for each set would visit fewer, but no CPU could
        // predict where those loops end.
        let (targets, victims) = (&legal.targets, position.by_color(!position.side_to_move()));
        for children in family.children.chunks(64) {
            let (mut moves, mut captures) = (0, 0);
            for child in children.iter().rev() {
                moves = 2 * moves + u64::from(targets[child.set as usize].contains(child.to));
                captures = 2 * captures + u64::from(victims.contains(child.to));
            }
            let chosen = |set| ones(set).map(|at| children[at as usize]);
            if self.row_is_wanted {
                self.merger.add(chosen(moves & !captures).map(|it| family.base + it.id), paths);
            }
            for child in chosen(moves & captures) {
                self.departures.add(child.to, family.base + child.id, paths);
            }
        }
    }
}

/// Notes the legal destinations of each set. The moves that concern en passant depart at once.
struct Legal<'a, P> {
    position: &'a Position,
    family: Family<'a>,
    paths: &'a [(Share, P)],
    targets: [Bitboard; SETS],
    departures: &'a mut Departures,
}

impl<P: Paths> Legal<'_, P> {
    #[inline(always)]
    fn depart(&mut self, set: usize, to: Square, changed: Square) {
        let Family { children, base } = self.family;
        let child = children.iter().find(|child| (child.set as usize, child.to) == (set, to));
        if let Some(child) = child {
            self.departures.add(changed, base + child.id, self.paths);
        }
    }
}

impl<P: Paths> Sink for Legal<'_, P> {
    #[inline(always)]
    fn piece_moves(&mut self, _: PieceKind, from: Square, targets: Bitboard) {
        self.targets[from.index()] = targets;
    }

    #[inline(always)]
    fn pawn_moves(&mut self, mut moves: PawnMoves) {
        for (set, (_, targets)) in (PAWN_STEPS..).zip(moves.steps()) {
            self.targets[set] = targets;
        }
        let (them, forward) = (!moves.color, Direction::forward(moves.color).step());
        for to in moves.double_pushes & self.position.pieces(them, PieceKind::Pawn).beside() {
            let push = Move::new(PieceKind::Pawn, to.plus(-2 * forward), to, MoveKind::DoublePush);
            if self.position.after(push).en_passant_moves(them).next().is_some() {
                self.depart(DOUBLE_PUSHES, to, to.plus(-forward));
                moves.double_pushes -= to;
            }
        }
        self.targets[DOUBLE_PUSHES] = moves.double_pushes;
    }

    #[inline(always)]
    fn special_move(&mut self, mv: Move) {
        if mv.is_en_passant() {
            let step = if mv.target.file() < mv.from.file() { 1 } else { 2 };
            self.depart(PAWN_STEPS + step, mv.target, mv.capture_square());
        } else {
            self.targets[CASTLING] |= mv.target;
        }
    }
}
