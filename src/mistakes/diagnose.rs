//! Which mistakes give exactly the counts that an engine printed, all of them.

use super::bug::{Bug, Mistakes};
use super::catalogue::Mistake::{self, *};
use super::checked::Checked;
use super::confidence::{Chance, Confidence};
use super::search::{Search, swapped_promotions};
use super::tree::Effort;
use super::trial::{Means, Trial};
use crate::count::{Monitor, PerftError};
use crate::text::evidence::Truth;
use crate::text::number::rounded;
use crate::text::order::Order;
use std::sync::atomic::Ordering::Relaxed;

/// The usual limit on the nodes of the trees that are played out: Kiwipete at depth 5 is within it.
pub const MAX_NODES: u128 = 200_000_000;
/// The work that all replays may do, in positions: so much at least, and one for so many nodes that
/// are played out. At the usual limit that is a few seconds.
const BUDGET: u64 = 2_800_000;
const NODES_PER_WORK: u128 = 100;
/// The usual limit on the bugs of one explanation.
pub const MAX_BUGS: usize = 3;
/// How many explanations of a part of the evidence are followed up at each step.
const MAX_LEADS: usize = 3;

/// The evidence, and how hard to look for its cause.
pub struct Inquiry<'a> {
    pub evidence: &'a [Checked],
    /// The mistakes that the engine is known to make. Each explanation has them too.
    pub known: Mistakes,
    /// The most bugs that an explanation adds to those.
    pub max_bugs: usize,
    /// The limit on the nodes of all the trees that are played out.
    pub max_nodes: u128,
    pub threads: usize,
    pub truth: &'a Truth<'a>,
    pub monitor: &'a Monitor,
}

#[derive(Clone)]
pub struct Candidate {
    pub mistakes: Mistakes,
    /// The same with a narrower reach, where that fits too. The likeliest comes first.
    pub narrower: Vec<Mistakes>,
    /// Others that no count was found to tell from it.
    pub alike: Vec<Mistakes>,
    /// An estimate of how often a bug that is not in the catalogue would fit as well.
    pub chance: f64,
}

impl Candidate {
    pub fn confidence(&self) -> Confidence {
        Confidence::of(self.chance)
    }

    pub fn explanation(&self) -> String {
        self.mistakes.iter().map(Bug::explanation).collect::<Vec<_>>().join(" ")
    }

    /// What the fit is worth, and whether it may be narrower than it says.
    pub fn appraisal(&self) -> String {
        let odds = 1.0 / self.chance;
        let unit = 10_f64.powf(odds.log10().floor());
        let one_in = rounded((odds / unit).round() * unit);
        let chance = match odds {
            ..1.5 => {
                "That proves little: most errors of this size fit something by chance.".to_owned()
            }
            ..10.0 => format!(
                "That proves little: about 1 in {one_in} errors of this size fit as well by chance."
            ),
            ..1e6 => {
                format!("About 1 in {one_in} errors of this size would fit as well by chance.")
            }
            _ => "A fit by chance is all but ruled out.".to_owned(),
        };
        let Some(narrower) = self.narrower.first() else { return chance };
        let ids: Vec<_> = narrower.iter().map(|bug| bug.to_string()).collect();
        format!("{chance} A narrower form fits too, such as {}.", ids.join(" + "))
    }
}

#[derive(Default)]
pub struct Diagnosis {
    /// Those that fit all the evidence, the likeliest first.
    pub candidates: Vec<Candidate>,
    /// Those that fit it too, but are far less likely or come after very many.
    pub further: Vec<Candidate>,
    /// If there are none, those that fit the smallest wrong count and spoil no right one.
    pub partial: Vec<Candidate>,
    /// Those whose counts depend on the engine's order of moves, and may be the user's.
    pub possible: Vec<Mistakes>,
    /// How many bugs or pairs the limit left untried.
    pub untried: usize,
}

impl Diagnosis {
    /// Each explanation that fits all the evidence, with the narrower ones, the likeliest first.
    pub fn all(&self) -> Vec<Mistakes> {
        let forms = |it: &Candidate| [&[it.mistakes], &it.narrower[..]].concat();
        let mut all: Vec<_> = self.candidates.iter().flat_map(forms).collect();
        all.extend(&self.possible);
        all.order_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        all
    }
}

