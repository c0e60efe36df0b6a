//! Which bug, added to some others, gives the node counts of one observation.
//!
//! A narrower reach has only a part of the effect. So once a reach falls short of the user's error,
//! or errs the other way, nothing narrower is played.

use super::Stage;
use super::bug::{Bug, Mistakes};
use super::catalogue::Mistake;
use super::census::Subtrees;
use super::lattice::MAX_LIMITS;
use super::reach::{Aspect, Reach};
use super::tree::{Effort, GaveUp};
use super::trial::{Means, Trial};
use crate::count::{PerftError, map_on_threads};
use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

/// The budget is looked at after so many replays, whatever the number of threads.
const WAVE: usize = 16;
/// A bug that cannot fit alone is still played for this much work, since it may be half of a pair.
const FOR_PAIRS: u64 = 60_000;

/// A bug with limits may take one part in so many of the budget, in the first round and the second.
const SHORT: u64 = 100;
const LONG: u64 = 10;
/// A mistake that both adds and removes lines is given up once its error is so many times too large.
const CANCELLING: u128 = 30;

/// A gross mistake is played only in a tree up to this size. Nobody gets further with one.
const SMALL_TREE: u128 = 500_000;

pub struct Search<'a> {
    pub means: &'a Means<'a>,
    /// The most work of all replays together.
    pub budget: u64,
}

#[derive(Default)]
pub struct Found {
    pub fitting: Vec<Mistakes>,
    /// Those that put some wrong counts right, or most of a large error. The best comes first.
    pub promising: Vec<Mistakes>,
}

/// One bug, played to the end.
struct Played {
    bug: Bug,
    subtrees: Subtrees,
    /// What it adds to the count.
    error: i128,
}

