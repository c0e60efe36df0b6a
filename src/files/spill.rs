//! A file for the positions that do not fit in memory.

use crate::count::{PerftError, lock};
use crate::frontier::Disk;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock};

/// The system deletes it when the process ends, however that happens.
pub struct SpillFile {
    file: Mutex<File>,
    failure: OnceLock<io::Error>,
}

impl SpillFile {
    pub fn new(folder: &Path) -> io::Result<SpillFile> {
        let file = Mutex::new(tempfile::tempfile_in(folder)?);
        Ok(SpillFile { file, failure: OnceLock::new() })
    }

    /// The first error, if there was one.
    pub fn failure(&self) -> Option<&io::Error> {
        self.failure.get()
    }

    fn with<R>(&self, work: impl FnOnce(&mut File) -> io::Result<R>) -> Result<R, PerftError> {
        work(&mut lock(&self.file)).map_err(|error| {
            self.failure.get_or_init(|| error);
            PerftError::OutOfMemory
        })
    }
}

impl Disk for SpillFile {
    fn append(&self, bytes: &[u8]) -> Result<u64, PerftError> {
        self.with(|file| {
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(bytes).map(|()| offset)
        })
    }

    fn read(&self, offset: u64, bytes: &mut [u8]) -> Result<(), PerftError> {
        self.with(|file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes)))
    }
}
