//! What a frontier keeps beside each position.

use super::varint;

/// The number of ways to reach a position, or `()` where only the positions are wanted.
pub trait Paths: Copy + Default + Send + Sync {
    /// The paths to a position that is reached in both ways.
    fn plus(self, other: Self) -> Self;
    /// Appends itself to some bytes.
    fn write(self, bytes: &mut Vec<u8>);
    /// Takes one off the front of some bytes.
    fn read(bytes: &mut &[u8]) -> Self;
}

impl Paths for () {
    #[inline(always)]
    fn plus(self, (): ()) {}

    #[inline(always)]
    fn write(self, _: &mut Vec<u8>) {}

    #[inline(always)]
    fn read(_: &mut &[u8]) {}
}

/// `u128::MAX` stands for too many. That spoils a count only if the position has leaves below it.
impl Paths for u128 {
    #[inline(always)]
    fn plus(self, other: u128) -> u128 {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn write(self, bytes: &mut Vec<u8>) {
        varint::write(self, bytes);
    }

    #[inline(always)]
    fn read(bytes: &mut &[u8]) -> u128 {
        varint::read(bytes)
    }
}
