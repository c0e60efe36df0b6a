//! One answer of the engine, held against ours.

use super::Query;
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::text::output::Answer;

/// How the engine's list of moves departs from the legal moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Differences {
    pub missing: Vec<Move>,
    pub extra: Vec<Uci>,
    pub duplicated: Vec<Move>,
}

/// How a move is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrong {
    Extra,
    Missing,
    Twice,
}

impl Wrong {
    pub fn title(self) -> &'static str {
        ["extra", "missing", "twice"][self as usize]
    }

    /// What marks the square where such a move ends.
    pub fn sign(self) -> char {
        ['!', '?', '='][self as usize]
    }
}

impl Differences {
    pub fn by_kind(&self) -> [(Wrong, Vec<Uci>); 3] {
        let texts = |moves: &[Move]| moves.iter().map(|&mv| Uci::from(mv)).collect();
        [
            (Wrong::Extra, self.extra.clone()),
            (Wrong::Missing, texts(&self.missing)),
            (Wrong::Twice, texts(&self.duplicated)),
        ]
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// The extra moves first, as they tell the most.
    pub fn all(&self) -> impl Iterator<Item = Uci> {
        let legal = self.missing.iter().chain(&self.duplicated).map(|&mv| mv.into());
        self.extra.iter().copied().chain(legal)
    }

    /// Without those that `other` has too.
    pub fn without(mut self, other: &Differences) -> Differences {
        self.missing.retain(|mv| !other.missing.contains(mv));
        self.extra.retain(|mv| !other.extra.contains(mv));
        self.duplicated.retain(|mv| !other.duplicated.contains(mv));
        self
    }
}

/// A legal move under which the engine's count is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongShare {
    pub mv: Move,
    pub expected: u128,
    pub actual: i128,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub query: Query,
    /// The query's position after its moves.
    pub position: Position,
    pub answer: Answer,
    pub expected: u128,
    pub differences: Differences,
    /// The legal moves that it lists, in its order.
    pub listed: Vec<Move>,
    /// In its order too.
    pub wrong_shares: Vec<WrongShare>,
    /// Whether the extra moves have the very counts of the missing ones, as misprints would.
    pub are_moves_renamed: bool,
    /// Whether it has the right counts, whichever moves it prints them for.
    has_right_counts: bool,
    /// Whether it writes castling in the notation of the other variant.
    pub respells_castling: bool,
    /// Whether it writes a promotion without the letter.
    pub omits_promotion_letters: bool,
}

impl Comparison {
    /// `ours` is the right divide.
    pub fn new(query: &Query, answer: Answer, ours: &[(Uci, u128)]) -> Comparison {
        let position = query.target();
        let count = |mv: Move| ours.iter().find(|it| it.0 == mv.into()).map_or(0, |it| it.1);
        let legal: Vec<_> = position.legal_moves().into_iter().map(|mv| (mv, count(mv))).collect();
        let lines = split_promotions(answer.moves.as_deref().unwrap_or_default(), &legal);
        let meanings = pair_up(&lines, &legal);

        let mut comparison = Comparison {
            query: query.clone(),
            expected: legal.iter().map(|share| share.1).sum(),
            differences: Differences::default(),
            listed: meanings.iter().flatten().map(|share| share.0).collect(),
            wrong_shares: Vec::new(),
            are_moves_renamed: true,
            has_right_counts: true,
            respells_castling: false,
            omits_promotion_letters: false,
            position,
            answer,
        };
        let (mut differences, mut strays) = (Differences::default(), Vec::new());
        for (&(text, actual), meaning) in lines.iter().zip(meanings) {
            match meaning {
                Some((mv, expected)) => {
                    comparison.respells_castling |= text.to != Uci::from(mv).to;
                    comparison.omits_promotion_letters |= text.promotion != mv.promotion();
                    if u128::try_from(actual) != Ok(expected) {
                        comparison.wrong_shares.push(WrongShare { mv, expected, actual });
                    }
                }
                // An engine may list a move that it has tried and found illegal, with a count of 0.
                None if actual == 0 => {}
                None => {
                    strays.push(actual);
                    match text.find(&comparison.position) {
                        Some(mv) => differences.duplicated.push(mv),
                        None => differences.extra.push(text),
                    }
                }
            }
        }
        if comparison.answer.moves.is_some() {
            // And it may leave out a move that has a count of 0.
            let listed = &comparison.listed;
            let absent = || legal.iter().filter(|&&(mv, count)| count > 0 && !listed.contains(&mv));
            differences.missing = absent().map(|share| share.0).collect();
            comparison.are_moves_renamed =
                sorted(strays) == sorted(absent().map(|share| share.1 as i128));
            comparison.has_right_counts = sorted(lines.iter().map(|share| share.1))
                == sorted(legal.iter().map(|share| share.1 as i128));
        }
        differences.extra.sort_by_cached_key(Uci::to_string);
        differences.extra.dedup();
        for moves in [&mut differences.missing, &mut differences.duplicated] {
            moves.sort_by_cached_key(Move::to_string);
            moves.dedup();
        }
        Comparison { differences, ..comparison }
    }

