//! Follows a trace down and up its trees, and judges each line by the one above it.
//!
//! Below a wrong board or an illegal move nothing is judged, and nothing beside it until the engine
//! has shown a right board again. So what follows from a fault is not blamed.

use super::blame;
use super::coverage::{Coverage, Unchecked};
use super::edge::{self, WrongCounter};
use super::fault::{Action, Damage, Fault, Field, Flaw, KeyFlaw, Route, Step};
use super::groups::Groups;
use super::keys::Keys;
use super::line::{Event, Line, List};
use super::node::{Before, Path, WrongBoard};
use super::snapshot::{Placement, Snapshot};
use super::threads::Threads;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, Position};
use crate::debug::{Differences, Part};
use foldhash::HashSet;

/// So many subtrees are remembered, to tell a hit in the engine's hash table from a missing list.
const MAX_SUBTREES: usize = 900_000;
/// The illegal moves of one node are counted up to this many.
const MAX_EXTRA: usize = 256;

/// A line that does not belong where it stands, and why.
pub type Misplaced = String;

/// What we have asked an engine for.
pub struct Sent {
    pub position: Position,
    /// Whether moves lead to it.
    pub has_moves: bool,
    /// The depth to which every move must be there, in place of the one that the root gives.
    pub depth: Option<Option<usize>>,
}

pub struct Checker {
    pub path: Path,
    pub groups: Groups,
    pub coverage: Coverage,
    pub keys: Keys,
    pub threads: Threads,
    pub sent: Option<Sent>,
    /// That of the present tree, if no move may be left out of it.
    pub depth: Option<usize>,
    /// The moves of its last ply so far.
    pub leaves: u64,
    /// The ply of a wrong node, below which the present line lies.
    pub wrong_ply: Option<usize>,
    /// Whether the same root began before this tree, and had not ended.
    has_twin: bool,
    /// Whether the engine has lines for the moves that it only tries, or for taking illegal ones back.
    shows_tries: bool,
    shows_illegal_undos: bool,
    subtrees: HashSet<(u64, usize)>,
}

impl Checker {
    pub fn new() -> Checker {
        Checker {
            path: Path::default(),
            groups: Groups::default(),
            coverage: Coverage::new(),
            keys: Keys::default(),
            threads: Threads::new(),
            sent: None,
            depth: None,
            leaves: 0,
            wrong_ply: None,
            has_twin: false,
            shows_tries: false,
            shows_illegal_undos: false,
            subtrees: HashSet::default(),
        }
    }

    #[inline]
    pub fn take(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        let is_back = line.event.is_back();
        self.coverage.nodes += u64::from(!is_back);
        let outcome = match line.event {
            Event::Root => self.begin_tree(number, line),
            _ if line.ply == 0 && !is_back => {
                Err("the ply after the first move is 1, not 0".into())
            }
            _ if self.wrong_ply.is_some_and(|ply| line.ply + usize::from(is_back) > ply) => {
                self.coverage.skipped += u64::from(!is_back);
                Ok(())
            }
            _ => self.follow(number, line),
        };
        if !is_back {
            self.threads.note(line);
        }
        outcome
    }

    fn begin_tree(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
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

        self.enter(number, line, Step::Root, position);
        Ok(())
    }

