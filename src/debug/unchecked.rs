//! What a run could not test.

/// The names in JSON never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Unchecked {
    /// It takes no FEN, or its perft ignores the position.
    Positions,
    /// It takes no moves after a FEN.
    Moves,
    /// It shows no FEN of its own.
    Fen,
    Counters,
    Key,
    AttackTables,
    Chess960,
}
