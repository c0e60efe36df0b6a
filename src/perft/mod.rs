//! Counting chess: the four methods, the statistics and the public entry points.
//!
//! Read `scalar` first, then `games` and `counter`, which hand chess to the driver, then `kernel`.

mod builder;
mod counter;
pub mod cpu;
mod distinct;
pub mod games;
pub mod kernel;
pub mod scalar;
pub mod stats;
mod wide_key;

pub use builder::{Perft, perft};
pub use counter::{Counter, Method, Settings};
pub use distinct::Distinct;
