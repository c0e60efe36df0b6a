//! The statistics on bitboards.

use super::Column::{Captures, Nodes};
use super::Stats;
use crate::chess::magic::Slider;
use crate::chess::sink::{EachMove, PawnMoves, Sink};
use crate::chess::{Bitboard, Move, PieceKind, Position, Square, attacks};
use crate::count::Game;
use crate::perft::cpu::BitInstructions;
use crate::perft::wide_key::WideKeys;

pub struct OnBitboards {
    pub in_bulk: bool,
    pub keys: WideKeys,
}

impl OnBitboards {
    #[inline(always)]
    fn add_last_ply(&self, position: &Position, stats: &mut Stats) {
        if self.in_bulk {
            position.generate(&mut Sorter::new(position, stats));
        } else {
            position.legal_moves().iter().for_each(|&mv| stats.add_move(position, mv));
        }
    }
}

impl Game for OnBitboards {
    type State = Position;
    type Tally = Stats;

    fn leaf_depth(&self) -> u32 {
        2
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> Stats {
        let parents = if depth == 1 { vec![position.clone()] } else { position.children() };
        let mut stats = Stats::default();
        BitInstructions::detect().run(
            #[inline(always)]
            || {
                for parent in &parents {
                    self.add_last_ply(parent, &mut stats);
                }
            },
        );
        stats
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        position.children()
    }

    fn key(&self, position: &Position) -> Option<u128> {
        Some(self.keys.of(position))
    }
}

/// Counts by whole sets the moves that cannot give check, and makes only the others.
struct Sorter<'a> {
    position: &'a Position,
    stats: &'a mut Stats,
    enemy_king: Square,
    /// Our pieces that may uncover a check by moving.
    screens: Bitboard,
}

impl<'a> Sorter<'a> {
    #[inline(always)]
    fn new(position: &'a Position, stats: &'a mut Stats) -> Sorter<'a> {
        let (us, occupied) = (position.side_to_move(), position.occupied());
        let enemy_king = position.king(!us);
        let mut screens = Bitboard::EMPTY;
        for slider in Slider::ALL {
            let nearest = attacks::slide(slider, enemy_king, occupied);
            for sniper in attacks::slide(slider, enemy_king, occupied - nearest)
                & position.sliders(us, slider)
            {
                screens |= attacks::between(sniper, enemy_king) & occupied;
            }
        }
        Sorter { position, stats, enemy_king, screens }
    }

    /// Counts the moves to `targets` that are not `suspect`, and returns those that are.
    #[inline(always)]
    fn count_harmless(&mut self, targets: Bitboard, suspect: Bitboard) -> Bitboard {
        self.stats[Nodes] += (targets - suspect).len() as u128;
        self.stats[Captures] += ((targets - suspect) & self.position.occupied()).len() as u128;
        targets & suspect
    }

    #[inline(always)]
    fn one_by_one(&mut self) -> impl Sink {
        EachMove(|mv| self.stats.add_move(self.position, mv))
    }

    /// The squares from which this kind of piece would attack the enemy king.
    #[inline(always)]
    fn checking_squares(&self, kind: PieceKind) -> Bitboard {
        attacks::of(
            kind.of(!self.position.side_to_move()),
            self.enemy_king,
            self.position.occupied(),
        )
    }
}

impl Sink for Sorter<'_> {
    #[inline(always)]
    fn piece_moves(&mut self, piece: PieceKind, from: Square, targets: Bitboard) {
        let suspect =
            if self.screens.contains(from) { Bitboard::FULL } else { self.checking_squares(piece) };
        let rest = self.count_harmless(targets, suspect);
        self.one_by_one().piece_moves(piece, from, rest);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, mut moves: PawnMoves) {
        let has_screen =
            self.screens.intersects(self.position.pieces(moves.color, PieceKind::Pawn));
        let suspect = if has_screen {
            Bitboard::FULL
        } else {
            self.checking_squares(PieceKind::Pawn) | moves.last_rank()
        };
        let PawnMoves { pushes, double_pushes, west_captures, east_captures, .. } = &mut moves;
        for targets in [pushes, double_pushes, west_captures, east_captures] {
            *targets = self.count_harmless(*targets, suspect);
        }
        self.one_by_one().pawn_moves(moves);
    }

    #[inline(always)]
    fn special_move(&mut self, mv: Move) {
        self.stats.add_move(self.position, mv);
    }
}
