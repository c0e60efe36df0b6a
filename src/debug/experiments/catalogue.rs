//! Which mistakes of the catalogue would answer just as the engine does.
//!
//! The fitter is that of `diagnose`. A mistake that fits is named only once it has predicted
//! further wrong answers, and none that the engine gets right.

use super::case::{Case, Shape};
use crate::count::Monitor;
use crate::debug::descent::Descent;
use crate::debug::fact::Fact;
use crate::debug::finding::WrongBoard;
use crate::debug::part::Part;
use crate::debug::plan::{TRANSPOSING, position};
use crate::debug::routes::for_the_other_side;
use crate::debug::{
    Abilities, Comparison, Debugger, Finding, NoAnswer, PerftSource, Query, Symptom,
};
use crate::mailbox::Board;
use crate::mistakes::diagnose::{Inquiry, MAX_NODES};
use crate::mistakes::witness::RULE_POSITIONS;
use crate::mistakes::{Belief, Evidence, Hypothesis, Mistake, Mistakes, Stage};
use crate::perft::perft;
use crate::text::evidence::{Observation, Truth};
use crate::text::order::Order;
use crate::text::output::Answer;

/// The largest tree that a suspect is tried on.
const MAX_TRIAL: u128 = 60_000;
/// How many of the run's latest answers are held against each suspect.
const MAX_SEEN: usize = 250;
/// How many new queries are put to try one suspect, and for how many suspects.
const TRIALS: usize = 10;
const MAX_TRIED: usize = 9;
/// A board with more pieces is not counted three plies deep for a trial.
const FEW_PIECES: usize = 8;

/// The explanations that do best.
pub struct Fit {
    pub rivals: Vec<Mistakes>,
    /// How many wrong answers they give.
    pub answers: usize,
    /// Whether that is enough to settle the stage.
    pub is_complete: bool,
}

/// An engine whose only faults are these mistakes.
struct Model(Mistakes);

impl PerftSource for Model {
    fn ask(&mut self, query: &Query, _: u128) -> Result<Answer, NoAnswer> {
        let seen = Observation::at(query.root(), query.depth);
        let (moves, total) = Hypothesis::from(self.0).predict(&seen).ok_or(NoAnswer::Skipped)?;
        Ok(Answer { total, moves: Some(moves) })
    }

    fn abilities(&self) -> Abilities {
        Abilities::ALL
    }
}

impl Case<'_, '_> {
    /// Names the mistakes that the facts allow and that predict the most wrong answers.
    pub fn name_mistakes(&mut self) -> Option<Comparison> {
        // A person's pastes are fitted early, and those that came since may settle or refute the fit.
        if self.finding.has(|it| matches!(it, Fact::Predicted { is_complete: true, .. })) {
            return None;
        }
        self.finding.facts.retain(|it| !matches!(it, Fact::Predicted { .. }));
        self.finding.mistakes.clear();
        let Fit { rivals, answers, is_complete } =
            if self.is_person() { self.fit_pastes() } else { self.fit_answers() }?;
        let first = *rivals.first()?;
        let Finding { known, mistakes, .. } = &mut self.finding;
        for bug in rivals.iter().flat_map(Mistakes::iter).filter(|it| !known.has(it.mistake)) {
            mistakes.extend((!mistakes.contains(&bug)).then_some(bug));
        }
        self.learn(Fact::Predicted { bugs: self.finding.mistakes.clone(), answers, is_complete });
        self.describe_by_model(first)
    }

    /// Whether a new one of these mistakes is in a stage that is still possible.
    pub fn allows(&self, mistakes: &Mistakes) -> bool {
        let (known, stages) = (self.finding.known, self.finding.stages());
        mistakes.iter().any(|it| !known.has(it.mistake) && stages.contains(&it.mistake.stage()))
    }

