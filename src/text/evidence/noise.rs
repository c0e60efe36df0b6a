//! Takes off what a terminal, a log or a spreadsheet has added to each line.

use super::figure::figures;
use super::truth::{NEAR, Scale, ratio};
use crate::text::number::{is_number, parse_count, split_digits};
use crate::text::order::Order;
use crate::text::vocabulary::{Meaning, is_in};
use std::cmp::Reverse;

/// The lines as the engine printed them.
pub fn cleaned(lines: &[String]) -> Vec<String> {
    let clean = |line: &String| {
        let parts = line.split('\t').map(|part| anstream::adapter::strip_str(part).to_string());
        let line = parts.collect::<Vec<_>>().join("\t").replace('\u{2212}', "-");
        let line = with_plain_digits(line.trim_start().strip_prefix("//").unwrap_or(&line));
        let words = line.split_inclusive([' ', '\t']).filter(|word| !is_bookkeeping(word));
        words.map(with_plain_commas).collect::<String>().trim_end().to_owned()
    };
    let mut lines: Vec<_> = lines.iter().map(clean).collect();
    if let Some(prefix) = common_prefix(&lines) {
        for line in &mut lines {
            *line = line.trim_start().strip_prefix(&prefix).unwrap_or(line).to_owned();
        }
    }
    // Beside `3,8902`, the line `2,400` is two numbers as well.
    let is_pair = |line: &str| line.split_once(", ").is_some_and(|it| is_number(it.0));
    if lines.iter().any(|line| is_pair(line) && !line.contains(char::is_alphabetic)) {
        for line in lines.iter_mut().filter(|line| !line.contains(char::is_alphabetic)) {
            *line = line.replace(',', ", ");
        }
    }
    lines
}

/// A spreadsheet writes `"8,902"` and `8902.0`, and some keyboards type digits of double width.
fn with_plain_digits(line: &str) -> String {
    let narrow = |sign| match sign {
        '０'..='９' => char::from(b'0' + (sign as u32 - '０' as u32) as u8),
        _ => sign,
    };
    let line: String = line.chars().map(narrow).collect();
    let ungrouped = |part: &str| parse_count(part).map_or(part.to_owned(), |it| it.to_string());
    let line = line.split('"').enumerate().map(|(at, part)| match at % 2 {
        0 => part.to_owned(),
        _ => ungrouped(part),
    });
    let whole = |cell: &str| {
        let number = cell.trim_end_matches([',', ';', '\t', ' ']);
        let digits = number.strip_suffix(".0").filter(|it| is_number(it));
        digits.map_or(cell.to_owned(), |it| [it, &cell[number.len()..]].concat())
    };
    line.collect::<Vec<_>>().join("\"").split_inclusive([',', ';', '\t', ' ']).map(whole).collect()
}

/// Commas group the digits of `8,902`, and of `1,97,281` as it is written in India. Those of
/// `20,400,8902` part three numbers, and get a blank.
fn with_plain_commas(word: &str) -> String {
    let plain = |piece: &str| {
        let run = piece.trim_end_matches(|it: char| !it.is_ascii_digit()).trim_start_matches(',');
        match run.split(',').map(str::len).collect::<Vec<_>>()[..] {
            [1..=2, ref middle @ .., 2, 3] if middle.iter().all(|&it| it == 2) => {
                piece.replacen(run, &run.replace(',', ""), 1)
            }
            [_, _, ..] if parse_count(run).is_err() => piece.replace(',', ", "),
            _ => piece.to_owned(),
        }
    };
    word.split_inclusive(|it: char| !it.is_ascii_digit() && it != ',').map(plain).collect()
}

