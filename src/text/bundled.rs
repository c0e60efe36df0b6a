//! The suites of `perft-suites/`, which are built into the binary.

use super::{Case, Check};
use crate::chess::{Position, Variant};

/// A suite that runs by name.
pub struct Bundled {
    pub name: &'static str,
    pub summary: &'static str,
    pub text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $summary:literal) => {
        Bundled {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("../../perft-suites/", $name, ".epd")),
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

    /// Its positions, each named by the comment above it. Each line is a comment or an
    /// [`epd_line`](super::epd_line), so this needs none of the forgiveness of `suite::read`.
    pub fn cases(&self, variant: Option<Variant>) -> Vec<Case> {
        let check = |text: &str| {
            let (depth, nodes) = text.split_once(' ')?;
            Some(Check { depth: depth.parse().ok()?, nodes: nodes.parse().ok()? })
        };
        let all: Vec<&str> = self.text.lines().collect();
        let comment = |line: usize| {
            let above = all[..line].iter().rev().take_while(|text| !text.is_empty());
            above.into_iter().find_map(|text| text.strip_prefix("# "))
        };
        let case = |(line, text): (usize, &str)| {
            let mut fields = text.split(" ;D");
            let (position, _) = Position::from_fen_with_notes(fields.next()?, variant).ok()?;
            Some(Case {
                line,
                name: comment(line).map(str::to_owned),
                position,
                game: None,
                statistics: Vec::new(),
                checks: fields.map(check).collect::<Option<_>>()?,
            })
        };
        let lines = (1..).zip(self.text.lines());
        let data = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#'));
        data.map(|line| case(line).expect("a position and its counts")).collect()
    }
}
