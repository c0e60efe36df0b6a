//! The memory that frontiers may use.

use crate::count::PerftError;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Keeps account of the memory in use.
pub struct Store {
    limit: usize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Store {
    /// A store that keeps within `bytes` of memory.
    pub fn new(bytes: usize) -> Store {
        // The rest is for the allocator's gaps, and for the rows that the threads have in hand.
        let limit = bytes - bytes / 8;
        Store { limit, used: AtomicUsize::new(0), peak: AtomicUsize::new(0) }
    }

    /// The bytes that are still to be had.
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.used.load(Relaxed))
    }

    /// The size of the smallest store in which the work so far would have fitted.
    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed).div_ceil(7) * 8
    }

    /// A lease of no bytes yet.
    pub(super) fn lease(&self) -> Lease<'_> {
        Lease { store: self, bytes: AtomicUsize::new(0) }
    }
}

/// The bytes that one structure holds. They go back to the store when it is dropped.
pub struct Lease<'a> {
    pub store: &'a Store,
    bytes: AtomicUsize,
}

impl Lease<'_> {
    /// Takes more bytes, if the store has them.
    pub fn grow(&self, bytes: usize) -> Result<(), PerftError> {
        let Store { limit, used, peak } = self.store;
        let add = |used: usize| used.checked_add(bytes).filter(|sum| sum <= limit);
        let before = used.fetch_update(Relaxed, Relaxed, add).or(Err(PerftError::OutOfMemory))?;
        peak.fetch_max(before + bytes, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
        Ok(())
    }

    pub fn shrink(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
        self.store.used.fetch_sub(bytes, Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// Makes room for `more` items in a list. It grows by a quarter, so that little lies idle.
    #[inline]
    pub fn reserve<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), PerftError> {
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let more = more + list.len() / 4;
        self.grow((list.len() + more - list.capacity()) * size_of::<T>())?;
        list.try_reserve_exact(more).or(Err(PerftError::OutOfMemory))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.shrink(self.bytes());
    }
}
