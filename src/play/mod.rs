//! The generator in real use: a game, a small search, UCI, PGN and opening books.

pub mod book;
mod game;
mod level;
pub mod pgn;
pub mod search;
pub mod uci;

pub use game::Game;
pub use level::Level;
