//! The record of everything said to and by the engines.

use crate::count::lock;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

/// Shared by all processes of a run. The default one keeps nothing.
#[derive(Clone, Default)]
pub struct Log(Option<Arc<Mutex<Sink>>>);

/// The writer, until its first error takes its place.
type Sink = io::Result<Box<dyn Write + Send>>;

impl Log {
    pub fn to(writer: impl Write + Send + 'static) -> Log {
        Log(Some(Arc::new(Mutex::new(Ok(Box::new(writer))))))
    }

    /// Adds a line at once, so that the log is of use even if the run is killed.
    pub fn write(&self, process: u32, sign: char, line: &str) {
        let Some(shared) = &self.0 else { return };
        let mut state = lock(shared);
        let escape = |sign: char| {
            if sign.is_control() { sign.escape_default().to_string() } else { sign.into() }
        };
        let entry =
            format!("[{process}] {sign} {}\n", line.chars().map(escape).collect::<String>());
        if let Ok(Err(error)) = state.as_mut().map(|writer| writer.write_all(entry.as_bytes())) {
            *state = Err(error);
        }
    }

    /// Why the log is incomplete, if it is.
    pub fn error(&self) -> Option<String> {
        lock(self.0.as_ref()?).as_ref().err().map(io::Error::to_string)
    }
}
