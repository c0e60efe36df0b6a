//! All that can be said of some evidence.

use super::bug::Mistakes;
use super::checked::Checked;
use super::confidence::Confidence;
use super::diagnose::{Candidate, Diagnosis, Inquiry, MAX_BUGS};
use super::witness::{Parting, Witness, part};
use crate::count::{Monitor, PerftError};
use crate::text::evidence::{Observation, Truth};
use crate::text::order::Order;

/// A right count is worked out for a tree this many times as large as those that are played out,
/// and always for one of this size: the start position at depth 8 takes about two seconds.
const COUNTED_PER_PLAYED: u128 = 500;
const ALWAYS_COUNTED: u128 = 100_000_000_000;
/// How many of the likeliest candidates one position is to tell apart.
const MAX_PARTED: usize = 8;
/// A weak fit that is so many times less likely than the first is not among them.
const LONG_ODDS: f64 = 20.0;

/// Evidence whose right counts are known.
#[derive(Default)]
pub struct Evidence {
    /// In the order in which it was given.
    pub checked: Vec<Checked>,
    /// What would take too long to count.
    pub too_large: Vec<Observation>,
}

impl Evidence {
    /// The limit on the nodes that are counted, given that on those that are played out.
    pub fn most_counted(max_nodes: u128) -> u128 {
        max_nodes.saturating_mul(COUNTED_PER_PLAYED).max(ALWAYS_COUNTED)
    }

    /// Sorts the observations by their size, without counting any large one.
    pub fn sort(
        observations: Vec<Observation>,
        max_nodes: u128,
        truth: &Truth<'_>,
    ) -> [Vec<Observation>; 2] {
        // A divide or the statistics take some times longer than the nodes alone.
        let cost = |it: &Observation| {
            let is_plain = it.moves.is_empty() && it.statistics.is_empty();
            truth.size(&it.root.position(), it.depth) * if is_plain { 1.0 } else { 10.0 }
        };
        let mut costs: Vec<_> = observations.iter().map(cost).collect();
        costs.order_by(f64::total_cmp);
        let sums = costs.iter().scan(0.0, |sum, &cost| {
            *sum += cost;
            Some((*sum, cost))
        });
        let dearest = sums.take_while(|it| it.0 <= Evidence::most_counted(max_nodes) as f64).last();
        let (small, large) =
            observations.into_iter().partition(|it| dearest.is_some_and(|most| cost(it) <= most.1));
        [small, large]
    }

    pub fn check(
        observations: Vec<Observation>,
        max_nodes: u128,
        truth: &Truth<'_>,
    ) -> Result<Evidence, PerftError> {
        let [small, too_large] = Evidence::sort(observations, max_nodes, truth);
        let checked =
            small.into_iter().map(|it| Checked::new(it, truth)).collect::<Result<_, _>>()?;
        Ok(Evidence { checked, too_large })
    }

    pub fn inquiry<'a>(
        &'a self,
        max_nodes: u128,
        truth: &'a Truth<'a>,
        monitor: &'a Monitor,
    ) -> Inquiry<'a> {
        Inquiry {
            evidence: &self.checked,
            known: Mistakes::NONE,
            max_bugs: MAX_BUGS,
            max_nodes,
            threads: truth.counter.settings().threads,
            truth,
            monitor,
        }
    }
}

impl Inquiry<'_> {
    /// The diagnosis, and a count that would confirm one candidate and refute the others.
    pub fn examine(&self) -> Result<(Diagnosis, Option<Witness>), PerftError> {
        let mut diagnosis = self.run()?;
        let least =
            diagnosis.candidates.first().map_or(0.0, |it| it.mistakes.likelihood() / LONG_ODDS);
        let is_contender = |it: &&Candidate| {
            it.confidence() > Confidence::Weak || it.mistakes.likelihood() > least
        };
        let contenders = diagnosis.candidates.iter().take(MAX_PARTED).take_while(is_contender);
        let likeliest: Vec<_> = contenders.map(|it| it.mistakes).collect();
        diagnosis.further = diagnosis.candidates.split_off(likeliest.len());
        let wrong = self.evidence.iter().filter(|it| it.is_wrong()).take(3);
        let seeds: Vec<_> = wrong.map(|it| &it.observation.root).collect();
        let Some(Parting { mut witness, twins }) = part(&likeliest, &seeds, self.threads) else {
            return Ok((diagnosis, None));
        };
        // Two names for one behaviour, like `kings-touch` and `pseudo-legal:by-king`, are one candidate.
        for (at, first) in
            twins.into_iter().enumerate().rev().filter_map(|(at, twin)| Some((at, twin?)))
        {
            let Candidate { mistakes, .. } = diagnosis.candidates.remove(at);
            diagnosis.candidates[first].alike.insert(0, mistakes);
            witness.counts.remove(at);
        }
        Ok((diagnosis, Some(witness)))
    }
}
