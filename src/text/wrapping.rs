//! Takes a position out of what people copy with it: an address, PGN's tags, or a line of a suite.

use super::number::{Label, starts_with_digit};
use super::spot::{QUOTES, Spot, board_in, is_opcode};
use crate::chess::Variant;
use crate::chess::text::{San, Uci};
use percent_encoding::percent_decode_str;

/// Lichess names its page and a variant before a FEN.
const PAGES: [&str; 5] = ["analysis", "editor", "standard", "chess960", "fromPosition"];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

#[derive(Debug, thiserror::Error)]
#[error("the variant `{0}` is not chess or Chess960")]
pub struct OtherGame(String);

/// What a PGN tag `Variant` says of the rules. `None` leaves them to the FEN.
pub fn variant_named(name: &str) -> Result<Option<Variant>, OtherGame> {
    const CHESS: &str =
        "standard normal regular classical classic orthodox traditional fide from position chess";
    const OTHERS: &str = "anti atomic check giveaway hill horde house losing racing suicide";
    let name = name.to_lowercase();
    let mut words = name.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !it.is_empty());
    let is_shuffled = ["960", "fischer", "frc"].iter().any(|it| name.contains(it));
    if is_shuffled && !OTHERS.split(' ').any(|it| name.contains(it)) {
        Ok(Some(Variant::Chess960))
    } else if words.all(|word| word == "fromposition" || CHESS.split(' ').any(|it| it == word)) {
        Ok(None)
    } else {
        Err(OtherGame(name))
    }
}

/// A position as words: a FEN or a name, and perhaps `moves` and a list.
#[derive(Default)]
pub struct Unwrapped {
    pub text: String,
    pub variant: Option<Variant>,
    /// The ply at which an address shows its game.
    pub ply: Option<usize>,
}

impl Unwrapped {
    pub fn of(text: &str) -> Result<Unwrapped, OtherGame> {
        match text.split_once("lichess.org/") {
            Some((_, address)) if !text.starts_with('[') => Unwrapped::of_address(address),
            _ if first_tag(text).is_some() => Unwrapped::of_game(text),
            _ => Ok(Unwrapped { text: text.to_owned(), ..Unwrapped::default() }),
        }
    }

    /// `analysis/standard/8/8/..._w_-_-` or `analysis/pgn/e4_e5#1`.
    fn of_address(address: &str) -> Result<Unwrapped, OtherGame> {
        let (path, anchor) = address.split_once('#').unwrap_or((address, ""));
        // In `e5?!`, the sign starts no query.
        let (path, query) = path
            .rsplit_once('?')
            .filter(|it| it.1.contains('=') || it.1.is_empty())
            .unwrap_or((path, ""));
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        if let Some(game) = path.strip_prefix("analysis/pgn/") {
            // Lichess reads a check sign as a blank too.
            let game = Unwrapped::of_game(&decoded(game).replace(['_', '+'], " "))?;
            return Ok(Unwrapped { ply: anchor.parse().ok(), ..game });
        }
        let value = |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key));
        let segments: Vec<_> = path.split('/').skip_while(|it| PAGES.contains(it)).collect();
        let text = match (value("fen="), value("position=")) {
            (Some(fen), _) => decoded(&fen.replace('+', " ")),
            (_, Some(number)) if segments.is_empty() => format!("960:{number}"),
            _ => decoded(&segments.join("/")),
        };
        variant_named(value("variant=").unwrap_or_default())?;
        Ok(Unwrapped { text, ..Unwrapped::default() })
    }

    /// Any tags, and then a main line.
    fn of_game(mut text: &str) -> Result<Unwrapped, OtherGame> {
        let (mut fen, mut variant) = ("startpos", None);
        while let Some((name, value, rest)) = first_tag(text) {
            match &*name.to_lowercase() {
                "fen" => fen = value,
                "variant" => variant = variant_named(value)?,
                _ => {}
            }
            text = rest;
        }
        let moves: Vec<_> = text.split_whitespace().filter(|it| !RESULTS.contains(it)).collect();
        Ok(Unwrapped { text: format!("{fen} moves {}", moves.join(" ")), variant, ply: None })
    }
}

/// Its name and value, and what follows it. A shell may have taken its quotes.
fn first_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (tag, rest) = text.trim_start().strip_prefix('[')?.split_once(']')?;
    let (name, value) = tag.split_once(' ')?;
    name.chars().all(char::is_alphanumeric).then(|| (name, value.trim().trim_matches(QUOTES), rest))
}

/// The position of a line of a suite. Only counts, names and EPD's operations are left behind: a
/// move, a stray number or another FEN stays in, to be refused.
pub fn without_counts(line: &str) -> &str {
    let Some(spot) =
        Spot::find(line).filter(|_| !line.starts_with('[') || first_tag(line).is_none())
    else {
        return line;
    };
    let (position, rest) = spot.cut(2);
    let from = |word: &str| &rest[word.as_ptr().addr() - rest.as_ptr().addr()..];
    // `c5` is EPD's sixth comment only before a string.
    let is_move = |word: &str| {
        let is_depth = Label::read(from(word)).is_some_and(|it| it.has_count());
        let is_comment = is_opcode(word) && from(word)[word.len()..].starts_with(" \"");
        let may_be = San::parse(word).is_some() || Uci::parse(word).is_some();
        word == "moves" || (may_be && !is_depth && !is_comment)
    };
    let words = rest.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
    let mut words = words.take_while(|word| is_move(word) || !is_opcode(word));
    let is_stray = starts_with_digit(rest.trim_start())
        && rest.split_whitespace().count() == 1
        && !rest.contains([',', ';']);
    let is_named =
        spot.before.is_empty() || spot.before.ends_with(QUOTES) || spot.before.trim() == "epd";
    if words.any(is_move) || is_stray || !is_named || board_in(rest).is_some() {
        line
    } else {
        position
    }
}
