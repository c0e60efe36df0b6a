//! Goes from some roots to one slice of a ply, through the positions in its cone.

use super::slicing::Shortage;
use super::{Expansion, Frontier, Paths, Root, Store, Workers};
use crate::count::PerftError;
use crate::cut::{Cone, Slice};

/// The moves that leave their rows take about so many times the memory of the rows.
const DEPARTURES: usize = 2;

/// Where a descent starts and ends, and what it works with.
#[derive(Clone, Copy)]
pub struct Descent<'a, P> {
    /// At least one.
    pub roots: &'a [Root<P>],
    /// How far below them the slice is. At least 1.
    pub plies: u32,
    /// The memory.
    pub store: &'a Store,
    /// The threads.
    pub workers: Workers<'a>,
}

impl<P: Paths> Descent<'_, P> {
    /// Keeps each ply but the last, and tells `passed` how many positions it has. The step to the
    /// last ply is left to `finish`, which may take its rows one by one and so needs no room for them.
    pub fn to<R>(
        self,
        slice: &Slice,
        mut passed: impl FnMut(usize),
        finish: impl FnOnce(Expansion<P>) -> Result<R, PerftError>,
    ) -> Result<Result<R, Shortage>, PerftError> {
        // What to tell if the memory runs out next.
        let mut shortage = Shortage { plies_left: self.plies, side: None };
        let descend = || {
            let (cone, mut frontier) = (Cone::new(slice), Frontier::new(self.roots, self.store)?);
            loop {
                shortage = Shortage {
                    plies_left: shortage.plies_left - 1,
                    side: Some(frontier.side_to_move),
                };
                let (room, rows) = (self.store.room(), frontier.leases[0].bytes());
                let expansion = frontier.expand(&cone, shortage.plies_left, self.workers)?;
                shortage.side.take_if(|_| self.store.room() > room / 2);
                if shortage.plies_left == 0 {
                    // The last step is the long one, so it should fail now if it is going to.
                    return match self.store.room() >= DEPARTURES * rows {
                        true => finish(expansion),
                        false => Err(PerftError::OutOfMemory),
                    };
                }
                frontier = expansion.keep()?;
                passed(frontier.positions());
            }
        };
        match descend() {
            Err(PerftError::OutOfMemory) => Ok(Err(shortage)),
            result => result.map(Ok),
        }
    }
}
