//! Checking counts: ours against a suite, and another engine's against ours.

pub mod catalogue;
pub mod debug;
pub mod diagnose;
pub mod engine;
pub mod strength;
pub mod suite;
pub mod witness;
