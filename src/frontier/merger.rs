//! Merges the duplicates within one row.

use super::paths::{Paths, Share};
use super::store::Lease;
use crate::count::PerftError;

/// An army's place in a list of armies.
pub type Id = u32;

/// The words in a line of the cache.
const LINE: usize = 8;
/// A thread has this much for its paths, and as much for its ids, before it asks the store.
const OWN_BYTES: usize = 128 << 10;

/// A set of ids, each with its paths. It is a bit for each id, so it stays in the cache.
pub struct Merger<P> {
    words: Vec<u64>,
    /// For each line of words, 1 if it holds any id. A row touches few, and only those are read.
    marks: Vec<u8>,
    /// While the set is shown, the words that are not 0.
    touched: Vec<u32>,
    /// For each id in the set, where its paths are.
    places: Vec<u32>,
    /// As many for each id as there are shares. Those from `used` on are 0.
    paths: Vec<P>,
    used: usize,
    shares: usize,
}

impl<P: Paths> Merger<P> {
    /// What the store must give to one for so many ids, before it holds any.
    pub fn bytes(ids: usize) -> usize {
        let words = ids.div_ceil(64) * (size_of::<u64>() + size_of::<u32>() + 1);
        (words + Self::places(ids) * size_of::<u32>()).saturating_sub(OWN_BYTES)
    }

    fn places(ids: usize) -> usize {
        if P::ARE_KEPT { ids } else { 0 }
    }

    pub fn new(ids: usize, shares: usize) -> Self {
        let lines = ids.div_ceil(64 * LINE);
        Merger {
            words: vec![0; lines * LINE],
            marks: vec![0; lines.next_multiple_of(16)],
            touched: Vec::with_capacity(lines * LINE),
            places: vec![0; Self::places(ids)],
            paths: Vec::with_capacity(OWN_BYTES / size_of::<P>().max(1)),
            used: 0,
            shares,
        }
    }

    /// Makes room for so many more ids.
    #[inline(always)]
    pub fn reserve(&mut self, ids: usize, lease: &Lease) -> Result<(), PerftError> {
        let needed = self.used + ids * self.shares;
        if P::ARE_KEPT && needed > self.paths.len() {
            u32::try_from(needed).or(Err(PerftError::OutOfMemory))?;
            let more = needed - self.paths.len();
            lease.reserve(&mut self.paths, more)?;
            self.paths.resize(needed, P::default());
        }
        Ok(())
    }

    /// Adds some ids for which there is room, and `more` paths to each.
    #[inline(always)]
    pub fn add(&mut self, ids: impl IntoIterator<Item = Id>, more: &[(Share, P)]) {
        // Most counts have one share, and this copy has no loop over them.
        if let [only] = *more { self.add_each(ids, &[only]) } else { self.add_each(ids, more) }
    }

    #[inline(always)]
    fn add_each(&mut self, ids: impl IntoIterator<Item = Id>, more: &[(Share, P)]) {
        let (words, marks) = (&mut *self.words, &mut *self.marks);
        let (places, paths, mut used) = (&mut *self.places, &mut *self.paths, self.used);
        for id in ids {
            let (id, bit) = (id as usize, 1 << (id % 64));
            let is_new = words[id / 64] & bit == 0;
            words[id / 64] |= bit;
            marks[id / (64 * LINE)] = 1;
            if P::ARE_KEPT {
                let place = std::hint::select_unpredictable(is_new, used, places[id] as usize);
                (places[id], used) = (place as u32, used + usize::from(is_new) * self.shares);
                for &(share, more) in more {
                    let paths = &mut paths[place + share as usize];
                    *paths = paths.plus(more);
                }
            }
        }
        self.used = used;
    }

    /// Shows the set to `visit`, unless it is empty, and then empties it.
    pub fn drain<E>(&mut self, visit: impl FnOnce(Row<P>) -> Result<(), E>) -> Result<(), E> {
        let Merger { words, marks, touched, places, paths, used, shares } = self;
        for (index, sixteen) in marks.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let mut set = u128::from_le_bytes(*sixteen);
            while set != 0 {
                let line = 16 * index + set.trailing_zeros() as usize / 8;
                let places = line * LINE..(line + 1) * LINE;
                touched.extend(places.filter(|&at| words[at] != 0).map(|at| at as u32));
                (set, *sixteen) = (set & (set - 1), [0; 16]);
            }
        }
        if touched.is_empty() {
            return Ok(());
        }
        let result = visit(Row { touched, words, places, paths, shares: *shares });
        touched.drain(..).for_each(|index| words[index as usize] = 0);
        paths[..std::mem::take(used)].fill(P::default());
        result
    }
}

/// The distinct armies that one army faces, each with its paths.
#[derive(Clone, Copy)]
pub struct Row<'a, P> {
    touched: &'a [u32],
    words: &'a [u64],
    places: &'a [u32],
    paths: &'a [P],
    shares: usize,
}

impl<'a, P: Paths> Row<'a, P> {
    /// The number of positions.
    pub fn positions(self) -> usize {
        self.touched.iter().map(|&index| self.words[index as usize].count_ones() as usize).sum()
    }

    /// From the lowest.
    #[inline(always)]
    pub fn ids(self) -> impl Iterator<Item = Id> {
        let of_word = move |&at: &u32| ones(self.words[at as usize]).map(move |bit| 64 * at + bit);
        self.touched.iter().flat_map(of_word)
    }

    /// Those of one of its ids, by share. There are none if no paths are kept.
    #[inline(always)]
    pub fn paths(self, id: Id) -> &'a [P] {
        if P::ARE_KEPT {
            &self.paths[self.places[id as usize] as usize..][..self.shares]
        } else {
            &[]
        }
    }

    /// Cuts it into stretches of about so many positions.
    pub fn split(self, positions: usize) -> Vec<Self> {
        let mut taken = 0;
        let is_last = |&index: &u32| {
            taken = taken % positions + self.words[index as usize].count_ones() as usize;
            taken >= positions
        };
        self.touched.split_inclusive(is_last).map(|touched| Row { touched, ..self }).collect()
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
