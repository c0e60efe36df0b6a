//! A node on the way from the root to the present line, and what has been seen below it.

use super::fault::{Damage, Fault, Route, Step};
use super::snapshot::Snapshot;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, Position};
use crate::debug::Differences;

pub struct Node {
    pub line: u64,
    pub step: Step,
    pub position: Position,
    /// What the engine last showed here. Its board is right, though its counters may not be.
    pub shown: Snapshot,
    pub key: Option<u64>,
    pub is_below_null: bool,
    /// Whether a line has come below it. Until then, `below` is left over from an earlier node.
    pub is_open: bool,
    pub below: Box<Below>,
}

#[derive(Default)]
pub struct Below {
    /// The legal moves, and how often each was made.
    pub moves: Vec<(Move, u32)>,
    /// The illegal moves that were made on a sound board, with their lines.
    pub extra: Vec<(Uci, u64)>,
    pub children: u64,
    /// The last step, until it is taken back.
    pub last: Option<Step>,
    /// What that step had to change, and the last steps below it.
    pub trail: Bitboard,
    /// Where the engine's board may be wrong at present.
    pub spoilt: Option<Bitboard>,
    /// Whether it is known to have been wrong between two moves, so that the list proves nothing.
    pub is_in_doubt: bool,
    /// The wrong boards after moves that `blame` has yet to judge.
    pub pending: Vec<WrongBoard>,
    /// What the board had when it was found damaged, and nothing showed by what.
    pub mystery: Option<Fault>,
    /// The moves that were made wrongly in their own squares, whatever else the board had.
    pub misplayed: Vec<Fault>,
}

/// A wrong board after a legal move, and what came before that move.
pub struct WrongBoard {
    pub fault: Fault,
    pub damage: Damage,
    /// Whether the damage lies in what the move has to change.
    pub is_own: bool,
    /// The sibling before it, with its trail, unless a line has shown how that was taken back.
    pub unseen_undo: Option<(Step, Bitboard)>,
    pub is_first: bool,
}

impl Node {
    /// Makes ready for the first line below it.
    #[inline]
    pub fn open(&mut self) {
        if !std::mem::replace(&mut self.is_open, true) {
            let mut moves = std::mem::take(&mut self.below.moves);
            moves.clear();
            moves.extend(self.position.legal_moves().iter().map(|&mv| (mv, 0)));
            *self.below = Below { moves, ..Below::default() };
        }
    }

    /// What is wrong with the moves that were made, if those were all.
    pub fn differences(&self) -> Differences {
        let made = |is_wrong: fn(u32) -> bool| {
            self.below.moves.iter().filter(|it| is_wrong(it.1)).map(|it| it.0).collect()
        };
        Differences {
            missing: made(|times| times == 0),
            extra: self.below.extra.iter().map(|it| it.0).collect(),
            duplicated: made(|times| times > 1),
        }
    }
}

/// The nodes from the root down. Those that are left stay for reuse, so that no line allocates.
#[derive(Default)]
pub struct Path {
    nodes: Vec<Node>,
    length: usize,
}

impl Path {
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.length]
    }

    #[inline]
    pub fn at(&mut self, ply: usize) -> &mut Node {
        &mut self.nodes[ply]
    }

    /// The last node that stood at this ply, even if it has been left.
    pub fn latest(&self, ply: usize) -> Option<&Node> {
        self.nodes.get(ply)
    }

    #[inline]
    pub fn push(
        &mut self,
        line: u64,
        step: Step,
        position: Position,
        shown: Snapshot,
        key: Option<u64>,
    ) {
        let is_below_null =
            step == Step::Null || self.nodes().last().is_some_and(|it| it.is_below_null);
        match self.nodes.get_mut(self.length) {
            Some(node) => {
                (node.line, node.step, node.position) = (line, step, position);
                (node.shown, node.key) = (shown, key);
                (node.is_below_null, node.is_open) = (is_below_null, false);
            }
            None => {
                let (is_open, below) = Default::default();
                self.nodes.push(Node {
                    line,
                    step,
                    position,
                    shown,
                    key,
                    is_below_null,
                    is_open,
                    below,
                });
            }
        }
        self.length += 1;
    }

    #[inline]
    pub fn pop(&mut self) {
        self.length -= 1;
    }

    pub fn route(&self, ply: usize) -> Route {
        let steps = self.nodes[1..=ply].iter().map(|it| it.step).collect();
        Route { root: self.nodes[0].position.clone(), steps }
    }
}
