//! The mistakes that carry something from one subtree to the next: an unmake that forgets, and a
//! hash table that takes one position for another.
//!
//! Their counts depend on the order of the engine's moves, which no divide shows below the root.
//! So they are played in several ways, and predict a range.

use super::bug::{Mistakes, Player};
use super::catalogue::Mistake::*;
use super::key::Key;
use crate::count::{Monitor, PerftError};
use crate::mailbox::{Board, Laws, Move};
use crate::text::evidence::Observation;
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// Another order may err by so many times more than those that were played.
const LEEWAY: i128 = 3;
/// A table is not filled past this.
const MAX_ENTRIES: usize = 2_000_000;

/// How an engine goes through a tree.
#[derive(Clone, Copy)]
pub(super) struct Way {
    is_reversed: bool,
    /// Whether the last ply is only counted: no move of it is made, and no table is probed for it.
    counts_in_bulk: bool,
}

impl Way {
    pub const USUAL: Way = Way { is_reversed: false, counts_in_bulk: false };
}

struct Walk<'a> {
    mistakes: &'a Mistakes,
    way: Way,
    table: HashMap<(Key, u32), u128, FixedState>,
    monitor: &'a Monitor,
}

impl Walk<'_> {
    fn shares(&mut self, board: &mut Board, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        self.monitor.check()?;
        let player = Player::new(self.mistakes);
        let mut moves = player.moves(board, depth == 1);
        if self.way.is_reversed {
            moves.reverse();
        }
        let is_made = depth > 1 || !self.way.counts_in_bulk;
        let forgets = is_made && self.mistakes.has(RightsNotRestored);
        let share = |mv: Move| {
            if depth == 1 && !forgets {
                return Ok((mv, 1));
            }
            let mut next = if depth > 1 { player.after(board, mv) } else { board.after(mv, &Laws) };
            let nodes = if depth > 1 { self.count(&mut next, depth - 1)? } else { 1 };
            if forgets {
                board.state.castling_rights = next.state.castling_rights;
            }
            Ok((mv, nodes))
        };
        moves.into_iter().map(share).collect()
    }

    fn count(&mut self, board: &mut Board, depth: u32) -> Result<u128, PerftError> {
        let entry = self.entry(board, depth);
        if let Some(&nodes) = entry.and_then(|it| self.table.get(&it)) {
            return Ok(nodes);
        }
        let shares = self.shares(board, depth)?;
        let nodes = shares.iter().map(|share| share.1).fold(0, u128::saturating_add);
        self.table.extend(entry.filter(|_| self.table.len() < MAX_ENTRIES).map(|it| (it, nodes)));
        Ok(nodes)
    }

    /// What its table knows a subtree by, if it looks this one up.
    fn entry(&self, board: &Board, depth: u32) -> Option<(Key, u32)> {
        let has = |mistake| self.mistakes.has(mistake);
        let is_hashed = has(HashIgnoresDepth) || has(KeyLacksEnPassant) || has(KeyLacksCastling);
        (is_hashed && (depth > 1 || !self.way.counts_in_bulk)).then(|| {
            let mut board = board.clone();
            board.state.en_passant.take_if(|_| has(KeyLacksEnPassant));
            board
                .state
                .castling_rights
                .iter_mut()
                .for_each(|it| _ = it.take_if(|_| has(KeyLacksCastling)));
            (Key::of(&board, false), if has(HashIgnoresDepth) { 0 } else { depth })
        })
    }
}

impl Mistakes {
    /// Whether one of them is played here.
    pub fn depend_on_order(&self) -> bool {
        self.iter().any(|bug| bug.mistake.depends_on_order())
    }

    /// The count below each first move. `depth` is at least 1.
    pub(super) fn walk(
        &self,
        board: &Board,
        depth: u32,
        way: Way,
        monitor: &Monitor,
    ) -> Result<Vec<(Move, u128)>, PerftError> {
        Walk { mistakes: self, way, table: HashMap::default(), monitor }
            .shares(&mut board.clone(), depth)
    }

    /// The total in each way of going through the tree.
    pub(super) fn totals_by_way(&self, board: &Board, depth: u32) -> [i128; 4] {
        std::array::from_fn(|index| {
            let way = Way { is_reversed: index & 1 != 0, counts_in_bulk: index & 2 != 0 };
            let shares = self.walk(board, depth, way, &Monitor::default()).unwrap_or_default();
            shares.iter().map(|share| share.1 as i128).fold(0, i128::saturating_add)
        })
    }

    /// The wrong totals that some order may give, and whether one gives the right total.
    pub(super) fn range(&self, seen: &Observation) -> Option<(RangeInclusive<i128>, i128, bool)> {
        let (board, sound) = (self.set_up(&seen.root)?, self.without_order());
        let right = sound.count(&board, seen.depth);
        // Two lines meet after three plies at the earliest, and a table needs one more to matter.
        let has_rights = board.state.castling_rights.iter().any(Option::is_some);
        let needs_rights = self.has(RightsNotRestored) || self.has(KeyLacksCastling);
        if (needs_rights && !has_rights) || (seen.depth < 4 && !self.has(RightsNotRestored)) {
            return Some((right..=right, right, true));
        }
        let errors = self.totals_by_way(&board, self.depth(seen.depth).max(1)).map(|it| it - right);
        let most = errors.iter().map(|it| it.abs()).max()?;
        // A right that is lost only takes moves away, and no order loses it before the first move.
        let range = match self.has(RightsNotRestored) {
            true => right - most - most / 4..=right,
            false => right - LEEWAY * most..=right + LEEWAY * most,
        };
        Some((range, right, errors.contains(&0)))
    }

    /// Whether some order may give this count.
    pub(super) fn may_give(&self, seen: &Observation) -> Option<bool> {
        let ((range, right, may_be_right), total) = (self.range(seen)?, seen.nodes()?);
        let (board, variant) = (self.set_up(&seen.root)?, seen.root.start.variant());
        let (lines, _) =
            self.without_order().divide(&board, variant, seen.depth, &Monitor::default()).ok()?;
        // The first moves are listed before anything can be carried over.
        let off = seen.off_moves(&lines);
        let has_right_moves = off.iter().all(|it| it.yours.and(it.theirs).is_some());
        Some(if total == right {
            may_be_right && off.is_empty()
        } else {
            has_right_moves && range.contains(&total)
        })
    }

    fn without_order(&self) -> Mistakes {
        self.iter().filter(|bug| !bug.mistake.depends_on_order()).collect()
    }
}
