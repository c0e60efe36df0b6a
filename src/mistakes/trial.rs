//! Holds mistakes against one observation.

use super::Stage;
use super::bug::{Mistakes, Openings};
use super::catalogue::Mistake::{FenEnPassantLost, ImpossibleRights, SharedMoveList};
use super::census::{Census, Subtrees};
use super::checked::Checked;
use super::reach::Context;
use super::tally::NodeTally;
use super::tree::{Effort, GaveUp, Tree};
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::count::{Monitor, PerftError, lock};
use crate::mailbox::Board;
use crate::perft::stats::Stats;
use crate::text::evidence::{Observation, Truth};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// The largest tree whose statistics are played out under mistakes in the rules.
const MAX_TALLIED: u128 = 20_000_000;

/// The largest that is walked in several orders, for which no true tree is of any use.
const MAX_WALKED: u128 = 1_000_000;

/// What the trials of one diagnosis share.
pub struct Means<'a> {
    pub truth: &'a Truth<'a>,
    pub monitor: &'a Monitor,
    pub threads: usize,
    /// That of a replay which is wanted whatever it comes to.
    pub effort: Effort,
    /// The work of all replays so far.
    pub work: AtomicU64,
    /// How many bugs or pairs would have taken too much.
    pub untried: AtomicUsize,
}

impl Means<'_> {
    pub fn leave_untried(&self, count: usize) {
        self.untried.fetch_add(count, Relaxed);
    }
}

/// The trees that have been walked, by root and depth.
struct Forest<T>(Mutex<Vec<Walked<T>>>);

type Walked<T> = (Board, u32, Arc<Tree<T>>);

impl<T: NodeTally> Forest<T> {
    fn tree(&self, root: Board, depth: u32, threads: usize) -> Arc<Tree<T>> {
        let mut trees = lock(&self.0);
        if let Some((.., tree)) = trees.iter().find(|it| it.0 == root && it.1 == depth) {
            return Arc::clone(tree);
        }
        let tree = Arc::new(Tree::new(&root, depth, threads));
        trees.push((root, depth, Arc::clone(&tree)));
        tree
    }
}

pub struct Trial<'a> {
    pub observation: &'a Observation,
    /// The right count.
    pub expected: u128,
    /// Whether it is small enough for mistakes in the rules to be played out.
    is_playable: bool,
    means: &'a Means<'a>,
    censuses: Forest<Census>,
    statistics: Forest<Stats>,
    fast: Mutex<Vec<(Position, u32, Subtrees)>>,
}

