//! A crash is a clue. Mostly an illegal move has let a king be captured, and one ply sooner the
//! engine lives to list that move.

use super::{Comparison, Debugger, NoAnswer, Query};

/// What became of one query.
enum Step {
    Right,
    Wrong(Box<Comparison>),
    Failed,
}

impl Debugger<'_> {
    /// A wrong count inside the query that failed. Otherwise, the failure of the smallest query.
    pub(super) fn follow_crash(
        &mut self,
        query: &Query,
        mut failure: NoAnswer,
    ) -> Result<Comparison, NoAnswer> {
        let mut query = query.clone();
        'narrower: loop {
            let shallower = (1..query.depth).map(|depth| query.at_depth(depth));
            let shorter = (0..query.moves.len()).map(|moves| query.prefix(moves));
            let (target, depth) = (query.target(), query.depth - 1);
            let mut moves = target.legal_moves();
            // Each hang takes seconds, so only shallower depths are worth a try.
            moves.retain(|_| {
                depth > 0 && !matches!(failure, NoAnswer::Failed { is_hang: true, .. })
            });
            let by_fen = moves.iter().map(|&mv| Query::by_fen(&target.after(mv), depth));
            let by_moves = moves.iter().map(|&mv| query.then(mv, depth));
            let smaller: Vec<Query> =
                shallower.chain(shorter).chain(by_fen).chain(by_moves).collect();
            for next in smaller {
                match self.step(&next, &mut failure) {
                    Step::Right => {}
                    Step::Wrong(comparison) => return Ok(*comparison),
                    Step::Failed => {
                        query = next;
                        continue 'narrower;
                    }
                }
            }
            return Err(failure);
        }
    }

    fn step(&mut self, query: &Query, failure: &mut NoAnswer) -> Step {
        match self.compare(query) {
            Ok(comparison) if comparison.differs() => Step::Wrong(Box::new(comparison)),
            Err(smaller @ NoAnswer::Failed { .. }) => {
                *failure = smaller;
                Step::Failed
            }
            _ => Step::Right,
        }
    }
}
