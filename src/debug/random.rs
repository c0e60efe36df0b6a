//! Positions and games made at random, for faults that need rare moves to meet.

use super::Query;
use super::moves::special;
use crate::chess::random::Random;
use crate::chess::{Color, Move, PieceKind, Position, Square, Variant, attacks, sample};
use crate::text::order::Order;
use std::collections::HashMap;

/// So many positions are made to pick the rare ones from.
const SAMPLES: usize = 100_000;
/// How many are kept for each set of circumstances.
const EACH: usize = 2;

/// For an engine that knows only the start position: the moments of random games at which a rare
/// rule is near.
pub fn random_games(seed: u64, games: usize) -> Vec<Query> {
    let (mut random, mut queries) = (Random::new(seed), Vec::new());
    for _ in 0..games {
        let (mut game, mut now) = (Query::by_fen(&Position::start(), 2), Position::start());
        while game.moves.len() < 70 {
            let moves = now.legal_moves();
            // Kings and rooks mostly wait, or nobody would castle, and pawns press on.
            let weight = |piece| match piece {
                PieceKind::King | PieceKind::Rook => 1,
                PieceKind::Pawn => 8,
                _ => 6,
            };
            let urn: Vec<_> =
                moves.iter().flat_map(|&mv| std::iter::repeat_n(mv, weight(mv.piece()))).collect();
            let Some(&mv) = random.pick(&urn) else { break };
            (game, now) = (game.then(mv, 2), now.after(mv));

            if now.legal_moves().iter().any(|it| it.is_en_passant())
                || random.one_in(if now.legal_moves().iter().any(is_special) { 4 } else { 20 })
            {
                queries.push(game.clone());
            }
        }
    }
    queries.order_by_key(|query| query.moves.len());
    queries
}

/// Endless positions that are rich in rare moves: from games, and set up at random.
pub fn random_positions(
    seed: u64,
    chess960: bool,
    unreachable: bool,
) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    let sample = move || match random.below(4) {
        0 => sample::from_play(&mut random, Variant::Standard),
        1 => sample::from_play(&mut random, Variant::Chess960),
        _ => sample::arbitrary(&mut random),
    };
    std::iter::repeat_with(sample).filter(move |position| {
        (chess960 || position.variant() == Variant::Standard)
            && (unreachable || position.is_ordinary())
    })
}

/// A few positions for each way in which a special move can meet checks and pins. Rules that are
/// right alone often fail there, as when en passant uncovers two checks at once.
pub fn rare_meetings() -> Vec<Position> {
    let (mut random, mut seen, mut positions) =
        (Random::new(0), HashMap::<_, usize>::new(), Vec::new());
    for _ in 0..SAMPLES {
        let Some(position) = aimed(&sample::arbitrary(&mut random), &mut random) else { continue };
        let mut kinds: Vec<_> = position
            .legal_moves()
            .into_iter()
            .filter(is_special)
            .map(|mv| circumstances(&position, mv))
            .collect();
        kinds.retain(|kind| seen.get(kind).is_none_or(|&count| count < EACH));
        if !kinds.is_empty() && position.is_ordinary() {
            kinds.into_iter().for_each(|kind| *seen.entry(kind).or_default() += 1);
            positions.push(position);
        }
    }
    positions
}

fn is_special(mv: &Move) -> bool {
    special(*mv).is_some()
}

/// The position with one king put near a special move, and sliders aimed at it through the squares
/// that the move empties or fills.
fn aimed(position: &Position, random: &mut Random) -> Option<Position> {
    let specials: Vec<_> = position.legal_moves().into_iter().filter(is_special).collect();
    let (mv, color) = (*random.pick(&specials)?, *random.pick(&Color::ALL)?);
    let (mut setup, mut king) = (position.to_setup(), position.king(color));
    let near: Vec<_> = ((attacks::king(mv.from()) | attacks::king(mv.to())) - position.occupied())
        .into_iter()
        .collect();
    if mv.castling().is_none() {
        setup.set(king, None);
        king = *random.pick(&near)?;
        setup.set(king, Some(PieceKind::King.of(color)));
    }
    for through in [mv.from(), mv.to(), mv.capture_square()] {
        let is_behind = |&it: &Square| attacks::between(king, it).contains(through);
        let behind: Vec<_> = (!position.occupied()).into_iter().filter(is_behind).collect();
        if let Some(&square) = random.pick(&behind).filter(|_| random.one_in(2)) {
            let is_straight = square.file() == king.file() || square.rank() == king.rank();
            let slider = if is_straight { PieceKind::Rook } else { PieceKind::Bishop };
            setup.set(square, Some(slider.of(!color)));
        }
    }
    setup.drop_impossible_rights();
    setup.validate().ok().filter(|it| it.variant() == Variant::Standard)
}

/// What about a move a generator might have code for.
fn circumstances(position: &Position, mv: Move) -> impl std::hash::Hash + Eq + use<> {
    let (us, after) = (position.side_to_move(), position.after(mv));
    let king = position.king(us);
    let kinds =
        |it: &Position| PieceKind::ALL.map(|kind| it.checkers().intersects(it.by_kind(kind)));
    let is_on_ray = |square| {
        position.snipers(us).into_iter().any(|it| attacks::between(king, it).contains(square))
    };
    (
        (us.index(), mv.is_en_passant(), mv.promotion(), position.captured_by(mv).is_some()),
        (
            position.is_check(),
            kinds(&after),
            after.checkers().len(),
            after.checkers().contains(mv.to()),
        ),
        [mv.from(), mv.to(), mv.capture_square()].map(is_on_ray),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn en_passant_is_met_that_uncovers_two_checks() {
        let uncovers_two = |position: &Position| {
            let checks = |mv: Move| (position.after(mv).checkers() - mv.to()).len();
            position.legal_moves().into_iter().any(|mv| mv.is_en_passant() && checks(mv) == 2)
        };
        let positions = rare_meetings();
        for color in Color::ALL {
            assert!(positions.iter().any(|it| it.side_to_move() == color && uncovers_two(it)));
        }
    }
}
