//! Finds the suites that were asked for, and says what is wrong with their lines.

use crate::chess::Variant;
use crate::cli::console::Console;
use crate::cli::failure::{Failure, Result, Status};
use crate::cli::input::open;
use crate::cli::kind::Kind;
use crate::cli::memory::free_memory;
use crate::count::MIB;
use crate::files::encoding::{decode_lines, without_utf16};
use crate::suite::{Form, Miscount, Suite};
use crate::text::number::{grouped, plural, ranges};
use crate::text::order::Order;
use crate::text::pasted::nearest;
use crate::text::{Bundled, LineMessage};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// For each file. A file that is no suite at all would fill the screen.
const MAX_SHOWN: usize = 100;
const MAX_HEADINGS: usize = 20;
/// Some two million positions.
const MAX_FILE_BYTES: usize = 256 * MIB;

pub struct Loader<'a> {
    form: Option<Form>,
    variant: Option<Variant>,
    /// Whether a position without counts is a fault.
    needs_counts: bool,
    console: &'a Console,
    /// The memory that is left for more files.
    room: usize,
    /// About the files that gave nothing.
    pub errors: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(
        form: Option<Form>,
        variant: Option<Variant>,
        needs_counts: bool,
        console: &'a Console,
    ) -> Loader<'a> {
        Loader { form, variant, needs_counts, console, room: free_memory(), errors: Vec::new() }
    }

    pub fn load(&mut self, names: &[PathBuf]) -> Result<Vec<Suite>> {
        if names.is_empty() {
            return Ok(Bundled::ALL.iter().map(|bundled| self.bundled(bundled)).collect());
        }
        names.iter().try_for_each(|path| self.console.files.will_read(path))?;
        let mut suites = Vec::new();
        for path in names {
            // A file wins over a bundled suite of the same name.
            match Bundled::ALL.iter().find(|bundled| path == bundled.name && !path.exists()) {
                Some(bundled) => suites.push(self.bundled(bundled)),
                None if path.is_dir() => self.load_folder(path, &mut suites)?,
                None => {
                    let suite = self.read(path).map_err(|error| unreadable(path, &error))?;
                    suites.push(self.reported(suite));
                }
            }
        }
        Ok(suites)
    }

    fn bundled(&self, bundled: &Bundled) -> Suite {
        let suite = Suite::bundled(bundled, self.variant);
        self.report_lines(&suite);
        suite
    }

    fn read(&mut self, path: &Path) -> io::Result<Suite> {
        let mut bytes = Vec::new();
        without_utf16(open(path)?)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES / MIB;
            return Err(io::Error::other(format!(
                "it is above the limit of {limit} MiB; split it"
            )));
        }
        let needed = Suite::memory_for(&bytes);
        self.room = self.room.checked_sub(needed).ok_or_else(|| {
            let [needed, room] = [needed, self.room].map(|it| grouped((it / MIB) as u128));
            let lack = format!("it may need {needed} MiB of memory, and {room} MiB are free");
            io::Error::other(lack + "; split it, and run the parts one by one")
        })?;
        Ok(Suite::read(&name_of(path), &decode_lines(&bytes), self.form, self.variant))
    }

    /// Each file in and below a folder, in the order of their names. Hidden ones are left alone.
    fn load_folder(&mut self, folder: &Path, suites: &mut Vec<Suite>) -> Result {
        let entries = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = entries.map_err(|error| unreadable(folder, &error))?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.order_by_key(|entry| entry.file_name());
        for (path, kind) in entries.iter().map(|entry| (entry.path(), entry.file_type())) {
            let console = self.console;
            let skip = |why: &str| console.warn(format!("skipped {}: {why}", path.display()));
            if kind.is_ok_and(|kind| kind.is_dir()) {
                self.load_folder(&path, suites).unwrap_or_else(|it| self.complain(&it));
            } else if !path.is_file() {
                // A pipe would never end, and a link to a folder might lead in a circle.
                skip("it is not a plain file");
            } else if Kind::REPORT.is_kind_of(&path) || Kind::LOG.is_kind_of(&path) {
                skip("it is a report or a log");
            } else {
                let room = self.room;
                match self.read(&path) {
                    Ok(suite) if suite.is_prose => {
                        self.room = room;
                        skip("it holds no positions");
                    }
                    Err(error) if error.kind() == ErrorKind::Unsupported => {
                        skip(&error.to_string())
                    }
                    read => {
                        console.files.will_read(&path)?;
                        match read {
                            Ok(suite) => suites.push(self.reported(suite)),
                            Err(error) => self.complain(&unreadable(&path, &error)),
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn complain(&mut self, failure: &Failure) {
        self.console.complain(failure);
        if let Failure::Error { message, .. } = failure {
            self.errors.push(message.render(false));
        }
    }

    /// Says how a file was read.
    fn reported(&mut self, mut suite: Suite) -> Suite {
        let (name, form) = (&suite.name, suite.form);
        if suite.cases.is_empty() && suite.unreadable.is_empty() {
            let message =
                format!("{name} holds no positions; a line looks like `{}`", form.example());
            self.complain(&Failure::input(message));
        } else if self.form.is_none() && !suite.cases.is_empty() {
            let is_bare = suite.cases.iter().all(|case| case.checks.is_empty());
            let example = if is_bare { "FENs without counts" } else { form.example() };
            let example = if suite.is_source { "rows of a test in source code" } else { example };
            self.console.note(format!("{name}: read as {form} ({example})"));
        }
        if !suite.headings.is_empty() && !suite.is_source {
            let lines = if suite.headings.len() == 1 { "line" } else { "lines" };
            let mut numbers = ranges(&suite.headings);
            if numbers.len() > MAX_HEADINGS {
                numbers.splice(MAX_HEADINGS.., ["and more".to_owned()]);
            }
            let numbers = numbers.join(", ");
            self.console.note(format!("{name}: took {lines} {numbers} for a title or header"));
        }
        let is_readable = |line| suite.cases.binary_search_by_key(&line, |it| it.line).is_ok();
        if let Some((line, variant)) = suite.other_variants.iter().find(|it| is_readable(it.0)) {
            self.console.warn(format!("{name}:{line}: this may be {variant}"));
        }
        suite.miscount = Miscount::of(&suite);
        if self.needs_counts {
            suite.require_counts("the position has no counts; add them, or get ours with --write");
        }
        self.report_lines(&suite);
        suite
    }

    fn report_lines(&self, Suite { name, unreadable, warnings, notes, .. }: &Suite) {
        let placed = |it: &LineMessage| format!("{name}:{}: {}", it.line, it.message);
        for it in unreadable.iter().take(MAX_SHOWN) {
            self.console.complain(&Failure::new(Status::BadInput, placed(it)));
        }
        if let Some(more @ 1..) = unreadable.len().checked_sub(MAX_SHOWN) {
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

fn name_of(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let name = &name_of(path);
    if error.kind() != ErrorKind::NotFound {
        return Failure::input(format!("cannot read {name}: {error}"));
    }
    let advice = match nearest(name, Bundled::ALL.map(|bundled| bundled.name)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "see `perftwise suite --list`".to_owned(),
    };
    Failure::input(format!("there is no file or bundled suite `{name}`; {advice}"))
}
