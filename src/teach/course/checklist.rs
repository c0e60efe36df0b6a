//! How each lesson went.

use super::{Fault, Lesson};
use crate::chess::PieceKind;

#[derive(Default)]
pub enum Mark {
    Passed,
    Failed(Box<Fault>),
    #[default]
    NotStarted,
    /// It cannot be checked until this other lesson passes.
    WaitsFor(Lesson),
}

#[derive(Default)]
pub struct Checklist {
    marks: [Mark; 10],
    /// Whether an answer depended on the position before it, so that each needed a new process.
    pub keeps_old_position: bool,
    /// Whether it was sent moves after a FEN and did not play them, though it makes them in a count.
    pub ignores_moves: bool,
}

impl Checklist {
    pub fn mark(&self, lesson: Lesson) -> &Mark {
        &self.marks[lesson as usize]
    }

    pub(super) fn set(&mut self, lesson: Lesson, mark: Mark) {
        self.marks[lesson as usize] = mark;
    }

    pub fn has_passed(&self, lesson: Lesson) -> bool {
        matches!(self.mark(lesson), Mark::Passed)
    }

    pub fn fault(&self, lesson: Lesson) -> Option<&Fault> {
        if let Mark::Failed(fault) = self.mark(lesson) { Some(fault) } else { None }
    }

    pub(super) fn has_failed(&self, lesson: Lesson) -> bool {
        self.fault(lesson).is_some()
    }

    /// Whether the plain moves of this kind of piece are known to be right.
    pub(super) fn knows(&self, kind: PieceKind) -> bool {
        self.has_passed(Lesson::of_kind(kind))
    }

    /// Whether every lesson before this one has passed.
    pub(super) fn is_complete_before(&self, lesson: Lesson) -> bool {
        Lesson::ALL.into_iter().filter(|&it| it < lesson).all(|it| self.has_passed(it))
    }

    /// The mark of a lesson that found nothing to check.
    pub(super) fn unchecked(&self) -> Mark {
        let failed = Lesson::ALL.into_iter().find(|&it| self.has_failed(it));
        failed.map_or(Mark::NotStarted, Mark::WaitsFor)
    }
}
