//! Whether `FEN 1 48 2 2039` has move counters and one pair of a depth and a count, or two pairs.
//!
//! A count that is taken for a move number is never checked. So a line that fits both readings
//! follows the lines of its file that fit only one.

use super::cells;
use crate::chess::Position;
use crate::perft::kernel::Kernel;

/// No real game is so long, so such a move number is a count.
pub const UNLIKELY_MOVE: u32 = 1000;

/// What the first two numbers after a FEN are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leading {
    /// Either, but with a gap in the depths, as in `1 8 3 62379`, they are hardly a pair.
    LikelyCounters,
    /// Either, as in `1 8 2 1486`.
    Unclear,
    Pair,
    Counters,
}

impl Leading {
    /// What one line shows, if it has more than one pair of `numbers` after its `fen`.
    pub fn of(fen: &str, numbers: &[&str]) -> Option<Leading> {
        let [first, second, next, _, ..] = *numbers else { return None };
        let [depth, nodes, next] = [first, second, next].map(|it| cells::count(it).ok());
        let (depth, nodes, next) = (depth?, nodes?, next?);
        let is_right = |position: Position| {
            depth <= 2 && nodes == Kernel::best().count::<u128>(&position, depth as u32)
        };
        Some(if depth == 0 || depth >= next {
            Leading::Counters
        } else if nodes >= UNLIKELY_MOVE.into() || fen.parse().is_ok_and(is_right) {
            Leading::Pair
        } else if next > depth + 1 {
            Leading::LikelyCounters
        } else if numbers.len() > 4 && depth == 1 {
            Leading::Pair
        } else {
            Leading::Unclear
        })
    }

    /// Settles a doubt by the greatest of what the lines of the file show.
    pub fn or_as_in(self, file: Option<Leading>) -> Leading {
        file.filter(|&it| self < Leading::Pair && it >= Leading::Pair).unwrap_or(self)
    }
}
