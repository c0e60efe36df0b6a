//! Tells a suite's form from its content.
//!
//! Syntax alone cannot. `FEN,5,39` is two counts, or a depth and a count, and `FEN 4 30` is a depth
//! and a count, or the move counters. So the forms compete on how much sense their numbers make.

use super::Form;
use super::cells::{self, Commas};
use super::lines::Text;
use crate::chess::Variant;
use crate::perft::kernel::{self, Kernel};
use crate::suite::Suite;
use crate::text::{Case, Check};
use std::cmp::Reverse;

/// Enough to outvote some broken lines. If no form can read any of them, all lines are tried.
const SAMPLE_LINES: usize = 200;
/// No real game is so long, so such a move number is a count.
const UNLIKELY_MOVE: u32 = 1000;
/// Hardly any position has more moves.
const MOST_MOVES: f64 = 270.0;

/// How much sense one position and its numbers make.
#[derive(Clone, Copy)]
enum Sense {
    Readable = 1,
    /// It has no counts, and nothing that should be one.
    Bare = 3,
    /// Its counts are of a likely size, but the shallowest is wrong.
    Wrong = 4,
    /// Its counts are of a likely size, and too deep to try.
    Likely = 5,
    /// Its shallowest count is right.
    Right = 7,
}

pub fn form(text: &Text, variant: Option<Variant>) -> Form {
    // A header that some row bears out says more than the numbers can.
    if text.header().is_ok_and(|header| header.names_counts()) {
        let table = Suite::in_form(Form::Table, text, SAMPLE_LINES, variant);
        if table.cases.iter().any(|case| !case.checks.is_empty()) {
            return Form::Table;
        }
    }
    let best = |most: usize| {
        let score = |form: Form| -> usize {
            let suite = Suite::in_form(form, text, most, variant);
            suite.cases.iter().take(SAMPLE_LINES).map(|case| sense(case, form) as usize).sum()
        };
        let scores = Form::ALL.into_iter().map(|form| (form, score(form)));
        scores.min_by_key(|&(_, score)| Reverse(score)).filter(|&(_, score)| score > 0)
    };
    let found = best(SAMPLE_LINES).or_else(|| best(usize::MAX));
    found.map_or_else(|| by_looks(text), |(form, _)| form)
}

fn sense(case: &Case, form: Form) -> Sense {
    let Some(&Check { depth, nodes }) = case.checks.first() else {
        let is_bare = case.position.fullmove_number() < UNLIKELY_MOVE;
        return if is_bare { Sense::Bare } else { Sense::Readable };
    };
    let is_likely = |&Check { depth, nodes }: &Check| {
        let (depth, nodes) = (f64::from(depth), nodes as f64);
        nodes <= MOST_MOVES.powf(depth) && (depth <= 2.0 || nodes >= 2_f64.powf(depth))
    };
    // Two small numbers after a FEN are its move counters, unless they are right as a count.
    let may_be_counters = form == Form::Pair && nodes < UNLIKELY_MOVE.into();
    if depth <= kernel::DEPTH && nodes == Kernel::best().count::<u128>(&case.position, depth) {
        Sense::Right
    } else if case.checks.iter().all(is_likely) && !may_be_counters {
        if depth <= kernel::DEPTH { Sense::Wrong } else { Sense::Likely }
    } else {
        Sense::Readable
    }
}

/// With no line readable, this gives the most helpful errors.
fn by_looks(text: &Text) -> Form {
    let Some(first) = text.lines.first().map(|line| line.text.as_str()) else { return Form::Epd };
    let cells = cells::split(first, Commas::of(first));
    match &cells[..] {
        _ if first.starts_with(['[', '{']) => Form::Json,
        _ if first.starts_with("id ") || first.starts_with("epd ") => Form::Blocks,
        _ if text.header().is_ok() => Form::Table,
        [_, second, ..] if cells::starts_with_digit(second) => Form::Counts,
        [only] if only.contains("E+") => Form::Pair,
        _ => Form::Epd,
    }
}
