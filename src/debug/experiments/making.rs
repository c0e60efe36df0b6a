//! Tells make and unmake from the generator, and from each other.
//!
//! Most engines test a move by making it, looking at the king and taking it back. So a bad make or
//! unmake can show as a wrong list of moves, and merely listing the moves can spoil the board.

use super::case::Case;
use super::totals::by_rule;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Square, attacks};
use crate::debug::fact::Fact;
use crate::debug::moves::{
    MoveKind, is_about_check, is_plain, looks_like_castling, one_of_each, why,
};
use crate::debug::part::Part;
use crate::debug::plan::{LOPSIDED, position};
use crate::debug::routes::for_the_other_side;
use crate::debug::shrink::{barer, shrink};
use crate::debug::{Comparison, Query, Wrong};
use crate::mistakes::Belief;
use crate::perft::perft;
use crate::text::order::Order;
use crate::text::output::Answer;

/// En passant is legal here only if it leaves one of the two pawns on its square.
const RANK_PIN: &str = "4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1";
/// Elsewhere a pawn that en passant leaves standing may change no count. Here it blocks a rook.
const WATCHED: &str = "3rk3/8/8/3pP3/8/8/8/K2R4 w - d6 0 1";
/// A king's square that make leaves stale shows only in the moves of another piece, after a check.
const ESCORTED: &str = "r3k3/8/8/8/8/8/8/4K2N w - - 0 1";

impl Case<'_, '_> {
    /// An engine whose only fault is in its generator agrees with itself: after a move it answers
    /// as it does for the FEN of that position, rightly or not.
    pub fn hold_against_itself(&mut self) -> Option<Comparison> {
        let (query, lead) = (self.query(), self.finding.shown.lead());
        let position = &query.position;
        let is_testable = |it: (Wrong, Uci)| match it.0 {
            Wrong::Extra => why(position, it).is_some_and(|it| is_about_check(it.rule)),
            wrong => wrong == Wrong::Missing,
        };
        // To try a rare move and take it back may spoil the board for any move after it.
        let is_rare = |mv: &Move| MoveKind::of(position, *mv) >= MoveKind::Castling;
        let is_common = |mv: Uci| {
            is_plain(position, mv)
                || !(looks_like_castling(position, mv) || Some(mv.to) == position.en_passant())
        };
        let differences = &self.finding.shown.differences;
        let is_testable = differences.each().all(is_testable)
            || (position.legal_moves().iter().any(is_rare) && differences.all().any(is_common));
        // A move that breaks its piece's pattern may itself be what spoils the board.
        let is_ghost = lead.is_some_and(|it| position.piece_at(it.1.from).is_none());
        // Two slips of unmake may cancel, so the board before it lost its pieces is tried too.
        let larger = self.finding.descent.last.query.clone();
        for board in [query.clone(), larger].into_iter().filter(|_| is_testable || is_ghost) {
            if self.drifts(&board) == Some(true) {
                return self.learn(Fact::Drifts(board));
            }
        }
        if !is_testable {
            return self.learn(Fact::NoSuchMove);
        }
        self.debugger.source.give_reason(
            "Many engines test a move by making it. This shows whether yours makes it rightly.",
        );
        let (mut made, mut doubtful) = (Vec::new(), None);
        for board in self.boards_to_move_on(lead.map(|it| it.1)) {
            let list = (!self.is_person() || board == query)
                .then(|| self.debugger.try_compare(&board))
                .flatten();
            // Of promotions without their letters, it is not known which one it has.
            let has_move = |mv: &Move| {
                let is_amiss = |it: &Comparison| {
                    it.differences.all().any(|it| (it.from, it.to) == (mv.from(), mv.to()))
                };
                list.as_ref().is_none_or(|it| {
                    it.answer.moves.is_none() || (it.listed.contains(mv) && !is_amiss(it))
                })
            };
            let mut moves = board.position.legal_moves().to_vec();
            moves.retain(has_move);
            moves.order_by_key(|&mv| lead.is_none_or(|it| it.1 != mv.into()));
            let mut moves = one_of_each(&board.position, &moves);
            let mover = lead.and_then(|it| position.piece_at(it.1.from));
            moves.order_by_key(|mv| {
                (
                    board.position.piece_at(mv.from()) != mover,
                    lead.is_none_or(|it| it.1.from != mv.from()),
                )
            });
            // Without its lines, the first move may be one that it lacks, which shows nothing.
            let (tries, mut wanted) =
                (if self.is_person() { 1 } else { 3 }, self.debugger.affords(3));
            for &mv in moves.iter().take(tries) {
                let outcome =
                    (wanted > 0).then(|| self.disagreement(&board.position, mv)).flatten();
                wanted -= usize::from(outcome.is_some());
                match outcome {
                    Some(Ok(())) if made.contains(&mv) => {}
                    Some(Ok(())) => made.push(mv),
                    Some(Err(wrong)) => {
                        let route = match wrong.query.moves.is_empty() {
                            true => board.then(mv, wrong.query.depth - 1),
                            false => wrong.query.clone(),
                        };
                        let alone = Query::by_fen(&route.target(), route.depth);
                        if list.as_ref().is_some_and(|it| !it.is_open)
                            && self.debugger.is_right(&alone)
                        {
                            return Some(wrong);
                        }
                        doubtful.get_or_insert(route);
                    }
                    None => {}
                }
            }
            if self.is_person() && (!made.is_empty() || doubtful.is_some()) {
                break;
            }
        }

        match doubtful {
            Some(route) => self.learn(Fact::TwoAnswers(route)),
            None if !made.is_empty() => self.learn(Fact::MadeRightly(made)),
            None => enemies(position).is_empty().then(|| self.learn(Fact::NoAttacker))?,
        }
    }

