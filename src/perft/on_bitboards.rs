//! Chess on bitboards, in the form that the counting driver understands.

use super::kernel::{self, Kernel, group_of};
use super::wide_key::WideKeys;
use super::{LeafTally, Method};
use crate::chess::Position;
use crate::count::{Game, Lookup, Retention, Table};
use foldhash::fast::FixedState;
use std::hash::BuildHasher;
use std::marker::PhantomData;

/// Counts on bitboards.
pub struct Bitboards<T> {
    pub(super) method: Method,
    pub(super) kernel: Kernel,
    pub(super) keys: WideKeys,
    pub(super) tally: PhantomData<T>,
}

impl<T: LeafTally> Game for Bitboards<T> {
    type State = Position;
    type Tally = T;

    fn leaf_depth(&self) -> u32 {
        match self.method {
            Method::Fastest => kernel::DEPTH,
            Method::Bulk => 2,
            Method::Make | Method::Mailbox => 3,
        }
    }

    fn count_leaves(&self, position: &Position, depth: u32) -> T {
        match self.method {
            Method::Fastest => self.kernel.count(position, depth),
            Method::Bulk => T::bulk(position, depth),
            Method::Make | Method::Mailbox => T::make(position, depth),
        }
    }

    fn count_group(&self, roots: &[Position], depth: u32, table: Option<&Table<T>>) -> Vec<T> {
        if self.method != Method::Fastest || depth < kernel::DEPTH {
            return roots.iter().map(|root| self.count_leaves(root, depth)).collect();
        }
        // A group key is only a hash, and the kernel must be sure.
        let groups = roots.chunk_by(|a, b| group_of(a) == group_of(b));
        groups.flat_map(|roots| self.count_on_sheets(roots, table)).collect()
    }

    fn group_key(&self, position: &Position) -> u64 {
        match self.method {
            Method::Fastest => FixedState::default().hash_one(group_of(position)),
            _ => 0,
        }
    }

    fn children(&self, position: &Position) -> Vec<Position> {
        position.children()
    }

    fn key(&self, position: &Position) -> Option<u128> {
        Some(self.keys.of(position))
    }
}

impl<T: LeafTally> Bitboards<T> {
    /// Perft 4 of a group: positions with one replier.
    fn count_on_sheets(&self, roots: &[Position], table: Option<&Table<T>>) -> Vec<T> {
        let families: Vec<_> = roots.iter().map(Position::children).collect();
        let Some(table) = table else {
            let parts: Vec<_> = families.iter().map(Vec::as_slice).collect();
            return self.kernel.count_parts(&roots[0], &parts);
        };
        // More than half of the first moves lead to positions that have been counted already.
        // Only the others get lanes.
        let (mut first_moves, mut keys) = (Vec::new(), Vec::new());
        for (root, family) in roots.iter().zip(&families) {
            let root_key = self.keys.of(root);
            keys.extend(family.iter().map(|child| root_key ^ self.keys.difference(root, child)));
            first_moves.extend(family.chunks(1));
        }
        let lookup = Lookup::new(table, &keys, kernel::DEPTH - 1);
        let parts: Vec<_> = lookup.unknown.iter().map(|&place| first_moves[place]).collect();
        let counted = self.kernel.count_parts(&roots[0], &parts);
        let mut counts = lookup.complete(counted, Retention::Short).into_iter();
        let mut sum = |family: &Vec<_>| T::zeroed().plus(counts.by_ref().take(family.len()));
        families.iter().map(|family| sum(family).expect("four plies cannot overflow")).collect()
    }
}
