//! What a suite run found.

use super::Summary;
use crate::check::suite::{Check, Counted, Entry, Outcome, Suite};
use crate::cli::console::{Console, merge};
use crate::cli::failure::{Result, Status};
use crate::cli::position::as_arguments;
use crate::cli::style::{Style, shell_word};
use crate::cli::table::{Align, table};
use crate::number::{grouped, plural};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// One bug in an engine fails hundreds of positions, and the first few say it all.
const MOST_SHOWN_FOR_AN_ENGINE: usize = 10;

/// Numbers of positions, and the nodes counted.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub passed: usize,
    pub failed: usize,
    /// Those on which the engine crashed, hung or was not understood.
    pub errors: usize,
    pub skipped: usize,
    pub unreadable: usize,
    nodes: u128,
}

impl Score {
    fn of(entries: &[Entry<'_>], unreadable: usize) -> Score {
        let mut score = Score { unreadable, ..Score::default() };
        for entry in entries {
            score.nodes = score.nodes.saturating_add(entry.nodes);
            *match entry.outcome {
                Outcome::Passed => &mut score.passed,
                Outcome::Failed { .. } => &mut score.failed,
                Outcome::Trouble { .. } => &mut score.errors,
                Outcome::Skipped(_) => &mut score.skipped,
            } += 1;
        }
        score
    }

    fn counts(&self) -> [(&'static str, usize); 5] {
        let &Score { passed, failed, errors, skipped, unreadable, .. } = self;
        [
            ("passed", passed),
            ("failed", failed),
            ("skipped", skipped),
            ("errors", errors),
            ("unreadable", unreadable),
        ]
    }

    fn fields(&self) -> Value {
        let mut object: Value = self.counts().into_iter().collect();
        object["nodes"] = self.nodes.to_string().into();
        object
    }
}

/// One suite's share of the results.
pub struct Part<'a> {
    pub suite: &'a Suite,
    pub entries: &'a [Entry<'a>],
    pub score: Score,
}

pub struct Report<'a> {
    pub parts: Vec<Part<'a>>,
    entries: &'a [Entry<'a>],
    total: Score,
    engine: Option<&'a str>,
}