    /// The small board, and before it some on which the wrong move is legal for another reason.
    fn boards_to_move_on(&self, lead: Option<Uci>) -> Vec<Query> {
        let query = self.query();
        let (position, us) = (&query.position, query.position.side_to_move());
        let free = [Square::B2, Square::G7, Square::G2, Square::B7]
            .into_iter()
            .filter(|&it| position.piece_at(it).is_none());
        let king_moved = free.map(|to| {
            query.edited(|it| {
                it.set(position.king(us), None);
                it.set(to, Some(PieceKind::King.of(us)));
            })
        });
        let has_lead =
            |it: &Query| *it != query && lead.is_none_or(|mv| mv.find(&it.position).is_some());
        let others = with_other_enemies(&query).chain(king_moved.flatten()).filter(has_lead);
        let is_extra = lead.is_some_and(|mv| mv.find(position).is_none());
        let wanted = if self.is_person() && !is_extra { 0 } else { self.debugger.affords(4) };
        let is_step =
            |mv: Uci| mv.from == position.king(us) && attacks::king(mv.from).contains(mv.to);
        let escorted = lead.is_some_and(is_step).then(|| for_side(ESCORTED, us));
        escorted.into_iter().chain(others.take(wanted)).chain([query.clone()]).collect()
    }

    /// The answer after a move that is not the engine's own for the FEN of that position. `None`
    /// if that cannot be found out.
    fn disagreement(&mut self, board: &Position, mv: Move) -> Option<Result<(), Comparison>> {
        let after = board.after(mv);
        // An engine may drop an en-passant square in make, and keep it from a FEN.
        (after.en_passant() == after.with_legal_en_passant().en_passant()).then_some(())?;
        let depths = if self.is_person() { 2 } else { 1 }..=2;
        let routes = depths.map(|depth| Query::new(board, &[mv], depth));
        for by_move in routes.chain(self.with_check(board, mv)) {
            let (alone, tree) = (
                Query::by_fen(&by_move.target(), by_move.depth),
                Query::by_fen(board, by_move.depth + 1),
            );
            let (reached, asked) = match self.debugger.can_ask(&by_move) {
                true => (self.debugger.try_compare(&by_move)?, by_move),
                false => (self.debugger.below(&tree, mv)?, tree),
            };
            if reached.is_open && !self.debugger.try_compare(&alone)?.is_like(&reached) {
                // Without its lines, we may have sent it a move that it does not have.
                let is_unlisted =
                    reached.answer.moves.is_none() && self.debugger.is_refused(&reached);
                return Some(Err(self.debugger.try_compare(&asked).filter(|_| !is_unlisted)?));
            }
        }
        Some(Ok(()))
    }

