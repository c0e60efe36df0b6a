//! Asks an engine for small counts, and checks the trace that comes with each answer.

mod experiments;

use super::checker::Sent;
use super::coverage::Unchecked;
use super::ending::Ending;
use super::fault::{Fault, Flaw, Route};
use super::finding::Finding;
use super::groups::Class;
use super::line::{self, Event, Line, List};
use super::positions::queries;
use super::reader::{Reader, Summary, TraceError};
use crate::chess::Position;
use crate::debug::{NoAnswer, Part, PerftSource, Query, SCREEN, games, position};
use crate::perft::perft;

/// After so many crashes, the survey ends. A hang takes as long as several.
const MAX_FAILURES: usize = 24;
const HANG: usize = 6;
/// So many findings are asked about again.
const MAX_RECOUNTED: usize = 8;

pub struct Survey<'a> {
    source: &'a mut dyn PerftSource,
    reader: Reader,
    /// Whether the engine counts its last ply without making the moves, so that it needs one more.
    is_in_bulk: bool,
    failures: usize,

    /// The first query that it has failed to answer.
    pub failure: Option<NoAnswer>,
    pub queries: usize,
    /// For lack of time.
    pub left_out: usize,
    /// Whether the engine can be sent a FEN, though it has not been seen to count from one.
    pub ignores_fen: bool,
    /// Whether it is sent the move counters with a FEN.
    pub gets_counters: bool,
}

