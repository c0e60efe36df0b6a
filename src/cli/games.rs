//! The PGN files of a command, and the flags that choose among their games.

use super::console::Console;
use super::failure::{Failure, Result, Status};
use super::input::open;
use crate::files::encoding::without_utf16;
use crate::play::pgn::{self, Filter, Reader, Record};
use crate::text::number::{grouped, plural};
use serde::Serialize;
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

#[derive(Serialize)]
pub struct GameCounts {
    read: usize,
    chosen: usize,
    unreadable: usize,
}

impl GameCounts {
    pub fn status(&self) -> Status {
        status(self.unreadable)
    }
}

fn status(bad_games: usize) -> Status {
    if bad_games > 0 { Status::BadInput } else { Status::Success }
}

impl GameOptions {
    /// Calls `visit` with each chosen game.
    pub fn for_each(
        &self,
        console: &Console,
        mut visit: impl FnMut(&Record) -> Result,
    ) -> Result<GameCounts> {
        let &GameOptions { min_elo, result, min_plies, max_plies, .. } = self;
        let filter =
            Filter { player: self.player.as_deref(), min_elo, result, min_plies, max_plies };
        let (mut read, mut chosen, mut bad) = (0, 0, 0);
        self.files.iter().try_for_each(|path| console.files.will_read(path))?;
        for path in &self.files {
            bad += read_games(path, console, |record| {
                let is_chosen = filter.accepts(&record);
                (read, chosen) = (read + 1, chosen + usize::from(is_chosen));
                if is_chosen { visit(&record) } else { Ok(()) }
            })?;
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
        Ok(GameCounts { read, chosen, unreadable: bad })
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
                // A closed pipe must not hide the bad games before it.
                visit(record).inspect_err(|_| console.set_status(status(bad)))?;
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