    /// The position of a root line, unless that is wrong.
    fn root(&mut self, number: u64, line: &Line) -> Result<Option<Position>, Misplaced> {
        let shown = line.shown;
        let bare = Snapshot { halfmove_clock: None, fullmove_number: None, ..shown };
        let (mut right, mut counter) = (None, None);
        if let Some(Sent { position, depth, .. }) = &self.sent {
            // A divide may call a perft that prints a root of its own for each move.
            let is_it = |it: &Position| edge::damage(position, it, &shown).is_none();
            right = position.children().into_iter().find(is_it);
            if right.is_none() {
                let counters = [position.halfmove_clock(), position.fullmove_number()];
                counter = edge::counters_of(counters.map(|it| Some(it.into())), &shown);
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
            } else {
                fault
            });
        }
        let is_dropped = shown.en_passant.is_none();
        Ok(damage.is_none().then(|| if is_dropped { right.with_legal_en_passant() } else { right }))
    }

    #[inline]
    fn follow(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        let ply = if line.event.is_back() { line.ply } else { line.ply - 1 };
        let Some(last) = self.path.nodes().len().checked_sub(1) else {
            return Err("no line like `trace 0 root FEN` comes before it".into());
        };
        self.wrong_ply = None;
        if ply > last {
            self.wrong_ply = Some(last + 1);
            return match self.threads.is_stray(number, line, None) {
                true => Ok(()),
                false => Err(format!(
                    "it needs a node at ply {ply}, but the last is at ply {last}; print every move and null move, and count plies up from the root"
                )),
            };
        }
        (ply..last).for_each(|_| self.leave(true));
        self.shows_tries |= line.is_tried;
        let node = self.path.at(ply);
        node.open();
        if line.is_tried && node.below.before == Before::Generation {
            node.below.before = Before::Right;
        }
        match line.event {
            Event::Move(text) => self.make(number, line, text),
            Event::Null => self.pass(number, line),
            _ => self.come_back(number, line),
        }
    }

    #[inline]
    fn make(&mut self, number: u64, line: &Line, text: Uci) -> Result<(), Misplaced> {
        let node = self.path.at(line.ply - 1);
        let (mut meant, moves) = (None::<(usize, Position, Option<Damage>)>, &node.below.moves);
        // Where the text could be several moves, the board says which it is.
        for at in 0..moves.len() {
            if !edge::may_mean(text, moves[at].0) {
                continue;
            }
            let after = node.position.after(moves[at].0);
            let damage = edge::damage(&node.position, &after, &line.shown);
            let is_named = text.promotion == moves[at].0.promotion();
            if damage.is_none() || (is_named && meant.is_none()) {
                meant = Some((at, after, damage));
            }
            if damage.is_none() {
                break;
            }
        }
        let Some((at, after, damage)) = meant else { return self.make_illegal(number, line, text) };
        let (mv, times) = &mut node.below.moves[at];
        *times = times.saturating_add((!line.is_tried).into());
        let mv: Move = *mv;
        if *times > 1 && self.has_twin {
            self.threads.add_stray(number);
        }
        self.coverage.note_move(&node.position, mv, &after, damage.is_none());
        self.descend(number, line, Step::Move(mv), after, damage)
    }

    fn pass(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        if self.depth.is_some() {
            return Err(
                "perft makes no null move; for a search, leave `depth=` out of the root".into()
            );
        }
        self.coverage.set(Unchecked::NullMove, true);
        let position = &self.path.at(line.ply - 1).position;
        if let Some(after) = position.after_null_move() {
            let damage = edge::damage(position, &after, &line.shown);
            return self.descend(number, line, Step::Null, after, damage);
        }
        if self.is_own_line(number, line)? {
            let route = self.path.route(line.ply - 1);
            self.groups.add(Fault::new(number, route, Part::CheckFlag, Flaw::NullMoveInCheck));
            self.path.at(line.ply - 1).below.spoilt.get_or_insert_default();
        }
        Ok(())
    }

    #[inline]
    fn descend(
        &mut self,
        number: u64,
        line: &Line,
        step: Step,
        after: Position,
        damage: Option<Damage>,
    ) -> Result<(), Misplaced> {
        self.note_depth(number, line);
        if let Some(damage) = damage {
            return self.make_wrongly(number, line, step, &after, damage);
        }
        let ply = line.ply - 1;
        let node = self.path.at(ply);
        let (footprint, earlier) = (edge::footprint(&node.position, &after), node.shown);
        let is_below_null = node.is_below_null || step == Step::Null;
        let counter = edge::counters_after(step, &after, &earlier, &line.shown, is_below_null);
        // Without a line for the last undo, it may be that which has changed a counter.
        let was_seen = node.below.before.step().is_none();
        let is_spoilt = node.below.spoilt.is_some();
        node.below.before = Before::Undo(step, footprint);
        node.below.children += u64::from(!line.is_tried);
        if node.below.spoilt.is_some_and(|it| !it.intersects(footprint)) {
            self.recover(ply);
        }
        self.keys.drops_en_passant |= line.shown.en_passant != after.en_passant();
        self.enter(number, line, step, after);
        if let Some(counter) = counter.filter(|_| was_seen || !is_spoilt) {
            self.add_counter(number, line, Action::Make, counter);
        }
        Ok(())
    }

    #[inline]
    fn note_depth(&mut self, number: u64, line: &Line) {
        match self.depth.filter(|_| !line.is_tried) {
            Some(depth) if line.ply == depth => {
                self.leaves += 1;
                self.coverage.makes_last_ply[usize::from(depth > 1)] = true;
            }
            Some(depth) if line.ply > depth => {
                let route = self.path.route(line.ply - 1);
                self.groups.add(Fault::new(number, route, Part::Loop, Flaw::TooDeep(depth)));
                self.depth = None;
            }
            _ => {}
        }
    }

    /// Goes to a node whose board is right, and judges what the line says about it.
    #[inline]
    fn enter(&mut self, number: u64, line: &Line, step: Step, position: Position) {
        if self.keys.is_full() {
            self.keys.flush(&mut self.groups);
        }
        self.keys.visit(number, line.ply, step, &position, line.key);
        self.path.push(number, line, step, position);
        self.judge_fields(number, line);
    }

    #[inline]
    fn judge_fields(&mut self, number: u64, line: &Line) {
        self.coverage.note_fields(line);
        if line.check.is_some() || line.extras.is_some() {
            self.judge_flag_and_lists(number, line);
        }
    }

    fn judge_flag_and_lists(&mut self, number: u64, line: &Line) {
        let position = &self.path.nodes()[line.ply].position;
        let mut add = |part, flaw| {
            self.groups.add(Fault::new(number, self.path.route(line.ply), part, flaw));
        };
        if line.check.is_some_and(|flag| flag != position.is_check()) {
            add(Part::CheckFlag, Flaw::CheckFlag);
        }
        for list in List::FIELDS.into_iter().filter(|&it| line.list(it).is_some()) {
            let differences = self.coverage.habits.compare(list, line, position);
            if !differences.is_empty() {
                let part =
                    if list == List::Accepted { Part::Validation } else { Part::PartialList };
                add(
                    part,
                    Flaw::Moves { list, differences, whole: None, is_search: self.depth.is_none() },
                );
            }
        }
    }

    #[cold]
    fn add_counter(&mut self, number: u64, line: &Line, action: Action, counter: WrongCounter) {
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
        self.groups.add(if is_plain || self.path.nodes()[line.ply].is_below_null {
            fault
        } else {
            fault.in_doubt()
        });
    }

    /// For a line that does not fit: whether it is this thread's, and printed in the right place.
    /// Either way, what lies below it is passed over.
    #[cold]
    fn is_own_line(&mut self, number: u64, line: &Line) -> Result<bool, Misplaced> {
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
    fn make_illegal(&mut self, number: u64, line: &Line, text: Uci) -> Result<(), Misplaced> {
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
    fn make_wrongly(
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
    fn recover(&mut self, ply: usize) {
        let below = &mut self.path.at(ply).below;
        below.spoilt = None;
        below.pending.drain(..).for_each(|it| self.groups.add(it.fault));
    }

    #[inline]
    fn come_back(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        let (ply, shown) = (line.ply, line.shown);
        self.coverage.set(Unchecked::Undo, line.event == Event::Undo);
        let node = self.path.at(ply);
        let (before, was_spoilt) = (node.below.before, node.below.spoilt.is_some());
        let step = before.step();
        let action = if line.event == Event::Listed && step.is_none() {
            Action::List
        } else {
            Action::Undo(step)
        };
        if let Some(damage) = edge::damage(&node.position, &node.position, &shown) {
            return self.come_back_wrongly(number, line, action, damage);
        }
        node.below.before = Before::Right;
        self.shows_illegal_undos |= action == Action::Undo(None) && !was_spoilt;
        let earlier = [node.shown.halfmove_clock, node.shown.fullmove_number];
        let key = node.key.zip(line.key).filter(|(was, is)| was != is);
        (node.shown, node.key) = (shown, line.key.or(node.key));
        if was_spoilt {
            self.recover(ply);
        } else if let Some(counter) = edge::counters_of(earlier, &shown) {
            self.add_counter(number, line, action, counter);
        }
        if let Some((was, is)) = key {
            self.keys.replace(number, ply, is);
            let flaw = Flaw::Key(is, KeyFlaw::NotRestored(step, was));
            let fault =
                (!was_spoilt).then(|| Fault::new(number, self.path.route(ply), Part::Key, flaw));
            fault.into_iter().for_each(|it| self.groups.add(it));
        }
        self.judge_fields(number, line);
        Ok(())
    }

    #[cold]
    fn come_back_wrongly(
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

    /// Leaves the deepest node. `is_whole` unless the trace breaks off inside it.
    #[inline]
    fn leave(&mut self, is_whole: bool) {
        let ply = self.path.nodes().len() - 1;
        let is_whole = is_whole && !self.path.at(ply).is_tried;
        let left = self.depth.filter(|_| is_whole).map_or(0, |depth| depth.saturating_sub(ply));
        if self.path.at(ply).is_open || left > 0 {
            self.judge_list(ply, left);
        }
        self.path.pop();
    }

    /// `left` is the depth to which all its moves must have been made.
    fn judge_list(&mut self, ply: usize, left: usize) {
        let node = self.path.at(ply);
        node.open();
        let faults = node.blame_pending(false, self.shows_tries || self.shows_illegal_undos);
        faults.into_iter().for_each(|it| self.groups.add(it));
        let (spoilt, deeper) = (node.below.spoilt, node.below.before.trail());
        if let Some(above) = ply.checked_sub(1).map(|ply| &mut self.path.at(ply).below) {
            if let Before::Undo(_, trail) = &mut above.before {
                *trail |= deeper;
            }
            above.spoilt =
                spoilt.map(|it| it | above.spoilt.unwrap_or(Bitboard::EMPTY)).or(above.spoilt);
        }
        let node = &self.path.nodes()[ply];
        let (below, subtree) = (&node.below, (node.position.repetition_key(), left));
        let is_whole = left > 0 && !below.is_in_doubt;
        if is_whole && below.children == 0 && !below.moves.is_empty() {
            if !self.subtrees.contains(&subtree) && self.subtrees.len() < MAX_SUBTREES {
                let flaw = Flaw::NoMoves { is_last_ply: left == 1 };
                self.groups.add(Fault::new(node.line, self.path.route(ply), Part::Generator, flaw));
            }
            return;
        }
        let mut differences = node.differences();
        if is_whole {
            self.coverage.lists[node.position.side_to_move().index()] += 1;
            self.subtrees.extend((self.subtrees.len() < MAX_SUBTREES).then_some(subtree));
        } else {
            differences = Differences { extra: differences.extra, ..Differences::default() };
        }
        if !differences.is_empty() {
            let whole = is_whole.then(|| differences.clone());
            let line = below.extra.first().map_or(node.line, |it| it.1);
            let flaw = Flaw::Moves {
                list: List::Legal,
                differences,
                whole,
                is_search: self.depth.is_none(),
            };
            self.groups.add(Fault::new(line, self.path.route(ply), Part::Generator, flaw));
        } else if is_whole {
            self.coverage.note_right_list(&node.position);
        }
    }

    /// The nodes of the present path that still lack moves: the ply of each, and how many.
    pub fn unfinished(&self) -> Vec<(usize, usize)> {
        let inner = self.path.nodes().iter().take(self.depth.unwrap_or(0));
        let lacking = inner.map(|node| match node.is_open {
            true => node.differences().missing.len(),
            false => node.position.count_moves(),
        });
        lacking.enumerate().filter(|it| it.1 > 0).collect()
    }

    /// `is_whole` unless the trace breaks off.
    pub fn end_tree(&mut self, is_whole: bool) {
        (0..self.path.nodes().len()).for_each(|_| self.leave(is_whole));
        (self.wrong_ply, self.groups.spoilt_at) = (None, None);
    }
}
