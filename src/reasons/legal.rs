//! Why a legal move is legal, with an eye to what might make a generator leave it out.

use super::{Reason, Rule, the};
use crate::chess::castling::Castling;
use crate::chess::moves::MoveKind;
use crate::chess::{Bitboard, Move, PieceKind, Position, attacks};

/// The rule that allows a legal move.
pub fn why_legal(position: &Position, mv: Move) -> Reason {
    if let Some(castling) = mv.castling() {
        return castling_reason(position, castling);
    }
    let us = position.side_to_move();
    let (from, to, king, checkers) = (mv.from(), mv.to(), position.king(us), position.checkers());
    let mover = the(position, from.into());
    let behind =
        |sniper: &_| attacks::between(king, *sniper) & position.occupied() == Bitboard::from(from);
    let pinner: Bitboard = position.snipers(us).into_iter().filter(behind).collect();
    let pin = format!(
        "{mover} is pinned by {}, but it stays on the line of the pin",
        the(position, pinner)
    );

    if mv.is_en_passant() {
        let victim = mv.capture_square();
        let capture = format!(
            "the pawn on {victim} has just made a double push, so {mover} may take it en passant"
        );
        return match (checkers.contains(victim), pinner.is_empty()) {
            (true, _) => Rule::EnPassant.because(format!("{capture}, which ends its check")),
            (_, false) => Rule::EnPassantPin.because(pin),
            _ => Rule::EnPassant.because(capture),
        };
    }
    if let Some(kind) = mv.promotion() {
        return Rule::Promotion
            .because(format!("{mover} reaches the last rank, and may become a {kind}"));
    }
    if !pinner.is_empty() {
        return Rule::Pin.because(pin);
    }
    let captures = position.occupied().contains(to);
    match mv.piece() {
        PieceKind::King => {
            Rule::KingSafety.because(format!("nothing attacks the king once it stands on {to}"))
        }
        _ if !checkers.is_empty() => {
            let how = if captures { "capturing" } else { "blocking" };
            Rule::Check
                .because(format!("it answers the check by {how} {}", the(position, checkers)))
        }
        PieceKind::Pawn if mv.kind == MoveKind::DoublePush => Rule::DoublePush
            .because(format!("{mover} is on its starting rank, with two empty squares ahead")),
        PieceKind::Pawn if captures => Rule::PawnCapture
            .because(format!("{mover} attacks {} and is not pinned", the(position, to.into()))),
        PieceKind::Pawn => {
            Rule::PawnPush.because(format!("{to} is empty and {mover} is not pinned"))
        }
        _ => Rule::Movement.because(format!("{mover} reaches {to} and is not pinned")),
    }
}

fn castling_reason(position: &Position, castling: Castling) -> Reason {
    let us = position.side_to_move();
    let mut text = format!(
        "{us} has the right to castle, the path is empty, and the king touches no attacked square"
    );
    for square in (castling.must_be_empty() | castling.rook) - castling.king_walk() {
        let attackers = position.attackers(square, !us);
        if !attackers.is_empty() {
            text += &format!(
                "; only the rook touches {square}, so the attack by {} does not matter",
                the(position, attackers)
            );
        }
    }
    Rule::Castling.because(text)
}