/// A blank may group digits or part two numbers: `8 902` is one count, and `2 400` a depth and its
/// count. The right counts decide. Where they do not, a colon before the digits makes them one number.
pub fn with_plain_blanks(text: &str, scale: Scale<'_>) -> String {
    let (mut plain, mut rest) = (String::new(), text.trim_start());
    while let Some((word, after)) = rest.split_once(' ') {
        let (digits, tail) = split_digits(rest, |mark| mark == ' ');
        if !is_number(word) || digits == word {
            (plain, rest) = (plain + word + " ", after);
            continue;
        }
        let [head, others, whole] =
            [word, &digits[word.len()..], &digits].map(|it| it.parse().unwrap_or(0));
        let is_depth = i128::from(scale.depth_of(others)) == head && scale.is_near(others);
        let is_two_answers = scale.is_right(head) || ratio(head as f64, others as f64) < NEAR;
        (plain, rest) = match scale.is_near(whole) {
            true if !is_depth || after.starts_with('0') => (plain + &digits, tail),
            _ if is_depth || is_two_answers => (plain + word + "  ", after),
            _ => (plain + word + " ", after),
        };
    }
    plain + rest
}

/// A date, a time of day, a log's level, a version, a place in a file like `perft.rs:88`, or a small
/// pair like `[3/7]` or `1..4`. None of them is a count, a label or one depth.
fn is_bookkeeping(word: &str) -> bool {
    let bare = word.trim_matches(|it: char| !it.is_ascii_digit());
    let mut shape: Vec<_> =
        bare.chars().map(|it| if it.is_ascii_digit() { '0' } else { it }).collect();
    shape.dedup();
    let shape = String::from_iter(shape);
    let is_stamp = ["0:0:0", "0-0-0", "0/0/0", "0.0.0"].iter().any(|it| shape.starts_with(it))
        && !(word.matches('/').count() > 2 || bare == "0-0-0" || parse_count(bare).is_ok());
    let is_place = word.split_once([':', '(']).is_some_and(|(file, line)| {
        let ending = file.rsplit_once('.').map_or("", |it| it.1);
        (1..=4).contains(&ending.len())
            && ending.chars().all(|it| it.is_ascii_lowercase())
            && line.starts_with(|it: char| it.is_ascii_digit())
    });
    let small = |text: &str| text.parse::<u8>().ok();
    let pair = bare.split_once('/').or(bare.split_once(".."));
    is_stamp
        || is_in("INFO DEBUG TRACE WARN WARNING", word.trim_matches([' ', '[', ']', ':']))
        || is_place
        || pair.and_then(|(a, b)| small(a).zip(small(b))).is_some_and(|(a, b)| a <= b)
}

/// The words that most lines begin with, up to the last one with a number, like `90:` or
/// `I/flutter (1234):`. Other words do no harm.
fn common_prefix(lines: &[String]) -> Option<String> {
    let mut lines: Vec<_> =
        lines.iter().map(|it| it.trim_start()).filter(|it| !it.is_empty()).collect();
    lines.order_by(Ord::cmp);
    // What most lines share, the middle one has.
    let middle = *lines.get(lines.len() / 2)?;
    let is_common = |prefix: &&str| {
        let rests = lines.iter().filter_map(|line| line.strip_prefix(prefix));
        let rests: Vec<_> =
            rests.filter(|it| it.is_empty() || it.starts_with([' ', '\t'])).collect();
        // Before nothing but a count, it is that count's label, and may be its depth.
        rests.len() >= (lines.len() * 2).div_ceil(3).max(2)
            && rests
                .iter()
                .any(|rest| rest.contains(char::is_alphabetic) || figures(rest).len() > 1)
    };
    let is_noise = |prefix: &&str| {
        prefix.ends_with([':', ']', ')', '>', '|'])
            && prefix.contains(|it: char| it.is_ascii_digit())
            && figures(prefix).iter().all(|it| it.meaning != Meaning::Depth)
            && prefix.matches('/').count() < 7
    };
    let prefixes = middle.match_indices([' ', '\t']).map(|found| &middle[..found.0]).take(12);
    let digits = |prefix: &&str| Reverse(prefix.matches(|it: char| it.is_ascii_digit()).count());
    prefixes.filter(is_noise).filter(is_common).min_by_key(digits).map(str::to_owned)
}
