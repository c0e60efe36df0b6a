//! Follows a trace down and up its trees, and judges each line by the one above it.
//!
//! Below a wrong board or an illegal move nothing is judged, and nothing beside it until the engine
//! has shown a right board again. So what follows from a fault is not blamed.

mod leave;
mod misfit;
mod root;

use super::coverage::{Coverage, Unchecked};
use super::edge::{self};
use super::fault::{Action, Damage, Fault, Field, Flaw, KeyFlaw, Step};
use super::groups::Groups;
use super::keys::Keys;
use super::line::{Event, Line, List};
use super::node::{Before, Node, Path};
use super::snapshot::Snapshot;
use super::threads::Threads;
use crate::chess::text::Uci;
use crate::chess::{Move, Position};
use crate::debug::Part;
use foldhash::HashSet;

/// A line that does not belong where it stands, and why.
pub type Misplaced = String;

/// What we have asked an engine for.
pub struct Sent {
    pub position: Position,
    /// Whether moves lead to it.
    pub has_moves: bool,
    pub has_counters: bool,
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
    /// Whether moves of this tree have been made on a wrong board, which leaves every later key wrong.
    is_key_spoilt: bool,
    /// Whether the engine has lines for the moves that it only tries, or for taking illegal ones back.
    shows_tries: bool,
    shows_illegal_undos: bool,
    subtrees: HashSet<(u64, usize)>,
}

impl Default for Checker {
    fn default() -> Checker {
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
            is_key_spoilt: false,
            shows_tries: false,
            shows_illegal_undos: false,
            subtrees: HashSet::default(),
        }
    }
}

impl Checker {
    #[inline]
    pub fn take(&mut self, number: u64, line: &Line) -> Result<(), Misplaced> {
        let is_back = line.event.is_back();
        self.coverage.nodes += u64::from(!is_back);
        self.leaves += u64::from(!is_back && !line.is_tried && self.depth == Some(line.ply));
        self.coverage.note_fields(line);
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
        for (at, &(mv, _)) in moves.iter().enumerate() {
            if !edge::may_mean(text, mv) {
                continue;
            }
            let after = node.position.after(mv);
            let damage = edge::damage(&node.position, &after, &line.shown);
            let is_named = text.promotion == mv.promotion();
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
        let was_seen = node.below.before.step().is_none();
        let is_spoilt = node.below.spoilt.is_some();
        node.below.before = Before::Undo(step, footprint);
        node.below.children += u64::from(!line.is_tried);
        if node.below.spoilt.is_some_and(|it| !it.intersects(footprint)) {
            self.recover(ply);
        }
        self.keys.drops_en_passant |= line.shown.en_passant != after.en_passant();
        self.is_key_spoilt |= is_spoilt && self.path.at(ply).below.spoilt.is_some();
        // With no line for the last undo, it may have left the counters of a node below.
        let fits = |it: &Node| {
            let left = match counter {
                Some((Field::Clock, _)) => Snapshot { fullmove_number: None, ..it.shown },
                _ => Snapshot { halfmove_clock: None, ..it.shown },
            };
            edge::counters_after(step, &after, &left, &line.shown, is_below_null).is_none()
        };
        let is_left = counter.is_some() && !was_seen && self.path.left_below(ply).iter().any(fits);
        self.enter(number, line, step, after);
        if let Some(counter) = counter.filter(|_| was_seen || !is_spoilt) {
            self.add_counter(number, line, Action::Make, counter, is_left);
        }
        Ok(())
    }

    #[inline]
    fn note_depth(&mut self, number: u64, line: &Line) {
        match self.depth.filter(|_| !line.is_tried) {
            Some(depth) if line.ply == depth => {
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
        self.keys.visit(
            number,
            line.ply,
            step,
            &position,
            line.key.filter(|_| !self.is_key_spoilt),
        );
        self.path.push(number, line, step, position);
        self.judge_fields(number, line);
    }

    #[inline]
    fn judge_fields(&mut self, number: u64, line: &Line) {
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
        let key = node.key.zip(line.key).filter(|(was, is)| was != is && !self.is_key_spoilt);
        (node.shown, node.key) = (shown, line.key.or(node.key));
        if was_spoilt {
            self.recover(ply);
        } else if let Some(counter) = edge::counters_of(earlier, &shown) {
            self.add_counter(number, line, action, counter, false);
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
}
