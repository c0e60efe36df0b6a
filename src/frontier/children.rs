//! Gives an id to every army that one move could make of the movers.
//!
//! An army meets hundreds of others, and makes much the same moves against each. So its children
//! are hashed once, here, with no enemy on the board. What is left for each position is to say
//! which of them are legal.
//!
//! ```text
//! set    pushes  pushes  ...  b1   b1
//! to     a3      b3      ...  a3   c3
//! id     40      41      ...  70   71     the army with Na3, the army with Nc3
//! ```

use super::Workers;
use super::merger::Id;
use super::store::{Lease, Store};
use crate::chess::army::Army;
use crate::chess::castling::Castling;
use crate::chess::{Color, Direction, PieceKind, Rank, Square, attacks};
use crate::count::cpu::BitInstructions;
use crate::count::{Monitor, PerftError, for_each_index};
use crate::cut::Gate;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

/// Armies of two sizes never share a stretch of so many ids.
pub const ALIGNMENT: usize = 64;

/// The moves of a piece other than a pawn are the set with the index of its square. Then come the
/// pawns' three kinds of single step, the double pushes and castling.
pub const PAWN_STEPS: usize = 64;
pub const DOUBLE_PUSHES: usize = 67;
pub const CASTLING: usize = 68;
pub const SETS: usize = 69;

/// A move, and the army after it. It is packed, because these are most of the memory.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Child {
    /// Counted from the family's `base`.
    pub id: Id,
    pub set: u8,
    pub to: Square,
}

/// The children of the movers of one size. A move keeps an army's size, so no two tables overlap.
#[derive(Default)]
struct Table {
    children: Vec<Child>,
    base: Id,
    armies: Vec<Army>,
    /// Each mover's place in the list, and where its children are.
    spans: Vec<(usize, Range<u32>)>,
}

/// The children of a list of movers.
pub struct Children<'a> {
    /// By size.
    tables: Vec<Table>,
    /// Where each mover's children are in its table.
    spans: Vec<Range<u32>>,
    /// By id. The largest come first.
    pub armies: Vec<Army>,
    pub lease: Lease<'a>,
}

/// The children of one mover.
#[derive(Clone, Copy)]
pub struct Family<'a> {
    pub children: &'a [Child],
    pub base: Id,
}

impl<'a> Children<'a> {
    /// Only those that the `gate` admits.
    pub fn new(
        color: Color,
        movers: &[Army],
        gate: Gate,
        store: &'a Store,
        Workers { threads, monitor }: Workers,
    ) -> Result<Self, PerftError> {
        let lease = store.lease();
        lease.grow(movers.len() * (size_of::<Range<u32>>() + size_of::<(usize, Range<u32>)>()))?;
        let sizes = movers.iter().map(|army| army.size() + 1).max().unwrap_or(0);
        let tables: Vec<_> = (0..sizes).map(|_| OnceLock::new()).collect();
        for_each_index(sizes, threads, |index| {
            let size = sizes - 1 - index;
            let movers = movers.iter().copied().enumerate().filter(|(_, army)| army.size() == size);
            let table = BitInstructions::detect().run(
                #[inline(always)]
                || Table::new(color, movers, gate, &lease, monitor),
            )?;
            tables[size].get_or_init(|| table);
            Ok(())
        })?;

        let mut tables: Vec<_> = tables.into_iter().filter_map(OnceLock::into_inner).collect();
        let (mut spans, mut armies) = (vec![0..0; movers.len()], Vec::new());
        let ids = tables.iter().map(|it| it.armies.len().next_multiple_of(ALIGNMENT)).sum();
        Id::try_from(ids).or(Err(PerftError::OutOfMemory))?;
        lease.reserve(&mut armies, ids)?;
        for table in tables.iter_mut().rev() {
            table.base = armies.len() as Id;
            lease.shrink(table.armies.capacity() * size_of::<Army>());
            armies.extend(std::mem::take(&mut table.armies));
            armies.resize(armies.len().next_multiple_of(ALIGNMENT), Army::default());
            std::mem::take(&mut table.spans).into_iter().for_each(|(at, span)| spans[at] = span);
        }
        Ok(Children { tables, spans, armies, lease })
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
                (
                    queens.bits(),
                    bishops.bits(),
                    rooks.bits(),
                    king.bits(),
                    knights.bits(),
                    pawns.bits(),
                )
            });
            let mut new_ids = vec![0; armies.len()];
            for (new_id, (army, old_id)) in (0..).zip(sorted) {
                (armies[new_id as usize], new_ids[old_id as usize]) = (army, new_id);
            }
            table.children.iter_mut().for_each(|child| child.id = new_ids[child.id as usize]);
            end = table.base as usize;
        }
        Ok(())
    }

    /// Those of the mover at this place in the list.
    #[inline(always)]
    pub fn of(&self, place: usize, mover: Army) -> Family<'_> {
        let (table, Range { start, end }) = (&self.tables[mover.size()], &self.spans[place]);
        Family { children: &table.children[*start as usize..*end as usize], base: table.base }
    }
}