    fn fit_answers(&mut self) -> Option<Fit> {
        (!self.finding.is_in(Part::Printer) && !self.finding.is_about_every_fen()).then_some(())?;
        let (survivors, seen) = (self.survivors(), self.seen(MAX_TRIAL));
        let allowed = survivors.into_iter().filter(|it| self.allows(it));
        let scored: Vec<_> = allowed.filter_map(|it| Some((it, hits(it, &seen)?))).collect();
        let (best, hits) = scored.iter().rev().max_by_key(|it| it.1.len())?.clone();
        // One that does as well in another stage keeps that stage possible.
        let stages = |it: &Mistakes| it.iter().map(|bug| bug.mistake.stage()).collect::<Vec<_>>();
        let rival =
            scored.iter().find(|it| it.1.len() == hits.len() && stages(&it.0) != stages(&best));
        let rivals = [best].into_iter().chain(rival.map(|it| it.0)).collect();
        // What has gone wrong during this case in a way that they do not give.
        let asked = &self.debugger.asked[self.began.min(self.debugger.asked.len())..];
        let is_missed = |it: &&Comparison| {
            it.is_open && asked.contains(&it.query) && hits.iter().all(|hit| hit.query != it.query)
        };
        let missed = seen.iter().filter(is_missed).count();
        // No small count shows an overflow, so its one hit is all that there can be.
        let overflows = self.finding.has(|it| matches!(it, Fact::Overflows(_)));
        (hits.len() > missed.max(1) || (overflows && best.has(Mistake::Overflow))).then_some(())?;
        let mut new = best.iter().filter(|it| !self.finding.known.has(it.mistake));
        let is_complete = match new.any(|it| it.mistake.breaks_rules()) {
            true => missed == 0 && hits.iter().any(|it| it.query.depth > 1),
            false => missed == 0 || !best.depend_on_order(),
        };
        Some(Fit { rivals, answers: hits.len().max(1), is_complete })
    }

    /// The latest answers of the run up to this size, the smallest first.
    fn seen(&mut self, nodes: u128) -> Vec<Comparison> {
        let latest: Vec<_> = self.debugger.asked.iter().rev().take(MAX_SEEN).cloned().collect();
        let answered = latest.iter().filter(|it| self.debugger.has_answered(it)).cloned();
        let answered: Vec<_> = answered.collect();
        let mut seen: Vec<_> =
            answered.iter().filter_map(|it| self.debugger.try_compare(it)).collect();
        seen.retain(|it| it.expected <= nodes);
        seen.order_by_key(|it| (it.expected, it.query.to_string()));
        seen.dedup_by_key(|it| it.query.clone());
        seen
    }

    /// The mistakes that give the smallest wrong answer, and that no trial has refuted.
    pub fn survivors(&mut self) -> Vec<Mistakes> {
        if self.survivors.is_none() {
            let (mut survivors, mut tried) = (Vec::<Mistakes>::new(), 0);
            let mut seen = self.seen(MAX_TRIAL);
            for suspect in self.suspects().unwrap_or_default() {
                if survivors.iter().any(|it| it.include(&suspect))
                    || tried == self.debugger.affords(MAX_TRIED)
                    || hits(suspect, &seen).is_none()
                {
                    continue;
                }
                tried += 1;
                survivors.extend(self.passes_trials(suspect, &mut seen).then_some(suspect));
            }
            self.survivors = Some(survivors);
        }
        self.survivors.clone().unwrap_or_default()
    }

    /// Those that give the smallest wrong answer, the likeliest first.
    fn suspects(&self) -> Option<Vec<Mistakes>> {
        let (truth, monitor) = (Truth::new(self.debugger.counter), Monitor::default());
        let evidence =
            Evidence::check(vec![self.finding.small.observation()], MAX_NODES, &truth).ok()?;
        let inquiry = Inquiry {
            known: self.finding.known,
            max_bugs: 1,
            ..evidence.inquiry(10 * MAX_TRIAL, &truth, &monitor)
        };
        Some(inquiry.run().ok()?.all())
    }

