//! Drops the positions that need a capture to end in a slice, and cannot have it.
//!
//! A cone judges each army alone, and has to suppose that any stray could be captured. Few can. In
//! the last two plies before a slice, the one army that could do it is known, so its attacks are asked.

use super::children::list_moves;
use crate::chess::army::Army;
use crate::chess::{Bitboard, Color, PieceKind, attacks};
use crate::cut::{Cone, Gate};

/// For the waiters that one mover faces. The cone has admitted both.
pub enum Sieve<'a> {
    /// It lets them all through.
    Open,
    /// The mover plays the last ply, and must capture the waiter's stray if there is one.
    LastPly { gate: Gate<'a>, attacked: Bitboard },
    /// The mover is left with a stray whatever it does, and the waiter must capture on one of these squares.
    LastButOne { waiter: Color, strays: Bitboard },
}

impl<'a> Sieve<'a> {
    /// For a mover of this colour, so many `plies` before the slice.
    pub fn new(cone: &'a Cone, us: Color, mover: Army, plies: u32) -> Sieve<'a> {
        // Either way it is the test for an army that has made its last move.
        let side = if plies == 1 { !us } else { us };
        let gate = cone.gate(side, !side, 1);
        if gate.is_open() || !(1..=2).contains(&plies) {
            return Sieve::Open;
        }
        if plies == 1 {
            return Sieve::LastPly { gate, attacked: may_capture_on(us, mover) };
        }
        // En passant empties the square of the waiter's pawn, and so may open a line for the waiter.
        if mover.has_en_passant() {
            return Sieve::Open;
        }
        let (mut moves, mut strays) = (Vec::new(), Bitboard::EMPTY);
        list_moves(us, mover, &mut moves);
        for (.., after) in moves.into_iter().filter(|it| gate.admits(it.2)) {
            if gate.strays(after).is_empty() {
                return Sieve::Open;
            }
            strays |= gate.strays(after);
        }
        Sieve::LastButOne { waiter: !us, strays }
    }

    /// It asks for the waiter only if it has to.
    #[inline(always)]
    pub fn passes(&self, waiter: impl FnOnce() -> Army) -> bool {
        match *self {
            Sieve::Open => true,
            Sieve::LastPly { gate, attacked } => (gate.strays(waiter()) - attacked).is_empty(),
            Sieve::LastButOne { waiter: color, strays } => {
                may_capture_on(color, waiter()).intersects(strays)
            }
        }
    }
}

/// With no enemy in the way. A pawn may capture beside itself too, en passant.
#[inline(always)]
fn may_capture_on(color: Color, army: Army) -> Bitboard {
    let (occupied, by_kind) = (army.occupied(), army.by_kind());
    let pawns = by_kind[PieceKind::Pawn.index()];
    let mut squares = attacks::pawns(color, pawns) | pawns.beside();
    for &kind in &PieceKind::ALL[1..] {
        for from in by_kind[kind.index()] {
            squares |= attacks::of(kind.of(color), from, occupied);
        }
    }
    squares
}
