//! The wide register that the kernel is written over, once for each instruction set.

use crate::chess::Bitboard;
use crate::count::cpu::BitInstructions;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// The 64-bit words in a register of 512 lanes.
const WORDS: usize = 8;

/// A set of lanes, one bit for each.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    /// How many there are.
    const COUNT: usize;

    /// The lanes from `64 * index` on, to be set a few at a time. The index wraps round.
    fn word(&mut self, index: usize) -> &mut u64;

    /// Whether no lane is in the set.
    fn is_empty(self) -> bool;
}

/// An instruction set that this CPU is known to have.
pub trait Isa: Copy + 'static {
    /// How many neighbouring lanes are counted together.
    const GRAIN: usize;
    /// Its register.
    type Lanes: Lanes;
    /// A running count for each grain, wide enough for the moves after one reply.
    type Sum: Copy;
    /// A count for each grain, wide enough for a whole sheet.
    type Totals: bytemuck::Pod;

    /// Calls `work` in a function of its own that is compiled for this instruction set. Only what
    /// is inlined into it gets the fast instructions, hence every `#[inline(always)]` here.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
    /// No lane.
    fn none(self) -> Self::Lanes;
    /// A total of 0.
    fn zero(self) -> Self::Sum;
    /// Adds the number of lanes in a set to a total.
    fn add(self, sum: Self::Sum, lanes: Self::Lanes) -> Self::Sum;
    /// Adds a finished count to the totals of the sheet.
    fn bank(self, sum: Self::Sum, totals: &mut Self::Totals);
    /// Word `b` of the result has bit `b` of each number.
    fn transpose(self, numbers: &[u16; 64]) -> [u64; 16];

    /// Writes `first + step * square` for each square of a set. It may scribble on the rest of `list`.
    #[inline(always)]
    fn list(self, squares: Bitboard, first: u16, step: u16, list: &mut [u16; 64]) {
        list_one_by_one(squares, first, step, list);
    }
}

/// Four at a time, wanted or not, because no CPU can predict where a set ends.
#[inline(always)]
fn list_one_by_one(squares: Bitboard, first: u16, step: u16, list: &mut [u16; 64]) {
    let mut rest = squares.bits();
    for four in list.as_chunks_mut::<4>().0 {
        for number in four {
            *number = first.wrapping_add(step * rest.trailing_zeros() as u16);
            rest &= rest.wrapping_sub(1);
        }
        if rest == 0 {
            return;
        }
    }
}

/// The scalar kernel's instruction set: plain integers, on any CPU.
#[derive(Clone, Copy)]
pub struct Scalar(BitInstructions);

impl Scalar {
    pub fn detect() -> Scalar {
        Scalar(BitInstructions::detect())
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Words([u64; WORDS]);

macro_rules! word_by_word {
    ($operator:ident $method:ident, $assigning:ident $assign:ident) => {
        impl $assigning for Words {
            #[inline(always)]
            fn $assign(&mut self, other: Words) {
                for index in 0..WORDS {
                    self.0[index].$assign(other.0[index]);
                }
            }
        }

        impl $operator for Words {
            type Output = Words;

            #[inline(always)]
            fn $method(mut self, other: Words) -> Words {
                self.$assign(other);
                self
            }
        }
    };
}

word_by_word!(BitAnd bitand, BitAndAssign bitand_assign);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign);
word_by_word!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Words {
    type Output = Words;

    #[inline(always)]
    fn not(mut self) -> Words {
        for word in &mut self.0 {
            *word = !*word;
        }
        self
    }
}

impl Lanes for Words {
    const COUNT: usize = 64 * WORDS;

