//! The errors of the layers below, each with the flag or command that helps.
//!
//! Those layers say only what is wrong, because they also answer over UCI, at the board and about
//! lines of files, where a flag is no help.

use super::console::Console;
use super::failure::{Failure, Status};
use super::style::{Style, wrap};
use crate::bench::BenchError;
use crate::chess::text::San;
use crate::count::PerftError;
use crate::debug::{NoAnswer, Objection};
use crate::engine::{Cause, EngineError};
use crate::job::JobError;
use crate::suite::Skip;
use crate::text::number::plural;
use crate::text::pasted::PasteError;
use std::collections::BTreeMap;

/// Of more skipped positions than this, only the suites are named.
const MOST_NAMED: usize = 4;

/// For a POSITION that may be another argument in the wrong place.
pub fn on_position(error: &PasteError) -> Option<String> {
    let PasteError::Name { name, nearest } = error else { return None };
    let advice = match (name.parse::<u8>().is_ok(), nearest) {
        (true, Some(nearest)) => format!("did you mean `{nearest}`, or `--depth {name}`?"),
        (true, None) => format!("did you mean `--depth {name}`?"),
        _ if San::parse(name).is_some() => {
            "moves go after --moves, in quotes, and a square after --square".to_owned()
        }
        _ => return None,
    };
    Some(format!("`{name}` is not a position; {advice}"))
}

pub fn on_skip(skip: Skip) -> String {
    let advice = match skip {
        Skip::BeyondBudget => "; raise it with --max-nodes",
        Skip::Objection(Objection::Unreachable) => " (--unreachable asks anyway)",
        _ => "",
    };
    format!("{skip}{advice}")
}

/// Says which positions were skipped, and why. Each comes with its suite, its line and its name.
pub fn on_skipped(skipped: impl Iterator<Item = (Skip, String)>, console: &Console) {
    let mut by_reason = BTreeMap::<String, Vec<String>>::new();
    skipped.for_each(|(skip, name)| by_reason.entry(on_skip(skip)).or_default().push(name));
    for (reason, names) in by_reason {
        let heading = format!(" skipped {}: {reason}", plural(names.len(), "position"));
        console.remark(wrap(Style::Accent.paint("note:") + heading, ""));
        if names.len() <= MOST_NAMED {
            names.iter().for_each(|name| console.remark(wrap(name, "  ")));
            continue;
        }
        let suite = |name: &String| name.split_once(':').map_or(name.clone(), |it| it.0.to_owned());
        let runs = names.chunk_by(|a, b| suite(a) == suite(b));
        let runs: Vec<_> = runs.map(|run| format!("{} of {}", run.len(), suite(&run[0]))).collect();
        console.remark(wrap(format!("{}; --json names each", runs.join(", ")), "  "));
    }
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
                "{cause}:\n{attempts}If it has no perft command, `perftwise starter` prints one. See also --dialect\nand `debug --paste`"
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
            BenchError::WrongCount { .. } => Failure::new(Status::CheckFailed, error),
            BenchError::Engine(error) => (&error).into(),
            BenchError::Count(error) => error.into(),
        }
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Failure {
        match error {
            JobError::Count(error) => error.into(),
            JobError::NoJob(_) => Failure::input(format!("{error}, or see `perftwise job plan`")),
            JobError::Taken(_) => Failure::input(format!("{error}, so choose another --dir")),
            _ => Failure::input(error),
        }
    }
}
