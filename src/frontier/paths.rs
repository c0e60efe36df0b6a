//! What a frontier keeps beside each position.

use super::varint;

/// One of the counts that are wanted apart, such as a move of a divide. Most counts have only one.
pub type Share = u32;

/// The number of ways to reach a position, or `()` where only the positions are wanted.
pub trait Paths: Copy + Default + PartialEq + Send + Sync {
    /// Whether it is a number.
    const ARE_KEPT: bool = size_of::<Self>() > 0;

    /// The paths to a position that is reached in both ways.
    fn plus(self, other: Self) -> Self;
    /// Appends those of one position to some bytes.
    fn write(shares: &[(Share, Self)], bytes: &mut Vec<u8>);
    /// Takes those of one position off the front of some bytes, in place of what `shares` holds.
    fn read(bytes: &mut &[u8], shares: &mut Vec<(Share, Self)>);
}

impl Paths for () {
    #[inline(always)]
    fn plus(self, (): ()) {}

    #[inline(always)]
    fn write(_: &[(Share, ())], _: &mut Vec<u8>) {}

    #[inline(always)]
    fn read(_: &mut &[u8], _: &mut Vec<(Share, ())>) {}
}

/// `u128::MAX` stands for too many. That spoils a count only if the position has leaves below it.
impl Paths for u128 {
    #[inline(always)]
    fn plus(self, other: u128) -> u128 {
        self.saturating_add(other)
    }

    /// The paths of share 0 alone are one number. Any others are a 0, a length and the pairs.
    #[inline(always)]
    fn write(shares: &[(Share, u128)], bytes: &mut Vec<u8>) {
        if let [(0, paths @ 1..)] = *shares {
            return varint::write(paths, bytes);
        }
        bytes.push(0);
        varint::write(shares.len() as u128, bytes);
        for &(share, paths) in shares {
            varint::write(share.into(), bytes);
            varint::write(paths, bytes);
        }
    }

    #[inline(always)]
    fn read(bytes: &mut &[u8], shares: &mut Vec<(Share, u128)>) {
        shares.clear();
        if let paths @ 1.. = varint::read(bytes) {
            return shares.push((0, paths));
        }
        for _ in 0..varint::read(bytes) {
            shares.push((varint::read(bytes) as Share, varint::read(bytes)));
        }
    }
}
