//! Takes pieces off the board for as long as the fault stays.

use super::{Comparison, Debugger, Differences, Query};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, PieceKind, Setup, Square};

/// Some dozens of queries follow, so each must be small.
const MOST_NODES: u128 = 100_000;

impl Debugger<'_> {
    /// A query that fails in the same way, from which no single piece can be removed. `wrong` are
    /// the moves that it is about.
    pub(super) fn shrink(
        &mut self,
        failing: &Comparison,
        wrong: &Differences,
    ) -> Option<Comparison> {
        if self.abilities.is_person || !self.abilities.takes_fen || failing.expected > MOST_NODES {
            return None;
        }
        let mut smallest = failing.clone();
        let pieces = |it: &Comparison| {
            it.query.position.occupied() - it.query.position.by_kind(PieceKind::King)
        };
        // Most pieces have no part in a fault, so they go in batches, and then one by one.
        let mut batch = (pieces(failing).len() / 3).max(1);
        loop {
            let before: Vec<Square> = pieces(&smallest).into_iter().collect();
            for squares in before.chunks(batch) {
                let smaller = without(&smallest.query, squares.iter().copied().collect());
                let again = smaller.and_then(|query| self.try_compare(&query));
                if let Some(again) = again.filter(|again| is_same_fault(failing, wrong, again)) {
                    smallest = again;
                }
            }
            if batch == 1 && pieces(&smallest).len() == before.len() {
                return (smallest.query != failing.query).then_some(smallest);
            }
            batch = batch.div_ceil(3);
        }
    }
}

fn without(query: &Query, squares: Bitboard) -> Option<Query> {
    query.edited(|setup| squares.into_iter().for_each(|square| setup.set(square, None)))
}

impl Query {
    /// With a change to its FEN, if that leaves a fair position in which its moves are legal.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Setup)) -> Option<Query> {
        let mut setup = self.position.to_setup();
        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
        edit(&mut setup);
        setup.drop_impossible_rights();
        let position = setup.validate().ok().filter(|position| {
            position.is_fair() || (position.is_plausible() && !self.position.is_fair())
        })?;
        self.moves.iter().try_fold(Query::by_fen(&position, self.depth), |query, &mv| {
            let is_legal = Uci::from(mv).find(&query.target()) == Some(mv);
            is_legal.then(|| query.then(mv, self.depth))
        })
    }
}

/// An engine may have several faults, and removing a piece may uncover another.
fn is_same_fault(original: &Comparison, wrong: &Differences, again: &Comparison) -> bool {
    let is_alike = match wrong.all().next().filter(|_| original.answer.moves.is_some()) {
        Some(lead) if wrong.extra.is_empty() => {
            again.differences.all().any(|mv| mv == lead) && !again.differences.extra.contains(&lead)
        }
        Some(lead) => again.differences.extra.contains(&lead),
        None => again.differences.is_empty() && again.is_miscounted(),
    };
    // The total should be wrong too, or the position would be of less use in a suite.
    is_alike && (original.surplus() == 0 || again.surplus().signum() == original.surplus().signum())
}
