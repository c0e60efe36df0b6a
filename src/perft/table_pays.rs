//! When a count is long enough for a hash table.

use super::Method;
use super::kernel::{self, Kernel};
use crate::chess::Position;

/// Whether a hash table saves more than touching its fresh memory costs.
pub fn table_pays(position: &Position, depth: u32, method: Method, with_stats: bool) -> bool {
    let (plies_in_one_go, nodes_in_a_millisecond) = match method {
        // Two plies, but its entries are five times as large, which costs about one more.
        _ if with_stats => (3, 5e5),
        Method::Fastest => (kernel::DEPTH, 1e7),
        _ => (2, 5e5),
    };
    let milliseconds = || {
        let four_plies = Kernel::best().count::<u128>(position, kernel::DEPTH) as f64;
        four_plies.powf(f64::from(depth) / 4.0) / nodes_in_a_millisecond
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
