//! Calls JavaScript now and then during long work.
//!
//! WebKit ends a worker only while that runs JavaScript, so without these calls a count would go on
//! after Stop. They also tell how far a count has come. All long work takes memory as it goes, so
//! the allocator makes the calls, and no loop has to know of them.
#![allow(unsafe_code, reason = "an allocator and an import cannot be declared without it")]

use perftwise::internals::Monitor;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn pulse(fraction: f64);
}

static MONITOR: OnceLock<Monitor> = OnceLock::new();

/// For a new count, whose progress the page is to hear.
pub fn monitor() -> &'static Monitor {
    let monitor = MONITOR.get_or_init(Monitor::default);
    monitor.begin(0);
    monitor
}

/// It counts allocations, and calls each time that the byte wraps round.
struct Pulsing(AtomicU8);

#[global_allocator]
static ALLOCATOR: Pulsing = Pulsing(AtomicU8::new(0));

// SAFETY: each call goes on to the system's allocator with the arguments that it came with.
unsafe impl GlobalAlloc for Pulsing {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if self.0.fetch_add(1, Relaxed) == 0 {
            pulse(MONITOR.get().map_or(0.0, Monitor::fraction));
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
