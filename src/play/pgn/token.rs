//! The pieces that PGN is made of. They are cut from bytes, so that a game can be copied unchanged.

use crate::chess::text::is_dash;
use crate::files::encoding::decode;
use crate::text::is_invisible;

pub enum Token {
    Space,
    LineEnd,
    /// `{...}`, `;...`, `%...`, an annotation, or a command like `[#]` that has lost its braces.
    Comment {
        is_closed: bool,
    },
    Tag(String, String),
    BrokenTag,
    /// `(`, `)` or a stray `}`.
    Bracket(char),
    /// A move with any number before it, or a result.
    Word,
}

/// What `rest` starts with, and its length.
pub fn first(rest: &[u8], is_line_blank: bool, in_comment: bool) -> (Token, usize) {
    let until = |ends: &[u8]| rest.iter().position(|byte| ends.contains(byte));
    let to_line_end = || until(b"\r\n").unwrap_or(rest.len());
    let remark = Token::Comment { is_closed: true };
    match rest {
        _ if in_comment || rest[0] == b'{' => {
            let end = until(b"}");
            (Token::Comment { is_closed: end.is_some() }, end.map_or(rest.len(), |end| end + 1))
        }
        [b';', ..] => (remark, to_line_end()),
        [b'%', ..] if is_line_blank => (remark, to_line_end()),
        [b'[', b'#' | b'%', ..] => match until(b"]\r\n").filter(|&end| rest[end] == b']') {
            Some(end) => (remark, end + 1),
            None => (Token::BrokenTag, to_line_end()),
        },
        [b'[', ..] => tag(rest),
        [b'\r', b'\n', ..] => (Token::LineEnd, 2),
        [b'\r' | b'\n', ..] => (Token::LineEnd, 1),
        [sign @ (b'(' | b')' | b'}'), ..] => (Token::Bracket(char::from(*sign)), 1),
        [b'*', ..] => (Token::Word, 1),
        [b'$', digits @ ..] => {
            (remark, 1 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count())
        }
        _ => match character(rest) {
            (true, length) => (Token::Space, length),
            (false, mut length) => {
                while length < rest.len() && !b"{}();[$*".contains(&rest[length]) {
                    let (false, more) = character(&rest[length..]) else { break };
                    length += more;
                }
                (if is_annotation(&decode(&rest[..length])) { remark } else { Token::Word }, length)
            }
        },
    }
}

/// Whether the first character is some kind of space, and its length in UTF-8 or else Latin-1.
fn character(bytes: &[u8]) -> (bool, usize) {
    if bytes[0].is_ascii() {
        return (bytes[0] <= b' ', 1);
    }
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
    match chunk.and_then(|chunk| chunk.valid().chars().next()) {
        Some(sign) => (sign.is_whitespace() || is_invisible(sign), sign.len_utf8()),
        None => (bytes[0] == 0xa0, 1),
    }
}

/// Programs forget to escape quotes and backslashes, so the value runs to the first `"]` whose
/// quote is not escaped, or failing that to the last on the line.
fn tag(rest: &[u8]) -> (Token, usize) {
    // Nothing looks further along the line than it must, because a line may hold many games.
    let places = || (0..rest.len()).take_while(|&at| !b"\r\n".contains(&rest[at]));
    let open = places().find(|&at| b"\"]".contains(&rest[at])).unwrap_or(rest.len());
    if rest.get(open) == Some(&b']') {
        return (Token::BrokenTag, open + 1);
    }
    let closes =
        |&at: &usize| rest[at] == b'"' && rest[at + 1..].trim_ascii_start().starts_with(b"]");
    let is_escaped =
        |at: usize| rest[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    let ends = || places().skip(open + 1).filter(closes);
    let Some(close) = ends().find(|&at| !is_escaped(at)).or_else(|| ends().last()) else {
        return (Token::BrokenTag, places().count());
    };
    let value = decode(&rest[open + 1..close]).replace("\\\"", "\"").replace("\\\\", "\\");
    let length = close + 1 + rest[close..].iter().position(|&byte| byte == b']').unwrap_or(0);
    (Token::Tag(decode(&rest[1..open]).trim().to_owned(), value), length)
}

/// `12.Nf3` and `12...Nf6` as `12` and the move. `0-0`, `1-0` and the null move `0000` have no number.
pub fn split_number(word: &str) -> (&str, &str) {
    let rest = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let is_number = rest.starts_with(['.', '…']) || (rest.is_empty() && !word.starts_with("00"));
    match is_number {
        true => (&word[..word.len() - rest.len()], rest.trim_start_matches(['.', '…'])),
        false => ("", word),
    }
}

pub fn is_part_of_move(sign: char) -> bool {
    sign.is_alphanumeric() || ('♔'..='♟').contains(&sign)
}

pub fn is_null_move(text: &str) -> bool {
    let text = text.trim_end_matches(['!', '?']);
    matches!(text, "0000" | "Z0" | "@@@@" | "<>")
        || (text.chars().count() == 2 && text.chars().all(is_dash))
}

/// Like `!?`, `+/-` or `N`, or the "e.p." that may follow a capture.
pub fn is_annotation(text: &str) -> bool {
    matches!(text, "e.p." | "N")
        || !(text.contains(is_part_of_move) || is_null_move(text) || text == "*")
}
