//! Groups the items of a text by the count that they belong to.
//!
//! A count has one depth, one total and one of each statistic. A line that gives another starts the
//! next count.

use super::divide::{Divide, Read};
use super::ledger::Ledger;
use super::observation::Observation;
use super::root::Root;
use super::row::{Number, Row};
use super::scan::{Context, Item};
use super::truth::{CHEAP, NEAR, Scale, Truth, ratio};
use crate::chess::Position;
use crate::perft::stats::Column;
use crate::text::output::Line;
use crate::text::vocabulary::Meaning;
use std::cell::OnceCell;
use std::ops::Range;

/// Far above any divide.
const MAX_MOVES: usize = 1000;
/// Within this ratio, an expected count is that of the total beside it.
const RELATED: f64 = 3.0;

/// The count that is being gathered.
#[derive(Default)]
struct Draft {
    depth: Option<u32>,
    total: Option<Number>,
    expected: Option<i128>,
    statistics: Vec<(Column, i128)>,
    moves: Vec<Line>,
    /// Where each of those stands in the text.
    places: Vec<usize>,
    /// The depth and the sum of the moves so far.
    so_far: OnceCell<Option<(u32, i128)>>,
    /// The lines from the first count to the last.
    lines: Option<Range<usize>>,
    /// The numbers of its rows, each with its line.
    numbers: Vec<(usize, i128)>,
    /// The last line among or beside the moves that has a number and may be one more of them.
    stray: Option<usize>,
}

struct Gatherer<'a> {
    truth: &'a Truth<'a>,
    ledger: &'a mut Ledger,
    root: Root,
    position: Position,
    draft: Draft,
    observations: Vec<Observation>,
    /// The drafts that had a depth and no count, such as a heading's.
    headings: Vec<(Root, Draft)>,
    /// Whether the text ends with a depth, so that each depth follows its count.
    do_depths_follow: bool,
}

/// In a diff the same moves come again and again, and are still one divide.
pub fn gather(
    items: &[(usize, Item)],
    is_diff: bool,
    context: &Context<'_>,
    ledger: &mut Ledger,
) -> Vec<Observation> {
    let is_lone_depth = |(_, item): &(usize, Item)| match item {
        Item::Row(row) if row.count.is_some_and(|it| it.meaning != Meaning::Unknown) => Some(false),
        Item::Row(row) => row.depth.map(|_| row.statistics.is_empty()),
        Item::Moves(..) => Some(false),
        Item::Position(_) => None,
    };
    let mut gatherer = Gatherer {
        truth: context.truth,
        ledger,
        root: context.root.clone(),
        position: context.root.position(),
        draft: Draft::default(),
        observations: Vec::new(),
        headings: Vec::new(),
        do_depths_follow: items.iter().rev().find_map(is_lone_depth) == Some(true),
    };
    for (index, (at, item)) in items.iter().enumerate() {
        match item {
            Item::Position(root) => {
                gatherer.finish();
                (gatherer.root, gatherer.position) = (root.clone(), root.position());
            }
            Item::Moves(line, last) => gatherer.add_moves(*at..last + 1, line, is_diff),
            Item::Row(row) => gatherer.add_row(*at, row, items.get(index + 1).map(|it| &it.1)),
        }
    }
    gatherer.finish();
    let Gatherer { observations, headings, ledger, .. } = gatherer;
    for (root, Draft { depth, numbers, .. }) in headings {
        if observations.iter().any(|it| Some(it.depth) == depth && it.root == root) {
            numbers.into_iter().for_each(|(line, value)| ledger.strike(line, value));
        }
    }
    observations
}

impl Draft {
    fn extend_over(&mut self, lines: Range<usize>) {
        self.lines = Some(self.lines.as_ref().map_or(lines.start, |it| it.start)..lines.end);
    }
}

