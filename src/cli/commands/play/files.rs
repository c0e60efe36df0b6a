//! Saving and loading games.

use super::{Player, Session};
use crate::cli::failure::{Failure, Result};
use crate::cli::games::read_games;
use crate::cli::kind::Kind;
use crate::play::pgn::{self, Roster};
use crate::text::number::plural;
use std::path::{Path, PathBuf};

/// How many of a file's games are listed to choose from.
const LISTED: usize = 20;

fn path_of(text: &str, example: &str) -> Result<PathBuf> {
    match text.trim_matches(['"', '\'']) {
        "" | "-" => Err(Failure::input(format!("Name a file, like `{example} game.pgn`."))),
        name => Ok(name
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map_or(name.into(), |(rest, home)| home.join(rest))),
    }
}

impl Session<'_> {
    pub(super) fn save(&mut self, text: &str) -> Result {
        let path = path_of(text, "save")?;
        let destination = self.console.files.destination(&path, &Kind::GAMES)?;
        let today = || Roster::today(self.players.map(Player::name));
        let game = pgn::write(&self.game, &self.roster.clone().unwrap_or_else(today));
        let mut content =
            match if destination.is_file() { std::fs::read(&path) } else { Ok(Vec::new()) } {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                    return Err(Failure::input(format!("cannot read {}: {error}", path.display())));
                }
                read => read.unwrap_or_default(),
            };
        // Only our own last save of this very game is replaced without a question.
        let is_ours = self
            .saved
            .as_ref()
            .is_some_and(|(saved, written)| *saved == path && written.as_bytes() == content);
        let options = ["cancel", "append", "overwrite"];
        let choice = if is_ours || content.is_empty() {
            Some(2)
        } else {
            self.choose(&format!("{} exists. What now?", path.display()), &options)?
        };
        match options[choice.unwrap_or(0)] {
            "cancel" => return self.say("Not saved."),
            "append" if content.contains(&0) => {
                return self.say("Not saved: that file is UTF-16 or no text, so a game added to it could not be read.");
            }
            "append" => content.extend(if content.ends_with(b"\n\n") { &b""[..] } else { b"\n\n" }),
            _ => content.clear(),
        }
        destination.write(&[&content, game.as_bytes()].concat())?;
        self.say(format!("Saved to {}.", path.display()))?;
        self.saved = Some((path, game));
        Ok(())
    }

    pub(super) fn load(&mut self, text: &str) -> Result {
        let numbered = text
            .rsplit_once(' ')
            .and_then(|(path, number)| Some((path, number.parse::<usize>().ok()?)));
        let (text, number) = numbered
            .filter(|_| !Path::new(text).exists())
            .map_or((text, None), |(path, number)| (path, Some(number)));
        let path = path_of(text, "load")?;
        let (mut count, mut titles, mut wanted) = (0, Vec::new(), None);
        read_games(&path, self.console, |record| {
            count += 1;
            titles.extend((count <= LISTED).then(|| {
                format!("  {count:2}. {}  {}", Roster::of(&record).players(), record.result)
            }));
            if count == number.unwrap_or(1) {
                wanted = Some(record);
            }
            Ok(())
        })?;
        let holds = format!("{} holds {}.", path.display(), plural(count, "game"));
        if number.is_none() && count > 1 {
            self.say(format!("{holds}\n{}\nWhich one?", titles.join("\n")))?;
            return match self.keyboard.read("> ")?.map(|answer| answer.parse::<usize>()) {
                Some(Ok(number)) => self.load(&format!("{text} {number}")),
                _ => self.say("That is no number, so nothing was loaded."),
            };
        }
        let record = wanted.ok_or(Failure::input(holds))?;
        let roster = Roster::of(&record);
        self.say(format!(
            "{}  {}. Step through it with first, next, prev and last, or play on.",
            roster.players(),
            record.result
        ))?;
        self.begin(record.game)?;
        self.game.recorded_result = Some(record.result).filter(|&result| result != "*");
        (self.roster, self.is_paused) = (Some(roster), true);
        Ok(())
    }
}
