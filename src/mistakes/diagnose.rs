//! Which mistakes give exactly the count that an engine printed.

use super::{Census, Mistake, Mistakes, Stage};
use crate::chess::Position;
use crate::count::{Monitor, PerftError, for_each_index};
use crate::mailbox::Board;
use crate::perft::Counter;
use std::sync::OnceLock;

/// A wrong count, and how hard to look for its cause.
pub struct Inquiry<'a> {
    pub position: &'a Position,
    pub depth: u32,
    pub printed: i128,
    /// The limit on the size of the tree times the number of rule sets that it is counted under.
    pub max_nodes: u128,
    pub threads: usize,
    pub counter: &'a Counter,
    pub monitor: &'a Monitor,
}

pub struct Diagnosis {
    pub expected: u128,
    /// The likeliest first.
    pub candidates: Vec<Mistakes>,
    /// How many single mistakes or pairs the limit left untried.
    pub untried: usize,
}

impl Inquiry<'_> {
    /// Tries mistakes in the perft loop, then single ones in the rules, then pairs, and stops at
    /// the first kind that fits.
    pub fn run(&self) -> Result<Diagnosis, PerftError> {
        let expected = self.counter.count(self.position, self.depth, self.monitor)?;
        let mut diagnosis = Diagnosis { expected, candidates: Vec::new(), untried: 0 };
        if i128::try_from(expected) == Ok(self.printed) {
            return Ok(diagnosis);
        }
        let (loop_mistakes, rules): (Vec<_>, Vec<_>) =
            Mistake::ALL.iter().partition(|mistake| mistake.stage() == Stage::Count);
        let singles =
            |mistakes: &[Mistake]| mistakes.iter().copied().map(Mistakes::from).collect::<Vec<_>>();
        let fast = |depth| Census::without_mates(self.counter, self.position, depth, self.monitor);

        for mistake in
            singles(&loop_mistakes).into_iter().filter(|mistake| mistake.are_arithmetic())
        {
            // A deeper tree costs far more, and cannot be the answer to a number this close.
            let is_futile = mistake.depth(self.depth) > self.depth
                && expected > 1_000_000
                && self.printed.unsigned_abs() < 2 * expected;
            if !is_futile && mistake.explains(fast(mistake.depth(self.depth))?, self.printed) {
                diagnosis.candidates.push(mistake);
            }
        }
        if !diagnosis.candidates.is_empty() {
            return Ok(diagnosis);
        }

        // Those loop mistakes that leave the depth alone can all be read off one census.
        let loop_mistakes: Vec<_> = loop_mistakes
            .into_iter()
            .filter(|&mistake| Mistakes::from(mistake).depth(1) == 1)
            .collect();
        let mut allowance = usize::try_from(self.max_nodes / expected.max(1)).unwrap_or(usize::MAX);
        let mut play = |sets: Vec<Mistakes>, diagnosis: &mut Diagnosis| {
            let affordable = sets.len().min(allowance);
            (allowance, diagnosis.untried) =
                (allowance - affordable, diagnosis.untried + sets.len() - affordable);
            self.play_out(&sets[..affordable])
        };
        let trees = play([vec![Mistakes::default()], singles(&rules)].concat(), &mut diagnosis)?;
        let truth = trees.first().map_or(fast(self.depth)?, |tree| tree.1);
        let flawed = trees.get(1..).unwrap_or_default();

        let mut tried: Vec<_> =
            singles(&loop_mistakes).into_iter().map(|mistake| (mistake, truth)).collect();
        tried.extend(flawed);
        diagnosis.candidates = self.fitting(tried);
        if !diagnosis.candidates.is_empty() {
            return Ok(diagnosis);
        }

        let mut tried: Vec<_> =
            pairs(&loop_mistakes).map(|(&a, &b)| (Mistakes::from_iter([a, b]), truth)).collect();
        for &(rule, census) in flawed {
            tried.extend(
                loop_mistakes
                    .iter()
                    .map(|&mistake| (rule.iter().chain([mistake]).collect(), census)),
            );
        }
        // Two mistakes that never come up alone do not come up together. The rest roughly add up,
        // so if the limit cuts the list short, the nearest sums have had their turn.
        let error = |census| Mistakes::default().total(census) - Mistakes::default().total(truth);
        let wanted = self.printed.saturating_sub(Mistakes::default().total(truth));
        let mut active: Vec<_> =
            pairs(flawed).filter(|(a, b)| a.1 != truth || b.1 != truth).collect();
        active.sort_by_cached_key(|(a, b)| (error(a.1) + error(b.1)).abs_diff(wanted));
        tried.extend(play(
            active.iter().map(|(a, b)| a.0.iter().chain(b.0.iter()).collect()).collect(),
            &mut diagnosis,
        )?);
        diagnosis.candidates = self.fitting(tried);
        Ok(diagnosis)
    }

    fn fitting(&self, tried: Vec<(Mistakes, Census)>) -> Vec<Mistakes> {
        tried
            .into_iter()
            .filter(|(mistakes, census)| mistakes.explains(*census, self.printed))
            .map(|fit| fit.0)
            .collect()
    }

    /// Counts the tree under each set of rules, one to a thread.
    fn play_out(&self, sets: &[Mistakes]) -> Result<Vec<(Mistakes, Census)>, PerftError> {
        let (board, results) = (Board::from(self.position), vec![OnceLock::new(); sets.len()]);
        self.monitor.begin(sets.len() as u64);
        for_each_index(sets.len(), self.threads, |index| {
            let census = sets[index].census(&board, self.depth, self.monitor)?;
            results[index].get_or_init(|| (sets[index], census));
            self.monitor.advance(1);
            Ok(())
        })?;
        Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().enumerate().flat_map(|(index, a)| items[index + 1..].iter().map(move |b| (a, b)))
}
