//! From "the counts differ" to the rule that is broken.
//!
//! - `source` is whatever answers a `query`, and `paste` is a person in that role.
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
mod hunt;
mod infer;
mod paste;
mod query;
mod shrink;
mod source;
mod suspects;

pub use compare::{Comparison, Debugger, Differences};
pub use hunt::{Agreement, Hunt};
pub use paste::Paste;
pub use query::{EngineMove, Query};
pub use source::{NoAnswer, Objection, PerftSource};

use crate::chess::{Move, Position};
use crate::mistakes::{Mistake, Stage};
use crate::reasons::Rule;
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
    pub rule: Option<Rule>,
    pub mistakes: Vec<Mistake>,
    pub explanation: Vec<String>,
}

impl Debugger<'_> {
    /// Follows a difference to its cause. A failure of the engine on the way only ends the search
    /// sooner, and is left in [`Debugger::failure`].
    pub fn investigate(&mut self, first: Comparison) -> Finding {
        let observed = self.descend(first.clone());
        let smallest = observed.last.clone();
        let mistakes = self.suspects(&smallest);
        let shrunk = self.shrink(&smallest);
        let is_in_loop = mistakes.first().is_some_and(|mistake| mistake.stage() == Stage::Count);

        // An engine that prints no moves, or takes none, cannot show the last steps. A mistake
        // that counts just as it does can.
        let is_blind = smallest.answer.moves.is_none()
            || (!self.source.takes_moves() && smallest.query.depth > 1);
        let modelled = mistakes
            .first()
            .filter(|_| is_blind && !is_in_loop)
            .and_then(|&mistake| self.reenact(mistake, &observed));
        let Descent { line, mut last, refused } = modelled.unwrap_or(observed);
        if is_in_loop {
            last.differences = Differences::default();
        } else if last.answer.moves.is_none() && last.query.depth == 1 {
            last.differences = self.infer(&last, shrunk.as_ref());
        } else if last.differences.is_empty() && last.answer.moves.is_none() {
            last.differences.missing = refused;
        }

        let stage = if is_in_loop { Stage::Count } else { self.stage_of(&last) };
        let (rule, mut explanation) =
            explain::explain(&last, stage, &mistakes, self.source.takes_moves());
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
            && !self.source.takes_moves();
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
            rule,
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
        } else if !self.source.takes_moves() && are_moves_right && last.wrong_shares.len() <= 2 {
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
        let can_ask = !line.is_empty() && self.source.takes_moves() && !self.source.is_person();
        can_ask
            && self.try_compare(&query).is_some_and(|comparison| {
                comparison.answer.moves.is_some() && !comparison.differs()
            })
    }
}
