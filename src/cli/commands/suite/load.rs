//! Finds the suites that were asked for, and says what is wrong with their lines.

use crate::chess::Variant;
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::open;
use crate::suite::{Form, Suite};
use crate::text::number::{plural, ranges};
use crate::text::pasted::nearest;
use crate::text::{Bundled, LineMessage};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// For each file. A file that is no suite at all would fill the screen.
const MOST_SHOWN: usize = 100;

pub struct Loader<'a> {
    pub form: Option<Form>,
    pub variant: Option<Variant>,
    /// Whether a position without counts is a fault.
    pub needs_counts: bool,
    pub console: &'a Console,
}

impl Loader<'_> {
    pub fn load(&self, names: &[PathBuf]) -> Result<Vec<Suite>> {
        if names.is_empty() {
            return Ok(Bundled::ALL.iter().map(|bundled| self.bundled(bundled)).collect());
        }
        let mut suites = Vec::new();
        for path in names {
            // A file wins over a bundled suite of the same name.
            match Bundled::ALL.iter().find(|bundled| path == bundled.name && !path.exists()) {
                Some(bundled) => suites.push(self.bundled(bundled)),
                None if path.is_dir() => self.load_folder(path, &mut suites)?,
                None => suites.push(self.reported(self.read(path)?)),
            }
        }
        Ok(suites)
    }

    fn bundled(&self, bundled: &Bundled) -> Suite {
        let suite = Suite::bundled(bundled, self.variant);
        self.report_lines(&suite);
        suite
    }

    fn read(&self, path: &Path) -> Result<Suite> {
        let name = if path == "-" { "stdin".to_owned() } else { path.display().to_string() };
        let read = open(path).and_then(|input| Suite::read(&name, input, self.form, self.variant));
        read.map_err(|error| unreadable(&name, &error))
    }

    /// Each file in and below a folder, in the order of their names. Hidden ones are left alone.
    fn load_folder(&self, folder: &Path, suites: &mut Vec<Suite>) -> Result {
        let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = entries.map_err(|error| unreadable(&folder.to_string_lossy(), &error))?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_cached_key(|entry| entry.file_name());
        for (path, kind) in entries.iter().map(|entry| (entry.path(), entry.file_type())) {
            let skip = |why: &str| self.console.warn(format!("skipped {}: {why}", path.display()));
            if kind.is_ok_and(|kind| kind.is_dir()) {
                self.load_folder(&path, suites).unwrap_or_else(|it| self.console.complain(&it));
            } else if !path.is_file() {
                // A pipe would never end, and a link to a folder might lead in a circle.
                skip("it is not a plain file");
            } else {
                match self.read(&path) {
                    Ok(suite) if suite.is_prose => skip("it holds no positions"),
                    Ok(suite) => suites.push(self.reported(suite)),
                    Err(failure) => self.console.complain(&failure),
                }
            }
        }
        Ok(())
    }

    /// Says how a file was read.
    fn reported(&self, mut suite: Suite) -> Suite {
        let (name, form) = (&suite.name, suite.form);
        if suite.cases.is_empty() && suite.unreadable.is_empty() {
            let message =
                format!("{name} holds no positions; a line looks like `{}`", form.example());
            self.console.complain(&Failure::input(message));
        } else if self.form.is_none() && !suite.cases.is_empty() {
            let is_bare = suite.cases.iter().all(|case| case.checks.is_empty());
            let example = if is_bare { "FENs without counts" } else { form.example() };
            self.console.note(format!("{name}: read as {form} ({example})"));
        }
        if !suite.headings.is_empty() {
            let lines = if suite.headings.len() == 1 { "line" } else { "lines" };
            let numbers = ranges(&suite.headings).join(", ");
            self.console.note(format!("{name}: took {lines} {numbers} for a title or header"));
        }
        if self.needs_counts {
            suite.require_counts("the position has no counts; add them, or get ours with --write");
        }
        self.report_lines(&suite);
        suite
    }

    fn report_lines(&self, Suite { name, unreadable, warnings, notes, .. }: &Suite) {
        let placed = |it: &LineMessage| format!("{name}:{}: {}", it.line, it.message);
        for it in unreadable.iter().take(MOST_SHOWN) {
            self.console.complain(&Failure::new(Status::BadInput, placed(it)));
        }
        if let Some(more @ 1..) = unreadable.len().checked_sub(MOST_SHOWN) {
            let more = plural(more, "more line");
            self.console.error(format!("{name}: {more} cannot be read; --json lists them all"));
        }
        warnings.iter().for_each(|it| self.console.warn(placed(it)));
        match &notes[..] {
            [] => {}
            [only] => self.console.note(placed(only)),
            [first, rest @ ..] => {
                let more = plural(rest.len(), "more line");
                self.console.note(format!("{} (and so on {more})", placed(first)));
            }
        }
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    if error.kind() != ErrorKind::NotFound {
        return Failure::input(format!("cannot read {name}: {error}"));
    }
    let advice = match nearest(name, Bundled::ALL.map(|bundled| bundled.name)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "see `perftwise suite --list`".to_owned(),
    };
    Failure::input(format!("there is no file or bundled suite `{name}`; {advice}"))
}