impl Gatherer<'_> {
    fn scale(&self) -> Scale<'_> {
        Scale { position: &self.position, truth: self.truth }
    }

    fn add_moves(&mut self, lines: Range<usize>, line: &Line, is_diff: bool) {
        // Other lines may part the entries of one divide, but not if the moves then start again.
        let follows_gap =
            !is_diff && self.draft.lines.as_ref().is_some_and(|it| it.end < lines.start);
        let (first, theirs) =
            (line.entries[0].mv, self.position.by_color(!self.position.side_to_move()));
        let earlier = &self.draft.moves[..self.draft.moves.len().saturating_sub(1)];
        let starts_again = earlier.iter().take(3).any(|it| it.entries[0].mv == first)
            || first.0.is_some_and(|mv| theirs.contains(mv.from) && !earlier.is_empty());
        if self.draft.total.is_some() || (follows_gap && starts_again) {
            self.finish();
        }
        let draft = &mut self.draft;
        if draft.moves.iter().chain([line]).map(|it| it.entries.len()).sum::<usize>() > MAX_MOVES {
            let reason = format!("is past the limit of {MAX_MOVES} moves in one divide");
            return self.ledger.doubt(lines.start, reason);
        }
        draft.stray = draft.stray.filter(|&it| !draft.moves.is_empty() || it + 1 == lines.start);
        draft.moves.push(line.clone());
        draft.places.push(lines.start);
        draft.so_far.take();
        draft.extend_over(lines);
    }

    fn add_row(&mut self, at: usize, row: &Row, next: Option<&Item>) {
        let mut total = row.count.filter(|&it| self.is_total(row, it));
        // Right below the moves, `castles Perft 2: 43` may be one more.
        let is_below_moves = self.draft.places.last().is_some_and(|&last| last + 1 == at);
        let is_share = |(own, sum)| {
            row.depth.is_some_and(|it| it < own) && total.is_some_and(|it| it.value != sum)
        };
        if is_below_moves && self.open_divide().is_some_and(is_share) {
            return self.draft.stray = Some(at);
        }
        let counts = [total.map(|it| it.value), row.inner.filter(|_| total.is_some())];
        // Of the nodes and the leaves of one tree, the leaves are the count.
        if let (Some(old), Some(new)) = (self.draft.total, total)
            && (old.includes(new) || new.includes(old))
        {
            total = Some(if old.includes(new) { new } else { old });
            self.draft.total = total;
        }
        if self.starts_anew(row, total, next) {
            // Below `go perft 3`, a count for each depth may lead up to that one.
            let depths = [self.draft.total, total].map(|it| Some(self.scale().depth_of(it?.value)));
            let is_step =
                row.depth.is_none() && self.draft.moves.is_empty() && !self.do_depths_follow;
            let leads_up = |&mut stated: &mut u32| matches!(depths, [Some(old), Some(new)] if is_step && old + 1 == new && new <= stated);
            let stated = self.draft.depth.take_if(leads_up);
            self.finish();
            self.draft.depth = stated;
        }
        let draft = &mut self.draft;
        let has_count = total.is_some() || !row.statistics.is_empty();
        if has_count || (row.depth.is_some() && draft.lines.is_some()) {
            draft.extend_over(at..at + 1);
        }
        (draft.depth, draft.total) = (row.depth.or(draft.depth), total.or(draft.total));
        draft.expected = row.expected.or(draft.expected);
        draft.statistics.extend(&row.statistics);
        // Below a divide with no total, `castles: 1` may be a move.
        if draft.total.is_none() && (row.count.is_some() || !row.statistics.is_empty()) {
            draft.stray = Some(at);
        }
        let used = counts.into_iter().chain([row.depth.map(i128::from), row.expected]).flatten();
        draft.numbers.extend(used.chain(row.statistics.iter().map(|it| it.1)).map(|it| (at, it)));
    }

    /// The less its label says, the more a number must look like a count that is due.
    fn is_total(&self, row: &Row, Number { meaning, value }: Number) -> bool {
        let (scale, draft) = (self.scale(), &self.draft);
        let is_near = |depth| scale.off(value, depth) < NEAR;
        if let Some(depth) = row.depth {
            return meaning != Meaning::Unknown || is_near(depth);
        } else if let Some((depth, sum)) = self.open_divide() {
            let is_number_of_moves = value == draft.moves.len() as i128;
            return value == sum
                || (meaning.is_count() && !is_number_of_moves)
                || (value > sum && is_near(depth));
        }
        let due = draft.depth.or(row.expected.or(draft.expected).map(|it| scale.depth_of(it)));
        match (meaning, draft.total, due) {
            (Meaning::Nodes | Meaning::Leaves, total, _) => total.is_none() || scale.is_near(value),
            (Meaning::Bare, None, Some(depth)) => {
                value < 0 || scale.depth_of(value).abs_diff(depth) <= 1
            }
            (Meaning::Bare, total, _) => {
                scale.is_near(value) && total.is_none_or(|it| value > it.value / 2)
            }
            (_, None, Some(depth)) => is_near(depth),
            _ => false,
        }
    }

    /// Whether the row gives what the draft already has, or a depth that is not the draft's.
    fn starts_anew(&self, row: &Row, total: Option<Number>, next: Option<&Item>) -> bool {
        let draft = &self.draft;
        let (old, new) = (draft.total.map(|it| it.value), total.map(|it| it.value));
        let below =
            if let Some(Item::Row(next)) = next { next.count.map(|it| it.value) } else { None };
        let is_own_depth = |depth| match (self.open_divide(), new.or(below)) {
            _ if draft.depth.is_some() => draft.depth == Some(depth),
            _ if draft.lines.is_none() => true,
            (Some((own, sum)), Some(total)) => own == depth || total == sum,
            _ => (new.is_none() && self.do_depths_follow) || (new.is_some() && new == old),
        };
        let differ = |a: Option<i128>, b| a.zip(b).is_some_and(|(a, b)| a != b);
        let is_unrelated = |(a, b): (i128, i128)| ratio(a as f64, b as f64) > RELATED;
        row.depth.is_some_and(|it| !is_own_depth(it))
            || differ(old, new)
            || differ(draft.expected, row.expected)
            || (below.is_some() && old.zip(row.expected).is_some_and(is_unrelated))
            || row.statistics.iter().any(|new| draft.statistics.iter().any(|it| it.0 == new.0))
    }

    /// The depth and the sum of the moves, while they have no total.
    fn open_divide(&self) -> Option<(u32, i128)> {
        let Draft { moves, depth, total: None, so_far, .. } = &self.draft else { return None };
        let read = || {
            Divide { root: &self.root, lines: moves, depth: *depth, total: None, truth: self.truth }
                .read()
        };
        *so_far.get_or_init(|| read().ok()?.map(|it| (it.observation.depth, it.observation.sum())))
    }

    fn finish(&mut self) {
        let mut draft = std::mem::take(&mut self.draft);
        let Some(lines) = draft.lines.clone() else {
            return self.headings.extend(draft.depth.map(|_| (self.root.clone(), draft)));
        };
        match self.use_expected(&mut draft).and_then(|()| self.observe(&draft, lines.clone())) {
            Ok(Some(observation)) => {
                draft.numbers.into_iter().for_each(|(line, value)| self.ledger.strike(line, value));
                self.observations.push(Observation { statistics: draft.statistics, ..observation });
            }
            Ok(None) => {}
            Err(reason) => self.ledger.doubt(lines.start, reason),
        }
    }

    /// To expect the right count of a depth is to state that depth.
    fn use_expected(&self, draft: &mut Draft) -> Result<(), String> {
        let Some(expected) = draft.expected else { return Ok(()) };
        let is_related = |it: Number| ratio(it.value as f64, expected as f64) < RELATED;
        if self.scale().is_right(expected) {
            draft.depth.get_or_insert(self.scale().depth_of(expected));
        } else if (expected as f64) < CHEAP && draft.total.is_some_and(is_related) {
            let position = &self.position;
            return Err(format!(
                "expects {expected}, which is no count of {position}; name the position that it is for"
            ));
        } else {
            draft.numbers.retain(|it| it.1 != expected);
        }
        Ok(())
    }

    /// `None` if the draft has no count, or statistics of no known depth.
    fn observe(
        &mut self,
        draft: &Draft,
        mut lines: Range<usize>,
    ) -> Result<Option<Observation>, String> {
        let (root, depth, total) = (&self.root, draft.depth, draft.total.map(|it| it.value));
        let Some(Read { observation, used, lost, lacks_move }) =
            (Divide { root, lines: &draft.moves, depth, total, truth: self.truth }).read()?
        else {
            let known = depth.filter(|_| total.is_some() || !draft.statistics.is_empty());
            let blank = known
                .or(total.map(|it| self.scale().depth_of(it)))
                .map(|it| Observation::at(root.clone(), it));
            return Ok(blank.map(|it| Observation {
                total,
                is_depth_inferred: depth.is_none(),
                lines,
                ..it
            }));
        };
        used.into_iter().for_each(|(index, value)| self.ledger.strike(draft.places[index], value));
        let is_proven =
            |it| it == observation.sum() || self.scale().off(it, observation.depth) == 1.0;
        let unclear = match (lost, draft.stray) {
            _ if total.is_some_and(is_proven) => None,
            (Some(index), _) => {
                Some((draft.places[index], "has a move that is not clear, or not its count"))
            }
            (_, Some(at)) if lacks_move => Some((at, "may be a move that was not understood")),
            _ => None,
        };
        if let Some((at, what)) = unclear {
            self.ledger.doubt(at, format!("{what}; give each move one line, like `e1g1: 43`"));
            lines.end = lines.end.max(at + 1);
        }
        Ok(Some(Observation { lines, ..observation }))
    }
}
