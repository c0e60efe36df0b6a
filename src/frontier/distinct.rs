//! Counts the distinct positions ply by ply, and gives up early if the memory will not last.

use super::{Crew, Frontier, Store};
use crate::chess::Position;
use crate::count::{MIB, PerftError};

/// Below this, a ply's memory is mostly overhead, and says little about the next.
const TELLING_BYTES: usize = 4 * MIB;
/// Growth slows down. Two plies on, it is taken to be this power of what it was.
const SLOWING: f64 = 0.9;
/// A forecast may be this many times too high, so only a higher one ends the search.
const DOUBT: f64 = 1.5;

/// Why there is no count.
#[derive(Debug, PartialEq)]
pub enum NoCount {
    /// A ply needs more memory than the store has: about this much, if that can be told.
    Shortage {
        /// The last ply, or one on the way to it.
        ply: u32,
        /// A forecast.
        bytes: Option<f64>,
    },
    /// Any other cause.
    Failed(PerftError),
}

/// The search for the distinct positions of each ply down to a depth.
pub struct Distinct<'s> {
    frontier: Frontier<'s, ()>,
    depth: u32,
    /// For each ply from 0, the memory that it would have needed as the last one.
    needs: Vec<usize>,
}

impl<'s> Distinct<'s> {
    /// Ply 0.
    pub fn new(root: &Position, depth: u32, store: &'s Store) -> Result<Self, PerftError> {
        Ok(Distinct {
            frontier: Frontier::new(&[(root.pack(), ())], store)?,
            depth,
            needs: vec![0],
        })
    }

    /// The number of positions at the next ply. The last ply is counted and never stored.
    pub fn next_ply(&mut self, crew: Crew) -> Result<usize, NoCount> {
        let (ply, limit) = (self.needs.len() as u32, self.frontier.store().size() as f64);
        let is_telling = self.needs[ply as usize - 1] >= TELLING_BYTES;
        let is_doomed = is_telling && self.forecast(self.depth.min(ply + 1)) > Some(DOUBT * limit);
        match if is_doomed { Err(PerftError::OutOfMemory) } else { self.expand(ply, crew) } {
            Err(PerftError::OutOfMemory) => {
                let ply = self.depth.min(ply + 3);
                let bytes = self.forecast(ply).map(|bytes| bytes.max(DOUBT * limit));
                Err(NoCount::Shortage { ply, bytes })
            }
            result => result.map_err(NoCount::Failed),
        }
    }

    fn expand(&mut self, ply: u32, crew: Crew) -> Result<usize, PerftError> {
        let (store, parents) = (self.frontier.store(), self.frontier.positions());
        crew.monitor.begin(parents as u64);
        let expansion = self.frontier.expand(self.frontier.movers(), crew)?;
        if ply == self.depth {
            return expansion.count(1.0, usize::MAX);
        }
        let armies = expansion.bytes();
        (self.frontier, _) = expansion.keep(1.0)?;
        let need = store.peak().saturating_sub(self.frontier.row_bytes());
        // With a disk, only the armies must fit, and they get at least half of the memory.
        self.needs.push(if store.disk.is_some() { need.min(2 * armies) } else { need });
        Ok(self.frontier.positions())
    }

    /// The memory for a later ply. The two sides grow in turn, so it goes two plies at a time.
    fn forecast(&self, ply: u32) -> Option<f64> {
        let steps = (ply as usize + 1 - self.needs.len()).div_ceil(2);
        let known = (ply as usize).checked_sub(2 * steps).filter(|&known| known > 2)?;
        let mut need = self.needs[known] as f64;
        let mut growth = need / self.needs[known - 2] as f64;
        for _ in 0..steps {
            growth = growth.powf(SLOWING);
            need *= growth;
        }
        Some(need)
    }
}