impl Inquiry<'_> {
    /// For each observation, whether mistakes in the rules are played out on it. The smallest wrong
    /// one has the first claim.
    pub fn playable(&self) -> Vec<bool> {
        let mut order: Vec<_> = self.evidence.iter().enumerate().collect();
        order.order_by_key(|it| it.1.expected);
        let first = order.iter().position(|it| it.1.are_nodes_wrong()).unwrap_or(0);
        order.get_mut(..=first).into_iter().for_each(|it| it.rotate_right(1));
        let (mut playable, mut room) = (vec![false; order.len()], self.max_nodes);
        for (at, checked) in order {
            if let Some(left) = room.checked_sub(checked.expected) {
                (playable[at], room) = (true, left);
            }
        }
        playable
    }

    pub fn run(&self) -> Result<Diagnosis, PerftError> {
        if !self.evidence.iter().any(Checked::is_wrong) {
            return Ok(Diagnosis::default());
        }
        let played =
            self.evidence.iter().zip(self.playable()).filter(|it| it.1).map(|it| it.0.expected);
        let usual =
            BUDGET.saturating_add((played.sum::<u128>().min(MAX_NODES) / NODES_PER_WORK) as u64);
        let budget = usual * (self.max_nodes / MAX_NODES).clamp(1, 1 << 32) as u64;
        let &Inquiry { truth, monitor, threads, .. } = self;
        let means = Means {
            truth,
            monitor,
            threads,
            effort: Effort { allowance: budget / 2, ..Effort::WHOLE },
            work: 0.into(),
            untried: 0.into(),
        };
        let mut evidence: Vec<_> = self.evidence.iter().zip(self.playable()).collect();
        evidence.order_by_key(|it| it.0.expected);
        let mut explainer = Explainer {
            trials: evidence.iter().map(|it| Trial::new(it.0, it.1, &means)).collect(),
            is_wrong: evidence.iter().map(|it| it.0.are_nodes_wrong()).collect(),
            search: Search { means: &means, budget },
            check: Search { means: &means, budget: budget + budget / 2 },
            max_bugs: self.known.iter().count() + self.max_bugs,
            fitting: Vec::new(),
            partial: Vec::new(),
        };
        let lead = explainer.is_wrong.iter().position(|&it| it);
        match lead {
            Some(lead) => explainer.explain(self.known, lead)?,
            None => explainer.explain_statistics()?,
        }

        let lead = lead.or(evidence.iter().position(|it| it.0.is_wrong())).unwrap_or(0);
        let trial = &explainer.trials[lead];
        let openings = trial.openings(&Mistakes::NONE);
        let (possible, fitting): (Vec<_>, Vec<_>) =
            explainer.fitting.into_iter().partition(Mistakes::depend_on_order);
        let mut partial = explainer.partial;
        partial.retain(|it| fitting.is_empty() && !it.depend_on_order());
        let all = Chance::new(
            self.evidence.iter().flat_map(Checked::misses).collect(),
            self.evidence.iter().filter(|it| it.is_partly_wrong()).count(),
            openings,
        );
        let first = Chance::new(
            evidence[lead].0.node_misses(),
            evidence[lead].0.is_partly_wrong().into(),
            openings,
        );
        Ok(Diagnosis {
            candidates: ranked(fitting, &|it| all.of(it, trial.leeway(it))),
            further: Vec::new(),
            partial: ranked(partial, &|it| first.of(it, trial.leeway(it))),
            possible: ranked(possible, &|_| 1.0).iter().map(|it| it.mistakes).collect(),
            untried: means.untried.load(Relaxed),
        })
    }
}

/// Goes from the smallest wrong count to explanations of them all.
struct Explainer<'a> {
    /// The smallest tree comes first.
    trials: Vec<Trial<'a>>,
    /// For each of them, whether the user's nodes are wrong.
    is_wrong: Vec<bool>,
    search: Search<'a>,
    /// What a search has found is held against the other trials even if it used up its own budget.
    check: Search<'a>,
    max_bugs: usize,
    fitting: Vec<Mistakes>,
    partial: Vec<Mistakes>,
}

enum Fit {
    /// With whatever mistakes in the statistics it takes.
    Fits(Vec<Mistakes>),
    /// The first trial whose nodes it does not give.
    Fails(usize),
    FailsStatistics,
    Untried,
}

