//! `--unique`: the distinct positions of each ply, with their time, and what to do if they do not fit.

use super::console::Console;
use super::counting::ResourceOptions;
use super::failure::{Failure, Result};
use super::memory::free_memory;
use super::progress::watch;
use crate::chess::Position;
use crate::connect4::{Board, Layer};
use crate::count::{MIB, Monitor, PerftError};
use crate::files::spill::SpillFile;
use crate::frontier::{Disk, Distinct, NoCount, Store, Workers};
use crate::text::number::grouped;
use std::path::Path;
use std::time::Instant;

/// The distinct positions of one ply.
#[derive(Clone, Copy)]
pub struct Unique {
    pub positions: u128,
    /// From the root to this ply.
    pub seconds: f64,
}

/// For each ply from 0. `spill` is a folder for what does not fit in memory.
pub fn of_chess(
    root: &Position,
    depth: u32,
    resources: &ResourceOptions,
    spill: Option<&Path>,
    console: &Console,
) -> Result<Vec<Unique>> {
    let unusable = |cause: &dyn std::fmt::Display| {
        let folder = spill.unwrap_or(Path::new("")).display();
        Failure::input(format!("cannot spill to {folder}: {cause}"))
    };
    if spill.is_some_and(|folder| !folder.is_dir()) {
        return Err(unusable(&"there is no such folder"));
    }
    let file = spill.map(SpillFile::new).transpose().map_err(|error| unusable(&error.kind()))?;
    let limit = memory_limit(resources)?;
    let store = Store::new(limit, file.as_ref().map(|file| file as &dyn Disk));
    let mut distinct = Distinct::new(root, depth, &store)?;
    each_ply(depth, console, &mut |_, monitor| {
        let result = distinct.next_ply(Workers { threads: resources.threads(), monitor });
        result.map_err(|cause| match (file.as_ref().and_then(SpillFile::failure), cause) {
            (Some(error), _) => unusable(error),
            (None, NoCount::Failed(error)) => error.into(),
            (None, NoCount::Shortage { ply, bytes }) => {
                let mib = |bytes: f64| grouped(round_up(bytes / MIB as f64));
                let need = match bytes.map(|ends| ends.map(mib)) {
                    Some([low, high]) if low != high => {
                        format!("Ply {ply} needs roughly {low} to {high} MiB.\n")
                    }
                    Some([size, _]) => format!("Ply {ply} needs roughly {size} MiB.\n"),
                    None => String::new(),
                };
                let disk = if spill.is_none() { ", or the disk with --spill DIR" } else { "" };
                Failure::input(format!(
                    "the distinct positions do not fit in {} MiB\n{need}\
                     Use a lower depth, or more memory with --hash{disk}.",
                    grouped((limit / MIB) as u128)
                ))
            }
        })
    })
}

/// For each ply from 0.
pub fn of_connect4(
    root: Board,
    depth: u32,
    resources: &ResourceOptions,
    console: &Console,
) -> Result<Vec<Unique>> {
    let (mut layer, limit) = (Layer::new(root), memory_limit(resources)?);
    each_ply(depth, console, &mut |ply, monitor| {
        layer = match layer.next(resources.threads(), limit, monitor) {
            Err(PerftError::OutOfMemory) => Err(Failure::input(format!(
                "the distinct positions at ply {ply} do not fit in {} MiB (ply {} has {}); \
                 use a lower depth, or more memory with --hash",
                grouped((limit / MIB) as u128),
                ply - 1,
                grouped(layer.count() as u128)
            )))?,
            next => next?,
        };
        Ok(layer.count())
    })
}

fn memory_limit(resources: &ResourceOptions) -> Result<usize> {
    Ok(resources.memory_limit()?.unwrap_or_else(|| free_memory() / 4 * 3))
}

fn each_ply(
    depth: u32,
    console: &Console,
    next: &mut dyn FnMut(u32, &Monitor) -> Result<usize>,
) -> Result<Vec<Unique>> {
    let (mut plies, start) = (vec![Unique { positions: 1, seconds: 0.0 }], Instant::now());
    for ply in 1..=depth {
        let (monitor, label) = (Monitor::default(), format!("positions at ply {ply}"));
        let positions = watch(console, &label, &monitor, || next(ply, &monitor))? as u128;
        plies.push(Unique { positions, seconds: start.elapsed().as_secs_f64() });
    }
    Ok(plies)
}

/// To two digits, because a forecast has no more.
fn round_up(number: f64) -> u128 {
    let unit = 10_f64.powf((number.log10().floor() - 1.0).max(0.0));
    ((number / unit).ceil() * unit) as u128
}