impl<'a> Trial<'a> {
    pub fn new(checked: &'a Checked, is_playable: bool, means: &'a Means<'a>) -> Trial<'a> {
        let (observation, expected) = (&checked.observation, checked.expected);
        let (censuses, statistics) = (Forest(Mutex::default()), Forest(Mutex::default()));
        Trial {
            observation,
            expected,
            is_playable,
            means,
            censuses,
            statistics,
            fast: Mutex::default(),
        }
    }

    /// The valid position that these mistakes count from, if there is one.
    fn position(&self, mistakes: &Mistakes) -> Option<Position> {
        let root = &self.observation.root;
        match &root.stale {
            _ if mistakes.has(FenEnPassantLost) && root.start.en_passant().is_some() => None,
            Some(stale) if mistakes.has(ImpossibleRights) => stale.chess960.clone().filter(|_| {
                root.moves.is_empty() && mistakes.makes(ImpossibleRights, Context::default())
            }),
            _ => Some(root.position()),
        }
    }

    /// The root of the tree to replay: that of an engine with only their mistakes in reading a FEN.
    fn tree_root(&self, mistakes: &Mistakes) -> Board {
        let misreadings = mistakes.iter().filter(|bug| bug.mistake.stage() == Stage::Position);
        let root = &self.observation.root;
        misreadings
            .collect::<Mistakes>()
            .set_up(root)
            .unwrap_or_else(|| Board::from(&root.position()))
    }

    /// What else could go wrong for an engine that has these mistakes, as far as the tree shows.
    pub fn openings(&self, mistakes: &Mistakes) -> Openings {
        let depth = mistakes.depth(self.observation.depth);
        if !self.can_play(mistakes) || depth == 0 {
            return Openings::default();
        }
        self.censuses.tree(self.tree_root(mistakes), depth, self.means.threads).openings()
    }

    /// One ply deeper, a tree is some thirty times as large.
    pub fn can_play(&self, mistakes: &Mistakes) -> bool {
        let is_deeper = mistakes.depth(self.observation.depth) > self.observation.depth;
        self.is_playable && (!is_deeper || self.expected < 5_000_000)
    }

    /// Whether the statistics can be played out too, for which every leaf is made.
    pub fn can_tally(&self, mistakes: &Mistakes) -> bool {
        self.can_play(mistakes) && self.expected <= MAX_TALLIED
    }

    /// The tree as these mistakes count it, unless that takes more than this effort.
    pub fn subtrees(
        &self,
        mistakes: &Mistakes,
        effort: Effort,
    ) -> Result<Result<Subtrees, GaveUp>, PerftError> {
        let (root, depth) = (&self.observation.root, mistakes.depth(self.observation.depth));
        if let Some(position) = self.position(mistakes).filter(|_| mistakes.are_arithmetic()) {
            return self.count_fast(position, depth).map(Ok);
        } else if depth == 0 || !self.can_play(mistakes) {
            return Ok((depth == 0).then_some(Subtrees::ROOT_ALONE).ok_or(GaveUp::TooLong));
        }
        let Some(board) = mistakes.set_up(root) else { return Ok(Ok(Subtrees::default())) };
        let tree = self.censuses.tree(self.tree_root(mistakes), depth, self.means.threads);
        let mut replay = tree.replay(mistakes, effort);
        let subtrees = Subtrees::replayed(&mut replay, &board, root.start.variant());
        self.means.work.fetch_add(replay.work, Relaxed);
        Ok(subtrees)
    }

    fn count_fast(&self, position: Position, depth: u32) -> Result<Subtrees, PerftError> {
        let (mut known, Means { truth, monitor, .. }) = (lock(&self.fast), self.means);
        if let Some((.., subtrees)) = known.iter().find(|it| it.0 == position && it.1 == depth) {
            return Ok(subtrees.clone());
        }
        // A large tree is counted several times faster in one piece.
        let subtrees = if self.expected > 1 << 32 && self.observation.moves.is_empty() {
            let whole = Census::of_plies(depth, |ply| truth.nodes(&position, ply))?;
            Subtrees { below: Vec::new(), whole }
        } else {
            let mut subtrees =
                Subtrees::without_mates(truth.counter, &position, depth, true, monitor)?;
            // Impossible rights are counted as Chess960, but the engine may write them as it always does.
            let is_listed = |text: Uci| self.observation.moves.iter().any(|it| it.0 == text);
            let variant = self.observation.root.start.variant();
            for (text, _) in subtrees.below.iter_mut().filter(|it| !is_listed(it.0)) {
                let castling = text.find(&position).and_then(Move::castling);
                *text = castling.map_or(*text, |it| Move::castle(it, variant).into());
            }
            subtrees
        };
        known.push((position, depth, subtrees.clone()));
        Ok(subtrees)
    }

    /// By how much the user's count exceeds what these mistakes print.
    pub fn shortfall(&self, mistakes: &Mistakes, subtrees: &Subtrees) -> i128 {
        self.observation.difference_from(&mistakes.print(subtrees, self.observation.depth))
    }

    /// How many different totals they would have fitted.
    pub fn leeway(&self, mistakes: &Mistakes) -> f64 {
        let width = |it: RangeInclusive<i128>| it.end().abs_diff(*it.start()) as f64 + 1.0;
        if mistakes.depend_on_order() {
            return mistakes.range(self.observation).map_or(1.0, |it| width(it.0));
        }
        let is_open = mistakes.has(SharedMoveList) && self.observation.moves.is_empty();
        let subtrees =
            is_open.then(|| self.subtrees(mistakes, self.means.effort).ok()?.ok()).flatten();
        let totals = subtrees.map(|it| mistakes.totals(&it, self.observation.depth));
        totals.map_or(1.0, width)
    }

    /// Whether they give the user's node counts, if that can be found out.
    pub fn fits_nodes(&self, mistakes: &Mistakes) -> Result<Option<bool>, PerftError> {
        if mistakes.depend_on_order() {
            let is_small = self.is_playable && self.expected <= MAX_WALKED;
            return Ok(is_small.then(|| mistakes.may_give(self.observation)).flatten());
        }
        let subtrees = self.subtrees(mistakes, self.means.effort)?.ok();
        self.means.leave_untried(usize::from(subtrees.is_none() && self.can_play(mistakes)));
        Ok(subtrees.map(|it| mistakes.misfits(&it, self.observation) == 0))
    }

    /// The statistics of each ply under these mistakes, if the user has any and they can be had.
    pub fn plies(&self, mistakes: &Mistakes) -> Result<Option<Vec<Stats>>, PerftError> {
        let Means { truth, threads, effort, work, .. } = self.means;
        let depths = 1..=mistakes.depth(self.observation.depth);
        if self.observation.statistics.is_empty() {
            return Ok(None);
        } else if let Some(position) = self.position(mistakes).filter(|_| !mistakes.break_rules()) {
            let count = |depth| truth.statistics(&position, depth);
            return depths.map(count).collect::<Result<_, _>>().map(Some);
        }
        let board = mistakes.set_up(&self.observation.root).filter(|_| self.can_tally(mistakes));
        let count = |depth| {
            let board = board.as_ref()?;
            let tree = self.statistics.tree(self.tree_root(mistakes), depth, *threads);
            // Each leaf is made, which takes about four times as long as listing them.
            let mut replay =
                tree.replay(mistakes, Effort { allowance: effort.allowance / 4, ..*effort });
            let stats = replay.count(board, 0).ok();
            work.fetch_add(4 * replay.work, Relaxed);
            stats
        };
        Ok(depths.map(count).collect())
    }

    pub fn fits_statistics(&self, mistakes: &Mistakes, plies: &[Stats]) -> bool {
        self.observation.statistics.iter().all(|&(column, count)| {
            u128::try_from(count).is_ok_and(|count| mistakes.column(plies, column).contains(&count))
        })
    }
}
