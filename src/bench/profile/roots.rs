//! Positions whose trees are rich in one kind and poor in the others.
//!
//! Black's army is the mirror image of White's, so every ply of a tree is much like the first.

use super::work::{Item, Kind, Work};
use crate::chess::PieceKind::{self, *};
use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, Position, Setup, Square};

const STEPS: usize = 300;
/// With fewer moves, a tree would be too small to time.
const LEAST_MOVES: f64 = 12.0;
const CASTLERS: [(PieceKind, Square); 3] =
    [(King, Square::E1), (Rook, Square::A1), (Rook, Square::H1)];

/// Draws an army, and moves one piece after another, keeping each change that makes it no worse.
/// With no `kind`, the position is quiet.
pub fn rich_in(kind: Option<Kind>, random: &mut Random) -> Position {
    let castles = kind == Some(Kind::Castling);
    let (mut army, mut position) = loop {
        let army = draw_army(kind, random);
        if let Some(position) = mirror(&army, castles) {
            break (army, position);
        }
    };
    // Some have the right and cannot use it, as is usual in play.
    let kind = kind.filter(|_| !(castles && random.one_in(5)));
    let (fixed, mut best) = (if castles { CASTLERS.len() } else { 0 }, score(&position, kind));
    for _ in 0..STEPS {
        let mut changed = army.clone();
        changed[fixed + random.below(army.len() - fixed)].1 = Square::ALL[random.below(64)];
        let Some(next) = mirror(&changed, castles) else { continue };
        let score = score(&next, kind);
        if score >= best {
            (army, position, best) = (changed, next, score);
        }
    }
    // Without such twins, the cost of two rooks at home could pass for that of castling.
    if castles && random.one_in(5) { mirror(&army, false).unwrap_or(position) } else { position }
}

/// The number of each piece varies on its own, so that their costs can be told apart.
fn draw_army(kind: Option<Kind>, random: &mut Random) -> Vec<(PieceKind, Square)> {
    let (pawns, sliders) = match kind {
        None => (1..=8, 0..=0),
        Some(Kind::Sliders) => (0..=6, 4..=5),
        Some(Kind::Pins | Kind::Checks) => (1..=6, 1..=4),
        Some(Kind::Promotions) => (2..=6, 0..=2),
        Some(Kind::EnPassant) => (5..=8, 0..=1),
        Some(Kind::Captures | Kind::Castling) => (1..=8, 0..=3),
    };
    let knights = if kind == Some(Kind::EnPassant) { 0..=1 } else { 0..=4 };
    let [pawns, knights, sliders] =
        [pawns, knights, sliders].map(|it| it.start() + random.below(it.end() - it.start() + 1));
    let others = [Rook, Bishop, Queen, Rook, Bishop].into_iter().cycle().skip(random.below(5));
    let pieces =
        [vec![Pawn; pawns], vec![Knight; knights], others.take(sliders).collect()].concat();
    let fixed = if kind == Some(Kind::Castling) { &CASTLERS[..] } else { &CASTLERS[..1] };
    let mut file = random.below(8);
    let place = |piece| {
        let square = if piece == Pawn && kind == Some(Kind::EnPassant) {
            // The mirror image of a pawn on rank 5 stands beside the double push of its neighbour.
            file = (file + 1) % 8;
            file + if file.is_multiple_of(2) { 8 } else { 32 }
        } else {
            8 + random.below(48)
        };
        (piece, Square::ALL[square])
    };
    fixed.iter().copied().chain(pieces.into_iter().map(place)).collect()
}

fn mirror(army: &[(PieceKind, Square)], castles: bool) -> Option<Position> {
    let mut setup = Setup::default();
    for &(kind, square) in army {
        setup.set(square, Some(kind.of(Color::White)));
        setup.set(square.mirrored(), Some(kind.of(Color::Black)));
    }
    let corners = [Square::A1, Square::H1, Square::A8, Square::H8];
    setup.castling_rooks = if castles { corners.into_iter().collect() } else { Bitboard::EMPTY };
    setup.validate().ok().filter(|it| it.occupied().len() == 2 * army.len() && it.is_plausible())
}

fn score(position: &Position, wanted: Option<Kind>) -> f64 {
    let work = Work::of_tree(position, 2);
    let density = |kind| match kind {
        Kind::Sliders => 0.0,
        Kind::Captures => 2.0 * work[Item::Captures] / work[Item::Moves],
        Kind::Promotions => 2.0 * work[Item::Promotions] / work[Item::Moves],
        Kind::Castling => work[Item::Castlings] / work[Item::Calls],
        Kind::EnPassant => 4.0 * work.calls_of(kind) / work[Item::Calls],
        _ => work.calls_of(kind) / work[Item::Calls],
    };
    let weighted = |kind| density(kind) * if Some(kind) == wanted { 1.0 } else { -0.2 };
    let lack = (LEAST_MOVES - work[Item::FirstMoves]).max(0.0);
    Kind::ALL.map(weighted).iter().sum::<f64>() - lack
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_common_in_its_own_trees_at_any_depth_and_rare_in_quiet_ones() {
        let random = &mut Random::new(1);
        let mut family = |kind| (0..8).map(|_| rich_in(kind, random)).collect::<Vec<_>>();
        let quiet = family(None);
        for kind in Kind::ALL {
            let rich = family(Some(kind));
            assert!(rich.iter().all(|it| it.is_ordinary() && it.count_moves() >= 12));
            for depth in 2..=3 {
                let [rich, quiet] = [&rich, &quiet].map(|roots| {
                    let trees: Vec<_> = roots.iter().map(|it| Work::of_tree(it, depth)).collect();
                    Work::for_each_call(trees.iter()).calls_of(kind)
                });
                assert!(rich > 0.1 && rich > 3.0 * quiet, "{kind:?} {depth}: {rich}, {quiet}");
            }
        }
    }
}
