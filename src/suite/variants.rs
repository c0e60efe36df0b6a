//! Signs that a suite is for another game. Its counts are then no fault of anyone's.

use crate::text::header::{Field, Header};
use std::fmt;

/// A variant of chess other than Chess960.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OtherVariant(&'static str);

impl fmt::Display for OtherVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, a variant that perftwise does not play", self.0)
    }
}

/// Each variant, and the words for it in the ids of suites. `^` and `$` stand for the start and the
/// end of an id, since elsewhere those words mean other things.
const NAMES: [(&str, &[&str]); 7] = [
    ("atomic", &["^ atomic", "atomic $", "atomic chess", "atomic960"]),
    ("antichess", &["antichess", "anti chess", "giveaway", "suicide chess", "losing chess"]),
    ("crazyhouse", &["crazyhouse", "zh"]),
    ("three-check", &["3check", "^ 3 check", "threecheck", "three check"]),
    ("horde", &["horde"]),
    ("racing kings", &["racingkings", "racing kings"]),
    ("king of the hill", &["kingofthehill", "king of the hill", "koth"]),
];
const RACING_KINGS_START: &str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ";

/// The variant that a position's id names.
fn named_in(name: &str) -> Option<OtherVariant> {
    let words = format!(
        " ^ {} $ ",
        name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), " ").trim()
    );
    let has = |it: &&str| words.contains(&format!(" {it} "));
    NAMES.iter().find(|variant| variant.1.iter().any(has)).map(|variant| OtherVariant(variant.0))
}

/// Refuses a row whose `variant` is another game.
pub fn check_column(header: &Header, cells: &[String]) -> Result<(), String> {
    let cell = header.fields.iter().zip(cells).find(|it| *it.0 == Field::Variant);
    cell.and_then(|it| named_in(it.1)).map_or(Ok(()), |variant| Err(format!("this is {variant}")))
}

/// The variant that a position seems to belong to. Some variants' FENs pass for those of chess.
pub fn of(name: Option<&str>, fen: &str, is_chess: bool) -> Option<OtherVariant> {
    let named = name.and_then(named_in);
    if !is_chess {
        return named.or_else(|| shown_by(fen));
    }
    // The horde has no king, so beside a FEN of chess that word means something else.
    let named = named.filter(|variant| variant.0 != "horde");
    named.or(fen.contains(RACING_KINGS_START).then_some(OtherVariant("racing kings")))
}

/// The variant that explains why a FEN is not one of chess.
fn shown_by(fen: &str) -> Option<OtherVariant> {
    let mut fields = fen.split_whitespace().skip_while(|word| word.matches('/').count() < 7);
    let board = fields.next()?;
    let count = |piece: char| board.matches(piece).count();
    // `3+3` or `+0+0`: the checks that are left, or that were given.
    let is_check_counter =
        |word: &str| matches!(word.as_bytes(), [.., b'0'..=b'9', b'+', b'0'..=b'9']);
    let has_pocket = board.contains(['[', '~'])
        || board
            .split('/')
            .nth(8)
            .is_some_and(|it| count('/') == 8 && it.chars().all(char::is_alphabetic));
    Some(OtherVariant(match (count('K'), count('k')) {
        _ if has_pocket => "crazyhouse",
        _ if fields.any(is_check_counter) => "three-check",
        (0, 1) if count('P') > 8 => "horde",
        (0, 0) if count('P') + count('p') > 0 => "antichess",
        _ => return None,
    }))
}
