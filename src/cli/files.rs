//! The files of a run. No output may replace a file that the run reads, another output, or a file
//! of another kind.

use super::failure::{Failure, Result};
use super::kind::Kind;
use crate::files::target::{Identity, Target};
use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Those that are in use. A command names all its inputs before it asks for a destination.
#[derive(Default)]
pub struct Files {
    protected: RefCell<Vec<PathBuf>>,
    /// The kind of each output. One that does not exist yet is known only by its path.
    outputs: RefCell<HashMap<PathBuf, &'static str>>,
}

impl Files {
    /// Keeps a file from being replaced.
    pub fn protect(&self, path: impl AsRef<Path>) {
        self.protected.borrow_mut().push(path.as_ref().to_owned());
    }

    /// The same for an input that the results could run into. `-` is standard input.
    pub fn will_read(&self, path: &Path) -> Result {
        self.protect(path);
        let file = if path == "-" { Identity::of_stdin() } else { Identity::of(path) };
        if file.is_some() && file == Identity::of_stdout() {
            let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
            return Err(Failure::input(format!(
                "the output goes to the same file as {name}, which is being read; send it to another"
            )));
        }
        Ok(())
    }

    /// Tries the place now, so that a long run does not end in a refusal.
    pub fn destination(&self, path: &Path, kind: &Kind) -> Result<Destination> {
        let is_in_use = |file: Option<Identity>| {
            file.is_some()
                && (file == Identity::of_stdin()
                    || self.protected.borrow().iter().any(|used| Identity::of(used) == file))
        };
        let destination = Destination { path: path.to_owned(), target: Target::of(path) };
        let is_other_output = matches!(&destination.target, Target::File(file)
            if *self.outputs.borrow_mut().entry(file.clone()).or_insert(kind.name) != kind.name);
        if is_in_use(Identity::of(path)) || is_other_output {
            return Err(Failure::input(format!(
                "{} is being read or written by this run, and would be lost; write to another file",
                path.display()
            )));
        }
        destination.target.try_place().map_err(|error| destination.failure(&error))?;
        if destination.is_file()
            && !kind.may_replace(path).map_err(|it| destination.failure(&it))?
        {
            return Err(Failure::input(format!(
                "{} exists and is not {}, so it is not replaced\n  Name a new file to write, or delete this one first.",
                path.display(),
                kind.name
            )));
        }
        Ok(destination)
    }
}

/// A file that a command is told to write.
pub struct Destination {
    path: PathBuf,
    target: Target,
}

impl Destination {
    /// Whether a second write replaces the first.
    pub fn is_file(&self) -> bool {
        matches!(self.target, Target::File(_))
    }

    pub fn is(&self, other: &Path) -> bool {
        Identity::of(other).is_some_and(|other| Identity::of(&self.path) == Some(other))
    }

    pub fn write(&self, content: &[u8]) -> Result {
        self.target.write(content).map_err(|error| self.failure(&error))
    }

    pub fn open(&self) -> Result<Box<dyn Write + Send>> {
        self.target.open().map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::input(format!("cannot write {}: {error}", self.path.display())),
        }
    }
}
