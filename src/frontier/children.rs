//! Gives an id to every army that one move could make of the movers.
//!
//! An army meets hundreds of others, and makes much the same moves against each. So its children
//! are hashed once, here, with no enemy on the board. After that, a move's id is a look-up:
//!
//! ```text
//! knight on b1   reach   a3   c3            first = 70
//!                ids     70   71   ->   the army with Na3, the army with Nc3
//! ```

use super::merger::Id;
use super::store::{Lease, Store};
use crate::chess::army::Army;
use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Color, Direction, PieceKind, Rank, Square, attacks};
use crate::count::cpu::BitInstructions;
use crate::count::{Monitor, PerftError, for_each_index};
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::BuildHasher;
use std::sync::OnceLock;

/// Armies of two sizes never share a stretch of so many ids.
pub const ALIGNMENT: usize = 64;

/// An army's sets of moves begin with its pawns' three kinds of single step, then these two.
pub const DOUBLE_PUSHES: usize = 3;
pub const CASTLING: usize = 4;
/// One set for each piece other than a pawn follows, by square. Last come the promotions.
const PIECES: usize = 5;

/// Some destinations, and where the ids of the armies after those moves begin.
#[derive(Clone, Copy)]
struct MoveSet {
    reach: Bitboard,
    first: u32,
}

/// The children of the movers of one size. A move keeps an army's size, so no two tables overlap.
#[derive(Default)]
struct Table {
    sets: Vec<MoveSet>,
    /// Counted from `base`.
    ids: Vec<Id>,
    base: Id,
    armies: Vec<Army>,
    /// Where each mover's sets begin.
    starts: Vec<(usize, u32)>,
}

/// The children of a list of movers.
pub struct Children<'a> {
    /// By size.
    tables: Vec<Table>,
    /// Where each mover's sets begin in its table.
    starts: Vec<u32>,
    /// By id. The largest come first.
    pub armies: Vec<Army>,
    pub lease: Lease<'a>,
}

/// The children of one mover.
#[derive(Clone, Copy)]
pub struct Family<'a> {
    sets: &'a [MoveSet],
    ids: &'a [Id],
    base: Id,
    /// The mover's pieces other than pawns.
    pieces: Bitboard,
}

impl<'a> Children<'a> {
    pub fn new(
        color: Color,
        movers: &[Army],
        threads: usize,
        store: &'a Store,
        monitor: &Monitor,
    ) -> Result<Self, PerftError> {
        let lease = store.lease();
        lease.grow(movers.len() * (size_of::<u32>() + size_of::<(usize, u32)>()))?;
        let sizes = movers.iter().map(|army| army.size() + 1).max().unwrap_or(0);
        let tables: Vec<_> = (0..sizes).map(|_| OnceLock::new()).collect();
        for_each_index(sizes, threads, |index| {
            let size = sizes - 1 - index;
            let movers = movers.iter().copied().enumerate().filter(|(_, army)| army.size() == size);
            let table = BitInstructions::detect().run(
                #[inline(always)]
                || Table::new(color, movers, &lease, monitor),
            )?;
            tables[size].get_or_init(|| table);
            Ok(())
        })?;

        let mut tables: Vec<_> = tables.into_iter().filter_map(OnceLock::into_inner).collect();
        let (mut starts, mut armies) = (vec![0; movers.len()], Vec::new());
        let ids = tables.iter().map(|it| it.armies.len().next_multiple_of(ALIGNMENT)).sum();
        Id::try_from(ids).or(Err(PerftError::OutOfMemory))?;
        lease.reserve(&mut armies, ids)?;
        for table in tables.iter_mut().rev() {
            table.base = armies.len() as Id;
            lease.shrink(table.armies.capacity() * size_of::<Army>());
            armies.extend(std::mem::take(&mut table.armies));
            armies.resize(armies.len().next_multiple_of(ALIGNMENT), Army::default());
            std::mem::take(&mut table.starts)
                .into_iter()
                .for_each(|(at, start)| starts[at] = start);
        }
        Ok(Children { tables, starts, armies, lease })
    }

    /// Gives out the ids anew, so that neighbours have their sliders on the same squares.
    pub fn put_like_armies_together(&mut self, monitor: &Monitor) -> Result<(), PerftError> {
        let mut end = self.armies.len();
        for table in &mut self.tables {
            monitor.check()?;
            let padded = &mut self.armies[table.base as usize..end];
            let count = padded.partition_point(|army| army.size() > 0);
            let armies = &mut padded[..count];
            let scratch = self.lease.store.lease();
            scratch.grow(armies.len() * (size_of::<(Army, Id)>() + size_of::<Id>()))?;
            let mut sorted: Vec<(Army, Id)> = armies.iter().copied().zip(0..).collect();
            sorted.sort_unstable_by_key(|(army, _)| {
                let [pawns, knights, bishops, rooks, queens, king] = army.by_kind();
                [queens, bishops, rooks, king, knights, pawns].map(Bitboard::bits)
            });
            let mut new_ids = vec![0; armies.len()];
            for (new_id, (army, old_id)) in (0..).zip(sorted) {
                (armies[new_id as usize], new_ids[old_id as usize]) = (army, new_id);
            }
            table.ids.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
            end = table.base as usize;
        }
        Ok(())
    }

