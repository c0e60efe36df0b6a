//! Tells how to read a suite from its content.
//!
//! Syntax alone cannot. `FEN,5,39` is two counts, or a depth and a count, and `FEN 4 30` is a depth
//! and a count, or the move counters. So the readings compete on how much sense their numbers make.

use super::Form::{self, *};
use super::cells::DELIMITERS;
use super::counters::UNLIKELY_MOVE;
use super::lines::SAMPLE_LINES;
use super::numbers::Order::{self, *};
use super::{Reading, Suite, blocks, json, lines, source, table};
use crate::chess::Variant;
use crate::perft::kernel::{self, Kernel};
use crate::text::header::{Field, Header};
use crate::text::{Case, Check};
use std::cmp::Reverse;

/// Hardly any position has more moves.
const MAX_MOVES: f64 = 270.0;

const fn data(form: Form, order: Order) -> Reading {
    Reading { form, order, is_source: false }
}

const fn code(form: Form, order: Order) -> Reading {
    Reading { form, order, is_source: true }
}

/// Of two that read a file equally well, the earlier is taken.
const READINGS: [Reading; 12] = [
    data(Table, Titled),
    data(Epd, Titled),
    data(Counts, FromOne),
    data(Pair, DepthFirst),
    data(Blocks, Titled),
    data(Counts, WithoutCounters),
    data(Pair, CountFirst),
    code(Epd, Titled),
    code(Pair, DepthFirst),
    code(Pair, CountFirst),
    code(Counts, FromOne),
    code(Counts, FromZero),
];

/// The best reading, within the `form` if there is one.
pub fn reading(text: &str, form: Option<Form>, variant: Option<Variant>) -> Reading {
    if let Some(form @ (Table | Wiki | Json)) = form {
        return data(form, Titled);
    }
    let read = |reading, most| Suite::read_as(reading, text, most, variant);
    let best = |most: usize| {
        let may_be_source = lines::of(text).take(most).any(|line| source::may_be(&line));
        let score = |reading: Reading| {
            let Suite { cases, unreadable, .. } = read(reading, most);
            let sense = cases.iter().take(SAMPLE_LINES).map(|case| sense(case, reading));
            (sense.sum::<u32>(), Reverse(unreadable.len()))
        };
        let allowed = readings(form).filter(|it| may_be_source || !it.is_source);
        let scores = allowed.map(|it| (it, score(it))).filter(|it| it.1.0 > 0);
        scores.min_by_key(|it| Reverse(it.1)).map(|it| it.0)
    };
    let cases =
        |reading| read(reading, SAMPLE_LINES).cases.into_iter().filter(|it| !it.checks.is_empty());
    let is_sound = |reading| {
        cases(reading).any(|it| sense(&it, reading) > 4 && it.checks.iter().all(is_likely))
    };
    // A header or JSON says more than the numbers can, unless another reading plainly gives more.
    let unless_beaten = |marked: Reading| {
        let is_better = |&it: &Reading| is_sound(it) && cases(it).count() > cases(marked).count();
        best(SAMPLE_LINES).filter(is_better).unwrap_or(marked)
    };
    match headed(text).filter(|_| form.is_none()) {
        // Any other reading would pass the statistics over.
        Some((form, header))
            if (form == Table && header.has(Field::Statistic))
                || cases(data(form, Titled)).next().is_some() =>
        {
            data(form, Titled)
        }
        _ if form.is_none() && json::start(text).is_some() => unless_beaten(data(Json, Titled)),
        Some((form, _)) => unless_beaten(data(form, Titled)),
        None => {
            best(SAMPLE_LINES).or_else(|| best(usize::MAX)).unwrap_or_else(|| by_looks(text, form))
        }
    }
}

fn readings(form: Option<Form>) -> impl Iterator<Item = Reading> {
    READINGS.into_iter().filter(move |it| form.is_none_or(|form| form == it.form))
}

/// A header that says which columns hold counts, and its form.
fn headed(text: &str) -> Option<(Form, Header)> {
    let is_count = |field: &Field| matches!(field, Field::Nodes | Field::NodesAt(_));
    let table = table::find_header(text).map(|found| (Table, found.0));
    let wiki =
        lines::of(text).take(SAMPLE_LINES).filter_map(|it| Some((Wiki, blocks::header(&it)?)));
    table.into_iter().chain(wiki).find(|it| it.1.fields.iter().any(is_count))
}

/// With no line readable, this gives the most helpful errors.
fn by_looks(text: &str, form: Option<Form>) -> Reading {
    let first = lines::of(text).find(|line| line.has_board() || line.text.starts_with("id "));
    let is_source =
        first.as_ref().is_some_and(|it| source::may_be(it) && it.text.contains([')', ']', '}']));
    let form = form.unwrap_or(match first.map(|it| it.text).unwrap_or_default() {
        first if first.starts_with("id ") || first.starts_with("epd ") => Blocks,
        first if first.contains("E+") && !first.contains([';', ',']) => Pair,
        first if first.contains(";D") || !first.contains(DELIMITERS) => Epd,
        _ => Counts,
    });
    readings(Some(form)).find(|it| it.is_source == is_source).unwrap_or(data(form, Titled))
}

/// How much sense one position and its numbers make.
fn sense(case: &Case, reading: Reading) -> u32 {
    let Some(&Check { depth, nodes }) =
        case.checks.iter().find(|it| it.depth > 0).or(case.checks.first())
    else {
        return if case.position.fullmove_number() < UNLIKELY_MOVE { 3 } else { 1 };
    };
    // Two small numbers after a FEN are its move counters, unless they are right as a count.
    let may_be_counters = reading.form == Pair
        && !reading.is_source
        && case.checks.len() == 1
        && nodes < UNLIKELY_MOVE.into();
    let is_right = || nodes == Kernel::best().count::<u128>(&case.position, depth);
    match (depth <= kernel::DEPTH).then(is_right) {
        Some(true) => 12,
        _ if may_be_counters || !case.checks.iter().all(is_likely) => 1,
        None => 5,
        Some(false) => 4,
    }
}

fn is_likely(&Check { depth, nodes }: &Check) -> bool {
    let (depth, nodes) = (f64::from(depth), nodes as f64);
    nodes <= MAX_MOVES.powf(depth) && (depth <= 2.0 || nodes >= 2_f64.powf(depth))
}
