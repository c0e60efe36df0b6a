//! Where a position stands in a line that holds more: counts, EPD's operations or source code.

use super::number::{Label, starts_with_digit};
use crate::chess::Position;

/// The operations of EPD that say nothing about perft, besides `c0` to `c9` and `v0` to `v9`.
const OPCODES: [&str; 18] = [
    "acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "nic", "noop", "pm",
    "pv", "rc", "sm", "sv",
];
/// These may stand before a position.
pub const KEYWORDS: [&str; 3] = ["position", "fen", "epd"];
pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
const WORD_ENDS: [char; 6] = [' ', '\t', ';', ',', '|', '"'];

pub struct Spot<'a> {
    pub before: &'a str,
    /// From the position to the end of the line.
    text: &'a str,
    /// Where it ends without move counters, and then with each number that may be one.
    ends: Vec<usize>,
}

impl<'a> Spot<'a> {
    /// That of a FEN or a Lichess address anywhere in the line, or of a name at its start.
    pub fn find(line: &'a str) -> Option<Spot<'a>> {
        let is_address = |text: &&str| text.contains("lichess.org/");
        let address =
            Some(line).filter(is_address).and_then(|it| it.split(WORD_ENDS).find(is_address));
        match address.or_else(|| board_in(line)) {
            Some(word) => Some(Spot::at(line, word.as_ptr().addr() - line.as_ptr().addr())),
            None => Some(Spot::first(line)).filter(|spot| {
                let name = spot.text.split(WORD_ENDS).next().unwrap_or("");
                name.starts_with("960:") || Position::named(name).is_some()
            }),
        }
    }

    /// What the line starts with, whether it is a position or not.
    pub fn first(line: &'a str) -> Spot<'a> {
        let mut rest = line.trim_start_matches([' ', '"', '*']);
        while let Some((word, more)) = rest.split_once([' ', '\t', ':', ',', ';', '|'])
            && KEYWORDS.iter().any(|it| word.trim_matches('"').eq_ignore_ascii_case(it))
        {
            rest = more.trim_start_matches([' ', '\t', '"']);
        }
        Spot::at(line, line.len() - rest.len())
    }

    /// The position runs to a mark between cells, a depth like `D2` or an operation.
    pub fn at(line: &'a str, start: usize) -> Spot<'a> {
        let (before, text) = line.split_at(start);
        let (mut ends, mut two_before, mut has_moves, mut at) = (vec![0], ["", ""], false, 0);
        for piece in text[..cell_length(text)].split_inclusive([' ', ',']) {
            let word = piece.trim_end_matches([' ', ',']);
            // In `w - d6 0 2` and in `moves d4 c5`, those are squares.
            let is_field = at == 0 || matches!(two_before[0], "w" | "b" | "W" | "B");
            let is_depth =
                |it: Label<'_>| it.has_count() || word.len() > 2 || word.starts_with('D');
            let is_operation = !has_moves && is_opcode(word);
            if !is_field && (is_operation || Label::read(&text[at..]).is_some_and(is_depth)) {
                break;
            } else if !word.is_empty() {
                let is_sign = |sign: char| sign.is_ascii_digit() || "._E+".contains(sign);
                if at == 0 || !starts_with_digit(word) || !word.chars().all(is_sign) {
                    ends.clear();
                }
                ends.push(at + word.len());
                (two_before, has_moves) = ([two_before[1], word], has_moves || word == "moves");
            }
            at += piece.len();
        }
        let is_fen = text[..ends[0]].contains('/') && text[..ends[0]].contains(' ') && !has_moves;
        ends.truncate(if is_fen { usize::MAX } else { 1 });
        Spot { before, text, ends }
    }

    /// How many numbers follow a FEN's four fields, with only blanks between them.
    pub fn numbers(&self) -> usize {
        self.ends.len() - 1
    }

    /// The position with up to so many move counters, and what follows it.
    pub fn cut(&self, counters: usize) -> (&'a str, &'a str) {
        self.text.split_at(self.ends[counters.min(self.numbers())])
    }
}

fn cell_length(text: &str) -> usize {
    let is_end = |&(at, sign): &(usize, char)| {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        match sign {
            ',' if before.starts_with("960:") && !before.contains([',', ' ']) => {
                !(starts_with_digit(after) && after.contains([';', '|', '\t', '"']))
            }
            ',' => !before.contains("moves ") || starts_with_digit(after.trim_start()),
            ':' => after.is_empty() || after.starts_with(' '),
            _ => {
                matches!(sign, ';' | '|' | '\t' | '\n' | '*' | ')' | '}') || QUOTES.contains(&sign)
            }
        }
    };
    text.char_indices().find(is_end).map_or(text.len(), |end| end.0)
}

/// The first word that looks like the first field of a FEN, even a broken one.
pub fn board_in(line: &str) -> Option<&str> {
    let is_edge = |sign| {
        matches!(sign, '\n' | '_' | ':' | '*' | '=' | '(' | '{' | '[')
            || WORD_ENDS.contains(&sign)
            || QUOTES.contains(&sign)
    };
    line.split(is_edge).find(|word| {
        let squares = || {
            word.bytes().filter(|it| {
                matches!(
                    it.to_ascii_lowercase(),
                    b'p' | b'n' | b'b' | b'r' | b'q' | b'k' | b'1'..=b'8' | b'/'
                )
            })
        };
        word.split('/').filter(|rank| !rank.is_empty()).count() > 3
            && squares().count() * 4 >= word.len() * 3
    })
}

pub fn is_opcode(word: &str) -> bool {
    OPCODES.contains(&word) || matches!(word.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
}
