//! The counts that the timed ones must match: published, or else made in another way.

use crate::chess::Position;
use crate::chess::packed::Packed;
use crate::count::{Monitor, PerftError};
use crate::perft::kernel::Kernel;
use crate::perft::stats::Stats;
use crate::perft::{Counter, Method, Settings};
use crate::text::{Bundled, Case};
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

/// Up to this size, an unpublished count is confirmed by bulk counting, which has no lanes.
const MAX_NODES_IN_BULK: u128 = 2_000_000_000;

pub struct Reference {
    known: HashMap<(Packed, u32), u128>,
    known_stats: HashMap<(Packed, u32), Stats>,
    known_distinct: HashMap<(Packed, u32), u128>,
    published: Vec<Case>,
    scalar: Counter,
    bulk: Counter,
    scalar_stats: Counter<Stats>,
}

impl Reference {
    pub fn new(settings: Settings) -> Result<Reference, PerftError> {
        let (mut known, published) = (HashMap::new(), Bundled::STANDARD.cases(None));
        for case in &published {
            known.extend(
                case.checks.iter().map(|check| ((case.position.pack(), check.depth), check.nodes)),
            );
        }
        let other = Settings {
            kernel: Kernel::Scalar,
            table_only: true,
            salt: settings.salt + 1,
            hash_bytes: settings.hash_bytes / 2,
            ..settings
        };
        Ok(Reference {
            known,
            known_stats: HashMap::new(),
            known_distinct: HashMap::new(),
            published,
            scalar: Counter::new(other)?,
            scalar_stats: Counter::new(other)?,
            bulk: Counter::new(Settings { method: Method::Bulk, ..other })?,
        })
    }

    pub fn published_depth(&self, position: &Position) -> Option<u32> {
        let case = self.published.iter().find(|case| case.position.pack() == position.pack())?;
        case.checks.last().map(|check| check.depth)
    }

    pub fn nodes(&mut self, position: &Position, depth: u32) -> Result<u128, PerftError> {
        let key = (position.pack(), depth);
        if let Some(&nodes) = self.known.get(&key) {
            return Ok(nodes);
        }
        let mut nodes = self.scalar.count(position, depth, &Monitor::default())?;
        if nodes <= MAX_NODES_IN_BULK {
            nodes = self.bulk.count(position, depth, &Monitor::default())?;
        }
        self.known.insert(key, nodes);
        Ok(nodes)
    }

    pub fn stats(&mut self, position: &Position, depth: u32) -> Result<Stats, PerftError> {
        let key = (position.pack(), depth);
        if !self.known_stats.contains_key(&key) {
            let stats = self.scalar_stats.count(position, depth, &Monitor::default())?;
            self.known_stats.insert(key, stats);
        }
        Ok(self.known_stats[&key])
    }

    pub fn distinct(&mut self, position: &Position, depth: u32) -> u128 {
        *self.known_distinct.entry((position.pack(), depth)).or_insert_with(|| {
            let mut plies = vec![foldhash::HashSet::default(); depth as usize + 1];
            visit(position, &mut plies, &RandomState::new());
            plies[depth as usize].len() as u128
        })
    }
}

/// Enters a position and those below it in the set of each ply. A set holds 64-bit hashes, of which
/// two are the same in one of 400,000 sets of ten million.
fn visit(position: &Position, plies: &mut [foldhash::HashSet<u64>], hasher: &RandomState) {
    let (ply, below) = plies.split_first_mut().expect("a set for this ply");
    if ply.insert(hasher.hash_one(position.pack())) && !below.is_empty() {
        position.children().iter().for_each(|child| visit(child, below, hasher));
    }
}
