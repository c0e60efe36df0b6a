//! Stable sorts that share one copy of the algorithm.
//!
//! The standard library compiles a sort anew for each call, at several kilobytes each. The
//! workshop has dozens, none of them hot, and a web page has to download them all.

use std::cmp::Ordering;

pub trait SmallSort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> SmallSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        // An item from an earlier place has been swapped away by now, so follow it.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::random::Random;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut random = Random::new(1);
        for length in 0..200 {
            let items: Vec<_> = (0..length).map(|place| (random.bits() % 16, place)).collect();
            let (mut expected, mut by_key, mut by_comparing) =
                (items.clone(), items.clone(), items);
            expected.sort_by_key(|it| it.0);
            by_key.order_by_key(|it| it.0);
            by_comparing.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &by_comparing), (&expected, &expected));
        }
    }
}
