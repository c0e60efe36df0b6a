//! What a trace has tested, and what it has not.

use super::line::Line;
use super::lists::Habits;
use crate::chess::{Color, Move, Position};
use crate::debug::MoveKind;

/// So many nodes with a right list are kept, and so many right moves of each sort.
const MAX_LISTS: usize = 2000;
const MAX_MOVES_OF_A_SORT: u64 = 4;

/// What a trace could not test. The names in JSON never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Unchecked {
    /// The log stops inside a tree.
    End,
    /// The engine takes no FEN.
    Positions,
    Capture,
    Promotion,
    Castling,
    EnPassant,
    NullMove,
    /// No tree has a depth, so moves may have been left out.
    Lists,
    /// The last ply is counted, and not made.
    LastPly,
    /// Whether a root is the FEN that the engine was given.
    Root,
    Undo,
    Counters,
    Key,
    /// Few positions with a key came up twice.
    Transpositions,
    Check,
    PartialList,
    Validation,
}

/// A side, a piece, a kind of move, and three facts that make has to heed.
const SORTS: usize = 2 * 6 * 6 * 8;

pub struct Coverage {
    /// The roots and the moves, whether or not they were judged.
    pub nodes: u64,
    pub trees: u64,
    /// The nodes below a wrong one.
    pub skipped: u64,
    pub habits: Habits,
    /// By side, the nodes whose moves were all seen.
    pub lists: [u64; 2],
    /// For the trees of depth 1 and for the deeper ones, whether a move of the last ply was made.
    pub makes_last_ply: [bool; 2],
    /// By side, the kinds of move that were made rightly.
    made: [[bool; 6]; 2],
    sorts: Vec<u64>,
    /// What a known mistake must not spoil.
    pub right_lists: Vec<Position>,
    pub right_moves: Vec<(Position, Move)>,
    /// A bit for each of [`Unchecked`] that was checked after all.
    checked: u32,
}

impl Coverage {
    pub fn new() -> Coverage {
        let mut coverage = Coverage {
            nodes: 0,
            trees: 0,
            skipped: 0,
            habits: Habits::default(),
            lists: [0; 2],
            makes_last_ply: [false; 2],
            made: Default::default(),
            sorts: vec![0; SORTS],
            right_lists: Vec::new(),
            right_moves: Vec::new(),
            checked: 0,
        };
        // These are checked until something shows otherwise.
        for what in [Unchecked::End, Unchecked::Positions, Unchecked::LastPly] {
            coverage.set(what, true);
        }
        coverage
    }

    /// Notes that something was checked, if it was.
    #[inline]
    pub fn set(&mut self, what: Unchecked, is_checked: bool) {
        self.checked |= u32::from(is_checked) << what as u32;
    }

    pub fn clear(&mut self, what: Unchecked) {
        self.checked &= !(1 << what as u32);
    }

    #[inline]
    pub fn has(&self, what: Unchecked) -> bool {
        self.checked >> what as u32 & 1 != 0
    }

    #[inline]
    pub fn note_fields(&mut self, line: &Line) {
        self.set(Unchecked::Counters, line.ply > 0 && line.shown.halfmove_clock.is_some());
        self.set(Unchecked::Key, line.key.is_some());
        self.set(Unchecked::Check, line.check.is_some());
        if let Some(extras) = &line.extras {
            let [partial @ .., accepted] = &extras.lists;
            self.set(Unchecked::PartialList, partial.iter().any(Option::is_some));
            self.set(Unchecked::Validation, accepted.is_some());
        }
    }

    /// Notes a legal move that was made, rightly or not.
    #[inline]
    pub fn note_move(&mut self, before: &Position, mv: Move, after: &Position, is_right: bool) {
        let (us, kind) = (before.side_to_move().index(), MoveKind::of(before, mv));
        self.set(Unchecked::Capture, before.captured_by(mv).is_some());
        self.set(Unchecked::Promotion, kind == MoveKind::Promotion);
        self.set(Unchecked::Castling, kind == MoveKind::Castling);
        self.set(Unchecked::EnPassant, kind == MoveKind::EnPassant);
        if is_right {
            let facts = usize::from(before.castling_rooks() != after.castling_rooks())
                + 2 * usize::from(before.en_passant().is_some())
                + 4 * (mv.target.file().index() / 4);
            let seen =
                &mut self.sorts[((us * 6 + mv.piece.index()) * 6 + kind as usize) * 8 + facts];
            *seen += 1;
            if *seen <= MAX_MOVES_OF_A_SORT {
                self.right_moves.push((before.clone(), mv));
                self.made[us][kind as usize] = true;
            }
        }
    }

    pub fn note_right_list(&mut self, position: &Position) {
        if self.right_lists.len() < MAX_LISTS {
            self.right_lists.push(position.clone());
        }
    }

    pub fn has_made(&self, color: Color, kind: MoveKind) -> bool {
        self.made[color.index()][kind as usize]
    }

    /// Whether any line gave something to judge.
    pub fn has_substance(&self) -> bool {
        use Unchecked::*;
        self.nodes > self.trees
            || [Check, PartialList, Validation, Transpositions].iter().any(|&it| self.has(it))
    }

    pub fn unchecked(&self) -> Vec<Unchecked> {
        use Unchecked::*;
        let moves = [End, Positions, Capture, Promotion, Castling, EnPassant, NullMove];
        let lines = [Lists, LastPly, Root, Undo, Counters, Key, Transpositions, Check];
        let is_gap = |&it: &Unchecked| match it {
            Transpositions => self.has(Key) && !self.has(it),
            _ => !self.has(it),
        };
        moves.into_iter().chain(lines).chain([PartialList, Validation]).filter(is_gap).collect()
    }
}
