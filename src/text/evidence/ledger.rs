//! Every number of a text, until it is used.

use super::figure::{Figure, MAX_PERFT_DEPTH};
use super::observation::Observation;
use super::truth::ratio;
use crate::text::vocabulary::Meaning::*;

/// Within this ratio of a count, a number may be another answer to the same query.
const ALIKE: f64 = 2.5;
/// Smaller numbers are alike by chance.
const MIN_ALIKE: i128 = 100;

/// Why a text cannot be trusted to mean what it was read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {} {reason}", line + 1)]
pub struct Doubt {
    pub line: usize,
    pub reason: String,
}

/// A number that no observation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unused {
    /// Counted from 0.
    pub line: usize,
    /// `None` if it is no whole number.
    pub value: Option<i128>,
    pub kind: Leftover,
}

/// What an unused number could be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    /// A time, a speed or the like, by its label.
    Measure,
    /// Nothing says what it is, and nothing suggests a count.
    Other,
    Count,
    /// A depth that has no count, or that may be the true one of a count whose depth was inferred.
    Depth,
}

#[derive(Default)]
pub struct Ledger {
    pub doubts: Vec<Doubt>,
    /// For each line, its figures that are not yet used.
    lines: Vec<Vec<Figure>>,
}

impl Ledger {
    pub fn doubt(&mut self, line: usize, reason: impl ToString) {
        self.doubts.push(Doubt { line, reason: reason.to_string() });
    }

    pub fn enter(&mut self, line: usize, figures: &[Figure]) {
        self.lines.resize(self.lines.len().max(line + 1), Vec::new());
        self.lines[line].extend(figures);
    }

    pub fn strike(&mut self, line: usize, value: i128) {
        if let Some(figures) = self.lines.get_mut(line) {
            figures.retain(|it| it.value != Some(value));
        }
    }

    pub fn unused(&self, observations: &[Observation]) -> Vec<Unused> {
        let mut unused = Vec::new();
        for (line, figures) in self.lines.iter().enumerate() {
            for &figure in figures {
                let kind = Leftover::of(figure, line, observations);
                unused.extend(kind.map(|kind| Unused { line, value: figure.value, kind }));
            }
        }
        unused
    }
}

impl Leftover {
    /// `None` if the figure only repeats what an observation holds.
    fn of(Figure { meaning, value }: Figure, line: usize, all: &[Observation]) -> Option<Leftover> {
        let value = match (meaning, value) {
            (Nodes | Leaves | Statistic(_), None) => return Some(Leftover::Count),
            (Measure, _) | (_, None) => return Some(Leftover::Measure),
            (_, Some(value)) => value,
        };
        let divide = all.iter().find(|it| it.lines.contains(&line) && !it.moves.is_empty());
        // A move's line may give the depth of its divide, or that below the move.
        let is_its_depth =
            |it: &Observation| matches!(i128::from(it.depth).saturating_sub(value), 0 | 1);
        // The total shows which numbers among the moves are counts.
        let is_accounted_for = |it: &Observation| {
            line + 1 < it.lines.end
                && [0, value].iter().any(|&more| it.total == it.sum().checked_add(more))
        };
        let repeats = |it: &Observation| {
            it.nodes() == Some(value) || (value > 0 && it.moves.len() as i128 == value)
        };
        let is_alike = |it: &Observation| {
            let mut counts = it.moves.iter().map(|it| it.1).chain(it.nodes());
            value >= MIN_ALIKE && counts.any(|count| ratio(count as f64, value as f64) < ALIKE)
        };
        let inferred = || all.iter().filter(|it| it.is_depth_inferred);
        let may_be_depth = (1..=MAX_PERFT_DEPTH).contains(&value)
            && inferred().next().is_some()
            && inferred().all(|it| i128::from(it.depth) != value);
        Some(match meaning {
            Depth if divide.is_some_and(is_its_depth) => return None,
            Depth => Leftover::Depth,
            Bare | Unknown | Nodes | Leaves | Expected if all.iter().any(repeats) => return None,
            _ if divide.is_some_and(is_accounted_for) => Leftover::Other,
            Statistic(_) => Leftover::Count,
            Expected => Leftover::Other,
            _ if may_be_depth && divide.is_none() => Leftover::Depth,
            Unknown if !all.iter().any(is_alike) => Leftover::Other,
            _ => Leftover::Count,
        })
    }
}
