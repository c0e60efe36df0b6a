//! Follows a wrong count down the tree. Each step keeps a query that is known to fail.

use super::{Comparison, Debugger, EngineMove, Query};
use crate::chess::Move;

/// How many wrong subtrees a person is asked about before the fault counts as having vanished.
const TRIES_FOR_A_PERSON: usize = 2;

pub struct Descent {
    /// The moves from the root to the position of `last`.
    pub line: Vec<Move>,
    /// The smallest query that fails.
    pub last: Comparison,
    /// Legal moves of that position which the engine would not play.
    pub refused: Vec<Move>,
}

impl Debugger<'_> {
    pub(super) fn descend(&mut self, first: Comparison) -> Descent {
        let mut descent = Descent { line: Vec::new(), last: first, refused: Vec::new() };
        (self.narrate)(&descent.last);
        // Shallow queries are cheap for an engine. For a person, they are as dear as any.
        let Query { depth, .. } = descent.last.query;
        let shallower = if self.source.is_person() { 1..1 } else { 1..depth };
        if let Some(shallow) = shallower
            .into_iter()
            .find_map(|depth| self.failing(&descent.last.query.at_depth(depth)))
        {
            (self.narrate)(&shallow);
            descent.last = shallow;
        }
        while descent.last.query.depth > 1 {
            descent.refused.clear();
            let next = if descent.last.differences.is_empty() {
                let Some((mv, child)) = self.failing_child(&descent.last, &mut descent.refused)
                else {
                    break;
                };
                descent.line.push(mv);
                child
            } else if self.source.is_person() {
                // The list itself is wrong. One more paste would only rule out a rare bad unmake.
                descent.last.at_depth_one()
            } else {
                let Some(shallow) = self.failing(&descent.last.query.at_depth(1)) else { break };
                shallow
            };
            (self.narrate)(&next);
            descent.last = next;
        }
        // The position may be wrong by FEN as well, and then the moves to it are not to blame.
        if !descent.last.query.moves.is_empty() && !self.source.is_person() {
            let by_fen = Query::by_fen(&descent.last.position, descent.last.query.depth);
            descent.last = self.failing(&by_fen).unwrap_or(descent.last);
        }
        descent
    }

    /// A subtree that fails when asked for alone: by FEN if possible, else by moves. So moves stay
    /// in the query only from the one that was badly made.
    fn failing_child(
        &mut self,
        parent: &Comparison,
        refused: &mut Vec<Move>,
    ) -> Option<(Move, Comparison)> {
        let mut wrong = parent.wrong_shares.clone();
        wrong.sort_by_cached_key(|share| share.expected);
        let steps: Vec<EngineMove> = match parent.answer.moves {
            Some(_) if self.source.is_person() => {
                wrong.iter().map(|share| share.step).take(TRIES_FOR_A_PERSON).collect()
            }
            Some(_) => wrong.iter().map(|share| share.step).collect(),
            None => parent.position.legal_moves().into_iter().map(|mv| self.spell(mv)).collect(),
        };
        let depth = parent.query.depth - 1;
        let by_fen = |step: &EngineMove| {
            Some((step.mv, self.failing(&Query::by_fen(&parent.position.after(step.mv), depth))?))
        };
        let found = steps.iter().find_map(by_fen);
        if found.is_some() || !self.source.takes_moves() {
            return found;
        }
        let by_moves = |&step: &EngineMove| {
            let mut child = self.failing(&parent.query.then(step, depth))?;
            // An engine that prints no moves has not shown how it writes castling.
            if step.mv.castling().is_some()
                && parent.answer.moves.is_none()
                && self.was_refused(&parent.query, &child)
            {
                self.respells_castling ^= true;
                child = self.failing(&parent.query.then(self.spell(step.mv), depth))?;
                self.respells_castling ^= self.was_refused(&parent.query, &child);
            }
            if self.was_refused(&parent.query, &child) {
                refused.push(step.mv);
                return None;
            }
            Some((step.mv, child))
        };
        steps.iter().find_map(by_moves)
    }

    /// An engine may silently stop at a move that it does not accept, and count where it stands.
    pub(super) fn was_refused(&mut self, parent: &Query, child: &Comparison) -> bool {
        let depth = child.query.depth;
        let mut answer =
            |query: Query| self.try_compare(&query).map(|comparison| comparison.answer);
        if child.answer.moves.is_some() {
            // Its moves then belong to the wrong side.
            let movers = child.position.by_color(child.position.side_to_move());
            return !child.differences.extra.is_empty()
                && child.answer.moves.iter().flatten().all(|share| !movers.contains(share.0.from));
        }
        // Two totals may agree by chance, so a second depth must agree as well.
        answer(parent.at_depth(depth)).as_ref() == Some(&child.answer)
            && answer(parent.at_depth(depth + 1)) == answer(child.query.at_depth(depth + 1))
    }
}

impl Comparison {
    /// What the list of moves would look like at depth 1.
    fn at_depth_one(&self) -> Comparison {
        let mut shallow = self.clone();
        shallow.answer.moves.iter_mut().flatten().for_each(|share| share.1 = 1);
        shallow.answer.total = shallow.answer.moves.as_ref().map_or(0, Vec::len) as i128;
        shallow.expected = self.position.count_moves() as u128;
        shallow.wrong_shares.clear();
        shallow.query.depth = 1;
        shallow
    }
}
