//! Seeded random positions, for tests and for hunting bugs in other generators.

use super::{Bitboard, Color, Direction, Move, PieceKind, Position, Rank, Setup, Square, Variant};
use crate::chess::random::Random;

/// A position from a random game that favours the rare moves. Any phase of the game is likely.
pub fn from_play(random: &mut Random, variant: Variant) -> Position {
    let mut number = || random.below(960) as u32;
    let mut position = match variant {
        Variant::Standard => Position::start(),
        Variant::Chess960 => Position::double_chess960(number(), number()).expect("both below 960"),
    };
    let longest = [30, 80, 240][random.below(3)];
    for _ in 0..4 + random.below(longest) {
        let mut weighted = Vec::new();
        for mv in position.legal_moves() {
            weighted.extend(std::iter::repeat_n(mv, appeal(&position, mv)));
        }
        match random.pick(&weighted).map(|&mv| position.after(mv)) {
            Some(next) if next.count_moves() > 0 && next.occupied().len() > 3 => position = next,
            _ => break,
        }
    }
    position
}

/// How likely a move is to be played. Uniform play soon loses the castling rights, and seldom
/// leads to en passant or a promotion.
fn appeal(position: &Position, mv: Move) -> usize {
    let us = position.side_to_move();
    let after = position.after(mv);
    if after.en_passant_fact().is_some() {
        60
    } else if after.castling_rooks() != position.castling_rooks() {
        1
    } else if mv.piece == PieceKind::Pawn || mv.from.rank() == Rank::First.relative_to(us) {
        12
    } else if position.captured_by(mv).is_some() {
        10
    } else {
        5
    }
}

/// Any accepted position: odd material and impossible checks are common, and so are castling
/// rights and en-passant squares.
pub fn arbitrary(random: &mut Random) -> Position {
    loop {
        if let Ok(position) = arbitrary_setup(random).validate() {
            return position;
        }
    }
}

fn arbitrary_setup(random: &mut Random) -> Setup {
    let mut setup = Setup::default();
    let us = Color::ALL[random.below(2)];
    setup.side_to_move = us;
    setup.variant = if random.one_in(2) { Variant::Chess960 } else { Variant::Standard };
    let most = [6, 16, 32, 64][random.below(4)];
    for _ in 0..random.below(most) {
        let kind = PieceKind::ALL[random.below(7).saturating_sub(2)];
        let ranks = if kind == PieceKind::Pawn { 8..56 } else { 0..64 };
        let square = Square::ALL[ranks.start + random.below(ranks.len())];
        setup.set(square, Some(kind.of(Color::ALL[random.below(2)])));
    }
    if random.one_in(3) {
        let skipped = Square::ALL[8 * Rank::Sixth.relative_to(us).index() + random.below(8)];
        let step = Direction::forward(us).step();
        setup.set(skipped, None);
        setup.set(skipped.plus(step), None);
        setup.set(skipped.plus(-step), Some(PieceKind::Pawn.of(!us)));
        for square in Bitboard::from(skipped.plus(-step)).beside() {
            if !random.one_in(3) {
                setup.set(square, Some(PieceKind::Pawn.of(us)));
            }
        }
        setup.en_passant = Some(skipped);
    }
    for color in Color::ALL {
        let home = 8 * Rank::First.relative_to(color).index();
        let mut king = random.below(64);
        if random.one_in(2) {
            let mut files = [4, 0, 7];
            if setup.variant == Variant::Chess960 {
                files = files.map(|_| random.below(8));
            }
            king = home + files[0];
            for file in &files[1..] {
                setup.set(Square::ALL[home + file], Some(PieceKind::Rook.of(color)));
                setup.castling_rooks |= Square::ALL[home + file];
            }
        }
        setup.set(Square::ALL[king], Some(PieceKind::King.of(color)));
    }
    setup.drop_impossible_rights();
    setup
}
