//! Takes a log line by line, and sums it up at its end.

use super::batch::Batch;
use super::causes;
use super::checker::Checker;
use super::coverage::Unchecked;
use super::ending::{self, Ending, LastLine, Sequel};
use super::fault::Route;
use super::finding::Finding;
use super::line::{self, Event, Line, List};
use crate::text::LineMessage;

/// So many lines that cannot be read are named.
const MAX_NAMED: usize = 5;

/// Why a log gets no verdict.
#[derive(Debug, thiserror::Error)]
pub enum TraceError {
    #[error("there is no trace line, which is not a pass; one looks like `trace 1 e2e4 FEN`")]
    NoLines,
    #[error(
        "the trace has only roots, which is not a pass; print a line like `trace 1 e2e4 FEN` after each move"
    )]
    NoMoves,
    #[error(
        "line {0}: the lines of two threads are mixed, as this one continues another line of play; trace with one thread, or give each its own file"
    )]
    Mixed(u64),
    #[error(
        "line {0}: this root lacks many of its moves, so either the log is cut off or they were not generated; print the count after each perft, to tell the two apart"
    )]
    OpenRoot(u64),
}

/// All that a log has shown.
pub struct Summary {
    /// The one to mend first comes first.
    pub findings: Vec<Finding>,
    /// How many faults are in no finding, since they may follow from one.
    pub unexplained: u64,
    pub unchecked: Vec<Unchecked>,
    pub nodes: u64,
    pub trees: u64,
    /// The nodes below a wrong one, which are not judged.
    pub skipped: u64,
    /// The first of the trace lines that could not be read, and how many there are.
    pub unreadable: (Vec<LineMessage>, u64),
    /// The first fields that mean nothing to us, each with its first line.
    pub unknown_fields: Vec<(u64, String)>,
    /// The last right node of a tree that broke off, and its line.
    pub last_node: Option<(Route, u64)>,
}

#[derive(Default)]
pub struct Reader {
    pub(super) checker: Checker,
    /// How many lines have come, of any kind.
    pub(super) lines: u64,
    /// The latest line waits for the next, since the last one of a log may be cut short.
    held: Option<Box<[u8]>>,
    has_trace: bool,
    /// After a line that cannot be placed, only a root can.
    is_lost: bool,
    is_cut: bool,
    /// The line of a last root whose moves may be missing, or only cut off.
    open_root: Option<u64>,
    sequel: Sequel,
    unreadable: (Vec<LineMessage>, u64),
    unknown_fields: Vec<(u64, String)>,
    last_node: Option<(Route, u64)>,
}

impl Reader {
    /// For trace lines in which any tree may break off.
    pub fn of_fragments(lines: &[String]) -> Reader {
        let mut reader = Reader::default();
        for text in lines.iter().map(String::as_bytes) {
            if line::find(text)
                .is_some_and(|it| Line::read(it).is_ok_and(|it| it.event == Event::Root))
            {
                reader.end_tree(Ending::Cut);
            }
            reader.read(text);
        }
        reader
    }

    pub fn read_batch(&mut self, batch: &Batch) {
        for item in &batch.0 {
            match item {
                Err(text) => self.read(text),
                Ok(line) => {
                    self.release();
                    self.lines += 1;
                    self.take(line);
                }
            }
        }
    }

    /// A whole line, without its end.
    pub fn read(&mut self, text: &[u8]) {
        self.release();
        self.held = Some(text.into());
    }

    #[inline]
    fn release(&mut self) {
        if let Some(text) = self.held.take() {
            self.judge(&text);
        }
    }

    fn judge(&mut self, text: &[u8]) {
        self.lines += 1;
        let Some(rest) = line::find(text) else {
            self.sequel = self.sequel.then(text, &self.checker);
            return;
        };
        match &Line::read(rest) {
            Ok(line) => self.take(line),
            Err(_) if ending::has_last_words(rest) => {
                self.end_tree(Ending::Cut);
                self.is_lost = true;
            }
            Err(_) if rest.windows(6).any(|it| it == b"trace ") => {
                self.refuse("two trace lines run into each other; end each with a newline, and trace one thread only".into());
            }
            Err(error) => self.refuse(error.cause.clone()),
        }
    }

