//! Stable sorts for short lists, which share one compiled sort.
//!
//! Each use of a standard sort is compiled anew, which slows the build and adds about 2 KB to the
//! page's download.

use std::cmp::Ordering;

pub trait Order<T> {
    /// As `sort_by`.
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    /// As `sort_by_cached_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().for_each(|(a, b)| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().for_each(|(a, b)| self.swap(a, b));
    }
}

/// The swaps that put a list in order, if `compare` is given two places in it.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..len), Vec::new());
    sources.sort_by(|&a, &b| compare(a, b));
    // Each swap fills one place of a cycle, and carries the cycle's first item on to its own.
    for first in 0..len {
        let mut place = first;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != first
        {
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::Order;
    use crate::chess::random::Random;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for len in 0..100 {
            let list: Vec<_> = (0..len).map(|place| (random.bits() % 7, place)).collect();
            let [mut expected, mut by_key, mut by_comparing] = [list.clone(), list.clone(), list];
            expected.sort_by_key(|it| it.0);
            by_key.order_by_key(|it| it.0);
            by_comparing.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!([&by_key, &by_comparing], [&expected; 2]);
        }
    }
}
