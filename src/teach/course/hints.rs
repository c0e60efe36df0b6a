//! What the pattern of some wrong moves suggests about the code behind them.

use super::scope::Scope;
use super::{Fault, Lesson, Mark};
use crate::chess::Bitboard;
use crate::mistakes::Turning;
use crate::reasons::Rule;

/// A sentence, if the extra moves start where the pieces would be on a board that is misread in
/// just one of the usual ways. The more pieces, the surer that is.
pub fn misreading(scope: Scope<'_>, fault: &Fault) -> Option<String> {
    let board = &fault.query.position;
    let pieces = scope.subjects(board) & board.by_color(board.side_to_move());
    let origins: Bitboard = fault.differences.extra.iter().map(|mv| mv.from).collect();
    let fits = |turning: &Turning| {
        let turned: Bitboard = pieces.into_iter().filter_map(|it| turning.apply(it)).collect();
        (origins - turned).is_empty()
    };
    let is_astray = !(origins - board.occupied()).is_empty();
    match Turning::ALL.into_iter().filter(|it| is_astray && fits(it)).collect::<Vec<_>>()[..] {
        [turning] => Some(format!("Your moves fit the board read or printed {}.", turning.words())),
        _ => None,
    }
}

/// A sentence on a fault whose board has no piece to spare.
pub fn on_smallest(scope: Scope<'_>, fault: &Fault) -> Option<&'static str> {
    let (board, wrong) = (&fault.query.position, &fault.differences);
    let is_at_stake = board.is_check() || fault.rule == Some(Rule::EnPassantPin);
    let has_test = !matches!(scope.checklist.mark(Lesson::Legality), Mark::NotStarted(_));
    let all_give_check =
        !wrong.missing.is_empty() && wrong.missing.iter().all(|&mv| board.gives_check(mv));
    match scope.lesson {
        _ if scope.lesson > Lesson::Legality && !has_test => None,
        Lesson::Legality if all_give_check => {
            Some("Each missing move gives check. Test the king of the side that has just moved.")
        }
        Lesson::EnPassant if is_at_stake && wrong.duplicated.is_empty() => {
            Some("If you test a move by making it, the captured pawn must leave the board too.")
        }
        Lesson::Promotion if board.is_check() && wrong.extra.is_empty() => {
            Some("If you test a move by making it, the new piece must have the mover's colour.")
        }
        _ => None,
    }
}
