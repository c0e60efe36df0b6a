//! Private parts, for this project's own tests, benches and fuzz targets. They change without notice.

pub use crate::chess::magic::Slider;
pub use crate::chess::packed::Packed;
pub use crate::chess::random::Random;
pub use crate::chess::sample;
pub use crate::chess::start::STANDARD_SIX;
pub use crate::chess::text::Uci;
pub use crate::count::Monitor;
pub use crate::cut::{Cone, Cut, Part, Slice};
pub use crate::frontier::{Distinct, Frontier, Root, Store, Workers};
pub use crate::mailbox::square::{Step, forward};
pub use crate::mailbox::{Board, Castling, Color, Kind, Laws, Move, Piece, Rules, Special, Square};
#[cfg(feature = "workshop")]
pub use crate::perft::kernel::Snapshot;
pub use crate::perft::kernel::{Kernel, group_of};
pub use crate::perft::stats::{Column, Stats};
pub use crate::perft::{
    Counter, Estimate, Estimator, LeafTally, Method, Scope, Settings, merging_pays,
};
#[cfg(feature = "cli")]
pub use crate::{
    bench::record::Record as SavedBench,
    files::encoding::text_of,
    job::{Gathers, Manifest, Plan, Task, Unit, UnitResult, frame},
    play::{book::Book, pgn, uci::UciEngine},
    suite::{Form, Suite},
};

pub fn drop_impossible_rights(setup: &mut crate::Setup) {
    setup.drop_impossible_rights();
}

/// The squares on which a piece can block this slider.
pub fn blocker_mask(slider: Slider, from: crate::Square) -> crate::Bitboard {
    crate::attacks::magic(slider, from).mask
}

pub fn pack(position: &crate::Position) -> Packed {
    position.pack()
}

#[cfg(feature = "workshop")]
pub fn is_fair(position: &crate::Position) -> bool {
    position.is_fair()
}
