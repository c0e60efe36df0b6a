//! A line for the user's tests. It is offered only if the engine has been seen to fail it.

use super::{Debugger, Finding, NoAnswer, Query};
use crate::count::Monitor;
use crate::mistakes::Stage;
use crate::text::{Check, epd_line};

/// A missing and an extra move cancel, so the line may have to go this much deeper than the query.
const MOST_DEEPER: u32 = 3;
/// It does not go deeper for that than this many nodes.
const MOST_NODES: u128 = 1_000_000;

impl Debugger<'_> {
    pub(super) fn write_suite_lines(&mut self, finding: &mut Finding) {
        // A suite plays moves only if its line has them, which a fault in make does not need.
        let needs_moves = !self.abilities.takes_fen
            || (matches!(finding.stage, Stage::Position | Stage::Unknown)
                && !finding.is_wrong_in_tree);
        let mut line = |query: &Query| {
            let tree = Query::by_fen(&query.position, query.moves.len() as u32 + query.depth);
            let by_fen = (!needs_moves).then(|| self.failing_line(&tree, &finding.steps)).flatten();
            by_fen.or_else(|| self.failing_line(query, &finding.steps))
        };
        let small = finding.shrunk.as_ref().and_then(|shrunk| line(&shrunk.query));
        finding.suite_line = line(&finding.smallest().query).or(small.clone());
        // A person is not asked for one more count, so a larger one that they gave has to do.
        if finding.suite_line.is_none() && self.abilities.is_person {
            let mut steps = finding.steps.iter().rev();
            finding.suite_line = steps.find_map(|it| self.failing_line(&it.query, &finding.steps));
        }
        finding.small_suite_line = small.or(finding.suite_line.clone());
    }

    /// The right counts, down to the first total that the engine gets wrong.
    fn failing_line(&mut self, query: &Query, heard: &[super::Comparison]) -> Option<String> {
        let (target, mut checks) = (query.target(), Vec::new());
        for depth in 1..=query.depth + MOST_DEEPER {
            let nodes = self.counter.count(&target, depth, &Monitor::default()).ok()?;
            checks.push(Check { depth, nodes });
            let asked = query.at_depth(depth);
            let is_wrong = if depth < query.depth
                || (depth == 1 && !self.abilities.counts_depth_one)
            {
                false
            } else if let Some(known) =
                heard.iter().find(|it| it.query == asked && self.abilities.is_person)
            {
                known.surplus() != 0
            } else if self.abilities.is_person {
                false
            } else if nodes > MOST_NODES && depth > query.depth {
                return None;
            } else {
                self.compare(&asked)
                    .map_or_else(|it| matches!(it, NoAnswer::Failed { .. }), |it| it.surplus() != 0)
            };
            if is_wrong {
                return Some(epd_line(&query.position_text(), &checks));
            }
        }
        None
    }
}
