//! Tells a suite's form from its content.
//!
//! Syntax alone cannot. `FEN,5,39` is two counts, or a depth and a count, and `FEN 4 30` is a depth
//! and a count, or the move counters. So the forms compete on how much sense their numbers make.

use super::Form::{self, *};
use super::cells::starts_with_digit;
use super::{Suite, blocks, json, lines, one_line, table};
use crate::chess::Variant;
use crate::perft::kernel::{self, Kernel};
use crate::text::header::Field;
use crate::text::{Case, Check};
use std::cmp::Reverse;

/// Enough to outvote some broken lines. If no form can read any of them, all lines are tried.
const SAMPLE_LINES: usize = 200;
/// No real game is so long, so such a move number is a count.
const UNLIKELY_MOVE: u32 = 1000;
/// Hardly any position has more moves.
const MOST_MOVES: f64 = 270.0;

pub fn form(text: &str, variant: Option<Variant>) -> Form {
    let cases = |form, most| Suite::in_form(form, text, most, variant).cases;
    let best = |most: usize| {
        let score = |form| -> u32 {
            cases(form, most).iter().take(SAMPLE_LINES).map(|case| sense(case, form)).sum()
        };
        // Of two that read a file equally well, the earlier is taken.
        let scores = [Table, Epd, Counts, Pair, Blocks].map(|form| (form, score(form)));
        scores.into_iter().filter(|it| it.1 > 0).min_by_key(|it| Reverse(it.1)).map(|it| it.0)
    };
    let has = |form, is_such: &dyn Fn(&Case) -> bool| cases(form, SAMPLE_LINES).iter().any(is_such);
    let is_sound = |form| has(form, &|it| sense(it, form) > 4 && it.checks.iter().all(is_likely));
    match headed(text) {
        // A header that some row bears out says more than the numbers can.
        Some(form) if has(form, &|case| !case.checks.is_empty()) => form,
        _ if json::start(text).is_some() => Json,
        Some(form) => best(SAMPLE_LINES).filter(|&other| is_sound(other)).unwrap_or(form),
        None => best(SAMPLE_LINES).or_else(|| best(usize::MAX)).unwrap_or_else(|| by_looks(text)),
    }
}

/// The form of a header that says which columns hold counts.
fn headed(text: &str) -> Option<Form> {
    let is_count = |field: &Field| matches!(field, Field::Nodes | Field::NodesAt(_));
    let table = table::find_header(text).map(|found| (Table, found.0));
    let wiki =
        lines::of(text).take(SAMPLE_LINES).filter_map(|it| Some((Wiki, blocks::header(&it)?)));
    table.into_iter().chain(wiki).find(|it| it.1.fields.iter().any(is_count)).map(|it| it.0)
}

/// With no line readable, this gives the most helpful errors.
fn by_looks(text: &str) -> Form {
    match lines::of(text).find(|line| !line.is_prose()).map(|line| line.text).unwrap_or_default() {
        first if first.starts_with("id ") || first.starts_with("epd ") => Blocks,
        first if one_line::cells_of(&first).get(1).is_some_and(|it| starts_with_digit(it)) => {
            Counts
        }
        first if first.contains("E+") && !first.contains(';') => Pair,
        _ => Epd,
    }
}

/// How much sense one position and its numbers make.
fn sense(case: &Case, form: Form) -> u32 {
    let Some(&Check { depth, nodes }) = case.checks.first() else {
        return if case.position.fullmove_number() < UNLIKELY_MOVE { 3 } else { 1 };
    };
    // Two small numbers after a FEN are its move counters, unless they are right as a count.
    let may_be_counters = form == Pair && nodes < UNLIKELY_MOVE.into();
    let is_right = || nodes == Kernel::best().count::<u128>(&case.position, depth);
    match (depth <= kernel::DEPTH).then(is_right) {
        Some(true) => 7,
        _ if may_be_counters || !case.checks.iter().all(is_likely) => 1,
        None => 5,
        Some(false) => 4,
    }
}

fn is_likely(&Check { depth, nodes }: &Check) -> bool {
    let (depth, nodes) = (f64::from(depth), nodes as f64);
    nodes <= MOST_MOVES.powf(depth) && (depth <= 2.0 || nodes >= 2_f64.powf(depth))
}
