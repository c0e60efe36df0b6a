//! What `perft` and `job plan` count from: one position, the 960 starts, or those of a file.

use super::console::Console;
use super::failure::{Failure, Result};
use super::json::Fen;
use super::load::Loader;
use super::position::PositionOptions;
use crate::chess::Position;
use crate::suite::{Form, Suite};
use crate::text::number::plural;
use std::path::PathBuf;

const ALL_STARTS: &str = "960:all";

#[derive(clap::Args)]
pub struct RootOptions {
    #[command(flatten)]
    position: PositionOptions,
    /// Count each position of a file, and their sum. The POSITION 960:all does that for the 960 starts
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "moves"])]
    from: Option<PathBuf>,
}

pub enum Roots {
    One(Position),
    /// At least one. Each gets a count of its own.
    Many(Vec<Position>),
}

impl Roots {
    pub fn all(&self) -> &[Position] {
        match self {
            Roots::One(root) => std::slice::from_ref(root),
            Roots::Many(roots) => roots,
        }
    }

    /// That of the position, if there is only one.
    pub fn fen(&self) -> Option<Fen> {
        if let Roots::One(root) = self { Some(Fen::of(root)) } else { None }
    }
}

impl RootOptions {
    /// `divide` and `unique` say whether those are wanted.
    pub fn resolve(&self, divide: bool, unique: bool, console: &Console) -> Result<Roots> {
        let is_all =
            matches!(&self.position.words[..], [word] if word.eq_ignore_ascii_case(ALL_STARTS));
        if !is_all && self.from.is_none() {
            return self.position.resolve(console).map(Roots::One);
        }
        if divide || unique {
            let flag = if divide { "--divide" } else { "--unique" };
            return Err(Failure::input(format!(
                "{flag} takes one position, so it does not go with --from or {ALL_STARTS}"
            )));
        }
        let Some(path) = &self.from else {
            let start = |number| self.position.with_name(&format!("960:{number}")).resolve(console);
            return (0..960).map(start).collect::<Result<_>>().map(Roots::Many);
        };
        let mut loader = Loader::new(None, self.position.variant.forced(), false, console);
        let suites = loader.load(std::slice::from_ref(path))?;
        // A sum that lacks a position would look as good as the whole.
        for Suite { name, form, cases, headings, is_source, .. } in &suites {
            // Without counts, nothing tells a title from a position with a slip in it.
            let is_bare = *form != Form::Table
                && !is_source
                && cases.iter().all(|case| case.checks.is_empty());
            if let Some(line) = headings.first().filter(|_| is_bare) {
                return Err(Failure::input(format!(
                    "there is no sum, because {name}:{line} is no position; mend it, or put # before a title"
                )));
            }
        }
        let unreadable: usize = suites.iter().map(|suite| suite.unreadable.len()).sum();
        let roots: Vec<_> =
            suites.into_iter().flat_map(|suite| suite.cases).map(|case| case.position).collect();
        match unreadable {
            0 if !roots.is_empty() && loader.errors.is_empty() => Ok(Roots::Many(roots)),
            0 => {
                Err(Failure::input("there is no sum, because the positions could not all be read"))
            }
            _ => Err(Failure::input(format!(
                "there is no sum, because {} could not be read",
                plural(unreadable, "line")
            ))),
        }
    }
}
