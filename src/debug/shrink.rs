//! Takes pieces off the board for as long as the fault stays.

use super::{Comparison, Debugger, EngineMove, Query};
use crate::chess::text::Uci;
use crate::chess::{PieceKind, Square};

/// Some dozens of queries follow, so each must be small.
const MOST_NODES: u128 = 100_000;

impl Debugger<'_> {
    /// A query that fails in the same way, from which no single piece can be removed.
    pub(super) fn shrink(&mut self, failing: &Comparison) -> Option<Query> {
        if self.source.is_person() || failing.expected > MOST_NODES {
            return None;
        }
        let mut query = failing.query.clone();
        loop {
            let before = query.position.occupied();
            for square in before - query.position.by_kind(PieceKind::King) {
                if let Some(smaller) = without(&query, square)
                    && self.failing(&smaller).is_some_and(|again| is_same_fault(failing, &again))
                {
                    query = smaller;
                }
            }
            if query.position.occupied() == before {
                return (query != failing.query).then_some(query);
            }
        }
    }
}

/// The query without one piece, if that leaves an ordinary position in which its moves are legal.
fn without(query: &Query, square: Square) -> Option<Query> {
    let mut setup = query.position.to_setup();
    setup.set(square, None);
    setup.drop_impossible_rights();
    (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
    let position = setup.validate().ok().filter(|position| {
        position.is_ordinary() || (position.is_plausible() && !query.position.is_ordinary())
    })?;
    let mut smaller = Query::by_fen(&position, query.depth);
    for step in &query.moves {
        let mv = Uci::from(step.mv).find(&smaller.target()).filter(|&mv| mv == step.mv)?;
        smaller.moves.push(EngineMove { mv, ..*step });
    }
    Some(smaller)
}

/// An engine may have several faults, and removing a piece may uncover another.
fn is_same_fault(original: &Comparison, again: &Comparison) -> bool {
    let shares_a_move =
        original.differences.all().any(|mv| again.differences.all().any(|other| other == mv));
    let is_alike =
        if original.differences.is_empty() { again.differences.is_empty() } else { shares_a_move };
    // The total must be wrong too, or the position would be of no use in a suite.
    is_alike && again.surplus().signum() == original.surplus().signum()
}
