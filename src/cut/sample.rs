//! Draws positions of a slice.
//!
//! The work of a slice is its distinct positions, but what can be drawn is lines, and a position whose
//! moves can come in any order has hundreds of those. So at each ply a line's weight is divided by the
//! number of moves that could have been the last. Then all the orders together weigh 1:
//!
//! ```text
//! a3, h3    1 * 1/2        e4, Bc4    1 * 1      the bishop passes e2, so the order is fixed
//! h3, a3    1 * 1/2
//! ```

use super::{Cone, Placements, Slice};
use crate::chess::population::{Member, Population};
use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, Move, Position, attacks};
use arrayvec::ArrayVec;

/// A position after a capture costs about so many others. Its row is short, and few share its armies.
const CAPTURE_COST: f64 = 2.0;

/// A position at the ply of the cut.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub armies: [Placements; 2],
    /// In proportion to the work that it stands for.
    pub weight: f64,
}

/// For each side, the squares of each of its moves that no later move has touched.
#[derive(Clone, Default)]
struct Loose([ArrayVec<Bitboard, 8>; 2]);

impl Loose {
    fn after(&self, us: Color, mv: Move) -> Loose {
        let (squares, mut loose) =
            (attacks::between(mv.from, mv.target) | mv.from | mv.target, self.clone());
        loose.0.iter_mut().for_each(|moves| moves.retain(|earlier| !earlier.intersects(squares)));
        let _ = loose.0[us.index()].try_push(squares);
        loose
    }
}

/// About `size` positions of a slice, so many `plies` below some roots. The same arguments give the
/// same positions on any machine.
pub fn draw(roots: &[Position], plies: u32, slice: &Slice, size: usize) -> Vec<Drawn> {
    let (cone, mut random) = (Cone::new(slice), Random::new(0));
    let root = |position: &Position| Member {
        position: position.clone(),
        weight: 1.0,
        history: Loose::default(),
    };
    let mut members: Vec<_> = roots.iter().filter(|it| cone.admits(it, plies)).map(root).collect();
    for left in (0..plies).rev() {
        let (population, mut next, mut draws) = (Population::new(&members), Vec::new(), size);
        // Weights are only compared, so they are kept near 1.
        let scale = population.lines();
        // Most moves may leave the cone.
        loop {
            population.draw(draws, &mut random, |parent, mv, weight| {
                let (us, position) = (parent.position.side_to_move(), parent.position.after(mv));
                if cone.admits(&position, left) {
                    let history = parent.history.after(us, mv);
                    let cost =
                        if parent.position.captured_by(mv).is_some() { CAPTURE_COST } else { 1.0 };
                    let weight = cost * weight / scale / history.0[us.index()].len() as f64;
                    next.push(Member { position, weight, history });
                }
            });
            if 2 * next.len() >= size || draws >= population.moves() {
                break;
            }
            draws = (draws * size / (next.len() + 1)).max(2 * draws);
            next.clear();
        }
        members = next;
    }
    let drawn = |Member { position, weight, .. }| Drawn {
        armies: Color::ALL.map(|color| Placements::of(&position, color)),
        weight,
    };
    members.into_iter().map(drawn).collect()
}
