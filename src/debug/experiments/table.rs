//! The experiments in their order, and the one loop that runs them.

use super::case::{Case, Shape};
use crate::debug::descent::Descent;
use crate::debug::fact::Fact;
use crate::debug::part::Part::{self, *};
use crate::debug::{Comparison, Debugger, Finding, Query};

/// How often an investigation may turn to a plainer symptom.
const MAX_TURNS: usize = 3;

/// It learns what it can. It may also come upon a plainer symptom, which is then followed instead.
type Experiment = fn(&mut Case<'_, '_>) -> Option<Comparison>;

const ANY: &[Shape] = &[Shape::List, Shape::AfterMoves, Shape::Tree];
const FROM_FEN: &[Shape] = &[Shape::List, Shape::Tree];
const LIST: &[Shape] = &[Shape::List];
const AFTER_MOVES: &[Shape] = &[Shape::AfterMoves];
const TREE: &[Shape] = &[Shape::Tree];

/// Each runs for some shapes, while one of the parts that it is about is still under suspicion and
/// another is too.
const EXPERIMENTS: &[(&[Shape], &[Part], Experiment)] = &[
    (TREE, &[Loop], |it| it.overflow()),
    (ANY, &[Loop], |it| it.add_up_lines()),
    (ANY, &[Printer], |it| it.look_past_misprints()),
    (ANY, &Part::ALL, |it| it.note_shape()),
    (ANY, &Part::ALL, |it| it.is_person().then(|| it.name_mistakes())?),
    (LIST, &[FenReader], |it| it.reset_counters()),
    (FROM_FEN, &[Loop], |it| it.count_plain_boards()),
    (LIST, &[Generator], |it| it.infer_moves()),
    (LIST, &[Make, Unmake], |it| it.hold_against_itself()),
    (LIST, &[Loop], |it| it.count_in_parent()),
    (LIST, &[FenReader], |it| it.reach_by_moves()),
    (AFTER_MOVES, &[MoveReader], |it| it.let_perft_make_it()),
    (AFTER_MOVES, &[FenReader], |it| it.start_earlier()),
    (TREE, &[LastPly], |it| it.look_for_cancelling_moves()),
    (TREE, &[Make], |it| it.play_special_moves()),
    (TREE, &[Unmake], |it| it.count_twice()),
    (TREE, &[LastPly], |it| it.count_one_ply_deeper()),
    (TREE, &[Make, Unmake], |it| it.read_order_of_lines()),
    (TREE, &[Loop, HashTable], |it| it.look_at_wrong_counts()),
    (&[Shape::List, Shape::AfterMoves], &[Unmake], |it| it.tell_make_from_unmake()),
];

impl Debugger<'_> {
    /// The cause of one wrong answer, with no limit on the time.
    pub(crate) fn explain(&mut self, comparison: Comparison) -> Option<Finding> {
        let descent = self.descend(Descent::at(comparison));
        Some(self.investigate(descent, &|| false)?.0)
    }

    /// The cause at the end of a descent, and the queries that have shown it. A failure of the
    /// engine on the way only ends an experiment, and is left in [`Debugger::failure`]. The result
    /// is `None` if the engine proves to be right after all.
    pub(in crate::debug) fn investigate(
        &mut self,
        mut descent: Descent,
        is_late: &dyn Fn() -> bool,
    ) -> Option<(Finding, Vec<Query>)> {
        let repeats = self.repeats(&descent.last);
        if repeats == Some(false) {
            return self.look_at_history(descent, is_late);
        }
        let (mut own, mut turns) = (Vec::new(), 0);
        loop {
            let (may_turn, small) = (turns < MAX_TURNS, self.bare(&descent.last));
            turns += 1;
            // With fewer pieces, less cancels out, and a descent that was stuck may go on.
            if may_turn && small.query != descent.last.query {
                let further = self.descend(Descent::at(small.clone()));
                if !further.steps.is_empty() {
                    own.push(std::mem::replace(&mut descent, further).last.query);
                    continue;
                }
            }
            let mut case = Case::new(self, descent, small, is_late);
            let plainer = case.experiment(may_turn);
            if plainer.is_none() {
                case.finding
                    .facts
                    .extend((repeats == Some(true) && turns == 1).then_some(Fact::Repeats));
                case.describe();
            }
            own.append(&mut case.own);
            match plainer {
                Some(plainer) => descent = self.descend(Descent::at(plainer)),
                None => return Some((case.finding, own)),
            }
        }
    }
}

impl Case<'_, '_> {
    fn experiment(&mut self, may_turn: bool) -> Option<Comparison> {
        if !self.debugger.is_confirmed() {
            return None;
        }
        EXPERIMENTS.iter().find_map(|&(shapes, about, experiment)| {
            let left = self.finding.parts();
            let is_due =
                shapes.contains(&self.shape()) && left.has_any(about) && left.iter().count() > 1;
            is_due.then(|| experiment(self))?.filter(|_| may_turn)
        })
    }

    /// What follows from where the descent has ended.
    fn note_shape(&mut self) -> Option<Comparison> {
        let (query, position) = (self.query(), &self.finding.small.position);
        match self.shape() {
            Shape::List => self.learn(Fact::AtDepthOne),
            Shape::AfterMoves => {
                let is_right = self.debugger.is_right(&Query::by_fen(position, query.depth));
                is_right.then(|| self.learn(Fact::RightByFen))?
            }
            Shape::Tree => {
                self.learn(Fact::FromFen);
                self.right_alone(
                    |mv| Query::by_fen(&query.position.after(mv), query.depth - 1),
                    Fact::RightAlone,
                )
            }
        }
    }

    /// Once the stage is as clear as it will be: what the fault needs, and what it is.
    fn describe(&mut self) {
        // A board that is misread as a whole needs no conditions.
        if self.finding.is_in(FenReader) {
            self.describe_wrong_board();
        }
        self.find_conditions();
        self.name_mistakes();
        self.describe_wrong_board();
        self.debugger.write_suite_lines(&mut self.finding);
        self.add_leads();
    }
}
