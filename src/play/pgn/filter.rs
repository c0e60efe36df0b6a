//! Choosing among games.

use super::Record;

/// What a game must have. Whatever is `None` is not asked of it.
pub struct Filter<'a> {
    /// Part of either player's name, in any case.
    pub player: Option<&'a str>,
    /// For both players.
    pub min_elo: Option<u32>,
    pub result: Option<&'a str>,
    pub min_plies: Option<usize>,
    pub max_plies: Option<usize>,
}

impl Filter<'_> {
    pub fn accepts(&self, record: &Record) -> bool {
        let names = ["White", "Black"].map(|tag| record.tag(tag).unwrap_or_default());
        let ratings = ["WhiteElo", "BlackElo"]
            .map(|tag| record.tag(tag).and_then(|elo| elo.trim().parse::<u32>().ok()));
        let plies = record.game.moves().len();
        self.player.is_none_or(|player| {
            names.iter().any(|name| name.to_lowercase().contains(&player.to_lowercase()))
        }) && ratings.iter().all(|&rating| rating >= self.min_elo)
            && self.result.is_none_or(|result| result == record.result)
            && (self.min_plies.unwrap_or(0)..=self.max_plies.unwrap_or(usize::MAX)).contains(&plies)
    }
}
