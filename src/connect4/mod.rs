//! Connect Four: the ideas of the chess core with far fewer rules, on the same counting driver.

mod board;
mod counting;
mod distinct;
mod text;

pub use board::{Board, Column, Player, ROWS};
pub use counting::ConnectFour;
pub use distinct::Layer;
