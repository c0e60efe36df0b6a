//! The kinds of move that an engine tends to have code of their own for.

use super::Wrong;
use crate::chess::text::Uci;
use crate::chess::{File, Move, PieceKind, Position, Rank};
use crate::reasons::{Reason, Rule, why_illegal, why_legal};
use crate::text::order::Order;

/// The later a kind, the more there is to get wrong in making it and in taking it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveKind {
    Quiet,
    DoublePush,
    Capture,
    Promotion,
    Castling,
    EnPassant,
}

impl MoveKind {
    pub fn of(position: &Position, mv: Move) -> MoveKind {
        let ranks = mv.from().rank().index().abs_diff(mv.to().rank().index());
        match mv {
            _ if mv.is_en_passant() => MoveKind::EnPassant,
            _ if mv.castling().is_some() => MoveKind::Castling,
            _ if mv.promotion().is_some() => MoveKind::Promotion,
            _ if position.captured_by(mv).is_some() => MoveKind::Capture,
            _ if mv.piece() == PieceKind::Pawn && ranks == 2 => MoveKind::DoublePush,
            _ => MoveKind::Quiet,
        }
    }
}

/// The rule that a move of this kind has to itself.
pub fn special(mv: Move) -> Option<Rule> {
    let kinds = [
        (mv.is_en_passant(), Rule::EnPassant),
        (mv.castling().is_some(), Rule::Castling),
        (mv.promotion().is_some(), Rule::Promotion),
    ];
    kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1)
}

/// One move of each piece and kind, the rarest kinds first.
pub fn one_of_each(position: &Position, moves: &[Move]) -> Vec<Move> {
    let class = |mv: &Move| (std::cmp::Reverse(MoveKind::of(position, *mv)), mv.from());
    let mut moves = moves.to_vec();
    moves.order_by_key(class);
    moves.dedup_by_key(|mv| class(mv));
    moves
}

/// With the king gone from e1, the engine's e1g1 is not even a move of a piece.
pub fn looks_like_castling(position: &Position, Uci { from, to, .. }: Uci) -> bool {
    let home = Rank::First.relative_to(position.side_to_move());
    let is_usual = from.file() == File::E && matches!(to.file(), File::C | File::G);
    let is_king_or_nothing = position.piece_at(from).is_none_or(|it| it.kind == PieceKind::King);
    from.rank() == home && to.rank() == home && is_usual && is_king_or_nothing
}

/// Why a move is legal, if it is missing or listed twice, or why it is not, if it is extra. `None`
/// if it is not wrong in that way here.
pub fn why(position: &Position, (wrong, mv): (Wrong, Uci)) -> Option<Reason> {
    let us = position.side_to_move();
    match wrong {
        Wrong::Extra if looks_like_castling(position, mv) && position.king(us) != mv.from => Some(
            Rule::CastlingRights
                .because(format!("it is castling, but {us}'s king is not on {}", mv.from)),
        ),
        Wrong::Extra => why_illegal(position, mv),
        Wrong::Missing | Wrong::Twice => Some(why_legal(position, mv.find(position)?)),
    }
}

/// Whether an engine may decide this rule by making the move and looking at its king.
pub fn is_about_check(rule: Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        Pin | Check | DoubleCheck | KingSafety | KingsApart | EnPassantPin | CastlingIntoCheck
    )
}

/// Whether it is a legal move, and neither castling nor en passant.
pub fn is_plain(position: &Position, mv: Uci) -> bool {
    mv.find(position).is_some_and(|it| MoveKind::of(position, it) < MoveKind::Castling)
}
