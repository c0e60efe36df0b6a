//! Cuts a slice into parts of similar size, by a sample of its positions.

use super::sample::{Drawn, draw};
use super::{Placements, Slice};
use crate::chess::{Color, PieceKind, Position, Square};

/// One sample serves for so many parts at most. For more, each of those gets a sample of its own.
const PARTS_FOR_A_SAMPLE: usize = 32;
const DRAWN_FOR_A_PART: usize = 128;
/// One part in so many is held back for the widest cone, up to a limit.
const PARTS_FOR_A_SPARE: usize = 64;
const MAX_SPARES: usize = 15;
/// A question about the other side is asked if none about the preferred side is this even.
const EVEN_ENOUGH: f64 = 0.3;

/// Where a count is cut: so many plies below some roots.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    /// They have one side to move.
    pub roots: &'a [Position],
    /// That of the slices.
    pub ply: u32,
}

/// A piece of a slice.
pub struct Part {
    /// Its positions.
    pub slice: Slice,
    /// Roughly their share of the whole, from 0 to 1.
    pub share: f64,
}

/// A part, with the positions that were drawn from it.
struct Leaf {
    slice: Slice,
    sample: Vec<Drawn>,
    weight: f64,
    is_final: bool,
}

impl Cut<'_> {
    /// The side to move at the cut. The rows of a frontier stay whole if only its army is asked about.
    pub fn side_to_move(self) -> Color {
        let first = self.roots[0].side_to_move();
        if self.ply.is_multiple_of(2) { first } else { !first }
    }

    /// Cuts a slice into so many `parts`, or fewer if it has too few positions. The questions are
    /// about the army of one `side` for as long as that tells the positions apart.
    pub fn split(self, slice: &Slice, parts: usize, side: Color) -> Vec<Part> {
        let (mut all, leaf) = (Vec::with_capacity(parts), |slice| Leaf::new(slice, Vec::new()));
        let spares = (parts / PARTS_FOR_A_SPARE).min(MAX_SPARES);
        self.split_leaf(leaf(slice.clone()), 1.0, parts - spares, side, &mut all);
        // The part that has said no to every question has by far the widest cone, since a piece may go
        // anywhere if it is captured there. So it gets the spares, and the next part any that it leaves.
        let widest = all.iter().position(|part| part.slice.only_forbids()).unwrap_or(0);
        for index in (widest..all.len()).chain(0..widest).take(spares) {
            let mut finer = Vec::new();
            let Part { slice, share } = &all[index];
            self.split_leaf(leaf(slice.clone()), *share, parts + 1 - all.len(), side, &mut finer);
            all[index] = finer.swap_remove(0);
            all.append(&mut finer);
        }
        all
    }

    fn split_leaf(
        self,
        mut whole: Leaf,
        share: f64,
        parts: usize,
        side: Color,
        all: &mut Vec<Part>,
    ) {
        let at_once = parts.min(PARTS_FOR_A_SAMPLE);
        if parts > 1 && whole.sample.len() < at_once * DRAWN_FOR_A_PART / 2 {
            let sample = draw(self.roots, self.ply, &whole.slice, at_once * DRAWN_FOR_A_PART);
            if sample.len() > whole.sample.len() {
                whole = Leaf::new(whole.slice, sample);
            }
        }
        let (total, mut leaves) = (whole.weight, vec![whole]);
        while leaves.len() < at_once {
            let open = leaves.iter_mut().filter(|leaf| !leaf.is_final);
            let Some(heaviest) = open.max_by(|a, b| a.weight.total_cmp(&b.weight)) else { break };
            // A leaf that is worth three parts is best cut into one and two.
            let worth = (heaviest.weight / total * at_once as f64).round().max(2.0);
            let other = heaviest.halve((worth / 2.0).floor() / worth, side);
            leaves.extend(other);
        }
        if leaves.len() == 1 {
            return all.extend(leaves.pop().map(|Leaf { slice, .. }| Part { slice, share }));
        }
        // The lightest come first, so that the others make up for any that have too few positions.
        leaves.sort_by(|a, b| a.weight.total_cmp(&b.weight));
        let (end, mut weight_left) = (all.len() + parts, total);
        for (later, leaf) in (0..leaves.len()).rev().zip(leaves) {
            let (left, weight) = (end - all.len(), leaf.weight);
            let fair = if later == 0 {
                left
            } else {
                (left as f64 * weight / weight_left).round() as usize
            };
            self.split_leaf(leaf, share * weight / total, fair.clamp(1, left - later), side, all);
            weight_left -= weight;
        }
    }
}

