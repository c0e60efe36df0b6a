//! Where in an engine a fault lies.

/// A stage of an engine's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Listing the moves of a position that the engine holds correctly.
    Generation,
    /// Making a move.
    Make,
    /// Taking a move back.
    Unmake,
    /// The perft loop, with its hash table.
    Count,
    /// Reading a FEN or a list of moves.
    Position,
    /// The hash key.
    Key,
    /// Printing the count of each move.
    Output,
    /// The halfmove clock.
    Counters,
}

impl Stage {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        ["generation", "make", "unmake", "count", "position", "key", "output", "counters"]
            [self as usize]
    }
}
