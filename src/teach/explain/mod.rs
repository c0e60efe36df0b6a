//! The pages of `explain`. Every board and number on them comes from the code that perft runs.

mod bitboard;
mod fen;
mod lanes;
mod magic;
mod mailbox;
mod make;
mod moves;
mod order;
mod perft;
mod rules;
mod zobrist;

pub use bitboard::bitboard;
pub use fen::fen;
pub use lanes::lanes;
pub use magic::{magic, magic_search};
pub use mailbox::{mailbox, piece, steps};
pub use make::make;
pub use moves::{dangers, moves, one_move, one_piece, pins, verdict};
pub use order::Order;
pub use perft::{DEEPEST_TREE, perft};
pub use rules::rules;
pub use zobrist::zobrist;
