//! The counts as numbers. A fault in the loop or in the printing does not care about the pieces.

use super::case::{Case, Shape};
use crate::chess::Position;
use crate::debug::fact::{Fact, Formula};
use crate::debug::plan::{BARE_KINGS, KIWIPETE, LOPSIDED, position};
use crate::debug::{Comparison, Query};
use crate::mistakes::Stage;
use crate::perft::perft;

/// Wrong moves that cancel are taken to show within a tree of this size.
const TELLING_NODES: u128 = 3_000;
/// The largest tree that is counted as a control.
const MAX_CONTROL: u128 = 300_000;
/// Many loops test each move for check. Here some fail that test, for either side.
const CLOSE_KINGS: &str = "8/8/8/3k4/8/3K4/8/8 w - - 0 1";

impl Case<'_, '_> {
    pub fn overflow(&mut self) -> Option<Comparison> {
        let error = self.finding.small.error();
        let bits = [32, 16].into_iter().find(|&bits| error < 0 && error % (1 << bits) == 0)?;
        self.learn(Fact::Overflows(bits))
    }

    pub fn add_up_lines(&mut self) -> Option<Comparison> {
        let small = &self.finding.small;
        let is_known = self.finding.known.iter().any(|it| it.mistake.stage() == Stage::Count);
        let sum = small.answer.sum().filter(|&sum| sum != small.answer.total && !is_known)?;
        self.learn(if small.error() == 0 { Fact::WrongLines(sum) } else { Fact::WrongSum(sum) })
    }

    /// Right counts may stand beside the wrong moves. But a missing and an extra move may also
    /// just cancel, and a board that is read mirrored has the right counts unless it has castling.
    pub fn look_past_misprints(&mut self) -> Option<Comparison> {
        let mut deepest = self.finding.small.clone();
        let enough = if self.is_person() { 0 } else { TELLING_NODES };
        while !deepest.is_miscounted() && (deepest.query.depth < 2 || deepest.expected < enough) {
            if deepest.query.depth == 6 {
                break;
            }
            deepest =
                self.debugger.try_compare(&deepest.query.at_depth(deepest.query.depth + 1))?;
        }
        if deepest.is_miscounted() {
            return self.learn(Fact::Miscounts(deepest.query.depth));
        }
        let full = self.debugger.failing(&Query::by_fen(&position(KIWIPETE), 2));
        full.filter(Comparison::is_miscounted)
            .or_else(|| self.learn(Fact::RightCounts(deepest.query.depth)))
    }

    pub fn reset_counters(&mut self) -> Option<Comparison> {
        let last = self.finding.descent.last.clone();
        // The small board has lost its counters already, if the fault can do without them.
        let reset = self.query().edited(|_| {}).filter(|it| *it != self.query())?;
        let matters = !self.is_person() || last.position.halfmove_clock() >= 50;
        (matters && self.debugger.is_right(&reset)).then_some(())?;
        let stops = last.position.halfmove_clock() >= 50 && last.answer.total <= 1;
        self.learn(if stops { Fact::StopsAtFiftyMoves } else { Fact::NeedsCounters })
    }

    /// The loop is the same for every board, so its fault shows on each, and in the same way.
    pub fn count_plain_boards(&mut self) -> Option<Comparison> {
        let (query, mut points, mut totals) = (self.query(), Vec::new(), Vec::new());
        if self.is_person() && self.shape() == Shape::List {
            return None;
        }
        let all = [position(BARE_KINGS), position(LOPSIDED), Position::start(), position(KIWIPETE)];
        let is_small =
            |it: &&Position| (1..=query.depth).all(|depth| perft(it, depth) <= MAX_CONTROL);
        for board in all.iter().take_while(is_small) {
            let plain = self.debugger.try_compare(&Query::by_fen(board, query.depth))?;
            if !plain.is_open {
                let is_control = totals.is_empty()
                    && self.shape() == Shape::Tree
                    && !self.may_stop_early()
                    && self.debugger.is_right(&Query::by_fen(&position(CLOSE_KINGS), query.depth));
                return is_control.then(|| self.learn(Fact::RightOnPlainBoard))?;
            }
            let shares = plain.wrong_shares.iter().map(|it| (it.expected as i128, it.actual));
            // At depth 1 each share is 1, and one point gives no formula.
            let is_each_wrong = plain.wrong_shares.len() == plain.listed.len();
            match is_each_wrong && !plain.listed.is_empty() && query.depth > 1 {
                true => points.extend(shares),
                false => points.push((plain.expected as i128, plain.answer.total)),
            }
            totals.push((board, plain.answer.total));
        }
        let boards = Some(totals.len()).filter(|&it| it > 2)?;
        let is_right_for =
            |&depth: &u32| totals.iter().all(|it| perft(it.0, depth) as i128 == it.1);
        let mut others = (0..query.depth + 2).filter(|&it| it != query.depth);
        let other = others.find(is_right_for).map(Fact::OtherDepth);
        // An engine that counts nothing at any depth may have any fault.
        let deeper = Query::by_fen(&position(BARE_KINGS), query.depth + 1);
        let formula = Formula::through(&points)
            .filter(|it| (it.times, it.plus) != (0, 0) || self.debugger.is_right(&deeper))
            .map(|it| self.count_repeats().unwrap_or(Fact::Follows(it, boards)));
        self.learn(
            other
                .or(formula)
                .or((self.shape() == Shape::Tree).then_some(Fact::WrongOnPlainBoards(boards)))?,
        )
    }

    /// A loop that goes through each move twice counts like a generator that lists it twice.
    fn count_repeats(&mut self) -> Option<Fact> {
        let mut count = |depth| {
            let it = self.debugger.try_compare(&Query::by_fen(&position(BARE_KINGS), depth))?;
            Some((it.answer.total, it.expected as i128))
        };
        let times = count(1).filter(|it| it.0 > it.1 && it.0 % it.1 == 0).map(|it| it.0 / it.1)?;
        let (total, right) = count(2)?;
        (times.checked_pow(2)?.checked_mul(right)? == total).then_some(Fact::EachMoveTimes(times))
    }

    /// Whether a loop that looks at the position could be to blame: for a game that ends inside
    /// the tree, or a draw that it has seen.
    fn may_stop_early(&self) -> bool {
        fn has_end(position: &Position, depth: u32) -> bool {
            let moves = position.legal_moves();
            moves.is_empty()
                || (depth > 1 && moves.iter().any(|&mv| has_end(&position.after(mv), depth - 1)))
        }
        let small = &self.finding.small;
        self.stops_early()
            || small.expected > MAX_CONTROL
            || has_end(&small.position, small.query.depth)
    }

    pub fn stops_early(&self) -> bool {
        let shares = &self.finding.small.open_shares;
        !shares.is_empty() && shares.iter().all(|it| matches!(it.actual, 0 | 1))
    }
}

impl Formula {
    /// That which gives each count from the right one, unless they are all right.
    fn through(points: &[(i128, i128)]) -> Option<Formula> {
        let (&(x, y), &(other_x, other_y)) = (points.iter().min()?, points.iter().max()?);
        let times = other_y.checked_sub(y)?.checked_div(other_x - x)?;
        let plus = y.checked_sub(times.checked_mul(x)?)?;
        let fits = |&(x, y): &(i128, i128)| times.saturating_mul(x).saturating_add(plus) == y;
        (points.iter().all(fits) && (times, plus) != (1, 0)).then_some(Formula { times, plus })
    }
}
