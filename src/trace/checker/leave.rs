//! Leaving a node, which is when its list of moves is known.

use super::Checker;
use crate::chess::Bitboard;
use crate::debug::{Differences, Part};
use crate::trace::fault::{Fault, Flaw};
use crate::trace::line::List;
use crate::trace::node::Before;

/// So many subtrees are remembered, to tell a hit in the engine's hash table from a missing list.
const MAX_SUBTREES: usize = 900_000;

impl Checker {
    /// Leaves the deepest node. `is_whole` unless the trace breaks off inside it.
    #[inline]
    pub(super) fn leave(&mut self, is_whole: bool) {
        let ply = self.path.nodes().len() - 1;
        let is_whole = is_whole && !self.path.at(ply).is_tried;
        let left = self.depth.filter(|_| is_whole).map_or(0, |depth| depth.saturating_sub(ply));
        if self.path.at(ply).is_open || left > 0 {
            self.judge_list(ply, left);
        }
        self.path.pop();
    }

    /// `left` is the depth to which all its moves must have been made.
    pub(super) fn judge_list(&mut self, ply: usize, left: usize) {
        let node = self.path.at(ply);
        node.open();
        let faults = node.blame_pending(false, self.shows_tries || self.shows_illegal_undos);
        self.is_key_spoilt |= node.below.is_in_doubt;
        faults.into_iter().for_each(|it| self.groups.add(it));
        let (spoilt, deeper) = (node.below.spoilt, node.below.before.trail());
        if let Some(above) = ply.checked_sub(1).map(|ply| &mut self.path.at(ply).below) {
            if let Before::Undo(_, trail) = &mut above.before {
                *trail |= deeper;
            }
            above.spoilt =
                spoilt.map(|it| it | above.spoilt.unwrap_or(Bitboard::EMPTY)).or(above.spoilt);
        }
        let node = &self.path.nodes()[ply];
        let (below, subtree) = (&node.below, (node.position.repetition_key(), left));
        let is_whole = left > 0 && !below.is_in_doubt;
        // Deeper down, perft may have a faster make of its own. That can spoil a list, but seldom empties it.
        let may_tell = ply == 1 || (ply > 1 && below.children == 0);
        let fault = |line, flaw| Fault {
            is_after_first_move: may_tell
                && self.path.nodes()[..ply].iter().all(|it| it.below.children == 1),
            ..Fault::new(line, self.path.route(ply), Part::Generator, flaw)
        };
        if is_whole && below.children == 0 && !below.moves.is_empty() {
            if !self.subtrees.contains(&subtree) && self.subtrees.len() < MAX_SUBTREES {
                self.groups.add(fault(node.line, Flaw::NoMoves { is_last_ply: left == 1 }));
            }
            return;
        }
        let mut differences = node.differences();
        if is_whole {
            self.coverage.lists[node.position.side_to_move().index()] += 1;
            self.subtrees.extend((self.subtrees.len() < MAX_SUBTREES).then_some(subtree));
        } else {
            differences = Differences { extra: differences.extra, ..Differences::default() };
        }
        if !differences.is_empty() {
            let whole = is_whole.then(|| differences.clone());
            let line = below.extra.first().map_or(node.line, |it| it.1);
            let flaw = Flaw::Moves {
                list: List::Legal,
                differences,
                whole,
                is_search: self.depth.is_none(),
            };
            self.groups.add(fault(line, flaw));
        } else if is_whole {
            self.coverage.note_right_list(&node.position);
        }
    }

    /// The nodes of the present path that still lack moves: the ply of each, and how many.
    pub fn unfinished(&self) -> Vec<(usize, usize)> {
        let inner = self.path.nodes().iter().take(self.depth.unwrap_or(0));
        let lacking = inner.map(|node| match node.is_open {
            true => node.differences().missing.len(),
            false => node.position.count_moves(),
        });
        lacking.enumerate().filter(|it| it.1 > 0).collect()
    }

    /// `is_whole` unless the trace breaks off.
    pub fn end_tree(&mut self, is_whole: bool) {
        (0..self.path.nodes().len()).for_each(|_| self.leave(is_whole));
        (self.wrong_ply, self.groups.spoilt_at, self.is_key_spoilt) = (None, None, false);
    }
}
