//! Each node's position and key as two numbers, which are sorted to find those that break a rule.

use super::journal::{Trees, Visit};
use super::terms::Terms;
use crate::chess::{Direction, PieceKind, Position, Rank};
use crate::count::{lock, map_on_threads};
use foldhash::HashSet;
use std::sync::Mutex;

/// Fewer pairs are not worth a second thread.
const MAX_ALONE: usize = 100_000;
/// Of the positions and the keys that break a rule, so many are looked into.
const MAX_CLASHES: usize = 50_000;

#[derive(Default)]
pub struct Pairs {
    /// An identity and a key.
    pub sure: Vec<(u64, u64)>,
    /// Those of the roots that [may hide](may_hide_en_passant) something,
    pub unsure: Vec<(u64, u64)>,
    /// and whether such a root was taken for sure, as the engine had not been seen to drop a square.
    pub has_guessed: bool,
}

impl Pairs {
    pub fn of(trees: Trees<'_>, drops_en_passant: bool, terms: &mut Terms) -> Pairs {
        let mut pairs = Pairs::default();
        trees.replay(|above, node, key| pairs.add(above, node, key, drops_en_passant, terms));
        pairs
    }

    /// Gives `terms` the equation of this node too.
    #[inline(always)]
    pub fn add(
        &mut self,
        above: &[Visit],
        node: &Visit,
        key: u64,
        drops_en_passant: bool,
        terms: &mut Terms,
    ) {
        let (pair, may_hide) = ((identity(&node.position), key), may_hide_en_passant(node));
        if may_hide && drops_en_passant {
            return self.unsure.push(pair);
        }
        self.has_guessed |= may_hide;
        self.sure.push(pair);
        let earlier = match above.last() {
            Some(parent) if drops_en_passant && may_hide_en_passant(parent) => None,
            Some(parent) => parent.entry.key(),
            None => Some(0),
        };
        if let Some(earlier) = earlier {
            terms.add(above, node, earlier, key);
        }
    }
}

/// If an engine drops an idle en-passant square after a move, the key of a root may still have one in
/// it, shown or not.
#[inline(always)]
pub fn may_hide_en_passant(Visit { entry, position }: &Visit) -> bool {
    entry.ply == 0
        && match position.en_passant() {
            Some(_) => position.with_legal_en_passant().en_passant().is_none(),
            None => may_follow_double_push(position),
        }
}

fn may_follow_double_push(position: &Position) -> bool {
    let (them, empty) = (!position.side_to_move(), !position.occupied());
    let pawns = position.pieces(them, PieceKind::Pawn) & Rank::Fourth.relative_to(them);
    let back = Direction::forward(!them);
    position.halfmove_clock() == 0 && (pawns.shift(back) & empty).shift(back).intersects(empty)
}

/// Positions with the same identity must have one key, whenever the engine lets an en-passant square
/// count. Those that differ above the last byte must have two.
///
/// ```text
/// | 56 bits of our key, with en passant only if it is legal | any en-passant square |
/// ```
#[inline(always)]
pub fn identity(position: &Position) -> u64 {
    match position.en_passant() {
        Some(square) => position.repetition_key() << 8 | square.index() as u64,
        None => position.key() << 8,
    }
}

/// Sorts the pairs, and returns the first halves that have several second ones.
pub fn sort_out(pairs: &mut [(u64, u64)]) -> HashSet<u64> {
    let sort = |pairs: &mut [(u64, u64)]| pairs.sort_unstable_by_key(|it| it.0);
    if pairs.len() > MAX_ALONE {
        let (low, _, high) = pairs.select_nth_unstable_by_key(pairs.len() / 2, |it| it.0);
        map_on_threads(&[low, high].map(Mutex::new), 2, |half| sort(&mut lock(half)));
    } else {
        sort(pairs);
    }
    let runs =
        pairs.chunk_by(|a, b| a.0 == b.0).filter(|run| run.iter().any(|it| it.1 != run[0].1));
    runs.take(MAX_CLASHES).map(|run| run[0].0).collect()
}
