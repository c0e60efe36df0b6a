//! The forms that a suite may have, as the command line names them.

use Form::*;
use std::fmt;

/// A way to write a suite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    Table,
    #[default]
    Epd,
    Counts,
    Pair,
    Blocks,
    Wiki,
    Json,
}

impl Form {
    pub const ALL: [Form; 7] = [Table, Epd, Counts, Pair, Blocks, Wiki, Json];

    pub fn name(self) -> &'static str {
        ["table", "epd", "counts", "pair", "blocks", "wiki", "json"][self as usize]
    }

    pub fn example(self) -> &'static str {
        match self {
            Table => "columns under a header like fen,depth,nodes",
            Epd => "FEN ;D1 20 ;D2 400",
            Counts => "FEN,20,400",
            Pair => "FEN DEPTH COUNT, or FEN ;1 20 ;2 400",
            Blocks => "lines of `epd FEN` and `perft 2 400`",
            Wiki => "a FEN above a table of depths",
            Json => "objects with fen, depth and nodes",
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
