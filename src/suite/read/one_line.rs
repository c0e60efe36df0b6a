//! Lines of data that hold a position and its counts: `FEN ;D2 400`, `FEN,20,400` or `FEN 2 400`.

use super::cells::{self, DELIMITERS, GAPS, bare};
use super::counters::Leading;
use super::lines::{self, Line, MAX_HEADINGS, SAMPLE_LINES};
use super::numbers::{Number, Order, Place};
use super::{Row, Suite};
use crate::text::header::Field;
use crate::text::number::{Label, split_digits, starts_with_digit};
use crate::text::spot::{Spot, is_opcode};

const UNCLEAR: &str = "the first two numbers may be the move counters, or a depth and a wrong count; \
                       put `;` before each depth";

pub fn read(mut lines: impl Iterator<Item = Line>, order: Order, suite: &mut Suite) {
    let sample: Vec<_> = lines.by_ref().take(SAMPLE_LINES).collect();
    let shown = |spot: &Spot<'_>| Leading::of(spot.cut(0).0, &pairs(spot, order));
    let in_file = sample.iter().filter_map(|line| shown(&Spot::find(&line.text)?)).max();
    for (index, line) in sample.into_iter().chain(lines).enumerate() {
        let spot = Spot::find(&line.text);
        let is_top = index == suite.headings.len() && index < MAX_HEADINGS;
        if is_top && spot.is_none() && !lines::holds_counts(&line.text) {
            suite.headings.push(line.number);
            continue;
        } else if line.hides_counts {
            suite.warn(line.number, "the counts after `#` are not checked");
        }
        let leading = spot.as_ref().and_then(shown).map(|it| it.or_as_in(in_file));
        if leading == Some(Leading::Unclear) {
            // The row is still added, or a reading that makes less sense would win the file.
            suite.refuse(line.number, UNCLEAR);
        }
        let read = |_| row(&spot.unwrap_or_else(|| Spot::first(&line.text)), order, leading);
        suite.add_named(&line, line.within_limit().and_then(read));
    }
}

/// The numbers that end the line, if they may be depths and counts where the move counters would be.
fn pairs<'a>(spot: &Spot<'a>, order: Order) -> Vec<&'a str> {
    let last: Vec<_> = bare(spot.cut(0).1.trim_end_matches(GAPS)).split_whitespace().collect();
    let is_pair = order == Order::DepthFirst
        && last.len() == spot.numbers()
        && last.len() >= 2
        && last.iter().all(|word| !word.contains(DELIMITERS) || cells::count(word).is_ok());
    if is_pair { last } else { Vec::new() }
}

fn row(spot: &Spot<'_>, order: Order, leading: Option<Leading>) -> Result<Row, String> {
    let last = pairs(spot, order);
    let is_pair = !last.is_empty();
    let (position, after) = spot.cut(match order {
        _ if leading == Some(Leading::Pair) => 0,
        _ if is_pair => (last.len() - 2).min(2),
        Order::WithoutCounters if spot.numbers() > 2 => 0,
        _ => 2,
    });
    // Words before the FEN are its name.
    let before = scan(
        spot.before.trim_end_matches(|it: char| it.is_alphabetic() || it == ' '),
        Order::Titled,
    )
    .ok()
    .map(|it| it.0);
    let name =
        before.as_ref().is_none_or(Vec::is_empty).then(|| cells::name_before(spot)).flatten();
    let (after, id) = scan(after, order)?;
    let row = order.read(before.unwrap_or_default(), after)?;
    // Only a forced line is so deep and so small. Counting it by mistake would never end.
    if let ([it], true) = (&row.checks[..], is_pair)
        && (it.depth == 0 || (it.depth > 6 && (1..10_000).contains(&it.nodes)))
    {
        let advice = "if it is a depth and a count, put commas before both";
        return Err(format!("`{} {}` looks like move counters; {advice}", it.depth, it.nodes));
    }
    Ok(Row { position: position.to_owned(), name: id.or(name), ..row })
}

/// The numbers of a text, and its `id`. Every word must have a meaning.
pub fn scan(text: &str, order: Order) -> Result<(Vec<Number>, Option<String>), String> {
    // Beside other marks, tabs only line the cells up, and commas only part thousands.
    let delimiter = DELIMITERS.into_iter().find(|&it| text.contains(it)).unwrap_or(' ');
    let is_gap = |sign: char| GAPS.contains(&sign) || matches!(sign, '=' | '*' | '"' | '“' | '”');
    let (mut numbers, mut id) = (Vec::<Number>::new(), Vec::new());
    let (mut rest, mut cell, mut title, mut opcode) = (text, 0, None, None);
    while let Some(at) = rest.find(|sign| !is_gap(sign)) {
        let (gap, here) = rest.split_at(at);
        cell += if delimiter == ' ' { 1 } else { gap.matches(delimiter).count() };
        opcode = opcode.filter(|_| !gap.contains([';', '|']));
        let (word, place) = (here.split(is_gap).next().unwrap_or_default(), Place::Cell(cell));
        rest = &here[word.len()..];
        if let Some(label) =
            Label::read(here).filter(|it| opcode.is_none() || starts_with_digit(it.rest))
        {
            let depth = Some((Field::Depth, word.to_owned()));
            numbers.push(Number { text: label.depth.to_owned(), title: depth, place });
            (rest, title, opcode) = (label.rest, None, None);
        } else if opcode.is_some() || is_opcode(word) {
            id.extend(opcode.filter(|&it| it == "id").map(|_| word));
            opcode = opcode.or(Some(word));
        } else if word.starts_with(char::is_alphabetic) {
            let field = Some(Field::titled(word)).filter(|it| it.is_number());
            let field = field.ok_or_else(|| format!("`{word}` is not a depth or a count"))?;
            title = Some((field, word.to_owned()));
        } else {
            let is_depth = |index: usize, title: Option<&(Field, _)>| match title {
                Some(title) => title.0 == Field::Depth,
                None => order == Order::DepthFirst && index.is_multiple_of(2),
            };
            let has_depth =
                numbers.last().is_some_and(|it| is_depth(numbers.len() - 1, it.title.as_ref()));
            let is_depth = !has_depth && is_depth(numbers.len(), title.as_ref());
            // A mark within a count parts its thousands, unless it may part two counts.
            let is_alone = has_depth || title.is_some() || gap.ends_with('"');
            let tail = split_digits(here, |mark| !is_depth && (is_alone || mark != delimiter)).1;
            let is_end = |sign| is_gap(sign) && (sign != ',' || is_depth || delimiter == ',');
            rest = &tail[tail.find(is_end).unwrap_or(tail.len())..];
            let text = here[..here.len() - rest.len()].trim_end_matches(',').to_owned();
            numbers.push(Number { text, title: title.take(), place });
        }
    }
    Ok((numbers, cells::name(&id.join(" "))))
}
