//! Follows a wrong count, or a crash, down the tree. Each step keeps a query that is known to fail.

use super::moves::MoveKind;
use super::shrink::shrink;
use super::{Comparison, Debugger, NoAnswer, Query};
use crate::chess::Move;
use crate::text::order::Order;

/// How many wrong subtrees are asked for in each way, where asking for all would not help.
const FEW: usize = 2;

#[derive(Clone)]
pub struct Descent {
    /// The queries that failed on the way, from the first to the last but one.
    pub steps: Vec<Comparison>,
    /// The moves from the FEN of the first query to the position of the last.
    pub line: Vec<Move>,
    /// The smallest query that fails.
    pub last: Comparison,
}

impl Descent {
    pub fn at(first: Comparison) -> Descent {
        Descent { steps: Vec::new(), line: first.query.moves.clone(), last: first }
    }

    pub fn first(&self) -> &Comparison {
        self.steps.first().unwrap_or(&self.last)
    }

    /// The smaller queries that may fail too, each with the line to its position.
    ///
    /// A subtree is asked for by its FEN before it is asked for by a move. So moves stay in the
    /// last query only from the one that goes wrong.
    pub(super) fn smaller(&self, is_person: bool) -> Vec<(Query, Vec<Move>)> {
        let Descent { line, last: last @ Comparison { query, position, .. }, .. } = self;
        let (made, depth) = (query.moves.len(), query.depth);
        let mut smaller = Vec::new();
        // Small queries are cheap for an engine. For a person, they are as dear as any.
        if !is_person {
            let shorter = |kept| (query.prefix(kept), line[..line.len() - made + kept].to_vec());
            smaller.extend((0..made).map(shorter));
        }
        let shallower =
            if !is_person { depth } else { depth.min(1 + u32::from(!last.open_moves.is_empty())) };
        smaller.extend((1..shallower).map(|it| (query.at_depth(it), line.clone())));
        let later = (1..=made).rev().take(if is_person { 1 } else { made });
        smaller.extend(later.map(|it| (query.suffix(it), line.clone())));

        let mut shares = last.open_shares.clone();
        shares.order_by_key(|share| share.expected);
        let mut moves: Vec<_> = shares.iter().map(|share| share.mv).collect();
        if last.answer.moves.is_none() && !is_person {
            moves = position.legal_moves().to_vec();
        }
        moves.truncate(if depth == 1 {
            0
        } else if is_person {
            FEW
        } else {
            usize::MAX
        });
        let below = |mv: Move| [&line[..], &[mv]].concat();
        let by_fen = |&mv: &Move| (Query::by_fen(&position.after(mv), depth - 1), below(mv));
        // Below a move that goes wrong, a FEN mends the fault.
        let by_fens = if made == 0 {
            usize::MAX
        } else if is_person {
            0
        } else {
            FEW
        };
        smaller.extend(moves.iter().take(by_fens).map(by_fen));
        // A special move that goes wrong can spoil the plain ones that are tried after it.
        moves.order_by_key(|&mv| std::cmp::Reverse(MoveKind::of(position, mv)));
        smaller.extend(moves.iter().map(|&mv| (query.then(mv, depth - 1), below(mv))));
        smaller
    }
}

impl Debugger<'_> {
    pub(super) fn descend(&mut self, descent: Descent) -> Descent {
        let is_person = self.abilities.is_person;
        let fails = |descent: &Descent, (query, line): (Query, Vec<Move>)| {
            let (last, parent) = (self.failing(&query)?, &descent.last);
            // Without its lines, we may have sent it a move that it does not have.
            let is_child = query.moves.len() > parent.query.moves.len();
            if is_child && parent.answer.moves.is_none() && self.is_refused(&last) {
                return None;
            }
            Some(Descent {
                steps: [&descent.steps[..], std::slice::from_ref(parent)].concat(),
                line,
                last,
            })
        };
        shrink(descent, |it| it.smaller(is_person), fails)
    }

    /// An engine may silently stop at a move that it does not accept, and count where it stands.
    /// Whether it has done so at the last move of this query.
    pub(super) fn is_refused(&mut self, Comparison { query, answer, .. }: &Comparison) -> bool {
        let Some(made) = query.moves.len().checked_sub(1) else { return false };
        // Two totals may agree by chance, so a second depth must agree as well.
        (query.depth..=query.depth + u32::from(answer.moves.is_none())).all(|depth| {
            let mut answer = |query: &Query| Some(self.try_compare(&query.at_depth(depth))?.answer);
            answer(&query.prefix(made)).is_some_and(|unmoved| Some(unmoved) == answer(query))
        })
    }

    /// A wrong count inside a query that crashed, or else the failure of the smallest query. Mostly
    /// an illegal move has let a king be captured, and one ply sooner the engine lives to list it.
    pub(super) fn follow_crash(
        &mut self,
        query: &Query,
        failure: NoAnswer,
    ) -> Result<Comparison, NoAnswer> {
        let smaller = |(query, failure): &(Query, NoAnswer)| {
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
            shallower.chain(shorter).chain(by_fen).chain(by_moves).collect()
        };
        let mut wrong = None;
        let fails = |_: &_, query: Query| {
            match wrong.is_none().then(|| self.compare(&query))? {
                Ok(comparison) => wrong = comparison.is_open.then_some(comparison),
                Err(failure @ NoAnswer::Failed { .. }) => return Some((query, failure)),
                Err(_) => {}
            }
            None
        };
        let (_, failure) = shrink((query.clone(), failure), smaller, fails);
        wrong.ok_or(failure)
    }
}
