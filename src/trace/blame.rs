//! Whether a wrong board after a move is the work of make or of unmake.
//!
//! That is plain if the board was right just before the move, or is right again after it. But a trace
//! need not have `undo` lines, and a test for legality may make moves that have no line at all.

use super::edge::footprint;
use super::fault::{Action, Fault, Field, Flaw};
use super::node::{Before, Node, WrongBoard};
use crate::chess::{Bitboard, Position};
use crate::debug::Part;
use crate::mailbox::{Board, Laws};

impl Node {
    /// The board has stayed wrong since the first of the pending moves, or nothing shows otherwise.
    /// With `is_seen`, an undo has shown that it has.
    pub(super) fn blame_pending(&mut self, is_seen: bool, shows_tries: bool) -> Vec<Fault> {
        let mut pending = std::mem::take(&mut self.below.pending).into_iter();
        let Some(WrongBoard { mut fault, damage, is_own, before, siblings }) = pending.next()
        else {
            return Vec::new();
        };
        let was_right =
            before == Before::Right && (shows_tries || !has_illegal_tries(&self.position));
        let left_by = match before {
            Before::Undo(step, trail) => Some(step).filter(|_| match damage.field {
                // An unmake that forgets the side does so at once.
                Field::Side => siblings == 1,
                Field::Pieces if is_own => (damage.squares - trail).is_empty(),
                _ => !is_own && damage.extent().intersects(trail),
            }),
            _ => None,
        };
        // What no move here touches was not left by one that was only tried.
        let is_made = is_own
            || (before == Before::Generation && !damage.extent().intersects(reach(&self.position)));
        if was_right || (is_made && left_by.is_none()) {
            let all =
                std::iter::once(fault).chain(pending.filter(|it| it.is_own).map(|it| it.fault));
            return all.map(|it| if is_seen && !was_right { it.in_doubt() } else { it }).collect();
        }
        self.below.is_in_doubt = true;
        let parts: &[Part] = match (left_by, &mut fault.flaw) {
            (Some(step), Flaw::Board { action, .. }) if !is_own || damage.field == Field::Side => {
                *action = Action::Left(step);
                &[Part::Unmake]
            }
            _ => suspects(before),
        };
        vec![fault.in_any(parts).in_doubt()]
    }
}

/// For damage that no line has seen arise.
pub fn suspects(before: Before) -> &'static [Part] {
    match before {
        Before::Generation => &[Part::Generator, Part::Make, Part::Unmake],
        _ => &[Part::Make, Part::Unmake],
    }
}

/// Whether an engine may make a move here only to find it illegal.
fn has_illegal_tries(position: &Position) -> bool {
    Board::from(position).pseudo_legal_moves(&Laws).len() > position.count_moves()
}

/// All that the moves of a position have to change.
fn reach(position: &Position) -> Bitboard {
    position.children().iter().fold(Bitboard::EMPTY, |all, child| all | footprint(position, child))
}
