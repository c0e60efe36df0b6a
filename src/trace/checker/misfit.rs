//! The lines that do not follow from the node above them. A sound trace never gets here.

use super::{Checker, Misplaced};
use crate::chess::Position;
use crate::chess::text::Uci;
use crate::debug::Part;
use crate::trace::blame;
use crate::trace::edge::{self, WrongCounter};
use crate::trace::fault::{Action, Damage, Fault, Field, Flaw, Step};
use crate::trace::line::{Event, Line};
use crate::trace::node::{Before, WrongBoard};
use crate::trace::snapshot::Placement;

/// The illegal moves of one node are counted up to this many.
const MAX_EXTRA: usize = 256;

impl Checker {
    #[cold]
    pub(super) fn add_counter(
        &mut self,
        number: u64,
        line: &Line,
        action: Action,
        counter: WrongCounter,
        may_be_left: bool,
    ) {
        let (damage, shown) = (Damage::in_field(counter.0), line.shown);
        let part = match action {
            Action::Make => Part::Clock,
            Action::List => Part::Generator,
            _ => Part::Unmake,
        };
        let flaw = Flaw::Board { action, damage, shown, counter: Some(counter.1) };
        let right = &self.path.nodes()[line.ply].position;
        let is_plain = [right.halfmove_clock(), right.fullmove_number()]
            [usize::from(counter.0 == Field::MoveNumber)] as i64
            == counter.1;
        let fault = Fault::new(number, self.path.route(line.ply), part, flaw);
        if may_be_left {
            return self.groups.add(fault.in_any(&[Part::Unmake, Part::Clock]).in_doubt());
        }
        self.groups.add(if is_plain || self.path.nodes()[line.ply].is_below_null {
            fault
        } else {
            fault.in_doubt()
        });
    }

    /// For a line that does not fit: whether it is this thread's, and printed in the right place.
    /// Either way, what lies below it is passed over.
    #[cold]
    pub(super) fn is_own_line(&mut self, number: u64, line: &Line) -> Result<bool, Misplaced> {
        let is_back = line.event.is_back();
        let node = &self.path.nodes()[line.ply - usize::from(!is_back)];
        self.wrong_ply = Some(line.ply + usize::from(is_back));
        if self.threads.is_stray(number, line, Some(Placement::of(&node.position))) {
            return Ok(false);
        }
        let follows = |position: &Position| match line.event {
            Event::Move(text) => text.find(position).is_some_and(|mv| {
                edge::damage(position, &position.after(mv), &line.shown).is_none()
            }),
            _ => false,
        };
        let above = line.ply.checked_sub(1).and_then(|ply| self.path.latest(ply));
        let is_search = self.depth.is_none();
        if is_back && above.is_some_and(|it| it.shown == line.shown) {
            Err(format!("an undo has the ply that it returns to, which here is {}", line.ply - 1))
        } else if self.path.latest(line.ply).is_some_and(|it| follows(&it.position)) {
            Err(format!("this move follows the one before it, so its ply is {}", line.ply + 1))
        } else if is_search && node.position.after_null_move().is_some_and(|it| follows(&it)) {
            Err("the same side moves twice; print a null move as `trace PLY null FEN`".into())
        } else {
            Ok(true)
        }
    }

    #[cold]
    pub(super) fn make_illegal(
        &mut self,
        number: u64,
        line: &Line,
        text: Uci,
    ) -> Result<(), Misplaced> {
        if !self.is_own_line(number, line)? {
            return Ok(());
        }
        self.note_depth(number, line);
        let node = self.path.at(line.ply - 1);
        node.below.before = Before::Other;
        if line.is_tried {
            return Ok(());
        }
        let is_sound = !node.below.is_in_doubt && node.below.pending.is_empty();
        if is_sound && node.below.extra.len() < MAX_EXTRA {
            if !edge::may_follow(&node.position, text, &line.shown) {
                node.below.is_in_doubt = true;
            }
            node.below.extra.push((text, number));
        }
        // No make or unmake need cope with such a move.
        node.below.spoilt.get_or_insert_default();

        node.below.children += 1;
        Ok(())
    }

    #[cold]
    pub(super) fn make_wrongly(
        &mut self,
        number: u64,
        line: &Line,
        step: Step,
        after: &Position,
        damage: Damage,
    ) -> Result<(), Misplaced> {
        if !self.is_own_line(number, line)? {
            return Ok(());
        }
        let flaw = Flaw::Board { action: Action::Make, damage, shown: line.shown, counter: None };
        let fault = Fault::new(number, self.path.route(line.ply - 1).then(step), Part::Make, flaw);
        let node = self.path.at(line.ply - 1);
        let footprint = edge::footprint(&node.position, after);
        // If the earlier damage is gone, it was never on the board that the moves are made on.
        if node
            .below
            .spoilt
            .is_some_and(|it| !it.is_empty() && !it.intersects(footprint | damage.extent()))
        {
            self.recover(line.ply - 1);
        }
        let node = self.path.at(line.ply - 1);
        let below = &mut node.below;
        if (below.spoilt.is_none() || !below.pending.is_empty()) && below.pending.len() < MAX_EXTRA
        {
            below.pending.push(WrongBoard {
                fault,
                damage,
                is_own: edge::is_own(damage, &node.position, after),
                before: below.before,
                siblings: below.children,
            });
        } else {
            below.is_in_doubt = true;
        }
        *below.spoilt.get_or_insert_default() |= damage.extent();
        below.before = Before::Undo(step, footprint);
        below.children += u64::from(!line.is_tried);
        Ok(())
    }

    /// The board is right again, so it was right all along, and each wrong one was made so.
    #[cold]
    pub(super) fn recover(&mut self, ply: usize) {
        let below = &mut self.path.at(ply).below;
        below.spoilt = None;
        below.pending.drain(..).for_each(|it| self.groups.add(it.fault));
    }

    #[cold]
    pub(super) fn come_back_wrongly(
        &mut self,
        number: u64,
        line: &Line,
        action: Action,
        damage: Damage,
    ) -> Result<(), Misplaced> {
        if !self.is_own_line(number, line)? {
            return Ok(());
        }
        self.wrong_ply = None;
        self.is_key_spoilt = true;
        if matches!(damage.field, Field::Pieces | Field::Side) {
            self.groups.spoilt_at.get_or_insert(number);
        }
        let flaw = Flaw::Board { action, damage, shown: line.shown, counter: None };
        let fault = Fault::new(number, self.path.route(line.ply), Part::Unmake, flaw);
        let node = self.path.at(line.ply);
        let mut faults = node.blame_pending(true, self.shows_tries || self.shows_illegal_undos);
        let before = std::mem::replace(&mut node.below.before, Before::Other);
        faults.extend(node.below.spoilt.is_none().then(|| match action {
            Action::List => fault.in_any(&[Part::Generator]),
            Action::Undo(None) => fault.in_any(blame::suspects(before)).in_doubt(),
            _ => fault,
        }));
        node.below.is_in_doubt = true;
        *node.below.spoilt.get_or_insert_default() |= damage.extent();
        faults.into_iter().for_each(|it| self.groups.add(it));
        Ok(())
    }
}
