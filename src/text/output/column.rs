//! Which number on a move's line is its count.

use super::Line;
use super::line::Entry;
use crate::chess::text::Uci;
use crate::text::order::Order;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    slot: Slot,
    /// Whether each number is the sum so far.
    pub is_running: bool,
    /// The label that marks the lines, if other lines have moves and numbers too.
    label: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slot {
    Before,
    /// So many numbers lie between the move and its count.
    After(usize),
}

impl Column {
    /// Every way to read these lines, the plainest first.
    pub fn all(lines: &[Line]) -> Vec<Column> {
        let entries = || lines.iter().flat_map(|line| &line.entries);
        let mut labels: Vec<_> = entries().map(|entry| Some(&entry.label)).chain([None]).collect();
        labels.order_by(Ord::cmp);
        labels.dedup();
        labels.truncate(8);
        let mut columns = Vec::new();
        for label in labels {
            for slot in (0..8).map(Slot::After).chain([Slot::Before]) {
                let column = |is_running| Column { slot, is_running, label: label.cloned() };
                columns.extend([false, true].map(column));
            }
        }
        columns
    }

    /// The reading that agrees best with the right divide, or else adds up to a printed total.
    pub fn learn(lines: &[Line], ours: &[(Uci, u128)]) -> Option<Column> {
        let merit = |column: &Column| {
            let counts = column.counts(lines);
            let sum = column.sum(lines);
            // A 0 or a 1 is found on other lines by mere chance.
            let is_printed =
                |sum| sum > 1 && lines.iter().any(|line| !line.is_move() && line.mentions(sum));
            let adds_up = is_printed(sum);
            // Running sums that the engine adds up again are its counts.
            let is_added_again =
                column.is_running && !adds_up && is_printed(column.not_running().sum(lines));
            // A depth is the same on every line, and a line's number goes up by one.
            let steps = || counts.windows(2).map(|pair| pair[1].1.wrapping_sub(pair[0].1));
            let varies = steps().any(|step| step != 0) && steps().any(|step| step != 1);
            let right = counts.iter().filter(|it| right_count(it.0, ours) == Some(it.1)).count();
            let is_mostly_right = 2 * right > ours.len();
            let is_exact = right == ours.len() && right == counts.len();
            // One stray line like `set f5 1` is no divide.
            let is_sane =
                counts.len() >= ours.len().clamp(1, 2) && counts.iter().all(|it| it.1 >= 0);
            // The same number on every line is no running sum.
            let is_sane =
                is_sane && !(column.is_running && counts.iter().skip(1).all(|it| it.1 == 0));
            (is_sane && !is_added_again).then_some((is_exact, adds_up, is_mostly_right, varies))
        };
        // Of equals, `max_by_key` takes the last, and the first is the plainest.
        Column::all(lines).into_iter().rev().filter(|it| merit(it).is_some()).max_by_key(merit)
    }

    pub fn counts<'a>(&self, lines: &'a [Line]) -> Vec<(&'a Entry, i128)> {
        let mut so_far = 0;
        let count = |entry: &'a Entry| {
            let number = match self.slot {
                Slot::Before => entry.before?,
                Slot::After(skipped) => *entry.after.get(skipped)?,
            };
            let earlier = if self.is_running { std::mem::replace(&mut so_far, number) } else { 0 };
            Some((entry, number.saturating_sub(earlier)))
        };
        let is_marked = |entry: &&Entry| self.label.as_ref().is_none_or(|it| *it == entry.label);
        lines.iter().flat_map(|line| &line.entries).filter(is_marked).filter_map(count).collect()
    }

    /// The same numbers as they stand.
    pub fn not_running(&self) -> Column {
        Column { is_running: false, ..self.clone() }
    }

    /// Whether the numbers are counts, though they do not add up. An index, a time or a score is
    /// neither mostly right, nor does it rise and fall with the right counts.
    pub fn resembles(&self, lines: &[Line], ours: &[(Uci, u128)]) -> bool {
        let counts = self.counts(lines);
        let pair = |&(entry, count): &(&Entry, i128)| Some((count, right_count(entry, ours)?));
        let pairs: Vec<_> = counts.iter().filter_map(pair).collect();
        let is_most = |number: usize| 2 * number > ours.len();
        let is_in_order =
            pairs.iter().all(|a| pairs.iter().all(|b| a.0.cmp(&b.0) == a.1.cmp(&b.1)));
        // Many more lines are a divide for each depth, or for each node.
        counts.len() < 2 * ours.len()
            && (is_most(pairs.iter().filter(|it| it.0 == it.1).count())
                || (is_most(pairs.len()) && is_in_order))
    }

    pub fn sum(&self, lines: &[Line]) -> i128 {
        self.counts(lines).iter().map(|it| it.1).fold(0, i128::saturating_add)
    }
}

fn right_count(entry: &Entry, ours: &[(Uci, u128)]) -> Option<i128> {
    ours.iter().find(|share| entry.mv.0 == Some(share.0)).map(|share| share.1 as i128)
}
