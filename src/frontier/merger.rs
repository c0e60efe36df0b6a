//! Merges the duplicates within one row.

use super::paths::Paths;

/// An army's place in a list of armies.
pub type Id = u32;

/// The words in a line of the cache.
const LINE: usize = 8;

/// A set of ids, each with its paths. It is a bit for each id, so it stays in the cache.
pub struct Merger<P> {
    words: Vec<u64>,
    /// For each line of words, 1 if it holds any id. A row touches few, and only those are read.
    marks: Vec<u8>,
    /// While the set is shown, the words that are not 0.
    touched: Vec<u32>,
    paths: Vec<P>,
}

impl<P: Paths> Merger<P> {
    /// The memory of one for so many ids.
    pub fn bytes(ids: usize) -> usize {
        ids.div_ceil(64) * (size_of::<u64>() + size_of::<u32>() + 1) + ids * size_of::<P>()
    }

    pub fn new(ids: usize) -> Self {
        let lines = ids.div_ceil(64 * LINE);
        Merger {
            words: vec![0; lines * LINE],
            marks: vec![0; lines.next_multiple_of(16)],
            touched: Vec::with_capacity(lines * LINE),
            paths: vec![P::default(); ids],
        }
    }

    /// Adds some ids, and so many `more` paths to each.
    #[inline(always)]
    pub fn add(&mut self, ids: impl IntoIterator<Item = Id>, more: P) {
        let (words, marks, paths) = (&mut *self.words, &mut *self.marks, &mut *self.paths);
        for id in ids {
            let id = id as usize;
            words[id / 64] |= 1 << (id % 64);
            marks[id / (64 * LINE)] = 1;
            if size_of::<P>() > 0 {
                paths[id] = paths[id].plus(more);
            }
        }
    }

    /// Shows the set to `visit`, unless it is empty, and then empties it.
    pub fn drain<E>(&mut self, visit: impl FnOnce(Row<P>) -> Result<(), E>) -> Result<(), E> {
        let Merger { words, marks, touched, paths } = self;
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
        let result = visit(Row { touched, words, paths });
        for index in touched.drain(..) {
            let word = std::mem::take(&mut words[index as usize]);
            if size_of::<P>() > 0 {
                ids(index, word).for_each(|id| paths[id as usize] = P::default());
            }
        }
        result
    }
}

/// The distinct armies that one army faces, each with its paths.
#[derive(Clone, Copy)]
pub struct Row<'a, P> {
    touched: &'a [u32],
    words: &'a [u64],
    paths: &'a [P],
}

impl<P: Paths> Row<'_, P> {
    /// The number of positions.
    pub fn positions(self) -> usize {
        self.touched.iter().map(|&index| self.words[index as usize].count_ones() as usize).sum()
    }

    /// In the order of the ids.
    #[inline(always)]
    pub fn entries(self) -> impl Iterator<Item = (Id, P)> {
        let ids = self.touched.iter().flat_map(move |&at| ids(at, self.words[at as usize]));
        ids.map(move |id| (id, self.paths[id as usize]))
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

/// The ids in the word with this index.
#[inline(always)]
fn ids(index: u32, word: u64) -> impl Iterator<Item = Id> {
    ones(word).map(move |bit| 64 * index + bit)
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
