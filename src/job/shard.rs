//! Naming some of a job's units.

use std::ops::Range;
use std::str::FromStr;

/// One of several equal parts, `I/N`. Each is a run of neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// Its part of so many units.
    pub fn of(self, units: usize) -> Range<usize> {
        let start = |index: usize| (index as u128 * units as u128 / self.count as u128) as usize;
        start(self.index)..start(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if index < count => Ok(Shard { index, count }),
            _ => Err("write I/N with I from 0 to N - 1; the halves are 0/2 and 1/2"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_hold_each_unit_once() {
        for (units, count) in (1..20).flat_map(|units| (1..30).map(move |count| (units, count))) {
            let all = (0..count).flat_map(|index| Shard { index, count }.of(units));
            assert!(all.eq(0..units));
        }
    }
}