impl Table {
    #[inline(always)]
    fn new(
        color: Color,
        movers: impl Iterator<Item = (usize, Army)>,
        gate: Gate,
        lease: &Lease,
        monitor: &Monitor,
    ) -> Result<Table, PerftError> {
        let (mut table, mut known) = (Table::default(), HashTable::new());
        let (hash, scratch) = (|army| FixedState::default().hash_one(army), lease.store.lease());
        let mut moves = Vec::new();
        for (place, mover) in movers {
            monitor.check()?;
            list_moves(color, mover, &mut moves);
            if !gate.is_open() {
                moves.retain(|&(.., after)| gate.admits(after));
            }
            let Table { children, armies, spans, .. } = &mut table;
            let end = u32::try_from(children.len() + moves.len());
            spans.push((place, children.len() as u32..end.or(Err(PerftError::OutOfMemory))?));
            lease.reserve(children, moves.len())?;
            lease.reserve(armies, moves.len())?;
            if known.capacity() - known.len() < moves.len() {
                // It doubles, and needs its old memory beside the new for a moment.
                let size = known.allocation_size();
                scratch.grow(2 * size - scratch.bytes().min(size))?;
                known.reserve(moves.len(), |&id: &Id| hash(armies[id as usize]));
            }
            for (set, to, after) in moves.drain(..) {
                let army = |&id: &Id| armies[id as usize];
                let id = match known.entry(hash(after), |id| army(id) == after, |id| hash(army(id)))
                {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        armies.push(after);
                        *entry.insert(armies.len() as Id - 1).get()
                    }
                };
                children.push(Child { id, set, to });
            }
        }
        Ok(table)
    }
}

/// Every move that an army could have against some enemy: its set, its square and the army after.
#[inline(always)]
pub fn list_moves(color: Color, army: Army, moves: &mut Vec<(u8, Square, Army)>) {
    let mut add = |set: usize, to, after| moves.push((set as u8, to, after));
    let (own, by_kind) = (army.occupied(), army.by_kind());
    let [pawns, .., king] = by_kind;
    let (forward, [west, east]) = (Direction::forward(color), Direction::pawn_captures(color));

    for (set, direction) in (PAWN_STEPS..).zip([forward, west, east]) {
        for to in pawns.shift(direction) - own {
            let promotes = to.rank() == Rank::Eighth.relative_to(color);
            let kinds = if promotes { &PieceKind::PROMOTIONS[..] } else { &[PieceKind::Pawn] };
            for &kind in kinds {
                add(set, to, army.after_move(kind, to.plus(-direction.step()), to));
            }
        }
    }
    let skipped = (pawns.shift(forward) - own) & Rank::Third.relative_to(color);
    for to in skipped.shift(forward) - own {
        add(DOUBLE_PUSHES, to, army.after_move(PieceKind::Pawn, to.plus(-2 * forward.step()), to));
    }
    for rook in army.castling_rooks() {
        let castling = Castling::new(king.first().expect("an army has a king"), rook);
        if !castling.must_be_empty().intersects(own) {
            add(CASTLING, rook, army.after_castling(castling));
        }
    }
    for &kind in &PieceKind::ALL[1..] {
        for from in by_kind[kind.index()] {
            for to in attacks::of(kind.of(color), from, own) - own {
                add(from.index(), to, army.after_move(kind, from, to));
            }
        }
    }
}
