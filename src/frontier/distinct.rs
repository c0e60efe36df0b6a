//! Counts the distinct positions ply by ply, and gives up early if the memory will not last.

use super::{Frontier, Store, Workers};
use crate::chess::Position;
use crate::count::{MIB, PerftError};

/// Below this, a ply's memory is mostly overhead, and says little about the next.
const TELLING_BYTES: usize = 4 * MIB;
/// Growth slows down. At the next ply it is taken to be this power of what it was.
const SLOWING: f64 = 0.93;
/// Even the low end of a forecast may be this many times too high.
const DOUBT: f64 = 1.5;

/// Why there is no count.
#[derive(Debug, PartialEq)]
pub enum NoCount {
    /// A ply needs more memory than the store has: about this much, if that can be told.
    Shortage {
        /// The last ply, or one on the way to it.
        ply: u32,
        /// The low and high ends of a forecast.
        bytes: Option<[f64; 2]>,
    },
    /// Any other cause.
    Failed(PerftError),
}

/// The search for the distinct positions of each ply down to a depth.
pub struct Distinct<'s> {
    frontier: Frontier<'s, ()>,
    depth: u32,
    /// Those so far, from 0.
    plies: Vec<Ply>,
}

#[derive(Clone, Copy)]
struct Ply {
    positions: usize,
    /// The memory that it would have needed as the last one.
    need: usize,
}

impl<'s> Distinct<'s> {
    /// Ply 0.
    pub fn new(root: &Position, depth: u32, store: &'s Store) -> Result<Self, PerftError> {
        Ok(Distinct {
            frontier: Frontier::new(&[(root.pack(), ())], store)?,
            depth,
            plies: vec![Ply { positions: 1, need: 0 }],
        })
    }

    /// The number of positions at the next ply. The last ply is counted and never stored.
    pub fn next_ply(&mut self, workers: Workers) -> Result<usize, NoCount> {
        let (ply, limit) = (self.plies.len() as u32, self.frontier.store().size() as f64);
        let is_telling = self.plies[ply as usize - 1].need >= TELLING_BYTES;
        let is_doomed = is_telling
            && self.forecast(self.depth.min(ply + 1)).is_some_and(|[low, _]| low > DOUBT * limit);
        match if is_doomed { Err(PerftError::OutOfMemory) } else { self.expand(ply, workers) } {
            Err(PerftError::OutOfMemory) => {
                let ply = self.depth.min(ply + 3);
                let bytes = self.forecast(ply).map(|ends| ends.map(|end| end.max(DOUBT * limit)));
                Err(NoCount::Shortage { ply, bytes })
            }
            result => result.map_err(NoCount::Failed),
        }
    }

    fn expand(&mut self, ply: u32, workers: Workers) -> Result<usize, PerftError> {
        let (store, parents) = (self.frontier.store(), self.frontier.positions());
        workers.monitor.begin(parents as u64);
        let expansion = self.frontier.expand(self.frontier.movers(), workers)?;
        if ply == self.depth {
            return expansion.count(1.0, usize::MAX);
        }
        let armies = expansion.bytes();
        (self.frontier, _) = expansion.keep(1.0)?;
        let need = store.peak().saturating_sub(self.frontier.row_bytes());
        // With a disk, only the armies must fit, and they get at least half of the memory.
        let need = if store.disk.is_some() { need.min(2 * armies) } else { need };
        self.plies.push(Ply { positions: self.frontier.positions(), need });
        Ok(self.frontier.positions())
    }

    /// The memory for a later ply: if it goes on growing as it has, and if it grows as the
    /// positions have. The lower comes first.
    fn forecast(&self, ply: u32) -> Option<[f64; 2]> {
        let [_, _, .., older, _, latest] = self.plies[..] else { return None };
        let [one, other] =
            [(latest.need, older.need), (latest.positions, older.positions)].map(|(now, then)| {
                // Over two plies, because one side may have many more moves than the other.
                let (mut need, mut growth) =
                    (latest.need as f64, (now as f64 / then.max(1) as f64).sqrt());
                for _ in self.plies.len()..=ply as usize {
                    growth = growth.powf(SLOWING);
                    need *= growth;
                }
                need
            });
        Some([one.min(other), one.max(other)])
    }
}
