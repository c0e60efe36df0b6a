//! The lessons on lists of moves, for a generator that prints only how many there are. A lesson's
//! moves are then counted as the total, less the total on the same board without them.

use super::exam::Exam;
use super::fault::Look;
use super::scope::{Scope, pseudo_legal};
use super::{Fault, Lesson, Mark};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Position, Rank};
use crate::debug::{NoAnswer, Query, position};
use crate::text::list;
use crate::text::number::plural;

/// The board without these pieces, the castling rights and the en-passant square.
pub fn without(board: &Position, pieces: Bitboard) -> Option<Position> {
    let mut setup = board.to_setup();
    pieces.into_iter().for_each(|square| setup.set(square, None));
    (setup.castling_rooks, setup.en_passant) = (Bitboard::EMPTY, None);
    setup.validate().ok()
}

/// The board that has all the moves but the lesson's. A king cannot be taken off, so it has none.
fn control(scope: Scope<'_>, board: &Position) -> Option<Position> {
    let us = board.side_to_move();
    let own = scope.subjects(board) & board.by_color(us);
    match scope.lesson {
        Lesson::King | Lesson::Legality => None,
        Lesson::Castling | Lesson::EnPassant => without(board, Bitboard::EMPTY),
        Lesson::Promotion => without(board, own & Rank::Seventh.relative_to(us)),
        _ => without(board, own),
    }
}

/// Pseudo-legal moves, each with whether it is legal.
type Tried = Vec<(Uci, bool)>;

/// The lesson's moves, and the others.
fn split(scope: Scope<'_>, board: &Position) -> (Tried, Tried) {
    let is_own = |&(mv, _): &(Uci, bool)| match scope.lesson {
        Lesson::Legality => scope.looks_at(board, mv),
        lesson => Lesson::of_move(board, mv) == Some(lesson),
    };
    pseudo_legal(board).into_iter().map(|mv| (mv, mv.find(board).is_some())).partition(is_own)
}

/// Whether the totals for this board and its control differ only by the lesson's moves.
pub fn can_tell(scope: Scope<'_>, board: &Position) -> bool {
    let (own, others) = split(scope, board);
    let is_unwritten = |&(mv, _): &(Uci, bool)| {
        Lesson::of_move(board, mv)
            .is_some_and(|it| matches!(scope.checklist.mark(it), Mark::NotStarted(_)))
    };
    let are_others_known = match control(scope, board) {
        Some(control) => split(scope, &control) == (Vec::new(), others),
        None => {
            others.iter().all(is_unwritten)
                && matches!(scope.lesson, Lesson::King | Lesson::Legality)
        }
    };
    // A king that is faulty may list moves that no rule gives, so its surroundings must not change.
    are_others_known
        && (!scope.lesson.is_about_pieces() || own.iter().all(|it| it.1))
        && (scope.lesson != Lesson::Legality || !scope.checklist.has_failed(Lesson::King))
}

impl Exam<'_> {
    pub(super) fn look_at_totals(
        &mut self,
        lesson: Lesson,
        board: &Position,
    ) -> Result<Look, NoAnswer> {
        let (control, (own, _)) =
            (control(self.scope(lesson), board), split(self.scope(lesson), board));
        let others =
            control.map_or(Ok(0), |it| self.list(&it).map(|comparison| comparison.answer.total))?;
        let count = self.list(board)?.answer.total - others;
        let legal: Vec<Uci> = own.iter().filter(|it| it.1).map(|it| it.0).collect();
        let is_started = match lesson {
            Lesson::Legality => count < own.len() as i128,
            Lesson::Promotion => count > own.len() as i128 / 4,
            _ => count != 0,
        };
        let sentence = format!(
            "Your generator's total has {count} for this lesson's moves. The rules give {}: {}. If it printed each move, the wrong ones could be named.",
            plural(legal.len(), "move"),
            list(&legal)
        );
        let fault = (count != legal.len() as i128)
            .then(|| Fault::saying(&Query::by_fen(board, 1), sentence));
        Ok(Look { is_started, fault })
    }

    /// One move to the last rank is a pawn's plain step, unless it gives check as a queen.
    pub(super) fn promotes_to_queen(&mut self) -> Mark {
        let query = Query::by_fen(&position("k7/4P3/8/8/8/8/8/4K3 w - - 0 1"), 2);
        let is_queen = |mv: &Uci| mv.promotion.is_none_or(|it| it.to_char() == 'q');
        let moves = query.position.legal_moves().into_iter().filter(|&mv| is_queen(&mv.into()));
        let replies: usize = moves.map(|mv| query.position.after(mv).count_moves()).sum();
        if !self.ask(&query).is_ok_and(|comparison| comparison.answer.total == replies as i128) {
            return Mark::NotStarted(None);
        }
        let sentence = "Your generator counts as if a pawn could become only a queen. It may also become a rook, a bishop or a knight.";
        Mark::Failed(Box::new(Fault::saying(&query, sentence)))
    }
}
