//! Merges the duplicates within one row.

use super::paths::Paths;

/// An army's place in a list of armies.
pub type Id = u32;

/// A set of ids, each with its paths. It is a bit for each id, so it stays in the cache.
pub struct Merger<P> {
    words: Vec<u64>,
    /// The words that are not 0 come first.
    touched: Vec<u32>,
    touched_count: usize,
    paths: Vec<P>,
}

impl<P: Paths> Merger<P> {
    /// The memory of one for so many ids.
    pub fn bytes(ids: usize) -> usize {
        ids.div_ceil(64) * (size_of::<u64>() + size_of::<u32>()) + ids * size_of::<P>()
    }

    pub fn new(ids: usize) -> Self {
        let words = ids.div_ceil(64);
        Merger {
            words: vec![0; words],
            touched: vec![0; words + 1],
            touched_count: 0,
            paths: vec![P::default(); ids],
        }
    }

    #[inline(always)]
    pub fn add(&mut self, id: Id, paths: P) {
        let word = &mut self.words[id as usize / 64];
        // It is noted every time and kept only the first, because no CPU could predict a branch.
        self.touched[self.touched_count] = id / 64;
        self.touched_count += usize::from(*word == 0);
        *word |= 1 << (id % 64);
        if size_of::<P>() > 0 {
            self.paths[id as usize] = self.paths[id as usize].plus(paths);
        }
    }

    /// Shows the set to `visit`, unless it is empty, and then empties it.
    pub fn drain<E>(&mut self, visit: impl FnOnce(Row<P>) -> Result<(), E>) -> Result<(), E> {
        let touched = &mut self.touched[..std::mem::take(&mut self.touched_count)];
        if touched.is_empty() {
            return Ok(());
        }
        touched.sort_unstable();
        let result = visit(Row { touched, words: &self.words, paths: &self.paths });
        for &index in &*touched {
            let word = std::mem::take(&mut self.words[index as usize]);
            if size_of::<P>() > 0 {
                ids(index, word).for_each(|id| self.paths[id as usize] = P::default());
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
fn ids(index: u32, mut word: u64) -> impl Iterator<Item = Id> {
    std::iter::from_fn(move || {
        let id = (word != 0).then(|| 64 * index + word.trailing_zeros());
        word &= word.wrapping_sub(1);
        id
    })
}
