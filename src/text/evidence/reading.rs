//! What a whole text was read as.

use super::gather::gather;
use super::ledger::{Doubt, Ledger, Leftover, Unused};
use super::noise::cleaned;
use super::observation::Observation;
use super::scan::{Context, Item, scan};
use crate::text::number::is_number;
use crate::text::vocabulary::is_in;

#[derive(Default)]
pub struct Reading {
    /// In the order of the text. Several may be about one count.
    pub observations: Vec<Observation>,
    /// Every number that those do not hold.
    pub unused: Vec<Unused>,
    /// The lines that have such a number, other than a time or the like.
    pub left_out: Vec<usize>,
    pub doubts: Vec<Doubt>,
    /// The first line that tells of a failed test or of a difference.
    pub failure: Option<usize>,
}

impl Reading {
    /// The forms that are always understood, for a message that refuses a text.
    pub const FORMS: &str = "write a total like `depth 4: 197281`, or a divide like `e2e4: 13160`";

    pub fn of(lines: &[String], context: &Context<'_>) -> Reading {
        let hunk = lines.iter().position(|line| is_hunk_header(line));
        let without_hunks =
            lines.iter().map(|it| if is_hunk_header(it) { String::new() } else { it.clone() });
        let (lines, mut ledger) = (cleaned(&without_hunks.collect::<Vec<_>>()), Ledger::default());
        let items = scan(&lines, context, &mut ledger);
        let observations = gather(&items, hunk.is_some(), context, &mut ledger);

        if let Some(line) = position_after_its_counts(&items, &observations) {
            let reason =
                "names a position with no count after it; put each position before its counts";
            ledger.doubt(line, reason);
        }
        let unused = ledger.unused(&observations);
        let mut left_out = Vec::from_iter(
            unused.iter().filter(|it| it.kind != Leftover::Measure).map(|it| it.line),
        );
        left_out.dedup();
        let failure = hunk.or(lines.iter().position(|line| tells_of_failure(line)));
        Reading { observations, unused, left_out, doubts: ledger.doubts, failure }
    }

    /// For when there is no observation: the first number that could not be placed.
    pub fn unread(&self) -> Option<Doubt> {
        let first = self.unused.iter().find(|it| it.kind != Leftover::Measure)?;
        let reason = format!("has numbers, but no count that was understood; {}", Reading::FORMS);
        Some(Doubt { line: first.line, reason })
    }

    /// For when every observation is right: why the text may still hold a wrong count.
    pub fn untold_failure(&self) -> Option<Doubt> {
        let leftover = self.unused.iter().find_map(|&Unused { line, value, kind }| {
            let what = match (kind, value) {
                (Leftover::Measure | Leftover::Other, _) => return None,
                (Leftover::Depth, Some(depth)) => {
                    format!("seems to give the depth {depth}, but no count was found for it")
                }
                (_, Some(count)) => {
                    format!("has {count}, which may be a count and was not understood")
                }
                (_, None) => "has a count that is rounded, or is no whole number".to_owned(),
            };
            Some((line, what))
        });
        let told = || "tells of a failure, but every count that was found is right".to_owned();
        let (line, what) = leftover.or(self.failure.map(|line| (line, told())))?;
        Some(Doubt { line, reason: format!("{what}; {}", Reading::FORMS) })
    }
}

/// The line of the last position, if the text begins with a count and ends with that position.
fn position_after_its_counts(items: &[(usize, Item)], all: &[Observation]) -> Option<usize> {
    let named = || items.iter().filter(|it| matches!(it.1, Item::Position(_))).map(|it| it.0);
    let (first, last) = (named().next()?, named().next_back()?);
    (all.first()?.lines.end <= first && all.last()?.lines.end <= last).then_some(last)
}

/// `16,17c16,17` or `@@ -16,2 +16,2 @@`, whose numbers are those of lines.
fn is_hunk_header(line: &str) -> bool {
    let is_range = |text: &str| text.split(',').all(is_number);
    line.starts_with("@@ ")
        || line.trim().split_once(['a', 'c', 'd']).is_some_and(|(a, b)| is_range(a) && is_range(b))
}

/// Whether the words tell of a test that has failed. `0 failed` does not.
fn tells_of_failure(line: &str) -> bool {
    let line = line.to_lowercase();
    let words =
        Vec::from_iter(line.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()));
    let is_failure = |at: usize| {
        let beside = &words[at.saturating_sub(1)..words.len().min(at + 2)];
        is_in("fail fails failed failure mismatch incorrect error assertionerror", words[at])
            && !beside.iter().any(|it| is_in("0 no", it))
    };
    line.contains(['❌', '✗']) || (0..words.len()).any(is_failure)
}
