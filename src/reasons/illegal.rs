//! Why a move is illegal. This restates the rules one move at a time, without the generator.

use super::{Reason, Rule, attack, the};
use crate::chess::castling::Castling;
use crate::chess::text::Uci;
use crate::chess::{
    Bitboard, Direction, File, Piece, PieceKind, Position, Rank, Square, Variant, attacks,
};

/// The first rule that the move breaks, or `None` if it is legal.
pub fn why_illegal(position: &Position, mv: Uci) -> Option<Reason> {
    check(position, mv).err()
}

type Check<T = ()> = Result<T, Reason>;

fn require(condition: bool, rule: Rule, text: impl FnOnce() -> String) -> Check {
    if condition { Ok(()) } else { Err(rule.because(text())) }
}

fn check(position: &Position, mv: Uci) -> Check {
    let (Uci { from, to, promotion }, us) = (mv, position.side_to_move());
    let piece = position
        .piece_at(from)
        .ok_or_else(|| Rule::OwnPiece.because(format!("there is no piece on {from}")))?;
    require(piece.color == us, Rule::OwnPiece, || {
        format!("{from} holds a {piece}, and it is {us}'s turn")
    })?;
    require(from != to, Rule::Movement, || "a move must change the piece's square".into())?;
    let promotes = piece.kind == PieceKind::Pawn && to.rank() == Rank::Eighth.relative_to(us);
    require(promotes || promotion.is_none(), Rule::Promotion, || {
        "only a pawn that reaches the last rank promotes".into()
    })?;
    if let Some(rook) = castling_rook(position, piece, mv) {
        return check_castling(position, Castling::new(from, rook));
    }

    let victim = match piece.kind {
        PieceKind::Pawn => check_pawn(position, from, to)?,
        _ => check_pattern(position, piece, from, to)?,
    };
    require(!position.by_color(us).contains(to), Rule::OwnPiece, || {
        format!("your own {} stands on {to}", position.kind_at(to))
    })?;
    require(
        !promotes || promotion.is_some_and(|kind| PieceKind::PROMOTIONS.contains(&kind)),
        Rule::Promotion,
        || format!("the pawn must become a queen, rook, bishop or knight, as in {from}{to}q"),
    )?;
    match piece.kind {
        PieceKind::King => check_king_step(position, from, to),
        _ => check_king_left_safe(position, mv, victim),
    }
}

/// Returns the square that the move captures on.
fn check_pattern(position: &Position, piece: Piece, from: Square, to: Square) -> Check<Square> {
    require(attacks::of(piece, from, Bitboard::EMPTY).contains(to), Rule::Movement, || {
        let pattern = match piece.kind {
            PieceKind::Knight => "two squares one way and one square sideways",
            PieceKind::Bishop => "along diagonals",
            PieceKind::Rook => "along ranks and files",
            PieceKind::Queen => "along ranks, files and diagonals",
            _ => "one square in any direction",
        };
        format!("a {} moves {pattern}, which does not lead from {from} to {to}", piece.kind)
    })?;
    let blocker = attacks::between(from, to)
        & position.occupied()
        & attacks::of(piece, from, position.occupied());
    require(blocker.is_empty(), Rule::Movement, || {
        format!("{} is in the way", the(position, blocker))
    })?;
    Ok(to)
}

