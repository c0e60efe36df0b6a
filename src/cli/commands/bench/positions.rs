//! The positions of a benchmark: the usual three, those that are named, a suite, or the saved ones.

use crate::bench::record::Record;
use crate::chess::Position;
use crate::cli::advice;
use crate::cli::console::Console;
use crate::cli::engine;
use crate::cli::failure::{Failure, Result};
use crate::cli::roots::RootOptions;
use crate::engine::Profile;
use crate::suite::Skip;
use crate::text::number::{grouped, plural};

/// An opening, a middlegame and an endgame.
const USUAL: [&str; 3] = ["startpos", "kiwipete", "position3"];
const MAX_POSITIONS: usize = 1000;

pub struct Positions {
    list: Vec<Position>,
    /// Whether one that cannot be timed is left out, and not an error.
    is_suite: bool,
    saved: Option<Vec<Position>>,
}

impl Positions {
    pub fn read(
        options: &RootOptions,
        earlier: Option<&Record>,
        console: &Console,
    ) -> Result<Self> {
        let parse = |fen: &String| {
            fen.parse()
                .map_err(|error| Failure::input(format!("a saved position is damaged: {error}")))
        };
        let saved: Option<Vec<Position>> =
            earlier.map(|record| record.positions.iter().map(parse).collect()).transpose()?;
        let (list, is_suite) = match (options.resolve_each(console)?, &saved) {
            (Some(given), _) => given,
            (None, Some(saved)) => (saved.clone(), false),
            (None, None) => {
                (USUAL.iter().filter_map(|name| Position::named(name)).collect(), false)
            }
        };
        if list.len() > MAX_POSITIONS {
            let [given, most] = [list.len(), MAX_POSITIONS].map(|it| grouped(it as u128));
            return Err(Failure::input(format!(
                "there are {given} positions, and a benchmark takes at most {most}; give a part of them"
            )));
        }
        Ok(Positions { list, is_suite, saved })
    }

    /// Those that every engine can be timed on.
    pub fn fit_for(
        self,
        engines: &[Profile],
        unreachable: bool,
        console: &Console,
    ) -> Result<Vec<Position>> {
        let Positions { mut list, is_suite, saved } = self;
        let obstacle = |position: &Position| {
            let objection = |profile: &Profile| {
                let reason = advice::on_skip(Skip::Objection(
                    profile.abilities.objection(position, unreachable)?,
                ));
                Some(format!("cannot time {} on {position}: {reason}", engine::name(profile)))
            };
            let is_over = position.count_moves() == 0;
            let over = is_over
                .then(|| format!("there is nothing to time in {position}: it needs a legal move"));
            over.or_else(|| engines.iter().find_map(objection))
        };
        let (first, given) = (list.iter().find_map(obstacle), list.len());
        list.retain(|position| obstacle(position).is_none());
        match first {
            Some(first) if !is_suite || list.is_empty() => return Err(Failure::input(first)),
            Some(first) => {
                let count = plural(given - list.len(), "position");
                console.warn(format!("left out {count}; for the first, {first}"));
            }
            None if list.is_empty() => return Err(Failure::input("there is no position to time")),
            None => {}
        }
        if saved.is_some_and(|saved| {
            !saved.iter().map(Position::pack).eq(list.iter().map(Position::pack))
        }) {
            return Err(Failure::input(
                "the saved results are for other positions; leave the position out to use theirs",
            ));
        }
        Ok(list)
    }
}
