//! The true tree, walked once, with a note at each node of the mistakes that could be made there
//! and below. A bug is then played only where it has an opening, and the rest is looked up.
//!
//! ```text
//!                root                below: en passant, castling
//!              /   |   \
//!            A     B     C           A has no opening, so no bug ever enters it
//!           / \   / \   / \
//!          .   . .   [D]   [E]       D: en passant, stored once for both parents.  E: castling
//! ```

use super::bug::{Mistakes, Openings, Player};
use super::key::Key;
use super::tally::NodeTally;
use crate::count::map_on_threads;
use crate::mailbox::{Board, Move};
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::ops::Range;

/// The most positions that a tree keeps, and that a replay remembers off the tree.
const MAX_POSITIONS: usize = 2_000_000;
/// How many nodes a thread takes at a time.
const CHUNK: usize = 512;

struct Node<T> {
    tally: T,
    /// At this node or anywhere below it.
    below: Openings,
}

/// What only a node whose children are kept has.
struct Fork {
    /// At this node.
    here: Openings,
    /// Its part of [`Ply::children`].
    children: Range<usize>,
}

/// The distinct positions after so many moves.
struct Ply<T> {
    keys: Vec<Key>,
    index: HashTable<u32>,
    nodes: Vec<Node<T>>,
    forks: Vec<Fork>,
    /// Places in the next ply.
    children: Vec<u32>,
}

impl<T> Ply<T> {
    fn new() -> Ply<T> {
        Ply {
            keys: Vec::new(),
            index: HashTable::new(),
            nodes: Vec::new(),
            forks: Vec::new(),
            children: Vec::new(),
        }
    }

    fn find(&self, key: &Key) -> Option<u32> {
        self.index.find(key.digest(), |&at| self.keys[at as usize] == *key).copied()
    }

    fn insert(&mut self, key: Key) -> u32 {
        self.find(&key).unwrap_or_else(|| {
            let (at, keys) = (self.keys.len() as u32, &mut self.keys);
            keys.push(key);
            self.index.insert_unique(key.digest(), at, |&at| keys[at as usize].digest());
            at
        })
    }
}

pub struct Tree<T> {
    plies: Vec<Ply<T>>,
    depth: usize,
}

impl<T: NodeTally> Tree<T> {
    /// `depth` is at least 1.
    pub fn new(root: &Board, depth: u32, threads: usize) -> Tree<T> {
        let (mut plies, mut ply, depth) = (Vec::new(), Ply::new(), depth as usize);
        ply.insert(Key::of(root, depth == 1 && !T::MAKES_LEAVES));
        let mut room = MAX_POSITIONS;
        while plies.len() + 1 < depth
            && let Some(next) = expand(&mut ply, room, plies.len() + 2 == depth && !T::MAKES_LEAVES)
        {
            room -= next.keys.len();
            plies.push(std::mem::replace(&mut ply, next));
        }
        // The last ply that is kept is counted to the end, and the sums then go up to the root.
        let bare = Tree::<T> { plies: Vec::new(), depth };
        let chunks: Vec<_> = ply.keys.chunks(CHUNK).collect();
        let count = |keys: &&[Key]| {
            let node = |key: &Key| {
                let mut replay = bare.replay(&Mistakes::NONE, Effort::WHOLE);
                let tally = replay.play(&key.board(), plies.len()).unwrap_or(T::INNER);
                Node { tally, below: replay.player.openings() }
            };
            keys.iter().map(node).collect::<Vec<_>>()
        };
        ply.forks.clear();
        ply.nodes = map_on_threads(&chunks, threads, count).into_iter().flatten().collect();
        plies.push(ply);
        for at in (1..plies.len()).rev() {
            let [Ply { nodes, forks, children, .. }, next, ..] = &mut plies[at - 1..] else {
                continue;
            };
            for (node, fork) in nodes.iter_mut().zip(forks) {
                for &child in &children[fork.children.clone()] {
                    let child = &next.nodes[child as usize];
                    (node.tally, node.below) =
                        (node.tally.add(child.tally), node.below | child.below);
                }
            }
        }
        Tree { plies, depth }
    }

