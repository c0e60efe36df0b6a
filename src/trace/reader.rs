//! Takes a log line by line, and sums it up at its end.

use super::batch::Batch;
use super::checker::Checker;
use super::coverage::Unchecked;
use super::fault::Route;
use super::finding::Finding;
use super::line::{self, Event, Line, List, Unreadable};
use super::{catalogue, causes};
use crate::chess::text::Uci;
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
}

/// How the lines of a tree have come to an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Whole,
    /// The engine has crashed, or the user has stopped it.
    Cut,
    /// The input has ended, and only the lines can tell.
    Unknown,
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

pub struct Reader {
    pub(super) checker: Checker,
    /// How many lines have come, of any kind.
    pub(super) lines: u64,
    has_trace: bool,
    /// After a line that cannot be placed, only a root can.
    is_lost: bool,
    is_cut: bool,
    /// Whether the number of the leaves has been printed since the last trace line.
    has_total: bool,
    unreadable: (Vec<LineMessage>, u64),
    unknown_fields: Vec<(u64, String)>,
    last_node: Option<(Route, u64)>,
}

impl Default for Reader {
    fn default() -> Reader {
        let (lines, has_trace, is_lost, is_cut, has_total) = Default::default();
        let (unreadable, unknown_fields, last_node) = Default::default();
        let checker = Checker::new();
        Reader {
            checker,
            lines,
            has_trace,
            is_lost,
            is_cut,
            has_total,
            unreadable,
            unknown_fields,
            last_node,
        }
    }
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
                    self.lines += 1;
                    self.take(line);
                }
            }
        }
    }

    /// A whole line, without its end.
    pub fn read(&mut self, text: &[u8]) {
        self.lines += 1;
        let Some(rest) = line::find(text) else {
            self.has_total |= self.checker.depth.is_some() && is_total(text, self.checker.leaves);
            return;
        };
        match &Line::read(rest) {
            Ok(line) => self.take(line),
            Err(_) if has_last_words(rest) => {
                self.end_tree(Ending::Cut);
                self.is_lost = true;
            }
            Err(_) if rest.windows(6).any(|it| it == b"trace ") => {
                self.refuse("two trace lines run into each other; end each with a newline, and trace one thread only".into());
            }
            Err(error) => self.refuse(error.cause.clone()),
        }
    }

    /// What follows the last line end. It may stop anywhere, so its last word counts only if more
    /// text could not have mended it.
    pub fn read_rest(&mut self, text: &[u8]) {
        let Some(rest) = line::find(text) else { return self.read(text) };
        let last_word = rest.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        match (Line::read(rest), Line::read(&rest[..last_word])) {
            (Err(Unreadable { may_be_cut: true, .. }), _) => self.is_cut = true,
            (Ok(whole), Ok(shorter))
                if self.may_be_cut(&whole, &shorter, rest.len() - last_word - 1) =>
            {
                self.lines += 1;
                self.take(&shorter);
                self.is_cut = true;
            }
            (Ok(line), _) => {
                self.is_cut |= self.is_shorter(&line);
                self.read(text);
            }
            _ => self.read(text),
        }
    }

    /// Whether a line lacks something that the root has.
    fn is_shorter(&self, line: &Line) -> bool {
        self.checker.path.nodes().first().is_some_and(|root| {
            let lacks = |own: Option<i64>, roots: Option<i64>| own.is_none() && roots.is_some();
            lacks(line.shown.halfmove_clock, root.shown.halfmove_clock)
                || lacks(line.shown.fullmove_number, root.shown.fullmove_number)
                || (line.key.is_none() && root.key.is_some())
        })
    }

    /// Whether the last word of a line, of this length, may be only the start of a right one.
    fn may_be_cut(&self, whole: &Line, shorter: &Line, length: usize) -> bool {
        let ply = whole.ply.saturating_sub(usize::from(!whole.event.is_back()));
        let above = self.checker.path.nodes().get(ply);
        let begins = |counter: fn(&Line) -> Option<i64>, earlier: Option<i64>| {
            let is_start = |right: i64, start: i64| {
                right != start && right.to_string().starts_with(&start.to_string())
            };
            let both = earlier.zip(counter(whole)).filter(|_| counter(shorter).is_none());
            both.is_some_and(|(was, is)| is_start(was, is) || is_start(was.saturating_add(1), is))
        };
        let digits = above.and_then(|it| it.key).map_or(0, |key| format!("{key:x}").len());
        let has_list = |list: List| whole.list(list) != shorter.list(list);
        (whole.key != shorter.key && length < "key=".len() + digits)
            || List::FIELDS.into_iter().any(has_list)
            || begins(|it| it.shown.halfmove_clock, above.and_then(|it| it.shown.halfmove_clock))
            || begins(|it| it.shown.fullmove_number, above.and_then(|it| it.shown.fullmove_number))
    }

    #[inline]
    fn take(&mut self, line: &Line) {
        (self.has_trace, self.has_total) = (true, false);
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
        let is_whole = match ending {
            Ending::Unknown => !self.is_cut && self.seems_whole(),
            _ => ending == Ending::Whole,
        };
        let nodes = self.checker.path.nodes();
        if let Some(last) = nodes.last().filter(|_| !is_whole && self.last_node.is_none()) {
            self.last_node = Some((self.checker.path.route(nodes.len() - 1), last.line));
            self.checker.coverage.clear(Unchecked::End);
        }
        self.checker.end_tree(is_whole);
    }

    /// A log that is cut off lacks moves just as a faulty one does. But it lacks them at several
    /// plies, or lacks many, and no total follows it.
    fn seems_whole(&self) -> bool {
        let Checker { path, coverage, depth, .. } = &self.checker;
        let Some(root) = path.nodes().first() else { return true };
        let is_in_bulk = |ply: usize| {
            depth.is_some_and(|it| ply + 1 == it && !coverage.makes_last_ply[usize::from(it > 1)])
        };
        let mut unfinished = self.checker.unfinished();
        unfinished.retain(|it| !is_in_bulk(it.0));
        let is_back = !coverage.has(Unchecked::Undo) || path.nodes().len() == 1;
        match unfinished[..] {
            _ if self.has_total => true,
            [] => is_back || depth.is_some(),
            [(0, lacking)] => {
                is_back
                    && (4 * lacking <= root.position.count_moves() || catalogue::gives_list(root))
            }
            _ => false,
        }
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
        let findings = self.findings();
        self.sum_up(findings)
    }

    pub(super) fn sum_up(self, findings: Vec<Finding>) -> Result<Summary, TraceError> {
        let Checker { coverage, threads, .. } = self.checker;
        let (findings, unexplained) = causes::first_causes(findings, &coverage);
        if let Some(line) = threads.mixed_at() {
            return Err(TraceError::Mixed(line));
        } else if !self.has_trace {
            return Err(TraceError::NoLines);
        } else if findings.is_empty() && self.unreadable.1 == 0 && !coverage.has_substance() {
            return Err(TraceError::NoMoves);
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

/// Whether the message of a crash has landed in a line that was still being written.
fn has_last_words(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_lowercase();
    let words = [
        "segmentation",
        "abort",
        "assert",
        "panic",
        "exception",
        "traceback",
        "terminate",
        "killed",
        "fatal",
    ];
    words.iter().any(|word| text.contains(word))
}

/// Whether a line has this number, and is no line of a divide.
fn is_total(text: &[u8], leaves: u64) -> bool {
    let text = String::from_utf8_lossy(text).replace(',', "");
    let words = || text.split(|sign: char| !sign.is_ascii_alphanumeric());
    words().any(|word| word.parse() == Ok(leaves)) && words().all(|word| Uci::parse(word).is_none())
}
