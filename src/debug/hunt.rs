//! Asks an engine until it is wrong, or the time is up.

use super::plan::{LOPSIDED, Plan, Scope, Skipped, games, position};
use super::random::{random_games, random_positions, rare_meetings};
use super::routes::for_the_other_side;
use super::{Comparison, Debugger, Faults, NoAnswer, Query};
use crate::chess::{Position, Variant};
use crate::count::Monitor;
use crate::mistakes::Stage;

/// No query of the hunt's own choosing is begun that would end later than this. With another
/// budget, every span of time in this file grows or shrinks in step.
const BUDGET_SECONDS: f64 = 25.0;
/// With one fault in hand, a second is looked for this long, and past the later time
/// for one second only.
const SECOND_LOOK_SECONDS: f64 = 2.0;
const VERDICT_SECONDS: f64 = 7.0;
/// If the smallest count takes longer, a few rich positions come before the many small ones.
const DEAR_SECONDS: f64 = 0.04;
/// A person's engine cannot be timed, so deepening stops after a count this large.
const DEEPENING_NODES: f64 = 1e8;
/// Only forced lines and the barest endgames reach this depth in the time.
const DEEPEST: u32 = 32;
/// A fault in make may need two moves to show.
const RANDOM_DEPTH: u32 = 3;
/// How many crashes are followed up.
const MOST_CRASHES: usize = 6;

/// The search for wrong counts.
pub struct Hunt<'a> {
    /// The user's position and moves. Its depth is ignored. Without one, the plan is followed.
    pub start: Option<Query>,
    /// Without one, the position is deepened until the counts differ.
    pub depth: Option<u32>,
    /// Forces the variant of the positions that the hunt chooses.
    pub variant: Option<Variant>,
    /// How many random positions to go on to.
    pub random: usize,
    pub seed: u64,
    /// Whether to ask about positions that no game could reach.
    pub allow_unreachable: bool,
    /// Whether to go on past a fault.
    pub finds_all: bool,
    /// How many seconds it may take, if not the usual budget.
    pub budget: Option<f64>,
    /// The seconds since the run began.
    pub clock: &'a dyn Fn() -> f64,
    /// Begins once the number of queries is known.
    pub monitor: &'a Monitor,
}

#[derive(Default)]
pub struct Outcome {
    pub faults: Faults,
    /// The smallest query that got no answer, with no wrong count inside it.
    pub crash: Option<NoAnswer>,
    /// How many queries were answered, and their nodes.
    pub queries: usize,
    pub nodes: u128,
    /// How many of them had moves after the FEN.
    pub by_moves: usize,
    /// Whether the FEN or the key that the engine shows was checked.
    pub has_checked_board: bool,
    /// How deep the user's position was compared.
    pub depth: Option<u32>,
    pub skipped: Vec<Skipped>,
    /// How many answers could not be read in full.
    pub unclear: usize,
    /// How many queries of the plan there was no time for.
    pub left_out: usize,
    /// How many queries had been answered when the first fault was found, and at what time.
    pub first_fault: Option<(usize, f64)>,
    crashes: usize,
    /// The positions that it cannot answer for, which it is not asked about again.
    pub fatal: Vec<Position>,
    /// The time of the quickest answer, which is the cost of asking at all.
    overhead: Option<f64>,
    /// The nodes and the time of the largest count.
    largest: (f64, f64),
}

impl Outcome {
    /// How long so many nodes would take.
    fn seconds_for(&self, nodes: f64) -> f64 {
        let (overhead, (largest, seconds)) = (self.overhead.unwrap_or(0.0), self.largest);
        overhead + (seconds - overhead).max(0.0) * nodes / largest.max(1000.0)
    }
}

