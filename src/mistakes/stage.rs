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
    /// The halfmove clock and the move number.
    Counters,
    /// The flag that says whether the side to move is in check.
    Check,
    /// A generator of only some moves, such as the captures.
    PartialList,
    /// The test for a hash move.
    Validation,
}

impl Stage {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Stage::Generation => "generation",
            Stage::Make => "make",
            Stage::Unmake => "unmake",
            Stage::Count => "count",
            Stage::Position => "position",
            Stage::Key => "key",
            Stage::Output => "output",
            Stage::Counters => "counters",
            Stage::Check => "check",
            Stage::PartialList => "partial-list",
            Stage::Validation => "validation",
        }
    }
}