impl<'a> Report<'a> {
    pub fn new(
        suites: &'a [Suite],
        entries: &'a [Entry<'a>],
        engine: Option<&'a str>,
    ) -> Report<'a> {
        let mut rest = entries;
        let part = |suite: &'a Suite| {
            let entries = rest.split_off(..suite.cases.len()).unwrap_or_default();
            Part { suite, entries, score: Score::of(entries, suite.unreadable.len()) }
        };
        let total = Score::of(entries, suites.iter().map(|suite| suite.unreadable.len()).sum());
        Report { parts: suites.iter().map(part).collect(), entries, total, engine }
    }

    fn checked_nothing(&self) -> bool {
        self.total.passed + self.total.failed + self.total.errors == 0
    }

    pub fn set_status(&self, console: &Console) {
        console.set_status(match self.total {
            Score { failed: 1.., .. } => Status::CheckFailed,
            Score { errors: 1.., .. } => Status::EngineFailed,
            Score { passed: 0, .. } => Status::BadInput,
            _ => Status::Success,
        });
    }

    pub fn print(&self, summary: &Summary, console: &Console) -> Result {
        self.print_failures(console)?;
        let mut skips = BTreeMap::<_, usize>::new();
        for entry in self.entries {
            if let Outcome::Skipped(reason) = entry.outcome {
                *skips.entry(reason).or_default() += 1;
            }
        }
        for (reason, count) in skips {
            console.note(format!("skipped {}: {reason}", plural(count, "position")));
        }

        // Passed and failed are always shown, and the other counts if they are not 0.
        let totals = self.total.counts();
        let shown = || (0..totals.len()).filter(|&index| index < 2 || totals[index].1 > 0);
        let cells = |Part { suite, score, .. }: &Part<'_>| {
            let counts = shown().map(|index| score.counts()[index].1.to_string());
            [suite.name.clone()].into_iter().chain(counts).chain([grouped(score.nodes)]).collect()
        };
        let mut columns = vec![("suite", Align::Left)];
        columns.extend(
            shown()
                .map(|index| totals[index].0)
                .chain(["nodes"])
                .map(|title| (title, Align::Right)),
        );
        console.print(table(&columns, &self.parts.iter().map(cells).collect::<Vec<_>>()) + "\n")?;
        summary.lines.iter().try_for_each(|line| console.print(line))?;
        let verdict: Vec<_> =
            shown().map(|index| format!("{} {}", totals[index].1, totals[index].0)).collect();
        console.print(
            if console.status() == Status::Success { Style::Good } else { Style::Bad }
                .paint(verdict.join(", ")),
        )?;
        let error = self.checked_nothing().then_some("nothing was checked, which is not a pass");
        error.inspect(|error| console.error(error));
        console.json(|| self.fields(summary, error))
    }

    fn print_failures(&self, console: &Console) -> Result {
        let most = if self.engine.is_some() { MOST_SHOWN_FOR_AN_ENGINE } else { usize::MAX };
        for entry in self
            .entries
            .iter()
            .filter(|entry| matches!(entry.outcome, Outcome::Failed { .. }))
            .take(most)
        {
            console.print(format!(
                "{} {}\n{}\n",
                Style::Bad.paint("FAILED"),
                place(entry),
                self.details(entry)
            ))?;
        }
        for entry in self
            .entries
            .iter()
            .filter(|entry| matches!(entry.outcome, Outcome::Trouble { .. }))
            .take(most)
        {
            console.error(format!("{}: {}\n", place(entry), self.details(entry)));
        }
        match self.total.failed.saturating_sub(most) + self.total.errors.saturating_sub(most) {
            0 => Ok(()),
            more => {
                console.print(format!("... and {more} more; --json and --junit list them all\n"))
            }
        }
    }

    /// The command that looks closer.
    fn command(&self, entry: &Entry<'_>, check: Check) -> String {
        let position = as_arguments(&entry.case.position);
        match self.engine {
            Some(engine) => format!(
                "perftwise debug {position} --depth {} --engine {}",
                check.depth,
                shell_word(engine)
            ),
            None => format!("perftwise perft {} {position} --divide", check.depth),
        }
    }

    /// What there is to say about a position.
    pub fn details(&self, entry: &Entry<'_>) -> String {
        match &entry.outcome {
            Outcome::Passed => String::new(),
            Outcome::Skipped(reason) => (*reason).to_owned(),
            Outcome::Trouble { message, .. } => message.clone(),
            &Outcome::Failed { check: check @ Check { depth, nodes }, actual } => {
                let difference = match actual {
                    Counted::Nodes(count) => format!(
                        " ({}{})",
                        if count > nodes { '+' } else { '-' },
                        count.abs_diff(nodes)
                    ),
                    Counted::Negative(_) => String::new(),
                };
                let (position, command) =
                    (&entry.case.position, Style::Accent.paint(self.command(entry, check)));
                format!(
                    "  {position}\n  depth {depth}: expected {nodes}, counted {actual}{difference}\n  look closer: {command}"
                )
            }
        }
    }

    fn fields(&self, summary: &Summary, error: Option<&str>) -> Value {
        let (mut failures, mut errors) = (Vec::new(), Vec::new());
        for entry @ Entry { suite, case, .. } in self.entries {
            let (list, check, more) = match &entry.outcome {
                Outcome::Failed { check, actual } => {
                    (&mut failures, check, json!({ "actual": actual.to_string() }))
                }
                Outcome::Trouble { check, message } => {
                    (&mut errors, check, json!({ "message": message }))
                }
                _ => continue,
            };
            let mut object = json!({
                "suite": suite.name,
                "line": case.line,
                "name": case.name,
                "fen": case.position.to_string(),
                "depth": check.depth,
                "expected": check.nodes.to_string(),
                "command": self.command(entry, *check),
            });
            merge(&mut object, more);
            list.push(object);
        }
        let (mut unreadable, mut suites) = (Vec::new(), Vec::new());
        for Part { suite, score, .. } in &self.parts {
            unreadable.extend(
                suite.unreadable.iter().map(
                    |at| json!({ "suite": suite.name, "line": at.line, "message": at.message }),
                ),
            );
            let mut object = json!({ "name": suite.name, "form": suite.form.name() });
            merge(&mut object, score.fields());
            suites.push(object);
        }
        let mut object = self.total.fields();
        merge(
            &mut object,
            json!({ "failures": failures, "engine_errors": errors, "unreadable_lines": unreadable }),
        );
        merge(&mut object, json!({ "suites": suites, "seconds": summary.seconds }));
        merge(&mut object, summary.fields.clone());
        merge(&mut object, error.map_or(Value::Null, |error| json!({ "error": error })));
        object
    }
}

/// "rules:12  a pinned knight never moves".
pub fn place(entry: &Entry<'_>) -> String {
    let name = entry.case.name.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
    format!("{}:{}{name}", entry.suite.name, entry.case.line)
}