    /// Whether anything in the answer is wrong.
    pub fn differs(&self) -> bool {
        self.is_miscounted() || !self.differences.is_empty() || !self.wrong_shares.is_empty()
    }

    /// Whether it is wrong in a way that no misprinted move could explain.
    pub fn is_miscounted(&self) -> bool {
        self.surplus() != 0 || !self.has_right_counts
    }

    /// By how much the engine's total is too high.
    pub fn surplus(&self) -> i128 {
        self.answer.total.saturating_sub_unsigned(self.expected)
    }

    /// By how much its count below this move is too high, if it lists the move.
    pub fn surplus_below(&self, mv: Move) -> Option<i128> {
        let wrong = self.wrong_shares.iter().find(|share| share.mv == mv);
        let surplus = wrong.map_or(0, |share| share.actual.saturating_sub_unsigned(share.expected));
        self.listed.contains(&mv).then_some(surplus)
    }

    /// Whether the other answer is wrong in just the same way, as far as both show.
    pub fn is_like(&self, other: &Comparison) -> bool {
        let has_all = || self.wrong_shares.iter().all(|share| other.wrong_shares.contains(share));
        self.answer.total == other.answer.total
            && (self.answer.moves.is_none()
                || other.answer.moves.is_none()
                || (self.differences == other.differences
                    && self.wrong_shares.len() == other.wrong_shares.len()
                    && has_all()))
    }
}

/// The counts that are not 0.
fn sorted(counts: impl IntoIterator<Item = i128>) -> Vec<i128> {
    let mut counts: Vec<_> = counts.into_iter().filter(|&count| count != 0).collect();
    counts.sort_by(Ord::cmp);
    counts
}

/// One line like `b7b8` may hold the sum of all four promotions.
fn split_promotions(lines: &[(Uci, i128)], legal: &[(Move, u128)]) -> Vec<(Uci, i128)> {
    let split = |&(text, count): &(Uci, i128)| {
        let is_meant = |mv: Move| mv.promotion().is_some() && may_mean(text, mv);
        let parts = legal.iter().filter(|it| is_meant(it.0)).map(|it| (text, it.1 as i128));
        let parts: Vec<_> = parts.collect();
        let is_sum = parts.len() == 4 && parts.iter().map(|it| it.1).sum::<i128>() == count;
        let is_alone = || lines.iter().filter(|line| line.0 == text).count() == 1;
        if is_sum && is_alone() { parts } else { vec![(text, count)] }
    };
    lines.iter().flat_map(split).collect()
}

/// Castling may be written either way, and a promotion without its letter.
fn may_mean(text: Uci, mv: Move) -> bool {
    let is_target =
        |it| mv.castling().map_or(mv.to() == it, |to| [to.rook, to.king_to].contains(&it));
    text.from == mv.from()
        && is_target(text.to)
        && (text.promotion.is_none() || text.promotion == mv.promotion())
}

/// The legal move that each line stands for, with its right count. No move gets two lines. Where
/// a line could be several moves, its count decides.
fn pair_up(lines: &[(Uci, i128)], legal: &[(Move, u128)]) -> Vec<Option<(Move, u128)>> {
    let (mut meanings, mut free) = (vec![None; lines.len()], legal.to_vec());
    for (by_count, by_text) in [(true, true), (true, false), (false, true), (false, false)] {
        for (&(text, actual), meaning) in lines.iter().zip(&mut meanings) {
            let fits = |&(mv, count): &(Move, u128)| {
                may_mean(text, mv)
                    && (!by_text || text == mv.into())
                    && (!by_count || u128::try_from(actual) == Ok(count))
            };
            if let (None, Some(index)) = (&meaning, free.iter().position(fits)) {
                *meaning = Some(free.remove(index));
            }
        }
    }
    meanings
}
