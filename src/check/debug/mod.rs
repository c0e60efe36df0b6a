//! From "the counts differ" to the rule that is broken.
//!
//! - `hunt` chooses what to ask until a count differs.
//! - `compare` holds one answer against ours.
//! - `descent` follows the difference down the tree.
//! - `suspects` holds the result against the catalogue.
//! - `infer` finds the wrong moves of an engine that prints only totals.
//! - `shrink` takes pieces off the board.
//! - `explain` puts it into words.

mod compare;
mod descent;
mod explain;
pub mod hunt;
mod infer;
mod paste;
mod shrink;
mod suspects;

pub use compare::{Comparison, Debugger, Differences};
pub use paste::Paste;

use super::catalogue::{Mistake, Stage};
use super::engine::Query;
use crate::chess::{Move, Position};
use crate::teach::Law;
use descent::Descent;

/// A fault, pinned down as far as it can be.
pub struct Finding {
    /// Where the counts first differed.
    pub first: Comparison,
    /// The moves from there to `position`.
    pub line: Vec<Move>,
    /// Where the move lists differ, or else the root of the smallest query that fails.
    pub position: Position,
    pub differences: Differences,
    /// The smallest query that fails.
    pub smallest: Comparison,
    /// The same with as few pieces as will do.
    pub shrunk: Option<Query>,
    pub stage: Stage,
    /// Whether the stage is only the likelier of make and unmake.
    pub is_undecided: bool,
    pub law: Option<Law>,
    pub mistakes: Vec<Mistake>,
    pub explanation: Vec<String>,
}

impl Debugger<'_> {
    /// Follows a difference to its cause. Trouble with the engine on the way only ends the search
    /// sooner, and is left in [`Debugger::trouble`].
    pub fn investigate(&mut self, first: Comparison) -> Finding {
        let observed = self.descend(first.clone());
        let smallest = observed.last.clone();
        let mistakes = self.suspects(&smallest);
        let shrunk = self.shrink(&smallest);
        let is_slip = mistakes.first().is_some_and(|mistake| mistake.stage() == Stage::Count);

        // An engine that prints no moves, or takes none, cannot show the last steps. A mistake
        // that counts just as it does can.
        let is_blind = smallest.answer.moves.is_none()
            || (!self.oracle.takes_moves() && smallest.query.depth > 1);
        let modelled = mistakes
            .first()
            .filter(|_| is_blind && !is_slip)
            .and_then(|&mistake| self.reenact(mistake, &observed));
        let Descent { line, mut last, refused } = modelled.unwrap_or(observed);
        if is_slip {
            last.differences = Differences::default();
        } else if last.answer.moves.is_none() && last.query.depth == 1 {
            last.differences = self.infer(&last, shrunk.as_ref());
        } else if last.differences.is_empty() && last.answer.moves.is_none() {
            last.differences.missing = refused;
        }

        let stage = if is_slip { Stage::Count } else { self.stage_of(&last) };
        let (law, mut explanation) =
            explain::explain(&last, stage, &mistakes, self.oracle.takes_moves());
        if stage == Stage::Generation && self.is_right_by_moves(&first.query.position, &line) {
            explanation.push(
                "Reached by moves, the same position is right, so look at how the FEN is read."
                    .to_owned(),
            );
        }
        if smallest.answer.moves.is_none() && !last.differences.is_empty() {
            explanation.push(
                "Your engine prints only totals, so the moves are inferred from them.".to_owned(),
            );
        }
        if !smallest.query.position.is_ordinary() {
            explanation.push(
                "This position cannot arise in play, so the fault may never show in a game."
                    .to_owned(),
            );
        }
        let is_undecided = matches!(stage, Stage::Make | Stage::Unmake)
            && last.query.depth > 1
            && !self.oracle.takes_moves();
        let (position, differences) = (last.position, last.differences);
        Finding {
            first,
            line,
            position,
            differences,
            smallest,
            shrunk,
            stage,
            is_undecided,
            law,
            mistakes,
            explanation,
        }
    }

    fn stage_of(&self, last: &Comparison) -> Stage {
        let are_moves_right = last.answer.moves.is_some() && last.differences.is_empty();
        if are_moves_right && (last.wrong_shares.is_empty() || last.query.depth == 1) {
            Stage::Count
        } else if last.query.depth == 1
            || (last.answer.moves.is_none() && !last.differences.is_empty())
        {
            if last.query.moves.is_empty() { Stage::Generation } else { Stage::Make }
        } else if !self.oracle.takes_moves() && are_moves_right && last.wrong_shares.len() <= 2 {
            // What a bad unmake leaves behind tends to spoil all the moves that follow.
            Stage::Make
        } else {
            Stage::Unmake
        }
    }

    fn is_right_by_moves(&mut self, root: &Position, line: &[Move]) -> bool {
        let query = Query {
            position: root.clone(),
            moves: line.iter().map(|&mv| self.spell(mv)).collect(),
            depth: 1,
        };
        let can_ask = !line.is_empty() && self.oracle.takes_moves() && !self.oracle.is_person();
        can_ask
            && self.try_compare(&query).is_some_and(|comparison| {
                comparison.answer.moves.is_some() && !comparison.differs()
            })
    }
}
