//! The memory that frontiers may use.

use crate::count::PerftError;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// So much freed memory may stay with the allocator, even when the store is full.
const IDLE_BYTES: usize = 16 << 20;

/// Keeps account of the memory in use.
pub struct Store {
    limit: usize,
    used: AtomicUsize,
    peak: AtomicUsize,
    /// The bytes that have come back, and that the allocator may still hold.
    freed: AtomicUsize,
}

impl Store {
    /// A store that keeps within `bytes` of memory.
    pub fn new(bytes: usize) -> Store {
        // The rest is for the allocator's gaps, and for the rows that the threads have in hand.
        let limit = bytes - bytes / 8;
        Store { limit, used: 0.into(), peak: 0.into(), freed: 0.into() }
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

/// A hash table may want the memory next.
impl Drop for Store {
    fn drop(&mut self) {
        if *self.freed.get_mut() > IDLE_BYTES {
            return_free_pages();
        }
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
        let Store { limit, used, peak, freed } = self.store;
        let add = |used: usize| used.checked_add(bytes).filter(|sum| sum <= limit);
        let before = used.fetch_update(Relaxed, Relaxed, add).or(Err(PerftError::OutOfMemory))?;
        peak.fetch_max(before + bytes, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
        // The gaps that many short lists have left are of no use to a long one.
        if (before + bytes).saturating_add(freed.load(Relaxed)) > limit.saturating_add(IDLE_BYTES) {
            freed.store(0, Relaxed);
            return_free_pages();
        }
        Ok(())
    }

    pub fn shrink(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
        self.store.used.fetch_sub(bytes, Relaxed);
        self.store.freed.fetch_add(bytes, Relaxed);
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

/// glibc keeps the free pages in the middle of its heaps, unless it is told to give them back.
fn return_free_pages() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[allow(unsafe_code, reason = "it takes no pointer, and any thread may call it")]
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
