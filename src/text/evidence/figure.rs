//! The numbers of one line, each with the meaning that the words beside it give it.

use crate::text::header::is_phrase;
use crate::text::number::{self, is_number, starts_with_digit};
use crate::text::output::{Token, tokenize};
use crate::text::vocabulary::Meaning::{self, *};
use crate::text::vocabulary::{MONTHS, is_in, is_unit};

/// After the word `perft`, a larger number is a count.
pub const MAX_PERFT_DEPTH: i128 = 13;
/// A line with more words that label nothing is a sentence.
const MAX_STRAY_WORDS: usize = 5;
/// What a program prints in place of a number.
const NO_NUMBER: &str = "# nan undefined infinity";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub meaning: Meaning,
    /// `None` for what is no whole number, such as `0.25`, `4.9e6` or `NaN`.
    pub value: Option<i128>,
}

/// A number and the words after it. Of the signs, `:` and `=` are the word `is`, a comma is `and`,
/// and a comparison is `vs`.
#[derive(Default)]
struct Run {
    value: Option<i128>,
    words: Vec<String>,
}

/// The first run has no number.
fn runs(text: &str) -> Vec<Run> {
    let text: String =
        text.split_inclusive([' ', '\t', ';', '=', ':']).map(unless_spoilt).collect();
    let text = text.replace("==", " vs ").replace("!=", " vs ").replace(", ", " and ");
    let text = text.replace(':', " is:").replace('=', " is=").replace("'s", "s");
    let mut runs = vec![Run::default()];
    for token in tokenize(&text) {
        let last = runs.len() - 1;
        let value = match token {
            Token::Number(value) => Some(value),
            Token::Word(word) if is_in(NO_NUMBER, &word.to_lowercase()) => None,
            Token::Word(word) => {
                // `D4` and `perft4` hold their depth.
                let Some(label) = number::Label::read(&word) else {
                    runs[last].words.extend(word.split('-').map(str::to_lowercase));
                    continue;
                };
                runs[last].words.push("depth".to_owned());
                label.depth.parse().ok()
            }
        };
        runs.push(Run { value, words: Vec::new() });
    }
    runs
}

/// The digits of `4.87E+06`, `197k` and a spreadsheet's `#DIV/0!` are not those of the count.
fn unless_spoilt(word: &str) -> String {
    let bare = word.trim_end_matches([' ', '\t', ';', ',']);
    let is_rounded = starts_with_digit(bare)
        && bare.contains(char::is_alphabetic)
        && bare.trim_end_matches(['k', 'K', 'M']).parse::<f64>().is_ok();
    let is_error = bare == "#N/A" || (bare.starts_with('#') && bare.ends_with('!'));
    if is_rounded || is_error { word.replace(bare, "NaN") } else { word.to_owned() }
}

/// What a title means.
pub fn meaning_of(title: &str) -> Meaning {
    Meaning::of(&runs(title)[0].words)
}

/// A label stands before its number, as in `Captures: 34`, or after it, as in `34 captures`.
pub fn figures(text: &str) -> Vec<Figure> {
    let runs = runs(text);
    // A label between two numbers is that of the second, unless another label follows that one.
    let mut trailing = vec![0; runs.len()];
    for at in (1..runs.len()).rev() {
        trailing[at] =
            trailing_label(&runs[at].words, trailing.get(at + 1).is_none_or(|&it| it > 0));
    }
    let (mut found, mut before) = (Vec::<Figure>::new(), &runs[0].words[..]);
    for (at, Run { value, words }) in runs.iter().enumerate().skip(1) {
        let (label, rest) = words.split_at(trailing[at]);
        let ends_clause = rest.first().map_or(at + 1 == runs.len(), |it| it == "and");
        let (leading, follows) = (Meaning::of(before), Meaning::of(label));
        let takes_label = match follows {
            Bare => false,
            Measure => true,
            Statistic(_) if leading.is_count() => ends_clause,
            _ => leading.is_open(),
        };
        // With nothing before it, it may be the rest of something like `Jan 24 2022`.
        let continues = runs[at - 1].words.is_empty()
            && found.last().is_some_and(|it| matches!(it.meaning, Unknown | Measure));
        let meaning = match (leading, value) {
            _ if takes_label => follows,
            (Unknown, _) if words.first().is_some_and(|it| it == "vs") => Bare,
            (Bare, _) if continues => Unknown,
            (Perft, Some(0..=MAX_PERFT_DEPTH)) | (Depth, Some(0..=255)) => Depth,
            (Perft, _) => Nodes,
            (Depth, _) => Unknown,
            _ => leading,
        };
        found.push(Figure { meaning, value: *value });
        before = if takes_label { rest } else { words };
    }
    found
}

/// How many of the words after a number may be its label. `is_free` says that no number needs them.
fn trailing_label(words: &[String], is_free: bool) -> usize {
    let is_whole = |&length: &usize| words.get(..length).is_some_and(|it| is_phrase(&it.join(" ")));
    let length = [3, 2].into_iter().find(is_whole).unwrap_or(1);
    let Some((label, rest)) = words.split_at_checked(length) else { return 0 };
    let ends_clause = rest.first().map_or(is_free, |it| it == "and" || it == "vs");
    let goes_on = rest.first().is_some_and(|it| it != "is");
    // `61 nodes more` is no count.
    let is_qualified = Meaning::of(&rest[..rest.len().min(1)]) == Unknown;
    let is_label = match Meaning::of(label) {
        Measure => is_unit(&label[0]) && (ends_clause || goes_on),
        Nodes | Leaves => ends_clause || (goes_on && !is_qualified),
        Statistic(_) => ends_clause || matches!(rest, [word] if is_in("ok in", word)),
        Expected => ends_clause && label[0] == "expected",
        _ => false,
    };
    if is_label { length } else { 0 }
}

/// Whether the line is a sentence, or a numbered line of a test's source. The word beside a number
/// does not say what it is there.
pub fn is_prose(text: &str, figures: &[Figure]) -> bool {
    let words = text.split_whitespace().map(|it| it.trim_matches(['.', ',', ';', '!', '(', ')']));
    let stray = words
        .filter(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
        .filter(|word| Meaning::of(&[word.to_lowercase()]).is_open());
    let is_source = text.split_once('|').is_some_and(|(number, code)| {
        is_number(number.trim_matches([' ', '>']))
            && code.contains(['(', '}'])
            && !code.contains('|')
    });
    is_source || stray.count() > MAX_STRAY_WORDS.max(figures.len())
}

/// Whether the line is a test runner's tally, a date in words, or what an engine says of itself.
pub fn is_chatter(text: &str, figures: &[Figure]) -> bool {
    let has = |list| text.split([' ', ',', ';', '.']).any(|word| is_in(list, &word.to_lowercase()));
    let is_tally = has("passed tests") && figures.iter().all(|it| it.value < Some(100));
    let is_date = has(MONTHS) && matches!(figures, [_, Figure { value: Some(1990..2100), .. }]);
    (is_tally || is_date || text.contains("info string"))
        && figures.iter().all(|it| !it.meaning.is_count() && it.meaning != Depth)
}