/// Returns the square that the move captures on.
fn check_pawn(position: &Position, from: Square, to: Square) -> Check<Square> {
    let us = position.side_to_move();
    let ahead = Bitboard::from(from).shift(Direction::forward(us));
    if ahead.contains(to) {
        require(!position.occupied().contains(to), Rule::PawnPush, || {
            format!("{} blocks the pawn, which cannot capture straight ahead", the(position, ahead))
        })?;
    } else if ahead.shift(Direction::forward(us)).contains(to) {
        require(from.rank() == Rank::Second.relative_to(us), Rule::DoublePush, || {
            format!("the pawn on {from} has left its starting rank, so it moves one square only")
        })?;
        let blockers = (ahead | to) & position.occupied();
        require(blockers.is_empty(), Rule::DoublePush, || {
            format!("a double push needs two empty squares, and meets {}", the(position, blockers))
        })?;
    } else if !ahead.beside().contains(to) {
        let wraps = from.file().index().abs_diff(to.file().index()) == 7;
        return Err(match (wraps, position.en_passant() == Some(to)) {
            (true, true) => Rule::EnPassant
                .because(format!("the pawn on {from} is on the other edge of the board from {to}")),
            (true, false) => Rule::PawnCapture
                .because(format!("{from} and {to} are on opposite edges of the board")),
            _ if attacks::ray(from, Direction::forward(us)).contains(to) => {
                Rule::Movement.because("a pawn moves one square, or at most two on its first move")
            }
            _ => Rule::Movement.because(format!(
                "a pawn moves straight ahead or captures diagonally ahead, and {to} is neither"
            )),
        });
    } else if !position.occupied().contains(to) {
        let beside = Square::new(to.file(), from.rank());
        if position.en_passant() == Some(to) {
            return Ok(beside);
        }
        let looks_like_en_passant = from.rank() == Rank::Fifth.relative_to(us);
        return Err(
            if looks_like_en_passant && position.pieces(!us, PieceKind::Pawn).contains(beside) {
                Rule::EnPassant.because(format!(
                "the pawn on {beside} did not make a double push on the last move, so it cannot be taken en passant"
            ))
            } else {
                Rule::PawnCapture
                    .because(format!("a pawn moves diagonally only to capture, and {to} is empty"))
            },
        );
    }
    Ok(to)
}

fn check_king_step(position: &Position, from: Square, to: Square) -> Check {
    let them = !position.side_to_move();
    require(!attacks::king(to).contains(position.king(them)), Rule::KingsApart, || {
        format!("the king would stand next to the other king on {}", position.king(them))
    })?;
    let attackers = position.attackers_through(to, them, position.occupied() - from);
    require(attackers.is_empty(), Rule::KingSafety, || {
        let (who, verb) = (the(position, attackers), attack(attackers));
        if position.attackers(to, them).is_empty() {
            format!("{who} {verb} {to} once the king has left {from}; it cannot hide behind itself")
        } else if position.occupied().contains(to) {
            format!("{} is defended by {who}", the(position, to.into()))
        } else {
            format!("{who} {verb} {to}")
        }
    })
    .map_err(|reason| reason.with_attack(attackers, to))
}

fn check_king_left_safe(position: &Position, Uci { from, to, .. }: Uci, victim: Square) -> Check {
    let us = position.side_to_move();
    let (king, checkers) = (position.king(us), position.checkers());
    let attackers =
        position.attackers_through(king, !us, (position.occupied() - from - victim) | to) - victim;
    if attackers.is_empty() {
        return Ok(());
    }
    let uncovered = attackers - checkers;
    let (who, verb) = (the(position, uncovered), attack(uncovered));
    let reason = if checkers.has_several() {
        Rule::DoubleCheck.because(format!(
            "{} both check your king on {king}, so the king must move",
            the(position, checkers)
        ))
    } else if attackers.intersects(checkers) {
        Rule::Check.because(format!(
            "{} checks your king on {king}, and this neither captures nor blocks it",
            the(position, checkers)
        ))
    } else if victim == to {
        Rule::Pin.because(format!(
            "{} is pinned to your king on {king} by {who}",
            the(position, from.into())
        ))
    } else {
        let emptied = uncovered
            .into_iter()
            .fold(Bitboard::EMPTY, |all, sniper| all | attacks::between(sniper, king));
        let effect = match (emptied.contains(from), emptied.contains(victim)) {
            (true, true) => format!("empties both {from} and {victim}"),
            (true, false) => format!("moves the pinned pawn on {from} off its line"),
            (false, _) => format!("removes the pawn on {victim}"),
        };
        Rule::EnPassantPin.because(format!(
            "taking en passant {effect}, and {who} then {verb} your king on {king}"
        ))
    };
    Err(reason.with_attack(if checkers.has_several() { checkers } else { attackers }, king))
}

