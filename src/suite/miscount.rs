//! A file whose counts are all wrong in one way: they belong to the next depth, or are added up.

use super::Suite;
use crate::perft::perft;
use crate::text::order::Order;
use crate::text::{Case, Check};
use std::fmt;

/// A position's first checks show how its file counts.
const CHECKS_OF_A_CASE: usize = 3;
/// Dearer checks are not looked at, and nor are any once so many nodes have been counted.
const MAX_NODES: u128 = 1_000_000_000;
/// Below this, a count may stay the same or fall from one depth to the next.
const FEW_NODES: u128 = 1000;

/// How a file's numbers relate to perft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Miscount {
    /// The true depth less the stated one.
    shift: i32,
    /// The first depth of a sum.
    summed_from: Option<usize>,
}

impl Miscount {
    /// The simplest first.
    const ALL: [Miscount; 8] = {
        const fn of(shift: i32, summed_from: Option<usize>) -> Miscount {
            Miscount { shift, summed_from }
        }
        [
            of(1, None),
            of(-1, None),
            of(0, Some(1)),
            of(0, Some(0)),
            of(1, Some(1)),
            of(1, Some(0)),
            of(-1, Some(1)),
            of(-1, Some(0)),
        ]
    };

    /// The one way that explains each check that is looked at. That ends at the first check or two
    /// of a sound file.
    pub fn of(suite: &Suite) -> Option<Miscount> {
        let mut cases: Vec<_> = suite.cases.iter().filter(|it| !it.checks.is_empty()).collect();
        cases.order_by_key(|case| case.checks[0].nodes);
        let checks = cases
            .iter()
            .flat_map(|&case| case.checks.iter().take(CHECKS_OF_A_CASE).map(move |it| (case, it)));
        let (mut left, mut seen, mut is_shown, mut spent) = (Miscount::ALL.to_vec(), 0, false, 0);
        for (case, check) in checks.filter(|it| it.1.nodes <= MAX_NODES) {
            let counts = counts_towards(case, check);
            left.retain(|it| it.count(check.depth, &counts) == Some(check.nodes));
            let right = counts.get(check.depth as usize);
            // To be one too high proves nothing.
            is_shown |= right.is_none_or(|right| right.abs_diff(check.nodes) > 1);
            (seen, spent) = (seen + 1, spent + check.nodes);
            if left.is_empty() || (seen > 1 && spent > MAX_NODES) {
                break;
            }
        }
        left.first().copied().filter(|_| is_shown && seen > 1)
    }

    fn count(self, depth: u32, counts: &[u128]) -> Option<u128> {
        let depth = depth.checked_add_signed(self.shift)? as usize;
        Some(counts.get(self.summed_from.unwrap_or(depth)..=depth)?.iter().sum())
    }
}

/// The true counts from depth 0, to one ply past the check or until they pass its number.
fn counts_towards(case: &Case, check: &Check) -> Vec<u128> {
    let mut counts = vec![1];
    for depth in 1..=(check.depth + 1).min(crate::count::MAX_DEPTH) {
        // A ply has some thirty times the nodes of the last, so one that is near is not followed.
        if counts.last().is_some_and(|&last| last > FEW_NODES && last > check.nodes / 2) {
            break;
        }
        counts.push(perft(&case.position, depth));
    }
    counts
}

impl fmt::Display for Miscount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = 3 + self.shift;
        match self.summed_from {
            None => write!(
                f,
                "its depths are all shifted by one: the count for depth 3 is that of depth {last}"
            ),
            Some(first) => {
                let shifted = if self.shift == 0 { "" } else { ", and shifted by one" };
                write!(
                    f,
                    "its counts are sums over the depths{shifted}: the count for depth 3 adds up depths {first} to {last}"
                )
            }
        }
    }
}
