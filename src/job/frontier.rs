//! The distinct positions some plies below the root, each with the number of paths to it.

use crate::chess::packed::Packed;
use crate::chess::{Position, Variant};
use crate::count::{PerftError, Transposing};
use crate::perft::Distinct;
use foldhash::HashMap;

/// The most positions in a plan. Their files take some 130 MB.
const MOST_POSITIONS: usize = 2_000_000;
/// The most positions to expand over all plies, which an endgame's many narrow plies could pass.
const MOST_EXPANDED: usize = 10_000_000;
/// Transpositions within this many plies of the leaves are left to the hash table.
const PLIES_FOR_THE_TABLE: u32 = 6;

/// A position that a unit counts from.
#[derive(Clone, Copy)]
pub struct Root {
    pub packed: Packed,
    pub paths: u128,
}

pub struct Frontier {
    pub ply: u32,
    /// Never empty. Positions that share subtrees are neighbours.
    pub roots: Vec<Root>,
}

impl Frontier {
    /// Expands as far as pays for a count to `depth`, and further if that gives `wanted` positions.
    pub fn new(position: &Position, depth: u32, wanted: usize) -> Result<Frontier, PerftError> {
        let mut roots = vec![Root { packed: position.pack(), paths: 1 }];
        let (mut ply, mut expanded) = (0, 0);
        while ply < depth
            && expanded < MOST_EXPANDED
            && (depth - ply > PLIES_FOR_THE_TABLE || roots.len() < wanted)
        {
            let Some(next) = expand(&roots)? else { break };
            expanded += roots.len();
            (roots, ply) = (next, ply + 1);
        }
        roots.sort_by_cached_key(|root| neighbourhood(root.packed));
        Ok(Frontier { ply, roots })
    }
}

/// The next ply, unless it is empty or too large.
fn expand(roots: &[Root]) -> Result<Option<Vec<Root>>, PerftError> {
    let mut next = HashMap::<Packed, u128>::default();
    for root in roots {
        let mut fits = true;
        Distinct.for_each_successor(root.packed, |child| {
            let paths = next.entry(child).or_default();
            paths.checked_add(root.paths).map_or_else(|| fits = false, |sum| *paths = sum);
        });
        if !fits {
            return Err(PerftError::Overflow);
        }
        if next.len() > MOST_POSITIONS {
            return Ok(None);
        }
    }
    let roots: Vec<_> = next.into_iter().map(|(packed, paths)| Root { packed, paths }).collect();
    Ok(Some(roots).filter(|roots| !roots.is_empty()))
}

/// Sorts by one side's squares and then the other's. Neighbours then differ by a move or two of
/// one side, and often reach the same positions a few plies on.
fn neighbourhood(packed: Packed) -> impl Ord {
    let position = packed.unpack(Variant::Chess960);
    let us = position.side_to_move();
    (position.by_color(us).bits(), position.by_color(!us).bits(), packed)
}