/// If the move is meant as castling, in either notation, the square of the rook that it needs.
fn castling_rook(position: &Position, piece: Piece, Uci { from, to, .. }: Uci) -> Option<Square> {
    let home = Rank::First.relative_to(piece.color);
    if piece.kind != PieceKind::King || from.rank() != home || to.rank() != home {
        return None;
    }
    let (rights, is_step) = (position.castling_rooks() & home, attacks::king(from).contains(to));
    if rights.contains(to) {
        return Some(to);
    }
    // In Chess960 a king's step can end where castling would. It is a step unless it is blocked.
    let by_destination = rights.into_iter().find(|&rook| Castling::new(from, rook).king_to == to);
    if is_step {
        let is_possible = !position.by_color(piece.color).contains(to)
            && check_king_step(position, from, to).is_ok();
        return by_destination.filter(|&rook| {
            !is_possible && check_castling(position, Castling::new(from, rook)).is_ok()
        });
    }
    let usual = from.file() == File::E && position.variant() == Variant::Standard;
    by_destination.or(match to.file() {
        _ if position.pieces(piece.color, PieceKind::Rook).contains(to) && !usual => Some(to),
        File::G | File::H if usual => Some(Square::new(File::H, home)),
        File::C | File::A if usual => Some(Square::new(File::A, home)),
        _ => None,
    })
}

fn check_castling(position: &Position, castling: Castling) -> Check {
    let (Castling { king, rook, king_to, .. }, us) = (castling, position.side_to_move());
    require(position.castling_rooks().contains(rook), Rule::CastlingRights, || {
        let side = if castling.is_kingside() { "kingside" } else { "queenside" };
        let has_rook = position.pieces(us, PieceKind::Rook).contains(rook);
        let detail = if has_rook {
            format!(" with the rook on {rook}")
        } else {
            format!(", nor a rook on {rook}")
        };
        format!("{us} has no right to castle {side}{detail}")
    })?;
    let blockers = castling.must_be_empty() & position.occupied();
    require(blockers.is_empty(), Rule::CastlingPath, || {
        format!("castling is blocked by {}", the(position, blockers))
    })?;

    let crossed = attacks::between(king, king_to)
        .into_iter()
        .map(|square| (square, Rule::CastlingThroughCheck));
    for (square, rule) in [(king, Rule::CastlingOutOfCheck)]
        .into_iter()
        .chain(crossed)
        .chain([(king_to, Rule::CastlingIntoCheck)])
    {
        let lifted = if rule == Rule::CastlingIntoCheck { rook.into() } else { Bitboard::EMPTY };
        let attackers = position.attackers_through(square, !us, position.occupied() - lifted);
        require(attackers.is_empty(), rule, || {
            let role = match rule {
                Rule::CastlingOutOfCheck => "so the king would castle out of check",
                Rule::CastlingThroughCheck => "which the king must cross to castle",
                _ => "where the king would stand after castling",
            };
            format!("{} {} {square}, {role}", the(position, attackers), attack(attackers))
        })
        .map_err(|reason| reason.with_attack(attackers, square))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::sample;

    #[test]
    fn it_agrees_with_the_generator_on_every_pair_of_squares() {
        let mut random = Random::new(1);
        for index in 0..2000 {
            let position = match index % 4 {
                0 => sample::from_play(&mut random, Variant::Standard),
                _ => sample::arbitrary(&mut random),
            };
            for from in position.by_color(position.side_to_move()) | Square::ALL[index % 64] {
                for (to, promotion) in
                    Square::ALL.into_iter().flat_map(|to| [(to, None), (to, Some(PieceKind::Rook))])
                {
                    let mv = Uci { from, to, promotion };
                    let reason = why_illegal(&position, mv);
                    assert_eq!(
                        reason.is_none(),
                        mv.find(&position).is_some(),
                        "{mv} in {position}: {reason:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn it_names_the_squares_involved() {
        let position = "8/5bk1/8/2Pp4/8/1K6/8/8 w - d6".parse().unwrap();
        assert_eq!(
            why_illegal(&position, Uci::parse("c5d6").unwrap()).unwrap().text,
            "taking en passant removes the pawn on d5, and the bishop on f7 then attacks your king on b3"
        );
    }
}
