//! What a suite run found.

use super::causes::{Cause, place};
use crate::chess::Variant;
use crate::cli::advice;
use crate::cli::console::{Console, Report};
use crate::cli::counting::SettingsUsed;
use crate::cli::engine::EngineUsed;
use crate::cli::failure::{Result, Status};
use crate::cli::json::{AsText, texts};
use crate::cli::stats;
use crate::cli::style::{Style, Styled, wrap};
use crate::cli::table::{Align, cells, table};
use crate::debug::{Objection, Unchecked};
use crate::engine::shell::{Shell, command_line};
use crate::perft::stats::Column;
use crate::suite::{CaseResult, Counted, Entry, Mismatch, Score, Skip, Suite};
use crate::text::number::grouped;
use serde::Serialize;

/// One bug in an engine fails hundreds of positions, and the first few say it all.
const MAX_SHOWN_FOR_AN_ENGINE: usize = 10;
/// The same for those whose cause is not known, once that of others is.
const MAX_SHOWN_BESIDE_CAUSES: usize = 1;

#[derive(Serialize)]
pub struct Checked<'a> {
    #[serde(flatten)]
    total: Score,
    failures: Vec<Problem<'a>>,
    /// The failures of an engine, by their cause.
    pub causes: Vec<Cause<'a>>,
    engine_errors: Vec<Problem<'a>>,
    skipped_positions: Vec<SkippedPosition<'a>>,
    unreadable_lines: Vec<Unreadable<'a>>,
    pub suites: Vec<Part<'a>>,
    /// What the engine could not be asked.
    pub unchecked: Vec<Unchecked>,
    #[serde(flatten)]
    pub summary: Summary<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Its command, as the user gave it.
    #[serde(skip)]
    engine: Option<&'a str>,
}

/// One suite's share of the results.
#[derive(Serialize)]
pub struct Part<'a> {
    name: &'a str,
    form: &'static str,
    #[serde(flatten)]
    pub score: Score,
    #[serde(skip)]
    pub suite: &'a Suite,
    #[serde(skip)]
    pub entries: &'a [Entry<'a>],
}

/// Who counted, and how fast.
#[derive(Serialize)]
pub struct Summary<'a> {
    pub seconds: f64,
    #[serde(flatten)]
    pub counted_by: CountedBy<'a>,
    #[serde(skip)]
    pub lines: Vec<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum CountedBy<'a> {
    Us(SettingsUsed),
    Engine { engine: EngineUsed<'a> },
}

/// A position that failed, or on which the engine did.
#[derive(Serialize)]
struct Problem<'a> {
    suite: &'a str,
    line: usize,
    name: Option<&'a str>,
    fen: String,
    depth: u32,
    column: &'static str,
    expected: AsText<u128>,
    command: String,
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip)]
    entry: &'a Entry<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Count { actual: AsText<Counted>, sum_of_lines: Option<AsText<i128>> },
    Error { message: String },
}

#[derive(Serialize)]
struct SkippedPosition<'a> {
    suite: &'a str,
    line: usize,
    name: Option<&'a str>,
    reason: String,
}

impl<'a> SkippedPosition<'a> {
    fn of(&Entry { suite, case, ref outcome, .. }: &Entry<'a>) -> Option<SkippedPosition<'a>> {
        let CaseResult::Skipped(skip) = outcome else { return None };
        let (name, reason) = (case.name.as_deref(), skip.to_string());
        Some(SkippedPosition { suite: &suite.name, line: case.line, name, reason })
    }
}

#[derive(Serialize)]
struct Unreadable<'a> {
    suite: &'a str,
    line: usize,
    message: &'a str,
}

