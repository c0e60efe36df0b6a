//! A line for the user's tests. It is offered only if the engine has been seen to fail it.

use super::part::Part;
use super::{Debugger, Finding, NoAnswer, Query};
use crate::count::Monitor;
use crate::text::{Check, epd_line};

/// A missing and an extra move cancel, so the line may have to go this much deeper than the query.
const MAX_DEEPER: u32 = 3;
/// It does not go deeper for that than this many nodes.
const MAX_NODES: u128 = 1_000_000;

impl Debugger<'_> {
    pub(super) fn write_suite_lines(&mut self, finding: &mut Finding) {
        // A suite plays moves only if its line has them, which a fault in make does not need.
        let needs_moves = !self.abilities.takes_fen || finding.parts().has(Part::MoveReader);
        let mut line = |query: &Query| {
            let tree = Query::by_fen(&query.position, query.moves.len() as u32 + query.depth);
            let by_fen = (!needs_moves).then(|| self.failing_line(&tree)).flatten();
            by_fen.or_else(|| self.failing_line(query))
        };
        let small = line(&finding.small.query);
        // A person is not asked for one more count, so a larger one that they gave may have to do.
        let mut steps = finding.descent.steps.iter().chain([&finding.descent.last]).rev();
        finding.suite_line = steps.find_map(|it| line(&it.query)).or(small.clone());
        finding.small_suite_line = small.or(finding.suite_line.clone());
    }

    /// The right counts, down to the first total that the engine gets wrong.
    fn failing_line(&mut self, query: &Query) -> Option<String> {
        let (target, mut checks) = (query.target(), Vec::new());
        for depth in 1..=query.depth + MAX_DEEPER {
            let asked = query.at_depth(depth);
            let is_large = |it: &Check| it.nodes > MAX_NODES / 10;
            if !self.has_answered(&asked)
                && depth > query.depth
                && checks.last().is_some_and(is_large)
            {
                return None;
            }
            let nodes = self.counter.count(&target, depth, &Monitor::default()).ok()?;
            checks.push(Check { depth, nodes });
            let can_ask = depth >= query.depth
                && (depth > 1 || self.abilities.counts_depth_one)
                && (!self.abilities.is_person || self.has_answered(&asked));
            let fails = |it: NoAnswer| matches!(it, NoAnswer::Failed { .. });
            if can_ask && self.compare(&asked).map_or_else(fails, |it| it.error() != 0) {
                return Some(epd_line(&query.position_text(), &checks));
            }
        }
        None
    }
}
