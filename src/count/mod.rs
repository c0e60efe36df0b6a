//! Counting the move tree of any game: threads, a hash table and progress.
//!
//! Read [`Game`] first, then `driver`, `lookup` and `table`.

pub mod cpu;
mod driver;
mod lookup;
mod monitor;
mod pages;
mod pool;
mod table;
mod tally;

pub use driver::Driver;
pub use monitor::Monitor;
#[cfg(feature = "workshop")]
pub use pool::map_on_threads;
#[cfg(feature = "cli")]
pub use pool::{STACK_BYTES, THREAD_BYTES, room_for_threads};
pub use pool::{all_cores, for_each_index, lock};
pub use table::Table;
pub use tally::Tally;

/// The deepest count that is accepted. Only a position with forced moves can get this far.
pub const MAX_DEPTH: u32 = 255;
/// The most threads that are accepted.
pub const MAX_THREADS: usize = 4096;
/// Bytes in a mebibyte.
pub const MIB: usize = 1 << 20;

/// A game whose tree the [`Driver`] can count.
///
/// The driver walks the top of the tree, where time is negligible, and leaves the last plies to
/// the game.
pub trait Game: Sync {
    /// A position.
    type State: Clone + Send + Sync;
    /// What is added up over the leaves.
    type Tally: Tally;

    /// The most plies that [`Game::count_leaves`] is asked for. It must return within some
    /// milliseconds, because nothing can interrupt it.
    fn leaf_depth(&self) -> u32;

    /// The tally of the leaves `depth` plies below `state`.
    fn count_leaves(&self, state: &Self::State, depth: u32) -> Self::Tally;

    /// The same for each of several positions with one [`Game::group_key`], for a game that gains
    /// from counting them together.
    fn count_group(&self, states: &[Self::State], depth: u32) -> Vec<Self::Tally> {
        states.iter().map(|state| self.count_leaves(state, depth)).collect()
    }

    /// For each of a group of `parents`, the tally `depth` plies below some of its children.
    fn count_families(
        &self,
        _parents: &[Self::State],
        families: &[Vec<Self::State>],
        depth: u32,
    ) -> Vec<Self::Tally> {
        families.iter().map(|family| self.count_family(family, depth)).collect()
    }

    /// The tally `depth` plies below all of some positions.
    fn count_family(&self, family: &[Self::State], depth: u32) -> Self::Tally {
        let zero: Self::Tally = bytemuck::Zeroable::zeroed();
        zero.plus(self.count_group(family, depth)).expect("a few plies cannot overflow")
    }

    /// Equal for a *group*: positions that are best counted together.
    /// It is a hint, and changes no count.
    fn group_key(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The position after each legal move.
    fn children(&self, state: &Self::State) -> Vec<Self::State>;

    /// What a position above the leaves adds for itself. In plain perft, nothing.
    fn inner_tally(&self, _state: &Self::State, _children: usize) -> Self::Tally {
        bytemuck::Zeroable::zeroed()
    }

    /// The key for the hash table. Positions with one key must have one tally at every depth, and
    /// all 128 bits must look random. `None` keeps the position out of the table.
    fn key(&self, state: &Self::State) -> Option<u128>;
}

/// Why a count gave no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is above 255.
    #[error("the depth is above the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The count does not fit in 128 bits.
    #[error("the count does not fit in 128 bits; use a lower depth")]
    Overflow,
    /// The memory that was asked for cannot be had, or is not enough.
    #[error("there is not enough memory")]
    OutOfMemory,
    /// The caller asked for the count to stop.
    #[error("the count was cancelled")]
    Cancelled,
}
