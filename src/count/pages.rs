//! Zeroed memory for the hash table.

use std::ops::{Deref, DerefMut};

/// Pages straight from the system, which come zeroed and go back to it whole.
#[cfg(not(target_family = "wasm"))]
pub struct Pages(memmap2::MmapMut);

#[cfg(not(target_family = "wasm"))]
impl Pages {
    pub fn new(bytes: usize) -> Option<Pages> {
        let pages = memmap2::MmapMut::map_anon(bytes).ok()?;
        // Only a hint: it works just as well without huge pages, a little more slowly.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(Pages(pages))
    }

    /// Asks for so much without touching it, and gives it back.
    pub fn are_available(bytes: usize) -> bool {
        memmap2::MmapMut::map_anon(bytes).is_ok()
    }
}

impl Pages {
    /// Whether so much address space is free, with or without memory behind it. Only Linux is asked.
    pub fn have_addresses(_bytes: usize) -> bool {
        #[cfg(target_os = "linux")]
        return memmap2::MmapOptions::new().len(_bytes).no_reserve_swap().map_anon().is_ok();
        #[cfg(not(target_os = "linux"))]
        true
    }
}

/// WebAssembly cannot map pages, so there they come from the heap.
#[cfg(target_family = "wasm")]
pub struct Pages(Vec<u8>);

#[cfg(target_family = "wasm")]
impl Pages {
    pub fn new(bytes: usize) -> Option<Pages> {
        let mut pages = Vec::new();
        pages.try_reserve_exact(bytes).ok()?;
        pages.resize(bytes, 0);
        Some(Pages(pages))
    }

    /// That heap never shrinks, so nothing is asked for ahead. A table that is refused stops growing.
    pub fn are_available(_bytes: usize) -> bool {
        true
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Pages {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