    #[inline(always)]
    fn word(&mut self, index: usize) -> &mut u64 {
        &mut self.0[index % WORDS]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

impl Isa for Scalar {
    type Lanes = Words;
    type Sum = [u32; WORDS];
    type Totals = [u32; WORDS];
    const GRAIN: usize = 64;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn none(self) -> Words {
        Words([0; WORDS])
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        [0; WORDS]
    }

    #[inline(always)]
    fn add(self, mut sum: Self::Sum, lanes: Words) -> Self::Sum {
        for (count, word) in sum.iter_mut().zip(lanes.0) {
            *count += word.count_ones();
        }
        sum
    }

    #[inline(always)]
    fn bank(self, sum: Self::Sum, totals: &mut Self::Totals) {
        for (total, count) in totals.iter_mut().zip(sum) {
            *total += count;
        }
    }

    /// Each 16 numbers are a square of bits, and four such squares lie side by side in the words. A square
    /// is flipped by swapping two of its quarters, and then doing the same within each quarter:
    ///
    /// ```text
    /// a b | c d        a b | i j        a e | i m
    /// e f | g h        e f | m n        b f | j n
    /// ----+----   ->   ----+----   ->   ----+----
    /// i j | k l        c d | k l        c g | k o
    /// m n | o p        g h | o p        d h | l p
    /// ```
    #[inline(always)]
    fn transpose(self, numbers: &[u16; 64]) -> [u64; 16] {
        let mut rows = [0; 16];
        for (square, numbers) in numbers.chunks_exact(16).enumerate() {
            for (row, &number) in rows.iter_mut().zip(numbers) {
                *row |= u64::from(number) << (16 * square);
            }
        }
        unrolled!(for half in [8, 4, 2, 1] {
            // The low `half` bits of every `2 * half`.
            let low = u64::MAX / ((1 << half) + 1);
            for upper in 0..16 {
                if upper & half == 0 {
                    let swapped = (rows[upper] >> half ^ rows[upper + half]) & low;
                    rows[upper] ^= swapped << half;
                    rows[upper + half] ^= swapped;
                }
            }
        });
        rows
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub use vector::Vector;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod vector {
    use super::*;
    use fearless_simd::prelude::*;
    use fearless_simd::{u8x64, u16x32, u64x8};

    /// One AVX-512 register, two of AVX2, or four of NEON or WebAssembly.
    #[derive(Clone, Copy)]
    pub struct Vector<S>(pub S);

    impl<S: Simd> Lanes for u64x8<S> {
        const COUNT: usize = 64 * WORDS;

        #[inline(always)]
        fn word(&mut self, index: usize) -> &mut u64 {
            &mut self.as_mut_array()[index % WORDS]
        }

        #[inline(always)]
        fn is_empty(self) -> bool {
            let (low, high) = self.split();
            (low | high).simd_eq(0).all_true()
        }
    }

    impl<S: Simd> Isa for Vector<S> {
        type Lanes = u64x8<S>;
        /// 16 lanes have at most 16 times 676 moves, which fits.
        type Sum = u16x32<S>;
        type Totals = [u32; 32];
        const GRAIN: usize = 16;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            self.0.vectorize(work)
        }

        #[inline(always)]
        fn none(self) -> u64x8<S> {
            u64x8::splat(self.0, 0)
        }

        #[inline(always)]
        fn zero(self) -> u16x32<S> {
            u16x32::splat(self.0, 0)
        }

        #[inline(always)]
        fn add(self, sum: u16x32<S>, lanes: u64x8<S>) -> u16x32<S> {
            sum + lanes.bitcast::<u16x32<S>>().count_ones()
        }

        #[inline(always)]
        fn bank(self, sum: u16x32<S>, totals: &mut Self::Totals) {
            for (total, count) in totals.iter_mut().zip(sum.to_array()) {
                *total += u32::from(count);
            }
        }

        #[inline(always)]
        fn transpose(self, numbers: &[u16; 64]) -> [u64; 16] {
            let (first, second) = bytemuck::cast_slice(numbers).split_at(64);
            let (low, high) =
                u8x64::from_slice(self.0, first).deinterleave(u8x64::from_slice(self.0, second));
            let mut words = [0; 16];
            for bit in 0..8 {
                words[bit] = (low & 1 << bit).simd_eq(1 << bit).to_bitmask();
                words[8 + bit] = (high & 1 << bit).simd_eq(1 << bit).to_bitmask();
            }
            words
        }

        /// AVX-512 packs the chosen bytes of a register together in one instruction.
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn list(self, squares: Bitboard, first: u16, step: u16, list: &mut [u16; 64]) {
            if self.0.level().as_avx512().is_none() || squares.len() > 32 {
                return list_one_by_one(squares, first, step, list);
            }
            let all = u8x64::from_fn(
                self.0,
                #[inline(always)]
                |index| index as u8,
            );
            let (chosen, _) =
                all.compress(fearless_simd::mask8x64::from_bitmask(self.0, squares.bits())).widen();
            (chosen * step + first).store_slice(&mut list[..32]);
        }
    }
}
