//! The numbers in source code. All languages write them alike, and their keys and brackets too.

use super::cells;
use super::numbers::{Number, Place};
use crate::chess::text::Uci;
use crate::text::header::Field;
use crate::text::number::starts_with_digit;
use crate::text::spot::QUOTES;

/// Strings, comments, words, numbers and single signs, without the blanks between them.
pub fn of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let sign = text.chars().next()?;
        let rest = &text[sign.len_utf8()..];
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let until =
            |is_part: &dyn Fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let length = match sign {
            // A lone `'` may mark a lifetime or a symbol.
            '"' | '\'' => rest
                .find([sign, '\n'])
                .filter(|&at| !rest[at..].starts_with('\n'))
                .map_or(0, |at| at + 1),
            '/' if rest.starts_with('*') => through("*/"),
            '/' | '-' if rest.starts_with(sign) => through("\n"),
            '=' | ':' => until(&|it| "=:>".contains(it)),
            '0'..='9' | '-' if sign != '-' || starts_with_digit(rest) => {
                until(&|it| is_word(it) || "'.".contains(it))
            }
            _ if is_word(sign) => until(&is_word),
            _ => 0,
        };
        let token;
        (token, text) = text.split_at(sign.len_utf8() + length);
        Some(token)
    })
}

pub fn nesting(token: &str) -> isize {
    isize::from(matches!(token, "(" | "[" | "{")) - isize::from(matches!(token, ")" | "]" | "}"))
}

/// The numbers, and the first string. Before a FEN, a string of digits is a name unless it has a key.
pub fn scan(text: &str, is_after_fen: bool) -> (Vec<Number>, Option<String>) {
    let (mut numbers, mut name, mut title) = (Vec::new(), None, None::<(Field, String)>);
    let (mut tokens, mut open, mut level) = (of(text).enumerate().peekable(), Vec::new(), 0);
    while let Some((index, token)) = tokens.next() {
        let (word, is_string) =
            (token.trim_matches(QUOTES), token.len() > 1 && token.starts_with(QUOTES));
        let is_number = match is_string {
            true => (is_after_fen || title.is_some()) && cells::count(word).is_ok(),
            false => starts_with_digit(word.trim_start_matches('-')) && !word.starts_with("--"),
        };
        let field = title.as_ref().map(|it| it.0);
        if field == Some(Field::Statistic) && tokens.next_if(|next| next.1 == "(").is_some() {
            open.push(index + 1); // As in `Some(34)`.
            continue;
        }
        if is_string && word.split(' ').all(|it| Uci::parse(it).is_some()) {
            title = Some((Field::Moves, word.to_owned()));
        }
        // These values change what is checked, so they are never passed over.
        let matters = match title.as_ref().map(|it| it.0) {
            Some(Field::Statistic) => {
                !cells::states_no_count(word) || (!is_string && "[{(&@".contains(word))
            }
            Some(Field::Moves) => {
                !word.is_empty() && (is_string || tokens.peek().is_none_or(|next| next.1 != "]"))
            }
            _ => false,
        };
        if is_number || matters {
            title = title.filter(|it| !is_number || it.0 != Field::Moves);
            let place = Place::Brackets(open.last().copied().unwrap_or(level));
            numbers.push(Number { text: without_type(word), title: title.take(), place });
        } else if word.starts_with(char::is_alphabetic)
            && tokens.next_if(|next| matches!(next.1, ":" | "=" | "=>" | ":=")).is_some()
        {
            title = Some((Field::titled(word), word.to_owned()));
        } else {
            title = None;
            name = name.or_else(|| cells::name(word).filter(|_| is_string));
            match nesting(token) {
                1 => open.push(index + 1),
                -1 if open.pop().is_none() => level = index + 1,
                _ => {}
            }
        }
    }
    (numbers, name)
}

/// `8_902u64`, `8'902ULL` and `8902n` as `8902`.
fn without_type(literal: &str) -> String {
    let literal = literal.replace(['_', '\''], "");
    let (digits, suffix) =
        literal.split_at(literal.find(char::is_alphabetic).unwrap_or(literal.len()));
    let width = suffix.trim_start_matches(['u', 'U', 'l', 'L', 'n', 'N', 'i']);
    let is_type =
        !digits.is_empty() && matches!(width, "" | "8" | "16" | "32" | "64" | "128" | "size");
    if is_type { digits.trim_end_matches('.').to_owned() } else { literal }
}
