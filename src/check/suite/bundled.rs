//! The suites of `perft-suites/`, which are built into the binary.

use super::{Form, Suite};
use crate::chess::Variant;

/// A suite that runs by name.
pub struct Bundled {
    pub name: &'static str,
    pub summary: &'static str,
    text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $summary:literal) => {
        Bundled {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("../../../perft-suites/", $name, ".epd")),
        }
    };
}

impl Bundled {
    pub const STANDARD: Bundled =
        bundled!("standard", "the six positions that every engine is tested with");
    pub const RULES: Bundled =
        bundled!("rules", "a named position for each rule that generators get wrong");
    pub const CHESS960: Bundled = bundled!("chess960", "Chess960 and double Chess960");
    pub const RANDOM: Bundled =
        bundled!("random", "seeded random positions from all phases of the game");
    pub const ALL: [Bundled; 4] =
        [Bundled::STANDARD, Bundled::RULES, Bundled::CHESS960, Bundled::RANDOM];

    pub fn suite(&self, variant: Option<Variant>) -> Suite {
        Suite::read(self.name, self.text.as_bytes(), Some(Form::Epd), variant)
            .expect("reading from memory cannot fail")
    }
}