impl<'a> Checked<'a> {
    pub fn new(
        suites: &'a [Suite],
        entries: &'a [Entry<'a>],
        summary: Summary<'a>,
        engine: Option<&'a str>,
    ) -> Checked<'a> {
        let (mut failures, mut engine_errors) = (Vec::new(), Vec::new());
        for entry @ Entry { suite, case, outcome, .. } in entries {
            let (list, check, column, expected, answer) = match outcome {
                &CaseResult::Failed(Mismatch { check, column, expected, actual, sum_of_lines }) => {
                    let (actual, sum_of_lines) = (AsText(actual), sum_of_lines.map(AsText));
                    (&mut failures, check, column, expected, Answer::Count { actual, sum_of_lines })
                }
                CaseResult::Error { check, error } => {
                    let answer = Answer::Error { message: advice::on_engine(error) };
                    (&mut engine_errors, *check, Column::Nodes, check.nodes, answer)
                }
                _ => continue,
            };
            list.push(Problem {
                suite: &suite.name,
                line: case.line,
                name: case.name.as_deref(),
                fen: case.position.to_string(),
                depth: check.depth,
                column: stats::names(column).0,
                expected: AsText(expected),
                command: for_scripts(&closer_look(entry, check.depth, column, engine)),
                answer,
                entry,
            });
        }
        let (mut rest, mut parts, mut unreadable_lines) = (entries, Vec::new(), Vec::new());
        for suite @ Suite { name, form, cases, unreadable, .. } in suites {
            let entries = rest.split_off(..cases.len()).unwrap_or_default();
            let score = Score::of(entries, unreadable.len());
            parts.push(Part { name, form: form.name(), score, suite, entries });
            unreadable_lines.extend(unreadable.iter().map(|it| Unreadable {
                suite: name,
                line: it.line,
                message: &it.message,
            }));
        }
        let total = Score::of(entries, unreadable_lines.len());
        let other_variant = entries.iter().find_map(|entry| match entry.outcome {
            CaseResult::Skipped(Skip::OtherVariant(variant)) => {
                Some(format!("{} is for {variant}", entry.suite.name))
            }
            _ => None,
        });
        let void =
            || total.is_void().then(|| "nothing was checked, which is not a pass".to_owned());
        let miscounts = suites.iter().filter_map(|suite| {
            let advice = "Nothing in it was checked. --write gives its positions our counts.";
            Some(format!("{}: {}\n  {advice}", suite.name, suite.miscount?))
        });
        let lack = entries.iter().find_map(lack_of_the_engine).map(str::to_owned);
        let errors: Vec<_> = other_variant.into_iter().chain(miscounts).chain(lack).collect();
        let error = (!errors.is_empty()).then(|| errors.join("\n")).or_else(void);
        Checked {
            total,
            failures,
            causes: Vec::new(),
            skipped_positions: entries.iter().filter_map(SkippedPosition::of).collect(),
            engine_errors,
            unreadable_lines,
            suites: parts,
            unchecked: Vec::new(),
            summary,
            error,
            engine,
        }
    }

    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    /// What there is to say about a position.
    pub fn details(&self, entry: &Entry<'_>) -> Styled {
        match &entry.outcome {
            CaseResult::Passed => Styled::default(),
            CaseResult::Skipped(skip) => advice::on_skip(*skip).into(),
            CaseResult::Error { error, .. } => advice::on_engine(error).into(),
            &CaseResult::Failed(mismatch @ Mismatch { check, column, expected, actual, .. }) => {
                let difference = match actual {
                    _ if mismatch.sum_of_lines.is_some() => String::new(),
                    Counted::Nodes(count) => {
                        let sign = if count > expected { '+' } else { '-' };
                        format!(" ({sign}{})", count.abs_diff(expected))
                    }
                    Counted::Negative(_) => String::new(),
                };
                // Tables differ in this, so a right program may well have another number.
                let convention = match column {
                    Column::Checks => "\n  as in the wiki, mates count as checks",
                    Column::DiscoveredChecks | Column::DoubleChecks => {
                        "\n  as in the wiki, mates are left out, and a double check is not a discovered one"
                    }
                    _ => "",
                };
                let (fen, counts) = (&entry.case.position, describe(&mismatch));
                Styled::from(format!(
                    "  {fen}\n  {counts}{difference}{convention}\n  look closer: "
                )) + Style::Accent.paint(command_line(closer_look(
                    entry,
                    check.depth,
                    column,
                    self.engine,
                )))
            }
        }
    }

    fn print_problems(&self, console: &Console) -> Result {
        let most = if self.engine.is_some() { MAX_SHOWN_FOR_AN_ENGINE } else { usize::MAX };
        for cause in &self.causes {
            console.print(cause.text() + "\n" + self.details(cause.entries[0]) + "\n")?;
        }
        let has_cause = |entry| {
            self.causes.iter().flat_map(|it| &it.entries).any(|&it| std::ptr::eq(it, entry))
        };
        let others: Vec<_> = self.failures.iter().filter(|it| !has_cause(it.entry)).collect();
        let most = if self.causes.is_empty() { most } else { MAX_SHOWN_BESIDE_CAUSES };
        for &&Problem { entry, .. } in others.iter().take(most) {
            console.print(Style::Bad.paint("FAILED") + " " + place(entry))?;
            console.print(self.details(entry) + "\n")?;
        }
        for &Problem { entry, .. } in self.engine_errors.iter().take(most) {
            console.error(Styled::from(place(entry)) + ": " + self.details(entry) + "\n");
        }
        match others.len().saturating_sub(most) + self.total.errors.saturating_sub(most) {
            0 => Ok(()),
            more => {
                console.print(format!("... and {more} more; --json and --junit list them all\n"))
            }
        }
    }
}

