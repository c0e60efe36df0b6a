//! Asks an engine until it is wrong, or the time is up.

use super::fact::Fact;
use super::part::Part;
use super::plan::{LOPSIDED, Plan, Scope, Skipped, games, is_essential, position};
use super::random::{random_games, random_positions, rare_meetings};
use super::routes::for_the_other_side;
use super::{Comparison, Debugger, Faults, Finding, NoAnswer, Objection, Query, Unchecked, sweep};
use crate::chess::{Position, Variant};
use crate::count::Monitor;
use crate::text::order::Order;

/// No query of the hunt's own choosing is begun that would end later than this. With another
/// budget, every span of time in this file grows or shrinks in step.
const BUDGET_SECONDS: f64 = 25.0;
/// After each new fault, more are looked for this long. Past the later time, the look ends one
/// second after the first.
const SECOND_LOOK_SECONDS: f64 = 2.0;
const VERDICT_SECONDS: f64 = 7.0;
/// The sweep of the attack tables takes no longer than this.
const SWEEP_SECONDS: f64 = 6.0;
/// If the smallest count takes longer, a few rich positions come before the many small ones.
const SLOW_SECONDS: f64 = 0.04;
/// A count that only puts a name to a fault may take this long.
const QUICK_SECONDS: f64 = 0.4;
/// So many nodes are quick in any case, since one small count may be timed badly.
const ALWAYS_QUICK: u128 = 3_000;
/// A person's engine cannot be timed, so deepening stops after a count this large.
const DEEPENING_NODES: f64 = 1e8;
/// Only forced lines and the barest endgames reach this depth in the time.
const MAX_DEPTH: u32 = 32;
/// A fault in make may need two moves to show.
const RANDOM_DEPTH: u32 = 3;
/// How many crashes are followed up.
const MAX_CRASHES: usize = 6;
/// The hunt ends at so many faults, or if it is to find all, at twice as many.
const MAX_FAULTS: usize = 8;

/// The search for wrong counts.
#[derive(Clone)]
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

/// What a hunt has come to.
#[derive(Default)]
pub struct Survey {
    /// Ranked, once the hunt has ended.
    pub faults: Faults,
    /// How many wrong answers no finding reproduces.
    pub unexplained: usize,
    pub unchecked: Vec<Unchecked>,
    /// The smallest query that got no answer, with no wrong count inside it.
    pub crash: Option<NoAnswer>,
    /// How many queries were answered, and their nodes.
    pub queries: usize,
    pub nodes: u128,
    /// How many of them had moves after the FEN.
    pub by_moves: usize,
    /// How deep the user's position was compared.
    pub depth: Option<u32>,
    pub skipped: Vec<Skipped>,
    /// Whether the hunt needed a FEN, and the engine takes none. Agreement then proves little.
    pub lacked_fen: bool,
    /// How many answers could not be read in full.
    pub unclear: usize,
    /// How many queries of the plan there was no time for.
    pub left_out: usize,
    /// How many queries had been answered when the first fault was found, and at what time.
    pub first_fault: Option<(usize, f64)>,
    /// The positions that it cannot answer for, which it is not asked about again.
    pub fatal: Vec<Position>,
    /// The time at which the latest was found.
    latest_fault: f64,
    crashes: usize,
    /// The time of the quickest answer, which is the cost of asking at all.
    overhead: Option<f64>,
    /// The nodes and the time of the largest count.
    largest: (f64, f64),
}

impl Survey {
    /// How long so many nodes would take.
    fn seconds_for(&self, nodes: f64) -> f64 {
        let (overhead, (largest, seconds)) = (self.overhead.unwrap_or(0.0), self.largest);
        overhead + (seconds - overhead).max(0.0) * nodes / largest.max(1000.0)
    }

    /// Whether the cause of a wrong count from a FEN has been found.
    fn has_miscount(&self) -> bool {
        self.faults.all.iter().any(|it| {
            let can_wait = it.is_in(Part::Printer) || it.is_in(Part::MoveReader);
            (it.stage().is_some() || !it.mistakes.is_empty())
                && it.descent.last.differs()
                && !can_wait
        })
    }
}

/// One run of a hunt.
struct Run<'a, 'd> {
    hunt: &'a Hunt<'a>,
    debugger: &'a mut Debugger<'d>,
    survey: Survey,
}

