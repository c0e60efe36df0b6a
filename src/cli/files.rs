//! The files that a command is told to write.

use super::failure::{Failure, Result};
use crate::files::atomic;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file to be written at the end of a run.
pub struct Destination(PathBuf);

impl Destination {
    /// Tries the place now, so that a long run does not end in a refusal.
    pub fn new(path: &Path) -> Result<Destination> {
        // Through a symbolic link, it is the target that is replaced.
        let destination = Destination(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()));
        let tried = match destination.0.is_dir() {
            true => Err(io::ErrorKind::IsADirectory.into()),
            false if destination.is_stream() => Ok(()),
            false => atomic::try_place(&destination.0),
        };
        tried.map_err(|error| destination.failure(&error))?;
        Ok(destination)
    }

    /// Whether writing would replace this file.
    pub fn is(&self, other: &Path) -> bool {
        !self.is_stream() && fs::canonicalize(other).is_ok_and(|other| other == self.0)
    }

    pub fn write(&self, content: &[u8]) -> Result {
        let written = if self.is_stream() {
            OpenOptions::new()
                .write(true)
                .open(&self.0)
                .and_then(|mut stream| stream.write_all(content))
        } else {
            atomic::write(&self.0, content)
        };
        written.map_err(|error| self.failure(&error))
    }

    /// A pipe or a device, which must not be replaced.
    fn is_stream(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::input(format!("cannot write {}: {error}", self.0.display()))
    }
}
