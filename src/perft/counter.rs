//! A method, a kernel, threads and a table, put together and ready to count.

use super::deep::Deep;
use super::kernel::{self, Kernel};
use super::on_bitboards::Bitboards;
use super::scope::{Narrowed, Scope};
use super::wide_key::WideKeys;
use super::{LeafTally, Method};
use crate::chess::random::Random;
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::count::{Driver, Game, MAX_DEPTH, Monitor, PerftError, Table};
use crate::cut::Cone;
use crate::frontier::{Descent, Root, Store, Workers};
use crate::mailbox::{self, Board, Laws};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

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
/// With memory to use, a deep count goes forwards through frontiers. Any other goes through a
/// table, which stays warm from one count to the next.
pub struct Counter<T = u128> {
    settings: Settings,
    bitboards: Bitboards<T>,
    table: Option<Table<T>>,
    /// The most that frontiers have taken.
    frontier_bytes: AtomicUsize,
    /// How many slices have gone through the table.
    slices: AtomicU64,
}

impl<T: LeafTally> Counter<T> {
    /// A counter with an empty table.
    pub fn new(settings: Settings) -> Result<Counter<T>, PerftError> {
        let Settings { method, kernel, salt, threads, hash_bytes, .. } = settings;
        let bitboards = Bitboards { method, kernel, keys: WideKeys::new(salt), tally: PhantomData };
        let table = (hash_bytes > 0 && method.can_hash()).then(|| Table::new(hash_bytes, threads));
        let (table, frontier_bytes) = (table.transpose()?, AtomicUsize::new(0));
        Ok(Counter { settings, bitboards, table, frontier_bytes, slices: AtomicU64::new(0) })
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
        self.count_in(&Scope::default(), position, depth, monitor)
    }

