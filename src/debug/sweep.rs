//! Boards that go through the entries of an engine's attack tables.
//!
//! A mistyped magic is wrong for one square, and only for some sets of blockers. So each board has
//! a slider on a chosen square with random blockers on its lines. The other side is to move, so at
//! depth 2 each of its moves shows the slider another set.

use super::Query;
use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, PieceKind, Position, Rank, Square, attacks};

/// How many boards a rook gets on each square. A bishop has far fewer sets of blockers.
pub const ROUNDS: usize = 48;
const ROOK_ROUNDS_PER_BISHOP_ROUND: usize = 4;

/// One board for each square.
pub fn round(number: usize) -> Vec<Query> {
    let mut random = Random::new(number as u64);
    let has_bishops = number.is_multiple_of(ROOK_ROUNDS_PER_BISHOP_ROUND);
    let kinds = [PieceKind::Rook].into_iter().chain(has_bishops.then_some(PieceKind::Bishop));
    let sliders = kinds.flat_map(|kind| Square::ALL.map(|on| (kind, on)));
    let boards =
        sliders.filter_map(|(kind, on)| (0..40).find_map(|_| board(kind, on, &mut random)));
    boards.map(|it| Query::by_fen(&it, 2)).collect()
}

/// It has no more pieces of any kind than a side starts with.
fn board(kind: PieceKind, on: Square, random: &mut Random) -> Option<Position> {
    let (owner, start) = (*random.pick(&Color::ALL)?, Position::start());
    let mut spare: Vec<_> =
        start.occupied().into_iter().filter_map(|it| start.piece_at(it)).collect();
    spare.retain(|it| it.kind != PieceKind::King);
    let mut setup = start.to_setup();
    Square::ALL.into_iter().for_each(|it| setup.set(it, None));
    setup.set(on, Some(spare.swap_remove(spare.iter().position(|&it| it == kind.of(owner))?)));
    (setup.side_to_move, setup.castling_rooks) = (!owner, Bitboard::EMPTY);

    let lines = attacks::of(kind.of(owner), on, Bitboard::EMPTY);
    for square in lines & Bitboard::from_bits(random.bits()) {
        let takes_pawns = !matches!(square.rank(), Rank::First | Rank::Eighth);
        let fits = |&at: &usize| takes_pawns || spare[at].kind != PieceKind::Pawn;
        let places: Vec<_> = (0..spare.len()).filter(fits).collect();
        setup.set(square, Some(spare.swap_remove(*random.pick(&places)?)));
    }
    let elsewhere: Vec<_> = (!lines - on).into_iter().collect();
    for color in Color::ALL {
        setup.set(*random.pick(&elsewhere)?, Some(PieceKind::King.of(color)));
    }
    setup.validate().ok().filter(|it| !it.is_check() && it.is_ordinary())
}
