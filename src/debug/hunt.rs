//! What to ask an engine, in the hope of a wrong answer.

use super::{Comparison, Debugger, NoAnswer, Objection, Query};
use crate::chess::random::Random;
use crate::chess::{Position, Variant, sample};
use crate::count::Monitor;
use crate::text::{Bundled, Case};
use std::collections::BTreeMap;

/// Deepening stops before a count that would take an engine longer than this,
const DEEPENING_SECONDS: f64 = 20.0;
/// or after one that is this large for a person, whose engine cannot be timed,
const DEEPENING_NODES: f64 = 1e8;
/// and at this depth, which only forced lines and the barest endgames reach in that time.
const DEEPEST: u32 = 32;
/// A fault in make may need two moves to show.
const RANDOM_DEPTH: u32 = 3;

/// The search for a first wrong count.
pub struct Hunt<'a> {
    /// Without one, the bundled suites are looked through.
    pub position: Option<&'a Position>,
    /// Without one, the position is deepened until the counts differ.
    pub depth: Option<u32>,
    /// Forces the variant of the positions that the hunt chooses.
    pub variant: Option<Variant>,
    /// How many random positions to go on to.
    pub random: usize,
    pub seed: u64,
    /// Whether to ask about positions that no game could reach.
    pub allow_unreachable: bool,
    /// The seconds since any fixed moment.
    pub clock: &'a dyn Fn() -> f64,
    /// Begins once the number of queries is known.
    pub monitor: &'a Monitor,
}

/// What has been found right so far.
#[derive(Default)]
pub struct Agreement {
    pub queries: usize,
    pub nodes: u128,
    /// How deep the hunt's own position was compared.
    pub depth: Option<u32>,
    /// How many positions were left out, for each reason.
    pub skips: BTreeMap<Objection, usize>,
}

type Found = Result<Option<Comparison>, NoAnswer>;

impl Hunt<'_> {
    /// The first comparison that differs. What came before it is added to `agreement`.
    pub fn run(&self, debugger: &mut Debugger<'_>, agreement: &mut Agreement) -> Found {
        let queries = match (self.position, self.depth) {
            (Some(position), Some(depth)) => {
                agreement.depth = Some(depth);
                vec![Query::by_fen(position, depth)]
            }
            (Some(position), None) => match self.deepen(position, debugger, agreement)? {
                None => Vec::new(),
                found => return Ok(found),
            },
            (None, depth) if debugger.source.is_person() => few(depth),
            (None, depth) => bundled(self.variant, depth),
        };
        let chess960 = debugger.source.plays_chess960() && self.variant != Some(Variant::Standard);
        let randoms = random_positions(self.seed, chess960, self.allow_unreachable)
            .take(self.random)
            .map(|position| Query::by_fen(&position, RANDOM_DEPTH));
        self.monitor.begin(queries.len().saturating_add(self.random) as u64);
        for query in queries.into_iter().chain(randoms) {
            match self.ask(&query, debugger, agreement)? {
                Some(comparison) if comparison.differs() => return Ok(Some(comparison)),
                _ => self.monitor.advance(1),
            }
        }
        Ok(None)
    }

    fn deepen(
        &self,
        position: &Position,
        debugger: &mut Debugger<'_>,
        agreement: &mut Agreement,
    ) -> Found {
        let (mut previous_nodes, mut overhead) = (1.0, f64::MAX);
        for depth in 1..=DEEPEST {
            let (query, start) = (Query::by_fen(position, depth), (self.clock)());
            let Some(comparison) = self.ask(&query, debugger, agreement)? else { break };
            if comparison.differs() {
                return Ok(Some(comparison));
            }
            agreement.depth = Some(depth);
            // Starting a process takes the same time at any depth.
            let (nodes, seconds) = (comparison.expected as f64, (self.clock)() - start);
            overhead = overhead.min(seconds);
            let is_long = if debugger.source.is_person() {
                nodes > DEEPENING_NODES
            } else {
                depth > 2 && (seconds - overhead) * nodes / previous_nodes > DEEPENING_SECONDS
            };
            if nodes == 0.0 || is_long {
                break;
            }
            previous_nodes = nodes;
        }
        Ok(None)
    }

    /// `None` if the position was skipped, by us or by the person.
    fn ask(&self, query: &Query, debugger: &mut Debugger<'_>, agreement: &mut Agreement) -> Found {
        // The user's own position gets the benefit of the doubt, unless its fault is plain to see.
        let is_allowed =
            self.allow_unreachable || (self.position.is_some() && query.position.is_plausible());
        if let Some(objection) = debugger.source.objection(&query.position, is_allowed) {
            *agreement.skips.entry(objection).or_default() += 1;
            return Ok(None);
        }
        let comparison = match debugger.compare(query) {
            Err(NoAnswer::Skipped) => return Ok(None),
            outcome => outcome?,
        };
        agreement.queries += 1;
        agreement.nodes = agreement.nodes.saturating_add(comparison.expected);
        Ok(Some(comparison))
    }
}

/// One query for each bundled position, the likeliest to fail first. A query checks all shallower
/// depths along the way. An engine that makes 200,000 nodes a second is through the rules in about
/// a second, and through the whole list in half a minute.
fn bundled(variant: Option<Variant>, max_depth: Option<u32>) -> Vec<Query> {
    let parts = [
        (Bundled::RULES, 3, u128::MAX),
        (Bundled::STANDARD, 5, 200_000),
        (Bundled::RANDOM, 4, 12_000),
        (Bundled::CHESS960, 4, 12_000),
    ];
    parts
        .into_iter()
        .flat_map(|(bundled, depth, nodes)| {
            deepest(&bundled.cases(variant), max_depth.unwrap_or(depth), nodes)
        })
        .collect()
}

/// The same for a person, who has to paste each answer.
fn few(max_depth: Option<u32>) -> Vec<Query> {
    let mut queries = deepest(&Bundled::STANDARD.cases(None), max_depth.unwrap_or(5), 700_000);
    queries.rotate_left(1); // The start position shows the fewest faults.
    queries
}

fn deepest(cases: &[Case], max_depth: u32, max_nodes: u128) -> Vec<Query> {
    let query = |case: &Case| {
        let check = case
            .checks
            .iter()
            .rfind(|check| check.depth <= max_depth && check.nodes <= max_nodes)?;
        Some(Query::by_fen(&case.position, check.depth))
    };
    cases.iter().filter_map(query).collect()
}

/// Endless positions that are rich in rare moves: from games, and set up at random.
fn random_positions(
    seed: u64,
    chess960: bool,
    unreachable: bool,
) -> impl Iterator<Item = Position> {
    let mut random = Random::new(seed);
    let sample = move || match random.below(4) {
        0 => sample::from_play(&mut random, Variant::Standard),
        1 => sample::from_play(&mut random, Variant::Chess960),
        _ => sample::arbitrary(&mut random),
    };
    std::iter::repeat_with(sample).filter(move |position| {
        (chess960 || position.variant() == Variant::Standard)
            && (unreachable || position.is_ordinary())
    })
}
