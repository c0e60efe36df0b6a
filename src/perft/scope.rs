//! Counts only the lines that pass through a slice, depth first. A job is verified in this way,
//! which owes nothing to the frontier.

use crate::chess::Position;
use crate::count::Game;
use crate::cut::{Cone, Slice};

/// Which lines a count takes in. By default it takes them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// The positions that a line may have
    pub slice: Slice,
    /// at this ply.
    pub ply: u32,
}

#[cfg(feature = "internals")]
impl Scope {
    /// The ply where the kernel takes over. Slices of it share the least work.
    pub fn kernel_ply(depth: u32) -> u32 {
        depth.saturating_sub(super::kernel::DEPTH - 1)
    }
}

/// A game of chess without the moves that leave a cone.
pub struct Narrowed<'a, G> {
    pub game: &'a G,
    pub cone: Cone,
    /// The plies between the slice and the leaves.
    pub below: u32,
    /// Sets its keys apart from those of any other slice in the same table.
    pub salt: u128,
}

impl<G: Game<State: Into<Position>>> Narrowed<'_, G> {
    pub fn admits(&self, state: &G::State, plies: u32) -> bool {
        self.cone.admits(&state.clone().into(), plies)
    }

    fn family(&self, (state, plies): &(G::State, u32)) -> Vec<G::State> {
        let mut children = self.game.children(state);
        children.retain(|child| *plies == 0 || self.admits(child, plies - 1));
        children
    }
}

impl<G: Game<State: Into<Position>>> Game for Narrowed<'_, G> {
    /// With the plies that are left before the slice.
    type State = (G::State, u32);
    type Tally = G::Tally;

    /// The game may start one ply above the slice at most, where it can still be told which moves to take.
    fn leaf_depth(&self) -> u32 {
        self.game.leaf_depth().min(self.below + 1)
    }

    fn count_leaves(&self, state: &Self::State, depth: u32) -> G::Tally {
        self.count_group(std::slice::from_ref(state), depth)[0]
    }

    fn count_group(&self, group: &[Self::State], depth: u32) -> Vec<G::Tally> {
        let states: Vec<_> = group.iter().map(|it| it.0.clone()).collect();
        if depth <= self.below {
            return self.game.count_group(&states, depth);
        }
        let families: Vec<_> = group.iter().map(|it| self.family(it)).collect();
        self.game.count_families(&states, &families, depth - 1)
    }

    fn group_key(&self, (state, _): &Self::State) -> u64 {
        self.game.group_key(state)
    }

    fn children(&self, state: &Self::State) -> Vec<Self::State> {
        self.family(state).into_iter().map(|child| (child, state.1.saturating_sub(1))).collect()
    }

    fn key(&self, (state, _): &Self::State) -> Option<u128> {
        self.game.key(state).map(|key| key ^ self.salt)
    }
}
