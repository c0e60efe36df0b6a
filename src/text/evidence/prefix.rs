//! Takes off what a terminal, a log or a test runner has added to each line.

use crate::text::number::{is_number, parse_count, split_digits};

/// The lines as the engine printed them.
pub fn cleaned(lines: &[String]) -> Vec<String> {
    let clean = |line: &String| {
        let line = line.replace('\u{2212}', "-");
        let line = as_plain_numbers(&line);
        let plain = line.split('\t').map(|part| anstream::adapter::strip_str(part).to_string());
        let plain = plain.collect::<Vec<_>>().join("\t");
        let words = without_times(&plain).split_inclusive(' ').filter(|word| !is_bookkeeping(word));
        let line: String = if plain.contains([':', '=']) {
            words.map(without_lakhs).collect()
        } else {
            words.collect()
        };
        if is_source_code(&line) { String::new() } else { line.trim_end().to_owned() }
    };
    let mut lines: Vec<_> = lines.iter().map(clean).collect();
    if let Some(prefix) = common_prefix(&lines) {
        for line in &mut lines {
            *line = line.trim_start().strip_prefix(&prefix).unwrap_or(line).to_owned();
        }
    }
    if lines.iter().any(|line| has_separating_comma(line)) {
        lines.iter_mut().for_each(|line| *line = line.replace(',', ", "));
    }
    lines
}

/// A spreadsheet writes `"8,902"` and `8902.0`, and some keyboards type digits of double width.
fn as_plain_numbers(line: &str) -> String {
    let narrow = |sign| match sign {
        '０'..='９' => char::from(b'0' + (sign as u32 - '０' as u32) as u8),
        _ => sign,
    };
    let line: String = line.chars().map(narrow).collect();
    let ungrouped = |(at, part): (usize, &str)| match parse_count(part) {
        Ok(count) if at % 2 == 1 => count.to_string(),
        _ => part.to_owned(),
    };
    let line = line.split('"').enumerate().map(ungrouped).collect::<Vec<_>>().join("\"");
    let whole = |cell: &str| {
        let number = cell.trim_end_matches([',', ';', '\t', ' ']);
        number
            .strip_suffix(".0")
            .filter(|it| is_number(it))
            .map_or(cell.to_owned(), |it| [it, &cell[number.len()..]].concat())
    };
    line.split_inclusive([',', ';', '\t', ' ']).map(whole).collect()
}

/// `[3/7]` numbers a test, `1..4` is no one depth, `perft.rs:88:5` is a place in a file, and
/// `0.1.0` a version.
fn is_bookkeeping(word: &str) -> bool {
    let bare = word.trim_matches(|it: char| !it.is_ascii_digit());
    let small = |text: &str| text.parse::<u8>().ok();
    let pair =
        bare.split_once('/').or(bare.split_once("..")).and_then(|(a, b)| small(a).zip(small(b)));
    let is_place = word.split_once([':', '(']).is_some_and(|(file, line)| {
        let ending = file.rsplit_once('.').map_or("", |it| it.1);
        (1..=5).contains(&ending.len())
            && ending.chars().all(|it| it.is_ascii_lowercase())
            && line.starts_with(|it: char| it.is_ascii_digit())
    });
    let is_version =
        bare.split('.').count() > 2 && bare.split('.').all(is_number) && parse_count(bare).is_err();
    pair.is_some_and(|(a, b)| a <= b) || is_place || is_version
}

/// A line of the test, as in `> 13 | expect(perft(3)).toBe(8902);`.
fn is_source_code(line: &str) -> bool {
    line.split_once('|').is_some_and(|(number, code)| {
        is_number(number.trim_matches([' ', '>']))
            && code.contains(['(', '}'])
            && !code.contains('|')
    })
}

/// `1,97,281` as it is written in India.
fn without_lakhs(word: &str) -> String {
    let groups: Vec<_> = word.trim_end().split(',').collect();
    let is_lakhs = matches!(&groups[..], [first, middle @ .., last]
        if first.len() <= 2 && !middle.is_empty() && middle.iter().all(|it| it.len() == 2) && last.len() == 3)
        && groups.iter().all(|it| is_number(it));
    if is_lakhs { word.replace(',', "") } else { word.to_owned() }
}

/// Without all that leads up to a date or a time of day, or to the seconds in `[ 1.250]`.
fn without_times(line: &str) -> &str {
    let shape = |word: &str| {
        let mut signs: Vec<_> =
            word.chars().map(|it| if it.is_ascii_digit() { '0' } else { it }).collect();
        signs.dedup();
        signs.into_iter().collect::<String>()
    };
    let is_stamp = |word: &str| {
        let shape = shape(word);
        ["0:0:0", "0-0-0", "0/0/0"].iter().any(|it| shape.contains(it))
            && word.matches(|it: char| it.is_ascii_digit()).count() >= 5
            && word.matches('/').count() < 3
            || shape.trim_start_matches('[').starts_with("0.0") && shape.ends_with(']')
    };
    // A time that comes after a word like `Time:` or after a count is a part of the line.
    let is_lead = |word: &str| {
        is_stamp(word)
            || word.starts_with('[')
            || word.chars().all(|it| it.is_ascii_uppercase())
            || word.len() <= 3 && !word.starts_with(|it: char| it.is_ascii_digit())
            || word.strip_suffix(':').is_some_and(is_number)
    };
    let words = line.split_inclusive([' ', '\t']).scan(0, |end, word| {
        *end += word.len();
        Some((*end, word.trim()))
    });
    let leading = words.take_while(|(_, word)| is_lead(word));
    &line[leading.filter(|(_, word)| is_stamp(word)).last().map_or(0, |(end, _)| end)..]
}

/// The words that most lines begin with, up to the last one with a number, like `90:` or
/// `I/flutter (1234):`. Other words do no harm.
fn common_prefix(lines: &[String]) -> Option<String> {
    let mut lines: Vec<_> =
        lines.iter().map(|it| it.trim_start()).filter(|it| !it.is_empty()).collect();
    lines.sort_by(Ord::cmp);
    // What most lines share, the middle one has.
    let middle = *lines.get(lines.len() / 2)?;
    let is_common = |prefix: &str| {
        let starts = |line: &&&str| {
            line.strip_prefix(prefix).is_some_and(|it| it.is_empty() || it.starts_with([' ', '\t']))
        };
        lines.iter().filter(starts).count() >= (lines.len() * 2).div_ceil(3).max(2)
    };
    let ends = middle.match_indices([' ', '\t']).map(|found| found.0).take(12);
    let prefixes = ends.map(|end| &middle[..end]).take_while(|prefix| is_common(prefix));
    let is_noise = |prefix: &&str| {
        let words = prefix.to_lowercase();
        prefix.ends_with([':', ']', ')', '>', '|'])
            && prefix.contains(|it: char| it.is_ascii_digit())
            && !words.contains("depth")
            && words.matches('/').count() < 7
    };
    prefixes.filter(is_noise).last().map(str::to_owned)
}

/// Whether a comma stands between two numbers, as in `3,8902`. Then `2,400` is two numbers as well.
fn has_separating_comma(line: &str) -> bool {
    let runs =
        line.split(|it: char| !it.is_ascii_digit() && it != ',').map(|run| run.trim_matches(','));
    let mut lists = runs.filter(|run| run.contains(','));
    // A time may have a decimal comma, so the list has to be all that the line holds.
    !line.contains(['m', 's']) && lists.any(|run| !split_digits(run, |_| true).1.is_empty())
}
