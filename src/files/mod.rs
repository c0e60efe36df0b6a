//! Files, whatever they hold: how they are decoded and replaced, and what JSON needs.

pub mod atomic;
pub mod encoding;
pub mod json;
pub mod sharing;
pub mod target;
