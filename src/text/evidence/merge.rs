//! Joins what a text says about one count in several places.

use super::ledger::{Doubt, Leftover, Unused};
use super::observation::Observation;
use super::reading::Reading;
use super::truth::Truth;
use crate::chess::text::Uci;
use crate::perft::stats::Stats;
use crate::text::order::Order;
use crate::text::{Bundled, Check};

impl Reading {
    /// With one observation for each position and depth. Where there are two answers and one is
    /// right, that one is taken for another program's.
    pub fn merged(mut self, truth: &Truth<'_>) -> Reading {
        let mut merged: Vec<Observation> = Vec::new();
        for mut new in std::mem::take(&mut self.observations) {
            self.doubts.extend(of_other_position(&new, truth));
            let rows = Vec::from_iter(
                merged.iter().filter(|it| it.root == new.root).filter_map(|it| it.total),
            );
            let sum = rows.iter().copied().fold(0, i128::saturating_add);
            let Some(old) =
                merged.iter_mut().find(|it| it.depth == new.depth && it.root == new.root)
            else {
                merged.push(new);
                continue;
            };
            if old.absorb(&new) {
                continue;
            }
            // Below a table, a total with no depth may be the sum of its rows, with the root or without.
            let is_sum = new.is_depth_inferred
                && !old.is_depth_inferred
                && rows.len() > 1
                && new.moves.is_empty()
                && new.total.is_some_and(|it| it.abs_diff(sum) <= 1);
            let has_same_nodes = new.nodes() == old.nodes() && new.moves == old.moves;
            let is_right = if has_same_nodes { has_right_statistics } else { has_right_nodes };
            if !is_sum && is_right(old, truth) {
                std::mem::swap(old, &mut new);
            } else if !is_sum && !is_right(&new, truth) {
                let reason = format!(
                    "gives another answer than line {} for the same position and depth; leave only one",
                    old.lines.start + 1
                );
                self.doubts.push(Doubt { line: new.lines.start, reason });
            }
            let value = Some(new.nodes().unwrap_or_else(|| new.sum()));
            self.unused.push(Unused {
                line: new.lines.end.saturating_sub(1),
                value,
                kind: Leftover::Other,
            });
            self.left_out.extend(new.lines.filter(|line| !old.lines.contains(line)));
        }
        self.unused.order_by_key(|it| it.line);
        self.left_out.order_by(Ord::cmp);
        self.left_out.dedup();
        Reading { observations: merged, ..self }
    }
}

/// A wrong total that is right for a standard position was most likely counted from there.
fn of_other_position(it: &Observation, truth: &Truth<'_>) -> Option<Doubt> {
    let total = it
        .total
        .filter(|&total| total > 100 && it.moves.is_empty() && !has_right_nodes(it, truth))?;
    let is_its_count = |check: &Check| {
        check.nodes as i128 == total && (it.is_depth_inferred || check.depth == it.depth)
    };
    let case = Bundled::STANDARD
        .cases(None)
        .into_iter()
        .find(|case| case.checks.iter().any(is_its_count))?;
    let reason = format!("has a right count of {}; put its position before it", case.position);
    (case.position.pack() != it.root.position().pack())
        .then_some(Doubt { line: it.lines.start, reason })
}

fn has_right_nodes(observation: &Observation, truth: &Truth<'_>) -> bool {
    let (position, depth) = (observation.root.position(), observation.depth);
    let share =
        |mv| (Uci::from(mv), truth.size(&position.after(mv), depth.saturating_sub(1)) as i128);
    let ours = || position.legal_moves().into_iter().map(share).collect::<Vec<_>>();
    observation.total.is_none_or(|total| total as f64 == truth.size(&position, depth))
        && (observation.moves.is_empty() || observation.off_moves(&ours()).is_empty())
}

fn has_right_statistics(observation: &Observation, truth: &Truth<'_>) -> bool {
    let (position, depth) = (observation.root.position(), observation.depth);
    let is_right =
        |stats: Stats| observation.statistics.iter().all(|it| stats[it.0] as i128 == it.1);
    truth.size(&position, depth) < 1e10 && truth.statistics(&position, depth).is_ok_and(is_right)
}
