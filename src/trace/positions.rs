//! The positions that are worth tracing. At depth 2 they expose every mistake that a trace can show.

use crate::chess::{Position, Variant};
use crate::debug::{MoveKind, Query, position};
use crate::text::Bundled;
use crate::text::order::Order;

/// Small boards on which each kind of move is made and taken back, and then answered. The counters
/// are not `0 1`, so that one which is reset or never read shows.
const MAKING: [&str; 9] = [
    // Every kind of piece can both move and capture.
    "6k1/8/1r3np1/2P4B/4N3/1p6/1R1n4/2K1Q3 w - - 7 20",
    // Each double push beside each pawn that may take it, with no other pawn beside it.
    "4k3/8/8/8/1p2p2p/8/P1PP1PP1/4K3 w - - 5 12",
    "4k3/8/8/8/p2p2p1/8/1PP1PP1P/4K3 w - - 2 8",
    "4k3/8/8/8/2p2p2/8/1P1PP1P1/4K3 w - - 1 17",
    // En passant, a bishop that lands on its square, and moves that let it lapse.
    "4k3/8/8/3pP3/8/B7/8/4K3 w - d6 0 31",
    "7k/8/8/8/8/8/P7/1n5K b - - 98 120",
    // Castling, and each way to lose a right.
    "4k3/8/8/8/8/p6p/P6P/R3K2R w KQ - 3 9",
    "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 11 14",
    // Promotions, of which some capture a rook that may castle.
    "r3k2r/1P4P1/8/8/8/8/8/4K3 w kq - 4 30",
];

/// Their own moves are enough. Each differs from another in one term of the key, or has a move that
/// a careless make takes for a special one.
const GLANCES: [&str; 21] = [
    "r3k2r/8/8/8/8/8/8/R3K2R w - - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w K - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w Q - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w Kq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w Qkq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R w Kkq - 0 1",
    "4k3/8/8/3pP3/8/B7/8/4K3 w - - 0 1",
    "4k3/8/8/3pP3/8/b7/8/4K3 w - - 0 1",
    "4k3/8/8/2PpPp2/8/8/8/4K3 w - d6 0 1",
    "4k3/8/8/2PpPp2/8/8/8/4K3 w - f6 0 1",
    "4r3/k7/8/8/8/8/7K/4R3 w - - 0 1",
    "r3k2r/8/1N4N1/8/8/8/8/4K3 w kq - 0 1",
    "r3k2r/8/8/3BB3/8/8/8/4K3 w kq - 0 1",
    "r3k2r/8/8/8/8/6R1/R7/R3K2R w KQkq - 0 1",
    // Castling, en passant and a promotion that give check.
    "5k2/8/8/8/8/8/8/4K2R w K - 0 1",
    "3k4/8/8/8/8/8/8/R3K3 w Q - 0 1",
    "8/8/8/k2pP2R/8/8/8/4K3 w - d6 0 1",
    "8/8/8/k2pP2Q/8/8/8/4K3 w - d6 0 1",
    "6k1/8/8/3pP3/8/1B6/8/4K3 w - d6 0 1",
    "6k1/8/8/3pP3/8/1Q6/8/4K3 w - d6 0 1",
    "8/4P1k1/8/8/8/8/8/4K3 w - - 0 1",
];

/// A mate and a stalemate in one move, and a deeper tree, for faults in the perft loop.
const DEEP: [(&str, u32); 3] = [
    ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", 2),
    ("k7/2K5/8/1P6/8/8/8/8 b - - 0 1", 4),
    ("7k/8/6K1/8/8/8/8/5R2 b - - 0 1", 3),
];

/// Of the bundled random positions, so many are taken. They reach many entries of the attack tables.
const RANDOM: usize = 150;

fn for_both_sides(fens: &[&str]) -> impl Iterator<Item = Position> {
    fens.iter().map(|fen| position(fen)).flat_map(|it| [it.clone(), it.mirrored()])
}

/// The position after one move of each sort. As a root, it has a key that is worked out anew.
fn landings(root: &Position) -> Vec<Position> {
    let sort = |&mv: &crate::chess::Move| {
        let rights = root.after(mv).castling_rooks().bits();
        (MoveKind::of(root, mv), mv.piece(), mv.promotion(), rights)
    };
    let mut moves = root.legal_moves().to_vec();
    moves.order_by_key(sort);
    moves.dedup_by_key(|mv| sort(mv));
    moves.into_iter().map(|mv| root.after(mv)).collect()
}

/// Each position with the depth that it needs, the most telling first.
pub fn queries(with_chess960: bool) -> Vec<Query> {
    let cases = |suite: Bundled| suite.cases(None).into_iter().map(|it| it.position);
    let is_standard = |it: &Position| it.variant() == Variant::Standard;
    let may_castle = |it: &Position| it.legal_moves().iter().any(|mv| mv.castling().is_some());
    let making = || for_both_sides(&MAKING);
    let stages: [(u32, Vec<Position>); 7] = [
        (2, making().collect()),
        (1, for_both_sides(&GLANCES).collect()),
        (1, cases(Bundled::RULES).collect()),
        (1, making().flat_map(|it| landings(&it)).collect()),
        (2, cases(Bundled::STANDARD).take(4).collect()),
        (1, cases(Bundled::RANDOM).filter(is_standard).take(RANDOM).collect()),
        (1, cases(Bundled::CHESS960).filter(may_castle).collect()),
    ];
    let all =
        stages.iter().flat_map(|(depth, roots)| roots.iter().map(|it| Query::by_fen(it, *depth)));
    let mut all: Vec<_> = all.collect();
    let at = 2 * MAKING.len();
    all.splice(at..at, DEEP.map(|(fen, depth)| Query::by_fen(&position(fen), depth)));
    let mut seen = std::collections::HashSet::new();
    all.into_iter()
        .filter(|it| it.position.is_fair() && (with_chess960 || is_standard(&it.position)))
        .filter(|it| seen.insert(it.to_string()))
        .collect()
}

/// Those of standard chess, each once.
pub fn positions() -> Vec<Position> {
    let mut seen = std::collections::HashSet::new();
    queries(false).into_iter().map(|it| it.position).filter(|it| seen.insert(it.clone())).collect()
}
