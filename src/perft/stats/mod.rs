//! What kinds of move the last ply holds, in the columns of the Chess Programming Wiki.

mod bitboards;
mod mailbox;
mod named;

pub use bitboards::{bulk, make};
#[cfg(feature = "workshop")]
pub use mailbox::add_made_move;
pub use mailbox::{OnMailbox, add_move as add_mailbox_move};
pub use named::PerftStats;

use crate::chess::{Move, Position};
use crate::count::Tally;
use bytemuck::{Pod, Zeroable};
use std::ops::{Index, IndexMut};

/// One column of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// All moves.
    Nodes,
    /// Captures, en passant included.
    Captures,
    /// Captures en passant.
    EnPassant,
    /// Castling moves.
    Castles,
    /// Promotions.
    Promotions,
    /// Checks, mates included.
    Checks,
    /// Single checks by a piece that has not moved, mates left out.
    DiscoveredChecks,
    /// Checks by two pieces, mates left out.
    DoubleChecks,
    /// Mates.
    Checkmates,
}

use Column::*;

impl Column {
    /// In the order of the table.
    pub const ALL: [Column; 9] = [
        Nodes,
        Captures,
        EnPassant,
        Castles,
        Promotions,
        Checks,
        DiscoveredChecks,
        DoubleChecks,
        Checkmates,
    ];
}

/// A count for each [`Column`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Stats([u128; 9]);

impl Index<Column> for Stats {
    type Output = u128;

    fn index(&self, column: Column) -> &u128 {
        &self.0[column as usize]
    }
}

impl IndexMut<Column> for Stats {
    fn index_mut(&mut self, column: Column) -> &mut u128 {
        &mut self.0[column as usize]
    }
}

impl Tally for Stats {
    fn checked_add(mut self, other: Stats) -> Option<Stats> {
        for column in Column::ALL {
            self[column] = self[column].checked_add(other[column])?;
        }
        Some(self)
    }
}

impl Stats {
    /// The root alone, which no move leads to.
    fn root() -> Stats {
        let mut stats = Stats::default();
        stats[Nodes] = 1;
        stats
    }

    fn add_if(&mut self, column: Column, condition: bool) {
        self[column] += u128::from(condition);
    }

    /// Enters a move that leaves this many checkers, of which `unmoved` stood there before.
    fn add_check(&mut self, checkers: usize, unmoved: usize, is_mate: impl FnOnce() -> bool) {
        if checkers > 0 {
            let is_mate = is_mate();
            self[Checks] += 1;
            self.add_if(Checkmates, is_mate);
            self.add_if(DiscoveredChecks, !is_mate && checkers == 1 && unmoved == 1);
            self.add_if(DoubleChecks, !is_mate && checkers > 1);
        }
    }

    /// Makes a move and enters it.
    pub(super) fn add_move(&mut self, position: &Position, mv: Move) {
        self[Nodes] += 1;
        self.add_if(Captures, position.captured_by(mv).is_some());
        self.add_if(EnPassant, mv.is_en_passant());
        self.add_if(Castles, mv.castling().is_some());
        self.add_if(Promotions, mv.promotion().is_some());
        let after = position.after(mv);
        let checkers = after.checkers();
        let moved = mv.castling().map_or(mv.target, |castling| castling.rook_to);
        self.add_check(checkers.len(), (checkers - moved).len(), || after.count_moves() == 0);
    }
}
