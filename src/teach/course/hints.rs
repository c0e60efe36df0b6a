//! What the pattern of some wrong moves suggests about the code behind them.

use super::scope::Scope;
use super::{Fault, Lesson, Mark};
use crate::chess::{Bitboard, Square};
use crate::reasons::Rule;

/// What a misreading does to the index of a square.
type Change = fn(usize) -> usize;

const MISREADINGS: [(Change, &str); 6] = [
    (|index| index ^ 56, "upside down. A FEN starts with rank 8, and ends with rank 1"),
    (|index| index ^ 7, "mirrored. Each rank of a FEN runs from the a-file to the h-file"),
    (|index| index ^ 63, "turned round. A FEN starts at a8, and ends at h1"),
    (
        |index| index % 8 * 8 + index / 8,
        "with files for ranks. In g1, g is the file and 1 the rank",
    ),
    (|index| index + 8, "one rank too low. The ranks are called 1 to 8"),
    (|index| index.wrapping_sub(8), "one rank too high. The ranks are called 1 to 8"),
];

/// A sentence, if the extra moves start where the pieces would be on a board that is misread in
/// just one of the usual ways. The more pieces, the surer that is.
pub fn misreading(scope: Scope<'_>, fault: &Fault) -> Option<String> {
    let board = &fault.query.position;
    let pieces = scope.subjects(board) & board.by_color(board.side_to_move());
    let origins: Bitboard = fault.differences.extra.iter().map(|mv| mv.from).collect();
    let fits = |change: Change| {
        let is_piece = |from: Square| {
            Square::from_index(change(from.index())).is_some_and(|it| pieces.contains(it))
        };
        origins.into_iter().all(is_piece)
    };
    let is_astray = !(origins - board.occupied()).is_empty();
    match MISREADINGS.iter().filter(|it| is_astray && fits(it.0)).collect::<Vec<_>>()[..] {
        [(_, words)] => Some(format!("Your moves fit the board read or printed {words}.")),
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