impl Search<'_> {
    /// Runs a replay for each item as long as the budget lasts.
    pub fn each<I: Sync, R: Send + Sync>(
        &self,
        items: &[I],
        replay: impl Fn(&I) -> Result<R, PerftError> + Sync,
    ) -> Result<Vec<R>, PerftError> {
        let (mut results, Means { monitor, work, threads, .. }) = (Vec::new(), self.means);
        for wave in items.chunks(WAVE).take_while(|_| work.load(Relaxed) < self.budget) {
            monitor.check()?;
            results.extend(map_on_threads(wave, *threads, &replay));
            monitor.begin(self.budget);
            monitor.advance(work.load(Relaxed));
        }
        self.means.leave_untried(items.len() - results.len());
        results.into_iter().collect()
    }

    /// `base` with one more bug, or if `base` is empty, also with two.
    pub fn extend(&self, base: Mistakes, trial: &Trial<'_>) -> Result<Found, PerftError> {
        let Ok(before) = trial.subtrees(&base, self.means.effort)? else {
            return Ok(Found::default());
        };
        let (wanted, misfits) =
            (trial.shortfall(&base, &before), base.misfits(&before, trial.observation));
        let played = self.play_all(base, &before, wanted, trial)?;
        let (mut found, mut steps) = (Found::default(), Vec::new());
        for Played { bug, subtrees, error } in &played {
            let (mistakes, is_wide) = (base.with(*bug), bug.limits() < 2);
            let left = mistakes.misfits(subtrees, trial.observation);
            let is_far_nearer = error.abs_diff(wanted) < wanted.unsigned_abs() / 4;
            if left == 0 {
                found.fitting.push(mistakes);
            } else if (is_wide && left < misfits) || (!bug.mistake.breaks_rules() && is_far_nearer)
            {
                steps.push((left, mistakes));
            }
        }
        if base == Mistakes::NONE {
            // Two whole mistakes are likelier than the narrow ones that may have used the budget up.
            let more = Search { budget: self.budget + self.budget / 3, ..*self };
            found.fitting.extend(more.pairs(&played, &before, wanted, trial)?);
        }
        let by_order = Mistake::ALL.iter().filter(|it| it.depends_on_order());
        for mistakes in by_order.map(|&it| base.with(it)).filter(|_| !base.depend_on_order()) {
            found.fitting.extend((trial.fits_nodes(&mistakes)? == Some(true)).then_some(mistakes));
        }
        steps.sort_by_cached_key(|step| step.0);
        found.promising = steps.into_iter().map(|step| step.1).collect();
        Ok(found)
    }

    /// Plays the bugs from the widest to the narrowest. Those that take long, and all within their
    /// reach, wait for a second round, so that they cannot use up the budget of the others.
    fn play_all(
        &self,
        base: Mistakes,
        before: &Subtrees,
        wanted: i128,
        trial: &Trial<'_>,
    ) -> Result<Vec<Played>, PerftError> {
        // A replay sees its error against the true tree, of which a part is that of `base`.
        let own_error =
            if base.break_rules() { before.whole.leaves.abs_diff(trial.expected) } else { 0 };
        let tolerance = trial
            .observation
            .nodes()
            .map_or(u128::MAX, |_| wanted.unsigned_abs().saturating_add(own_error));
        let (mut waiting, mut played) = (self.worth_trying(&base, trial, wanted), Vec::new());
        let mut dead_ends = HashSet::new();
        for (narrow_share, limits) in [SHORT, LONG]
            .into_iter()
            .flat_map(|it| (0..=MAX_LIMITS).map(move |limits| (it, limits)))
        {
            let slow: HashSet<_> =
                waiting.iter().copied().filter(|it| it.limits() < limits).collect();
            let mut due: Vec<_> = waiting
                .extract_if(.., |it| {
                    it.limits() == limits && !it.wider().any(|wider| slow.contains(&wider))
                })
                .collect();
            let fruitless: Vec<_> = due
                .extract_if(.., |it| it.wider().any(|wider| dead_ends.contains(&wider)))
                .collect();
            dead_ends.extend(fruitless);
            let play = |&bug: &Bug| {
                let sign = bug.mistake.effect() as i128;
                let patience = if limits == 0 || sign == 0 { FOR_PAIRS } else { 0 };
                let allowance = match limits {
                    _ if sign * wanted < 0 => patience,
                    0 => self.means.effort.allowance,
                    _ => self.budget / narrow_share,
                };
                let tolerance =
                    if sign == 0 { tolerance.saturating_mul(CANCELLING) } else { tolerance };
                trial.subtrees(&base.with(bug), Effort { allowance, patience, tolerance })
            };
            for (result, bug) in self.each(&due, play)?.into_iter().zip(due) {
                let sign = bug.mistake.effect() as i128;
                let error = result
                    .as_ref()
                    .ok()
                    .map(|it| wanted.saturating_sub(trial.shortfall(&base.with(bug), it)));
                if sign * wanted < 0
                    || error.is_some_and(|it| sign.saturating_mul(it) < sign * wanted)
                {
                    dead_ends.insert(bug);
                } else if matches!(result, Err(GaveUp::TooLong))
                    && limits > 0
                    && narrow_share == SHORT
                {
                    waiting.push(bug);
                } else if matches!(result, Err(GaveUp::TooLong)) {
                    self.means.leave_untried(1);
                }
                played.extend(result.ok().zip(error).map(|(subtrees, error)| Played {
                    bug,
                    subtrees,
                    error,
                }));
            }
        }
        Ok(played)
    }

    /// Every bug that has an opening in this tree.
    fn worth_trying(&self, base: &Mistakes, trial: &Trial<'_>, wanted: i128) -> Vec<Bug> {
        let (root, openings) = (&trial.observation.root, trial.openings(base));
        // Beside another bug, or after moves, it may have an opening that the true tree lacks.
        let is_off_tree = base.break_rules() || !root.moves.is_empty();
        let is_open = |bug: &Bug| match bug.mistake {
            mistake if base.has(mistake) || mistake.is_in_statistics() => false,
            mistake if mistake.depends_on_order() => false,
            Mistake::ImpossibleRights => root.stale.is_some(),
            Mistake::FenEnPassantLost => root.start.en_passant().is_some(),
            // A deeper tree costs far more, and cannot be the answer to a number this close.
            Mistake::OnePlyDeep => {
                trial.expected < 1_000_000 || wanted.unsigned_abs() > trial.expected
            }
            mistake if mistake.is_gross() && trial.expected > SMALL_TREE => false,
            mistake if mistake.breaks_rules() => {
                trial.can_play(base) && (is_off_tree || Mistakes::from(*bug).may_take(&openings))
            }
            _ => true,
        };
        if !trial.can_play(base) {
            self.means.leave_untried(Mistake::ALL.iter().filter(|it| it.breaks_rules()).count());
        }
        Bug::all().filter(is_open).collect()
    }

    /// Pairs of mistakes with their full reach, since pairs of narrower ones would fit anything.
    fn pairs(
        &self,
        played: &[Played],
        truth: &Subtrees,
        wanted: i128,
        trial: &Trial<'_>,
    ) -> Result<Vec<Mistakes>, PerftError> {
        let active: Vec<_> = played
            .iter()
            .filter(|it| {
                it.bug.limits() == 0 && (it.error != 0 || it.subtrees.whole != truth.whole)
            })
            .collect();
        let (mut fitting, mut sums) = (Vec::new(), Vec::new());
        for (at, a) in active.iter().enumerate() {
            for b in &active[at + 1..] {
                let pair = Mistakes::from_iter([a.bug, b.bug]);
                let is_same_tree = b.bug.mistake.stage() == Stage::Count && pair.depth(1) == 1;
                if is_same_tree && a.bug.mistake.breaks_rules() {
                    fitting.extend(
                        (pair.misfits(&a.subtrees, trial.observation) == 0).then_some(pair),
                    );
                } else {
                    sums.push((
                        a.error.saturating_add(b.error).abs_diff(wanted),
                        a.error.unsigned_abs().min(b.error.unsigned_abs()),
                        pair,
                    ));
                }
            }
        }
        // Two errors add up, but for the lines in which both occur. In a large tree those are few.
        let rarity = if trial.expected > SMALL_TREE { 8 } else { 1 };
        sums.retain(|&(miss, smaller, _)| miss <= (smaller / rarity).max(2));
        sums.sort_by_cached_key(|sum| sum.0);
        let pairs: Vec<_> = sums.into_iter().map(|sum| sum.2).chain(swapped_promotions()).collect();
        let fits = self.each(&pairs, |pair| trial.fits_nodes(pair))?;
        fitting.extend(pairs.into_iter().zip(fits).filter(|it| it.1 == Some(true)).map(|it| it.0));
        Ok(fitting)
    }
}

/// One promotion is listed in place of another.
pub fn swapped_promotions() -> impl Iterator<Item = Mistakes> {
    let each = |mistake| {
        Aspect::Promotion
            .limits()
            .iter()
            .map(move |&it| Bug { mistake, reach: Reach::FULL.with(it) })
    };
    each(Mistake::MissingPromotion).flat_map(move |missing| {
        let twice = each(Mistake::PromotionTwice).filter(move |it| it.reach != missing.reach);
        twice.map(move |twice| Mistakes::from_iter([missing, twice]))
    })
}
