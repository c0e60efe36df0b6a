//! The rules of chess on bitboards.
//!
//! A good order to read in: `square`, `bitboard`, `attacks` and `magic`, `position`, `threats`,
//! `generate`, `make`, `zobrist`. What a search needs besides is in `mask`, `move_set`, `one_move`,
//! `move_bits` and `outcome`.

pub mod army;
pub mod attacks;
mod bitboard;
pub mod castling;
mod direction;
mod generate;
pub mod magic;
#[cfg(any(test, feature = "workshop"))]
mod magic_search;
mod make;
mod mask;
mod move_bits;
mod move_set;
pub mod moves;
mod one_move;
#[cfg(feature = "workshop")]
mod ordinary;
mod outcome;
pub mod packed;
mod piece;
pub mod population;
mod position;
pub mod random;
#[cfg(any(test, feature = "internals"))]
pub mod sample;
#[cfg(feature = "serde")]
mod serialize;
mod setup;
pub mod sink;
mod square;
pub mod start;
pub mod text;
pub mod threats;
pub mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use castling::Variant;
pub use direction::Direction;
pub use make::Undo;
pub use mask::MoveMask;
pub use move_set::MoveSet;
pub use moves::{Move, MoveList, Moves};
pub use outcome::Outcome;
pub use piece::{Color, Piece, PieceKind};
pub use position::Position;
pub use setup::{Setup, SetupError};
pub use square::{File, Rank, Square};
pub use text::{FenError, FenNote, MoveError, NameError};
