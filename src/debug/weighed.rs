//! All that a person has pasted, held against the catalogue.

use crate::count::Monitor;
use crate::mistakes::clues::Clues;
use crate::mistakes::diagnose::{Candidate, MAX_NODES};
use crate::mistakes::witness::Witness;
use crate::mistakes::{Bug, Confidence, Evidence, Mistake, Stage};
use crate::perft::Counter;
use crate::text::evidence::{Observation, Truth};
use std::cell::RefCell;
use std::rc::Rc;

/// How many explanations that fit, but are not borne out, are named.
pub const MOST_SUSPECTS: usize = 3;

/// What the catalogue makes of all the pastes so far.
#[derive(Clone, Default)]
pub struct Weighed {
    pub candidates: Vec<Candidate>,
    pub witness: Option<Witness>,
    /// Whether the likeliest has foretold a second wrong number.
    pub is_borne_out: bool,
    pub clues: Vec<String>,
}

impl Weighed {
    fn of(observations: &[Observation], counter: &Counter) -> Option<Weighed> {
        let (truth, monitor) = (Truth::new(counter), Monitor::default());
        let evidence = Evidence::check(observations.to_vec(), MAX_NODES, &truth).ok()?;
        let (diagnosis, witness) = evidence.inquiry(MAX_NODES, &truth, &monitor).examine().ok()?;
        let wrong: Vec<_> = evidence.checked.iter().filter(|it| it.is_wrong()).collect();
        let is_borne_out = diagnosis.candidates.first().is_some_and(|first| {
            // One divide or one row of statistics is many numbers, and arithmetic has to give each.
            let is_plain = first.mistakes.iter().all(|bug| bug.mistake.stage() == Stage::Count);
            let has_several = wrong.iter().any(|it| it.off_moves.len() + it.off_columns.len() > 1);
            (first.confidence() >= Confidence::Fair
                && (wrong.len() > 1 || first.mistakes.has(Mistake::ImpossibleRights)))
                || (first.confidence() == Confidence::Strong && is_plain && has_several)
        });
        let clues = Clues::of(&evidence.checked, &truth)
            .ok()?
            .map(|it| it.all_sentences())
            .unwrap_or_default();
        Some(Weighed { candidates: diagnosis.candidates, witness, is_borne_out, clues })
    }

    /// Those that are borne out. A rival that is far less likely does not stand in their way.
    pub fn bugs(&self) -> Vec<Bug> {
        let Some(first) = self.candidates.first().filter(|_| self.is_borne_out) else {
            return Vec::new();
        };
        let is_rival = |it: &&Candidate| it.chance <= 2.0 * first.chance;
        let rivals = self.candidates.iter().filter(is_rival).take(MOST_SUSPECTS);
        let mut bugs = Vec::new();
        for bug in rivals.flat_map(|it| it.mistakes.iter()) {
            bugs.extend((!bugs.contains(&bug)).then_some(bug));
        }
        bugs
    }

    pub fn stage(&self) -> Option<Stage> {
        let stages: Vec<_> = self.bugs().iter().map(|bug| bug.mistake.stage()).collect();
        stages.first().copied().filter(|first| stages.iter().all(|it| it == first))
    }
}

/// A weighing can take seconds, so each is kept. Clones share what they know.
#[derive(Clone, Default)]
pub struct Weighings(Rc<RefCell<Vec<Weighing>>>);

type Weighing = (Vec<Observation>, Weighed);

impl Weighings {
    pub fn of(&self, evidence: &[Observation], counter: &Counter) -> Option<Weighed> {
        if let Some((_, known)) = self.0.borrow().iter().find(|it| it.0 == evidence) {
            return Some(known.clone());
        }
        let weighed = Weighed::of(evidence, counter)?;
        self.0.borrow_mut().push((evidence.to_vec(), weighed.clone()));
        Some(weighed)
    }
}
