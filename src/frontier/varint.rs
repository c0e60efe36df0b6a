//! Numbers in as few bytes as they need: seven bits in each, and a top bit that says "more".
//!
//! ```text
//! 300 = 10 0101100   ->   1 0101100   0 0000010
//! ```

#[inline(always)]
pub fn write(mut number: u128, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline(always)]
pub fn read(bytes: &mut &[u8]) -> u128 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = bytes.split_off_first() {
        number |= u128::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
        shift += 7;
    }
    number
}
