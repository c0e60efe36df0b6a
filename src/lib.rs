//! A legal move generator for chess and Chess960, and a very fast perft.
//!
//! ```
//! use perftwise::{Position, perft};
//!
//! let mut position = Position::from_fen("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")?;
//! assert_eq!(position.legal_moves().len(), 26);
//! assert_eq!(perft(&position, 4), 314_346);
//!
//! let castle = position.parse_move("O-O")?;
//! assert_eq!(castle.to_string(), "e1g1");
//! let undo = position.make(castle);
//! assert_eq!(position.to_string(), "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1");
//! position.unmake(undo);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start with [`Position`]. [`Setup`] builds one piece by piece, [`Bitboard`] and [`attacks`] are
//! what an evaluation needs, and [`Perft`] counts with threads and merges transpositions.
//! For a search, see [`MoveMask`], [`Position::is_legal`] and `examples/engine.rs`.
//!
//! The default feature `cli` is the command-line tool. A library user will want
//! `default-features = false`, and perhaps the feature `serde`. Only what these pages show is stable.
#![cfg_attr(feature = "internals", allow(missing_docs, reason = "it exports private parts"))]

/// A `for` loop over a short list, written out at compile time. Each copy of the body sees its
/// item as a constant, so matches on it fold away and each copy has branches of its own.
macro_rules! unrolled {
    (for $item:ident in [$($value:expr),*] $body:block) => {
        $({ let $item = $value; $body })*
    };
}

// `play/search` imports from this name, as a user's engine would.
#[cfg(feature = "cli")]
extern crate self as perftwise;

// Each module uses only those above it. The blank lines keep rustfmt from sorting them.

// The library.
mod chess;

mod mailbox;

mod count;

mod cut;

mod frontier;

mod perft;

// The workshop: pure logic, with no terminal, process, file or clock.
#[cfg(feature = "workshop")]
mod reasons;

#[cfg(feature = "workshop")]
mod text;

#[cfg(feature = "workshop")]
mod mistakes;

#[cfg(feature = "workshop")]
mod debug;

#[cfg(feature = "workshop")]
mod trace;

#[cfg(feature = "workshop")]
mod teach;

#[cfg(feature = "workshop")]
mod connect4;

// The tool.
#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
mod engine;

#[cfg(feature = "cli")]
mod suite;

#[cfg(feature = "cli")]
mod bench;

#[cfg(feature = "cli")]
mod job;

#[cfg(feature = "cli")]
mod play;

#[cfg(feature = "cli")]
mod cli;

pub use chess::{
    Bitboard, Color, Direction, FenError, FenNote, File, Move, MoveError, MoveList, MoveMask,
    MoveSet, Moves, NameError, Outcome, Piece, PieceKind, Position, Rank, Setup, SetupError,
    Square, Squares, Undo, Variant, attacks,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use count::PerftError;
pub use perft::{Perft, PerftStats, perft};

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;