    /// How many positions it keeps.
    pub fn size(&self) -> u64 {
        self.plies.iter().map(|ply| ply.keys.len() as u64).sum()
    }

    /// Everything that could go wrong in it.
    pub fn openings(&self) -> Openings {
        self.plies[0].nodes[0].below
    }

    /// A count under these mistakes.
    pub fn replay<'a>(&'a self, mistakes: &'a Mistakes, effort: Effort) -> Replay<'a, T> {
        let player = Player::new(mistakes);
        Replay {
            tree: self,
            mistakes,
            player,
            on_tree: Memo::default(),
            off_tree: Memo::default(),
            work: 0,
            error: 0,
            effort,
        }
    }
}

/// Gives a ply its nodes and returns the next one, unless that has more than `room` positions.
fn expand<T: NodeTally>(ply: &mut Ply<T>, room: usize, only_lists: bool) -> Option<Ply<T>> {
    let mut next = Ply::new();
    for key in &ply.keys {
        let (board, player) = (key.board(), Player::new(&Mistakes::NONE));
        let (moves, start) = (player.moves(&board, false), ply.children.len());
        ply.children.extend(
            moves.iter().map(|&mv| next.insert(Key::of(&player.after(&board, mv), only_lists))),
        );
        let (here, children) = (player.openings(), start..ply.children.len());
        ply.nodes.push(Node { tally: T::own(&board, moves.len()), below: here });
        ply.forks.push(Fork { here, children });
        if next.keys.len() > room {
            return None;
        }
    }
    Some(next)
}

type Memo<K, T> = std::collections::HashMap<(usize, K), T, FixedState>;

/// When a replay gives up.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Past this much work,
    pub allowance: u64,
    /// or past this much, once its error is larger than the tolerance.
    pub patience: u64,
    pub tolerance: u128,
}

impl Effort {
    pub const WHOLE: Effort = Effort { allowance: u64::MAX, patience: 0, tolerance: u128::MAX };
}

#[derive(Clone, Copy, Debug)]
pub enum GaveUp {
    TooLong,
    TooWrong,
}

pub struct Replay<'a, T> {
    tree: &'a Tree<T>,
    mistakes: &'a Mistakes,
    player: Player<'a>,
    on_tree: Memo<u32, T>,
    off_tree: Memo<Key, T>,
    /// How many positions it has generated the moves of. One whose moves are made counts as several.
    pub work: u64,
    /// By how many leaves the nodes so far have exceeded their true counts.
    error: i128,
    effort: Effort,
}