impl Hunt<'_> {
    pub fn run(&self, debugger: &mut Debugger<'_>) -> Result<Outcome, NoAnswer> {
        let mut outcome = Outcome::default();
        match &self.start {
            Some(start) => self.from(start, debugger, &mut outcome)?,
            None => self.by_plan(debugger, &mut outcome)?,
        }
        let chess960 = debugger.abilities.plays_chess960
            && !debugger.abilities.is_person
            && self.variant != Some(Variant::Standard);
        let randoms: Box<dyn Iterator<Item = Query>> = match debugger.abilities.takes_fen {
            true => Box::new(
                random_positions(self.seed, chess960, self.allow_unreachable)
                    .map(|it| Query::by_fen(&it, RANDOM_DEPTH)),
            ),
            false => Box::new((self.seed..).flat_map(|seed| random_games(seed, 10))),
        };
        if self.random > 0 {
            self.monitor.begin(self.random as u64);
        }
        for query in randoms.take(self.random) {
            if self.is_over(debugger, &outcome)
                || (!self.finds_all && outcome.first_fault.is_some())
            {
                break;
            }
            self.ask(&query, debugger, &mut outcome)?;
            self.monitor.advance(1);
        }
        Ok(outcome)
    }

    /// The clock, slowed or quickened so that the time is always up at [`BUDGET_SECONDS`].
    fn now(&self) -> f64 {
        (self.clock)() * self.budget.map_or(1.0, |budget| BUDGET_SECONDS / budget)
    }

    fn by_plan(&self, debugger: &mut Debugger<'_>, outcome: &mut Outcome) -> Result<(), NoAnswer> {
        // Two plain counts show whether it reads a FEN at all, and what asking costs.
        let plain = Query::by_fen(&position(LOPSIDED), self.depth.map_or(2, |depth| depth.min(2)));
        if !debugger.abilities.is_person {
            self.ask_each(&[plain.clone(), for_the_other_side(&plain)], debugger, outcome)?;
        }
        let are_queries_dear =
            debugger.abilities.restarts_each_time || outcome.seconds_for(0.0) > DEAR_SECONDS;
        let Plan { quick, mut thorough, deep, skipped } = Plan::new(Scope {
            abilities: debugger.abilities,
            variant: self.variant,
            max_depth: self.depth.unwrap_or(u32::MAX),
            allow_unreachable: self.allow_unreachable,
            are_queries_dear,
        });
        outcome.skipped = skipped;
        self.monitor.begin((quick.len() + thorough.len() + deep.len()) as u64);
        self.ask_each(&quick, debugger, outcome)?;
        if !self.is_over(debugger, outcome) {
            self.check_shown(&games(), debugger, outcome);
        }
        if self.finds_all || !has_miscount(outcome) {
            let bundled = thorough.len();
            // If asking is what takes the time, a large count costs hardly more than a small one.
            for (query, nodes) in deep {
                if are_queries_dear && outcome.seconds_for(nodes as f64) < 1.0 {
                    self.ask_each(&[query], debugger, outcome)?;
                } else {
                    thorough.push(query);
                }
            }
            // These come after the bundled positions and before the dearest counts.
            if debugger.abilities.takes_fen
                && !debugger.abilities.is_person
                && self.variant != Some(Variant::Chess960)
            {
                let depth = self.depth.map_or(2, |depth| depth.min(2));
                let rare = rare_meetings().into_iter().map(|it| Query::by_fen(&it, depth));
                thorough.splice(bundled..bundled, rare);
            }
            self.ask_each(&thorough, debugger, outcome)?;
        }
        Ok(())
    }

    pub(super) fn from(
        &self,
        start: &Query,
        debugger: &mut Debugger<'_>,
        outcome: &mut Outcome,
    ) -> Result<(), NoAnswer> {
        let abilities = debugger.abilities;
        let start =
            if abilities.allow(start) { start.clone() } else { start.suffix(start.moves.len()) };
        // The user's own position gets the benefit of the doubt, unless its fault is plain to see.
        let is_allowed = self.allow_unreachable || start.position.is_plausible();
        if let Some(objection) = abilities.objection(&start.position, is_allowed) {
            let position = start.position;
            outcome.skipped.push(Skipped { objection, name: position.to_string(), position });
            return Ok(());
        }
        let mut nodes = 1.0;
        for depth in self.depth.map_or(1..=DEEPEST, |depth| depth..=depth) {
            let heard = match self.ask(&start.at_depth(depth), debugger, outcome)? {
                None if depth == 1 && !abilities.counts_depth_one => continue,
                None => break,
                Some(heard) => heard,
            };
            outcome.depth = Some(depth);
            if heard.is_miscounted() && depth > 1 && !abilities.is_person {
                // Each wrong subtree may have a fault of its own.
                let below =
                    debugger.wrong_moves_of(&heard).into_iter().map(|mv| start.then(mv, depth - 1));
                let by_fen =
                    |it: Query| if abilities.allow(&it) { it } else { it.suffix(it.moves.len()) };
                self.ask_each(&below.map(by_fen).collect::<Vec<_>>(), debugger, outcome)?;
            }
            let earlier = std::mem::replace(&mut nodes, heard.expected as f64);
            let is_long = match abilities.is_person {
                true => nodes > DEEPENING_NODES,
                false => depth > 2 && !self.has_time_for(nodes * nodes / earlier, outcome),
            };
            let is_enough = !self.finds_all && has_miscount(outcome) && depth > 2;
            if nodes == 0.0 || is_long || is_enough || self.is_over(debugger, outcome) {
                break;
            }
        }
        if !start.moves.is_empty() && !self.is_over(debugger, outcome) {
            self.check_shown(&[start], debugger, outcome);
        }
        Ok(())
    }

    fn check_shown(&self, games: &[Query], debugger: &mut Debugger<'_>, outcome: &mut Outcome) {
        // It takes about five queries a move, and thirty more.
        let queries = 30 + 5 * games.iter().map(|game| game.moves.len()).sum::<usize>();
        let has_time = self.now() + queries as f64 * outcome.seconds_for(0.0) < BUDGET_SECONDS;
        outcome.has_checked_board =
            has_time && debugger.source.show(Some(&Query::by_fen(&Position::start(), 1))).is_some();
        if let Some(finding) =
            outcome.has_checked_board.then(|| debugger.check_shown(games)).flatten()
        {
            let index = outcome.faults.push(finding);
            outcome.faults.all[index].answers += 1;
            outcome.first_fault.get_or_insert((outcome.queries, self.now()));
        }
    }

    fn ask_each(
        &self,
        queries: &[Query],
        debugger: &mut Debugger<'_>,
        outcome: &mut Outcome,
    ) -> Result<(), NoAnswer> {
        for query in queries {
            if self.is_over(debugger, outcome) {
                break;
            }
            let nodes =
                debugger.counter.count(&query.target(), query.depth, &Monitor::default())?;
            if debugger.abilities.is_person || self.has_time_for(nodes as f64, outcome) {
                self.ask(query, debugger, outcome)?;
            } else {
                outcome.left_out += 1;
            }
            self.monitor.advance(1);
        }
        Ok(())
    }

    fn has_time_for(&self, nodes: f64, outcome: &Outcome) -> bool {
        let is_short = !self.finds_all && !outcome.faults.all.is_empty();
        let limit = match outcome.first_fault.filter(|_| is_short) {
            Some((_, found_at)) => VERDICT_SECONDS.max(found_at + 1.0),
            None => BUDGET_SECONDS,
        };
        (outcome.queries < 10 && nodes < 10_000.0)
            || self.now() + outcome.seconds_for(nodes) < limit
    }

    fn is_over(&self, debugger: &Debugger<'_>, outcome: &Outcome) -> bool {
        let faults = outcome.faults.distinct();
        let has_looked = |(_, found_at): (usize, f64)| {
            let look = if has_miscount(outcome) { SECOND_LOOK_SECONDS } else { f64::MAX };
            self.now() > VERDICT_SECONDS.min(found_at + look).max(found_at + 1.0)
        };
        let is_settled = faults.len() > 1 || outcome.first_fault.is_some_and(has_looked);
        debugger.is_worn_out()
            || (outcome.crashes >= MOST_CRASHES && outcome.crash.is_some())
            || faults.iter().any(|it| it.finding.spoils_all || debugger.abilities.is_person)
            || (!self.finds_all && is_settled && (has_miscount(outcome) || faults.len() < 2))
    }

    /// `None` if there was no answer.
    fn ask(
        &self,
        query: &Query,
        debugger: &mut Debugger<'_>,
        outcome: &mut Outcome,
    ) -> Result<Option<Comparison>, NoAnswer> {
        if outcome.fatal.contains(&query.target()) {
            return Ok(None);
        }
        let (start, asked) = (self.now(), debugger.asked.len());
        let (heard, clue) = match debugger.compare(query) {
            Ok(heard) => {
                let seconds = self.now() - start;
                if debugger.asked.len() > asked {
                    outcome.overhead = Some(outcome.overhead.map_or(seconds, |it| it.min(seconds)));
                    if heard.expected as f64 > outcome.largest.0 {
                        outcome.largest = (heard.expected as f64, seconds);
                    }
                }
                outcome.queries += 1;
                outcome.by_moves += usize::from(!query.moves.is_empty());
                outcome.nodes = outcome.nodes.saturating_add(heard.expected);
                (heard, None)
            }
            Err(NoAnswer::Skipped) => return Ok(None),
            Err(NoAnswer::Unclear) => {
                outcome.unclear += 1;
                return Ok(None);
            }
            Err(failure @ NoAnswer::Failed { is_hang, .. }) if !debugger.abilities.is_person => {
                outcome.crashes += if is_hang { MOST_CRASHES } else { 1 };
                if outcome.crashes > MOST_CRASHES && has_miscount(outcome) {
                    debugger.record(failure);
                    return Ok(None);
                }
                let clue = format!("The first sign was at {query}: {failure}.");
                match debugger.follow_crash(query, failure) {
                    Ok(heard) => (heard, Some(clue)),
                    Err(failure) => {
                        outcome.crash.get_or_insert(failure);
                        outcome.fatal.push(query.target());
                        return Ok(None);
                    }
                }
            }
            Err(failure) => return Err(failure),
        };
        if heard.differs() || debugger.has_wrong_statistics() {
            let known = outcome.faults.all.len();
            if let Some(index) = outcome.faults.add(debugger, heard.clone()) {
                outcome.first_fault.get_or_insert((outcome.queries, self.now()));
                let evidence = &mut outcome.faults.all[index].finding.evidence;
                evidence.splice(..0, clue.clone().filter(|_| index >= known));
            }
        }
        Ok(Some(heard).filter(|_| clue.is_none()))
    }
}

/// Whether the cause of a wrong count from a FEN has been found.
fn has_miscount(outcome: &Outcome) -> bool {
    let is_one = |finding: &super::Finding| {
        finding.is_sharp() && finding.stage != Stage::Output && !finding.can_wait()
    };
    outcome.faults.all.iter().any(|fault| is_one(&fault.finding))
}
