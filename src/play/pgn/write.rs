//! Writing a game.

use super::Record;
use crate::chess::{Position, Variant};
use crate::play::{Ending, Game};

/// The tags that every game has before its result, each with its value for "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// Where and when a game was played, and by whom: a value for each tag of the roster.
#[derive(Clone)]
pub struct Occasion([String; 6]);

impl Occasion {
    pub fn today([white, black]: [&str; 2]) -> Occasion {
        let date = chrono::Local::now().date_naive().to_string().replace('-', ".");
        Occasion(["Casual game", "?", &date, "-", white, black].map(str::to_owned))
    }

    pub fn of(record: &Record) -> Occasion {
        Occasion(ROSTER.map(|(tag, unknown)| record.tag(tag).unwrap_or(unknown).to_owned()))
    }

    pub fn players(&self) -> String {
        let [.., white, black] = &self.0;
        format!("{white} - {black}")
    }
}

/// The game up to the present move.
pub fn write(game: &Game, occasion: &Occasion) -> String {
    let (start, result) = (&game.positions()[0], game.ending().map_or("*", Ending::result));
    let fen = start.to_string();
    let mut tags: Vec<_> =
        ROSTER.iter().zip(&occasion.0).map(|((tag, _), value)| (*tag, value.as_str())).collect();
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
