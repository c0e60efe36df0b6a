//! What `perft`, `job plan` and `bench` count from: one position, the 960 starts, or those of a file.

use super::console::Console;
use super::failure::{Failure, Result};
use super::json::Fen;
use super::load::Loader;
use super::position::PositionOptions;
use crate::chess::Position;
use crate::suite::{Form, Suite};
use crate::text::Bundled;
use crate::text::number::plural;
use std::path::{Path, PathBuf};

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
        match &self.from {
            Some(path) => self.read(path, "there is no sum", console),
            None => self.all_starts(console),
        }
        .map(Roots::Many)
    }

    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.position.is_given()
    }

    /// Any number of positions and suites, and whether there is a suite among them.
    pub fn resolve_each(&self, console: &Console) -> Result<Option<(Vec<Position>, bool)>> {
        const LOSS: &str = "there is no benchmark";
        if let Some(path) = &self.from {
            return Ok(Some((self.read(path, LOSS, console)?, true)));
        }
        let (mut roots, mut has_suite) = (Vec::new(), false);
        for text in split(&self.position.words) {
            let is_suite = names_suite(&text);
            if text.eq_ignore_ascii_case(ALL_STARTS) {
                roots.extend(self.all_starts(console)?);
            } else if is_suite && !self.position.has_moves() {
                roots.extend(self.read(Path::new(&text), LOSS, console)?);
            } else {
                roots.push(self.position.with_name(&text).resolve(console)?);
            }
            has_suite |= is_suite;
        }
        Ok(self.is_given().then_some((roots, has_suite)))
    }

    fn all_starts(&self, console: &Console) -> Result<Vec<Position>> {
        let start = |number| self.position.with_name(&format!("960:{number}")).resolve(console);
        (0..960).map(start).collect()
    }

    /// A result that lacks a position would look as good as the whole. `loss` says that there is none.
    fn read(&self, path: &Path, loss: &str, console: &Console) -> Result<Vec<Position>> {
        let mut loader = Loader::new(None, self.position.variant.forced(), false, console);
        let suites = loader.load(&[path.to_owned()])?;
        for Suite { name, form, cases, headings, is_source, .. } in &suites {
            // Without counts, nothing tells a title from a position with a slip in it.
            let is_bare = *form != Form::Table
                && !is_source
                && cases.iter().all(|case| case.checks.is_empty());
            if let Some(line) = headings.first().filter(|_| is_bare) {
                return Err(Failure::input(format!(
                    "{loss}, because {name}:{line} is no position; mend it, or put # before a title"
                )));
            }
        }
        let unreadable: usize = suites.iter().map(|suite| suite.unreadable.len()).sum();
        let roots: Vec<_> =
            suites.into_iter().flat_map(|suite| suite.cases).map(|case| case.position).collect();
        match unreadable {
            0 if !roots.is_empty() && loader.errors.is_empty() => Ok(roots),
            0 => {
                Err(Failure::input(format!("{loss}, because the positions could not all be read")))
            }
            _ => Err(Failure::input(format!(
                "{loss}, because {} could not be read",
                plural(unreadable, "line")
            ))),
        }
    }
}

/// A name like `kiwipete` wins over a file. A word like `my.epd` is a file even if there is none.
fn names_suite(word: &str) -> bool {
    let path = Path::new(word);
    let has_ending = path
        .extension()
        .is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    Position::named(word).is_none()
        && (path.exists()
            || Bundled::ALL.iter().any(|it| it.name == word)
            || (has_ending
                && !word.contains(' ')
                && word.matches('/').count() != 7
                && !word.contains("://")))
}

/// The text of each position. A FEN may come without quotes, and so as several words.
fn split(words: &[String]) -> Vec<String> {
    let opens = |word: &String| {
        word.contains('/')
            || word.starts_with("960:")
            || Position::named(word).is_some()
            || names_suite(word)
    };
    let mut texts: Vec<(String, bool)> = Vec::new();
    for word in words {
        let is_keyword = ["position", "fen"].iter().any(|it| word.eq_ignore_ascii_case(it));
        match texts.last_mut() {
            Some((text, has_opened)) if !(*has_opened && (opens(word) || is_keyword)) => {
                (*text, *has_opened) = (format!("{text} {word}"), *has_opened || opens(word));
            }
            _ => texts.push((word.clone(), opens(word))),
        }
    }
    if texts.is_empty() {
        vec!["startpos".to_owned()]
    } else {
        texts.into_iter().map(|it| it.0).collect()
    }
}