    /// A king's move, and then a check that the engine lists. In a tree, the first unmake of another
    /// king's move may mend a stale square before any check comes.
    fn with_check(&mut self, board: &Position, mv: Move) -> Option<Query> {
        let played = Query::new(board, &[mv], 1);
        let is_due =
            mv.piece() == PieceKind::King && !self.is_person() && self.debugger.can_ask(&played);
        let list = is_due.then(|| self.debugger.try_compare(&played))??;
        let mut replies = list.position.legal_moves().into_iter();
        let check = replies.find(|&it| list.position.after(it).is_check())?;
        Some(played.then(check, 1)).filter(|_| !list.differs())
    }

    /// Whether its count below a move of a tree is right, or that of the subtree alone.
    pub fn agrees_below(&mut self, tree: &Query, mv: Move) -> Option<bool> {
        let (below, alone) =
            (self.debugger.below(tree, mv)?, tree.then(mv, tree.depth - 1).suffix(1));
        Some(!below.is_open || self.debugger.try_compare(&alone)?.is_like(&below))
    }

    pub fn tell_make_from_unmake(&mut self) -> Option<Comparison> {
        self.finding.parts().has(Part::Make).then_some(())?;
        let drift =
            self.finding.facts.iter().find_map(|it| {
                if let Fact::Drifts(query) = it { Some(query.clone()) } else { None }
            });
        if let Some(query) = drift {
            return self.play_spoilers(query);
        }
        let doubtful = self.finding.facts.iter().find_map(|it| match it {
            Fact::TwoAnswers(route) => Some((route.position.clone(), route.moves[0])),
            _ => None,
        });
        let (before, mv) = self.finding.culprit.clone().or(doubtful)?;
        let (board, kind) = (Query::by_fen(&before, 1), MoveKind::of(&before, mv));
        let played = if self.finding.culprit.is_some() { self.query() } else { board.then(mv, 1) };
        let beliefs = self.wrong_board_after(&played).map_or(Vec::new(), |it| it.0.beliefs);
        let is_own = |it: &Belief| it.concerns(&before, mv);
        // A piece is amiss that a quiet move has no business with, and a rarer move was tried first.
        let is_victim = kind == MoveKind::Quiet
            && beliefs
                .iter()
                .any(|it| matches!(it, Belief::Holds(..) | Belief::Stands(..)) && !is_own(it))
            && before
                .legal_moves()
                .iter()
                .any(|&it| MoveKind::of(&before, it) >= MoveKind::Capture);
        // A board that the first list has spoilt already need not change again.
        let list =
            self.debugger.has_answered(&board).then(|| self.debugger.failing(&board)).flatten();
        let is_spoilt = kind >= MoveKind::Castling
            && list.is_some_and(|it| it.open_moves.all().any(|it| is_plain(&before, it)));
        if is_victim {
            return self.play_spoilers(board);
        } else if is_spoilt {
            return None;
        } else if self.drifts(&played.prefix(self.made()).at_depth(1)) == Some(false)
            && self.drifts(&played.at_depth(1)) == Some(false)
        {
            return self.learn(Fact::KeepsBoard);
        } else if !beliefs.is_empty() && beliefs.iter().all(is_own) {
            return self.learn(Fact::FailsItsPart(mv));
        }
        let is_bystander = |&it: &Move| {
            it != mv
                && MoveKind::of(&before, it) == MoveKind::Quiet
                && before.after(it).castling_rooks() == before.castling_rooks()
        };
        let other = before.legal_moves().into_iter().find(is_bystander)?;
        self.debugger.source.give_reason("This shows whether other moves go wrong as well.");
        self.disagreement(&before, other)?.ok()?;
        self.learn(Fact::OnlyThatMove(mv, other))
    }

