//! A method, a kernel, threads and a table, put together and ready to count.

use super::games::{Bitboards, Mailbox};
use super::kernel::Kernel;
use super::wide_key::WideKeys;
use crate::chess::Position;
use crate::chess::text::Uci;
use crate::count::{Driver, Game, MAX_DEPTH, Monitor, PerftError, Table, Tally};
use crate::mailbox::{Board, Laws};
use std::fmt;

/// How much work is really done for each node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "`Perft` takes the fastest"))]
pub enum Method {
    /// 0x88 board: make, test for check, unmake.
    Mailbox,
    /// Bitboards: every leaf is made and unmade, with its key.
    Make,
    /// The last ply is counted, not made.
    Bulk,
    /// The vector kernels.
    Fastest,
}

impl Method {
    /// The slowest first.
    #[cfg(feature = "internals")]
    pub const ALL: [Method; 4] = [Method::Mailbox, Method::Make, Method::Bulk, Method::Fastest];

    /// Whether it may skip subtrees. The other two exist to visit every node.
    pub fn can_hash(self) -> bool {
        matches!(self, Method::Bulk | Method::Fastest)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["mailbox", "make", "bulk", "fastest"][*self as usize])
    }
}

/// The choices behind a count. None of them changes its result.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How the leaves are counted.
    pub method: Method,
    /// The instruction set of [`Method::Fastest`].
    pub kernel: Kernel,
    /// At least 1.
    pub threads: usize,
    /// The most that the hash table may grow to. 0 turns it off.
    pub hash_bytes: usize,
    /// Picks the table's keys.
    pub salt: u64,
}

impl Default for Settings {
    /// The fastest way to count on one thread with no table.
    fn default() -> Settings {
        Settings {
            method: Method::Fastest,
            kernel: Kernel::best(),
            threads: 1,
            hash_bytes: 0,
            salt: 0,
        }
    }
}

impl Settings {
    /// The table that these settings ask for, if any.
    pub(super) fn table<T: Tally>(&self) -> Result<Option<Table<T>>, PerftError> {
        (self.hash_bytes > 0 && self.method.can_hash())
            .then(|| Table::new(self.hash_bytes, self.threads))
            .transpose()
    }
}

/// Counts nodes. Its table stays warm from one count to the next.
pub struct Counter {
    settings: Settings,
    bitboards: Bitboards,
    table: Option<Table<u128>>,
}

impl Counter {
    /// A counter with an empty table.
    pub fn new(settings: Settings) -> Result<Counter, PerftError> {
        let Settings { method, kernel, salt, .. } = settings;
        let bitboards = Bitboards { method, kernel, keys: WideKeys::new(salt) };
        Ok(Counter { settings, bitboards, table: settings.table()? })
    }

    /// The bytes that the table has grown to.
    #[cfg(feature = "internals")]
    pub fn table_bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::bytes)
    }

    /// Perft, on all the threads.
    pub fn count(
        &self,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<u128, PerftError> {
        Ok(self.count_each(std::slice::from_ref(position), depth, monitor)?[0])
    }

    /// Perft of each of several positions, which share the threads.
    pub fn count_each(
        &self,
        positions: &[Position],
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Vec<u128>, PerftError> {
        if self.settings.method == Method::Mailbox {
            let boards: Vec<_> = positions.iter().map(Board::from).collect();
            self.driver(&Mailbox(Laws), monitor).count_each(&boards, depth)
        } else {
            self.driver(&self.bitboards, monitor).count_each(positions, depth)
        }
    }

    /// Perft on the calling thread, for callers who share out the work themselves.
    #[cfg(feature = "internals")]
    pub fn count_alone(
        &self,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<u128, PerftError> {
        match self.settings.method {
            _ if depth > MAX_DEPTH => Err(PerftError::TooDeep),
            Method::Mailbox => {
                self.driver(&Mailbox(Laws), monitor).count_alone(&position.into(), depth)
            }
            _ => self.driver(&self.bitboards, monitor).count_alone(position, depth),
        }
    }

    /// The share of each first move, sorted by the moves' text. At depth 0 there is none.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Vec<(Uci, u128)>, PerftError> {
        let below = match depth {
            0 => return Ok(Vec::new()),
            1..=MAX_DEPTH => depth - 1,
            _ => return Err(PerftError::TooDeep),
        };
        let mut shares: Vec<_> = if self.settings.method == Method::Mailbox {
            let (game, mut board) = (Mailbox(Laws), Board::from(position));
            let counts = self.driver(&game, monitor).count_each(&game.children(&board), below)?;
            board
                .legal_moves(&Laws)
                .iter()
                .map(|mv| mv.to_uci(position.variant()))
                .zip(counts)
                .collect()
        } else {
            let counts =
                self.driver(&self.bitboards, monitor).count_each(&position.children(), below)?;
            position.legal_moves().into_iter().map(Uci::from).zip(counts).collect()
        };
        // The caller will add the shares up.
        0_u128.plus(shares.iter().map(|share| share.1))?;
        shares.sort_by_cached_key(|(mv, _)| mv.to_string());
        Ok(shares)
    }

    fn driver<'a, G: Game<Tally = u128>>(
        &'a self,
        game: &'a G,
        monitor: &'a Monitor,
    ) -> Driver<'a, G> {
        Driver { game, threads: self.settings.threads, table: self.table.as_ref(), monitor }
    }
}