impl Leaf {
    fn new(slice: Slice, sample: Vec<Drawn>) -> Leaf {
        Leaf { slice, weight: sample.iter().map(|it| it.weight).sum(), sample, is_final: false }
    }

    /// Gives away about this `fraction` of its weight, if any question tells its positions apart.
    fn halve(&mut self, fraction: f64, side: Color) -> Option<Leaf> {
        let mut best = self.best_question(side, fraction);
        if best.evenness < EVEN_ENOUGH {
            best = best.or_better(self.best_question(!side, fraction));
        }
        let Question { color, set, .. } = best;
        let (yes, no): (Vec<_>, Vec<_>) =
            self.sample.iter().partition(|it| it.armies[color.index()].intersects(set));
        if yes.is_empty() || no.is_empty() {
            self.is_final = true;
            return None;
        }
        let [with, without] = self.slice.halves(color, set);
        *self = Leaf::new(without, no);
        Some(Leaf::new(with, yes))
    }

    /// A question may narrow a set that the slice already asks for, or bring a new one.
    fn best_question(&self, color: Color, fraction: f64) -> Question {
        let terms = &self.slice.0[color.index()];
        let mut weights = [[0.0; 64]; 6];
        for drawn in &self.sample {
            for (kind, square) in drawn.armies[color.index()].each() {
                weights[kind.index()][square.index()] += drawn.weight;
            }
        }
        let share = |(kind, square): (PieceKind, Square)| {
            weights[kind.index()][square.index()] / self.weight
        };
        let ask = |pool: Placements| {
            // Rare placements make narrow cones: most armies are a move away from each of them, and
            // few have one that an enemy would have to capture. Those of one file belong together.
            let mut placements: Vec<_> = pool.each().filter(|&it| share(it) > 0.0).collect();
            placements.sort_by_key(|&it| (share(it) > 0.5, it.0.index(), it.1.file()));
            self.gather(color, &placements, fraction)
        };
        let narrower = terms.with.iter().map(|&pool| ask(pool));
        narrower.fold(ask(terms.free()), |best, other| {
            if best.evenness < 0.8 { best.or_better(other) } else { best }
        })
    }

    /// Takes each of some placements that makes the question more even.
    fn gather(&self, color: Color, placements: &[(PieceKind, Square)], fraction: f64) -> Question {
        let mut best = Question { color, set: Placements::default(), evenness: 0.0 };
        let (mut others, mut taken): (Vec<&Drawn>, f64) = (self.sample.iter().collect(), 0.0);
        for &(kind, square) in placements {
            let has = |it: &Drawn| it.armies[color.index()].0[kind.index()].contains(square);
            let more: f64 = others.iter().filter(|it| has(it)).map(|it| it.weight).sum();
            let yes = (taken + more) / self.weight;
            let evenness = (yes / fraction).min((1.0 - yes) / (1.0 - fraction));
            if evenness > best.evenness {
                (best.set, best.evenness, taken) =
                    (best.set | Placements::one(kind, square), evenness, taken + more);
                others.retain(|it| !has(it));
            }
            if best.evenness > 0.9 {
                break;
            }
        }
        best
    }
}

/// Does this side's army have one of these placements?
#[derive(Clone, Copy)]
struct Question {
    color: Color,
    set: Placements,
    /// 1 if it cuts where it should, and 0 if all positions give the same answer.
    evenness: f64,
}

impl Question {
    fn or_better(self, other: Question) -> Question {
        if other.evenness > self.evenness { other } else { self }
    }
}
