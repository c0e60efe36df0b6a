//! The long sweeps. `cargo test` runs a part of each, and with `PERFTWISE_SWEEP` set, all of it.

pub fn is_whole() -> bool {
    std::env::var_os("PERFTWISE_SWEEP").is_some()
}

/// How many of a sweep's cases to run.
pub fn cases(all: usize) -> usize {
    if is_whole() { all } else { all / 8 }
}

/// Every `step`th of a list of cases, from the first.
#[cfg(feature = "workshop")]
pub fn some<T>(all: impl IntoIterator<Item = T>, step: usize) -> impl Iterator<Item = T> {
    all.into_iter().step_by(if is_whole() { 1 } else { step })
}
