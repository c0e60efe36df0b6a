//! Sorts the last moves into the columns of the statistics, in all lanes.
//!
//! A capture is one more AND. A check is rare, so ordinary bitboards first rule out most moves, and
//! only the others are played.

use super::lanes::{Isa, Lanes};
use super::last_ply::LastMoves;
use super::mate::Played;
use super::replier::Replier;
use super::sheet::Sheet;
use crate::chess::magic::Slider;
use crate::chess::{Bitboard, Move, PieceKind, attacks};
use crate::perft::stats::Column::{self, *};

/// The running statistics for one reply.
pub struct Sorter<'a, I: Isa> {
    nodes: I::Sum,
    captures: I::Sum,
    /// By kind, the squares from which a piece may give check in some lane.
    checking: [Bitboard; 6],
    /// The replier's pieces that uncover a check in some lane, if they leave their line.
    screens: Bitboard,
    rare: Rare<'a, I>,
}

/// The columns that few moves add to.
struct Rare<'a, I: Isa> {
    sheet: &'a Sheet<I>,
    replier: &'a Replier,
    /// The squares of the leader's king that lie behind the screens.
    screened: Bitboard,
    totals: &'a mut [I::Totals],
}

impl<'a, I: Isa> Sorter<'a, I> {
    #[inline(always)]
    pub fn new(
        sheet: &'a Sheet<I>,
        replier: &'a Replier,
        legal: I::Lanes,
        totals: &'a mut [I::Totals],
    ) -> Self {
        use PieceKind::*;
        let (kings, zero) = (sheet.outline.kind(King), sheet.isa.zero());
        let mut checking = [Bitboard::EMPTY; 6];
        for king in kings {
            unrolled!(for kind in [Pawn, Knight, Bishop, Rook] {
                checking[kind.index()] |= attacks::of(kind.of(!replier.color), king, replier.solid);
            });
        }
        checking[Queen.index()] = checking[Bishop.index()] | checking[Rook.index()];

        let (mut screens, mut screened) = (Bitboard::EMPTY, Bitboard::EMPTY);
        unrolled!(for slider in [Slider::Bishop, Slider::Rook] {
            for from in replier.sliders[slider as usize] {
                let nearest = attacks::slide(slider, from, replier.solid) & replier.all;
                for king in attacks::slide(slider, from, replier.solid - nearest) & kings {
                    let path = attacks::between(from, king);
                    for screen in path & replier.all {
                        let lanes = legal & sheet[king].kind(King) & sheet[screen].replier;
                        if !sheet.all_empty(path - screen, lanes).is_empty() {
                            (screens, screened) = (screens | screen, screened | king);
                        }
                    }
                }
            }
        });
        let rare = Rare { sheet, replier, screened, totals };
        Sorter { nodes: zero, captures: zero, checking, screens, rare }
    }

    #[inline(always)]
    pub fn bank(self) {
        let Rare { sheet, totals, .. } = self.rare;
        sheet.isa.bank(self.nodes, &mut totals[Nodes as usize]);
        sheet.isa.bank(self.captures, &mut totals[Captures as usize]);
    }
}

impl<I: Isa> LastMoves<I::Lanes> for Sorter<'_, I> {
    #[inline(always)]
    fn add(&mut self, mv: Move, lanes: I::Lanes) {
        let Rare { sheet, replier, screened, .. } = self.rare;
        let kings = sheet.outline.kind(PieceKind::King);
        self.nodes = sheet.isa.add(self.nodes, lanes);
        if mv.castling().is_some() {
            self.rare.enter(Castles, lanes);
            return self.rare.look_for_checks(mv, &lanes, kings);
        }
        self.captures = sheet.isa.add(self.captures, lanes & !sheet[mv.capture_square()].empty);
        if mv.is_en_passant() {
            self.rare.enter(EnPassant, lanes);
            return self.rare.look_for_checks(mv, &lanes, kings);
        }
        if mv.promotion().is_some() {
            self.rare.enter(Promotions, lanes);
        }

        let mut checked = if self.screens.contains(mv.from) { screened } else { Bitboard::EMPTY };
        // A promoted piece may check back through the square that its pawn has left.
        if mv.promotion().is_some() || self.checking[mv.piece.index()].contains(mv.target) {
            let piece = mv.promotion().unwrap_or(mv.piece).of(replier.color);
            for king in attacks::of(piece, mv.target, replier.solid - mv.from) & kings {
                let path = attacks::between(mv.target, king) - mv.from;
                if !sheet.all_empty(path, lanes & sheet[king].kind(PieceKind::King)).is_empty() {
                    checked |= king;
                }
            }
        }
        if !checked.is_empty() {
            self.rare.look_for_checks(mv, &lanes, checked);
        }
    }
}

impl<I: Isa> Rare<'_, I> {
    #[inline(always)]
    fn enter(&mut self, column: Column, lanes: I::Lanes) {
        let isa = self.sheet.isa;
        isa.bank(isa.add(isa.zero(), lanes), &mut self.totals[column as usize]);
    }

    /// Plays a move, and enters its checks to a king on one of some squares.
    #[inline(never)]
    fn look_for_checks(&mut self, mv: Move, lanes: &I::Lanes, kings: Bitboard) {
        self.sheet.isa.run(
            #[inline(always)]
            || {
                let played = Played::new(self.sheet, self.replier, mv);
                for king in kings {
                    let lanes = *lanes & self.sheet[king].kind(PieceKind::King);
                    let Some(check) = played.check(king, lanes) else { continue };
                    let mates = played.mates(king, &check);
                    self.enter(Checks, check.once);
                    if !(mates | check.twice | check.uncovered).is_empty() {
                        self.enter(Checkmates, mates);
                        self.enter(DoubleChecks, check.twice & !mates);
                        self.enter(DiscoveredChecks, check.uncovered & !check.twice & !mates);
                    }
                }
            },
        );
    }
}
