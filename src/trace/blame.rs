//! Whether a wrong board after a move is the work of make or of unmake.
//!
//! That is plain if the board was right just before the move. But a trace need not have `undo`
//! lines, and an engine that tests legality by make and unmake prints no line for those moves.

use super::edge::footprint;
use super::fault::{Action, Fault, Field, Flaw, Step};
use super::node::{Node, WrongBoard};
use crate::chess::{Move, Position};
use crate::debug::{MoveKind, Part, Parts};
use crate::mailbox::{Board, Laws};

impl Node {
    /// The board has stayed wrong since the first of the pending moves, or nothing shows otherwise.
    /// Returns the faults that can be judged now.
    pub(super) fn blame_pending(&mut self) -> Vec<Fault> {
        let mut pending = std::mem::take(&mut self.below.pending).into_iter();
        let Some(WrongBoard { fault, damage, is_own, unseen_undo, is_first }) = pending.next()
        else {
            return Vec::new();
        };
        let on_trail = unseen_undo.filter(|&(_, trail)| match damage.field {
            Field::Side => true,
            Field::Pieces if is_own => (damage.squares - trail).is_empty(),
            _ => !is_own && damage.extent().intersects(trail),
        });
        let was_right = !is_first && unseen_undo.is_none() && !has_illegal_tries(&self.position);
        let either = Fault { parts: Parts::only(&[Part::Make, Part::Unmake]), ..fault.clone() };
        match on_trail {
            None if is_own || was_right => {
                let repeats = pending.filter(|it| it.is_own).map(|it| it.fault);
                return std::iter::once(fault).chain(repeats).collect();
            }
            Some(_) if is_own && damage.field != Field::Side => {
                self.below.is_in_doubt = true;
                return vec![either];
            }
            Some((step, _)) => {
                self.below.is_in_doubt = true;
                return vec![left_by(fault, Action::Left(step))];
            }
            None => {}
        }
        self.below.is_in_doubt = true;
        self.below.mystery.get_or_insert(either);
        Vec::new()
    }

    /// Damage that was there before a move comes from one that was only tried. If that is a special
    /// move, its own line shows whether it is made rightly.
    pub(super) fn solve_mystery(&mut self) -> Option<Fault> {
        let mystery = self.below.mystery.take()?;
        let Flaw::Board { damage, .. } = mystery.flaw else { return Some(mystery) };
        let position = &self.position;
        let changes = |mv: Move| footprint(position, &position.after(mv));
        let touches = |mv: Move| damage.extent().intersects(changes(mv));
        let suspects = || self.below.moves.iter().filter(|it| touches(it.0));
        let kind = suspects().map(|it| MoveKind::of(position, it.0)).max();
        let is_suspect = |mv: Move| touches(mv) && Some(MoveKind::of(position, mv)) == kind;
        let misplays = |it: &&Fault| it.route.last().1.mv().is_some_and(is_suspect);
        let made = suspects().find(|it| is_suspect(it.0) && it.1 > 0);
        match (self.below.misplayed.iter().find(misplays), made) {
            _ if kind < Some(MoveKind::Capture) => Some(mystery),
            (Some(fault), _) => Some(fault.clone()),
            (None, Some(&(mv, _))) if (damage.extent() - changes(mv)).is_empty() => {
                Some(left_by(mystery, Action::Left(Step::Move(mv))))
            }
            (None, _) => Some(mystery),
        }
    }
}

fn left_by(mut fault: Fault, cause: Action) -> Fault {
    if let Flaw::Board { action, .. } = &mut fault.flaw {
        *action = cause;
    }
    Fault { parts: Parts::only(&[Part::Unmake]), ..fault }
}

/// Whether an engine may make a move here only to find it illegal.
fn has_illegal_tries(position: &Position) -> bool {
    Board::from(position).pseudo_legal_moves(&Laws).len() > position.count_moves()
}
