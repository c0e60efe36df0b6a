//! Counting as a mistaken engine would.

use super::bug::{Mistakes, Player};
use super::catalogue::Mistake::*;
use super::order::Way;
use super::tally::NodeTally;
use super::tree::{GaveUp, Replay};
use crate::chess::text::Uci;
use crate::chess::{Position, Variant};
use crate::count::{Driver, Game, MAX_DEPTH, MIB, Monitor, PerftError, Table, Tally};
use crate::mailbox::{Board, Move};
use crate::perft::Counter;
use crate::text::evidence::Observation;
use bytemuck::{Pod, Zeroable};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::RangeInclusive;

/// Each root move with its count, and the total, as an engine prints them.
pub type Divide = (Vec<(Uci, i128)>, i128);

/// Enough facts about a tree to say what any mistake in the perft loop would make of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Census {
    pub(super) leaves: u128,
    /// The nodes above the leaves, the root included.
    inner: u128,
    /// The inner nodes that are mate.
    mates: u128,
    /// The inner nodes that are stalemate.
    stalemates: u128,
}

impl Census {
    const LEAF: Census = Census { leaves: 1, inner: 0, mates: 0, stalemates: 0 };

    /// The census of a tree with so many nodes at each ply. It knows nothing of mates.
    pub fn of_plies(
        depth: u32,
        mut nodes: impl FnMut(u32) -> Result<u128, PerftError>,
    ) -> Result<Census, PerftError> {
        let mut census = Census { leaves: nodes(depth)?, ..Census::default() };
        for above in 0..depth {
            census.inner = census.inner.saturating_add(nodes(above)?);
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

impl NodeTally for Census {
    const MAKES_LEAVES: bool = false;
    const INNER: Census = Census { leaves: 0, inner: 1, mates: 0, stalemates: 0 };

    fn leaf(_: &Player<'_>, _: &Board, _: Move) -> Census {
        Census::LEAF
    }

    fn leaves(self) -> u128 {
        self.leaves
    }

    fn dead_end(board: &Board) -> Census {
        let us = board.state.turn;
        let is_mate = board.is_attacked(board.king(us), us.other());
        Census { mates: is_mate.into(), stalemates: (!is_mate).into(), ..Census::INNER }
    }
}

/// The census below each first move, and that of the whole tree.
#[derive(Clone, Default)]
pub struct Subtrees {
    pub below: Vec<(Uci, Census)>,
    pub whole: Census,
}

impl Subtrees {
    /// At depth 0 the root is the only leaf.
    pub const ROOT_ALONE: Subtrees = Subtrees { below: Vec::new(), whole: Census::LEAF };

    /// As a replay counts them, unless it gives up.
    pub fn replayed(
        replay: &mut Replay<'_, Census>,
        root: &Board,
        variant: Variant,
    ) -> Result<Subtrees, GaveUp> {
        let moves = replay.first_moves(root);
        let mut subtrees = Subtrees { below: Vec::new(), whole: Census::own(root, moves.len()) };
        for mv in moves {
            let census = replay.below(root, mv)?;
            subtrees.below.push((mv.to_uci(variant), census));
            subtrees.whole = subtrees.whole.add(census);
        }
        Ok(subtrees)
    }

    /// Under the true rules, from the fast counts. They know nothing of mates. The inner nodes cost
    /// a divide for each ply, so they may be left out.
    pub fn without_mates(
        counter: &Counter,
        position: &Position,
        depth: u32,
        with_inner: bool,
        monitor: &Monitor,
    ) -> Result<Subtrees, PerftError> {
        let Some(rest) = depth.checked_sub(1) else { return Ok(Subtrees::ROOT_ALONE) };
        let divide = |below| {
            counter.divide(
                position,
                if below == rest || with_inner { below + 1 } else { 0 },
                monitor,
            )
        };
        let divides = (0..=rest).map(divide).collect::<Result<Vec<_>, _>>()?;
        let census = |mv: Uci| {
            let nodes = |below| {
                Ok(divides[below as usize].iter().find(|it| it.0 == mv).map_or(0, |it| it.1))
            };
            Ok((mv, Census::of_plies(rest, nodes)?))
        };
        let below = position.legal_moves().into_iter().map(Uci::from).map(census);
        let below = below.collect::<Result<Vec<_>, PerftError>>()?;
        Ok(Subtrees { whole: Census::INNER.plus(below.iter().map(|it| it.1))?, below })
    }
}

impl Mistakes {
    /// Whether [`Subtrees::without_mates`] is enough to give their count.
    pub fn are_arithmetic(&self) -> bool {
        let counts_dead_ends = self.has(MatesAsLeaves) || self.has(StalematesAsLeaves);
        !self.break_rules() && !counts_dead_ends && !self.depend_on_order()
    }

    /// The depth that is really counted when `depth` is asked for.
    pub fn depth(&self, depth: u32) -> u32 {
        (depth + u32::from(self.has(OnePlyDeep)))
            .saturating_sub(self.has(OnePlyShort).into())
            .min(MAX_DEPTH)
    }

    /// The count below one root move, whose subtree has this census.
    fn share(&self, census: Census) -> i128 {
        let parts = [
            (SummedDepths, census.inner),
            (MatesAsLeaves, census.mates),
            (StalematesAsLeaves, census.stalemates),
        ];
        let extra =
            parts.into_iter().filter(|&(mistake, _)| self.has(mistake)).map(|(_, nodes)| nodes);
        extra.fold(census.leaves, u128::saturating_add).try_into().unwrap_or(i128::MAX)
    }

    /// The lines and the total that it prints when `depth` is asked for.
    pub fn print(&self, subtrees: &Subtrees, depth: u32) -> Divide {
        let wrapped = |count: i128| if self.has(Overflow) { (count as i32).into() } else { count };
        if self.has(MoveNotMade) && self.depth(depth) > 1 {
            let moves = subtrees.below.len() as i128;
            let share = moves.saturating_pow(self.depth(depth) - 1);
            return (
                subtrees.below.iter().map(|it| (it.0, wrapped(share))).collect(),
                wrapped(share.saturating_mul(moves)),
            );
        }
        let below_root = Census { inner: subtrees.whole.inner.saturating_sub(1), ..subtrees.whole };
        let mut total = self.share(below_root).saturating_add(self.has(RootCounted).into());
        let (mut lines, mut left_over) = (Vec::new(), 0_i128);
        for &(mv, census) in &subtrees.below {
            let share = self.share(census).saturating_add(left_over);
            total = total.saturating_add(left_over);
            if self.has(SharedMoveList) && self.depth(depth) > 1 {
                left_over = share;
            }
            lines.push((mv, wrapped(share)));
        }
        (lines, wrapped(total))
    }

    /// The least and the most that it prints as its total. With a shared list, that depends on the
    /// order of the moves.
    pub fn totals(&self, subtrees: &Subtrees, depth: u32) -> RangeInclusive<i128> {
        let mut sorted = subtrees.clone();
        sorted.below.sort_by_cached_key(|it| it.1.leaves);
        let least = self.print(&sorted, depth).1;
        sorted.below.reverse();
        least..=self.print(&sorted, depth).1
    }

    /// The total that an engine with these mistakes prints for a small tree.
    pub fn count(&self, board: &Board, depth: u32) -> i128 {
        let printed = self.divide(board, Variant::Standard, depth, &Monitor::default());
        printed.map_or(i128::MAX, |(_, total)| total)
    }

    /// The lines and the total that it prints, counted on one thread.
    pub fn divide(
        &self,
        board: &Board,
        variant: Variant,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Divide, PerftError> {
        let moves = Player::new(self).moves(board, self.depth(depth) == 1);
        Ok(self.print(&self.subtrees(board, &moves, variant, depth, monitor)?, depth))
    }

    /// The census below these first moves.
    pub(super) fn subtrees(
        &self,
        board: &Board,
        moves: &[Move],
        variant: Variant,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Subtrees, PerftError> {
        let Some(rest) = self.depth(depth).checked_sub(1) else { return Ok(Subtrees::ROOT_ALONE) };
        let below: Vec<(Move, Census)> = if self.depend_on_order() {
            let shares = self.walk(board, rest + 1, Way::USUAL, monitor)?.into_iter();
            shares.map(|(mv, leaves)| (mv, Census { leaves, ..Census::default() })).collect()
        } else {
            // In a smaller tree, filling a table costs more than its transpositions save.
            let table = (depth > 5).then(|| Table::new(128 * MIB, 1).ok()).flatten();
            let driver = Driver { game: self, threads: 1, table: table.as_ref(), monitor };
            let player = Player::new(self);
            let census = |&mv| Ok((mv, driver.count_alone(&player.after(board, mv), rest)?));
            moves.iter().map(census).collect::<Result<_, PerftError>>()?
        };
        let whole = Census::own(board, below.len()).plus(below.iter().map(|it| it.1))?;
        let below = below.into_iter().map(|(mv, census)| (mv.to_uci(variant), census)).collect();
        Ok(Subtrees { below, whole })
    }

    /// What it prints in answer to the query of an observation, whose order of moves it takes.
    pub(super) fn print_for(&self, mut subtrees: Subtrees, seen: &Observation) -> Divide {
        if self.has(SharedMoveList) {
            subtrees.below.sort_by_cached_key(|it| seen.place_of(it.0));
        }
        self.print(&subtrees, seen.depth)
    }

    /// How many of the user's node counts differ from those that it prints.
    pub(super) fn misfits(&self, subtrees: &Subtrees, seen: &Observation) -> usize {
        // Only a divide shows in which order a shared list has filled up.
        if self.has(SharedMoveList) && seen.moves.is_empty() {
            let totals = self.totals(subtrees, seen.depth);
            return usize::from(seen.total.is_some_and(|it| !totals.contains(&it)));
        }
        let (lines, printed) = self.print_for(subtrees.clone(), seen);
        // An overflow may be printed with a sign or without.
        let is_unsigned = |total| self.has(Overflow) && i128::from(printed as u32) == total;
        let is_total_off = seen.total.is_some_and(|total| total != printed && !is_unsigned(total));
        usize::from(is_total_off) + seen.off_moves(&lines).len()
    }

    /// The same from the fast counts, if [`Mistakes::are_arithmetic`].
    pub fn divide_fast(
        &self,
        counter: &Counter,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Divide, PerftError> {
        let with_inner = self.has(SummedDepths);
        Ok(self.print(
            &Subtrees::without_mates(counter, position, self.depth(depth), with_inner, monitor)?,
            depth,
        ))
    }
}

impl Game for Mistakes {
    type State = Board;
    type Tally = Census;

    fn leaf_depth(&self) -> u32 {
        1
    }

    fn count_leaves(&self, board: &Board, depth: u32) -> Census {
        if depth == 0 { Census::LEAF } else { Census::last_ply(&Player::new(self), board) }
    }

    fn children(&self, board: &Board) -> Vec<Board> {
        let player = Player::new(self);
        player.moves(board, false).into_iter().map(|mv| player.after(board, mv)).collect()
    }

    fn inner_tally(&self, board: &Board, children: usize) -> Census {
        Census::own(board, children)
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