impl<'a> Survey<'a> {
    pub fn new(source: &'a mut dyn PerftSource) -> Survey<'a> {
        let (reader, is_in_bulk, failures, failure, queries, left_out) = Default::default();
        Survey {
            source,
            reader,
            is_in_bulk,
            failures,
            failure,
            queries,
            left_out,

            ignores_fen: false,
            gets_counters: true,
        }
    }

    /// `goes_on` is told how far the survey is, from 0 to 1, and says whether there is time for more.
    pub fn run(&mut self, goes_on: &dyn Fn(f64) -> bool) -> Result<Summary, TraceError> {
        let abilities = self.source.abilities();
        // Lines from before the first question may still be on their way.
        self.receive(0, i128::MAX);
        let mut plan = queries(abilities.plays_chess960);
        if !abilities.takes_fen {
            self.reader.checker.coverage.clear(Unchecked::Positions);
            plan.truncate(self.ignores_fen.into());
            let own = [Query::by_fen(&Position::start(), 3)].into_iter().chain(games());
            plan.splice(..0, own.filter(|it| abilities.allow(it)));
        }
        for (done, query) in plan.iter().enumerate() {
            let groups = &self.reader.checker.groups.all;
            let patience = if groups.is_empty() { MAX_FAILURES } else { HANG };
            // If each tree is a ply too deep, the rest would take long, and show no more.
            let is_over =
                self.failures >= patience || groups.iter().any(|it| it.class == Class::TooDeep);
            // A lack of time must not hide a fault that has been seen before the survey.
            let is_due = done == 0 || self.ignores_fen && !abilities.allow(query);
            if !(goes_on(done as f64 / plan.len() as f64) || is_due) || is_over {
                self.left_out += 1;
                continue;
            }
            let least = if abilities.counts_depth_one { 1 } else { 2 };
            let was_in_bulk = self.is_in_bulk;
            self.trace(&query.at_depth((query.depth + u32::from(was_in_bulk)).max(least)));
            if self.is_in_bulk != was_in_bulk {
                self.trace(&query.at_depth(query.depth + 1));
            } else if self.reader.lines == 0 && self.failures == 0 {
                break;
            }
        }
        // However slow the engine or the machine is, nothing passes without these.
        for (fen, depth) in SCREEN.into_iter().filter(|_| abilities.takes_fen) {
            if self.left_out > 0 && self.failures == 0 && self.reader.checker.groups.all.is_empty()
            {
                self.trace(&Query::by_fen(&position(fen), depth));
            }
        }
        if abilities.takes_fen && abilities.counts_depth_one {
            self.trace_again();
        }
        let mut findings = self.reader.findings();
        let is_list = |it: &&mut Finding| {
            matches!(it.group.class, Class::Moves { list: List::Legal, .. } | Class::NoMoves { .. })
        };
        let lists = findings.iter_mut().filter(is_list).filter(|_| abilities.takes_fen);
        lists.take(MAX_RECOUNTED).for_each(|it| self.recount(it));
        let made = findings.iter_mut().filter(|it| it.is_in(Part::Make) && it.recounts.is_empty());
        made.take(MAX_RECOUNTED).for_each(|it| self.replay(it));
        std::mem::take(&mut self.reader).sum_up(findings)
    }

    fn trace(&mut self, query: &Query) {
        let (root, depth) = (query.target(), query.depth as usize);
        let expected = perft(&root, query.depth);
        let answer = self.source.ask(query, expected);
        self.queries += 1;
        let total = answer.as_ref().map_or(0, |it| it.total);
        let is_right = answer.is_ok() && total == expected as i128;
        let texts = match self.is_in_bulk {
            false => self.receive(depth, total),
            true if is_right => self.receive(depth - 1, perft(&root, query.depth - 1) as i128),
            // Nothing says how many lines there are.
            true => self.receive(depth, i128::MAX),
        };
        let leaves = nodes_at(&texts, depth);
        let is_root = |text: &&String| read(text).is_some_and(|it| it.event == Event::Root);
        let is_early = self.queries == 1 && is_right || self.queries == 2 && depth == 3;
        self.is_in_bulk |= is_early && leaves == 0 && nodes_at(&texts, depth - 1) > 0;
        // If the count is right, a move that has no line has been counted all the same.
        let last = query.depth - u32::from(self.is_in_bulk);
        let is_partial = is_right && (nodes_at(&texts, last as usize) as u128) < perft(&root, last);
        let is_one_tree = texts.iter().filter(is_root).count() == 1;
        let depth = is_one_tree.then_some((!is_partial).then_some(depth));
        self.reader.checker.sent = Some(Sent {
            position: root.clone(),
            has_moves: !query.moves.is_empty(),
            has_counters: self.gets_counters,
            depth,
        });

        // Make may print lines for the moves of the query, and those of the last one may come late.
        let start = texts.iter().position(|it| is_root(&it)).filter(|_| self.queries > 1);
        let (line, miscounts) = (self.reader.lines + 1, self.reader.miscounts());
        texts[start.unwrap_or(0)..].iter().for_each(|text| self.reader.read(text.as_bytes()));
        self.reader.end_tree(if answer.is_ok() { Ending::Whole } else { Ending::Cut });

        let is_sound = self.reader.miscounts() == miscounts && self.reader.lines > 0;
        match answer {
            Ok(answer) if !is_right && is_sound => {
                let flaw = Flaw::Total { depth: query.depth, expected, actual: answer.total };
                let fault = Fault::new(line, Route::to_root(&root), Part::Loop, flaw);
                let parts: &[Part] =
                    if leaves == 0 { &[Part::LastPly, Part::Loop] } else { &[Part::Loop] };
                self.reader.checker.groups.add(fault.in_any(parts));
                // One ply deeper, a loop that makes no move shows for what it is.
                if leaves == 0 && self.queries == 1 {
                    self.trace(&query.at_depth(query.depth + 1));
                }
            }
            Err(failure @ NoAnswer::Failed { is_hang, .. }) => {
                self.failures += if is_hang { HANG } else { 1 };
                self.failure.get_or_insert(failure);
            }
            _ => {}
        }
    }

    /// The trace of the last answer. Lines on standard error may lag, so they are awaited until there is
    /// a root and so many nodes at this ply, or until no more come.
    fn receive(&mut self, ply: usize, nodes: i128) -> Vec<String> {
        let mut texts = self.source.take_trace();
        while nodes_at(&texts, 0) == 0 || (nodes_at(&texts, ply) as i128) < nodes {
            let late = self.source.await_trace();
            if late.is_empty() {
                break;
            }
            texts.extend(late);
        }
        texts
    }
}

fn nodes_at(texts: &[String], ply: usize) -> usize {
    let lines = texts.iter().filter_map(|text| read(text));
    lines.filter(|it| it.ply == ply && !it.event.is_back() && !it.is_tried).count()
}

fn read(text: &str) -> Option<Line> {
    Line::read(line::find(text.as_bytes())?).ok()
}
