//! Counting as a mistaken engine would.

use super::Mistake::*;
use super::Mistakes;
use crate::chess::text::Uci;
use crate::chess::{Position, Variant};
use crate::count::{Driver, Game, MAX_DEPTH, MIB, Monitor, PerftError, Table, Tally};
use crate::mailbox::{Board, Move, Rules, Special};
use crate::perft::Counter;
use crate::perft::games::Mailbox;
use bytemuck::{Pod, Zeroable};
use std::hash::{BuildHasher, Hash, Hasher};

/// Each root move with its count, and the total, as an engine prints them.
type Divide = (Vec<(Uci, i128)>, i128);

/// Enough facts about a tree to say what any mistake in the perft loop would make of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Census {
    leaves: u128,
    /// The nodes above the leaves, the root included.
    inner: u128,
    /// The inner nodes that are mate.
    mates: u128,
    /// The inner nodes that are stalemate.
    stalemates: u128,
}

impl Census {
    const LEAF: Census = Census { leaves: 1, inner: 0, mates: 0, stalemates: 0 };

    /// The census under the true rules, from the fast counts. It knows nothing of mates.
    pub fn without_mates(
        counter: &Counter,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Census, PerftError> {
        let mut census =
            Census { leaves: counter.count(position, depth, monitor)?, ..Census::default() };
        for above in 0..depth {
            census.inner = census.inner.saturating_add(counter.count(position, above, monitor)?);
        }
        Ok(census)
    }
}

impl Tally for Census {
    fn checked_add(self, other: Census) -> Option<Census> {
        Some(Census {
            leaves: self.leaves.checked_add(other.leaves)?,
            inner: self.inner.checked_add(other.inner)?,
            mates: self.mates.checked_add(other.mates)?,
            stalemates: self.stalemates.checked_add(other.stalemates)?,
        })
    }
}

impl Mistakes {
    /// Whether [`Census::without_mates`] is enough to give their count.
    pub fn are_arithmetic(self) -> bool {
        !self.break_rules() && !self.has(MatesAsLeaves) && !self.has(StalematesAsLeaves)
    }

    /// The depth that is really counted when `depth` is asked for.
    pub fn depth(self, depth: u32) -> u32 {
        (depth + u32::from(self.has(OnePlyDeep)))
            .saturating_sub(self.has(OnePlyShort).into())
            .min(MAX_DEPTH)
    }

    /// The count below one root move, whose subtree has this census.
    fn share(self, census: Census) -> i128 {
        let parts = [
            (SummedDepths, census.inner),
            (MatesAsLeaves, census.mates),
            (StalematesAsLeaves, census.stalemates),
        ];
        let extra =
            parts.into_iter().filter(|&(mistake, _)| self.has(mistake)).map(|(_, nodes)| nodes);
        extra.fold(census.leaves, u128::saturating_add).try_into().unwrap_or(i128::MAX)
    }

    /// The total that is printed for a tree with this census.
    pub fn total(self, census: Census) -> i128 {
        let below_root = self.share(Census { inner: census.inner.saturating_sub(1), ..census });
        self.wrapped(below_root.saturating_add(self.has(RootCounted).into()))
    }

    /// Whether `printed` is the total. An overflow may be printed with a sign or without.
    pub fn explains(self, census: Census, printed: i128) -> bool {
        let total = self.total(census);
        total == printed || (self.has(Overflow) && i128::from(total as u32) == printed)
    }

    fn wrapped(self, count: i128) -> i128 {
        if self.has(Overflow) { (count as i32).into() } else { count }
    }

