//! Runs a suite on the user's engine, in several processes.

use super::{Ledger, Skip, Task};
use crate::count::{Monitor, for_each_index};
use crate::debug::Query;
use crate::engine::{Engine, Profile};
use crate::perft::perft;
use crate::text::{Case, Check};
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// What an engine is asked in all, unless a limit is given: about a minute for one in Python.
pub const ENGINE_BUDGET: u128 = 5_000_000;
/// The most processes to start within that minute.
const MAX_STARTS: usize = 800;
/// An engine that fails this many times running is not going to recover.
const MAX_ERRORS_IN_A_ROW: usize = 20;

/// How a run was cut down to what an engine can do in a minute.
#[derive(Default)]
pub struct Savings {
    /// How many checks [`ENGINE_BUDGET`] left out.
    pub beyond_budget: usize,
    /// Whether each position kept only its deepest check.
    pub one_depth_only: bool,
}

/// Leaves out the checks that this engine should not be asked.
pub fn choose_for_engine(
    ledger: &mut Ledger<'_>,
    profile: &Profile,
    allow_unreachable: bool,
) -> Savings {
    ledger.leave_out(|task| {
        let root = query_for(task.case, 1, profile).position;
        profile.abilities.objection(&root, allow_unreachable).map(Skip::Objection)
    });
    ledger.leave_out(|task| (task.check.depth == 0).then_some(Skip::DepthZero));
    if !profile.abilities.counts_depth_one {
        ledger.replace_lone_checks(at_depth_two);
        ledger.leave_out(|task| (task.check.depth == 1).then_some(Skip::DepthOne));
    }
    if ledger.limits().is_set() {
        return Savings::default();
    }
    let mut spent = 0_u128;
    let beyond_budget = ledger.leave_out(|task| {
        spent = spent.saturating_add(task.check.nodes);
        (spent > ENGINE_BUDGET).then_some(Skip::BeyondBudget)
    });
    let one_depth_only = profile.abilities.restarts_each_time && ledger.tasks().len() > MAX_STARTS;
    if one_depth_only {
        ledger.keep_deepest();
    }
    Savings { beyond_budget, one_depth_only }
}

/// Our count of depth 2 can stand in for a check of depth 1, if we agree with that.
fn at_depth_two(&Task { case, check, .. }: &Task<'_>) -> Option<Check> {
    let ours = |depth| Check { depth, nodes: perft(&case.position, depth) };
    (check == ours(1)).then(|| ours(2))
}

/// If the line has moves, the engine is given them to play, if it can.
pub fn query_for(case: &Case, depth: u32, profile: &Profile) -> Query {
    let game = case.game.as_deref().map(|(start, moves)| Query::new(start, moves, depth));
    game.filter(|game| profile.abilities.allow(game))
        .unwrap_or(Query::by_fen(&case.position, depth))
}

/// Makes the ledger's checks. After an error, an engine is started again for the next check.
pub fn run_on_engine(ledger: &Ledger<'_>, profile: &Profile, processes: usize, monitor: &Monitor) {
    let tasks = ledger.tasks();
    monitor.begin(tasks.iter().map(Task::weight).fold(0, u64::saturating_add));
    let (idle, errors) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
    let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let Ok(()) = for_each_index::<Infallible>(tasks.len(), processes, |index| {
        let task = &tasks[index];
        if ledger.wants(task) {
            let mut engine = idle().pop().unwrap_or_else(|| Engine::new(profile));
            let query = query_for(task.case, task.check.depth, profile);
            match ledger.timed(task, || engine.count(&query, task.check.nodes)) {
                Ok(reply) => {
                    errors.store(0, Relaxed);
                    ledger.record_answer(task, &reply.answer);
                }
                Err(error) => {
                    ledger.record_error(task, error);
                    if errors.fetch_add(1, Relaxed) + 1 >= MAX_ERRORS_IN_A_ROW {
                        ledger.stop();
                    }
                }
            }
            idle().push(engine);
        }
        monitor.advance(task.weight());
        Ok(())
    });
}