    /// Trying some move changes the board, so unmake does not undo what make does. If that move
    /// leads to the right position when it is played, make is not the one that is wrong.
    pub fn play_spoilers(&mut self, drifting: Query) -> Option<Comparison> {
        let smaller = |query: &Query| {
            let shallower = (1..query.depth).map(|depth| query.at_depth(depth));
            let moves = query.position.legal_moves().into_iter().filter(|_| query.depth > 1);
            let children =
                moves.map(|mv| Query::by_fen(&query.position.after(mv), query.depth - 1));
            shallower.chain(barer(query, Default::default())).chain(children).collect()
        };
        let start = Some(Query::by_fen(&drifting.target(), drifting.depth))
            .filter(|it| self.debugger.can_ask(it))?;
        let mut query =
            shrink(start, smaller, |_, it| (self.drifts(&it) == Some(true)).then_some(it));
        let mut spoilers = one_of_each(&query.position, &query.position.legal_moves());
        let rarest = MoveKind::of(&query.position, *spoilers.first()?);
        // A move that fails the test for check cannot be played, so those are made legal first.
        if rarest == MoveKind::Quiet && !enemies(&query.position).is_empty() {
            let mut tamed = with_other_enemies(&query)
                .filter(|it| it.position.legal_moves().len() > query.position.legal_moves().len());
            query = tamed.find(|it| self.drifts(it) == Some(true)).unwrap_or(query.clone());
            by_rule(&query.position, false).is_empty().then_some(())?;
        }
        // It is not known which plain move does it, so each has to be played.
        if rarest == MoveKind::Quiet {
            spoilers = query.position.legal_moves().to_vec();
        }
        let board = &query.position;
        spoilers.retain(|&mv| rarest == MoveKind::DoublePush || MoveKind::of(board, mv) == rarest);
        let for_us = |fen| for_side(fen, board.side_to_move());
        // Its first test for check is made on a board that nothing has spoilt yet.
        let pinned = Some(for_us(RANK_PIN)).filter(|_| rarest == MoveKind::EnPassant);
        if let Some(list) = pinned.and_then(|it| self.debugger.failing(&it)) {
            let is_capture = |mv: &&Uci| Some(mv.to) == list.position.en_passant();
            if let Some(&mv) = list.open_moves.extra.iter().find(is_capture) {
                return self.learn(Fact::LeavesVictim(list.query, mv));
            }
        }
        let watched = for_us(WATCHED).position;
        let captures = watched.legal_moves().into_iter().filter(|it| it.is_en_passant());
        let further = captures.filter(|_| rarest == MoveKind::EnPassant).map(|it| (&watched, it));
        let mut trials = spoilers.iter().map(|&mv| (board, mv)).chain(further);
        let Some((board, mv, wrong)) =
            trials.find_map(|(board, mv)| Some((board, mv, self.disagreement(board, mv)?.err()?)))
        else {
            return self.learn(Fact::SpoilersMadeRightly(spoilers));
        };
        let query = Query::by_fen(board, query.depth);
        // Unless listing the moves has spoilt the board before, that is make's own doing.
        if query.depth > 1 && !wrong.query.moves.is_empty() {
            return Some(wrong);
        }
        // A perft that tests each move as it makes it comes to this one with the board still whole.
        let tree = self.debugger.try_compare(&query.at_depth(2))?;
        // If plain moves spoil it too, only the first line is free of that.
        let at =
            tree.listed.iter().position(|&it| it == mv).filter(|_| rarest > MoveKind::DoublePush);
        let is_right = |case: &mut Self, mv| {
            (2..=3).all(|depth| case.agrees_below(&query.at_depth(depth), mv) == Some(true))
        };
        let (earlier, &first) =
            (&tree.listed[..at.unwrap_or(0)], tree.listed.get(at.unwrap_or(0))?);
        if is_right(self, first) {
            return self.learn(Fact::SpoilersMadeRightly(vec![first]));
        }
        let beliefs = self.wrong_board_after(&query.then(mv, 1)).map(|it| it.0.beliefs);
        if beliefs.is_some_and(|all| !all.iter().any(|it| it.concerns(board, mv))) {
            return self.learn(Fact::DoesItsPart(mv));
        }
        // A right count proves nothing below a move where the spoilt board has that count too.
        let can_fail = |case: &mut Self, mv| {
            let mut played = (1..=2).filter_map(|it| case.debugger.failing(&query.then(mv, it)));
            played.next().is_none_or(|it| it.error() != 0 || played.any(|it| it.error() != 0))
        };
        let &other = earlier.last().filter(|&&it| is_right(self, it) && can_fail(self, it))?;
        self.learn(Fact::OnlyThatMove(mv, other))
    }

