//! Follows a wrong count down the tree. Each step keeps a query that is known to fail.

use super::{Comparison, Debugger, Query};
use crate::chess::{Move, PieceKind, Position};

/// How many wrong subtrees a person is asked about before the fault counts as having vanished.
const TRIES_FOR_A_PERSON: usize = 2;

#[derive(Clone)]
pub struct Descent {
    /// The queries that failed on the way, from the first to the last but one.
    pub steps: Vec<Comparison>,
    /// The moves from the root to the position of `last`.
    pub line: Vec<Move>,
    /// The smallest query that fails.
    pub last: Comparison,
    /// Whether the first move of `last` has the same wrong count inside the tree of its FEN. It is
    /// `None` if the moves did not come from that tree.
    pub is_same_in_tree: Option<bool>,
}

impl Descent {
    pub fn at(first: Comparison) -> Descent {
        Descent {
            steps: Vec::new(),
            line: first.query.moves.clone(),
            last: first,
            is_same_in_tree: None,
        }
    }

    fn step_to(&mut self, next: Comparison) {
        self.steps.push(std::mem::replace(&mut self.last, next));
    }
}

impl Debugger<'_> {
    pub(super) fn descend(&mut self, first: Comparison) -> Descent {
        let mut descent = Descent::at(first);
        // Small queries are cheap for an engine. For a person, they are as dear as any.
        let is_person = self.abilities.is_person;
        if !is_person {
            self.shorten_moves(&mut descent);
            let query = descent.last.query.clone();
            if let Some(shallow) = (1..query.depth).find_map(|it| self.failing(&query.at_depth(it)))
            {
                descent.step_to(shallow);
            }
        }
        while descent.last.query.depth > 1 {
            if !descent.last.are_moves_renamed {
                // The list itself is wrong. For a person, one more paste would add little.
                let shallow = match is_person {
                    true => descent.last.at_depth_one(),
                    false => self.try_compare(&descent.last.query.at_depth(1)),
                };
                if let Some(shallow) = shallow.filter(Comparison::differs) {
                    descent.step_to(shallow);
                    break;
                }
            }
            let Some((mv, child)) = self.failing_child(&descent.last) else { break };
            if child.query.moves.len() == 1 {
                let in_tree = descent.last.surplus_below(mv);
                descent.is_same_in_tree = Some(in_tree.is_none_or(|it| it == child.surplus()));
            }
            descent.line.push(mv);
            descent.step_to(child);
        }
        // The position may be wrong by FEN as well, and then the moves to it are not to blame.
        let Comparison { query, position, .. } = &descent.last;
        if !(query.moves.is_empty() || (is_person && self.has_been_right_by_fen(&descent.steps))) {
            let by_fen = self.try_compare(&Query::by_fen(position, query.depth));
            if let Some(by_fen) =
                by_fen.filter(|it| it.is_miscounted() || it.is_like(&descent.last))
            {
                descent.step_to(by_fen);
            }
        }
        descent
    }

    /// Drops moves from both ends of a query for as long as it fails.
    fn shorten_moves(&mut self, descent: &mut Descent) {
        let query = descent.last.query.clone();
        if let Some(shorter) = (0..query.moves.len()).find_map(|it| self.failing(&query.prefix(it)))
        {
            descent.line.truncate(shorter.query.moves.len());
            descent.step_to(shorter);
        }
        let query = descent.last.query.clone();
        if let Some(later) =
            (1..=query.moves.len()).rev().find_map(|it| self.failing(&query.suffix(it)))
        {
            descent.step_to(later);
        }
    }

    /// The moves below which the count may be wrong.
    pub(super) fn wrong_moves_of(&self, parent: &Comparison) -> Vec<Move> {
        if parent.answer.moves.is_none() {
            return parent.position.legal_moves().to_vec();
        }
        let mut wrong = parent.wrong_shares.clone();
        wrong.sort_by_cached_key(|share| share.expected);
        let most = if self.abilities.is_person { TRIES_FOR_A_PERSON } else { usize::MAX };
        wrong.iter().map(|share| share.mv).take(most).collect()
    }

    /// A subtree that fails when asked for alone: by FEN if possible, else by moves. So moves stay
    /// in the query only from the one that was badly made.
    fn failing_child(&mut self, parent: &Comparison) -> Option<(Move, Comparison)> {
        let (mut moves, depth) = (self.wrong_moves_of(parent), parent.query.depth - 1);
        // Below a move that is badly made, only the moves can fail.
        if parent.query.moves.is_empty() || !self.abilities.is_person {
            for &mv in moves.iter().take(if parent.query.moves.is_empty() { usize::MAX } else { 2 })
            {
                if let Some(child) = self.failing(&Query::by_fen(&parent.position.after(mv), depth))
                {
                    return Some((mv, child));
                }
            }
        }
        // A special move that is badly made can spoil the plain ones that are tried after it.
        moves.sort_by_cached_key(|&mv| usize::from(is_plain(&parent.position, mv)));
        let mut unlike = None;
        for mv in moves {
            let child = self.failing(&parent.query.then(mv, depth));
            let Some(child) = child.filter(|child| !self.was_refused(&parent.query, child)) else {
                continue;
            };
            if parent.surplus_below(mv).is_none_or(|in_tree| in_tree == child.surplus()) {
                return Some((mv, child));
            }
            unlike.get_or_insert((mv, child));
        }
        unlike
    }

    /// An engine may silently stop at a move that it does not accept, and count where it stands.
    pub(super) fn was_refused(&mut self, parent: &Query, child: &Comparison) -> bool {
        if self.abilities.is_person {
            return false;
        }
        // Two totals may agree by chance, so a second depth must agree as well.
        let depths =
            child.query.depth..=child.query.depth + u32::from(child.answer.moves.is_none());
        depths.into_iter().all(|depth| {
            let mut answer = |query: &Query| Some(self.try_compare(&query.at_depth(depth))?.answer);
            answer(parent).is_some_and(|unmoved| Some(unmoved) == answer(&child.query))
        })
    }
}

/// Whether a move does nothing but put a piece on an empty square.
pub fn is_plain(position: &Position, mv: Move) -> bool {
    let is_double_push = mv.piece() == PieceKind::Pawn && position.after(mv).en_passant().is_some();
    position.captured_by(mv).is_none()
        && mv.castling().is_none()
        && mv.promotion().is_none()
        && !is_double_push
}
