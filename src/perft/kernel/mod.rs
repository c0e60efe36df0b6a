//! The fast path: the last four plies, counted hundreds of positions at a time.
//!
//! This page is the map of the code. Chapter 12 of the guide teaches the idea on an example, and
//! `docs/performance.md` gives the reasons for each choice.
//!
//! The side to move is the *leader*, and the other the *replier*. The four plies are
//!
//! ```text
//! 1 first move  leader  \
//!                        > one lane for each pair: 500 to 3,000 of them
//! 3 follow-up   leader  /
//! 2 reply       replier   the same move in every lane
//! 4 last move   replier   counted, never listed
//! ```
//!
//! A *lane* is one bit of a wide register, and a *sheet* is the board for one register's worth of
//! lanes. All the code relies on one fact: the lanes differ only in what the leader has done, so
//! the replier's pieces stand on the same squares in all of them, unless captured. Several roots
//! may therefore share a sheet, if they have one [replier](group_of).
//!
//! - `lanes` is the register, for each instruction set, and `twin` doubles it. `avx512` asks the CPU.
//! - `batch` hands out the lanes.
//! - `follow_ups` lists each follow-up that some reply could allow, and `sideways` turns that list
//!   into sets of lanes.
//! - `sheet` is the sideways board, `fill` puts the pieces on it, and `replier` holds the replier's.
//! - `reply` finds the replies, plays each, and finds the lanes where all three moves are legal.
//! - `king` finds the checks, pins and attacked squares in each lane.
//! - `last_ply` finds the last moves, and counts them.
//! - `statistics` sorts them instead, and `mate` looks at those that may give check.

/// Runs the body for each of a slider's directions in which some of `$reach` lies, with that part
/// as a set and as squares, nearest first. A macro, so that the order of each walk is fixed at
/// compile time.
macro_rules! for_each_ray {
    ($slider:expr, $from:expr, $reach:expr, |$ray:ident, $squares:ident| $body:block) => {
        let (reach, [up, across, down, back]) = ($reach, $slider.directions());
        unrolled!(for direction in [up, across] {
            let $ray = reach & attacks::ray($from, direction);
            let $squares = $ray.into_iter();
            if !$ray.is_empty() $body
        });
        unrolled!(for direction in [down, back] {
            let $ray = reach & attacks::ray($from, direction);
            let $squares = $ray.into_iter().rev();
            if !$ray.is_empty() $body
        });
    };
}

#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod fill;
mod follow_ups;
mod king;
mod lanes;
mod last_ply;
mod mate;
mod replier;
mod reply;
mod sheet;
mod sideways;
#[cfg(feature = "workshop")]
mod snapshot;
mod statistics;
#[cfg(any(test, target_arch = "x86_64"))]
mod twin;

#[cfg(feature = "workshop")]
pub use snapshot::{Lane, Snapshot};

use super::leaf_tally::{Detail, LeafTally};
use crate::chess::army::Army;
use crate::chess::{Color, Position};
use lanes::Scalar;
use std::fmt;

/// The most plies that a kernel counts in one call.
pub const DEPTH: u32 = 4;
/// WebAssembly with SIMD runs only where there is SIMD, so a second kernel would only make it larger.
const HAS_SCALAR: bool = !cfg!(target_feature = "simd128");

/// Positions that agree in this can share sheets: all that is true of the side that is not to move.
pub fn group_of(root: &Position) -> (Color, Army) {
    (!root.side_to_move(), root.army(!root.side_to_move()))
}

/// The instruction set that the fast path runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelName {
    /// AVX-512 as in Ice Lake, Zen 4 and later.
    Avx512,
    /// AVX2 as in Haswell, Zen and later.
    Avx2,
    /// NEON, which every 64-bit Arm has.
    Neon,
    /// WebAssembly's SIMD, in a build that has turned it on.
    Simd128,
    /// Plain 64-bit integers.
    Scalar,
}

