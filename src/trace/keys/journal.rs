//! The nodes of a trace with their keys, kept small enough for millions: a step in place of each
//! position. To get the positions back, the steps are played again.

use crate::chess::Position;
use crate::trace::fault::{Route, Step};

/// A root takes as much room as so many other nodes.
const ROOT_SIZE: usize = 4;

#[derive(Clone, Copy)]
pub struct Entry {
    pub line: u64,
    key: u64,
    has_key: bool,
    /// `None` if the node was there already, and an undo has changed its key.
    pub step: Option<Step>,
    pub ply: u16,
}

impl Entry {
    #[inline(always)]
    pub fn new(line: u64, ply: usize, step: Option<Step>, key: Option<u64>) -> Entry {
        Entry { line, key: key.unwrap_or(0), has_key: key.is_some(), step, ply: ply as u16 }
    }

    /// An `Option` would make each entry a third larger.
    #[inline(always)]
    pub fn key(&self) -> Option<u64> {
        self.has_key.then_some(self.key)
    }
}

/// A node as it is played again.
pub struct Visit {
    pub entry: Entry,
    pub position: Position,
}

#[derive(Default)]
pub struct Journal {
    pub roots: Vec<Position>,
    pub entries: Vec<Entry>,
}

impl Journal {
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.entries.len() + ROOT_SIZE * self.roots.len()
    }

    #[inline(always)]
    pub fn push(&mut self, node: &Visit) {
        if node.entry.ply == 0 {
            self.roots.push(node.position.clone());
        }
        self.entries.push(node.entry);
    }

    pub fn trees(&self) -> Trees<'_> {
        Trees { roots: &self.roots, entries: &self.entries }
    }
}

/// A journal, or a part of one.
#[derive(Clone, Copy)]
pub struct Trees<'a> {
    pub roots: &'a [Position],
    entries: &'a [Entry],
}

impl<'a> Trees<'a> {
    pub fn each(self) -> impl Iterator<Item = Trees<'a>> {
        let trees = self.entries.chunk_by(|_, next| next.step != Some(Step::Root));
        self.roots.chunks(1).zip(trees).map(|(roots, entries)| Trees { roots, entries })
    }

    /// Calls `visit` for each node that has a key, with the way to it from its root.
    #[inline(always)]
    pub fn replay(self, mut visit: impl FnMut(&[Visit], &Visit, u64)) {
        let (mut path, mut roots) = (Vec::<Visit>::new(), self.roots.iter());
        for &entry in self.entries {
            let ply = usize::from(entry.ply);
            let Some(step) = entry.step else {
                path[ply].entry.key = entry.key;
                continue;
            };
            path.truncate(ply);
            let position = match path.last() {
                Some(above) => step.from(&above.position),
                None => roots.next().expect("each tree has its root").clone(),
            };
            let node = Visit { entry, position };
            entry.key().into_iter().for_each(|key| visit(&path, &node, key));
            path.push(node);
        }
    }
}

pub fn route(above: &[Visit], node: &Visit) -> Route {
    let steps = above.iter().chain([node]).skip(1).filter_map(|it| it.entry.step).collect();
    Route { root: above.first().unwrap_or(node).position.clone(), steps }
}
