//! When a count is long enough for merging transpositions.

use super::Method;
use super::kernel::{self, Kernel};
use crate::chess::Position;

/// Whether a frontier or a hash table saves more than it costs to set up.
pub fn merging_pays(position: &Position, depth: u32, method: Method, with_stats: bool) -> bool {
    let (plies_in_one_go, nodes_in_a_millisecond) = match method {
        // A frontier is cheaper than a table, and pays two plies sooner.
        Method::Fastest => (kernel::DEPTH - 2, 1e7),
        _ => (2, 5e5),
    };
    let milliseconds = || {
        let four_plies = Kernel::best().count::<u128>(position, kernel::DEPTH) as f64;
        let slowdown = if with_stats { 5.0 } else { 1.0 };
        slowdown * four_plies.powf(f64::from(depth) / 4.0) / nodes_in_a_millisecond
    };
    // Two move orders first meet after three plies, and from there the saving grows fast.
    match depth.saturating_sub(plies_in_one_go) {
        ..3 => false,
        3 => milliseconds() > 2000.0,
        4 => milliseconds() > 500.0,
        5 => milliseconds() > 50.0,
        6..8 => milliseconds() > 10.0,
        8.. => true,
    }
}
