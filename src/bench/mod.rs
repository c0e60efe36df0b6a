//! Timing our methods and other engines on the same positions.

pub mod compare;
mod contender;
mod measure;
pub mod record;
mod reference;
pub mod statistics;

pub use contender::Contender;
pub use measure::{BenchError, Session};