impl Hunt<'_> {
    pub fn run(&self, debugger: &mut Debugger<'_>) -> Result<Survey, NoAnswer> {
        let abilities = debugger.abilities;
        let lacks = [
            (!abilities.takes_fen, Unchecked::Positions),
            (!abilities.takes_moves, Unchecked::Moves),
            (!abilities.plays_chess960, Unchecked::Chess960),
        ];
        let mut unchecked =
            vec![Unchecked::Fen, Unchecked::Counters, Unchecked::Key, Unchecked::AttackTables];
        unchecked.extend(lacks.into_iter().filter(|it| it.0).map(|it| it.1));
        unchecked.order_by(Ord::cmp);
        let mut run =
            Run { hunt: self, debugger, survey: Survey { unchecked, ..Survey::default() } };
        match &self.start {
            Some(start) => run.deepen(start)?,
            None => run.follow_plan()?,
        }
        run.ask_at_random()?;
        run.survey.unexplained = run.survey.faults.open(run.debugger).len();
        run.survey.faults.rank();
        Ok(run.survey)
    }

    /// The clock, slowed or quickened so that the time is always up at [`BUDGET_SECONDS`].
    fn now(&self) -> f64 {
        (self.clock)() * self.budget.map_or(1.0, |budget| BUDGET_SECONDS / budget)
    }
}

impl Run<'_, '_> {
    fn follow_plan(&mut self) -> Result<(), NoAnswer> {
        let (hunt, abilities) = (self.hunt, self.debugger.abilities);
        let shallow = hunt.depth.map_or(2, |depth| depth.min(2));
        // Two plain counts show whether it reads a FEN at all, and what asking costs.
        let plain = Query::by_fen(&position(LOPSIDED), shallow);
        if !abilities.is_person {
            self.ask_each(&[plain.clone(), for_the_other_side(&plain)])?;
            // A loop that counts in bulk comes to depth 0 only from here.
            self.ask_each(&[plain.at_depth(1)])?;
        }
        let are_queries_dear = abilities.restarts_each_time || self.debugger.is_slow;
        let Plan { quick, thorough, deep, skipped } = Plan::new(Scope {
            abilities,
            variant: hunt.variant,
            max_depth: hunt.depth.unwrap_or(u32::MAX),
            allow_unreachable: hunt.allow_unreachable,
            are_queries_dear,
        });
        (self.survey.skipped, self.survey.lacked_fen) = (skipped, !abilities.takes_fen);
        hunt.monitor.begin((quick.len() + thorough.len() + deep.len()) as u64);
        self.ask_each(&quick)?;
        self.check_shown(&games());

        // If asking is what takes the time, a large count costs hardly more than a small one.
        let mut dearest = Vec::new();
        for (query, nodes) in deep {
            if are_queries_dear && self.survey.seconds_for(nodes as f64) < 1.0 && self.goes_on() {
                self.ask_each(&[query])?;
            } else {
                dearest.push(query);
            }
        }
        if self.goes_on() {
            self.ask_each(&thorough)?;
        }
        let is_standard = abilities.takes_fen && hunt.variant != Some(Variant::Chess960);
        if is_standard && !abilities.is_person && self.goes_on() {
            let rare: Vec<_> =
                rare_meetings().iter().map(|it| Query::by_fen(it, shallow)).collect();
            self.ask_each(&rare)?;
        }
        if self.goes_on() {
            self.ask_each(&dearest)?;
        }
        if is_standard && !abilities.is_person && shallow == 2 {
            self.sweep_tables()?;
        }
        Ok(())
    }

    /// Whether the later parts of the plan are worth their time.
    fn goes_on(&self) -> bool {
        // An engine with several faults may well have more.
        let is_settled = self.survey.has_miscount() && self.survey.faults.distinct().len() == 1;
        !self.is_over() && (self.hunt.finds_all || !is_settled)
    }

    fn sweep_tables(&mut self) -> Result<(), NoAnswer> {
        let end = BUDGET_SECONDS.min(self.hunt.now() + SWEEP_SECONDS);
        for round in 0..sweep::ROUNDS {
            // A part of a round would leave some squares out altogether.
            if !self.goes_on() || self.hunt.now() + 128.0 * self.survey.seconds_for(500.0) > end {
                return Ok(());
            }
            for query in sweep::round(round) {
                if self.goes_on() {
                    self.ask(&query)?;
                }
            }
        }
        self.survey.unchecked.retain(|&it| it != Unchecked::AttackTables);
        Ok(())
    }