    /// What follows the last line end. The last line may stop anywhere, even if it has an end, as a
    /// shell or an editor adds one.
    pub fn read_rest(&mut self, text: &[u8]) {
        let ended = self.held.take_if(|_| text.is_empty());
        self.release();
        let (text, has_end) = (ended.as_deref().unwrap_or(text), ended.is_some());
        let Some(rest) = line::find(text) else { return self.judge(text) };
        match ending::last_line(rest, has_end, &self.checker.path) {
            LastLine::Whole => self.judge(text),
            LastLine::OpenList(list) => {
                self.checker.groups.open_list = Some(list);
                self.judge(text);
            }
            LastLine::Cut(start) => {
                self.lines += 1;
                start.iter().for_each(|line| self.take(line));
                self.is_cut = true;
            }
        }
    }

    #[inline]
    fn take(&mut self, line: &Line) {
        if self.sequel == Sequel::Total && line.event == Event::Root {
            self.checker.end_tree(true);
        }
        (self.has_trace, self.sequel) = (true, Sequel::Nothing);
        self.is_lost &= line.event != Event::Root;
        for name in line.extras.iter().flat_map(|it| &it.unknown) {
            if self.unknown_fields.len() < MAX_NAMED
                && self.unknown_fields.iter().all(|it| it.1 != *name)
            {
                self.unknown_fields.push((self.lines, name.clone()));
            }
        }
        if !self.is_lost
            && let Err(cause) = self.checker.take(self.lines, line)
        {
            self.refuse(cause);
        }
    }

    #[cold]
    fn refuse(&mut self, cause: String) {
        let (named, count) = &mut self.unreadable;
        named.extend(
            (named.len() < MAX_NAMED).then(|| LineMessage::new(self.lines as usize, cause)),
        );
        *count += 1;
        self.checker.end_tree(false);
        (self.has_trace, self.is_lost) = (true, true);
    }

    pub fn end_tree(&mut self, ending: Ending) {
        self.release();
        let ending = match ending {
            Ending::Unknown if self.is_cut => Ending::Cut,
            Ending::Unknown if self.sequel == Sequel::Total => Ending::Whole,
            Ending::Unknown => {
                self.checker.groups.open_list = Some(List::Legal);
                ending::guess(&self.checker, self.sequel)
            }
            known => known,
        };
        let (nodes, is_whole) = (self.checker.path.nodes(), ending == Ending::Whole);
        self.open_root = nodes.first().filter(|_| ending == Ending::Unknown).map(|it| it.line);
        if let Some(last) = nodes.last().filter(|_| !is_whole && self.last_node.is_none()) {
            self.last_node = Some((self.checker.path.route(nodes.len() - 1), last.line));
            self.checker.coverage.clear(Unchecked::End);
        }
        self.checker.end_tree(is_whole);
    }

    /// How many lines so far could account for a wrong count.
    pub(super) fn miscounts(&self) -> u64 {
        let groups = self.checker.groups.all.iter().filter(|it| it.changes_counts());
        self.unreadable.1 + groups.map(|it| it.times).sum::<u64>()
    }

    /// The findings so far, with each tree ended.
    pub(super) fn findings(&mut self) -> Vec<Finding> {
        let Checker { keys, groups, coverage, .. } = &mut self.checker;
        keys.finish(groups);
        coverage.set(Unchecked::Transpositions, keys.has_transposition);
        causes::findings(std::mem::take(groups), coverage)
    }

    pub fn finish(mut self, ending: Ending) -> Result<Summary, TraceError> {
        self.end_tree(ending);
        let mut findings = self.findings();
        causes::weigh_hidden_state(&mut findings);
        self.sum_up(findings)
    }

    pub(super) fn sum_up(self, findings: Vec<Finding>) -> Result<Summary, TraceError> {
        let Checker { coverage, threads, .. } = self.checker;
        let (findings, unexplained) = causes::first_causes(findings, &coverage);
        let is_clean = findings.is_empty() && self.unreadable.1 == 0;
        if let Some(line) = threads.mixed_at() {
            return Err(TraceError::Mixed(line));
        } else if !self.has_trace {
            return Err(TraceError::NoLines);
        } else if is_clean && !coverage.has_substance() {
            return Err(TraceError::NoMoves);
        } else if is_clean && let Some(line) = self.open_root {
            return Err(TraceError::OpenRoot(line));
        }
        Ok(Summary {
            findings,
            unexplained,
            unchecked: coverage.unchecked(),
            nodes: coverage.nodes,
            trees: coverage.trees,
            skipped: coverage.skipped,
            unreadable: self.unreadable,
            unknown_fields: self.unknown_fields,
            last_node: self.last_node,
        })
    }
}
