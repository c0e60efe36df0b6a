//! What a job adds up.

use crate::count::{PerftError, Tally};
use crate::perft::stats::{Column, Stats};
use std::collections::BTreeMap;
use std::fmt;

/// The count of one unit, or of several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub nodes: u128,
    /// If the job gathers them. They have the same nodes.
    pub stats: Option<Stats>,
    /// The distinct positions, if the job gathers them.
    pub unique: Option<u128>,
    /// By first move or by the number of the root, if the job gathers either. They add up to the whole.
    pub shares: BTreeMap<String, Count>,
}

impl From<u128> for Count {
    fn from(nodes: u128) -> Count {
        Count { nodes, ..Count::default() }
    }
}

impl From<Stats> for Count {
    fn from(stats: Stats) -> Count {
        Count { stats: Some(stats), ..stats[Column::Nodes].into() }
    }
}

impl Count {
    pub fn of_shares<T: Tally + Into<Count>>(
        shares: impl IntoIterator<Item = (String, T)>,
    ) -> Result<Count, PerftError> {
        let shares: Vec<_> = shares.into_iter().collect();
        let mut whole: Count = T::zeroed().plus(shares.iter().map(|share| share.1))?.into();
        whole.shares.extend(shares.into_iter().map(|(name, tally)| (name, tally.into())));
        Ok(whole)
    }

    /// It has whatever any of the parts has.
    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Count>) -> Result<Count, PerftError> {
        let mut sum = Count::default();
        parts.into_iter().try_for_each(|part| sum.add(part)).map(|()| sum)
    }

    fn add(&mut self, other: &Count) -> Result<(), PerftError> {
        fn plus<T: Tally>(one: Option<T>, other: Option<T>) -> Result<Option<T>, PerftError> {
            one.map(|one| one.plus(other)).transpose().map(|sum| sum.or(other))
        }
        self.nodes = self.nodes.plus([other.nodes])?;
        (self.stats, self.unique) =
            (plus(self.stats, other.stats)?, plus(self.unique, other.unique)?);
        other
            .shares
            .iter()
            .try_for_each(|(name, share)| self.shares.entry(name.clone()).or_default().add(share))
    }
}

/// The nodes, and after them any other columns.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.nodes)?;
        let Some(stats) = self.stats else { return Ok(()) };
        Column::ALL[1..].iter().try_for_each(|&column| write!(f, " {}", stats[column]))
    }
}
