//! Starting positions, and the six positions that everyone tests with.

use super::{Color, File, PieceKind, Position, Rank, Setup, Square, Variant};
use std::sync::LazyLock;

/// The positions of the Chess Programming Wiki's "Perft Results", as (name, FEN).
pub const STANDARD_SIX: [(&str, &str); 6] = [
    ("startpos", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("position3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    ("position4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
    ("position5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"),
    ("position6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

static NAMED: LazyLock<[Position; 6]> =
    LazyLock::new(|| STANDARD_SIX.map(|(_, fen)| Position::from_fen(fen).expect("a valid FEN")));

impl Position {
    /// The starting position of standard chess.
    pub fn start() -> Position {
        NAMED[0].clone()
    }

    /// One of the [`STANDARD_SIX`].
    #[cfg(feature = "workshop")]
    pub(crate) fn named(name: &str) -> Option<Position> {
        let index = STANDARD_SIX.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(NAMED[index].clone())
    }

    /// The Chess960 start with this Scharnagl number, or `None` past 959. Number 518 has the
    /// pieces of standard chess.
    pub fn chess960(number: u32) -> Option<Position> {
        Position::double_chess960(number, number)
    }

    /// The start of double Chess960, where each side has its own number.
    pub fn double_chess960(white: u32, black: u32) -> Option<Position> {
        let mut setup = Setup::default();
        setup.variant = Variant::Chess960;
        for (color, number) in [(Color::White, white), (Color::Black, black)] {
            for (file, kind) in File::ALL.into_iter().zip(back_rank(number)?) {
                let on = |rank: Rank| Square::new(file, rank.relative_to(color));
                setup.set(on(Rank::First), Some(kind.of(color)));
                setup.set(on(Rank::Second), Some(PieceKind::Pawn.of(color)));
                if kind == PieceKind::Rook {
                    setup.castling_rooks |= on(Rank::First);
                }
            }
        }
        setup.validate().ok()
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

/// Reads a Scharnagl number as digits in the bases 4, 4, 6 and 10. They place the light bishop,
/// the dark bishop, the queen and the knights. Rook, king and rook fill the rest, in that order.
fn back_rank(number: u32) -> Option<Vec<PieceKind>> {
    use PieceKind::*;
    let number = number as usize;
    let (light, dark, queen, knights) = (number % 4, number / 4 % 4, number / 16 % 6, number / 96);
    let (first, second) = (0..5).flat_map(|a| (a + 1..5).map(move |b| (a, b))).nth(knights)?;
    // Inserting in the reverse order makes each digit count only the squares left free for it.
    let mut rank = vec![Rook, King, Rook];
    rank.insert(first, Knight);
    rank.insert(second, Knight);
    rank.insert(queen, Queen);
    let (light, dark) = (2 * light + 1, 2 * dark);
    rank.insert(light.min(dark), Bishop);
    rank.insert(light.max(dark), Bishop);
    Some(rank)
}
