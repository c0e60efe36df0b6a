//! The PGN files of a command, and the flags that choose among their games.

use super::console::Console;
use super::failure::{Failure, Result, Status};
use super::input::open;
use crate::encoding::without_utf16;
use crate::number::{grouped, plural};
use crate::play::pgn::{self, Reader, Record};
use serde_json::{Value, json};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct GameOptions {
    /// PGN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Only games in which a player's name contains this, in any case
    #[arg(long, value_name = "NAME", help_heading = "Choosing games")]
    player: Option<String>,
    /// Only games in which both players are rated at least this
    #[arg(long, value_name = "ELO", help_heading = "Choosing games")]
    min_elo: Option<u32>,
    /// Only games with this result: 1-0, 0-1, 1/2-1/2 or *
    #[arg(long, value_parser = parse_result, help_heading = "Choosing games")]
    result: Option<&'static str>,
    /// Only games of at least this many plies
    #[arg(long, value_name = "N", help_heading = "Choosing games")]
    min_plies: Option<usize>,
    /// Only games of at most this many plies
    #[arg(long, value_name = "N", help_heading = "Choosing games")]
    max_plies: Option<usize>,
}

fn parse_result(text: &str) -> std::result::Result<&'static str, &'static str> {
    pgn::result(if text == "draw" { "1/2" } else { text })
        .ok_or("a result is 1-0, 0-1, 1/2-1/2 or *")
}

impl GameOptions {
    fn choose(&self, record: &Record) -> bool {
        let names = ["White", "Black"].map(|tag| record.tag(tag).unwrap_or_default());
        let ratings = ["WhiteElo", "BlackElo"]
            .map(|tag| record.tag(tag).and_then(|elo| elo.trim().parse::<u32>().ok()));
        let plies = record.game.moves().len();
        self.player.as_ref().is_none_or(|player| {
            names.iter().any(|name| name.to_lowercase().contains(&player.to_lowercase()))
        }) && ratings.iter().all(|&rating| rating >= self.min_elo)
            && self.result.is_none_or(|result| result == record.result)
            && (self.min_plies.unwrap_or(0)..=self.max_plies.unwrap_or(usize::MAX)).contains(&plies)
    }

    /// Calls `visit` with each chosen game, and returns the JSON fields that count them.
    pub fn for_each(
        &self,
        console: &Console,
        mut visit: impl FnMut(&Record) -> Result,
    ) -> Result<Value> {
        let (mut read, mut chosen, mut bad) = (0, 0, 0);
        for path in &self.files {
            bad += read_games(path, console, |record| {
                let is_chosen = self.choose(&record);
                (read, chosen) = (read + 1, chosen + usize::from(is_chosen));
                if is_chosen { visit(&record) } else { Ok(()) }
            })?;
        }
        if bad > 0 {
            console.set_status(Status::BadInput);
        }
        let skipped = if bad > 0 {
            format!(", and skipped {}", plural(bad, "bad game"))
        } else {
            String::new()
        };
        console.note(format!(
            "chose {} of {}{skipped}",
            grouped(chosen as u128),
            plural(read, "game")
        ));
        Ok(json!({ "read": read, "chosen": chosen, "unreadable": bad }))
    }
}

/// Calls `visit` with each good game of a file, reports the bad ones, and returns their number.
pub fn read_games(
    path: &Path,
    console: &Console,
    mut visit: impl FnMut(Record) -> Result,
) -> Result<usize> {
    let failure =
        |error: io::Error| Failure::input(format!("cannot read {}: {error}", path.display()));
    let input =
        BufReader::with_capacity(1 << 16, open(path).and_then(without_utf16).map_err(failure)?);
    let (mut reader, mut bad) = (Reader::new(input), 0);
    while let Some(game) = reader.next_game().map_err(failure)? {
        match game {
            Ok(record) => {
                for warning in &record.warnings {
                    console.warn(format!(
                        "{}:{}: {}",
                        path.display(),
                        warning.line,
                        warning.message
                    ));
                }
                visit(record)?;
            }
            Err(fault) => {
                bad += 1;
                console.error(format!(
                    "{}:{}: {}; the game is skipped",
                    path.display(),
                    fault.line,
                    fault.message
                ));
            }
        }
    }
    Ok(bad)
}
