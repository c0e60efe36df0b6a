//! The search for a fault, one paste at a time, for a face that cannot wait for its user.
//!
//! A web page gets a paste and must return. So the search starts afresh after each, is given the
//! answers so far, and goes on until it asks something new.

use super::plan::{Plan, Scope};
use super::replay::Replay;
use super::turn::{Question, Turn};
use super::weighed::{Weighed, Weighings};
use super::{Abilities, Debugger, Finding, Hunt, NoAnswer, Outcome, PerftSource, Query};
use crate::count::Monitor;
use crate::mistakes::diagnose::Candidate;
use crate::mistakes::{Checked, Confidence};
use crate::perft::Counter;
use crate::text::evidence::{Observation, Root};

/// It holds no paste, only what was dear to work out. So any turn can be taken back.
pub struct Dialogue<'a> {
    counter: &'a Counter,
    weighings: Weighings,
}

/// Where the pastes so far lead.
pub enum Step {
    /// With the reason for asking, if the descent alone does not give it.
    Ask(Box<Question>, Option<String>),
    Found(Box<Finding>),
    /// Nothing is left to ask. There may be a wrong number, but then no count to follow.
    NothingFound,
}

impl Dialogue<'_> {
    pub fn new(counter: &Counter) -> Dialogue<'_> {
        Dialogue { counter, weighings: Weighings::default() }
    }

    /// The mistakes that give exactly the counts of one paste, the likeliest first.
    pub fn candidates(&self, turn: &Turn) -> Vec<Candidate> {
        let evidence: Vec<_> =
            turn.evidence.checked.iter().map(|it| it.observation.clone()).collect();
        self.weigh(&evidence).candidates
    }

    /// With `is_over`, nothing more is asked, and the verdict goes as far as the evidence does.
    pub fn next(&self, turns: &[Turn], is_over: bool) -> Result<Step, NoAnswer> {
        let mut replay = Replay::new(turns, is_over);
        let first = self.find_wrong_divide(&mut replay);
        let finding = match first.filter(|_| replay.open.is_none()) {
            Some(first) => self.descend(&first.observation, &mut replay)?,
            None => None,
        };
        let clash = "That total is not the one that you pasted before, so only the later is used.";
        Ok(match (replay.open, finding) {
            (Some((question, _)), _) if replay.has_clash => {
                Step::Ask(Box::new(question), Some(clash.to_owned()))
            }
            (Some((question, reason)), _) => Step::Ask(Box::new(question), reason),
            (None, Some(finding)) => Step::Found(Box::new(finding)),
            (None, None) => Step::NothingFound,
        })
    }

    fn weigh(&self, evidence: &[Observation]) -> Weighed {
        self.weighings.of(evidence, self.counter).unwrap_or_default()
    }

    /// The smallest wrong count, with its lines if they can be had. Below a bare total, a descent
    /// has to ask for each subtree in turn.
    fn find_wrong_divide<'t>(&self, replay: &mut Replay<'t>) -> Option<&'t Checked> {
        let mut plan = plan().into_iter();
        let mut has_tested = false;
        while replay.open.is_none() {
            let Some(first) = replay.smallest_wrong() else {
                let Query { position, depth, .. } = plan.next()?;
                let root = Root::of(&position, &[]);
                if !replay.evidence.iter().any(|it| it.root == root && it.depth >= depth) {
                    replay.give_reason("This position brings many of the rules into play.");
                    replay.put(&root, depth);
                }
                continue;
            };
            let Observation { root, depth, is_whole, .. } = &first.observation;
            let has_right_total = first.difference() == Some(0) && first.off_moves.is_empty();
            if *is_whole || has_right_total || replay.has_put(root, *depth) {
                return Some(first);
            }
            // A fit that is worth something is tested on a small board, which spares a long descent.
            let weighed = (*depth > 2 && !has_tested).then(|| self.weigh(&replay.evidence));
            let is_likely = |it: &Weighed| {
                it.candidates.first().is_some_and(|it| it.confidence() >= Confidence::Fair)
            };
            has_tested = true;
            match weighed.filter(is_likely).and_then(|it| it.witness) {
                Some(witness) => {
                    replay.give_reason("This position puts the mistakes that fit to the test.");
                    replay.put(&witness.root, witness.depth);
                }
                None => {
                    replay.give_reason("A count for each move shows where the difference lies.");
                    replay.put(root, *depth);
                }
            }
        }
        None
    }

    fn descend(
        &self,
        first: &Observation,
        replay: &mut Replay<'_>,
    ) -> Result<Option<Finding>, NoAnswer> {
        let hunt = Hunt {
            start: None,
            depth: Some(first.depth),
            variant: None,
            random: 0,
            seed: 1,
            allow_unreachable: true,
            finds_all: false,
            budget: None,
            clock: &|| 0.0,
            monitor: &Monitor::default(),
        };
        replay.given = Some(first.root.clone());
        let mut debugger = Debugger::new(replay, self.counter);
        debugger.weighings = self.weighings.clone();
        let (start, mut outcome) =
            (Query::new(&first.root.start, &first.root.moves, 1), Outcome::default());
        hunt.from(&start, &mut debugger, &mut outcome)?;
        Ok(outcome.faults.all.into_iter().next().map(|fault| fault.finding))
    }
}

fn plan() -> Vec<Query> {
    let scope = Scope {
        abilities: Abilities::PERSON,
        variant: None,
        max_depth: u32::MAX,
        allow_unreachable: false,
        are_queries_dear: true,
    };
    Plan::for_a_person(scope)
}
