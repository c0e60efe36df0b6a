//! Numbers as people write and read them.

use super::vocabulary::DEPTH_PREFIXES;

/// Marks that may stand between groups of three digits.
const SEPARATORS: [char; 8] = [',', '_', '\'', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}'];

/// Whether the text is digits and nothing else.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit())
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether the text starts with a group: three digits, and no fourth.
pub fn starts_with_group(text: &str) -> bool {
    leading_digits(text) == 3
}

/// The digits that the text starts with, and the rest of it. They may be in groups of three, like
/// `4,865,609`, with one mark between them that `may_separate` accepts.
pub fn split_digits(text: &str, may_separate: impl Fn(char) -> bool) -> (String, &str) {
    let (first, mut rest) = text.split_at(leading_digits(text));
    let mut digits = first.to_owned();
    let mark = rest.chars().next().filter(|&mark| SEPARATORS.contains(&mark) && may_separate(mark));
    if let Some(mark) = mark.filter(|_| (1..=3).contains(&first.len())) {
        while let Some(after) = rest.strip_prefix(mark).filter(|after| starts_with_group(after)) {
            digits += &after[..3];
            rest = &after[3..];
        }
    }
    (digits, rest)
}

/// Reads `4865609`, or the same in groups of three like `4,865,609`.
pub fn parse_count(text: &str) -> Result<u128, String> {
    let text = text.trim();
    let (digits, rest) = split_digits(text, |_| true);
    if digits.is_empty() || !rest.is_empty() {
        let is_rounded = text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok();
        return Err(if is_rounded {
            format!(
                "`{text}` has been rounded, perhaps by a spreadsheet; give every digit of the count"
            )
        } else {
            format!("`{text}` is not a count; write it like 4865609 or 4,865,609")
        });
    }
    digits.parse().map_err(|_| format!("`{text}` does not fit in 128 bits"))
}

/// A text that starts with `D5`, `perft 5 =`, `perft(5):` or `depth 5`.
pub struct Label<'a> {
    pub depth: &'a str,
    /// What follows, which should be the count.
    pub rest: &'a str,
}

impl<'a> Label<'a> {
    pub fn read(text: &'a str) -> Option<Label<'a>> {
        let after = |word: &str| {
            text.split_at_checked(word.len()).filter(|split| split.0.eq_ignore_ascii_case(word))
        };
        let (_, text) = DEPTH_PREFIXES.split(' ').find_map(after)?;
        let text = text.trim_start_matches([' ', '\t', '(', '_']);
        let tail = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let depth = &text[..text.len() - tail.len()];
        let rest = tail.trim_start_matches([' ', '\t', ',', ')', '=', ':']);
        (!depth.is_empty() && (tail.is_empty() || rest.len() < tail.len()))
            .then_some(Label { depth, rest })
    }

    /// Whether a count follows. In `1. e4 d5 2. c4` and in `d5 1-0`, `d5` is a move.
    pub fn has_count(&self) -> bool {
        let (digits, after) = split_digits(self.rest, |_| true);
        !digits.is_empty() && !after.starts_with(['.', '-', '/'])
    }
}

/// Reads a count that may have overflowed, and so have a minus.
pub fn parse_signed(text: &str) -> Result<i128, String> {
    let digits = text.strip_prefix(['-', '\u{2212}']);
    let size = i128::try_from(parse_count(digits.unwrap_or(text))?)
        .map_err(|_| "the count is too large")?;
    Ok(if digits.is_some() { -size } else { size })
}

/// Reads a limit, which may be a count or a round figure like `1e9`.
pub fn parse_limit(text: &str) -> Result<u128, String> {
    parse_count(text).or_else(|_| match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => Ok(number as u128),
        _ => Err(format!("`{text}` is not a number of nodes; write it like 1000000 or 1e6")),
    })
}

/// `4,865,609`.
pub fn grouped(number: u128) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 thread`, `2 threads`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u128), if count == 1 { "" } else { "s" })
}

/// Rising numbers as runs: `0-3`, `7`, `9-10`.
pub fn ranges(numbers: &[usize]) -> Vec<String> {
    let text = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(text).collect()
}

fn three_figures(number: f64) -> String {
    let decimals = if number < 9.995 { 2 } else { usize::from(number < 99.95) };
    format!("{number:.decimals$}")
}

/// `4.87 million`.
pub fn rounded(number: f64) -> String {
    let units = [(1e15, "quadrillion"), (1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match units.into_iter().find(|&(size, _)| number >= size * 0.9995) {
        _ if number >= 1e18 => format!("{number:.2e}"),
        Some((size, name)) => format!("{} {name}", three_figures(number / size)),
        None => grouped(number as u128),
    }
}

/// `4.87 billion nodes/s`.
pub fn rate(nodes: u128, seconds: f64) -> String {
    format!("{} nodes/s", rounded(nodes as f64 / seconds.max(1e-9)))
}

/// `1.25 ms`, `3.40 s`, `2 min 5 s`, `3 h 20 min`, `12.0 days`.
pub fn duration(seconds: f64) -> String {
    let whole = seconds.round() as u64;
    match seconds {
        ..0.9995 => format!("{} ms", three_figures(seconds * 1e3)),
        ..99.5 => format!("{} s", three_figures(seconds)),
        ..3599.5 => format!("{} min {} s", whole / 60, whole % 60),
        ..172_800.0 => format!("{} h {} min", whole / 3600, whole % 3600 / 60),
        _ => format!("{} days", rounded(seconds / 86_400.0)),
    }
}

/// An estimate, with no more figures than it deserves: `about 40 s`, `about 2.5 h`.
pub fn about(seconds: f64) -> String {
    let units = [(3.156e7, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (size, unit) = units.into_iter().find(|unit| seconds >= 2.0 * unit.0).unwrap_or((1.0, "s"));
    match seconds / size {
        ..1.0 => "under 1 s".to_owned(),
        amount @ ..9.95 => format!("about {amount:.1} {unit}"),
        amount => format!("about {} {unit}", rounded(amount.round())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_only_where_they_are_unambiguous() {
        for text in
            ["4865609", "4,865,609", "4.865.609", "4 865 609", "4_865_609", "4\u{a0}865\u{a0}609"]
        {
            assert_eq!(parse_count(text), Ok(4_865_609), "{text}");
        }
        for text in
            ["", "-1", "48,65609", "4,865.609", "1.5", "4865,609", "20 400 x", &"9".repeat(40)]
        {
            assert!(parse_count(text).is_err(), "{text}");
        }
        assert!(parse_count("3.2E+09").unwrap_err().contains("rounded"));
        assert_eq!(parse_limit("2.5e9"), Ok(2_500_000_000));
    }

    #[test]
    fn numbers_print_for_people() {
        assert_eq!(ranges(&[0, 1, 2, 3, 7, 9, 10]), ["0-3", "7", "9-10"]);
        assert_eq!([grouped(0), grouped(999), grouped(4_865_609)], ["0", "999", "4,865,609"]);
        assert_eq!(
            [rounded(999_999_999.0), rounded(12_345_678.0)],
            ["1.00 billion", "12.3 million"]
        );
        assert_eq!(
            [duration(0.00125), duration(3.4), duration(125.0)],
            ["1.25 ms", "3.40 s", "2 min 5 s"]
        );
    }
}
