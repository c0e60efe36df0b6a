//! A method, a kernel, threads and a table, put together and ready to count.

use super::deep::Deep;
use super::kernel::{self, Kernel};
use super::on_bitboards::Bitboards;
use super::wide_key::WideKeys;
use super::{LeafTally, Method};
use crate::chess::Position;
use crate::chess::text::Uci;
use crate::count::{Driver, Game, MAX_DEPTH, Monitor, PerftError, Table};
use crate::frontier::{Frontier, Store, Workers};
use crate::mailbox::{Board, Laws};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The choices behind a count. None of them changes its result.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How the leaves are counted.
    pub method: Method,
    /// The instruction set of [`Method::Fastest`].
    pub kernel: Kernel,
    /// At least 1.
    pub threads: usize,
    /// The most memory for merging transpositions, in frontiers or a table. With 0, none is merged.
    pub hash_bytes: usize,
    /// Merges in the table alone, for a second count that owes nothing to the frontier.
    pub table_only: bool,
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
            table_only: false,
            salt: 0,
        }
    }
}

/// Counts nodes, or whatever else `T` tallies.
///
/// With memory to use, one count goes forwards through frontiers. Counts that are wanted apart,
/// such as the shares of a divide, go through a table, which stays warm from one to the next.
pub struct Counter<T = u128> {
    settings: Settings,
    bitboards: Bitboards<T>,
    table: Option<Table<T>>,
    /// The most that frontiers have taken.
    frontier_bytes: AtomicUsize,
}

impl<T: LeafTally> Counter<T> {
    /// A counter with an empty table.
    pub fn new(settings: Settings) -> Result<Counter<T>, PerftError> {
        let Settings { method, kernel, salt, threads, hash_bytes, .. } = settings;
        let bitboards = Bitboards { method, kernel, keys: WideKeys::new(salt), tally: PhantomData };
        let table = (hash_bytes > 0 && method.can_hash()).then(|| Table::new(hash_bytes, threads));
        let (table, frontier_bytes) = (table.transpose()?, AtomicUsize::new(0));
        Ok(Counter { settings, bitboards, table, frontier_bytes })
    }

    /// Those that it was made with.
    #[cfg(feature = "workshop")]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The memory that has gone into merging transpositions.
    #[cfg(feature = "internals")]
    pub fn hash_bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::bytes).max(self.frontier_bytes.load(Relaxed))
    }

    /// Perft, on all the threads.
    pub fn count(
        &self,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<T, PerftError> {
        self.count_paths(std::slice::from_ref(position), &[1], depth, monitor)
    }

    /// The sum of paths times perft, over some positions.
    pub fn count_paths(
        &self,
        positions: &[Position],
        paths: &[u128],
        depth: u32,
        monitor: &Monitor,
    ) -> Result<T, PerftError> {
        // Several positions may meet after one move. One alone takes three.
        let least_depth = kernel::DEPTH + if positions.len() > 1 { 0 } else { 2 };
        if let (Some(table), Method::Fastest) = (&self.table, self.settings.method)
            && !self.settings.table_only
            && (least_depth..=MAX_DEPTH).contains(&depth)
            && positions.iter().all(|it| it.side_to_move() == positions[0].side_to_move())
        {
            let roots: Vec<_> = positions.iter().map(Position::pack).zip(paths.to_vec()).collect();
            let store = Store::new(self.settings.hash_bytes.saturating_sub(table.bytes()), None);
            let driver = Driver { table: None, ..self.driver(&self.bitboards, monitor) };
            let deep = Deep {
                kernel: self.settings.kernel,
                store: &store,
                workers: Workers { threads: self.settings.threads, monitor },
                plain: &|position, depth| driver.count_alone(position, depth),
            };
            let result = Frontier::new(&roots, &store).and_then(|it| deep.count(it, depth));
            self.frontier_bytes.fetch_max(store.peak(), Relaxed);
            if !matches!(result, Err(PerftError::OutOfMemory)) {
                return result;
            }
        }
        let tallies = if self.settings.method == Method::Mailbox {
            let boards: Vec<_> = positions.iter().map(Board::from).collect();
            self.driver(&T::MAILBOX, monitor).count_each(&boards, depth)?
        } else {
            self.driver(&self.bitboards, monitor).count_each(positions, depth)?
        };
        T::weighted_sum(tallies.into_iter().zip(paths.iter().copied()))
    }

    /// Perft on the calling thread, for callers who share out the work themselves.
    #[cfg(feature = "internals")]
    pub fn count_alone(
        &self,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<T, PerftError> {
        match self.settings.method {
            _ if depth > MAX_DEPTH => Err(PerftError::TooDeep),
            Method::Mailbox => {
                self.driver(&T::MAILBOX, monitor).count_alone(&position.into(), depth)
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
    ) -> Result<Vec<(Uci, T)>, PerftError> {
        let below = match depth {
            0 => return Ok(Vec::new()),
            1..=MAX_DEPTH => depth - 1,
            _ => return Err(PerftError::TooDeep),
        };
        // At depth 1 the first moves are the leaves, and what they did cannot be seen after them.
        let mut shares: Vec<_> = if self.settings.method == Method::Mailbox {
            let (game, board) = (T::MAILBOX, Board::from(position));
            let moves = board.clone().legal_moves(&Laws);
            let tallies = match below {
                0 => moves.iter().map(|&mv| T::of_mailbox_move(&board, mv)).collect(),
                _ => self.driver(&game, monitor).count_each(&game.children(&board), below)?,
            };
            moves.iter().map(|mv| mv.to_uci(position.variant())).zip(tallies).collect()
        } else {
            let moves = position.legal_moves();
            let tallies = match below {
                0 => moves.iter().map(|&mv| T::of_move(position, mv)).collect(),
                _ => {
                    self.driver(&self.bitboards, monitor).count_each(&position.children(), below)?
                }
            };
            moves.into_iter().map(Uci::from).zip(tallies).collect()
        };
        // The caller will add the shares up.
        T::zeroed().plus(shares.iter().map(|share| share.1))?;
        shares.sort_by_cached_key(|(mv, _)| mv.to_string());
        Ok(shares)
    }

    fn driver<'a, G: Game<Tally = T>>(
        &'a self,
        game: &'a G,
        monitor: &'a Monitor,
    ) -> Driver<'a, G> {
        Driver { game, threads: self.settings.threads, table: self.table.as_ref(), monitor }
    }
}
