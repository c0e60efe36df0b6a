//! Gathers the lines that belong to one count into an observation.

use super::divide::Divide;
use super::label::Label;
use super::observation::{Doubt, Observation, Reading};
use super::root::Root;
use super::row::Row;
use super::truth::{Truth, ratio};
use crate::chess::Position;
use crate::perft::stats::Column;
use crate::text::output::Line;
use std::cell::OnceCell;
use std::ops::Range;

/// Far above any divide.
const MAX_MOVES: usize = 1000;

/// The count that is being gathered.
#[derive(Default)]
struct Draft {
    depth: Option<u32>,
    total: Option<i128>,
    moves: Vec<Line>,
    /// Where each of those stands in the text.
    places: Vec<usize>,
    statistics: Vec<(Column, i128)>,
    lines: Option<Range<usize>>,
    /// The last line among or beside the moves that has a number and may be one more of them.
    stray: Option<usize>,
    /// The depth and the sum of the moves so far.
    so_far: OnceCell<Option<(u32, i128)>>,
}

pub struct Gatherer<'a> {
    pub root: Root,
    pub position: Position,
    pub reading: Reading,
    truth: &'a Truth<'a>,
    draft: Draft,
}

impl Draft {
    fn take_line(&mut self, at: usize) {
        self.lines = Some(self.lines.as_ref().map_or(at, |lines| lines.start)..at + 1);
    }
}

