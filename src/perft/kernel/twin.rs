//! Two registers that act as one, for twice the lanes.
//!
//! With AVX-512, the loops that steer along the rays take longer than the vector work that
//! they order. Twice the lanes on a sheet halve the sheets, and so the steering.

use super::lanes::{Isa, Lanes};
use crate::chess::{Bitboard, Position};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// How many registers to take as one. A sheet costs much the same however full it is, and the more
/// lanes it has, the more they differ. So the widest is only for long rows of quiet positions.
#[cfg(target_arch = "x86_64")]
pub fn registers(root: &Position, parts: &[&[Position]]) -> usize {
    let (first_moves, moves): (usize, _) =
        (parts.iter().map(|part| part.len()).sum(), root.count_moves());
    match first_moves {
        400.. if moves <= 38 => 4,
        // Each first move has about the root's moves as follow-ups, and a few that await a reply.
        _ if first_moves * (moves + 4) > 512 => 2,
        _ => 1,
    }
}

/// An instruction set, taken twice.
#[derive(Clone, Copy)]
pub struct Twin<I>(pub I);

#[derive(Clone, Copy)]
pub struct Pair<L>([L; 2]);

macro_rules! on_both {
    ($assigning:ident $assign:ident, $operator:ident $method:ident) => {
        impl<L: Lanes> $assigning for Pair<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0[0].$assign(other.0[0]);
                self.0[1].$assign(other.0[1]);
            }
        }

        impl<L: Lanes> $operator for Pair<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

on_both!(BitAndAssign bitand_assign, BitAnd bitand);
on_both!(BitOrAssign bitor_assign, BitOr bitor);
on_both!(BitXorAssign bitxor_assign, BitXor bitxor);

impl<L: Lanes> Not for Pair<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Pair([!self.0[0], !self.0[1]])
    }
}

impl<L: Lanes> Lanes for Pair<L> {
    const COUNT: usize = 2 * L::COUNT;

    #[inline(always)]
    fn word(&mut self, index: usize) -> &mut u64 {
        self.0[index / (L::COUNT / 64) % 2].word(index)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        (self.0[0] | self.0[1]).is_empty()
    }
}

impl<I: Isa> Isa for Twin<I> {
    type Lanes = Pair<I::Lanes>;
    type Sum = [I::Sum; 2];
    type Totals = [I::Totals; 2];
    const GRAIN: usize = I::GRAIN;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.0.run(work)
    }

    #[inline(always)]
    fn none(self) -> Self::Lanes {
        Pair([self.0.none(); 2])
    }

    #[inline(always)]
    fn zero(self) -> Self::Sum {
        [self.0.zero(); 2]
    }

    #[inline(always)]
    fn add(self, sum: Self::Sum, lanes: Self::Lanes) -> Self::Sum {
        [self.0.add(sum[0], lanes.0[0]), self.0.add(sum[1], lanes.0[1])]
    }

    #[inline(always)]
    fn bank(self, sum: Self::Sum, totals: &mut Self::Totals) {
        self.0.bank(sum[0], &mut totals[0]);
        self.0.bank(sum[1], &mut totals[1]);
    }

    #[inline(always)]
    fn transpose(self, numbers: &[u16; 64]) -> [u64; 16] {
        self.0.transpose(numbers)
    }

    #[inline(always)]
    fn list(self, squares: Bitboard, first: u16, step: u16, list: &mut [u16; 64]) {
        self.0.list(squares, first, step, list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;
    use crate::chess::sample;
    use crate::perft::classic::bulk;
    use crate::perft::kernel::{Detail, batch};
    use crate::perft::stats::{self, Column};

    /// The least instruction set: 64 lanes. It runs on any CPU, and is quick to compile.
    #[derive(Clone, Copy)]
    struct OneWord;

    impl Lanes for u64 {
        const COUNT: usize = 64;

        fn word(&mut self, _: usize) -> &mut u64 {
            self
        }

        fn is_empty(self) -> bool {
            self == 0
        }
    }

    impl Isa for OneWord {
        type Lanes = u64;
        type Sum = u32;
        type Totals = u32;
        const GRAIN: usize = 64;

        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            work()
        }

        fn none(self) -> u64 {
            0
        }

        fn zero(self) -> u32 {
            0
        }

        fn add(self, sum: u32, lanes: u64) -> u32 {
            sum + lanes.count_ones()
        }

        fn bank(self, sum: u32, totals: &mut u32) {
            *totals += sum;
        }

        fn transpose(self, numbers: &[u16; 64]) -> [u64; 16] {
            crate::perft::kernel::Scalar::detect().transpose(numbers)
        }
    }

    #[test]
    fn twin_lanes_count_what_bulk_counting_does() {
        let mut random = Random::new(1);
        for root in (0..100).map(|_| sample::arbitrary(&mut random)) {
            let children: Vec<Position> = root.children();
            let parts: Vec<_> = children.chunks(1).collect();
            let expected: Vec<_> = children.iter().map(|child| bulk(child, 3)).collect();
            assert_eq!(
                batch::count(Twin(OneWord), &root, &parts, Detail::Nodes),
                expected,
                "{root}"
            );
            let columns = |stats: stats::Stats| Column::ALL.map(|column| stats[column] as u64);
            let first = &parts[..parts.len().min(2)];
            let expected: Vec<_> =
                first.iter().flat_map(|part| columns(stats::bulk(&part[0], 3))).collect();
            let found = batch::count(Twin(OneWord), &root, first, Detail::Statistics);
            assert_eq!(found, expected, "{root}");
        }
    }
}
