//! Looking up many positions at once, so that the waits for memory overlap.

use super::{Table, Tally};
use foldhash::{HashMap, HashMapExt};

/// How many look-ups ahead the memory is asked for.
const LEAD: usize = 16;

/// A list of positions, some of whose tallies the table knew.
pub struct Lookup<'a, T> {
    table: &'a Table<T>,
    keys: &'a [u128],
    depth: u32,
    tallies: Vec<T>,
    /// The places in the list that have to be counted. No two hold the same position.
    pub unknown: Vec<usize>,
    /// Each other place without a tally, and the first place of its position.
    repeats: Vec<(usize, usize)>,
}

impl<'a, T: Tally> Lookup<'a, T> {
    /// Looks up each of `keys`.
    pub fn new(table: &'a Table<T>, keys: &'a [u128], depth: u32) -> Self {
        let mut tallies = vec![T::zeroed(); keys.len()];
        let (mut unknown, mut repeats) = (Vec::new(), Vec::new());
        let mut first_places = HashMap::with_capacity(keys.len());
        keys.iter().take(LEAD).for_each(|&key| table.prefetch(key, depth));
        for (place, &key) in keys.iter().enumerate() {
            if let Some(&later) = keys.get(place + LEAD) {
                table.prefetch(later, depth);
            }
            match table.get(key, depth) {
                Some(known) => tallies[place] = known,
                None => match *first_places.entry(key).or_insert(place) {
                    first if first == place => unknown.push(place),
                    first => repeats.push((place, first)),
                },
            }
        }
        Lookup { table, keys, depth, tallies, unknown, repeats }
    }

    /// Stores the tallies of the `unknown` places, and returns those of the whole list.
    pub fn complete(mut self, counted: impl IntoIterator<Item = T>) -> Vec<T> {
        for (&place, tally) in self.unknown.iter().zip(counted) {
            self.table.insert(self.keys[place], self.depth, tally);
            self.tallies[place] = tally;
        }
        for (place, first) in self.repeats {
            self.tallies[place] = self.tallies[first];
        }
        self.tallies
    }
}