    /// The same for some of the lines.
    pub fn count_in(
        &self,
        scope: &Scope,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<T, PerftError> {
        let root = Root { position: position.clone(), share: 0, paths: 1 };
        Ok(self.count_shares(scope, &[root], depth, monitor)?[0])
    }

    /// For each share of some roots, the sum of paths times perft.
    pub fn count_shares(
        &self,
        scope: &Scope,
        roots: &[Root],
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Vec<T>, PerftError> {
        let mut totals =
            vec![T::zeroed(); roots.iter().map(|it| it.share as usize + 1).max().unwrap_or(0)];
        for scope in self.count_forwards(scope, roots, depth, &mut totals, monitor)? {
            let positions = roots.iter().map(|root| &root.position);
            let tallies = match self.settings.method {
                Method::Mailbox => self.count_each(
                    &T::MAILBOX,
                    &scope,
                    positions.map(Board::from).collect(),
                    depth,
                    monitor,
                ),
                _ => self.count_each(
                    &self.bitboards,
                    &scope,
                    positions.cloned().collect(),
                    depth,
                    monitor,
                ),
            };
            for (root, tally) in roots.iter().zip(tallies?) {
                let total = &mut totals[root.share as usize];
                *total = T::weighted_sum([(*total, 1), (tally, root.paths)])?;
            }
        }
        Ok(totals)
    }

    /// Adds to the `totals` as much as frontiers can count, and returns the rest.
    fn count_forwards(
        &self,
        scope: &Scope,
        roots: &[Root],
        depth: u32,
        totals: &mut [T],
        monitor: &Monitor,
    ) -> Result<Vec<Scope>, PerftError> {
        let Settings { method, kernel, threads, hash_bytes, table_only, .. } = self.settings;
        let plies = depth.saturating_sub(kernel::DEPTH - 1);
        // Two orders of moves first meet after three plies, and the lines of two roots after two.
        let may_merge = plies >= if roots.len() > 1 { 2 } else { 3 } && depth <= MAX_DEPTH;
        let is_one_side = |first: &Root| {
            roots.iter().all(|it| it.position.side_to_move() == first.position.side_to_move())
        };
        let is_fit = may_merge
            && roots.first().is_some_and(is_one_side)
            && (scope.slice.is_whole() || scope.ply == plies);
        let table =
            self.table.as_ref().filter(|_| is_fit && method == Method::Fastest && !table_only);
        let Some(table) = table else { return Ok(vec![scope.clone()]) };

        let store = &Store::new(hash_bytes.saturating_sub(table.bytes()));
        let descent = Descent { roots, plies, store, workers: Workers { threads, monitor } };
        let left = Deep { kernel, descent }.count(&scope.slice, totals);
        self.frontier_bytes.fetch_max(store.peak(), Relaxed);
        Ok(left?.into_iter().map(|slice| Scope { slice, ply: plies }).collect())
    }

    /// The tally of each state, depth first.
    fn count_each<G: Game<State: Into<Position>, Tally = T>>(
        &self,
        game: &G,
        scope: &Scope,
        states: Vec<G::State>,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Vec<T>, PerftError> {
        if scope.slice.is_whole() {
            return self.driver(game, monitor).count_each(&states, depth);
        }
        let mut random = Random::new(self.slices.fetch_add(1, Relaxed));
        let salt = u128::from(random.bits()) << 64 | u128::from(random.bits());
        let game = Narrowed { game, cone: Cone::new(&scope.slice), below: depth - scope.ply, salt };
        let is_in: Vec<_> = states.iter().map(|state| game.admits(state, scope.ply)).collect();
        let states = states.into_iter().zip(&is_in).filter(|it| *it.1).map(|it| (it.0, scope.ply));
        let mut tallies =
            self.driver(&game, monitor).count_each(&states.collect::<Vec<_>>(), depth)?.into_iter();
        Ok(is_in
            .iter()
            .map(|&is_in| tallies.by_ref().take(is_in.into()).next().unwrap_or(T::zeroed()))
            .collect())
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
        self.divide_in(&Scope::default(), position, depth, monitor)
    }

    /// The same for some of the lines. Their slice is below the root.
    pub fn divide_in(
        &self,
        scope: &Scope,
        position: &Position,
        depth: u32,
        monitor: &Monitor,
    ) -> Result<Vec<(Uci, T)>, PerftError> {
        let below = match depth {
            0 => return Ok(Vec::new()),
            1..=MAX_DEPTH => depth - 1,
            _ => return Err(PerftError::TooDeep),
        };
        // Each first move, the position after it, and its tally as a leaf.
        let firsts: Vec<(Uci, Position, T)> = if self.settings.method == Method::Mailbox {
            let board = Board::from(position);
            let first = |mv: mailbox::Move| {
                (
                    mv.to_uci(position.variant()),
                    board.after(mv, &Laws).into(),
                    T::of_mailbox_move(&board, mv),
                )
            };
            board.clone().legal_moves(&Laws).into_iter().map(first).collect()
        } else {
            let first = |mv: Move| (mv.into(), position.after(mv), T::of_move(position, mv));
            position.legal_moves().into_iter().map(first).collect()
        };
        let scope = Scope { slice: scope.slice.clone(), ply: scope.ply.saturating_sub(1) };
        let tallies = if below == 0 {
            // What a leaf's move did cannot be seen after it.
            let cone = Cone::new(&scope.slice);
            firsts
                .iter()
                .map(|(_, after, leaf)| if cone.admits(after, 0) { *leaf } else { T::zeroed() })
                .collect()
        } else {
            let root = |(share, first): (_, &(_, Position, _))| Root {
                position: first.1.clone(),
                share,
                paths: 1,
            };
            self.count_shares(
                &scope,
                &(0..).zip(&firsts).map(root).collect::<Vec<_>>(),
                below,
                monitor,
            )?
        };
        let mut shares: Vec<_> = firsts.iter().map(|first| first.0).zip(tallies).collect();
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
