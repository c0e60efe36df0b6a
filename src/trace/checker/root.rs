//! The line that begins a tree.

use super::{Checker, Misplaced, Sent};
use crate::chess::Position;
use crate::debug::Part;
use crate::trace::coverage::Unchecked;
use crate::trace::edge::{self};
use crate::trace::fault::{Action, Damage, Fault, Flaw, Route, Step};
use crate::trace::line::Line;
use crate::trace::snapshot::Snapshot;

impl Checker {
    pub(super) fn begin_tree(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        if line.ply != 0 {
            return Err(format!("the ply of a root is 0, not {}", line.ply));
        }
        let is_same = self.path.nodes().first().is_some_and(|it| it.shown == line.shown);
        self.has_twin = is_same && line.depth == self.depth && !self.unfinished().is_empty();
        self.end_tree(!self.has_twin);
        self.coverage.trees += 1;
        (self.depth, self.leaves, self.wrong_ply) = (line.depth, 0, Some(0));
        let Some(position) = self.root(number, line)? else { return Ok(()) };
        self.wrong_ply = None;
        self.coverage.set(Unchecked::Lists, self.depth.is_some_and(|it| it > 0));

        self.enter(number, line, Step::Root, position);
        Ok(())
    }

    /// The position of a root line, unless that is wrong.
    pub(super) fn root(&mut self, number: u64, line: &Line) -> Result<Option<Position>, Misplaced> {
        let shown = line.shown;
        let bare = Snapshot { halfmove_clock: None, fullmove_number: None, ..shown };
        let (mut right, mut counter) = (None, None);
        if let Some(Sent { position, has_counters, depth, .. }) = &self.sent {
            // A divide may call a perft that prints a root of its own for each move.
            let is_it = |it: &Position| edge::damage(position, it, &shown).is_none();
            right = position.children().into_iter().find(is_it);
            if right.is_none() {
                let counters = [position.halfmove_clock(), position.fullmove_number()];
                counter =
                    edge::counters_of(counters.map(|it| has_counters.then_some(it.into())), &shown);
                self.depth = depth.unwrap_or(self.depth);
                self.coverage.set(Unchecked::Root, true);
                right = Some(position.clone());
            }
        }
        let action = Action::Read { was_sent: right.is_some() };
        let read = |it: Snapshot| Position::from_fen(&it.to_string());
        let right = right.map_or_else(|| read(shown).or(read(bare)), Ok);
        let right = right.map_err(|error| format!("the root is no position: {error}"))?;
        let damage = edge::damage(&right, &right, &shown);
        let counter = counter.filter(|_| damage.is_none());
        if let Some(damage) = damage.or(counter.map(|it| Damage::in_field(it.0))) {
            let flaw = Flaw::Board { action, damage, shown, counter: counter.map(|it| it.1) };
            let has_moves = self.sent.as_ref().is_some_and(|it| it.has_moves);
            let fault = Fault::new(number, Route::to_root(&right), Part::FenReader, flaw);
            self.groups.add(if has_moves {
                fault.in_any(&[Part::Make, Part::MoveReader])
            } else if self.sent.is_none() && self.depth.is_none() {
                // The moves of a game lead to the root of a search, and they have no lines.
                fault.in_any(&[Part::FenReader, Part::Make]).in_doubt()
            } else {
                fault
            });
        }
        let is_dropped = shown.en_passant.is_none();
        Ok(damage.is_none().then(|| if is_dropped { right.with_legal_en_passant() } else { right }))
    }
}