    /// Those of the mover at this place in the list.
    #[inline(always)]
    pub fn of(&self, place: usize, mover: Army) -> Family<'_> {
        let Table { sets, ids, base, .. } = &self.tables[mover.size()];
        let pieces = mover.occupied() - mover.by_kind()[PieceKind::Pawn.index()];
        Family { sets: &sets[self.starts[place] as usize..], ids, base: *base, pieces }
    }
}

impl Family<'_> {
    /// The set of the piece on a square.
    #[inline(always)]
    pub fn piece(self, from: Square) -> usize {
        PIECES + count_below(self.pieces, from)
    }

    /// The set of one kind of pawn's step that ends in one of [`PieceKind::PROMOTIONS`].
    #[inline(always)]
    pub fn promotion(self, step: usize, choice: usize) -> usize {
        PIECES + self.pieces.len() + 4 * step + choice
    }

    /// The id of the army after a move of a set.
    #[inline(always)]
    pub fn id(self, set: usize, to: Square) -> Id {
        let MoveSet { reach, first } = self.sets[set];
        self.base + self.ids[first as usize + count_below(reach, to)]
    }
}

#[inline(always)]
fn count_below(set: Bitboard, square: Square) -> usize {
    (set.bits() & ((1 << square.index()) - 1)).count_ones() as usize
}

impl Table {
    #[inline(always)]
    fn new(
        color: Color,
        movers: impl Iterator<Item = (usize, Army)>,
        lease: &Lease,
        monitor: &Monitor,
    ) -> Result<Table, PerftError> {
        let (mut table, mut known) = (Table::default(), HashTable::new());
        let (hash, scratch) = (|army| FixedState::default().hash_one(army), lease.store.lease());
        let (mut sets, mut children) = (Vec::new(), Vec::new());
        for (place, mover) in movers {
            monitor.check()?;
            list_children(color, mover, &mut sets, &mut children);
            let (ids, armies) = (&mut table.ids, &mut table.armies);
            let first = u32::try_from(ids.len()).ok().filter(|&first| first < u32::MAX / 2);
            let first = first.ok_or(PerftError::OutOfMemory)?;
            lease.reserve(&mut table.sets, sets.len())?;
            lease.reserve(ids, children.len())?;
            lease.reserve(armies, children.len())?;
            if known.capacity() - known.len() < children.len() {
                // It doubles, and needs its old memory beside the new for a moment.
                scratch.grow(
                    2 * known.allocation_size() - scratch.bytes().min(known.allocation_size()),
                )?;
                known.reserve(children.len(), |&id: &Id| hash(armies[id as usize]));
            }

            table.starts.push((place, table.sets.len() as u32));
            table
                .sets
                .extend(sets.drain(..).map(|set| MoveSet { first: first + set.first, ..set }));
            for child in children.drain(..) {
                let army = |&id: &Id| armies[id as usize];
                ids.push(
                    match known.entry(hash(child), |id| army(id) == child, |id| hash(army(id))) {
                        Entry::Occupied(entry) => *entry.get(),
                        Entry::Vacant(entry) => {
                            armies.push(child);
                            *entry.insert(armies.len() as Id - 1).get()
                        }
                    },
                );
            }
        }
        Ok(table)
    }
}

/// Every move that an army could have against some enemy, set by set.
#[inline(always)]
fn list_children(color: Color, army: Army, sets: &mut Vec<MoveSet>, children: &mut Vec<Army>) {
    let mut add = |reach: Bitboard, child: &dyn Fn(Square) -> Army| {
        sets.push(MoveSet { reach, first: children.len() as u32 });
        children.extend(reach.into_iter().map(child));
    };
    let (own, by_kind) = (army.occupied(), army.by_kind());
    let [pawns, .., king] = by_kind;
    let (forward, [west, east]) = (Direction::forward(color), Direction::pawn_captures(color));
    let last_rank = Rank::Eighth.relative_to(color);
    let pawn_move = |kind, step: i8, to: Square| army.after_move(kind, to.plus(-step), to);

    for direction in [forward, west, east] {
        let reach = pawns.shift(direction) - own - last_rank;
        add(reach, &|to| pawn_move(PieceKind::Pawn, direction.step(), to));
    }
    let skipped = (pawns.shift(forward) - own) & Rank::Third.relative_to(color);
    add(skipped.shift(forward) - own, &|to| pawn_move(PieceKind::Pawn, 2 * forward.step(), to));

    let castling = |rook| Castling::new(king.first().expect("an army has a king"), rook);
    let is_clear = |&rook: &Square| !castling(rook).must_be_empty().intersects(own);
    let rooks = army.castling_rooks().into_iter().filter(is_clear).collect();
    add(rooks, &|rook| army.after_castling(castling(rook)));

    for from in own - pawns {
        let kind = PieceKind::ALL.into_iter().find(|kind| by_kind[kind.index()].contains(from));
        let kind = kind.expect("an occupied square");
        add(attacks::of(kind.of(color), from, own) - own, &|to| army.after_move(kind, from, to));
    }
    if pawns.shift(forward).intersects(last_rank.into()) {
        for direction in [forward, west, east] {
            for kind in PieceKind::PROMOTIONS {
                let reach = (pawns.shift(direction) - own) & last_rank;
                add(reach, &|to| pawn_move(kind, direction.step(), to));
            }
        }
    }
}
