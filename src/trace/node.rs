//! A node on the way from the root to the present line, and what has been seen below it.

use super::fault::{Damage, Fault, Route, Step};
use super::line::Line;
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
    /// Whether its move was only tried, so that nothing need come below it.
    pub is_tried: bool,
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
    pub before: Before,
    /// Where the engine's board may be wrong at present.
    pub spoilt: Option<Bitboard>,
    /// Whether it is known to have been wrong between two moves, so that the list proves nothing.
    pub is_in_doubt: bool,
    /// The wrong boards after moves that `blame` has yet to judge.
    pub pending: Vec<WrongBoard>,
}

/// What the engine has done at a node, and no line has shown the result of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Before {
    /// It has generated the moves, and perhaps tried them.
    #[default]
    Generation,
    /// It has taken this step back. With it come the squares that the step had to change, and the
    /// last steps below it.
    Undo(Step, Bitboard),
    /// It has taken back an illegal move, or the board is wrong.
    Other,
    /// Nothing: a line has just shown the right board.
    Right,
}

impl Before {
    pub fn step(self) -> Option<Step> {
        if let Before::Undo(step, _) = self { Some(step) } else { None }
    }

    pub fn trail(self) -> Bitboard {
        if let Before::Undo(_, trail) = self { trail } else { Bitboard::EMPTY }
    }
}

/// A wrong board after a legal move, and what came before that move.
pub struct WrongBoard {
    pub fault: Fault,
    pub damage: Damage,
    /// Whether the damage lies in what the move has to change.
    pub is_own: bool,
    /// How many moves were made at this node before it.
    pub siblings: u64,
    pub before: Before,
}

impl Node {
    /// Makes ready for the first line below it.
    #[inline(always)]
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
    #[inline(always)]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.length]
    }

    #[inline(always)]
    pub fn at(&mut self, ply: usize) -> &mut Node {
        &mut self.nodes[ply]
    }

    /// The last nodes that stood below this ply.
    pub fn left_below(&self, ply: usize) -> &[Node] {
        &self.nodes[ply + 1..]
    }

    /// The last node that stood at this ply, even if it has been left.
    pub fn latest(&self, ply: usize) -> Option<&Node> {
        self.nodes.get(ply)
    }

    #[inline(always)]
    pub fn push(&mut self, number: u64, line: &Line, step: Step, position: Position) {
        let Line { shown, key, is_tried, .. } = *line;
        let is_below_null =
            step == Step::Null || self.nodes().last().is_some_and(|it| it.is_below_null);
        match self.nodes.get_mut(self.length) {
            Some(node) => {
                (node.line, node.step, node.position) = (number, step, position);
                (node.shown, node.key, node.is_tried) = (shown, key, is_tried);
                (node.is_below_null, node.is_open) = (is_below_null, false);
            }
            None => {
                let (line, is_open, below) = (number, false, Box::default());
                self.nodes.push(Node {
                    line,
                    step,
                    position,
                    shown,
                    key,
                    is_below_null,
                    is_tried,
                    is_open,
                    below,
                });
            }
        }
        self.length += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.length -= 1;
    }

    pub fn route(&self, ply: usize) -> Route {
        let steps = self.nodes[1..=ply].iter().map(|it| it.step).collect();
        Route { root: self.nodes[0].position.clone(), steps }
    }
}
