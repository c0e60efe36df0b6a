//! Joins what a text says about one count in several places.

use super::observation::{Doubt, Observation, Reading};
use super::truth::Truth;
use crate::chess::text::Uci;
use crate::text::{Bundled, Check};

impl Reading {
    /// With one observation for each position and depth. Where there are two answers and one is
    /// right, that one is taken for another program's.
    pub fn merged(mut self, truth: &Truth<'_>) -> Reading {
        // Beside firmer evidence, a small number with no depth is more likely a difference.
        let is_slight = |it: &Observation| {
            it.is_depth_inferred
                && it.moves.is_empty()
                && it.total.is_some_and(|it| it < 100)
                && !looks_right(it, truth)
        };
        if self.observations.iter().any(|it| !it.is_depth_inferred) {
            self.left_out.extend(
                self.observations.extract_if(.., |it| is_slight(it)).flat_map(|it| it.lines),
            );
        }
        let standard = Bundled::STANDARD.cases(None);
        for it in self.observations.iter().filter(|it| it.moves.is_empty() && it.total > Some(100))
        {
            let is_its_count = |check: &Check| {
                it.total == Some(check.nodes as i128)
                    && (it.is_depth_inferred || check.depth == it.depth)
            };
            if let Some(case) = standard.iter().find(|case| case.checks.iter().any(is_its_count))
                && !looks_right(it, truth)
            {
                let reason =
                    format!("has a right count of {}; put its position before it", case.position);
                self.doubts.extend(
                    (case.position.pack() != it.root.position().pack())
                        .then_some(Doubt { line: it.lines.start, reason }),
                );
            }
        }
        let mut merged: Vec<Observation> = Vec::new();
        for mut new in self.observations {
            let rows = merged.iter().filter(|it| it.root == new.root).filter_map(|it| it.total);
            let sum_of_rows = rows.fold(0, i128::saturating_add);
            let Some(old) =
                merged.iter_mut().find(|it| it.root == new.root && it.depth == new.depth)
            else {
                merged.push(new);
                continue;
            };
            if old.absorb(&new) {
                continue;
            }
            // A bare total below a table is mostly the sum of its rows.
            let is_aside = new.is_depth_inferred
                && new.moves.is_empty()
                && new.statistics.is_empty()
                && !old.is_depth_inferred
                && (new.total.is_some_and(|it| it.abs_diff(sum_of_rows) <= 1)
                    || !looks_right(old, truth));
            let has_same_nodes = new.nodes() == old.nodes() && new.moves == old.moves;
            let is_right = |it: &Observation| {
                if has_same_nodes {
                    has_right_statistics(it, truth)
                } else {
                    looks_right(it, truth)
                }
            };
            if !is_aside && is_right(old) {
                std::mem::swap(old, &mut new);
            } else if !is_aside && !is_right(&new) {
                let reason = format!(
                    "gives another answer than line {} for the same position and depth; leave only one",
                    old.lines.start + 1
                );
                self.doubts.push(Doubt { line: new.lines.start, reason });
            }
            self.left_out.extend(new.lines.filter(|line| !old.lines.contains(line)));
        }
        self.left_out.sort_by(Ord::cmp);
        self.left_out.dedup();
        Reading { observations: merged, ..self }
    }
}

impl Observation {
    /// Adds what another says about the same count, unless the two disagree.
    pub fn absorb(&mut self, other: &Observation) -> bool {
        let sorted = |it: &Observation| {
            let mut moves: Vec<(Uci, i128)> = it.moves.clone();
            moves.sort_by(Ord::cmp);
            moves
        };
        let clashes =
            |new: &(_, i128)| self.statistics.iter().any(|it| it.0 == new.0 && it.1 != new.1);
        let is_other = self.nodes().zip(other.nodes()).is_some_and(|(a, b)| a != b)
            || (!self.moves.is_empty() && !other.moves.is_empty() && sorted(self) != sorted(other))
            || other.statistics.iter().any(clashes);
        if is_other {
            return false;
        }
        if self.moves.is_empty() {
            (self.moves, self.is_whole) = (other.moves.clone(), other.is_whole);
        }
        self.total = self.total.or(other.total);
        self.is_whole |= !self.moves.is_empty() && self.total == Some(self.sum());
        let news: Vec<_> =
            other.statistics.iter().filter(|it| !self.statistics.contains(it)).copied().collect();
        self.statistics.extend(news);
        self.is_depth_inferred &= other.is_depth_inferred;
        self.lines = self.lines.start.min(other.lines.start)..self.lines.end.max(other.lines.end);
        true
    }
}

/// Whether its total and its lines are right.
fn looks_right(observation: &Observation, truth: &Truth<'_>) -> bool {
    let (position, depth) = (observation.root.position(), observation.depth);
    let share =
        |mv| (Uci::from(mv), truth.size(&position.after(mv), depth.saturating_sub(1)) as i128);
    let ours = || position.legal_moves().into_iter().map(share).collect::<Vec<_>>();
    observation.total.is_none_or(|total| total as f64 == truth.size(&position, depth))
        && (observation.moves.is_empty() || observation.off_moves(&ours()).is_empty())
}

fn has_right_statistics(observation: &Observation, truth: &Truth<'_>) -> bool {
    let (position, depth) = (observation.root.position(), observation.depth);
    let stats = (truth.size(&position, depth) < 1e10)
        .then(|| truth.statistics(&position, depth).ok())
        .flatten();
    stats.is_some_and(|stats| observation.statistics.iter().all(|it| stats[it.0] as i128 == it.1))
}
