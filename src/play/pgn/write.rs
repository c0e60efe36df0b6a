//! Writing a game.

use super::Record;
use crate::chess::{Position, Variant};
use crate::play::Game;
use crate::text::is_control;
use std::time::SystemTime;

/// The tags that every game has before its result, each with its value for "unknown".
pub const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Where and when a game was played, and by whom: a value for each tag of the roster.
#[derive(Clone)]
pub struct Roster([String; 6]);

impl Roster {
    /// The day is that of UTC, because the standard library knows no time zone.
    pub fn today([white, black]: [&str; 2]) -> Roster {
        let date = date(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / 86_400);
        Roster(["Casual game", "?", &date, "-", white, black].map(str::to_owned))
    }

    pub fn of(record: &Record) -> Roster {
        // PGN allows no control character in a tag, and a terminal that shows the file would obey one.
        Roster(
            ROSTER
                .map(|(tag, unknown)| record.tag(tag).unwrap_or(unknown).replace(is_control, " ")),
        )
    }

    pub fn players(&self) -> String {
        let [.., white, black] = &self.0;
        format!("{white} - {black}")
    }
}

/// `1970.01.01`, so many days later.
pub fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970, 0);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return format!("{year}.{:02}.{:02}", month + 1, days + 1);
        }
        (days, year, month) = (days - length, year + month / 11, (month + 1) % 12);
    }
}

/// The game up to the present move.
pub fn write(game: &Game, roster: &Roster) -> String {
    let (start, result) = (&game.positions()[0], game.result());
    let fen = start.to_string();
    let mut tags: Vec<_> =
        ROSTER.iter().zip(&roster.0).map(|((tag, _), value)| (*tag, value.as_str())).collect();
    tags.push(("Result", result));
    if start.variant() == Variant::Chess960 {
        tags.push(("Variant", "Chess960"));
    }
    if *start != Position::start() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    let tag = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    };
    let mut text: String = tags.into_iter().map(tag).collect();
    let mut width = usize::MAX;
    for word in game.notation().iter().map(String::as_str).chain([result]) {
        let fits = width.saturating_add(word.len()) < 79;
        text.push(if fits { ' ' } else { '\n' });
        text.push_str(word);
        width = word.len() + if fits { width + 1 } else { 0 };
    }
    text + "\n\n"
}

#[cfg(test)]
mod tests {
    /// The days are from Python's `datetime`.
    #[test]
    fn dates_follow_the_gregorian_calendar() {
        for (days, date) in [
            (0, "1970.01.01"),
            (11016, "2000.02.29"),
            (20818, "2026.12.31"),
            (20819, "2027.01.01"),
            (47541, "2100.03.01"),
        ] {
            assert_eq!(super::date(days), date);
        }
    }
}
