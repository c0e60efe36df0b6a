//! Right counts with the wrong moves beside them.

use super::descent::Descent;
use super::{Comparison, Debugger, Differences, Finding};
use crate::mistakes::Stage;
use crate::text::list;

impl Debugger<'_> {
    /// A missing and an extra move may also just cancel. Then a deeper count goes wrong, and that
    /// is returned as the error.
    pub(super) fn misprint(
        &mut self,
        heard: &Comparison,
    ) -> Result<Finding, Option<Box<Comparison>>> {
        let mut deepest = heard.clone();
        while (deepest.query.depth < 2 || deepest.expected < 3_000)
            && deepest.query.depth < 6
            && !self.abilities.is_person
        {
            deepest =
                self.try_compare(&heard.query.at_depth(deepest.query.depth + 1)).ok_or(None)?;
            if deepest.is_miscounted() {
                return Err(Some(Box::new(deepest)));
            }
        }
        if deepest.query.depth == 1 {
            return Err(Some(Box::new(deepest)));
        }
        let mut finding = Finding::new(Descent::at(heard.clone()));
        let Differences { missing, extra, .. } = &heard.differences;
        let example = match (&missing[..], &extra[..], heard.wrong_shares.first()) {
            ([_, ..], [_, ..], _) => format!(
                "It prints {} where it has counted {}.",
                list(extra.iter().take(3)),
                list(missing.iter().take(3))
            ),
            ([mv, ..], ..) => format!("It prints another move in place of {mv}."),
            (.., Some(share)) => format!(
                "It prints {} for {}, which is the count of another move.",
                share.actual, share.mv
            ),
            _ => String::new(),
        };
        finding.conclude(
            Stage::Output,
            format!("The totals are right, but the lines are not. {example}"),
        );
        finding.explanation.push(
            "Look at how a move is turned into text, and which count is printed with it."
                .to_owned(),
        );
        finding.evidence.push(format!(
            "At depth {} it has every count right, though not its move.",
            deepest.query.depth
        ));
        Ok(finding)
    }
}
