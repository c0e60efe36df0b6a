//! Private parts, for this project's benches, tests and fuzz targets. They change without notice.

pub use crate::chess::sample;
pub use crate::chess::start::STANDARD_SIX;
pub use crate::chess::text::Uci;
pub use crate::count::Monitor;
pub use crate::mailbox::{Board, Kind, Laws, Move, Piece, Special, Square};
pub use crate::perft::kernel::{Kernel, Replier};
pub use crate::perft::{Counter, Method, Settings};
pub use crate::random::Random;
#[cfg(feature = "cli")]
pub use crate::{
    bench::record::Record as SavedBench,
    check::catalogue::{Mistake, Mistakes},
    check::engine::output,
    check::suite::{Form, Suite},
    connect4::Board as ConnectFourBoard,
    job::{Manifest, Receipt, Unit, seal},
    pasted::Pasted,
    play::{book::Book, pgn, uci::Engine},
};

pub fn drop_impossible_rights(setup: &mut crate::Setup) {
    setup.drop_impossible_rights();
}