    /// Asks where the suspect predicts a wrong answer. One that is wrong in another way may come
    /// from a second fault, so only too many of those refute it.
    fn passes_trials(&mut self, suspect: Mistakes, seen: &mut Vec<Comparison>) -> bool {
        let (small, known) = (self.query(), self.finding.known);
        let nearby = [small.at_depth(small.depth + 1), for_the_other_side(&small)];
        let nearby = nearby.into_iter().filter(|_| self.finding.small.expected <= MAX_TRIAL / 20);
        let deep = TRANSPOSING.map(|(fen, depth)| Query::by_fen(&position(fen), depth));
        let is_small = |it: &Query| it.depth < 3 || it.position.occupied().len() <= FEW_PIECES;
        let ruled =
            (1..=3).flat_map(|depth| RULE_POSITIONS.iter().map(move |it| Query::by_fen(it, depth)));
        let ruled = ruled.filter(is_small).flat_map(|it| [for_the_other_side(&it), it]);
        let pool =
            nearby.chain(deep.into_iter().filter(|_| suspect.depend_on_order())).chain(ruled);

        let (mut trials, mut misses, mut crashes) = (0, 0, 0);
        for query in pool {
            let count = |it: Mistakes| it.count(&Board::from(&query.position), query.depth);
            if trials + 2 * crashes >= self.debugger.affords(TRIALS)
                || (trials > 1
                    && (query.depth == 3 && small.depth + (small.moves.len() as u32) < 3
                        || (self.is_late)()))
            {
                break;
            } else if self.debugger.has_answered(&query)
                || perft(&query.target(), query.depth) > self.debugger.quick_nodes
                || (query.moves.is_empty() && count(suspect) == count(known))
            {
                continue;
            }
            // A crash costs more time than an answer, so it uses up two trials.
            let asked = self.debugger.asked.len();
            let Some(answer) = self.debugger.try_compare(&query) else {
                crashes += self.debugger.asked.len() - asked;
                continue;
            };
            let score = hits(suspect, std::slice::from_ref(&answer));
            (trials, misses) = (
                trials + 1,
                misses + usize::from(answer.is_open && score.as_ref().is_some_and(Vec::is_empty)),
            );
            seen.push(answer);
            if score.is_none() {
                return false;
            }
        }
        2 * misses <= trials
    }

    /// Where an engine with these mistakes, which prints moves and takes them, shows its fault.
    pub fn reenact(&self, mistakes: Mistakes) -> Option<Symptom> {
        let mut model = Model(mistakes);
        let mut debugger = Debugger::new(&mut model, self.debugger.counter);
        debugger.known.mistakes = self.finding.known;
        let is_playable = mistakes.break_rules() && self.finding.small.expected <= 100 * MAX_TRIAL;
        let start = is_playable.then(|| debugger.failing(&self.query()))??;
        let last = debugger.descend(Descent::at(start)).last;
        Some(Symptom::of(&last)).filter(|it| !it.differences.is_empty())
    }

    /// An engine that prints no moves, or takes none, cannot show the last steps. A mistake that
    /// counts just as it does can, and it knows the wrong board too.
    fn describe_by_model(&mut self, mistakes: Mistakes) -> Option<Comparison> {
        if self.finding.small.answer.moves.is_none() || self.shape() == Shape::Tree {
            let symptom = self.reenact(mistakes)?;
            self.finding.culprit =
                symptom.route.moves.first().map(|&mv| (symptom.route.position.clone(), mv));
            self.infer(symptom);
        }
        let (before, mv) = self
            .finding
            .culprit
            .as_ref()
            .filter(|_| self.finding.stages().contains(&Stage::Make))?;
        let board = mistakes.play(&Board::from(before), (*mv).into(), before.variant());
        let position = before.after(*mv);
        let beliefs = Some(Belief::between(&position, &board?)).filter(|it| !it.is_empty())?;
        self.finding.wrong_board = Some(WrongBoard { position, beliefs });
        None
    }
}

/// The wrong answers that the mistakes predict. `None` if they spoil one that is right.
fn hits(mistakes: Mistakes, seen: &[Comparison]) -> Option<Vec<Comparison>> {
    let (hypothesis, mut hits) = (Hypothesis::from(mistakes), Vec::new());
    for answer in seen {
        match (hypothesis.misfits(&answer.observation()), answer.is_open) {
            (Some(1..), false) => return None,
            (Some(0), true) => hits.push(answer.clone()),
            _ => {}
        }
    }
    Some(hits)
}
