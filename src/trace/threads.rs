//! Tells the lines of two threads from a fault.
//!
//! Where threads take turns, a line does not follow from the one above it. But it follows exactly
//! from some other node of that ply, which a fault in make or unmake hardly ever does.

use super::edge;
use super::line::{Event, Line};
use super::snapshot::Placement;
use foldhash::fast::FixedState;
use std::hash::BuildHasher;

/// A thread's turn is over long before so many nodes have been printed.
const SLOTS: usize = 1 << 18;

pub struct Threads {
    /// A fingerprint for each recent node.
    recent: Vec<u32>,
    /// The lines that fit another node, and the first of them.
    strays: u64,
    first_stray: Option<u64>,
    /// The lines that fit no node.
    misfits: u64,
}

impl Threads {
    pub fn new() -> Threads {
        Threads { recent: vec![0; SLOTS], strays: 0, first_stray: None, misfits: 0 }
    }

    #[inline]
    fn slot(ply: usize, placement: &Placement) -> (usize, u32) {
        let hash = FixedState::default().hash_one((ply, placement));
        (hash as usize % SLOTS, (hash >> 32) as u32 | 1)
    }

    #[inline]
    pub fn note(&mut self, line: &Line<'_>) {
        let (slot, fingerprint) = Threads::slot(line.ply, &line.shown.placement);
        self.recent[slot] = fingerprint;
    }

    /// For a line that does not fit `own`, the node that it stands below: whether it fits another.
    pub fn is_stray(&mut self, number: u64, line: &Line<'_>, own: Option<Placement>) -> bool {
        let (ply, parents) = match line.event {
            Event::Move(text) => (line.ply - 1, edge::before(text, &line.shown)),
            Event::Null => (line.ply - 1, vec![line.shown.placement]),
            _ => (line.ply, vec![line.shown.placement]),
        };
        let is_recent = |placement| {
            let (slot, fingerprint) = Threads::slot(ply, placement);
            self.recent[slot] == fingerprint
        };
        let is_stray = own.is_none_or(|it| !parents.contains(&it)) && parents.iter().any(is_recent);
        if is_stray {
            self.add_stray(number);
        } else {
            self.misfits += 1;
        }
        is_stray
    }

    pub fn add_stray(&mut self, number: u64) {
        self.strays += 1;
        self.first_stray.get_or_insert(number);
    }

    /// The first line of another thread, if they are too many for chance.
    pub fn mixed_at(&self) -> Option<u64> {
        self.first_stray.filter(|_| 2 * self.strays >= self.misfits)
    }
}
