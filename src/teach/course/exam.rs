//! Takes the lessons in turn, and asks the generator.

use super::boards::INNER_SQUARES;
use super::scope::is_about_check;
use super::{Checklist, Fault, Lesson, Mark};
use crate::chess::{Bitboard, PieceKind, Position};
use crate::count::Monitor;
use crate::debug::{
    Comparison, Debugger, NoAnswer, PerftSource, Query, Reset, barer, position, shrink,
};
use crate::mistakes::Stage;
use crate::perft::Counter;

/// The king comes after the other pieces, because it needs one of them to be blocked by.
const ORDER: [Lesson; 10] = {
    use Lesson::*;
    [Knight, Sliders, Pawns, King, Legality, Castling, EnPassant, Promotion, Make, Perft]
};
/// Each king has eight moves, and neither can come near the other.
pub(super) const BARE_KINGS: &str = "8/6k1/8/8/8/2K5/8/8 w - - 0 1";
/// Each costs a whole timeout, so after this many the generator is asked no more.
const MAX_HANGS: usize = 3;

pub struct Course<'a> {
    /// Picks the random boards.
    pub seed: u64,
    /// The lesson to stop after. Those that it builds on are taken all the same.
    pub last: Lesson,
    pub counter: &'a Counter,
    /// Advances by one for each lesson.
    pub monitor: &'a Monitor,
}

/// One generator's way through the course.
pub(super) struct Exam<'a> {
    pub debugger: Debugger<'a>,
    pub checklist: Checklist,
    pub seed: u64,
    /// If not, it prints only totals.
    pub lists_moves: bool,
    /// Boards on which a piece lost its moves to a faulty test for check.
    pub imagined_checks: Vec<Position>,
    hangs: usize,
}

impl Course<'_> {
    /// # Errors
    /// The generator fails on a board with only the kings, so no lesson can be told from another.
    pub fn run(&self, source: &mut dyn PerftSource) -> Result<Checklist, NoAnswer> {
        let mut debugger = Debugger::new(source, self.counter);
        let first = match debugger.compare(&Query::by_fen(&position(BARE_KINGS), 1)) {
            Err(NoAnswer::Skipped) => return Ok(Checklist::default()),
            first => first?,
        };
        let lists_moves = debugger.abilities.lists_moves
            && (first.answer.moves.is_some() || first.answer.total == 0);
        let checklist = Checklist::default();
        let mut exam = Exam {
            debugger,
            checklist,
            seed: self.seed,
            lists_moves,
            imagined_checks: Vec::new(),
            hangs: 0,
        };
        let hiding = if lists_moves { exam.inverted_test(&first) } else { exam.faulty_loop(first) };
        if let Some((lesson, fault)) = hiding {
            ORDER.into_iter().for_each(|it| exam.checklist.set(it, Mark::WaitsFor(lesson)));
            exam.checklist.set(lesson, Mark::Failed(Box::new(fault)));
            return Ok(exam.checklist);
        }
        for lesson in ORDER {
            exam.take(lesson);
            self.monitor.advance(1);
            if lesson == self.last {
                break;
            }
        }
        exam.checklist.note_common_cause();
        Ok(exam.checklist)
    }
}

