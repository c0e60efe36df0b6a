//! Cuts a line of an engine's output into words and numbers.

use crate::text::number::split_digits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Word(String),
    Number(i128),
}

/// Words and whole numbers. Signs between them are dropped, and a fraction counts as a word.
pub fn tokenize(text: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(|sign: char| sign.is_alphabetic() || sign.is_ascii_digit()) {
        let (before, from_here) = text.split_at(text.len() - rest.len() + start);
        let is_word = from_here.starts_with(char::is_alphabetic);
        let (token, after) = if is_word { word(from_here) } else { number(before, from_here) };
        tokens.push(token);
        rest = after;
    }
    tokens
}

/// Signs inside a word are kept if a letter follows: e2-e4, O-O, e8=Q, nodes/s.
fn word(text: &str) -> (Token, &str) {
    let belongs = |&(at, sign): &(usize, char)| {
        sign.is_alphanumeric()
            || ("-=/".contains(sign) && text[at + 1..].starts_with(char::is_alphabetic))
    };
    let end = text.char_indices().find(|it| !belongs(it)).map_or(text.len(), |(at, _)| at);
    (Token::Word(text[..end].to_owned()), &text[end..])
}

fn number<'a>(before: &str, text: &'a str) -> (Token, &'a str) {
    let follows = |before: &str, signs: &[char]| before.is_empty() || before.ends_with(signs);
    // Blanks group digits only where the number is clearly set off: not in "depth 2 400".
    let is_set_off = follows(before.trim_end(), &[':', '=']);
    let (digits, rest) =
        split_digits(text, |mark| !text.starts_with('0') && (mark != ' ' || is_set_off));
    let is_negative = before.strip_suffix('-').is_some_and(|it| follows(it, &[' ', ':', '=']));
    let is_digit = |sign: char| sign.is_ascii_digit();
    let fraction = rest.strip_prefix('.').filter(|after| after.starts_with(is_digit));
    let token = match digits.parse::<i128>() {
        Ok(value) if fraction.is_none() => Token::Number(if is_negative { -value } else { value }),
        _ => Token::Word("#".to_owned()),
    };
    (token, fraction.map_or(rest, |digits| digits.trim_start_matches(is_digit)))
}
