//! Chess on bitboards, in the form that the counting driver understands.

use super::kernel::{self, Kernel, group_of};
use super::wide_key::WideKeys;
use super::{LeafTally, Method};
use crate::chess::Position;
use crate::count::Game;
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

    fn count_group(&self, roots: &[Position], depth: u32) -> Vec<T> {
        if self.method != Method::Fastest || depth < kernel::DEPTH {
            return roots.iter().map(|root| self.count_leaves(root, depth)).collect();
        }
        let families: Vec<_> = roots.iter().map(Position::children).collect();
        self.count_families(roots, &families, depth - 1)
    }

    fn count_families(&self, roots: &[Position], families: &[Vec<Position>], depth: u32) -> Vec<T> {
        if self.method != Method::Fastest || depth < kernel::DEPTH - 1 {
            return families.iter().map(|family| self.count_family(family, depth)).collect();
        }
        // A group key is only a hash, and the kernel must be sure.
        let mut families = families.iter().map(Vec::as_slice);
        let count = |group: &[Position]| {
            let parts: Vec<_> = families.by_ref().take(group.len()).collect();
            self.kernel.count_parts(&group[0], &parts)
        };
        roots.chunk_by(|a, b| group_of(a) == group_of(b)).flat_map(count).collect()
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
