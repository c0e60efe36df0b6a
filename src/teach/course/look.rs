//! What a generator's moves on one board say about one lesson.

use super::exam::Exam;
use super::fault::Look;
use super::scope::{Scope, pseudo_legal};
use super::{Fault, Lesson, totals};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Square};
use crate::debug::{Comparison, NoAnswer, Query};

impl Exam<'_> {
    /// `None` if the board says nothing about this lesson.
    pub fn look(&mut self, lesson: Lesson, board: &Position) -> Option<Look> {
        let look = match self.lists_moves {
            true => self.look_at_moves(lesson, board),
            false => self.look_at_totals(lesson, board),
        };
        look.map(Some).unwrap_or_else(|error| {
            // A piece that is not written may stop it, and need not be this lesson's.
            let is_foreign = |kind| {
                let owner = Lesson::of_kind(kind);
                kind != PieceKind::King
                    && owner != lesson
                    && !self.checklist.has_passed(owner)
                    && !board.by_kind(kind).is_empty()
            };
            let is_started = !matches!(error, NoAnswer::Skipped);
            let fault = Some(Fault::no_answer(&Query::by_fen(board, 1), error));
            (is_started || !PieceKind::ALL.into_iter().any(is_foreign))
                .then_some(Look { is_started, fault })
        })
    }

    fn look_at_moves(&mut self, lesson: Lesson, board: &Position) -> Result<Look, NoAnswer> {
        let comparison = self.list(board)?;
        let mut garbled = self.debugger.source.garbled(&comparison.query).to_vec();
        // A special move may be printed in words that we cannot read, such as `castles`.
        let lines = comparison.answer.moves.iter().flatten().map(|share| share.1).sum::<i128>();
        let has_unread = comparison.answer.total > lines + garbled.len() as i128;
        if has_unread && lesson > Lesson::Legality && totals::can_tell(self.scope(lesson), board) {
            return self.look_at_totals(lesson, board);
        }
        let (mut wrong, mut listed) = (comparison.differences.clone(), comparison.listed.clone());
        // Another piece's faulty moves can look like this lesson's, but they stay when its pieces go.
        let is_in_doubt = wrong.all().count() > wrong.missing.len() || !garbled.is_empty();
        if let Some(control) = self.control(lesson, board).filter(|_| is_in_doubt) {
            let control = self.list(&control)?;
            let is_new = |mv: Uci| !texts(&control).any(|it| it == mv);
            wrong.extra.retain(|&mv| is_new(mv));
            wrong.duplicated.retain(|&mv| is_new(mv.into()));
            listed.retain(|&mv| is_new(mv.into()));
            garbled.retain(|word| !self.debugger.source.garbled(&control.query).contains(word));
        }
        let scope = self.scope(lesson);
        let looks_at = |mv: &Move| scope.looks_at(board, (*mv).into());
        wrong.extra.retain(|&mv| scope.looks_at(board, mv));
        [&mut wrong.missing, &mut wrong.duplicated, &mut listed]
            .into_iter()
            .for_each(|it| it.retain(looks_at));
        garbled
            .retain(|word| lesson.is_about_pieces() && !starts_on_other_piece(scope, board, word));

        let is_started = match lesson {
            Lesson::Legality => {
                let is_left_out =
                    |&mv: &Uci| scope.looks_at(board, mv) && !texts(&comparison).any(|it| it == mv);
                pseudo_legal(board).iter().any(is_left_out)
            }
            // A pawn's plain step to the last rank is no promotion yet.
            Lesson::Promotion => {
                let has_four = |a: &Move| {
                    listed.iter().filter(|b| (a.from(), a.to()) == (b.from(), b.to())).count() == 4
                };
                texts(&comparison).any(|mv| mv.promotion.is_some() && scope.looks_at(board, mv))
                    || listed.iter().any(has_four)
            }
            _ => !(listed.is_empty() && wrong.extra.is_empty() && garbled.is_empty()),
        };
        // Elsewhere a promotion with no letter is taken for any of the four. Alone, it is none.
        for &mv in listed.iter().filter(|_| lesson == Lesson::Promotion) {
            let bare = Uci { promotion: None, ..mv.into() };
            let is_alone =
                listed.iter().filter(|it| (it.from(), it.to()) == (bare.from, bare.to)).count()
                    == 1;
            if is_alone && texts(&comparison).any(|it| it == bare) {
                wrong.extra.push(bare);
                wrong.missing.push(mv);
            }
        }
        if lesson == Lesson::Promotion && self.checklist.has_failed(Lesson::Pawns) {
            // Where the pawn goes is the other lesson's fault, which leaves only the four pieces.
            let goes_there =
                |mv: Uci| listed.iter().any(|it| (it.from(), it.to()) == (mv.from, mv.to));
            wrong.extra.retain(|&mv| goes_there(mv));
            wrong.missing.retain(|&mv| goes_there(mv.into()));
        }
        let is_wrong = !wrong.is_empty() || !garbled.is_empty();
        Ok(Look {
            is_started,
            fault: is_wrong.then(|| Fault::of_moves(&comparison.query, wrong, garbled)),
        })
    }

    /// The same board without what the lesson is about, if the other moves need telling from its own.
    fn control(&self, lesson: Lesson, board: &Position) -> Option<Position> {
        let subjects = match lesson {
            Lesson::King | Lesson::Legality | Lesson::Castling => return None,
            Lesson::EnPassant if self.checklist.has_failed(Lesson::Pawns) => Bitboard::EMPTY,
            _ => self.scope(lesson).subjects(board),
        };
        totals::without(board, subjects)
    }
}

/// The moves of an answer, legal or not. One with a count of 0 has been tried and rejected.
pub(super) fn texts(comparison: &Comparison) -> impl Iterator<Item = Uci> {
    let is_kept =
        |&&(mv, count): &&(Uci, i128)| count != 0 || mv.find(&comparison.position).is_some();
    comparison.answer.moves.iter().flatten().filter(is_kept).map(|share| share.0)
}

fn starts_on_other_piece(scope: Scope<'_>, board: &Position, word: &str) -> bool {
    let others = board.by_color(board.side_to_move()) - scope.subjects(board);
    word.get(..2).and_then(Square::from_name).is_some_and(|from| others.contains(from))
}