impl Exam<'_> {
    fn take(&mut self, lesson: Lesson) {
        // The last two lessons see whole games, and may find a fault that is another's.
        while !self.checklist.has_failed(lesson) {
            let (blamed, mark) = match lesson {
                _ if self.hangs >= MAX_HANGS => (lesson, self.checklist.unchecked()),
                Lesson::Make => self.check_make(),
                Lesson::Perft => self.check_perft(),
                _ => (lesson, self.check_listing(lesson)),
            };
            // Once an earlier lesson has taken the blame, this one is tried again without its moves.
            let is_news = blamed < lesson && !self.checklist.has_failed(blamed);
            if !self.checklist.has_failed(blamed) {
                self.checklist.set(blamed, mark);
            }
            if !is_news {
                if blamed != lesson {
                    self.checklist.set(lesson, Mark::WaitsFor(blamed));
                }
                break;
            }
        }
    }

    /// Totals say nothing about the moves while the loop that adds them up is wrong.
    fn faulty_loop(&mut self, first: Comparison) -> Option<(Lesson, Fault)> {
        let is_odd = first.answer.total != 0 && first.is_miscounted();
        let finding = is_odd.then(|| self.debugger.explain(first))??;
        (finding.stage() == Some(Stage::Count))
            .then(|| (Lesson::Perft, Fault::of_finding(&finding)))
    }

    /// A test for check that is the wrong way round leaves no move where there is no check.
    fn inverted_test(&mut self, first: &Comparison) -> Option<(Lesson, Fault)> {
        let facing = position("8/8/8/8/8/3k4/8/3K4 w - - 0 1");
        let comparison = (first.answer.total == 0).then(|| self.list(&facing).ok())??;
        let is_inverted = comparison.listed.is_empty() && comparison.differences.extra.len() == 3;
        let mut fault = Fault::of_moves(&comparison.query, comparison.differences, Vec::new());
        fault.explanation = vec!["Your generator keeps just the moves that leave its king attacked, so its test is the wrong way round.".to_owned()];
        is_inverted.then_some((Lesson::Legality, fault))
    }

    pub fn ask(&mut self, query: &Query) -> Result<Comparison, NoAnswer> {
        if self.hangs >= MAX_HANGS {
            return Err(NoAnswer::Skipped);
        }
        let comparison = self.debugger.compare(query);
        self.hangs +=
            usize::from(matches!(comparison, Err(NoAnswer::Failed { is_hang: true, .. })));
        comparison
    }

    /// Its moves in this position, given as a FEN.
    pub fn list(&mut self, position: &Position) -> Result<Comparison, NoAnswer> {
        self.ask(&Query::by_fen(position, 1))
    }

    /// Whether a new process answers otherwise. Then the rules are not to blame, and more is done
    /// between queries from now on.
    pub fn was_spoilt(&mut self, query: &Query) -> bool {
        let Ok(comparison) = self.debugger.compare(query) else { return false };
        let is_alone = self.debugger.abilities.restarts_each_time;
        let alone = (!is_alone).then(|| self.debugger.ask_anew(query, Reset::NewProcess)).flatten();
        if alone.is_none_or(|alone| alone.is_like(&comparison)) {
            return false;
        }
        let needs_process = std::mem::replace(&mut self.debugger.needs_new_game, true);
        self.debugger.distrust_answers(if needs_process {
            Reset::NewProcess
        } else {
            Reset::NewGame
        });
        self.debugger.abilities.restarts_each_time = needs_process;
        self.checklist.keeps_old_position = needs_process;
        true
    }

    /// Whether a piece on this board has crashed or hung the generator in its own lesson.
    pub fn is_hazardous(&self, position: &Position) -> bool {
        let is_fatal =
            |kind| self.checklist.fault(Lesson::of_kind(kind)).is_some_and(|it| it.error.is_some());
        let safe = |kind| if kind == PieceKind::King { INNER_SQUARES } else { Bitboard::EMPTY };
        PieceKind::ALL
            .into_iter()
            .any(|it| is_fatal(it) && !(position.by_kind(it) - safe(it)).is_empty())
    }

    /// The fault on a board from which no piece can be taken. `fault_in` gives that of any query.
    pub fn shrink(
        &mut self,
        fault: Fault,
        fault_in: impl Fn(&mut Self, &Query) -> Option<Fault>,
    ) -> Fault {
        let smaller =
            |it: &Fault| if it.is_hang() { Vec::new() } else { barer(&it.query, Bitboard::EMPTY) };
        let fails = |fault: &Fault, query: Query| {
            fault_in(self, &query).filter(|again| again.error.is_some() == fault.error.is_some())
        };
        shrink(fault, smaller, fails)
    }

    /// For a generator that has every rule: the cause of a wrong answer, and whose it is.
    pub fn trace(&mut self, comparison: Comparison, otherwise: Lesson) -> Option<(Lesson, Mark)> {
        let finding = self.debugger.explain(comparison)?;
        let (position, stages) = (&finding.shown.position(), finding.stages());
        let is_in_make = stages.iter().all(|it| matches!(it, Stage::Make | Stage::Unmake));
        let blamed = match stages[0] {
            // Its moves are right when it is asked for them, but not those that it counts in a tree.
            Stage::Generation if self.lists_moves && finding.small.query.depth > 1 => None,
            Stage::Generation => finding.shown.differences.all().next().map(|mv| {
                let owner = Lesson::of_move(position, mv).unwrap_or(otherwise);
                let is_at_stake =
                    position.is_check() || !position.pinned(position.side_to_move()).is_empty();
                let is_check = finding.rule().is_some_and(is_about_check)
                    && (is_at_stake || owner == Lesson::King);
                if owner.is_about_pieces() && is_check { Lesson::Legality } else { owner }
            }),
            _ if is_in_make || finding.culprit.is_some() => Some(Lesson::Make),
            Stage::Count | Stage::Output => Some(Lesson::Perft),
            _ => None,
        };
        Some((blamed.unwrap_or(otherwise), Mark::Failed(Box::new(Fault::of_finding(&finding)))))
    }
}
