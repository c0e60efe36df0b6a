//! The FEN and the hash key, where an engine shows its board.

use crate::text::number::is_number;
use std::ops::Range;

/// What an engine says that its position is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    /// The pieces, the side, the castling rights and the en-passant square. They may be nonsense.
    pub fen: Option<[String; 4]>,
    /// The halfmove clock and the move number, if its FEN has both.
    pub counters: Option<(u32, u32)>,
    /// As printed, in whatever base.
    pub key: Option<String>,
}

impl Shown {
    pub fn read(lines: &[String]) -> Shown {
        let plain = || lines.iter().map(|line| anstream::adapter::strip_str(line).to_string());
        let with_fen = plain().find(|line| find_fen(line).is_some()).unwrap_or_default();
        let found = find_fen(&with_fen);
        Shown {
            fen: found.as_ref().map(|(_, fields)| fields.map(str::to_owned)),
            counters: found.and_then(|(place, _)| counters(&with_fen[place])),
            key: plain().find_map(|line| find_key(&line)),
        }
    }
}

fn counters(fen: &str) -> Option<(u32, u32)> {
    let mut numbers = fen.split_whitespace().skip(4).map(|field| field.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}

/// The line with any FEN cut out, whose digits and squares are no counts and no moves.
pub fn without_fen(text: &str) -> String {
    let cut = find_fen(text).map_or(0..0, |found| found.0);
    [&text[..cut.start], &text[cut.end..]].concat()
}

/// Where a FEN stands, and its first four fields.
pub fn find_fen(text: &str) -> Option<(Range<usize>, [&str; 4])> {
    let is_part = |sign: char| sign.is_ascii_alphanumeric() || "/-".contains(sign);
    let words: Vec<&str> = text.split(|sign| !is_part(sign)).filter(|it| !it.is_empty()).collect();
    let fields = &words[words.iter().position(|word| word.matches('/').count() == 7)?..];
    let has_counters = fields.get(4..6).is_some_and(|it| it.iter().all(|word| is_number(word)));
    let last = fields.get(if has_counters { 5 } else { 3 })?;
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    Some((offset(fields[0])..offset(last) + last.len(), *fields.first_chunk()?))
}

/// The number after a word like `Key`. An engine may print keys for its pawns or material too.
fn find_key(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let start = ["key", "hash", "zobrist"].iter().filter_map(|label| line.find(label)).min()?;
    let (before, rest) = line.split_at(start);
    let is_key = |word: &&str| {
        word.len() >= 6 && word.trim_start_matches("0x").chars().all(|it| it.is_ascii_hexdigit())
    };
    let key = rest.split(|sign: char| !sign.is_ascii_alphanumeric()).find(is_key)?;
    let is_other =
        ["pawn", "material", "poly", "book", "option"].iter().any(|it| before.contains(it));
    (!is_other).then(|| key.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fen_and_the_key_are_found_among_other_lines() {
        let text = " | k |   | 8\nPawn key: 1234ABCD\nFEN=\"k7/8/8/8/8/8/8/K6R b K e3 0 12\"\nHash key: 0x8F8F01D4";
        let shown = Shown::read(&text.lines().map(str::to_owned).collect::<Vec<_>>());
        assert_eq!(shown.fen.unwrap(), ["k7/8/8/8/8/8/8/K6R", "b", "K", "e3"]);
        assert_eq!(shown.counters, Some((0, 12)));
        assert_eq!(Shown::read(&["k7/8/8/8/8/8/8/K6R b - -".to_owned()]).counters, None);
        assert_eq!(shown.key.unwrap(), "0x8f8f01d4");
    }
}
