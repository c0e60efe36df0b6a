//! The library's two ways to run perft.

use super::stats::{PerftStats, Stats};
use super::{Counter, Settings};
use crate::chess::{Move, Position};
use crate::count::{MAX_DEPTH, MAX_THREADS, MIB, Monitor, PerftError, all_cores};
use crate::cut::Slice;
use crate::frontier::{Distinct, Store, Workers};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The number of ways to play `depth` legal moves, counted on this thread with no hash table.
///
/// ```
/// use perftwise::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 5), 4_865_609);
/// ```
///
/// # Panics
/// If `depth` is above 255. [`Perft`] returns an error instead.
pub fn perft(position: &Position, depth: u32) -> u128 {
    // With no table, no count that overflows could ever finish.
    Perft::new().threads(1).hash_mib(0).count(position, depth).expect("a depth of 255 at most")
}

/// Perft with threads, and with memory for merging transpositions. Each count starts afresh.
///
/// ```
/// use perftwise::{Perft, Position};
///
/// let perft = Perft::new().threads(2).hash_mib(64);
/// assert_eq!(perft.count(&Position::start(), 7)?, 3_195_901_860);
///
/// let (mv, nodes) = perft.divide(&Position::start(), 2)?[0];
/// assert_eq!((mv.to_string().as_str(), nodes), ("a2a3", 20));
/// # Ok::<(), perftwise::PerftError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Perft {
    settings: Settings,
    cancelled: Arc<AtomicBool>,
}

impl Default for Perft {
    fn default() -> Perft {
        Perft::new()
    }
}

impl Perft {
    /// Every core, and up to 256 MiB.
    pub fn new() -> Perft {
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(all_cores);
        let settings = Settings { threads: *CORES, hash_bytes: 256 * MIB, ..Settings::default() };
        Perft { settings, cancelled: Arc::default() }
    }

    /// Uses this many threads. The number is brought into the range from 1 to 4,096.
    pub fn threads(mut self, threads: usize) -> Perft {
        self.settings.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Merges transpositions in at most this many mebibytes. With 0, none is merged.
    pub fn hash_mib(mut self, mib: usize) -> Perft {
        self.settings.hash_bytes = mib.saturating_mul(MIB);
        self
    }

    /// Stops a count, with [`PerftError::Cancelled`], soon after another thread sets `flag`.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Perft {
        self.cancelled = flag;
        self
    }

    /// The number of ways to play `depth` legal moves.
    ///
    /// # Errors
    /// See [`PerftError`].
    pub fn count(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        Counter::new(self.settings)?.count(position, depth, &self.monitor())
    }

    /// Each legal move with its share of the count, sorted by UCI text. Empty at depth 0.
    ///
    /// # Errors
    /// See [`PerftError`].
    pub fn divide(&self, position: &Position, depth: u32) -> Result<Vec<(Move, u128)>, PerftError> {
        let shares =
            Counter::<u128>::new(self.settings)?.divide(position, depth, &self.monitor())?;
        let legal = |(mv, nodes): (crate::chess::text::Uci, u128)| {
            (mv.find(position).expect("a legal move"), nodes)
        };
        Ok(shares.into_iter().map(legal).collect())
    }

    /// What kinds of move the last of the `depth` plies holds.
    ///
    /// ```
    /// use perftwise::{Perft, Position};
    ///
    /// let stats = Perft::new().stats(&Position::start(), 5)?;
    /// assert_eq!((stats.nodes, stats.en_passant, stats.checkmates), (4_865_609, 258, 347));
    /// # Ok::<(), perftwise::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// See [`PerftError`].
    pub fn stats(&self, position: &Position, depth: u32) -> Result<PerftStats, PerftError> {
        let counter = Counter::<Stats>::new(self.settings)?;
        counter.count(position, depth, &self.monitor()).map(PerftStats::of)
    }

    /// The number of distinct positions after exactly `depth` plies. The move counters are left
    /// out, and an en-passant square counts only if the capture is legal.
    ///
    /// If they do not fit in the memory of [`Perft::hash_mib`], they are counted in slices, which
    /// takes longer.
    ///
    /// ```
    /// use perftwise::{Perft, Position};
    ///
    /// assert_eq!(Perft::new().unique(&Position::start(), 4)?, 72_078);
    /// # Ok::<(), perftwise::PerftError>(())
    /// ```
    ///
    /// # Errors
    /// [`PerftError::OutOfMemory`] if the memory ends far above the last ply, and see [`PerftError`].
    pub fn unique(&self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        if depth > MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        let (store, monitor) = (&Store::new(self.settings.hash_bytes), &self.monitor());
        let workers = Workers { threads: self.settings.threads, monitor };
        Distinct { root: position, ply: depth, store, workers }
            .count(&Slice::default(), &mut |_| ())
    }

    fn monitor(&self) -> Monitor {
        Monitor::cancelled_by(Arc::clone(&self.cancelled))
    }
}
