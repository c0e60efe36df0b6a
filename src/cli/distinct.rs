//! `--unique`: the distinct positions of each ply, with their time, and what to do if they do not fit.

use super::console::Console;
use super::counting::ResourceOptions;
use super::failure::{Failure, Result};
use super::memory::free_memory;
use super::progress::watch;
use crate::chess::Position;
use crate::connect4::{Board, Layer};
use crate::count::{MIB, Monitor, PerftError};
use crate::cut::Slice;
use crate::frontier::{Distinct, Store, Workers};
use crate::text::number::grouped;
use std::ops::RangeInclusive;
use std::time::Instant;

/// The distinct positions of one ply.
#[derive(Clone, Copy)]
pub struct Unique {
    pub positions: u128,
    /// From the root to this ply.
    pub seconds: f64,
}

/// For each of some plies.
pub fn of_chess(
    root: &Position,
    plies: RangeInclusive<u32>,
    resources: &ResourceOptions,
    console: &Console,
) -> Result<Vec<Unique>> {
    let (limit, threads) = (memory_limit(resources)?, resources.threads());
    let count = |ply, passed: &mut Vec<Unique>| {
        let (store, monitor, start) = (&Store::new(limit), &Monitor::default(), Instant::now());
        let so_far = |positions| Unique { positions, seconds: start.elapsed().as_secs_f64() };
        let distinct = Distinct { root, ply, store, workers: Workers { threads, monitor } };
        let work = || distinct.count(&Slice::default(), &mut |it| passed.push(so_far(it as u128)));
        match watch(console, &format!("positions at ply {ply}"), monitor, work) {
            Err(PerftError::OutOfMemory) => Err(Failure::input(format!(
                "the distinct positions of ply {ply} cannot be counted in {} MiB, not even in slices\n\
                 Use a lower depth, or more memory with --hash.",
                grouped((limit / MIB) as u128)
            ))),
            result => Ok(so_far(result?)),
        }
    };
    // The way to the last ply shows the earlier ones, for as long as they fit whole.
    let mut passed = Vec::new();
    let last = count(*plies.end(), &mut passed)?;
    let earlier = |ply: u32| {
        passed.get(ply as usize - 1).copied().map_or_else(|| count(ply, &mut Vec::new()), Ok)
    };
    (*plies.start()..*plies.end()).map(earlier).chain([Ok(last)]).collect()
}

/// For each of some plies.
pub fn of_connect4(
    root: Board,
    plies: RangeInclusive<u32>,
    resources: &ResourceOptions,
    console: &Console,
) -> Result<Vec<Unique>> {
    let (mut layer, limit, start) = (Layer::new(root), memory_limit(resources)?, Instant::now());
    let mut all = vec![Unique { positions: 1, seconds: 0.0 }];
    for ply in 1..=*plies.end() {
        let (monitor, label) = (&Monitor::default(), format!("positions at ply {ply}"));
        layer = match watch(console, &label, monitor, || {
            layer.next(resources.threads(), limit, monitor)
        }) {
            Err(PerftError::OutOfMemory) => Err(Failure::input(format!(
                "the distinct positions at ply {ply} do not fit in {} MiB (ply {} has {}); \
                 use a lower depth, or more memory with --hash",
                grouped((limit / MIB) as u128),
                ply - 1,
                grouped(layer.count() as u128)
            )))?,
            next => next?,
        };
        all.push(Unique {
            positions: layer.count() as u128,
            seconds: start.elapsed().as_secs_f64(),
        });
    }
    Ok(all.split_off(*plies.start() as usize))
}

/// Distinct positions cannot be counted without memory, so `--hash 0` is taken for no limit of the user's.
pub fn memory_limit(resources: &ResourceOptions) -> Result<usize> {
    Ok(resources.memory_limit()?.unwrap_or_else(|| free_memory() / 4 * 3))
}