    fn deepen(&mut self, start: &Query) -> Result<(), NoAnswer> {
        let (hunt, abilities) = (self.hunt, self.debugger.abilities);
        let allowed = |it: Query| if abilities.allow(&it) { it } else { it.suffix(it.moves.len()) };
        let start = allowed(start.clone());
        // The user's own position gets the benefit of the doubt, unless its fault is plain to see.
        let is_allowed = hunt.allow_unreachable || start.position.is_plausible();
        if let Some(objection) = abilities.objection(&start.position, is_allowed) {
            let position = start.position;
            self.survey.lacked_fen = objection == Objection::Fen;
            self.survey.skipped.push(Skipped { objection, name: position.to_string(), position });
            return Ok(());
        }
        let mut nodes = 1.0;
        for depth in hunt.depth.map_or(1..=MAX_DEPTH, |depth| depth..=depth) {
            let comparison = match self.ask(&start.at_depth(depth))? {
                None if depth == 1 && !abilities.counts_depth_one => continue,
                None => break,
                Some(comparison) => comparison,
            };
            self.survey.depth = Some(depth);
            // Each wrong subtree may have a fault of its own.
            let below =
                comparison.wrong_shares.iter().filter(|_| depth > 1 && !abilities.is_person);
            self.ask_each(
                &below.map(|it| allowed(start.then(it.mv, depth - 1))).collect::<Vec<_>>(),
            )?;

            let earlier = std::mem::replace(&mut nodes, comparison.expected as f64);
            let is_long = match abilities.is_person {
                true => nodes > DEEPENING_NODES,
                false => depth > 2 && !self.has_time_for(nodes * nodes / earlier),
            };
            if nodes == 0.0 || is_long || self.is_over() || (depth > 2 && !self.goes_on()) {
                break;
            }
        }
        if !start.moves.is_empty() {
            self.check_shown(&[start]);
        }
        Ok(())
    }

    fn ask_at_random(&mut self) -> Result<(), NoAnswer> {
        let (&Hunt { seed, random, .. }, abilities) = (self.hunt, self.debugger.abilities);
        let chess960 = abilities.plays_chess960
            && !abilities.is_person
            && self.hunt.variant != Some(Variant::Standard);
        let queries: Box<dyn Iterator<Item = Query>> = match abilities.takes_fen {
            true => Box::new(
                random_positions(seed, chess960, self.hunt.allow_unreachable)
                    .map(|it| Query::by_fen(&it, RANDOM_DEPTH)),
            ),
            false => Box::new((seed..).flat_map(|seed| random_games(seed, 10))),
        };
        if random > 0 {
            self.hunt.monitor.begin(random as u64);
        }
        for query in queries.take(random) {
            if self.is_over() || (!self.hunt.finds_all && self.survey.first_fault.is_some()) {
                break;
            }
            self.ask(&query)?;
            self.hunt.monitor.advance(1);
        }
        Ok(())
    }

    fn check_shown(&mut self, games: &[Query]) {
        // It takes about five queries a move, and thirty more.
        let queries = 30 + 5 * games.iter().map(|game| game.moves.len()).sum::<usize>();
        let seconds = queries as f64 * self.survey.seconds_for(0.0);
        if self.is_over() || self.hunt.now() + seconds > BUDGET_SECONDS {
            return;
        }
        let (findings, checked) = self.debugger.check_shown(games);
        self.survey.unchecked.retain(|it| !checked.contains(it));
        for finding in findings {
            // Only a wrong count can be followed into a tree, which tells making a move from reading it.
            let query = &finding.small.query;
            let is_in_fen = finding.has(|it| matches!(it, Fact::ShowsFen(..)));
            let deeper = (2..=3)
                .filter(|_| is_in_fen)
                .find_map(|it| self.debugger.failing(&query.at_depth(it)));
            match deeper {
                Some(deeper) => _ = self.explain(&deeper.query),
                None if self.survey.faults.all.iter().any(|it| it.may_cause(&finding)) => {}
                None => _ = self.survey.faults.push(self.debugger, finding),
            }
            self.survey.first_fault.get_or_insert((self.survey.queries, self.hunt.now()));
        }
    }

    fn ask_each(&mut self, queries: &[Query]) -> Result<(), NoAnswer> {
        for query in queries {
            if self.is_over() {
                break;
            }
            let nodes =
                self.debugger.counter.count(&query.target(), query.depth, &Monitor::default())?;
            // However slow the engine or the machine is, nothing passes without these.
            let is_due = || self.survey.first_fault.is_none() && is_essential(query);
            if self.debugger.abilities.is_person || self.has_time_for(nodes as f64) || is_due() {
                self.ask(query)?;
            } else {
                self.survey.left_out += 1;
            }
            self.hunt.monitor.advance(1);
        }
        Ok(())
    }

    fn has_time_for(&self, nodes: f64) -> bool {
        let limit = match self.survey.first_fault.filter(|_| !self.hunt.finds_all) {
            Some((_, found_at)) => VERDICT_SECONDS.max(found_at + 1.0),
            None => BUDGET_SECONDS,
        };
        (self.survey.queries < 10 && nodes < 10_000.0)
            || self.hunt.now() + self.survey.seconds_for(nodes) < limit
    }

