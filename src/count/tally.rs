//! What is added up over the leaves of a tree.

use super::PerftError;
use bytemuck::Pod;

/// A count, or several side by side. It is plain data, so that the hash table can hold it.
pub trait Tally: Pod + Send + Sync {
    /// The sum, or `None` if it overflows.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The sum of this and all the others.
    fn plus(self, others: impl IntoIterator<Item = Self>) -> Result<Self, PerftError> {
        others.into_iter().try_fold(self, Self::checked_add).ok_or(PerftError::Overflow)
    }

    /// Adds the first of `more` to the first total, and so on.
    fn add_each(totals: &mut [Self], more: Vec<Self>) -> Result<(), PerftError> {
        totals
            .iter_mut()
            .zip(more)
            .try_for_each(|(total, more)| total.plus([more]).map(|sum| *total = sum))
    }
}

impl Tally for u128 {
    fn checked_add(self, other: u128) -> Option<u128> {
        u128::checked_add(self, other)
    }
}
