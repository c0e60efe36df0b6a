//! Holds the FEN of one line against what the line above it must lead to.

use super::fault::{Damage, Field, Step};
use super::snapshot::{Placement, Snapshot};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Rank, Square};

/// Whether a text names this move. Castling may be written in either way, and a promotion without
/// its letter.
#[inline(always)]
pub fn may_mean(text: Uci, mv: Move) -> bool {
    text.from == mv.from
        && (text.to == mv.target || text.to == mv.to())
        && (text.promotion.is_none() || text.promotion == mv.promotion())
}

/// What is wrong with a FEN, apart from its counters. `before` is the position that has led to the
/// `right` one. An en-passant square that allows no capture may be kept or dropped.
#[inline(always)]
pub fn damage(before: &Position, right: &Position, shown: &Snapshot) -> Option<Damage> {
    let squares = Placement::of(right).changed_squares(&shown.placement);
    let rights = shown.rights.rooks_after(before) ^ right.castling_rooks();
    let field = match (right.en_passant(), shown.en_passant) {
        _ if !squares.is_empty() => Field::Pieces,
        _ if shown.side_to_move != right.side_to_move() => Field::Side,
        _ if rights.intersects(right.castling_rooks()) => Field::MissingRight,
        _ if !rights.is_empty() => Field::ExtraRight,
        (right, shown) if right == shown => return None,
        (None, _) => Field::ExtraEnPassant,
        (_, Some(_)) => Field::OtherEnPassant,
        (_, None) => right.with_legal_en_passant().en_passant().map(|_| Field::MissingEnPassant)?,
    };
    Some(Damage { field, squares, rights })
}

/// A counter that is wrong, and its right value.
pub type WrongCounter = (Field, i64);

/// Each counter is judged by the engine's own value `earlier`, so that one slip is blamed once.
///
/// Engines differ on the null move: it may add to the clock, keep it or reset it. And one that
/// works its move number out from a count of plies is out of step anywhere `below_null`.
#[inline(always)]
pub fn counters_after(
    step: Step,
    right: &Position,
    earlier: &Snapshot,
    shown: &Snapshot,
    below_null: bool,
) -> Option<WrongCounter> {
    let clock = earlier.halfmove_clock.zip(shown.halfmove_clock).and_then(|(was, is)| {
        let due = if right.halfmove_clock() == 0 { 0 } else { was.saturating_add(1) };
        let is_allowed = is == due || (step == Step::Null && (is == was || is == 0));
        (!is_allowed).then_some((Field::Clock, due))
    });
    let number = earlier.fullmove_number.zip(shown.fullmove_number).and_then(|(was, is)| {
        let due = was.saturating_add((right.side_to_move() == Color::White).into());
        (is != due && !below_null).then_some((Field::MoveNumber, due))
    });
    clock.or(number)
}

/// For where the counters must be just these. Either may be left out.
#[inline(always)]
pub fn counters_of(right: [Option<i64>; 2], shown: &Snapshot) -> Option<WrongCounter> {
    let wrong = |field, right: Option<i64>, shown: Option<i64>| {
        right.zip(shown).filter(|(right, shown)| right != shown).map(|(right, _)| (field, right))
    };
    wrong(Field::Clock, right[0], shown.halfmove_clock).or(wrong(
        Field::MoveNumber,
        right[1],
        shown.fullmove_number,
    ))
}

/// The squares that a move has to change, and the rooks whose rights it ends.
#[inline(always)]
pub fn footprint(before: &Position, after: &Position) -> Bitboard {
    before.changed_squares(after) | (before.castling_rooks() ^ after.castling_rooks())
}

/// Whether the damage lies wholly in what the step from one position to the other has to change.
pub fn is_own(damage: Damage, before: &Position, after: &Position) -> bool {
    let ended = before.castling_rooks() - after.castling_rooks();
    (damage.squares - before.changed_squares(after)).is_empty()
        && (damage.rights - ended).is_empty()
}

/// Whether a FEN is what any make might leave of this illegal move, and the board was sound before.
pub fn may_follow(position: &Position, text: Uci, shown: &Snapshot) -> bool {
    let around = match position.piece_at(text.from).map(|it| it.kind) {
        Some(PieceKind::Pawn) => Bitboard::from(text.to.file()),
        Some(PieceKind::King) | None => Bitboard::from(text.from.rank()),
        _ => Bitboard::EMPTY,
    };
    let changed = Placement::of(position).changed_squares(&shown.placement);
    (changed - text.from - text.to - around).is_empty()
}

/// The boards from which this move could have led to that one.
pub fn before(text: Uci, shown: &Snapshot) -> Vec<Placement> {
    let (Uci { from, to, promotion }, now) = (text, shown.placement);
    let (us, them) = (!shown.side_to_move, shown.side_to_move);
    let mover = if promotion.is_some() { Some(PieceKind::Pawn.of(us)) } else { now.piece_at(to) };
    let back = now.with(to, None).with(from, mover);
    let mut boards = vec![back];
    boards.extend(PieceKind::ALL.map(|victim| back.with(to, Some(victim.of(them)))));
    // A faulty engine may capture en passant with any piece, and from anywhere.
    let passed = Square::new(to.file(), Rank::Fifth.relative_to(us));
    if to.rank() == Rank::Sixth.relative_to(us) {
        boards.push(back.with(passed, Some(PieceKind::Pawn.of(them))));
    }
    boards
}