    fn is_over(&self) -> bool {
        let (survey, finds_all) = (&self.survey, self.hunt.finds_all);
        let has_looked = |(_, found_at): (usize, f64)| {
            let look = if survey.has_miscount() { SECOND_LOOK_SECONDS } else { f64::MAX };
            self.hunt.now()
                > VERDICT_SECONDS.min(survey.latest_fault.max(found_at) + look).max(found_at + 1.0)
        };
        let is_last = |it: &Finding| it.is_about_every_fen() || self.debugger.abilities.is_person;
        self.debugger.is_worn_out()
            || (survey.crashes >= MAX_CRASHES && survey.crash.is_some())
            || survey.faults.all.iter().any(is_last)
            || survey.faults.all.len() >= if finds_all { 2 * MAX_FAULTS } else { MAX_FAULTS }
            || (!finds_all && survey.first_fault.is_some_and(has_looked))
    }

    /// `None` if there was no answer.
    fn ask(&mut self, query: &Query) -> Result<Option<Comparison>, NoAnswer> {
        let (survey, debugger) = (&mut self.survey, &mut *self.debugger);
        if survey.fatal.contains(&query.target()) {
            return Ok(None);
        }
        let (start, asked) = (self.hunt.now(), debugger.asked.len());
        let comparison = match debugger.compare(query) {
            Ok(comparison) => comparison,
            Err(NoAnswer::Skipped) => return Ok(None),
            Err(NoAnswer::Unclear) => {
                survey.unclear += 1;
                return Ok(None);
            }
            Err(failure @ NoAnswer::Failed { .. }) => {
                self.follow_crash(query, failure);
                return Ok(None);
            }
            Err(failure) => return Err(failure),
        };
        let seconds = self.hunt.now() - start;
        if debugger.asked.len() > asked {
            survey.overhead = Some(survey.overhead.map_or(seconds, |it| it.min(seconds)));
            debugger.is_slow = survey.seconds_for(0.0) > SLOW_SECONDS;
            if comparison.expected as f64 > survey.largest.0 {
                survey.largest = (comparison.expected as f64, seconds);
            }
            let (nodes, seconds) = survey.largest;
            let rate = nodes.max(1.0) / (seconds - survey.seconds_for(0.0)).max(0.0);
            debugger.quick_nodes = ((QUICK_SECONDS * rate) as u128).max(ALWAYS_QUICK);
        }
        survey.queries += 1;
        survey.by_moves += usize::from(!query.moves.is_empty());
        survey.nodes = survey.nodes.saturating_add(comparison.expected);
        if comparison.is_open {
            self.explain(query);
        } else if let Some(finding) = debugger.check_statistics(&comparison) {
            survey.faults.push(debugger, finding);
        }
        Ok(Some(comparison))
    }

    fn follow_crash(&mut self, query: &Query, failure: NoAnswer) {
        let is_hang = matches!(failure, NoAnswer::Failed { is_hang: true, .. });
        self.survey.crashes += if is_hang { MAX_CRASHES } else { 1 };
        if self.survey.crashes > MAX_CRASHES && self.survey.has_miscount() {
            return self.debugger.record(failure);
        }
        let (sign, known) =
            (Fact::Crashed(query.clone(), failure.to_string()), self.survey.faults.all.len());
        match self.debugger.follow_crash(query, failure) {
            Ok(wrong) => {
                if let Some(index) = self.explain(&wrong.query).filter(|&it| it >= known) {
                    self.survey.faults.all[index].facts.insert(0, sign);
                }
            }
            Err(failure) => {
                self.survey.crash.get_or_insert(failure);
                self.survey.fatal.push(query.target());
            }
        }
    }

    /// Finds the cause of a wrong answer, and those of the wrong moves that showed on the way.
    fn explain(&mut self, query: &Query) -> Option<usize> {
        let (hunt, began, known) = (self.hunt, self.hunt.now(), self.survey.faults.all.len());
        let is_late = || hunt.now() > VERDICT_SECONDS.max(began + SECOND_LOOK_SECONDS);
        let cause = self.survey.faults.add(self.debugger, query, &is_late)?;
        self.survey.first_fault.get_or_insert((self.survey.queries, hunt.now()));
        if self.survey.faults.all.len() > known {
            self.survey.latest_fault = hunt.now();
            for open in self.survey.faults.open(self.debugger) {
                if !open.open_moves.is_empty() && open.query.moves.is_empty() && !self.is_over() {
                    self.survey.faults.add(self.debugger, &open.query.at_depth(1), &is_late);
                }
            }
        }
        Some(cause)
    }
}
