//! What a run could not test, and what the engine needs for it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

impl Unchecked {
    /// Its name in JSON. These never change.
    pub fn id(self) -> &'static str {
        ["positions", "moves", "fen", "counters", "key", "attack-tables", "chess960"][self as usize]
    }

    /// What was not checked, and what to add. `show` is the engine's command for its board.
    pub fn sentence(self, show: &str) -> String {
        match self {
            Unchecked::Positions => "Any position but the start, so hardly any special move. Your engine's perft must count from the position of `position fen FEN`.".to_owned(),
            Unchecked::Moves => "Reading moves. Take them as in `position fen FEN moves e2e4 e7e5`.".to_owned(),
            Unchecked::Fen => format!("The FEN after a move. Answer `{show}` with a line like `Fen: 8/8/8/8/8/8/8/K1k5 w - - 0 1`."),
            Unchecked::Counters => format!("The halfmove clock. Keep it, and end the FEN that you print for `{show}` with both counters."),
            Unchecked::Key => format!("The hash key. Answer `{show}` with a line like `Key: 8F8F01D4562F59FB`."),
            Unchecked::AttackTables => "Each square's entries in the attack tables, for which there was no time. A longer --time allows more.".to_owned(),
            Unchecked::Chess960 => "Chess960, which your engine does not play.".to_owned(),
        }
    }
}
