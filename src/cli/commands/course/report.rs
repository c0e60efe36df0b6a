//! The result of `course`.

use super::sitting::Sitting;
use crate::cli::advice;
use crate::cli::failure::{Failure, Status};
use crate::cli::json::{AsText, texts};
use crate::teach::course::{Fault, Lesson, Mark};
use serde::Serialize;

#[derive(Clone, Copy)]
pub enum Form {
    Checklist,
    Table,
    Csv,
}

#[derive(Serialize)]
pub struct Results<'a> {
    pub seed: AsText<u64>,
    pub engines: Vec<Row<'a>>,
    #[serde(skip)]
    pub lessons: Vec<Lesson>,
    #[serde(skip)]
    pub form: Form,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub command: &'a str,
    dialect: Option<&'static str>,
    pub passed: usize,
    /// None, if the generator could not be asked at all.
    pub lessons: Vec<Entry<'a>>,
    pub error: Option<String>,
    #[serde(skip)]
    pub status: Status,
}

#[derive(Serialize)]
pub struct Entry<'a> {
    id: &'static str,
    pub status: &'static str,
    chapter: &'static str,
    task: &'static str,
    waits_for: Option<&'static str>,
    fault: Option<Found<'a>>,
    #[serde(skip)]
    pub lesson: Lesson,
    #[serde(skip)]
    pub mark: &'a Mark,
}

#[derive(Serialize)]
struct Found<'a> {
    root: String,
    moves: Vec<String>,
    fen: String,
    depth: u32,
    missing: Vec<String>,
    extra: Vec<String>,
    duplicated: Vec<String>,
    garbled: &'a [String],
    rule: Option<&'static str>,
    explanation: String,
    error: Option<String>,
}

impl<'a> Found<'a> {
    fn new(
        Fault { query, differences, garbled, rule, explanation, error }: &'a Fault,
    ) -> Found<'a> {
        Found {
            root: query.position.to_string(),
            moves: texts(&query.moves),
            fen: query.target().to_string(),
            depth: query.depth,
            missing: texts(&differences.missing),
            extra: texts(&differences.extra),
            duplicated: texts(&differences.duplicated),
            garbled,
            rule: rule.map(|rule| rule.id()),
            explanation: explanation.join(" "),
            error: error.as_ref().and_then(advice::engine_error).map(advice::on_engine),
        }
    }
}

impl<'a> Entry<'a> {
    fn new(lesson: Lesson, mark: &'a Mark) -> Entry<'a> {
        let (status, waits_for, fault) = match mark {
            Mark::Passed => ("passed", None, None),
            Mark::Failed(fault) => ("failed", None, Some(Found::new(fault))),
            Mark::NotStarted(_) => ("not-started", None, None),
            Mark::WaitsFor(other) => ("not-started", Some(other.id()), None),
        };
        let (id, chapter, task) = (lesson.id(), lesson.chapter().1, lesson.task());
        Entry { id, status, chapter, task, waits_for, fault, lesson, mark }
    }
}

impl<'a> Results<'a> {
    pub fn new(
        commands: &'a [String],
        sittings: &'a [Sitting],
        only: Option<Lesson>,
        seed: u64,
        form: Form,
    ) -> Results<'a> {
        let lessons = only.map_or(Lesson::ALL.to_vec(), |lesson| vec![lesson]);
        let row = |(command, sitting): (&'a String, &'a Sitting)| {
            let marks = sitting
                .checklist
                .iter()
                .flat_map(|list| lessons.iter().map(|&it| (it, list.mark(it))));
            let entries: Vec<_> = marks.map(|(lesson, mark)| Entry::new(lesson, mark)).collect();
            let (status, error) = match &sitting.checklist {
                Err(Failure::Error { status, message }) => (*status, Some(message.render(false))),
                _ if entries.iter().any(|it| it.fault.is_some()) => (Status::CheckFailed, None),
                _ => (Status::Success, None),
            };
            Row {
                command,
                dialect: sitting
                    .profile
                    .as_ref()
                    .filter(|it| it.takes_depth())
                    .map(|it| it.template.dialect().title().0),
                passed: entries.iter().filter(|it| matches!(it.mark, Mark::Passed)).count(),
                lessons: entries,
                error,
                status,
            }
        };
        let engines = commands.iter().zip(sittings).map(row).collect();
        Results { seed: AsText(seed), engines, lessons, form }
    }
}
