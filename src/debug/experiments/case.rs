//! One wrong answer under investigation.

use crate::chess::Bitboard;
use crate::debug::descent::Descent;
use crate::debug::fact::Fact;
use crate::debug::shrink::{barer, shrink};
use crate::debug::{Comparison, Debugger, Finding, Query};
use crate::mistakes::Mistakes;

/// Some dozens of queries follow, so a board is made smaller only if its count is small.
pub const MAX_SHRUNK: u128 = 100_000;

/// The three ways in which a descent can end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The list of moves is wrong for a FEN.
    List,
    /// A position is wrong when moves lead to it.
    AfterMoves,
    /// A count is wrong, though no subtree was when asked for alone.
    Tree,
}

impl Shape {
    pub fn of(query: &Query) -> Shape {
        match (query.moves.len(), query.depth) {
            (0, 1) => Shape::List,
            (0, _) => Shape::Tree,
            _ => Shape::AfterMoves,
        }
    }
}

pub struct Case<'a, 'd> {
    pub debugger: &'a mut Debugger<'d>,
    pub finding: Finding,
    /// Whether the time for anything but the stage has run out.
    pub is_late: &'a dyn Fn() -> bool,
    /// How many queries had been put when it began.
    pub began: usize,
    /// The queries that have shown this very fault.
    pub own: Vec<Query>,
    /// The mistakes that have survived their trials, once those have been held.
    pub survivors: Option<Vec<Mistakes>>,
    /// Whether a second count in a row shows the board that the first has left, once that is known.
    pub shows_drift: Option<bool>,
}

impl<'a, 'd> Case<'a, 'd> {
    pub fn new(
        debugger: &'a mut Debugger<'d>,
        descent: Descent,
        small: Comparison,
        is_late: &'a dyn Fn() -> bool,
    ) -> Case<'a, 'd> {
        let is_same = |it: &&Comparison| it.error() == descent.last.error();
        let steps = descent.steps.iter().rev().take_while(is_same);
        let own = steps.chain([&descent.last, &small]).map(|it| it.query.clone()).collect();
        let mut finding =
            Finding { known: debugger.known.mistakes, ..Finding::new(descent, small) };
        // A game from the start position cannot lose its first moves, but it was right until its last.
        let query = &finding.small.query;
        let made =
            if debugger.abilities.takes_moves { 0 } else { query.moves.len().saturating_sub(1) };
        finding.culprit = query.moves.get(made).map(|&mv| (query.prefix(made).target(), mv));
        let began = debugger.asked.len();
        Case { debugger, finding, is_late, began, own, survivors: None, shows_drift: None }
    }

    /// The smallest query that fails.
    pub fn query(&self) -> Query {
        self.finding.small.query.clone()
    }

    pub fn shape(&self) -> Shape {
        Shape::of(&self.finding.small.query)
    }

    /// How many moves of the query come before the culprit.
    pub fn made(&self) -> usize {
        let moves = self.finding.small.query.moves.len();
        if self.debugger.abilities.takes_moves { 0 } else { moves.saturating_sub(1) }
    }

    pub fn is_person(&self) -> bool {
        self.debugger.abilities.is_person
    }

    /// A fact that would leave no part at all is the work of a second fault, and is set aside.
    /// The result is that of an experiment which has found no plainer symptom.
    pub fn learn(&mut self, fact: Fact) -> Option<Comparison> {
        if !self.finding.parts().and(fact.leaves()).is_empty() {
            self.finding.facts.push(fact);
        }
        None
    }
}

impl Debugger<'_> {
    /// A query that fails in the same way, from which no piece and no right can be taken.
    pub(super) fn bare(&mut self, failing: &Comparison) -> Comparison {
        let Comparison { query, position, .. } = failing;
        if self.abilities.is_person || !self.abilities.takes_fen || failing.expected > MAX_SHRUNK {
            return failing.clone();
        }
        let lead = failing.open_moves.each().next();
        let squares = query.moves.iter().map(|&mv| mv.into()).chain(lead.map(|it| it.1));
        let moving: Bitboard = squares.flat_map(|it| [it.from, it.to]).collect();
        let focus = moving | position.checkers() | position.snipers(position.side_to_move());
        // An engine may have several faults, and taking a piece off may uncover another.
        let fails = |_: &Comparison, query: Query| {
            let mut again = self.failing(&query)?;
            let later: Vec<_> =
                again.open_moves.each().skip_while(|&it| Some(it) != lead).collect();
            let is_alike =
                if lead.is_some() { !later.is_empty() } else { again.open_moves.is_empty() };
            again.open_moves = again.open_moves.filtered(|it| later.contains(&it));
            // The total should be wrong too, or the position would be of less use in a suite.
            let is_alike =
                is_alike && [0, again.error().signum()].contains(&failing.error().signum());
            let by_fen = Query::by_fen(&again.position, query.depth);
            (is_alike && (query.moves.is_empty() || self.is_right(&by_fen))).then_some(again)
        };
        shrink(failing.clone(), |it| barer(&it.query, focus), fails)
    }
}
