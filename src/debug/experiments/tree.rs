//! A count is wrong, though no subtree is when asked for alone. A bad unmake does that, but so do a
//! hash table, a last ply with code of its own, and a bad make in an engine that takes no moves.

use super::case::{Case, MAX_SHRUNK};
use super::totals::by_rule;
use crate::chess::{Bitboard, Move};
use crate::debug::fact::Fact;
use crate::debug::moves::{MoveKind, one_of_each};
use crate::debug::part::Part;

use crate::debug::{Comparison, Differences, Query, Symptom};
use crate::reasons::Rule;

/// No two lines of up to this many plies meet above the leaves.
const BEFORE_TRANSPOSITIONS: u32 = 3;

impl Case<'_, '_> {
    /// Learns a fact if the descent has asked for a wrong subtree in this way, and found it right.
    /// Without lines, that takes every subtree.
    pub fn right_alone(
        &mut self,
        ask: impl Fn(Move) -> Query,
        fact: fn(Option<Move>) -> Fact,
    ) -> Option<Comparison> {
        let small = self.finding.small.clone();
        let mut is_right =
            |&mv: &Move| self.debugger.has_answered(&ask(mv)) && self.debugger.is_right(&ask(mv));
        let subtree = match small.answer.moves {
            Some(_) => Some(small.open_shares.iter().map(|it| it.mv).find(&mut is_right)?),
            None => small.position.legal_moves().iter().all(is_right).then_some(None)?,
        };
        self.learn(fact(subtree))
    }

    /// A special move that is badly made spoils the board as a bad unmake does, even on the last
    /// ply. So each kind that is in the first two plies is played as a move.
    pub fn play_special_moves(&mut self) -> Option<Comparison> {
        let root = self.query().position;
        let children = root.legal_moves().into_iter().map(|mv| root.after(mv));
        let mut plays: Vec<Query> = Vec::new();
        for board in [root.clone()].into_iter().chain(children).filter(|_| !self.is_person()) {
            let class = |it: &Query| (MoveKind::of(&it.position, it.moves[0]), it.moves[0].from());
            let all = one_of_each(&board, &board.legal_moves())
                .into_iter()
                .map(|mv| Query::new(&board, &[mv], 1));
            for play in all.filter(|it| class(it).0 >= MoveKind::Capture) {
                plays.extend(plays.iter().all(|it| class(it) != class(&play)).then_some(play));
            }
        }
        plays.truncate(self.debugger.affords(6));
        plays.iter().flat_map(|it| [it.clone(), it.at_depth(2)]).find_map(|play| {
            let wrong = self.debugger.failing(&play)?;
            self.debugger.is_right(&Query::by_fen(&wrong.position, play.depth)).then_some(wrong)
        })
    }

    pub fn count_twice(&mut self) -> Option<Comparison> {
        let query = self.query();
        if self.finding.small.expected <= MAX_SHRUNK && self.drifts(&query) == Some(true) {
            self.learn(Fact::Drifts(query.clone()));
            return self.play_spoilers(query);
        }
        self.right_alone(|mv| query.then(mv, query.depth - 1), Fact::RightAfterMove)
    }

    /// A bad make is wrong below its own moves, and a bad unmake below those that come later.
    pub fn read_order_of_lines(&mut self) -> Option<Comparison> {
        let small = self.finding.small.clone();
        let (position, wrong) = (&small.position, &small.open_shares);
        let first = wrong.first().filter(|_| self.finding.parts().has(Part::Make))?.mv;
        let at = small.listed.iter().position(|&it| it == first)?;
        let kind = MoveKind::of(position, first);
        let movers: Bitboard = wrong.iter().map(|it| it.mv.from()).collect();
        let are_alike = wrong.iter().all(|it| MoveKind::of(position, it.mv) == kind)
            && (kind > MoveKind::Quiet || !movers.has_several());
        let is_right = |mv: &&Move| wrong.iter().all(|it| it.mv != **mv);
        if !are_alike {
            let before = *small.listed[..at]
                .last()
                .filter(|_| kind == MoveKind::Quiet && movers.has_several())?;
            return self.learn(Fact::WrongAfter(before));
        }
        let (board, answers) =
            self.wrong_board_after(&small.query.then(first, small.query.depth - 1)).unzip();
        let is_own = board
            .as_ref()
            .is_some_and(|it| it.beliefs.iter().all(|it| it.concerns(position, first)));
        let later =
            small.listed[at..].iter().find(is_right).map(|&it| Fact::OnlyThatMove(first, it));
        self.learn(later.or(is_own.then_some(Fact::FailsItsPart(first)))?);
        (self.finding.culprit, self.finding.wrong_board) =
            (board.is_some().then(|| (position.clone(), first)), board);
        self.learn(Fact::WrongBoard(answers?))
    }

    pub fn look_at_wrong_counts(&mut self) -> Option<Comparison> {
        if self.stops_early() {
            return self.learn(Fact::StopsEarly);
        }
        // A key that two moves leave the same gives the later move the count of the earlier.
        let small = &self.finding.small;
        let lines = small.answer.moves.as_deref().unwrap_or_default();
        let is_copy =
            |mv: Move| lines.windows(2).any(|it| it[1].0 == mv.into() && it[0].1 == it[1].1);
        let are_copies = !lines.is_empty() && small.open_shares.iter().all(|it| is_copy(it.mv));
        (small.query.depth <= BEFORE_TRANSPOSITIONS && !are_copies)
            .then(|| self.learn(Fact::NoTransposition))?
    }

    /// Code of its own for the last ply is just as wrong inside a deeper tree as in its subtree alone.
    pub fn count_one_ply_deeper(&mut self) -> Option<Comparison> {
        let query = self.query();
        if query.depth > 2 {
            return self
                .finding
                .has(|it| matches!(it, Fact::RightAlone(_)))
                .then(|| self.learn(Fact::AboveLastPly(None)))?;
        }
        let moves: Vec<_> = self
            .finding
            .small
            .open_shares
            .iter()
            .map(|it| it.mv)
            .take(self.debugger.affords(3))
            .collect();
        for &mv in &moves {
            if !self.agrees_below(&query.at_depth(3), mv)? {
                return self.learn(Fact::AboveLastPly(Some(mv)));
            }
        }
        let &mv = moves.first().filter(|_| self.finding.culprit.is_none())?;
        self.learn(Fact::OnlyAtLastPly(mv));
        self.infer_last_ply(mv)
    }

    /// The wrong moves are those of one rule, if that rule accounts for the count below every move.
    fn infer_last_ply(&mut self, mv: Move) -> Option<Comparison> {
        let small = &self.finding.small;
        let groups = |mv| by_rule(&small.position.after(mv), small.error() < 0);
        let accounts = |rule: &Rule| {
            let size = |mv| groups(mv).get(rule).map_or(0, Vec::len) as u128;
            small
                .listed
                .iter()
                .all(|&mv| small.error_below(mv).map(i128::unsigned_abs) == Some(size(mv)))
        };
        let mut fitting = groups(mv).into_iter().filter(|it| accounts(&it.0));
        let (moves, route) =
            (fitting.next().filter(|_| fitting.next().is_none())?.1, small.query.then(mv, 1));
        self.infer(Symptom { differences: Differences::of(&route.target(), &moves), route })
    }
}
