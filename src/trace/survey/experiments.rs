//! Asks again about what was wrong, since a FEN does not show all that an engine keeps.

use super::{MAX_FAILURES, MAX_RECOUNTED, Survey, read};
use crate::chess::{Bitboard, PieceKind, Position};
use crate::debug::{
    Comparison, MoveKind, Part, Parts, Query, Wrong, all_arriving, is_about_check, right_divide,
    why,
};
use crate::reasons::Rule;
use crate::text::order::Order;
use crate::trace::edge;
use crate::trace::fault::{Action, Fault, Flaw};
use crate::trace::finding::{Finding, Recount};
use crate::trace::groups::Group;
use crate::trace::line::Event;

/// So many wrong lines of a finding are asked about again.
const MAX_RECOUNTS: usize = 4;

impl Survey<'_> {
    /// Traces some wrong nodes again as roots. A wrong flag or partial list may come from code that the
    /// whole generator uses too, which then shows. And a generator that changes the board may only have
    /// been misled by make.
    pub(super) fn trace_again(&mut self) {
        let is_listing =
            |it: &Group| matches!(it.first().flaw, Flaw::Board { action: Action::List, .. });
        let groups = &self.reader.checker.groups.all;
        let is_wanted = |&at: &usize| {
            is_listing(&groups[at])
                || groups[at].parts.has_any(&[Part::CheckFlag, Part::PartialList])
        };
        for at in (0..groups.len()).filter(is_wanted).take(MAX_RECOUNTED).collect::<Vec<_>>() {
            let samples = self.reader.checker.groups.all[at].samples.iter().take(MAX_RECOUNTS);
            let nodes: Vec<_> =
                samples.map(|it| it.route.target()).filter(Position::is_fair).collect();
            let (failures, miscounts) = (self.failures, self.reader.miscounts());
            for node in &nodes {
                if self.failures == failures && failures < 2 * MAX_FAILURES {
                    self.trace(&Query::by_fen(node, 1 + u32::from(self.is_in_bulk)));
                }
            }
            let is_right = !nodes.is_empty() && self.reader.miscounts() == miscounts;
            let group = &mut self.reader.checker.groups.all[at];
            if self.failures > failures {
                group.parts = group.parts.iter().chain([Part::Generator]).collect();
            } else if is_right && is_listing(group) {
                group.parts = Parts::only(&[Part::Make]);
            }
        }
    }

    /// A move is made wrongly on any board whose hidden state an unmake has spoilt. So the engine is
    /// given the same moves on a fresh one, and its root shows what it has made of them.
    pub(super) fn replay(&mut self, finding: &mut Finding) {
        let route = finding.route();
        let moves: Vec<_> = route.steps.iter().filter_map(|it| it.mv()).collect();
        let query = Query::new(&route.root, &moves, 1);
        let is_board = matches!(finding.fault().flaw, Flaw::Board { action: Action::Make, .. });
        if is_board && self.list(&query).is_some() {
            finding.recounts.push(Recount::RightByRoute(query));
            (finding.parts, finding.mistakes) =
                (Parts::only(&[Part::Make, Part::Unmake]), Vec::new());
        }
    }

    /// A FEN does not show all that an engine keeps. So a wrong list is the generator's only if it is
    /// just as wrong when the position is reached in the other way.
    pub(super) fn recount(&mut self, finding: &mut Finding) {
        let mut is_confirmed = false;
        let samples = &finding.group.samples;
        let mut below_root: Vec<_> =
            (0..samples.len()).filter(|&at| !samples[at].route.steps.is_empty()).collect();
        below_root.order_by_key(|&at| !samples[at].is_after_first_move);
        for at in below_root.into_iter().take(MAX_RECOUNTS) {
            let fault = &finding.group.samples[at];
            match self.is_wrong(&Query::by_fen(&fault.route.target(), 1), fault) {
                Some(false) => {
                    let moves: Vec<_> = fault.route.steps.iter().filter_map(|it| it.mv()).collect();
                    let route = Query::new(&fault.route.root, &moves, 1);
                    let (parts, by_route): (&[Part], _) = match self.is_wrong(&route, fault) {
                        Some(true) => (&[Part::Make], Some(Recount::WrongByRoute(route))),
                        Some(false) if fault.is_after_first_move => {
                            (&[Part::Loop], Some(Recount::RightByRoute(route)))
                        }
                        answer => (
                            &[Part::Make, Part::Unmake, Part::Loop],
                            answer.map(|_| Recount::RightByRoute(route)),
                        ),
                    };
                    finding.group.samples.swap(0, at);
                    finding.recounts = [Recount::RightByFen].into_iter().chain(by_route).collect();
                    (finding.parts, finding.mistakes) = (Parts::only(parts), Vec::new());
                    return;
                }
                answer => is_confirmed |= answer.is_some(),
            }
        }
        if let Some(route) = self.spoiling_route(finding) {
            finding.recounts = vec![Recount::TwoAnswers(route)];
            (finding.parts, finding.mistakes) =
                (Parts::only(&[Part::Make, Part::Unmake]), Vec::new());
            return;
        }
        finding.recounts.extend(is_confirmed.then_some(Recount::WrongByFen));
        let fault = finding.fault();
        let position = fault.route.target();
        let movers: Bitboard = finding.differences().all().map(|it| it.from).collect();
        let kings = position.by_kind(PieceKind::King);
        let route =
            all_arriving(&Query::by_fen(&position, 1), (movers & position.occupied()) | kings);
        // Make may drop an idle en-passant square, and then the two ways lead to different boards.
        let is_same = position.with_legal_en_passant().en_passant() == position.en_passant();
        if is_same && !route.moves.is_empty() && self.is_wrong(&route, fault) == Some(false) {
            finding.recounts.push(Recount::RightByRoute(route));
            (finding.parts, finding.mistakes) = (Parts::only(&[Part::FenReader]), Vec::new());
        }
    }

    /// An engine that tests a move by making it is wrong for any FEN if make loses track of the king. So
    /// this looks for a king's move and a reply, after which it has a wrong move only if it has made them itself.
    fn spoiling_route(&mut self, finding: &Finding) -> Option<Query> {
        // Where the king is has no bearing on a move that its piece cannot make at all.
        let position = finding.route().target();
        let rule = |&mv| why(&position, (Wrong::Extra, mv)).map(|it| it.rule);
        let needs_king = |rule| {
            is_about_check(rule)
                || matches!(rule, Rule::CastlingOutOfCheck | Rule::CastlingThroughCheck)
        };
        if !finding.differences().extra.iter().filter_map(rule).all(needs_king) {
            return None;
        }
        let mut routes = vec![Query::by_fen(&position, 1)];
        for is_kings in [true, false] {
            let mut longer = Vec::new();
            for route in &routes {
                let listed = self.list(route).map(|it| it.listed).unwrap_or_default();
                let moves =
                    listed.into_iter().filter(|mv| !is_kings || mv.piece() == PieceKind::King);
                let plain =
                    moves.filter(|&mv| MoveKind::of(&route.target(), mv) == MoveKind::Quiet);
                longer.extend(plain.take(MAX_RECOUNTS).map(|mv| route.then(mv, 1)));
            }
            routes = longer;
        }
        routes.into_iter().find(|route| {
            let Some(by_moves) = self.list(route).filter(Comparison::differs) else { return false };
            let by_fen = self.list(&Query::by_fen(&route.target(), 1));
            by_fen.is_some_and(|it| !by_moves.differences.without(&it.differences).is_empty())
        })
    }

    /// Whether its list at the end of this query has any of these wrong moves, or else is right.
    fn is_wrong(&mut self, query: &Query, fault: &Fault) -> Option<bool> {
        let comparison = self.list(query)?;
        let has_list = comparison.answer.moves.is_some() && !comparison.omits_promotion_letters;
        let is_same = match &fault.flaw {
            Flaw::Moves { differences, .. } if has_list => {
                differences.without(&comparison.differences) != *differences
            }
            Flaw::Moves { whole: Some(whole), .. } if whole.missing.len() == whole.extra.len() => {
                return None;
            }
            _ => comparison.differs(),
        };
        (is_same || !comparison.differs()).then_some(is_same)
    }

    /// Its list at the end of a query, held against ours. There is none if its root is another position,
    /// as when it takes a move of the query for another, or spoils its board while it looks one up.
    fn list(&mut self, query: &Query) -> Option<Comparison> {
        let abilities = self.source.abilities();
        let is_possible =
            abilities.allow(query) && abilities.counts_depth_one && query.position.is_fair();
        let answer = is_possible.then(|| self.source.ask(query, 0).ok()).flatten()?;
        self.queries += 1;
        let texts = self.receive(0, 1);
        let root =
            texts.iter().filter_map(|text| read(text)).rfind(|it| it.event == Event::Root)?;
        let is_there = edge::damage(&query.position, &query.target(), &root.shown).is_none();
        is_there.then(|| Comparison::new(query, answer, &right_divide(query)))
    }
}
