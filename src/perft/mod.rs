//! Counting chess: the four methods, the statistics and the public entry points.
//!
//! Read `classic` first, then `on_bitboards` and `counter`, which hand chess to the driver, then
//! `kernel`. `deep` feeds the kernel from a frontier instead.

mod builder;
pub mod classic;
mod counter;
mod deep;
#[cfg(feature = "internals")]
mod estimate;
pub mod kernel;
mod leaf_tally;
#[cfg(feature = "internals")]
mod merging_pays;
mod method;
mod on_bitboards;
pub mod on_mailbox;
mod scope;
pub mod stats;
mod wide_key;

pub use builder::{Perft, perft};
pub use counter::{Counter, Settings};
#[cfg(feature = "internals")]
pub use estimate::{Estimate, Estimator};
pub use leaf_tally::LeafTally;
#[cfg(feature = "internals")]
pub use merging_pays::merging_pays;
pub use method::Method;
#[cfg(feature = "internals")]
pub use scope::Scope;
pub use stats::PerftStats;
