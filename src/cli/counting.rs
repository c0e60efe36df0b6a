//! The flags that say how to count.

use super::console::Console;
use super::failure::{Failure, Result};
use super::memory::free_memory;
use crate::count::{MAX_DEPTH, MAX_THREADS, MIB, all_cores};
use crate::perft::kernel::{Kernel, KernelName};
use crate::perft::{Counter, Method, Settings};
use crate::text::number::grouped;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use std::time::Duration;

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub struct ResourceOptions {
    /// Number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Most memory for merging transpositions; 0 merges none [default: half of what is free]
    #[arg(long, value_name = "MIB", value_parser = parse_mib)]
    pub hash: Option<usize>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Counting")]
pub struct CountOptions {
    #[command(flatten)]
    pub resources: ResourceOptions,
    /// How much work is really done
    #[arg(long, value_name = "M", default_value = "fastest")]
    pub method: Method,
    /// Instruction set of the fastest method
    #[arg(long, value_name = "K", default_value = "auto", value_parser = kernel_parser())]
    kernel: KernelChoice,
}

#[derive(Clone, Copy)]
struct KernelChoice(Option<KernelName>);

fn kernel_parser() -> impl TypedValueParser<Value = KernelChoice> {
    PossibleValuesParser::new(["auto", "avx512", "avx2", "neon", "scalar"])
        .map(|word| KernelChoice(KernelName::ALL.into_iter().find(|name| name.to_string() == word)))
}

pub fn parse_threads(text: &str) -> std::result::Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("give a number from 1 to {MAX_THREADS}"))
}

pub fn parse_mib(text: &str) -> std::result::Result<usize, &'static str> {
    text.parse().map_err(|_| "give a number of MiB without a unit, such as 1024 for 1 GiB")
}

pub fn parse_depth(text: &str) -> std::result::Result<u32, String> {
    let depth = text.parse().ok().filter(|&depth| depth <= MAX_DEPTH);
    depth.ok_or_else(|| format!("a depth is a number of plies from 0 to {MAX_DEPTH}"))
}

impl CountOptions {
    /// The settings, checked against this machine. Without `--hash` there is a table only if the
    /// job is `long` enough to gain from one.
    pub fn settings(&self, console: &Console, long: bool) -> Result<Settings> {
        let kernel = match self.kernel.0 {
            None => Kernel::best(),
            Some(name) => Kernel::new(name).ok_or_else(|| {
                let usable: Vec<_> = Kernel::available().map(|kernel| kernel.name().to_string()).collect();
                Failure::input(format!(
                    "this CPU lacks instructions that the {name} kernel needs; use --kernel auto or {}",
                    usable.join(" or ")
                ))
            })?,
        };
        if self.resources.hash > Some(0) && !self.method.can_hash() {
            console.note(format!(
                "the {} method visits every node, so it uses no hash table",
                self.method
            ));
        }
        let hash_bytes =
            if self.method.can_hash() { self.resources.table_limit(long)? } else { 0 };
        Ok(Settings {
            method: self.method,
            kernel: if self.method == Method::Fastest { kernel } else { Kernel::Scalar },
            threads: self.resources.threads(),
            hash_bytes,
            ..Settings::default()
        })
    }

    pub fn used(&self, settings: &Settings, table_bytes: usize) -> SettingsUsed {
        SettingsUsed {
            resources: self.resources.used(settings.hash_bytes, table_bytes),
            method: settings.method.to_string(),
            kernel: settings.kernel.name().to_string(),
        }
    }
}

/// How a count was made.
#[derive(Serialize)]
pub struct SettingsUsed {
    #[serde(flatten)]
    resources: ResourcesUsed,
    method: String,
    kernel: String,
}

#[derive(Serialize)]
pub struct ResourcesUsed {
    threads: usize,
    hash_mib: usize,
}

impl ResourceOptions {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(all_cores)
    }

    /// The bytes that a table may grow to.
    pub fn table_limit(&self, long: bool) -> Result<usize> {
        Ok(self
            .memory_limit()?
            .unwrap_or_else(|| if long && self.hash.is_none() { free_memory() / 2 } else { 0 }))
    }

    /// The bytes that `--hash` allows, if it is given and above 0.
    pub fn memory_limit(&self) -> Result<Option<usize>> {
        let Some(mib @ 1..) = self.hash else { return Ok(None) };
        let free_mib = free_memory() / MIB;
        if mib > free_mib {
            return Err(Failure::input(format!(
                "--hash {mib} is more than the {} MiB that are free; use less, or leave it out",
                grouped(free_mib as u128)
            )));
        }
        Ok(Some(mib * MIB))
    }

    /// The size of the table is the one asked for, or else the one that it grew to.
    pub fn used(&self, limit: usize, table_bytes: usize) -> ResourcesUsed {
        let bytes = if self.hash.is_some() { limit } else { table_bytes };
        ResourcesUsed { threads: self.threads(), hash_mib: bytes.div_ceil(MIB) }
    }
}

/// For commands without the flags above: every core, and a modest table.
pub fn quick_settings() -> Settings {
    Settings {
        threads: all_cores(),
        hash_bytes: (free_memory() / 4).min(1024 * MIB),
        ..Settings::default()
    }
}

pub fn quick_counter() -> Result<Counter> {
    Ok(Counter::new(quick_settings())?)
}

pub fn parse_seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 1e8".to_owned())
}
