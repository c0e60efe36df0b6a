//! What an engine takes a position for: a board on which its answers would be right.

use super::case::{Case, Shape};
use crate::chess::Bitboard;
use crate::debug::Query;
use crate::debug::fact::Fact;
use crate::debug::finding::WrongBoard;
use crate::debug::part::Part;
use crate::mistakes::{Belief, Hypothesis};
use crate::perft::perft;
use crate::text::evidence::Observation;
use crate::text::order::Order;

/// The largest tree that is played out for each of some hundred boards.
const MAX_NODES: u128 = 20_000;

impl Case<'_, '_> {
    /// Its answers to those of these queries that are small, the smallest first. A person is not
    /// asked for them.
    fn observe(&mut self, queries: &[Query]) -> Vec<Observation> {
        let mut all = Vec::new();
        for query in
            queries.iter().filter(|it| it.depth <= 4 && perft(&it.target(), it.depth) <= MAX_NODES)
        {
            let answer = match query.moves[..] {
                _ if self.is_person() && !self.debugger.has_answered(query) => None,
                [mv] if !self.debugger.can_ask(query) => {
                    self.debugger.below(&Query::by_fen(&query.position, query.depth + 1), mv)
                }
                _ => self.debugger.try_compare(query),
            };
            all.extend(answer);
        }
        all.order_by_key(|it| it.expected);
        all.dedup_by_key(|it| it.query.clone());
        let is_telling = all.iter().any(|it| it.is_open);
        all.iter().filter(|_| is_telling).map(|it| it.observation()).collect()
    }

    /// Notes the first of these beliefs about a FEN that gives all its answers to the queries, and
    /// returns how many those are.
    pub fn misreading(&mut self, beliefs: &[Belief], queries: &[Query]) -> Option<usize> {
        let evidence = Some(self.observe(queries)).filter(|it| !it.is_empty())?;
        let Hypothesis { beliefs, .. } =
            Hypothesis::from(self.finding.known).fit(beliefs, &[], &evidence)?;
        self.finding.wrong_board = Some(WrongBoard { position: self.query().position, beliefs });
        Some(evidence.len())
    }

    /// The board after the first move of the query that can go wrong, and how many answers it gives.
    pub fn wrong_board_after(&mut self, query: &Query) -> Option<(WrongBoard, usize)> {
        let made = self.made().min(query.moves.len() - 1);
        let (before, mv) = (query.prefix(made).target(), query.moves[made]);
        let after = query.prefix(made + 1);
        let queries = [
            query.clone(),
            query.at_depth(query.depth + 1),
            after.at_depth(1),
            after.at_depth(2),
            after.at_depth(3),
        ];
        let has_lines = self.finding.small.answer.moves.is_some() && self.debugger.can_ask(query);
        let mut evidence = self.observe(&queries[..if has_lines { 4 } else { 5 }]);
        let all = Belief::after_move(&before, mv);
        let own: Vec<_> = all.iter().copied().filter(|it| it.concerns(&before, mv)).collect();
        let seconds: Vec<_> = own
            .iter()
            .copied()
            .filter(|it| matches!(it, Belief::Holds(..) | Belief::Right(..)))
            .collect();
        let base = Hypothesis { made: made + 1, ..self.finding.known.into() };
        // Among so many boards, one would fit a few bare totals by chance.
        let fit = match has_lines && evidence.len() > 1 {
            true => base.fit(&all, &seconds, &evidence),
            false => {
                let rights = all.iter().filter(|it| matches!(it, Belief::Right(..)));
                let few: Vec<_> = own.iter().chain(rights).copied().collect();
                (evidence.len() > 1).then(|| base.fit(&few, &[], &evidence)).flatten()
            }
        };
        // The fault may strike again at each later move, and then only the first list shows it purely.
        let fit = fit.or_else(|| {
            evidence = self.observe(&[query.at_depth(1)]);
            (has_lines && !evidence.is_empty()).then(|| base.fit(&own, &[], &evidence))?
        });
        Some((WrongBoard { position: before.after(mv), beliefs: fit?.beliefs }, evidence.len()))
    }

    /// Once the stage is known, a wrong board only says what the fault does.
    pub fn describe_wrong_board(&mut self) -> Option<()> {
        let (query, parts) = (self.query(), self.finding.parts());
        let is_wanted = self.finding.wrong_board.is_none()
            && !self.finding.has(|it| matches!(it, Fact::Refuses));
        let answers = match self.shape() {
            _ if !is_wanted || self.finding.is_in(Part::Printer) => None,
            Shape::AfterMoves => {
                let (board, answers) = self.wrong_board_after(&query)?;
                self.finding.wrong_board = Some(board);
                Some(answers)
            }
            Shape::List if self.finding.is_in(Part::FenReader) => {
                self.misreading_of_any_fen().or_else(|| {
                    let mut beliefs = Belief::about(&query.position, Bitboard::FULL);
                    beliefs.push(Belief::StartPosition);
                    self.misreading(&beliefs, &[1, 2, 3].map(|it| query.at_depth(it)))
                })
            }
            Shape::List if parts.has(Part::Generator) && self.finding.mistakes.is_empty() => {
                // If a piece lacks its moves with no enemy on the board, no check is behind that.
                let position = &query.position;
                let has_enemy = position.by_color(!position.side_to_move()).has_several();
                let mut beliefs = Belief::about(position, Bitboard::EMPTY);
                beliefs.retain(|it| matches!(it, Belief::NoCheckFrom(_)));
                let is_frozen =
                    self.finding.descent.last.open_moves.all().any(|it| {
                        self.finding.shown.lead().is_some_and(|lead| lead.1.from != it.from)
                    });
                beliefs.extend((has_enemy && is_frozen).then_some(Belief::OnlyKingMoves));
                let has_lines = self.finding.small.answer.moves.is_some();
                has_lines.then(|| {
                    self.misreading(&beliefs, &[query, self.finding.descent.last.query.clone()])
                })?
            }
            _ => None,
        };
        self.finding.facts.push(Fact::Fits(answers?));
        Some(())
    }
}