impl KernelName {
    /// The fastest first.
    pub const ALL: [KernelName; 5] = {
        use KernelName::*;
        [Avx512, Avx2, Neon, Simd128, Scalar]
    };
}

impl fmt::Display for KernelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["avx512", "avx2", "neon", "simd128", "scalar"][*self as usize])
    }
}

/// A kernel that this CPU can run. The token inside is the proof.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    /// For AVX-512.
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    /// For AVX2.
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// For NEON.
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    /// For WebAssembly.
    #[cfg(target_feature = "simd128")]
    Simd128(fearless_simd::WasmSimd128),
    /// For any CPU.
    Scalar,
}

impl Kernel {
    /// The kernel of this name, if the CPU has every extension that it uses.
    pub fn new(name: KernelName) -> Option<Kernel> {
        match name {
            KernelName::Scalar => HAS_SCALAR.then_some(Kernel::Scalar),
            #[cfg(target_arch = "x86_64")]
            KernelName::Avx2 => fearless_simd::Level::new().as_avx2().map(Kernel::Avx2),
            #[cfg(target_arch = "x86_64")]
            KernelName::Avx512 => avx512::detect().map(Kernel::Avx512),
            #[cfg(target_arch = "aarch64")]
            KernelName::Neon => fearless_simd::Level::new().as_neon().map(Kernel::Neon),
            #[cfg(target_feature = "simd128")]
            KernelName::Simd128 => {
                fearless_simd::Level::new().as_wasm_simd128().map(Kernel::Simd128)
            }
            _ => None,
        }
    }

    /// The kernels that this CPU can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Kernel> {
        KernelName::ALL.into_iter().filter_map(Kernel::new)
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Kernel {
        Kernel::available().next().unwrap_or(Kernel::Scalar)
    }

    /// Which one it is.
    #[cfg(feature = "internals")]
    pub fn name(self) -> KernelName {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(_) => KernelName::Avx512,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(_) => KernelName::Avx2,
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon(_) => KernelName::Neon,
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128(_) => KernelName::Simd128,
            Kernel::Scalar => KernelName::Scalar,
        }
    }

    /// Perft of a `depth` up to [`DEPTH`].
    pub fn count<T: LeafTally>(self, position: &Position, depth: u32) -> T {
        // Fewer plies give too few lanes to pay for setting them up.
        if depth < DEPTH {
            return T::bulk(position, depth);
        }
        debug_assert_eq!(depth, DEPTH);
        self.count_parts(position, &[&position.children()])[0]
    }

    /// For each part, the sum of perft 3 of its positions. In each, the replier of `root` is to
    /// move, with no piece that it lacks in `root`. Of the leader, `root` need only be typical.
    pub fn count_parts<T: LeafTally>(self, root: &Position, parts: &[&[Position]]) -> Vec<T> {
        let counts = self.count_columns(root, parts, T::DETAIL);
        counts.chunks(T::DETAIL.columns()).map(T::from_columns).collect()
    }

    fn count_columns(self, root: &Position, parts: &[&[Position]], detail: Detail) -> Vec<u64> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(token) => {
                let (one, two) = (lanes::Vector(token), twin::Twin(lanes::Vector(token)));
                match twin::registers(root, parts) {
                    1 => batch::count(one, root, parts, detail),
                    2 => batch::count(two, root, parts, detail),
                    _ => batch::count(twin::Twin(two), root, parts, detail),
                }
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(token) => batch::count(lanes::Vector(token), root, parts, detail),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon(token) => batch::count(lanes::Vector(token), root, parts, detail),
            #[cfg(target_feature = "simd128")]
            Kernel::Simd128(token) => batch::count(lanes::Vector(token), root, parts, detail),
            Kernel::Scalar if HAS_SCALAR => batch::count(Scalar::detect(), root, parts, detail),
            Kernel::Scalar => unreachable!("`Kernel::new` gives none"),
        }
    }
}
