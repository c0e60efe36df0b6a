//! Counting chess: the four methods, the statistics and the public entry points.
//!
//! Read `classic` first, then `on_bitboards` and `counter`, which hand chess to the driver, then
//! `kernel`. `deep` feeds the kernel from a frontier instead.

mod builder;
pub mod classic;
mod counter;
mod deep;
pub mod kernel;
mod leaf_tally;
#[cfg(feature = "internals")]
mod merging_pays;
mod method;
mod on_bitboards;
pub mod on_mailbox;
pub mod stats;
mod wide_key;

pub use builder::{Perft, perft};
pub use counter::{Counter, Settings};
pub use leaf_tally::LeafTally;
#[cfg(feature = "internals")]
pub use merging_pays::{Wanted, merging_pays};
pub use method::Method;
pub use stats::PerftStats;
