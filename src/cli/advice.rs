//! The errors of the layers below, each with the flag or command that helps.
//!
//! Those layers say only what is wrong, because they also answer over UCI, at the board and about
//! lines of files, where a flag is no help.

use super::console::Console;
use super::failure::{Failure, Status};
use crate::bench::BenchError;
use crate::count::PerftError;
use crate::debug::Unchecked;
use crate::debug::{NoAnswer, Objection};
use crate::engine::{Cause, EngineError};
use crate::job::JobError;
use crate::suite::Skip;
use crate::text::number::plural;
use std::collections::BTreeMap;

/// An engine that could not be asked what the run is about has not passed it.
pub const NO_FEN: &str = "only the start position could be checked, which is not a pass
  Make perft count from the position that `position fen FEN` has set.";

pub fn on_skip(skip: Skip) -> String {
    let advice = match skip {
        Skip::BeyondBudget => "; raise it with --max-nodes",
        Skip::Objection(Objection::Unreachable) => " (--unreachable asks anyway)",
        _ => "",
    };
    format!("{skip}{advice}")
}

/// Says in one line how many positions were skipped, and why.
pub fn on_skipped(skipped: impl Iterator<Item = Skip>, console: &Console) {
    let mut counts = BTreeMap::<(&str, &str), usize>::new();
    skipped.filter_map(in_short).for_each(|reason| *counts.entry(reason).or_default() += 1);
    let positions = plural(counts.values().sum(), "position");
    let parts: Vec<_> = counts.iter().map(|((word, _), count)| format!("{count} {word}")).collect();
    match counts.keys().next() {
        None => {}
        Some((_, reason)) if parts.len() == 1 => {
            console.note(format!("skipped {positions}{reason}"))
        }
        Some(_) => {
            console.note(format!("skipped {positions}: {}; --json says why", parts.join(", ")))
        }
    }
}

/// A word for such positions, and the end of a sentence about them. The others get an error.
fn in_short(skip: Skip) -> Option<(&'static str, &'static str)> {
    Some(match skip {
        Skip::Stopped => ("not reached", ": the run stopped early"),
        Skip::BeyondLimits => ("too large", ": every count is beyond the limits"),
        Skip::BeyondBudget => ("too large", " beyond the default budget; --max-nodes raises it"),
        Skip::DepthZero => ("of depth 0", ": engines are not asked for depth 0"),
        Skip::DepthOne => ("of depth 1", ": the engine gives no count for depth 1"),
        Skip::Objection(Objection::Unreachable) => {
            ("unreachable", " that no game can reach; --unreachable asks anyway")
        }
        Skip::Objection(Objection::Chess960) => ("Chess960", ": the engine does not play Chess960"),
        Skip::Objection(Objection::Fen) => {
            ("by FEN", ": the engine counts only from the start position")
        }
        Skip::Covered | Skip::OtherVariant(_) | Skip::Miscount(_) => return None,
    })
}

pub fn on_cause(cause: &Cause) -> String {
    match cause {
        Cause::CannotStart(..) => format!("{cause}; check the command given to --engine"),
        Cause::Hang(_) => format!("{cause}; if it is only slow, raise --timeout"),
        Cause::NoDialect(attempts) => {
            let attempt =
                |(dialect, cause): &(_, _)| format!("  {dialect:13}  {}\n", on_cause(cause));
            let attempts: String = attempts.iter().map(attempt).collect();
            format!(
                "{cause}:\n{attempts}If it has no perft command, `perftwise starter --help` shows how to add one.\nSee also --dialect and `debug --paste`"
            )
        }
        _ => cause.to_string(),
    }
}

/// The cause, and below it the evidence.
pub fn on_engine(EngineError { cause, query, exchange, stderr }: &EngineError) -> String {
    let mut text = on_cause(cause);
    text.extend(query.iter().map(|query| format!("\n  asked: {query}")));
    for (title, lines) in [("last lines", exchange), ("its stderr", stderr)] {
        if !lines.is_empty() {
            text += &format!("\n  {title}:\n    {}", lines.join("\n    "));
        }
    }
    text
}

pub fn engine_error(error: &NoAnswer) -> Option<&EngineError> {
    if let NoAnswer::Failed { error, .. } = error { error.downcast_ref() } else { None }
}

pub fn on_no_answer(error: &NoAnswer) -> String {
    engine_error(error).map_or_else(|| error.to_string(), on_engine)
}

impl From<&EngineError> for Failure {
    fn from(error: &EngineError) -> Failure {
        match &error.cause {
            cause if cause.is_bad_command() => Failure::input(on_cause(cause)),
            _ => Failure::new(Status::EngineFailed, on_engine(error)),
        }
    }
}

impl From<NoAnswer> for Failure {
    fn from(error: NoAnswer) -> Failure {
        match (engine_error(&error), &error) {
            (Some(error), _) => error.into(),
            (None, NoAnswer::Failed { .. }) => Failure::new(Status::EngineFailed, error),
            (None, _) => Failure::input(error),
        }
    }
}

impl From<PerftError> for Failure {
    fn from(error: PerftError) -> Failure {
        match error {
            PerftError::OutOfMemory => {
                Failure::input("the system refused the memory; use a smaller --hash")
            }
            _ => Failure::input(error),
        }
    }
}

impl From<BenchError> for Failure {
    fn from(error: BenchError) -> Failure {
        match error {
            BenchError::WrongCount { .. } => {
                Failure::new(Status::CheckFailed, format!("{error}; a wrong count has no speed"))
            }
            BenchError::NeverCold(_) => Failure::input(error),
            BenchError::Engine(error) => (&error).into(),
            BenchError::Count(error) => error.into(),
        }
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Failure {
        match error {
            JobError::Count(error) => error.into(),
            JobError::NoJob(_) => {
                Failure::input(format!("{error}, or see `perftwise job plan --help`"))
            }
            JobError::NoRoom { .. } => Failure::input(format!("{error}; give it more with --hash")),
            JobError::Taken(_) => Failure::input(format!("{error}, so choose another --dir")),
            _ => Failure::input(error),
        }
    }
}

/// What was not checked, and what to add. `show` is the engine's command for its board.
pub fn on_unchecked(gap: Unchecked, show: &str) -> Option<String> {
    Some(match gap {
        // That is an error, and `NO_FEN` says it.
        Unchecked::Positions => return None,
        Unchecked::Moves => "Reading moves. Take them as in `position fen FEN moves e2e4 e7e5`.".to_owned(),
        Unchecked::Fen => format!("The FEN after a move. Answer `{show}` with a line like `Fen: 8/8/8/8/8/8/8/K1k5 w - - 0 1`."),
        Unchecked::Counters => format!("The halfmove clock. Keep it, and end the FEN that you print for `{show}` with both counters."),
        Unchecked::Key => format!("The hash key. Answer `{show}` with a line like `Key: 8F8F01D4562F59FB`."),
        Unchecked::AttackTables => "Each square's entries in the attack tables. That needs depth 2, any FEN, and a fast engine or a longer --time.".to_owned(),
        Unchecked::Chess960 => "Chess960, which your engine does not play.".to_owned(),
    })
}
