//! Lays two divides of one position side by side, move by move.

use crate::chess::text::Uci;
use crate::chess::{File, Position, Square};

/// One first move in two divides. Either may lack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    /// As the other divide writes it, if that has it.
    pub mv: Uci,
    /// As the user's divide writes it, if that has it.
    pub written: Uci,
    pub yours: Option<i128>,
    pub theirs: Option<i128>,
}

impl Pair {
    /// A program may list an illegal move with a count of 0, or leave out a legal one that has 0.
    pub fn differs(&self) -> bool {
        self.difference() != 0
    }

    /// By how much the user's count is too high.
    pub fn difference(&self) -> i128 {
        self.yours.unwrap_or(0).saturating_sub(self.theirs.unwrap_or(0))
    }
}

/// The user's lines in their order, and then the moves that only the other divide has.
///
/// Castling may be written either way, and a promotion without its letter or as the sum of all
/// four. Where a line could be several moves, its count decides.
pub fn pair(position: &Position, yours: &[(Uci, i128)], theirs: &[(Uci, i128)]) -> Vec<Pair> {
    let may_mean = |text: Uci, mv: Uci| {
        text.from == mv.from
            && (text.to == mv.to || respelt(position, mv) == Some(text.to))
            && (text.promotion.is_none() || text.promotion == mv.promotion)
    };
    let split = |&(text, count): &(Uci, i128)| {
        let parts = theirs.iter().filter(|it| it.0.promotion.is_some() && may_mean(text, it.0));
        let parts: Vec<_> = parts.map(|it| (text, it.1)).collect();
        let is_sum = parts.len() > 1 && sum(&parts) == count;
        let is_alone = || yours.iter().filter(|line| line.0 == text).count() == 1;
        if is_sum && is_alone() { parts } else { vec![(text, count)] }
    };
    let unpaired = |(mv, count)| Pair { mv, written: mv, yours: Some(count), theirs: None };
    let mut pairs: Vec<Pair> = yours.iter().flat_map(split).map(unpaired).collect();
    let mut free = theirs.to_vec();
    for (by_count, by_text) in [(true, true), (true, false), (false, true), (false, false)] {
        for pair in pairs.iter_mut().filter(|it| it.theirs.is_none()) {
            let fits = |&(mv, count): &(Uci, i128)| {
                (pair.written == mv || (!by_text && may_mean(pair.written, mv)))
                    && (!by_count || pair.yours == Some(count))
            };
            if let Some((mv, count)) = free.iter().position(fits).map(|at| free.remove(at)) {
                (pair.mv, pair.theirs) = (mv, Some(count));
            }
        }
    }
    let absent = |(mv, count)| Pair { mv, written: mv, yours: None, theirs: Some(count) };
    pairs.extend(free.into_iter().map(absent));
    pairs
}

/// The sum of the lines of a divide.
pub fn sum(lines: &[(Uci, i128)]) -> i128 {
    lines.iter().map(|line| line.1).fold(0, i128::saturating_add)
}

/// Where a castling move ends in the other notation. A mistaken generator's need not be legal.
fn respelt(position: &Position, mv: Uci) -> Option<Square> {
    if mv.from != position.king(position.side_to_move()) || mv.from.rank() != mv.to.rank() {
        return None;
    }
    match (mv.find(position).and_then(|it| it.castling()), mv.from.file(), mv.to.file()) {
        (Some(it), ..) => Some(if mv.to == it.rook { it.king_to } else { it.rook }),
        (None, File::E, File::G) => Some(Square::new(File::H, mv.to.rank())),
        (None, File::E, File::C) => Some(Square::new(File::A, mv.to.rank())),
        _ => None,
    }
}
