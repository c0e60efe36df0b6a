//! Tells the lines of two threads from a fault.
//!
//! Where threads take turns, a line does not follow from the one above it. But it follows exactly
//! from some other node of that ply, which a fault in make or unmake hardly ever does.

use super::edge;
use super::line::{Event, Line};
use super::snapshot::Placement;
use std::collections::VecDeque;

/// A thread's turn is over long before so many nodes have been printed.
const SLOTS: usize = 1 << 18;

pub struct Threads {
    /// The digests of the recent nodes, each in the slot that it picks.
    recent: Vec<u64>,
    /// The digests that are not in there yet. A sound trace never asks, and so saves a cache miss a line.
    pending: VecDeque<u64>,
    /// The lines that fit another node, and the first of them.
    strays: u64,
    first_stray: Option<u64>,
    /// The lines that fit no node.
    misfits: u64,
}

impl Threads {
    pub fn new() -> Threads {
        Threads {
            recent: vec![0; SLOTS],
            pending: VecDeque::new(),
            strays: 0,
            first_stray: None,
            misfits: 0,
        }
    }

    fn slot(digest: u64) -> usize {
        (digest >> 46) as usize % SLOTS
    }

    #[inline(always)]
    pub fn note(&mut self, line: &Line) {
        if self.pending.len() == SLOTS / 4 {
            self.pending.pop_front();
        }
        self.pending.push_back(line.shown.placement.digest(line.ply as u64));
    }

    /// For a line that does not fit `own`, the node that it stands below: whether it fits another.
    pub fn is_stray(&mut self, number: u64, line: &Line, own: Option<Placement>) -> bool {
        let (ply, parents) = match line.event {
            Event::Move(text) => (line.ply - 1, edge::before(text, &line.shown)),
            Event::Null => (line.ply - 1, vec![line.shown.placement]),
            _ => (line.ply, vec![line.shown.placement]),
        };
        self.pending.drain(..).for_each(|digest| self.recent[Threads::slot(digest)] = digest);
        let is_recent = |placement: &Placement| {
            let digest = placement.digest(ply as u64);
            self.recent[Threads::slot(digest)] == digest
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