impl Explainer<'_> {
    /// Adds bugs to `base`, which does not give the nodes of the trial at `lead`.
    fn explain(&mut self, base: Mistakes, lead: usize) -> Result<(), PerftError> {
        let mut found = self.search.extend(base, &self.trials[lead])?;
        found.fitting.order_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        let trials = &self.trials;
        let outcomes = self.check.each(&found.fitting, |it| outcome(trials, it, Some(lead)))?;
        let mut leads: Vec<(Mistakes, usize)> = Vec::new();
        for (mistakes, outcome) in found.fitting.into_iter().zip(outcomes) {
            match outcome {
                Fit::Fits(all) => self.fitting.extend(all),
                Fit::Fails(at) if !self.is_wrong[at] => {}
                Fit::Fails(at) => {
                    self.partial.push(mistakes);
                    if !leads.iter().any(|it| it.0.include(&mistakes)) {
                        leads.push((mistakes, at));
                    }
                }
                Fit::FailsStatistics => self.partial.push(mistakes),
                Fit::Untried => {}
            }
        }
        leads.truncate(MAX_LEADS);
        leads.extend(found.promising.into_iter().take(MAX_LEADS).map(|it| (it, lead)));
        // A FEN with impossible rights may be meant as Chess960, which is the second reading.
        if base == Mistakes::NONE && self.trials[lead].observation.root.stale.is_some() {
            leads.push((ImpossibleRights.into(), lead));
        }
        // One more bug can be made to fit almost anything, so it is the last resort.
        let is_explained = self
            .fitting
            .iter()
            .any(|it| !it.depend_on_order() && it.iter().all(|bug| bug.limits() < 2));
        for (mistakes, lead) in leads.into_iter().filter(|_| !is_explained) {
            if mistakes.iter().count() < self.max_bugs && !mistakes.depend_on_order() {
                self.explain(mistakes, lead)?;
            }
        }
        Ok(())
    }

    /// The nodes are right. Either the columns are miscounted, or the last move leaves a wrong board.
    fn explain_statistics(&mut self) -> Result<(), PerftError> {
        let on_last_board = [
            PromotionMakesQueen,
            PromotionLeavesPawn,
            CastleRookStays,
            CastleRookLost,
            EnPassantPawnStays,
            EnPassantByAnyPiece,
        ];
        let boards: Vec<_> =
            on_last_board.map(Mistakes::from).into_iter().chain(swapped_promotions()).collect();
        for suspects in [vec![Mistakes::NONE], boards] {
            let trials = &self.trials;
            for outcome in self.check.each(&suspects, |it| outcome(trials, it, None))? {
                if let Fit::Fits(all) = outcome {
                    self.fitting.extend(all);
                }
            }
            if !self.fitting.is_empty() {
                break;
            }
        }
        Ok(())
    }
}

/// Holds mistakes against every trial but the one that they are `known` to fit.
fn outcome(
    trials: &[Trial<'_>],
    mistakes: &Mistakes,
    known: Option<usize>,
) -> Result<Fit, PerftError> {
    let mut is_tested = known.is_some() || !mistakes.break_rules();
    for (at, trial) in trials.iter().enumerate().filter(|it| Some(it.0) != known) {
        match trial.fits_nodes(mistakes)? {
            Some(false) => return Ok(Fit::Fails(at)),
            None if trial.can_play(mistakes) && !mistakes.depend_on_order() => {
                return Ok(Fit::Untried);
            }
            _ => {}
        }
    }
    let mut versions = with_statistics(mistakes);
    for trial in trials.iter().filter(|it| !it.observation.statistics.is_empty()) {
        match trial.plies(mistakes)?.filter(|_| !mistakes.depend_on_order()) {
            Some(plies) => versions.retain(|it| trial.fits_statistics(it, &plies)),
            None if trial.can_tally(mistakes) || !is_tested => return Ok(Fit::Untried),
            None => {}
        }
        if versions.is_empty() {
            return Ok(Fit::FailsStatistics);
        }
        is_tested = true;
    }
    Ok(Fit::Fits(if versions[0] == *mistakes { vec![*mistakes] } else { versions }))
}

/// These mistakes alone, and with one or two in the statistics.
fn with_statistics(mistakes: &Mistakes) -> Vec<Mistakes> {
    let in_statistics = Mistake::ALL.iter().filter(|it| it.is_in_statistics());
    in_statistics.fold(vec![*mistakes], |mut versions, &mistake| {
        let open = versions.iter().filter(|it| it.iter().count() < mistakes.iter().count() + 2);
        let reaches = mistake.reaches().concat();
        let more: Vec<_> = open
            .flat_map(|it| reaches.iter().map(move |&reach| it.with(Bug { mistake, reach })))
            .collect();
        versions.extend(more);
        versions
    })
}

/// The likeliest first. One that only narrows another is listed under it, and one that adds a bug
/// to another is dropped, since that bug explains nothing.
fn ranked(mut fitting: Vec<Mistakes>, chance: &dyn Fn(&Mistakes) -> f64) -> Vec<Candidate> {
    let size = |it: &Mistakes| it.iter().count();
    fitting.order_by_key(|it| (size(it), it.iter().collect::<Vec<_>>()));
    fitting.dedup();
    let limits = |it: &Mistakes| it.iter().map(|bug| bug.reach.limits().count()).sum::<usize>();
    fitting
        .order_by(|a, b| b.likelihood().total_cmp(&a.likelihood()).then(limits(b).cmp(&limits(a))));
    let mut candidates: Vec<Candidate> = Vec::new();
    for &mistakes in &fitting {
        if fitting.iter().any(|it| size(it) < size(&mistakes) && it.include(&mistakes)) {
            continue;
        }
        match candidates.iter_mut().find(|it| it.mistakes.include(&mistakes)) {
            Some(wider) => wider.narrower.push(mistakes),
            None => candidates.push(Candidate {
                mistakes,
                narrower: Vec::new(),
                alike: Vec::new(),
                chance: chance(&mistakes),
            }),
        }
    }
    candidates
}
