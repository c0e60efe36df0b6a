//! Counting chess: the four methods, the statistics and the public entry points.
//!
//! Read `classic` first, then `games` and `counter`, which hand chess to the driver, then `kernel`.

mod builder;
pub mod classic;
mod counter;
pub mod cpu;
#[cfg(feature = "internals")]
mod distinct;
pub mod games;
pub mod kernel;
#[cfg(feature = "internals")]
pub mod stats;
#[cfg(feature = "internals")]
mod table_pays;
mod wide_key;

pub use builder::{Perft, perft};
pub use counter::{Counter, Method, Settings};
#[cfg(feature = "internals")]
pub use distinct::Distinct;
#[cfg(feature = "internals")]
pub use table_pays::table_pays;
