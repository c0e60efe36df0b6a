//! The record of everything said to and by the engines.

use crate::chess::Position;
use crate::count::lock;
use crate::trace::is_root_like;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

/// Shared by all processes of a run. The default one keeps nothing.
#[derive(Clone, Default)]
pub struct Log {
    sink: Option<Arc<Mutex<Sink>>>,
    /// The trace lines since they were last taken, if the engine is asked for those.
    trace: Option<Arc<Mutex<Vec<String>>>>,
}

/// The writer, until its first error takes its place.
type Sink = io::Result<Box<dyn Write + Send>>;

impl Log {
    pub fn to(writer: impl Write + Send + 'static) -> Log {
        Log { sink: Some(Arc::new(Mutex::new(Ok(Box::new(writer))))), trace: None }
    }

    pub fn with_trace(self) -> Log {
        Log { trace: Some(Arc::default()), ..self }
    }

    pub(super) fn wants_trace(&self) -> bool {
        self.trace.is_some()
    }

    /// Returns how many lines it now holds.
    pub(super) fn keep_trace(&self, line: String) -> usize {
        let mut lines = self.trace.as_ref().map(|it| lock(it));
        lines.iter_mut().zip([line]).for_each(|(lines, line)| lines.push(line));
        lines.map_or(0, |it| it.len())
    }

    /// How many of the lines that it holds show that the engine has counted from this position.
    pub(super) fn roots_like(&self, position: &Position) -> usize {
        let count = |lines: &[String]| lines.iter().filter(|it| is_root_like(it, position)).count();
        self.trace.as_ref().map_or(0, |it| count(&lock(it)))
    }

    pub fn take_trace(&self) -> Vec<String> {
        self.trace.as_ref().map(|it| std::mem::take(&mut *lock(it))).unwrap_or_default()
    }

    /// Adds a line at once, so that the log is of use even if the run is killed.
    pub fn write(&self, process: u32, sign: char, line: &str) {
        let Some(shared) = &self.sink else { return };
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
        lock(self.sink.as_ref()?).as_ref().err().map(io::Error::to_string)
    }
}
