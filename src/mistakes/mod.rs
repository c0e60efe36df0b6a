//! The classic mistakes of move generators and of the perft loops around them.
//!
//! Playing them:
//! - `catalogue` lists them, `reach` narrows them, and a `bug` is one with its reach.
//! - `generation`, `make`, `setup`, `census` and `statistics` do what a mistaken engine would.
//! - `tree` walks a true tree once, so that a bug is played only where it matters. It adds up a
//!   `tally`, and finds a board by its `key`.
//!
//! Finding those that give a user's counts:
//! - `checked` is one observation beside the right counts.
//! - `trial` holds some mistakes against one observation, and `search` looks in the `lattice` for
//!   those that pass.
//! - `diagnose` wants them to fit all the evidence, and `confidence` says how far such a fit can be trusted.
//! - `witness` finds a position that tells the candidates apart, and `examination` runs the whole.
//! - `clues` and `divided` say what the evidence shows even if nothing fits.

mod bug;
mod catalogue;
mod census;
mod checked;
pub mod clues;
mod confidence;
pub mod diagnose;
mod divided;
mod examination;
mod generation;
mod key;
mod lattice;
mod make;
mod reach;
mod search;
mod setup;
mod statistics;
mod tally;
mod tree;
mod trial;
pub mod witness;

pub use bug::{Bug, Mistakes, Player};
pub use catalogue::Mistake;
pub use census::Census;
pub use checked::Checked;
pub use confidence::Confidence;
pub use examination::Evidence;
pub use generation::wrapping_step;
pub use reach::{Aspect, Limit, Reach};

/// The part of an engine that a fault lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Listing the moves of a position that the engine holds correctly.
    Generation,
    /// Making a move.
    Make,
    /// Taking a move back.
    Unmake,
    /// The perft loop.
    Count,
    /// Reading a FEN or a list of moves.
    Position,
    /// The hash key.
    Key,
    /// Printing the count of each move.
    Output,
    /// The counts differ, and the evidence names no cause.
    Unknown,
}

impl Stage {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        ["generation", "make", "unmake", "count", "position", "key", "output", "unknown"]
            [self as usize]
    }
}