impl<'a> Gatherer<'a> {
    pub fn new(root: &Root, truth: &'a Truth<'a>) -> Gatherer<'a> {
        let (reading, draft) = (Reading::default(), Draft::default());
        Gatherer { root: root.clone(), position: root.position(), reading, truth, draft }
    }

    pub fn doubt(&mut self, line: usize, reason: String) {
        self.reading.doubts.push(Doubt { line, reason });
    }

    pub fn move_to(&mut self, root: Root) {
        self.finish_count();
        (self.position, self.root) = (root.position(), root);
    }

    /// The lines with moves so far.
    pub fn moves(&self) -> &[Line] {
        &self.draft.moves
    }

    /// Notes a line of whose numbers nothing was made.
    pub fn leave_out(&mut self, at: usize) {
        self.reading.left_out.push(at);
        self.draft.stray = Some(at);
    }

    pub fn add_moves(&mut self, at: usize, last: usize, line: Line) {
        // Other lines may part the entries of one divide, but not if the moves then start again.
        let follows_gap = self.draft.lines.as_ref().is_some_and(|lines| lines.end < at);
        let first = line.entries[0].mv;
        let earlier = &self.draft.moves[..self.draft.moves.len().saturating_sub(1)];
        let starts_again = earlier.iter().take(3).any(|it| it.entries[0].mv == first)
            || first.0.is_some_and(|mv| {
                self.position.by_color(!self.position.side_to_move()).contains(mv.from)
            });
        if self.draft.total.is_some()
            || (follows_gap && starts_again && !self.draft.moves.is_empty())
        {
            self.finish_count();
        }
        if self.draft.moves.is_empty() {
            self.draft.stray = self.draft.stray.filter(|&stray| stray + 1 == at);
        }
        if self.draft.moves.iter().chain([&line]).map(|it| it.entries.len()).sum::<usize>()
            > MAX_MOVES
        {
            return self.doubt(at, format!("is past the limit of {MAX_MOVES} moves in one divide"));
        }
        self.draft.moves.push(line);
        self.draft.places.push(at);
        self.draft.so_far.take();
        self.draft.take_line(at);
        self.draft.take_line(last);
    }

    /// Whether anything was made of it.
    pub fn add_row(&mut self, at: usize, row: Row) -> bool {
        let total = match row.count(&self.position, self.truth) {
            Ok(count) => {
                count.filter(|&(label, count)| self.is_total(&row, label, count)).map(|it| it.1)
            }
            Err(reason) => {
                self.doubt(at, reason);
                return true;
            }
        };
        let draft = &self.draft;
        let has_content = draft.lines.is_some();
        let is_divide_of = |depth| {
            let fits =
                |(own, sum): (u32, i128)| own.abs_diff(depth) <= u32::from(total == Some(sum));
            draft.total.is_none() && total.is_some() && self.divide_so_far().is_some_and(fits)
        };
        let is_other_depth = row.depth.is_some_and(|depth| match draft.depth {
            Some(known) => known != depth,
            // A depth may follow its count.
            None if total.is_none() && draft.moves.is_empty() => draft
                .total
                .is_none_or(|it| self.truth.nearest_depth(&self.position, it as f64) != depth),
            None => !is_divide_of(depth),
        });
        // Right below the moves, `castles Perft 2: 43` may be one more.
        let follows_moves =
            draft.places.last().is_some_and(|&last| last + 1 == at) && draft.total.is_none();
        if follows_moves && is_other_depth && total.is_some() && self.divide_so_far().is_some() {
            return false;
        }
        let repeats =
            row.statistics.iter().any(|new| draft.statistics.iter().any(|it| it.0 == new.0));
        if has_content
            && (is_other_depth
                || repeats
                || total.is_some_and(|it| draft.total.is_some_and(|old| old != it)))
        {
            self.finish_count();
        }
        let draft = &mut self.draft;
        if total.is_some() || !row.statistics.is_empty() {
            draft.take_line(at);
        }
        // Below a divide with no total, `castles: 1` may be a move.
        if draft.total.or(total).is_none() && !row.statistics.is_empty() {
            draft.stray = Some(at);
        }
        (draft.depth, draft.total) = (row.depth.or(draft.depth), total.or(draft.total));
        draft.statistics.extend(&row.statistics);
        row.depth.is_some() || total.is_some() || !row.statistics.is_empty()
    }

    /// A number with no depth on its line and no word like `nodes` has to be near a count that is due.
    fn is_total(&self, row: &Row, label: Label, count: i128) -> bool {
        let truth = self.truth;
        let off_by = |depth| ratio(truth.size(&self.position, depth), count as f64);
        let (draft, nearest) = (&self.draft, truth.nearest_depth(&self.position, count as f64));
        let is_awaited = draft.total.is_none();
        match label {
            Label::Count | Label::Leaves => {
                row.depth.is_some() || is_awaited || off_by(nearest) < 1.5
            }
            Label::Bare if row.depth.is_some() => true,
            _ if row.depth.is_some() => row.depth.is_some_and(|depth| off_by(depth) < 2.0),
            _ if row.expected.is_some_and(|it| ratio(it as f64, count as f64) < 3.0) => true,
            _ if is_awaited && self.divide_so_far().is_some() => self
                .divide_so_far()
                .is_some_and(|(depth, sum)| count == sum || (count > sum && off_by(depth) < 1.2)),
            _ if count >= 1000
                && off_by(nearest) < 1.2
                && (is_awaited || self.divide_so_far().is_none()) =>
            {
                true
            }
            Label::Bare if is_awaited => {
                draft.depth.is_some_and(|it| off_by(it) < 40.0) || off_by(nearest) < 1.5
            }
            Label::Bare => {
                draft.moves.is_empty()
                    && off_by(nearest) < 1.5
                    && draft.total.is_some_and(|it| count > 2 * it)
            }
            _ => false,
        }
    }

    fn divide(&self, total: Option<i128>) -> Divide<'_> {
        let Draft { moves, depth, .. } = &self.draft;
        Divide { root: &self.root, lines: moves, depth: *depth, total, truth: self.truth }
    }

    fn divide_so_far(&self) -> Option<(u32, i128)> {
        let read = || self.divide(None).read().ok()?.map(|(it, _)| (it.depth, it.sum()));
        *self.draft.so_far.get_or_init(read)
    }

    pub fn finish_count(&mut self) {
        let Some(mut lines) = self.draft.lines.clone() else { return };
        let Draft { moves, total, .. } = &self.draft;
        // Two divides may stand side by side.
        if moves.len() > 3
            && 4 * moves.iter().filter(|it| it.entries.len() == 2).count() > 3 * moves.len()
            && total.is_none_or(|it| it > 2 * moves.len() as i128)
            && moves.iter().all(Line::is_move)
        {
            let whole = std::mem::take(&mut self.draft);
            for side in 0..2 {
                let moves = whole.moves.iter().filter_map(|line| line.with_entry(side)).collect();
                self.draft = Draft {
                    moves,
                    depth: whole.depth,
                    lines: whole.lines.clone(),
                    ..Draft::default()
                };
                self.finish_count();
            }
            return;
        }
        let read = if moves.is_empty() { Ok(None) } else { self.divide(*total).read() };
        let Draft { depth, total, moves, statistics, stray, places, .. } =
            std::mem::take(&mut self.draft);
        let truth = self.truth;
        let observation = match read {
            Err(reason) => return self.doubt(lines.start, reason),
            Ok(Some((observation, lost))) => {
                let is_right = total
                    .is_some_and(|it| it as f64 == truth.size(&self.position, observation.depth));
                let is_proven = is_right || total == Some(observation.sum());
                let lacks_move = self
                    .position
                    .legal_moves()
                    .into_iter()
                    .any(|mv| observation.place_of(mv.into()) == usize::MAX);
                let lost = lost.map(|at| {
                    (
                        places.get(at).map_or(lines.start, |&it| it),
                        "has a move that is not clear, or not its count",
                    )
                });
                let stray = stray
                    .filter(|_| lacks_move)
                    .map(|at| (at, "may be a move that was not understood"));
                if let Some((at, what)) = lost.or(stray).filter(|_| !is_proven) {
                    lines.end = lines.end.max(at + 1);
                    self.doubt(at, format!("{what}; give each move one line, like `e1g1: 43`"));
                }
                observation
            }
            Ok(None) => {
                let inferred = total.map(|total| truth.nearest_depth(&self.position, total as f64));
                let Some(known) =
                    depth.or(inferred).filter(|_| total.is_some() || !statistics.is_empty())
                else {
                    // A test's message may repeat a column of the count before it.
                    let is_repeat = |it: &Root| {
                        self.reading
                            .observations
                            .last()
                            .is_some_and(|last| !last.statistics.is_empty() && last.root == *it)
                    };
                    if moves.is_empty() && !is_repeat(&self.root) {
                        self.doubt(
                            lines.start,
                            "has statistics, but no depth and no nodes".to_owned(),
                        );
                    }
                    return self.reading.left_out.extend(lines);
                };
                Observation {
                    total,
                    is_depth_inferred: depth.is_none(),
                    ..Observation::at(self.root.clone(), known)
                }
            }
        };
        self.reading.observations.push(Observation { statistics, lines, ..observation });
    }
}
