//! Walks the top of the tree on many threads, with the hash table.

use super::lookup::Lookup;
use super::{Game, MAX_DEPTH, Monitor, PerftError, Table, Tally, for_each_index, lock};
use bytemuck::Zeroable;
use std::sync::{Mutex, PoisonError};

/// The tree is cut into at least this many tasks for each thread, so that none is left with a long
/// one at the end.
const TASKS_PER_THREAD: usize = 64;
/// And into at least this many in all, so that a progress bar moves smoothly.
const LEAST_TASKS: usize = 1000;

/// The most positions that the game is given at once, so that a count can still be stopped.
const MAX_GROUP: usize = 64;

/// How to count one game.
pub struct Driver<'a, G: Game> {
    /// The rules, and the fast way to count the last plies.
    pub game: &'a G,
    /// How many threads share the work.
    pub threads: usize,
    /// The hash table, if any. It may be kept from one count to the next.
    pub table: Option<&'a Table<G::Tally>>,
    /// Hears of progress, and can stop the count.
    pub monitor: &'a Monitor,
}

type Tallies<G> = Result<Vec<<G as Game>::Tally>, PerftError>;

/// A subtree, and which of the roots it lies under.
struct Task<G: Game> {
    root: usize,
    state: G::State,
}

impl<G: Game> Driver<'_, G> {
    /// The tally of the leaves `depth` plies below one position.
    #[cfg(feature = "cli")]
    pub fn count(&self, root: &G::State, depth: u32) -> Result<G::Tally, PerftError> {
        Ok(self.count_each(std::slice::from_ref(root), depth)?[0])
    }

    /// The tally for each of several positions, which share the threads.
    pub fn count_each(&self, roots: &[G::State], depth: u32) -> Result<Vec<G::Tally>, PerftError> {
        if depth > MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        let mut totals = vec![G::Tally::zeroed(); roots.len()];
        let (mut tasks, depth) = self.split(roots, depth, &mut totals)?;
        let leaf_depth = self.game.leaf_depth();
        if depth <= leaf_depth {
            tasks.sort_by_cached_key(|task| self.game.group_key(&task.state));
        }
        // Close to the leaves, only other tasks can be in a task's group.
        let most = if depth <= leaf_depth + 1 { MAX_GROUP } else { 1 };
        let bundles = bundle(&tasks, most, self.threads);

        self.monitor.begin(tasks.len() as u64);
        let totals = Mutex::new(totals);
        // Trees this shallow are done before a thread could start.
        let threads = if depth < leaf_depth { 1 } else { self.threads };
        for_each_index(bundles.len(), threads, |index| {
            let states: Vec<_> = bundles[index].iter().map(|task| task.state.clone()).collect();
            let tallies = self.count_together(&states, depth)?;
            self.monitor.advance(states.len() as u64);
            let mut totals = lock(&totals);
            for (task, tally) in bundles[index].iter().zip(tallies) {
                totals[task.root] = totals[task.root].plus([tally])?;
            }
            Ok(())
        })?;
        Ok(totals.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// The tally for one position, on this thread alone and with no report of progress.
    pub fn count_alone(&self, state: &G::State, depth: u32) -> Result<G::Tally, PerftError> {
        Ok(self.count_together(std::slice::from_ref(state), depth)?[0])
    }

    /// The tally for each of some positions: from the table, or else counted and stored.
    fn count_together(&self, states: &[G::State], depth: u32) -> Tallies<G> {
        // Below the leaf depth, counting again is cheaper than a look-up.
        let table = self.table.filter(|_| depth >= self.game.leaf_depth());
        let keys: Option<Vec<_>> =
            table.and_then(|_| states.iter().map(|state| self.game.key(state)).collect());
        let Some((table, keys)) = table.zip(keys) else { return self.count_anew(states, depth) };
        let lookup = Lookup::new(table, &keys, depth);
        let unknown: Vec<_> = lookup.unknown.iter().map(|&place| states[place].clone()).collect();
        Ok(lookup.complete(self.count_anew(&unknown, depth)?))
    }

    /// Depth first, except that the two plies above the leaf depth are expanded side by side.
    /// That brings together the positions that can form groups.
    fn count_anew(&self, states: &[G::State], depth: u32) -> Tallies<G> {
        self.monitor.check()?;
        if depth <= self.game.leaf_depth() {
            return self.count_in_groups(states, depth);
        }
        let (mut children, mut sizes) = (Vec::new(), Vec::new());
        for family in states.iter().map(|state| self.game.children(state)) {
            sizes.push(family.len());
            children.extend(family);
        }
        let below = if depth <= self.game.leaf_depth() + 2 {
            self.count_together(&children, depth - 1)?
        } else {
            let alone = children.iter().map(|child| self.count_alone(child, depth - 1));
            alone.collect::<Result<_, _>>()?
        };
        let mut below = below.into_iter();
        let sum = |(state, size)| {
            let own = self.game.inner_tally(state, size);
            own.plus(below.by_ref().take(size))
        };
        states.iter().zip(sizes).map(sum).collect()
    }

    /// Hands positions to the game, a group at a time.
    #[inline(never)] // Its frame is large, and the callers recurse once for each ply.
    fn count_in_groups(&self, states: &[G::State], depth: u32) -> Tallies<G> {
        let mut order: Vec<_> =
            states.iter().map(|it| self.game.group_key(it)).zip(0_usize..).collect();
        order.sort_unstable();
        let mut tallies = vec![G::Tally::zeroed(); states.len()];
        for group in order.chunk_by(|a, b| a.0 == b.0).flat_map(|group| group.chunks(MAX_GROUP)) {
            self.monitor.check()?;
            let members: Vec<G::State> =
                group.iter().map(|&(_, place)| states[place].clone()).collect();
            for (&(_, place), tally) in group.iter().zip(self.game.count_group(&members, depth)) {
                tallies[place] = tally;
            }
        }
        Ok(tallies)
    }

    /// Expands whole plies until there are enough tasks, however few moves the first plies have.
    /// Returns the tasks and the depth that is left below each.
    fn split(
        &self,
        roots: &[G::State],
        mut depth: u32,
        totals: &mut [G::Tally],
    ) -> Result<(Vec<Task<G>>, u32), PerftError> {
        let enough = LEAST_TASKS.max(TASKS_PER_THREAD * self.threads);
        let mut tasks: Vec<_> =
            roots.iter().cloned().enumerate().map(|(root, state)| Task { root, state }).collect();
        while tasks.len() < enough && depth > self.game.leaf_depth() {
            let mut next = Vec::new();
            for Task { root, state } in tasks {
                let children = self.game.children(&state);
                totals[root] =
                    totals[root].plus([self.game.inner_tally(&state, children.len())])?;
                next.extend(children.into_iter().map(|state| Task { root, state }));
            }
            (tasks, depth) = (next, depth - 1);
        }
        Ok((tasks, depth))
    }
}

/// Cuts the tasks into bundles that shrink towards the end, so that the threads finish together.
fn bundle<T>(mut tasks: &[T], most: usize, threads: usize) -> Vec<&[T]> {
    std::iter::from_fn(|| tasks.split_off(..(tasks.len() / (4 * threads)).clamp(1, most))).collect()
}
