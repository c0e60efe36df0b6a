//! All that a person has pasted, held against the catalogue.

use super::bug::Mistakes;
use super::catalogue::Mistake;
use super::clues::Clues;
use super::confidence::Confidence;
use super::diagnose::{Candidate, MAX_NODES};
use super::examination::Evidence;
use super::stage::Stage;
use super::witness::Witness;
use crate::count::Monitor;
use crate::perft::Counter;
use crate::text::evidence::{Observation, Truth};
use std::cell::RefCell;
use std::rc::Rc;

/// So many explanations that are about as likely are named together.
const MAX_RIVALS: usize = 3;

/// What the catalogue makes of some pastes.
#[derive(Clone, Default)]
pub struct Examined {
    pub candidates: Vec<Candidate>,
    pub possible: Vec<Mistakes>,
    pub witness: Option<Witness>,
    pub clues: Vec<String>,
    /// How many of the counts are wrong.
    pub wrong: usize,
    /// Whether every count of nodes is right, and a column beside one is not.
    pub has_wrong_statistics: bool,
    is_borne_out: bool,
}

impl Examined {
    /// The likeliest explanations, if more than one wrong number shows them. A rival that is far
    /// less likely does not stand in their way.
    pub fn borne_out(&self) -> Vec<Mistakes> {
        let Some(first) = self.candidates.first().filter(|_| self.is_borne_out) else {
            return Vec::new();
        };
        let is_close = |it: &&Candidate| {
            it.chance <= 2.0 * first.chance && it.confidence() >= first.confidence()
        };
        let rivals = self.candidates.iter().filter(is_close);
        rivals.take(MAX_RIVALS).map(|it| it.mistakes).collect()
    }
}

/// An examination can take seconds, so each is kept. Clones share what they know.
#[derive(Clone, Default)]
pub struct Diagnoses(Rc<RefCell<Vec<Entry>>>);

type Entry = (Vec<Observation>, Examined);

impl Diagnoses {
    pub fn of(&self, pastes: &[Observation], counter: &Counter) -> Option<Examined> {
        if let Some((_, known)) = self.0.borrow().iter().find(|it| it.0 == pastes) {
            return Some(known.clone());
        }
        let (truth, monitor) = (Truth::new(counter), Monitor::default());
        let evidence = Evidence::check(pastes.to_vec(), MAX_NODES, &truth).ok()?;
        let (diagnosis, witness) = evidence.inquiry(MAX_NODES, &truth, &monitor).examine().ok()?;
        let wrong: Vec<_> = evidence.checked.iter().filter(|it| it.is_wrong()).collect();
        let is_borne_out = diagnosis.candidates.first().is_some_and(|first| {
            // However little a fit was worth, it may have predicted a count that was chosen to refute it.
            let was_tested = |(earlier, examined): &Entry| {
                let is_it = |seen: &Observation, it: &Witness| {
                    seen.root == it.root && seen.depth == it.depth
                };
                examined
                    .witness
                    .as_ref()
                    .is_some_and(|it| wrong.iter().any(|wrong| is_it(&wrong.observation, it)))
                    && examined.candidates.iter().any(|it| it.mistakes == first.mistakes)
                    && earlier.iter().all(|it| pastes.contains(it))
            };
            let is_fair = first.confidence() >= Confidence::Fair;
            // One divide or one row of statistics is many numbers, and arithmetic has to give each.
            // A count for another depth is too like a person's slip for that.
            let is_arithmetic = first.mistakes.depth(2) == 2
                && first.mistakes.iter().all(|it| it.mistake.stage() == Stage::Count);
            let has_several = wrong.iter().any(|it| it.off_moves.len() + it.off_columns.len() > 1);
            (wrong.len() > 1 && (is_fair || self.0.borrow().iter().any(was_tested)))
                || (is_fair && first.mistakes.has(Mistake::ImpossibleRights))
                || (first.confidence() == Confidence::Strong && is_arithmetic && has_several)
        });
        let examined = Examined {
            clues: Clues::of(&evidence.checked, &truth)
                .ok()?
                .map_or(Vec::new(), |it| it.all_sentences()),
            has_wrong_statistics: !wrong.is_empty() && !wrong.iter().any(|it| it.are_nodes_wrong()),
            candidates: diagnosis.candidates,
            possible: diagnosis.possible,
            witness,
            wrong: wrong.len(),
            is_borne_out,
        };
        self.0.borrow_mut().push((pastes.to_vec(), examined.clone()));
        Some(examined)
    }
}
