//! The distinct positions some plies below the root, each with the number of paths to it.

use super::JobError;
use crate::chess::Position;
use crate::chess::packed::Packed;
use crate::count::{MIB, Monitor, PerftError, all_cores};
use crate::frontier::{Frontier, Store, Workers};

/// The most positions in a plan. Their files take some 130 MB.
const MAX_POSITIONS: usize = 2_000_000;
/// The most positions to expand over all plies, which an endgame's many narrow plies could pass.
const MAX_EXPANDED: usize = 10_000_000;
/// What planning takes for each position: its root, and the key that sorts it or its cost.
const BYTES_PER_POSITION: usize = 180;
/// Transpositions within this many plies of the leaves are left to the units.
const PLIES_FOR_THE_UNITS: u32 = 6;

/// A position that a unit counts from.
#[derive(Clone, Copy)]
pub struct Root {
    pub packed: Packed,
    pub paths: u128,
}

pub struct Roots {
    pub ply: u32,
    /// Never empty. Positions that share subtrees are neighbours.
    pub roots: Vec<Root>,
}

impl Roots {
    /// Expands as far as pays for a count to `depth`, and further if that gives `wanted` positions.
    pub fn new(
        position: &Position,
        depth: u32,
        with_stats: bool,
        wanted: usize,
        memory: usize,
    ) -> Result<Roots, JobError> {
        // A smaller plan would fit, but the same arguments must give the same job on any machine.
        let store = Store::new(usize::MAX, None);
        let workers = Workers { threads: all_cores(), monitor: &Monitor::default() };
        let mut frontier = Frontier::new(&[(position.pack(), 1)], &store)?;
        let (mut ply, mut expanded) = (0, 0);
        while ply < deepest_ply(depth, with_stats)
            && expanded < MAX_EXPANDED
            && (depth - ply > PLIES_FOR_THE_UNITS || frontier.positions() < wanted)
        {
            let expansion = frontier.expand(frontier.movers(), workers)?;
            let Ok(positions @ 1..) = expansion.count(0.0, MAX_POSITIONS) else { break };
            if positions * BYTES_PER_POSITION > memory {
                let [needed, free] = [positions * BYTES_PER_POSITION, memory].map(|it| it / MIB);
                return Err(JobError::NoRoom { needed, free });
            }
            let (next, _) = expansion.keep(0.0)?;
            expanded += frontier.positions();
            (frontier, ply) = (next, ply + 1);
        }
        let root = |(packed, paths)| match paths {
            u128::MAX => Err(PerftError::Overflow),
            _ => Ok(Root { packed, paths }),
        };
        let list = frontier.list(frontier.movers())?;
        let mut roots: Vec<_> = list.into_iter().map(root).collect::<Result<_, _>>()?;
        roots.sort_by_cached_key(|root| neighbourhood(root.packed, depth - ply));
        Ok(Roots { ply, roots })
    }
}

/// The statistics are about the last move, so a unit must still have that to play.
pub fn deepest_ply(depth: u32, with_stats: bool) -> u32 {
    depth.saturating_sub(with_stats.into())
}

/// Sorts by the army that makes the last of so many `plies`. It is the kernel's replier, so a unit
/// gets whole rows. It also moves less than the other before the kernel takes over, so that units
/// meet in fewer positions.
fn neighbourhood(packed: Packed, plies: u32) -> impl Ord {
    let Packed { mover, waiter, .. } = packed;
    let [replier, leader] = if plies % 2 == 1 { [mover, waiter] } else { [waiter, mover] };
    (replier.occupied().bits(), replier, leader.occupied().bits(), leader)
}
