//! A bitboard as a programmer writes it.

use crate::chess::{Bitboard, Square};

/// A number as it may stand in source code, or a list of squares.
pub fn parse_bitboard(text: &str) -> Option<Bitboard> {
    let lower = text.to_lowercase();
    if let Some(squares) = lower
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(Square::from_name)
        .collect::<Option<Vec<_>>>()
    {
        return (!squares.is_empty()).then(|| squares.into_iter().collect());
    }
    let digits = lower.replace(['_', ',', '\'', ' '], "");
    let digits = digits.strip_suffix("u64").unwrap_or(&digits).trim_end_matches(['u', 'l']);
    let bits = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => digits.parse().ok().or(digits.parse().ok().map(i64::cast_unsigned)),
    };
    bits.map(Bitboard::from_bits)
}