impl Report for Checked<'_> {
    fn status(&self) -> Status {
        let mut entries = self.suites.iter().flat_map(|part| part.entries);
        match self.total {
            Score { failed: 1.., .. } => Status::CheckFailed,
            Score { errors: 1.., .. } => Status::EngineFailed,
            _ if entries.any(|it| lack_of_the_engine(it).is_some()) => Status::EngineFailed,
            Score { unreadable: 1.., .. } => Status::BadInput,
            _ if self.error.is_some() => Status::BadInput,
            _ => Status::Success,
        }
    }

    fn print(&self, console: &Console) -> Result {
        self.print_problems(console)?;
        let entries = self.suites.iter().flat_map(|part| part.entries);
        let skip = |it: &Entry<'_>| {
            if let CaseResult::Skipped(skip) = it.outcome { Some(skip) } else { None }
        };
        advice::on_skipped(entries.filter_map(skip), console);

        // Passed and failed are always shown, and the other counts if they are not 0.
        let totals = titled(self.total);
        let shown = || (0..totals.len()).filter(|&index| index < 2 || totals[index].1 > 0);
        let row = |&Part { name, score, .. }: &Part<'_>| {
            let counts = shown().map(|index| titled(score)[index].1.to_string());
            cells([name.to_owned()].into_iter().chain(counts).chain([grouped(score.nodes)]))
        };
        let mut columns = vec![("suite", Align::Left)];
        columns.extend(shown().map(|index| (totals[index].0, Align::Right)));
        columns.push(("nodes", Align::Right));
        console.print(table(&columns, &self.suites.iter().map(row).collect::<Vec<_>>()) + "\n")?;
        self.summary.lines.iter().try_for_each(|line| console.print(line))?;
        let verdict: Vec<_> =
            shown().map(|index| format!("{} {}", totals[index].1, totals[index].0)).collect();
        let style = match console.status() {
            Status::Success if self.unchecked.is_empty() => Style::Good,
            Status::Success => Style::Caution,
            _ => Style::Bad,
        };
        console.print(style.paint(verdict.join(", ")))?;
        for gap in self.unchecked.iter().filter_map(|&it| advice::on_unchecked(it, "d")) {
            console.print(wrap(Style::Caution.paint("Not checked:") + " " + gap, ""))?;
        }
        self.error.iter().for_each(|error| console.error(error));
        Ok(())
    }
}

/// Why the engine could not be asked about a position that any generator must get right.
fn lack_of_the_engine(entry: &Entry<'_>) -> Option<&'static str> {
    match entry.outcome {
        CaseResult::Skipped(Skip::Objection(Objection::Fen)) => Some(advice::NO_FEN),
        CaseResult::Skipped(Skip::DepthOne) => {
            Some("a count of depth 1 could not be checked, which is not a pass")
        }
        _ => None,
    }
}

fn titled(
    Score { passed, failed, skipped, errors, unreadable, .. }: Score,
) -> [(&'static str, usize); 5] {
    [
        ("passed", passed),
        ("failed", failed),
        ("skipped", skipped),
        ("errors", errors),
        ("unreadable", unreadable),
    ]
}

/// "depth 3: expected 35 captures, counted 34".
pub fn describe(&Mismatch { check, column, expected, actual, sum_of_lines }: &Mismatch) -> String {
    if let Some(sum) = sum_of_lines {
        let depth = check.depth;
        return format!(
            "depth {depth}: expected {expected}; its total is {actual}, but its lines add up to {sum}"
        );
    }
    let what =
        if column == Column::Nodes { "".into() } else { format!(" {}", stats::names(column).1) };
    format!("depth {}: expected {expected}{what}, counted {actual}", check.depth)
}

/// The words of the command that looks closer at a position.
fn closer_look(entry: &Entry<'_>, depth: u32, column: Column, engine: Option<&str>) -> Vec<String> {
    let game = entry.case.game.as_deref().filter(|_| engine.is_some());
    let start = game.map_or(&entry.case.position, |game| &game.0);
    let (fen, depth) = (start.to_string(), depth.to_string());
    let moves = game.map(|game| texts(&game.1).join(" "));
    let mut position = vec![&*fen];
    // Without castling rights, a FEN does not tell the variant.
    if start.variant() == Variant::Chess960 && start.castling_rooks().is_empty() {
        position.push("--chess960");
    }
    position.extend(moves.iter().flat_map(|moves| ["--moves", moves]));
    let stats = if column == Column::Nodes { &[][..] } else { &["--stats"] };
    texts(match engine {
        Some(engine) => {
            [&["perftwise", "debug"][..], &position, &["--depth", &depth, "--engine", engine]]
                .concat()
        }
        None => [&["perftwise", "perft", &depth][..], &position, &["--divide"], stats].concat(),
    })
}

/// Scripts read this, so it always has the quotes of this system's shell.
fn for_scripts(words: &[String]) -> String {
    words.iter().map(|word| Shell::HERE.quote(word)).collect::<Vec<_>>().join(" ")
}