    /// The census of the tree that these rules give, on one thread.
    pub fn census(
        self,
        board: &Board,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Census, PerftError> {
        // In a smaller tree, filling a table costs more than its transpositions save.
        let table = (depth > 5).then(|| Table::new(128 * MIB, 1).ok()).flatten();
        let driver = Driver { game: &self, threads: 1, table: table.as_ref(), monitor };
        driver.count_alone(board, depth)
    }

    /// The total that an engine with these mistakes prints for a small tree.
    pub fn count(self, board: &Board, depth: u32) -> i128 {
        self.census(board, self.depth(depth), &Monitor::default())
            .map_or(i128::MAX, |census| self.total(census))
    }

    /// The board after a move, if these rules allow it.
    pub fn play(self, board: &Board, text: Uci, variant: Variant) -> Option<Board> {
        let mv =
            board.clone().legal_moves(&self).into_iter().find(|mv| mv.to_uci(variant) == text)?;
        Some(board.after(mv, &self))
    }

    /// The lines and the total that it prints.
    pub fn divide(
        self,
        board: &Board,
        variant: Variant,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Divide, PerftError> {
        let moves = board.clone().legal_moves(&self);
        let below = self.depth(depth).saturating_sub(1);
        let census = |&mv: &Move| {
            Ok((mv.to_uci(variant), self.census(&board.after(mv, &self), below, monitor)?))
        };
        let subtrees = moves.iter().map(census).collect::<Result<Vec<_>, PerftError>>()?;
        self.print(self.own_census(board, moves.len()), &subtrees, depth)
    }

    /// The same from the fast counts, if [`Mistakes::are_arithmetic`].
    pub fn divide_fast(
        self,
        counter: &Counter,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Divide, PerftError> {
        let below = self.depth(depth).saturating_sub(1);
        let census = |mv| {
            Ok((
                Uci::from(mv),
                Census::without_mates(counter, &position.after(mv), below, monitor)?,
            ))
        };
        let subtrees = position
            .legal_moves()
            .into_iter()
            .map(census)
            .collect::<Result<Vec<_>, PerftError>>()?;
        self.print(Census { inner: 1, ..Census::default() }, &subtrees, depth)
    }

    fn print(
        self,
        root: Census,
        subtrees: &[(Uci, Census)],
        depth: u32,
    ) -> Result<Divide, PerftError> {
        if self.depth(depth) == 0 {
            return Ok((Vec::new(), self.total(Census::LEAF)));
        }
        let whole = root.plus(subtrees.iter().map(|&(_, census)| census))?;
        Ok((
            subtrees.iter().map(|&(mv, census)| (mv, self.wrapped(self.share(census)))).collect(),
            self.total(whole),
        ))
    }

    /// What an inner node with this many moves adds for itself.
    fn own_census(self, board: &Board, moves: usize) -> Census {
        let us = board.state.turn;
        let is_mate = moves == 0 && board.is_attacked(board.king(us), us.other());
        Census {
            leaves: 0,
            inner: 1,
            mates: is_mate.into(),
            stalemates: (moves == 0 && !is_mate).into(),
        }
    }
}

impl Game for Mistakes {
    type State = Board;
    type Tally = Census;

    fn leaf_depth(&self) -> u32 {
        1
    }

    fn count_leaves(&self, board: &Board, depth: u32) -> Census {
        if depth == 0 {
            return Census::LEAF;
        }
        // Most of the time is spent here. Without a check, a move from off the king's lines cannot
        // expose it, whatever the mistakes, so only the other moves are tried.
        let (mut scratch, us) = (board.clone(), board.state.turn);
        let (king, in_check) = (board.king(us), board.is_attacked(board.king(us), us.other()));
        let is_harmless = |mv: &Move| {
            let (files, ranks) =
                (mv.from.file().abs_diff(king.file()), mv.from.rank().abs_diff(king.rank()));
            !in_check
                && files != 0
                && ranks != 0
                && files != ranks
                && matches!(mv.special, Special::No | Special::DoublePush)
        };
        let is_legal = |mv: &Move| is_harmless(mv) || self.is_legal(&mut scratch, *mv);
        let moves = board.pseudo_legal_moves(self).into_iter().filter(is_legal).count();
        Census { leaves: moves as u128, ..self.own_census(board, moves) }
    }

    fn children(&self, board: &Board) -> Vec<Board> {
        Mailbox(*self).children(board)
    }

    fn inner_tally(&self, board: &Board, children: usize) -> Census {
        self.own_census(board, children)
    }

    /// A mistaken board need not be a valid position, so this hashes its bytes.
    fn key(&self, board: &Board) -> Option<u128> {
        let half = |seed| {
            let mut hasher = foldhash::quality::FixedState::with_seed(seed).build_hasher();
            hasher.write(&board.cells.map(|piece| piece.0));
            board.state.hash(&mut hasher);
            u128::from(hasher.finish())
        };
        Some(half(1) << 64 | half(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::sample;
    use crate::mistakes::{Mistake, Stage};

    #[test]
    fn the_census_agrees_with_plain_perft_under_every_mistake() {
        let mut random = Random::new(1);
        for &mistake in Mistake::ALL.iter().filter(|mistake| mistake.stage() != Stage::Count) {
            for position in (0..12).map(|_| sample::arbitrary(&mut random)) {
                let (rules, mut board) = (Mistakes::from(mistake), Board::from(&position));
                assert_eq!(
                    rules.count(&board, 3),
                    board.perft(3, &rules).into(),
                    "{mistake:?}: {position}"
                );
            }
        }
    }
}
