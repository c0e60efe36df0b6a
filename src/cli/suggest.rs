//! Suggests a command in place of one whose arguments are in a typical wrong order.

use crate::text::number::is_number;
use std::path::Path;

/// What to try in place of `words`, which do not parse.
pub fn guess(words: &[String]) -> Option<Vec<&str>> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match &words[..] {
        ["perft", rest @ ..] | ["go", "perft", rest @ ..] => numbers_first(&["perft"], 1, rest),
        ["divide", rest @ ..] => numbers_first(&["perft"], 1, &[rest, &["--divide"]].concat()),
        ["diagnose", rest @ ..] => numbers_first(&["diagnose"], 2, rest),
        ["job", "plan", rest @ ..] => numbers_first(&["job", "plan"], 1, rest),
        [first, ..] if is_number(first) || is_position(first) => {
            numbers_first(&["perft"], 1, &words)
        }
        [first, ..] if Path::new(first).is_file() => Some([&["suite"], &words[..]].concat()),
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
        rest[..=at].rotate_right(1);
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
