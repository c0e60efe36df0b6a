//! Suggests a command in place of one whose arguments are in a typical wrong order.
//!
//! Each guess is tried out first, so that no hint leads to another error.

use super::Arguments;
use super::kind::Kind;
use super::style::{Style, Styled};
use crate::engine::shell::command_line;
use crate::text::number::is_number;
use crate::text::pasted::Pasted;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use std::path::Path;

/// The lines to put below the error, if another order of the words would run.
pub fn instead_of(words: &[String]) -> Option<Styled> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let reordered = match Parsed::of(&words) {
        Some(parsed) if parsed.has_position() => return None,
        Some(_) => words.iter().map(|&it| it.to_owned()).collect(),
        None => reordered(&words)?.into_iter().map(str::to_owned).collect::<Vec<_>>(),
    };
    let mut guesses = [reordered.clone()].into_iter().chain(without_strays(&reordered));
    let guess = guesses.find(|it| Parsed::of(it).is_some_and(|it| it.has_position()))?;
    let guess = Style::Accent.paint(format!("perftwise {}", command_line(guess)));
    Some(Styled::from("\nDid you mean this?\n  ") + guess)
}

/// The arguments of the innermost command.
struct Parsed(ArgMatches);

impl Parsed {
    fn of(words: &[impl AsRef<str>]) -> Option<Parsed> {
        let words = ["perftwise"].into_iter().chain(words.iter().map(AsRef::as_ref));
        let mut matches = Arguments::command().try_get_matches_from(words).ok()?;
        Arguments::from_arg_matches(&matches).ok()?.command.check().ok()?;
        while let Some((_, inner)) = matches.remove_subcommand() {
            matches = inner;
        }
        Some(Parsed(matches))
    }

    fn texts(&self, id: &str) -> Vec<String> {
        self.0.try_get_many(id).ok().flatten().into_iter().flatten().cloned().collect()
    }

    /// Whether its POSITION and its moves can be read.
    fn has_position(&self) -> bool {
        let words = self.texts("words").join(" ");
        let pasted = Pasted::read(if words.is_empty() { "startpos" } else { &words }, None);
        let square = self.0.try_get_one::<crate::Square>("square").ok().flatten();
        pasted.is_ok_and(|mut it| {
            it.play(&self.texts("moves").join(" ")).is_ok()
                && square
                    .is_none_or(|&square| it.end.by_color(it.end.side_to_move()).contains(square))
        })
    }
}

/// The ways to give the last words of POSITION another meaning.
fn without_strays(words: &[String]) -> Vec<Vec<String>> {
    let position = Parsed::of(words).map(|it| it.texts("words")).unwrap_or_default();
    let mut guesses = Vec::new();
    for strays in (0..position.len()).rev().map(|kept| &position[kept..]) {
        let Some(at) = words.windows(strays.len()).rposition(|it| it == strays) else { break };
        let replaced = |by: &[&str]| {
            let by = by.iter().map(|&it| it.to_owned());
            words[..at]
                .iter()
                .cloned()
                .chain(by)
                .chain(words[at + strays.len()..].to_vec())
                .collect()
        };
        let value = strays.join(" ");
        guesses.extend(["--depth", "--square", "--moves"].map(|flag| replaced(&[flag, &value])));
        // A number after a switch, as in `--divide 2`, was meant for it.
        guesses
            .extend((is_number(&value) && words[at - 1].starts_with("--")).then(|| replaced(&[])));
    }
    guesses
}

/// What to try in place of `words`, which do not parse.
fn reordered<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    match words {
        ["perft", rest @ ..] | ["go", "perft", rest @ ..] => numbers_first(&["perft"], 1, rest),
        ["divide", rest @ ..] => numbers_first(&["perft"], 1, &[rest, &["--divide"]].concat()),
        ["diagnose", rest @ ..] => numbers_first(&["diagnose"], 2, rest),
        ["job", "plan", rest @ ..] => numbers_first(&["job", "plan"], 1, rest),
        [first, ..] if is_number(first) || is_position(first) => {
            numbers_first(&["perft"], 1, words)
        }
        [first, ..] if Path::new(first).is_file() => {
            let readers = [
                (Kind::BOOK, &["book", "probe"][..]),
                (Kind::ANY_SUITE, &["suite"]),
                (Kind::GAMES, &["pgn", "positions"]),
            ];
            let (_, command) = readers.into_iter().find(|it| it.0.is_kind_of(Path::new(first)))?;
            Some([command, words].concat())
        }
        _ => None,
    }
}

/// The command with its `count` numbers before the position, where they belong.
fn numbers_first<'a>(command: &[&'a str], count: usize, rest: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut rest = rest.to_vec();
    // Other tools have flags for these.
    if let Some(at) = rest.iter().position(|word| matches!(*word, "--fen" | "--position")) {
        rest.remove(at);
    }
    if let Some(at) = rest.iter().position(|word| matches!(*word, "--depth" | "-d" | "depth"))
        && at + 1 < rest.len()
    {
        rest.remove(at);
        let depth = rest.remove(at);
        // It takes the place of a depth that is there already.
        let has_depth = count == 1 && rest.first().is_some_and(|first| is_number(first));
        rest.splice(..usize::from(has_depth), [depth]);
    }
    let plain = rest.iter().take_while(|word| !word.starts_with("--")).count();
    let numbers = rest[..plain].iter().rev().take_while(|word| is_number(word)).count();
    // In a FEN without quotes, the first two numbers are its own.
    let is_bare_fen = plain - numbers >= 4;
    let has_depth = numbers >= count && !(is_bare_fen && numbers == 2 && count == 1);
    match rest.first() {
        Some(first) if is_number(first) => {}
        Some(first) if is_position(first) && has_depth => rest[..plain].rotate_right(count),
        Some(first) if is_position(first) && count == 1 => rest.insert(0, "5"),
        _ => return None,
    }
    Some([command, &rest].concat())
}

fn is_position(word: &str) -> bool {
    word.matches('/').count() == 7
        || word.starts_with("960:")
        || crate::Position::named(word).is_some()
}
