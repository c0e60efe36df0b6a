//! Has an engine whose ways are known count, and listens to the end of its answer.

use super::manner::is_complaint;
use super::process::{GRACE, Process, Received};
use super::{Cause, Maturity, Profile};
use crate::debug::{Query, right_divide};
use crate::text::output::{Answer, Layout, Line, List, Notation};
use std::time::{Duration, Instant};

/// The least time between two requests for a mark.
const MOMENT: Duration = Duration::from_millis(1);

/// An answer, and what came with it.
pub struct Reply {
    pub answer: Answer,
    /// The time from the query to the answer.
    pub seconds: f64,
    /// All that it printed.
    pub(super) lines: Vec<String>,
    /// The words that are meant as moves, but leave the board.
    pub(super) garbled: Vec<String>,
}

/// Sends the line that counts, and says so if nothing more will come.
fn ask(profile: &Profile, process: &mut Process, query: &Query) {
    match profile.template.count_line(query) {
        // It might take `quit` for another FEN.
        None => process.close_input(),
        Some(line) => {
            profile.manner.send(process, [line]);
            if profile.answers_at_exit() {
                process.dismiss();
            }
        }
    }
}

/// The reply of an engine that counts.
pub fn counts(
    profile: &Profile,
    process: &mut Process,
    query: &Query,
    timeout: Duration,
) -> Result<Reply, Cause> {
    let Profile { layout, manner, banner, .. } = profile;
    let (start, awaits_exit) = (Instant::now(), profile.answers_at_exit());
    ask(profile, process, query);
    // An engine that counts on another thread might put its `readyok` in the middle of a line.
    let asks_first = !(awaits_exit || manner.flushes && layout.ends_with_total);
    if asks_first {
        manner.ask_for_mark(process);
    }
    let (target, mut texts, mut lines) = (query.target(), Vec::new(), Vec::new());
    let is_banner =
        |text: &str| !manner.is_mark(text) && banner.iter().any(|it| it == text.trim_end());
    let is_whole =
        |lines: &[Line]| layout.read(lines).is_some_and(|it| it.moves.is_none() || it.adds_up());
    let (due, mut totals, mut has_mark) = (layout.totals_due(query.depth), 0, false);
    while if layout.ends_with_total { totals != due } else { !has_mark || awaits_exit } {
        // If the mark has overtaken a count, the total may stay in a buffer until the next one.
        let is_overtaken = has_mark && asks_first;
        let wait =
            if is_overtaken { timeout.min(start.elapsed() * 5 / 4 + MOMENT) } else { timeout };
        let text = match process.listen(start + wait)? {
            Received::Nothing if wait < timeout => {
                manner.ask_for_mark(process);
                has_mark = false;
                continue;
            }
            // With no total to check them by, its lines must not be mixed with others.
            Received::Line(text) if !layout.has_total() && is_banner(&text) => continue,
            Received::Line(text) => text,
            Received::Aside(_) => continue,
            Received::Nothing => return Err(Cause::Hang(timeout)),
            Received::Exit(status) if awaits_exit && status.success() => break,
            // A crash after the whole answer loses nothing.
            Received::Exit(_) if totals > 0 && totals == due && is_whole(&lines) => break,
            Received::Exit(status) => return Err(Cause::Crash(status)),
        };
        let is_excuse = |last: &String| last.starts_with("info string");
        if text.trim_end() == "bestmove 0000" && texts.last().is_some_and(is_excuse) {
            return Err(Cause::RefusedPosition);
        }
        has_mark |= manner.is_mark(&text);
        lines.push(Line::parse(text.trim_end().trim_end_matches("readyok"), &target));
        texts.push(text);
        let joined = || Line::parse(&texts[texts.len() - 2..].join(" "), &target);
        if layout.is_line_broken(&lines, query.depth, joined) {
            lines.splice(lines.len() - 2.., [joined()]);
        }
        totals += usize::from(lines.last().is_some_and(|line| layout.is_total(line)));
    }
    let seconds = start.elapsed().as_secs_f64();
    // What follows the total must not be taken for the start of the next answer.
    let synchronised = match (awaits_exit || has_mark, asks_first) {
        (true, _) => Ok(()),
        (false, true) => process.await_line(GRACE, |line| manner.is_mark(line)),
        (false, false) => manner.synchronise(process, GRACE),
    };
    synchronised.unwrap_or_else(|_| process.dismiss());

    // With no total and no moves, only a position with no moves is told from no answer at all.
    let is_blank = !layout.has_total() && !lines.iter().any(Line::is_move);
    let answer = match layout.read(&lines) {
        _ if layout.ends_with_total && totals < due => return Err(Cause::Gibberish),
        None if !layout.has_total() => return Err(Cause::Unclear),
        Some(answer) if !is_blank || query.depth <= 2 || target.count_moves() == 0 => answer,
        _ => return Err(Cause::Gibberish),
    };
    let mut reply = Reply { answer, seconds, lines: texts, garbled: Vec::new() };
    // One move off the board must not hide a beginner's other moves.
    let lacks_list = query.depth == 1 && reply.answer.moves.is_none();
    if lacks_list && profile.spec.maturity == Maturity::Unfinished {
        let list = List::read(&reply.lines, &target, Notation::of(&reply.lines, &target));
        let is_list = !list.is_empty() || reply.answer.total == 0;
        (reply.answer.moves, reply.garbled) =
            (list.to_answer().moves.filter(|_| is_list), list.garbled);
    }
    Ok(reply)
}

/// The reply of a program that may only list moves. A wrong guess may leave it running, so with
/// `patience`, that long a silence after a line is the end.
pub fn list(
    profile: &Profile,
    process: &mut Process,
    query: &Query,
    timeout: Duration,
    patience: Option<Duration>,
) -> Result<Reply, Cause> {
    let start = Instant::now();
    ask(profile, process, query);
    let (lines, ending) = process.read_to_end(timeout, patience.unwrap_or(timeout));
    // A loop that reads until it fails has answered by then.
    if lines.is_empty() || !["EOFError", "No line found"].iter().any(|it| process.has_said(it)) {
        ending?;
    }
    let list = moves(profile, query, &lines);
    let counted = match query.depth {
        1 => profile.layout.read(&parse(query, &lines)),
        _ => divide(query, &lines),
    };
    let answer = match counted {
        Some(answer) if query.depth > 1 || answer.moves.is_some() => answer,
        Some(Answer { total, .. }) => Answer { total, ..list.to_answer() },
        None => list.to_answer(),
    };
    Ok(Reply { answer, seconds: start.elapsed().as_secs_f64(), lines, garbled: list.garbled })
}

/// The lines as a plain list of moves.
pub fn moves(profile: &Profile, query: &Query, lines: &[String]) -> List {
    let lines: Vec<_> = lines.iter().filter(|line| !is_complaint(line)).cloned().collect();
    List::read(&lines, &query.target(), profile.list.unwrap_or(Notation::Squares))
}

/// The lines as an answer of perft, if they are one.
pub fn divide(query: &Query, lines: &[String]) -> Option<Answer> {
    let lines = parse(query, lines);
    let answer = Layout::learn(&lines, query.depth, &right_divide(query))?.read(&lines)?;
    // With no earlier answer to go by, any number but the total may be the count of a lost move.
    let others = lines.iter().filter(|line| line.has_number() && !line.is_move());
    let is_clear = answer.adds_up() || others.count() == 1;
    Some(Answer { moves: answer.moves.filter(|_| is_clear), ..answer })
}

pub fn parse(query: &Query, lines: &[String]) -> Vec<Line> {
    lines.iter().map(|text| Line::parse(text, &query.target())).collect()
}
