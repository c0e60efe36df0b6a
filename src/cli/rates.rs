//! The words that describe a rate, and what it counts.

use crate::count::MIB;
use crate::perft::{Method, Settings};
use crate::text::number::{duration, grouped, plural, rate, rounded};

/// What a rate counts: "method fastest, avx2 kernel, 2 threads, no hash table".
pub fn describe(settings: &Settings, table_bytes: usize) -> String {
    let kernel = match settings.method {
        Method::Fastest => format!(", {} kernel", settings.kernel.name()),
        _ => String::new(),
    };
    format!(
        "method {}{kernel}, {}",
        settings.method,
        describe_resources(settings.threads, table_bytes)
    )
}

pub fn describe_resources(threads: usize, table_bytes: usize) -> String {
    let table = match table_bytes {
        0 => "no hash table".to_owned(),
        _ => format!("{} MiB of hash", grouped(table_bytes.div_ceil(MIB) as u128)),
    };
    format!("{}, {table}", plural(threads, "thread"))
}

/// "3.20 billion nodes in 250 ms: 12.8 billion nodes/s", marked as effective if a table helped.
pub fn timing(nodes: u128, seconds: f64, hashed: bool) -> String {
    let effective = if hashed { " effective" } else { "" };
    let noun = if nodes == 1 { "node" } else { "nodes" };
    format!(
        "{} {noun} in {}: {}{effective}",
        rounded(nodes as f64),
        duration(seconds),
        rate(nodes, seconds)
    )
}
