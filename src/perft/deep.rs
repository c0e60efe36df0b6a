//! Counts forwards: a frontier merges the positions of each ply, and its rows feed the kernel.
//!
//! A row is what the kernel wants: one replier, enough positions to fill its sheets, and each
//! position once. The frontier is kept down to four plies above the leaves. The ply after that is
//! counted row by row as it is made, and never stored.

use super::kernel::Kernel;
use super::leaf_tally::LeafTally;
use crate::chess::Position;
use crate::chess::army::Army;
use crate::count::{PerftError, for_each_index, lock};
use crate::cut::{Cut, Slice};
use crate::frontier::{Descent, Expansion, Row, in_slices};
use foldhash::HashMap;
use std::sync::Mutex;

/// So many positions go to the kernel at once. They stay in the cache, and take milliseconds.
const STRETCH: usize = 8192;

/// A count whose descent ends three plies above the leaves.
pub struct Deep<'a> {
    pub kernel: Kernel,
    pub descent: Descent<'a, u128>,
}

impl Deep<'_> {
    /// Adds the leaves below a slice to the `totals` of their shares. It returns the parts of the
    /// slice that it has left out, because they do not fit in memory.
    pub fn count<T: LeafTally>(
        &self,
        slice: &Slice,
        totals: &mut [T],
    ) -> Result<Vec<Slice>, PerftError> {
        let Descent { roots, plies, workers, .. } = self.descent;
        let roots: Vec<_> = roots.iter().map(|root| root.position.clone()).collect();
        in_slices(Cut { roots: &roots, ply: plies }, slice, workers.monitor, &mut |slice, steps| {
            let count =
                |expansion: Expansion<u128>| self.count_rows(expansion, steps, totals.len());
            match self.descent.to(slice, |_| (), count)? {
                Ok(tallies) => T::add_each(totals, tallies).map(Ok),
                Err(shortage) => Ok(Err(shortage)),
            }
        })
    }

    fn count_rows<T: LeafTally>(
        &self,
        mut expansion: Expansion<u128>,
        steps: f64,
        shares: usize,
    ) -> Result<Vec<T>, PerftError> {
        // The kernel visits each square that a slider has in some lane, so like lanes are quicker.
        expansion.put_like_armies_together()?;
        let (workers, totals) = (self.descent.workers, Mutex::new(vec![T::zeroed(); shares]));
        expansion.for_each_row(steps, &|replier, row| {
            let stretches = row.split(STRETCH);
            // A lone king has few rows, so a row that is much of the work gets threads of its own.
            let threads = workers.threads * row.positions() / (8 * expansion.parents());
            for_each_index(stretches.len(), threads.min(workers.threads), |index| {
                workers.monitor.check()?;
                let tallies = self.count_row(&expansion, replier, stretches[index])?;
                T::add_each(&mut lock(&totals), tallies)
            })
        })?;
        Ok(std::mem::take(&mut lock(&totals)))
    }

    /// For each share, the sum of paths times perft 3.
    fn count_row<T: LeafTally>(
        &self,
        expansion: &Expansion<u128>,
        replier: Army,
        row: Row<u128>,
    ) -> Result<Vec<T>, PerftError> {
        // The kernel adds up a part as a whole, so a part is the positions with equal paths.
        let (mut places, mut parts) = (HashMap::default(), Vec::<(&[u128], Vec<Army>)>::new());
        for id in row.ids() {
            let place = *places.entry(row.paths(id)).or_insert_with(|| {
                parts.push((row.paths(id), Vec::new()));
                parts.len() - 1
            });
            parts[place].1.push(expansion.army(id));
        }
        let (side, mut positions) = (expansion.side_to_move(), Vec::with_capacity(row.positions()));
        for (_, leaders) in &parts {
            positions
                .extend(leaders.iter().map(|&leader| Position::from_armies(side, replier, leader)));
        }
        let mut rest = positions.as_slice();
        let groups: Vec<_> =
            parts.iter().filter_map(|part| rest.split_off(..part.1.len())).collect();
        let typical = row.ids().nth(positions.len() / 2).expect("a row is not empty");
        let root = Position::from_armies(!side, expansion.army(typical), replier);
        let tallies: Vec<T> = self.kernel.count_parts(&root, &groups);
        let of_share = |share: usize| {
            let terms =
                tallies.iter().zip(&parts).map(|(&tally, (paths, _))| (tally, paths[share]));
            T::weighted_sum(terms.filter(|&(_, paths)| paths > 0))
        };
        (0..parts[0].0.len()).map(of_share).collect()
    }
}