impl<T: NodeTally> Replay<'_, T> {
    pub fn first_moves(&self, root: &Board) -> Vec<Move> {
        self.player.moves(root, self.tree.depth == 1)
    }

    pub fn below(&mut self, root: &Board, mv: Move) -> Result<T, GaveUp> {
        match self.tree.depth {
            1 => Ok(T::leaf(&self.player, root, mv)),
            _ => self.count(&self.player.after(root, mv), 1),
        }
    }

    /// The tally of any board after so many plies.
    pub fn count(&mut self, board: &Board, ply: usize) -> Result<T, GaveUp> {
        let key = Key::of(board, ply + 1 == self.tree.depth && !T::MAKES_LEAVES);
        if let Some(at) = self.tree.plies.get(ply).and_then(|it| it.find(&key)) {
            return self.count_node(at, ply);
        }
        if let Some(&known) = self.off_tree.get(&(ply, key)) {
            return Ok(known);
        }
        let tally = self.play(board, ply)?;
        if self.off_tree.len() < MAX_POSITIONS / 4 {
            self.off_tree.insert((ply, key), tally);
        }
        Ok(tally)
    }

    fn count_node(&mut self, at: u32, ply: usize) -> Result<T, GaveUp> {
        let Ply { keys, nodes, forks, children, .. } = &self.tree.plies[ply];
        let node = &nodes[at as usize];
        if !self.mistakes.may_take(&node.below) {
            return Ok(node.tally);
        }
        let before = self.error;
        let tally = if let Some(&known) = self.on_tree.get(&(ply, at)) {
            known
        } else if let Some(fork) =
            forks.get(at as usize).filter(|it| !self.mistakes.may_take(&it.here))
        {
            self.work += 1;
            let mut children = children[fork.children.clone()].iter();
            children
                .try_fold(T::INNER, |sum, &child| Ok(sum.add(self.count_node(child, ply + 1)?)))?
        } else {
            self.play(&keys[at as usize].board(), ply)?
        };
        self.on_tree.insert((ply, at), tally);
        self.error =
            before.saturating_add(tally.leaves().wrapping_sub(node.tally.leaves()) as i128);
        Ok(tally)
    }

    fn play(&mut self, board: &Board, ply: usize) -> Result<T, GaveUp> {
        self.work += 1;
        let Effort { allowance, patience, tolerance } = self.effort;
        if self.work > patience && self.error.unsigned_abs() > tolerance {
            return Err(GaveUp::TooWrong);
        } else if self.work > allowance {
            return Err(GaveUp::TooLong);
        } else if ply + 1 == self.tree.depth {
            return Ok(T::last_ply(&self.player, board));
        }
        let moves = self.player.moves(board, false);
        self.work += moves.len() as u64 / 4;
        moves.iter().try_fold(T::own(board, moves.len()), |sum, &mv| {
            Ok(sum.add(self.count(&self.player.after(board, mv), ply + 1)?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::{Position, sample};
    use crate::mistakes::{Bug, Census, Mistake};
    use crate::perft::classic::bulk;

    fn plain_perft(player: &Player<'_>, board: &Board, depth: u32) -> u128 {
        let below = |mv| {
            if depth == 1 { 1 } else { plain_perft(player, &player.after(board, mv), depth - 1) }
        };
        player.moves(board, depth == 1).into_iter().map(below).sum()
    }

    #[test]
    fn a_replay_agrees_with_a_plain_count_under_any_bugs() {
        let mut random = Random::new(1);
        let mut positions: Vec<_> = (0..24).map(|_| sample::arbitrary(&mut random)).collect();
        positions.retain(|it| it.occupied().len() < 16);
        // From here, 1. h4 a5 lets the pawn on h4 take en passant round the edge.
        positions.push(Position::start());
        for position in positions {
            let (board, depth) =
                (Board::from(&position), 3 + u32::from(position.occupied().len() < 5));
            let tree = Tree::<Census>::new(&board, depth, 2);
            let count =
                |bugs: &Mistakes| tree.replay(bugs, Effort::WHOLE).count(&board, 0).unwrap().leaves;
            assert_eq!(count(&Mistakes::NONE), bulk(&position, depth).into(), "{position}");
            let mut earlier = Bug::from(Mistake::NoCastling);
            for &mistake in Mistake::ALL.iter().filter(|it| it.breaks_rules()) {
                let levels = mistake.reaches();
                let level = random.pick(&levels).unwrap();
                let bug = Bug { mistake, reach: *random.pick(level).unwrap() };
                let bugs: Mistakes = [bug, earlier].into_iter().take(1 + random.below(2)).collect();
                let plain = plain_perft(&Player::new(&bugs), &board, depth);
                assert_eq!(count(&bugs), plain, "{bugs}: {position}");
                assert_eq!(bugs.count(&board, depth), plain as i128, "{bugs}: {position}");
                let whole = Mistakes::from(mistake);
                assert_eq!(
                    count(&whole),
                    plain_perft(&Player::new(&whole), &board, depth),
                    "{whole}: {position}"
                );
                earlier = bug;
            }
        }
    }
}
