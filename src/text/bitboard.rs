//! A bitboard as a programmer writes it.

use crate::chess::{Bitboard, Square};

/// No decimal number of 64 bits has more.
const MAX_DECIMAL_DIGITS: usize = 20;

/// Why a text is not taken, as what follows "`12g` ".
#[derive(Debug, thiserror::Error)]
pub enum BitboardError {
    #[error("is no bitboard; give up to 64 bits like 0xff00 or 65280, or squares like a1 e4")]
    Unreadable,
    #[error("may not be decimal; put 0b before a binary number, and 0x before a hexadecimal one")]
    Base,
}

/// A number as it may stand in source code or in a log, or a list of squares.
pub fn parse_bitboard(text: &str) -> Result<Bitboard, BitboardError> {
    let lower = text.to_lowercase();
    let lower = lower.trim().trim_end_matches(';');
    let is_gap = |sign: char| sign.is_whitespace() || "_,'".contains(sign);
    let words = |text| str::split(text, is_gap).filter(|word| !word.is_empty());
    if let Some(squares) = words(lower).map(Square::from_name).collect::<Option<Bitboard>>() {
        return Some(squares).filter(|it| !it.is_empty()).ok_or(BitboardError::Unreadable);
    }
    let number = lower.strip_suffix("u64").unwrap_or(lower).trim_end_matches(['u', 'l']);
    let groups: Vec<_> = words(number).collect();
    let digits = groups.concat();
    let bits = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ if digits.starts_with('-') => digits.parse().ok().map(i64::cast_unsigned),
        _ => u64::from_str_radix(&digits, base_of(&groups)?).ok(),
    };
    bits.map(Bitboard::from_bits).ok_or(BitboardError::Unreadable)
}

/// Of a number with no prefix. A decimal one has no zeros in front, and its groups are thousands.
fn base_of(groups: &[&str]) -> Result<u32, BitboardError> {
    let digits = groups.concat();
    let are_bits = digits.chars().all(|it| matches!(it, '0' | '1'));
    let later_groups_have = |length| groups.iter().skip(1).all(|it| it.len() == length);
    let are_bytes = groups.len() > 1 && groups[0].len() == 8 && later_groups_have(8);
    let is_padded = digits.starts_with('0') && digits.contains(|it| it != '0');
    if are_bits && (are_bytes || digits.len() > MAX_DECIMAL_DIGITS) {
        Ok(2)
    } else if is_padded || (are_bits && !later_groups_have(3)) {
        Err(BitboardError::Base)
    } else {
        Ok(10)
    }
}
