//! Timing our methods and other engines on the same positions.
//!
//! - `timer` times one count of an engine, and `study` and `leaves` find from such times how it counts.
//! - `measure` times each `contender` in turn, to its `depths`, and `reference` confirms the
//!   counts. The result is a `record`.
//! - `compare` holds it against a baseline, and `history` does that for a series. `advice` finds
//!   the rung that is like an engine, and the one after it.
//! - `profile` fits what each kind of position costs, by `regression`.
//! - `chart` draws any of them.

pub mod advice;
pub mod chart;
pub mod compare;
mod contender;
mod depths;
pub mod history;
mod leaves;
mod measure;
pub mod profile;
pub mod record;
mod reference;
mod regression;
#[cfg(test)]
mod simulated;
pub mod statistics;
mod study;
mod timer;

pub use measure::{Measured, Session};
pub use timer::{BenchError, EngineTimer};