    /// Whether this count leaves another board behind than it has found, if that can be seen.
    pub fn drifts(&mut self, query: &Query) -> Option<bool> {
        if self.shows_drift.is_none() {
            // Some engines go back to the start position after a count, or add to the last total.
            let (control, abilities) =
                (Query::by_fen(&position(LOPSIDED), 3), self.debugger.abilities);
            let can_ask =
                !abilities.restarts_each_time && !abilities.is_person && abilities.takes_fen;
            let second = can_ask.then(|| self.count_after(&control, 2)).flatten();
            self.shows_drift = Some(second.is_some_and(|(first, second)| {
                let is_reset = second
                    .as_ref()
                    .is_some_and(|it| it.total == perft(&Position::start(), 2) as i128);
                second == Some(first)
                    || (!is_reset && self.debugger.failing(&control.at_depth(2)).is_some())
            }));
        }
        self.shows_drift.filter(|&it| it)?;
        // Depth 2 shows the rights and the pieces of the side that is not to move.
        for depth in if self.debugger.abilities.counts_depth_one { 1 } else { 2 }..=2 {
            let (first, second) = self.count_after(query, depth)?;
            if second != Some(first) {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Its answer at a depth, and again after the count of the query with no new position sent.
    fn count_after(&mut self, query: &Query, depth: u32) -> Option<(Answer, Option<Answer>)> {
        let sorted = |mut answer: Answer| {
            answer.moves.iter_mut().for_each(|moves| moves.order_by(Ord::cmp));
            answer
        };
        let spelt = self.debugger.try_compare(&query.at_depth(depth))?.query;
        let least = if self.debugger.abilities.counts_depth_one { 1 } else { 2 };
        let source = &mut *self.debugger.source;
        let first = source.ask(&spelt, 0).ok()?;
        source.ask(&spelt.at_depth(query.depth.max(least)), super::case::MAX_SHRUNK).ok()?;
        Some((sorted(first), source.count_again(depth).map(sorted)))
    }
}

/// The list of a position with White to move, or the same for Black.
fn for_side(fen: &str, color: Color) -> Query {
    let white = Query::by_fen(&position(fen), 1);
    if color == Color::White { white } else { for_the_other_side(&white) }
}

/// The pieces of the side that is not to move, but for its king.
fn enemies(position: &Position) -> Bitboard {
    let them = !position.side_to_move();
    position.by_color(them) - position.king(them)
}

/// With one of those taken off, or made a knight, which frees the squares that it attacked.
fn with_other_enemies(query: &Query) -> impl Iterator<Item = Query> + use<> {
    let knight = Some(PieceKind::Knight.of(!query.position.side_to_move()));
    let query = query.clone();
    let edits = enemies(&query.position).into_iter().flat_map(move |on| [(on, None), (on, knight)]);
    edits.filter_map(move |(on, piece)| query.edited(|it| it.set(on, piece)))
}
