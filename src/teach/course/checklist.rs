//! How each lesson went.

use super::{Fault, Lesson};
use crate::chess::PieceKind;

pub enum Mark {
    Passed,
    Failed(Box<Fault>),
    /// With what shows that, for a reader who has written it all the same.
    NotStarted(Option<String>),
    /// It cannot be checked until this other lesson passes.
    WaitsFor(Lesson),
}

impl Default for Mark {
    fn default() -> Mark {
        Mark::NotStarted(None)
    }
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

    /// Several pieces that only lose moves have more likely one cause than one each.
    pub(super) fn note_common_cause(&mut self) {
        let only_loses = |fault: &Fault| {
            fault.differences.extra.is_empty() && !fault.differences.missing.is_empty()
        };
        let pieces = self.marks[..=Lesson::Pawns as usize].iter_mut();
        let faults = pieces
            .filter_map(|mark| if let Mark::Failed(fault) = mark { Some(fault) } else { None });
        let faults: Vec<_> = faults.filter(|fault| only_loses(fault)).collect();
        let hint = "Other pieces lose moves too. If you try moves to test for check, see that this leaves the board as it was.";
        let is_common = faults.len() > 1;
        for fault in faults.into_iter().filter(|_| is_common) {
            fault.explanation.truncate(1);
            fault.explanation.push(hint.to_owned());
        }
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
        failed.map_or(Mark::default(), Mark::WaitsFor)
    }
}
