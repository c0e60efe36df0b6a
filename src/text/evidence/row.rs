//! The numbers of a line that belong to one depth, and which of them is the user's count.

use super::figure::Figure;
use super::truth::{NEAR, Scale, ratio};
use crate::perft::stats::Column;
use crate::text::vocabulary::Meaning::{self, *};

/// A larger number needs a label to be a depth.
const MAX_BARE_DEPTH: i128 = 20;

/// A whole number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Number {
    pub meaning: Meaning,
    pub value: i128,
}

pub struct Row {
    pub depth: Option<u32>,
    pub count: Option<Number>,
    /// What the count should have been, or another program's.
    pub expected: Option<i128>,
    pub statistics: Vec<(Column, i128)>,
    /// The count of the inner nodes and the leaves together, if it stands beside that of the leaves.
    pub inner: Option<i128>,
}

impl Number {
    fn may_be_count(&self) -> bool {
        self.meaning.is_count() || self.meaning.is_open()
    }

    /// Whether this counts all the nodes of the tree whose leaves the other counts.
    pub fn includes(self, other: Number) -> bool {
        (self.meaning, other.meaning) == (Nodes, Leaves)
            && self.value >= other.value
            && ratio(self.value as f64, other.value as f64) < NEAR
    }
}

impl Row {
    /// One line may hold several depths, as in `;D1 20 ;D2 400` or `20, 400, 8902`.
    pub fn all(figures: &[Figure], scale: Scale<'_>) -> Result<Vec<Row>, String> {
        let whole = |it: &Figure| Some(Number { meaning: it.meaning, value: it.value? });
        let numbers = figures.iter().filter_map(whole).filter(|it| it.meaning != Measure).collect();
        let numbers = with_depths(numbers, scale);
        let is_depth = |it: &Number| it.meaning == Depth;
        let groups: Vec<&[Number]> = if numbers.iter().filter(|it| is_depth(it)).count() < 2 {
            numbers.chunk_by(|_, _| true).collect()
        } else if numbers.last().is_some_and(is_depth) && !is_depth(&numbers[0]) {
            numbers.split_inclusive(is_depth).collect()
        } else {
            numbers.chunk_by(|_, next| !is_depth(next)).collect()
        };
        groups.into_iter().map(|group| Row::of(group, scale)).collect()
    }

    fn of(numbers: &[Number], scale: Scale<'_>) -> Result<Row, String> {
        let statistic = |it: &Number| match it.meaning {
            Statistic(column) => Some((column, it.value)),
            _ => None,
        };
        let depth = numbers.iter().find(|it| it.meaning == Depth);
        let depth = depth.and_then(|it| u8::try_from(it.value).ok()).map(u32::from);
        // After a statistic, it is that which is expected.
        let mut of_nodes = numbers.iter().take_while(|it| statistic(it).is_none());
        let expected = of_nodes.find(|it| it.meaning == Expected).map(|it| it.value);
        let statistics = numbers.iter().filter_map(statistic).collect();
        let mut row = Row { depth, count: None, expected, statistics, inner: None };
        row.choose_count(
            &Vec::from_iter(numbers.iter().copied().filter(Number::may_be_count)),
            scale,
        )?;
        Ok(row)
    }

    /// It has the best label, and of those it is the nearest to the right count. But if it is right
    /// and a like number stands beside it, that one is the user's.
    fn choose_count(&mut self, numbers: &[Number], scale: Scale<'_>) -> Result<(), String> {
        let Some(largest) = numbers.iter().map(|it| it.value).max() else { return Ok(()) };
        let depth = self.depth.unwrap_or_else(|| scale.depth_of(self.expected.unwrap_or(largest)));
        let off = |value| scale.off(value, depth);
        let rank =
            |it: &Number| (it.meaning != Leaves, it.meaning != Nodes, off(it.value).to_bits());
        let best = numbers.iter().copied().min_by_key(rank).unwrap_or(numbers[0]);
        let is_rival = |it: &&Number| {
            (it.meaning == best.meaning || it.meaning == Bare)
                && it.value != best.value
                && it.value > 9
        };
        let rival = numbers.iter().filter(is_rival).map(|it| it.value).find(|&it| off(it) < NEAR);
        // `expected 197742 to equal 197281` has them the other way round.
        let turned = self.expected.filter(|&it| best.meaning.is_open() && off(it) < NEAR);
        let (own, other) = match rival.or(turned) {
            Some(other) if off(best.value) == 1.0 => (other, Some(best.value)),
            Some(other) if rival.is_some() && (off(other) > 1.0 || off(best.value) >= NEAR) => {
                return Err(format!(
                    "has two counts, {} and {other}; leave only yours",
                    best.value
                ));
            }
            other => (best.value, other.or(self.expected)),
        };
        let is_compared = other.is_some() && best.meaning.is_open() && off(own) < NEAR;
        self.count =
            Some(Number { meaning: if is_compared { Nodes } else { best.meaning }, value: own });
        self.expected = other;
        self.inner = numbers.iter().find(|it| it.includes(best)).map(|it| it.value);
        Ok(())
    }
}

/// Finds the depths that have no label of ours: those of a series, and a small number before a count.
fn with_depths(mut numbers: Vec<Number>, scale: Scale<'_>) -> Vec<Number> {
    let [first, second, ..] = numbers[..] else { return numbers };
    if numbers.iter().any(|it| it.meaning == Depth) {
        return numbers;
    }
    let start = u32::from(first.value != 1 || numbers.len() == 2);
    let is_due = |&(depth, it): &(u32, &Number)| depth > 0 && scale.off(it.value, depth) < NEAR;
    let is_series = first.may_be_count()
        && numbers[1..].iter().all(|it| it.meaning == Bare)
        && (start..=4).zip(&numbers).filter(is_due).count() > 1;
    if is_series {
        let with_depth = |(depth, it)| [Number { meaning: Depth, value: depth }, it];
        return (i128::from(start)..).zip(numbers).flat_map(with_depth).collect();
    }
    // A loop may be one ply off, and a counter may overflow.
    let may_be_depth = first.meaning.is_open() && (0..=MAX_BARE_DEPTH).contains(&first.value);
    let fits = |count| count < 0 || i128::from(scale.depth_of(count)).abs_diff(first.value) <= 1;
    if may_be_depth && (second.may_be_count() || second.meaning == Expected) && fits(second.value) {
        numbers[0].meaning = Depth;
        if second.meaning == Unknown && second.value != 0 {
            numbers[1].meaning = Bare;
        }
    }
    numbers
}
