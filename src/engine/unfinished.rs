//! Tells a part of a generator that is not written yet from a crash.

use super::{Cause, EngineError, Maturity, Profile};
use crate::debug::Query;

/// What an unfinished generator has shown that it lacks.
#[derive(Default)]
pub struct Gaps {
    /// What it said when it first stopped at a part that is not written.
    pub excuse: Option<String>,
    /// Whether it has ever answered a query with moves in it.
    pub(super) has_taken_moves: bool,
}

impl Gaps {
    /// Whether the error may only mean that it was given more than it was written to take.
    pub(super) fn explain(
        &mut self,
        error: &EngineError,
        query: &Query,
        profile: &Profile,
    ) -> bool {
        let has_said = |word: &str| error.stderr.iter().any(|line| line.contains(word));
        let is_fault =
            ["Error", "Exception", "panicked"].into_iter().any(has_said) && !has_said("Assertion");
        match (&error.cause, excuse(error)) {
            _ if profile.spec.maturity == Maturity::Finished => false,
            (_, Some(excuse)) => {
                self.excuse.get_or_insert_with(|| excuse.to_owned());
                true
            }
            _ if profile.list.is_none() => false,
            // The argument for the moves was our guess.
            (Cause::Crash(_), _) if !query.moves.is_empty() => {
                !profile.template.arguments.is_empty() && !self.has_taken_moves
            }
            (Cause::Crash(status), _) => query.depth > 1 && status.code().is_some() && !is_fault,
            _ => false,
        }
    }
}

/// The line in which it says that it has stopped at a part that is not written yet, if it has.
pub fn excuse(error: &EngineError) -> Option<&str> {
    const WORDS: &str = "fill in ,notimplemented,not implemented,not yet implemented,unimplemented,not written,todo";
    let printed = error.exchange.iter().filter_map(|line| line.strip_prefix("< "));
    let said = printed.chain(error.stderr.iter().map(String::as_str));
    // A traceback quotes source lines, indented, and their comments may say anything.
    let mut said = said.filter(|line| !line.starts_with([' ', '\t']));
    let line = said.rfind(|line| WORDS.split(',').any(|word| line.to_lowercase().contains(word)));
    line.filter(|_| matches!(error.cause, Cause::Crash(_)))
}
