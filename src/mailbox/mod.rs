//! A second move generator, on a 0x88 board: slow, short, and the place to start reading.
//!
//! It shares no move logic with `chess`, so each checks the other. Read `piece`, `square`,
//! `board`, `generate` and `rules`, in that order.
#![allow(missing_docs, reason = "private to the crate, and commented where a name is not enough")]

mod board;
mod convert;
mod generate;
pub mod piece;
mod rules;
pub mod square;

pub use board::{Board, Castling, Move, Special, State};
pub use piece::{Color, Kind, Piece};
pub use rules::{Laws, Rules};
pub use square::Square;
