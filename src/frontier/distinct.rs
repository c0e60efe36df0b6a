//! Counts the distinct positions of a ply.

use super::slicing::Count;
use super::{Descent, Expansion, Root, Store, Workers, in_slices};
use crate::chess::Position;
use crate::count::PerftError;
use crate::cut::{Cone, Cut, Slice};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The distinct positions so many plies below a root.
#[derive(Clone, Copy)]
pub struct Distinct<'a> {
    /// Where the lines start.
    pub root: &'a Position,
    /// How long they are.
    pub ply: u32,
    /// The memory.
    pub store: &'a Store,
    /// The threads.
    pub workers: Workers<'a>,
}

impl Distinct<'_> {
    /// The number of those in a slice. `passed` hears the number at each earlier ply from 1, for as
    /// long as those are met whole.
    ///
    /// # Errors
    /// [`PerftError::OutOfMemory`] if a ply far above the last does not fit.
    pub fn count(self, slice: &Slice, passed: &mut dyn FnMut(usize)) -> Result<u128, PerftError> {
        let Distinct { root, ply, store, workers } = self;
        if ply == 0 {
            return Ok(Cone::new(slice).admits(root, 0).into());
        }
        let roots = &[Root { position: root.clone(), share: 0, paths: () }];
        self.add_up(slice, &mut |slice, steps| {
            let count = |expansion: Expansion<()>| {
                let positions = AtomicU64::new(0);
                expansion.for_each_row(steps, &|_, row| {
                    positions.fetch_add(row.positions() as u64, Relaxed);
                    Ok(())
                })?;
                Ok(positions.into_inner())
            };
            let passed = |positions| {
                if slice.is_whole() {
                    passed(positions)
                }
            };
            Descent { roots, plies: ply, store, workers }.to(slice, passed, count)
        })
    }

    /// The same from plain sets of positions, on one thread. It owes nothing to the frontier, and is
    /// many times slower.
    #[cfg(feature = "internals")]
    pub fn count_plainly(self, slice: &Slice) -> Result<u128, PerftError> {
        use super::slicing::Shortage;
        use crate::chess::packed::Packed;
        use foldhash::HashSet;
        // A set that doubles holds both sizes for a moment, and the ply above is kept beside it.
        let most = self.store.room() / (4 * size_of::<Packed>());
        self.add_up(slice, &mut |slice, steps| {
            let cone = Cone::new(slice);
            let mut ply: HashSet<_> =
                cone.admits(self.root, self.ply).then(|| self.root.pack()).into_iter().collect();
            for plies_left in (0..self.ply).rev() {
                for parent in std::mem::take(&mut ply) {
                    self.workers.monitor.check()?;
                    let children = parent.unpack(self.root.variant()).children();
                    ply.extend(
                        children
                            .iter()
                            .filter(|it| cone.admits(it, plies_left))
                            .map(Position::pack),
                    );
                    if ply.len() > most {
                        return Ok(Err(Shortage { plies_left, side: None }));
                    }
                }
            }
            self.workers.monitor.advance(steps as u64);
            Ok(Ok(ply.len() as u64))
        })
    }

    fn add_up(self, slice: &Slice, count: Count<u64>) -> Result<u128, PerftError> {
        let (cut, mut total) = (Cut { roots: std::slice::from_ref(self.root), ply: self.ply }, 0);
        let left = in_slices(cut, slice, self.workers.monitor, &mut |slice, steps| {
            Ok(count(slice, steps)?.map(|positions| total += u128::from(positions)))
        })?;
        if left.is_empty() { Ok(total) } else { Err(PerftError::OutOfMemory) }
    }
}
