//! The result of `diagnose`, for people.

use super::report::{Candidate, Diagnosed, Next, Test};
use crate::cli::console::{Console, Report};
use crate::cli::failure::{Result, Status};
use crate::cli::json::AsText;
use crate::cli::style::{Style, Styled, wrap};
use crate::mistakes::Confidence;
use crate::text::number::plural;

/// So many candidates are explained, and so many named. JSON has them all.
const MAX_EXPLAINED: usize = 3;
const MAX_NAMED: usize = 8;

impl Report for Diagnosed<'_> {
    fn status(&self) -> Status {
        let is_unexplained = self.first.is_wrong() && self.candidates.is_empty();
        if is_unexplained { Status::CheckFailed } else { Status::Success }
    }

    fn print(&self, console: &Console) -> Result {
        let mut parts = vec![self.opening()];
        if self.first.is_wrong() {
            parts.push(self.explanations());
            parts.extend(self.possibilities());
            parts.extend(self.test().or_else(|| self.next_query()));
        }
        console.print(Styled::join(parts, "\n\n"))?;
        if self.untried > 0 && self.is_played && self.candidates.is_empty() {
            console.note(format!(
                "{} would have taken too long; a shallower count or a higher --max-nodes tries them",
                plural(self.untried, "more explanation")
            ));
        }
        Ok(())
    }
}

impl Diagnosed<'_> {
    fn opening(&self) -> Styled {
        let (observation, expected) = (&self.first.observation, self.first.expected);
        let mut sentences: Vec<_> =
            observation.root.stale.iter().map(|it| it.objection()).collect();
        match (&self.clues, self.first.difference()) {
            (None, _) if !self.is_all_checked => sentences.push(
                "The counts in the table are right. The numbers below it were not checked."
                    .to_owned(),
            ),
            (None, _) if self.is_pasted => sentences.push("Every count is right.".to_owned()),
            (None, _) => sentences
                .push(format!("{expected} is the right count for depth {}.", observation.depth)),
            (Some(_), Some(difference)) if !self.is_pasted => {
                let side = if difference > 0 { "many" } else { "few" };
                sentences.push(format!(
                    "The right count is {expected}. Yours is {} too {side}.",
                    difference.unsigned_abs()
                ));
            }
            (Some(clues), _) => sentences.extend(clues.all_sentences()),
        }
        if observation.root.stale.as_ref().is_some_and(|it| it.chess960.is_some()) {
            sentences.push("If you mean Chess960, add --chess960.".to_owned());
        }
        wrap(sentences.join(" "), "")
    }

    fn explanations(&self) -> Styled {
        let what = if self.is_pasted { "all your counts" } else { "your count" };
        let (lead, list) = match (self.candidates.len(), &self.partial[..]) {
            (0, []) if !self.is_played => {
                return wrap(format!("No mistake in the perft loop gives {what}."), "");
            }
            (0, []) => {
                return wrap(
                    format!("No mistake that was tried gives {what}, alone or with another."),
                    "",
                );
            }
            (0, partial) => (
                format!(
                    "Nothing gives {what}. With a second fault, the first wrong one may come from:"
                ),
                partial,
            ),
            (1, _) => (format!("This gives exactly {what}:"), &self.candidates[..]),
            _ => (
                format!("Each of these gives exactly {what}, the likeliest first:"),
                &self.candidates[..],
            ),
        };
        let mut lines = vec![wrap(lead, "")];
        for (rank, candidate) in list.iter().enumerate().take(MAX_NAMED) {
            let name = Style::Strong.paint(candidate.mistakes.join(" + "));
            lines.push(
                Styled::from("  ")
                    + name
                    + Style::Faint.paint(format!("  ({} fit)", candidate.grade.id())),
            );
            lines.extend((rank < MAX_EXPLAINED).then(|| wrap(&candidate.explanation, "    ")));
        }
        if let others @ 1.. = list.len().saturating_sub(MAX_NAMED) + self.further.len() {
            lines.push(
                format!("  and {}, which --json lists", plural(others, "less likely one")).into(),
            );
        }
        lines.push(wrap(&list[0].appraisal, ""));
        Styled::join(lines, "\n")
    }

    /// A range says little beside an exact fit that is worth something.
    fn possibilities(&self) -> Option<Styled> {
        let names: Vec<_> = self.possible.iter().take(MAX_NAMED).map(|it| it.join(" + ")).collect();
        let is_open = self.candidates.first().is_none_or(|it| it.grade == Confidence::Weak);
        let why = "Such a count depends on the order of your moves, so no exact fit can be shown.";
        (is_open && !names.is_empty())
            .then(|| wrap(format!("It is also possible with {}. {why}", names.join(" or ")), ""))
    }

    fn test(&self) -> Option<Styled> {
        let Test { fen, depth, expected, counts } = self.test.as_ref()?;
        let is_repeat = |(at, count): (usize, &AsText<i128>)| {
            count.0 == expected.0 as i128 || counts[..at].iter().any(|it| it.0 == count.0)
        };
        let purpose = match counts.iter().enumerate().any(is_repeat) {
            true => "tell some of them apart",
            false if counts.len() == 1 => "confirm it",
            false => "tell them apart",
        };
        let mut lines = vec![
            format!("To {purpose}, count to depth {depth} from").into(),
            Styled::from("  ") + Style::Accent.paint(fen),
            format!("  {expected:>7}  is right").into(),
        ];
        let row = |(it, count): (&Candidate, _)| {
            format!("  {count:>7}  {}", it.mistakes.join(" + ")).into()
        };
        lines.extend(self.candidates.iter().zip(counts).take(MAX_NAMED).map(row));
        Some(Styled::join(lines, "\n"))
    }

    /// Where the cause is known for sure, there is nothing more to ask.
    fn next_query(&self) -> Option<Styled> {
        let is_open =
            self.candidates.first().is_none_or(|it| it.grade == Confidence::Weak) && self.is_played;
        let Next { position, depth, divide, .. } = self.next.as_ref().filter(|_| is_open)?;
        let what = if *divide { "your divide" } else { "your statistics" };
        Some(
            Styled::from(format!("Next, run {what} to depth {depth} on this position:\n  "))
                + Style::Accent.paint(format!("position fen {position}"))
                + format!("\n  go perft {depth}\n")
                + wrap(
                    "Give the output to `perftwise diagnose --paste` with those two lines before it, or let `perftwise debug --paste` lead you to the fault.",
                    "",
                ),
        )
    }
}
