//! Goes through a text, and decides what kind of line each is.

use super::figures::{Figure, figures, words};
use super::gather::Gatherer;
use super::label::{Label, tells_of_failure};
use super::observation::{Doubt, Reading};
use super::place::Place;
use super::prefix::cleaned;
use super::root::Root;
use super::row::Row;
use super::table::Table;
use super::truth::{Truth, ratio};
use crate::chess::Variant;
use crate::text::number::{is_number, split_digits};
use crate::text::output::Line;

/// Far above any suite that is worth pasting.
const MAX_POSITIONS: usize = 300;

/// What is known before the text.
pub struct Context<'a> {
    /// The position of all counts until the text names another.
    pub root: &'a Root,
    /// Whether the user chose it.
    pub is_root_given: bool,
    pub variant: Option<Variant>,
    pub truth: &'a Truth<'a>,
}

struct Reader<'a> {
    context: &'a Context<'a>,
    counts: Gatherer<'a>,
    table: Option<Table>,
    /// The depths of a table that has one in each column.
    across: Vec<i128>,
    /// Whether the text names too few positions for `Position 3` to be the one that we know.
    ignores_numbers: bool,
    positions: usize,
}

impl Reading {
    pub fn of(lines: &[String], context: &Context<'_>) -> Reading {
        let lines: Vec<_> =
            cleaned(lines).iter().map(|line| with_moves_after(line, context.root)).collect();
        let places: Vec<_> = lines.iter().map(|line| Place::all(line, context.variant)).collect();
        let mut reader = Reader {
            context,
            counts: Gatherer::new(context.root, context.truth),
            table: None,
            across: Vec::new(),
            ignores_numbers: context.is_root_given && places.iter().flatten().count() < 2,
            positions: 0,
        };
        let named: Vec<_> =
            (0..).zip(&places).filter(|it| !it.1.is_empty()).map(|it| it.0).collect();
        let mut is_taken = false;
        for (at, (line, places)) in lines.iter().zip(places).enumerate() {
            // A divide may show the FEN after each move.
            let is_place =
                |it: &Place| Line::parse(&it.before, &reader.counts.position).entries.is_empty();
            if std::mem::take(&mut is_taken) {
                continue;
            } else if reader.positions > MAX_POSITIONS {
                reader.counts.doubt(
                    at,
                    format!(
                        "is past the limit of {MAX_POSITIONS} positions; paste those that fail"
                    ),
                );
                break;
            } else if places.first().is_some_and(is_place) {
                places.into_iter().for_each(|place| reader.read_place(at, place));
            } else if let Some(moves) = reader.moves_of(line) {
                let joined =
                    lines.get(at + 1).and_then(|next| reader.with_count(&moves, line, next));
                is_taken = joined.is_some();
                reader.counts.add_moves(at, at + usize::from(is_taken), joined.unwrap_or(moves));
            } else if let Some(table) = Table::headed_by(line) {
                reader.table = Some(table);
            } else {
                reader.read_figures(at, line);
            }
        }
        reader.counts.finish_count();
        let mut reading = reader.counts.reading;
        if let ([first, .., last] | [first @ last], Some(earliest), Some(latest)) =
            (&named[..], reading.observations.first(), reading.observations.last())
            && earliest.lines.end <= *first
            && latest.lines.end <= *last
            && reader.counts.root != latest.root
        {
            let reason =
                "names a position with no count after it; put each position before its counts"
                    .to_owned();
            reading.doubts.push(Doubt { line: *last, reason });
        }
        Reading { failure: lines.iter().position(|line| tells_of_failure(line)), ..reading }
    }
}

/// `After 1. e4:` is the given position and that move.
fn with_moves_after(line: &str, root: &Root) -> String {
    let Some(at) = line.to_ascii_lowercase().find("after ") else { return line.to_owned() };
    let list = &line[at + "after ".len()..];
    let first = list.split([' ', ':', ',', '.']).find(|word| word.starts_with(char::is_alphabetic));
    let is_move =
        first.is_some_and(|it| root.moves.is_empty() && root.start.parse_move(it).is_ok());
    if is_move { format!("{}{root} moves {list}", &line[..at]) } else { line.to_owned() }
}

impl Reader<'_> {
    fn read_place(&mut self, at: usize, Place { root, is_numbered, before, after }: Place) {
        // An engine that shows its board repeats the position, without the moves that led there.
        let repeats = |new: &Root, known: &Root| {
            let is_same_board = new.moves.is_empty() && known.position().pack() == new.start.pack();
            new == known || (is_same_board && (new.stale.is_none() || new.stale == known.stale))
        };
        self.positions += 1;
        match root {
            Ok(root)
                if (is_numbered && self.ignores_numbers) || repeats(&root, &self.counts.root) => {}
            Ok(root) if repeats(&root, self.context.root) => {
                self.counts.move_to(self.context.root.clone())
            }
            Ok(root) => self.counts.move_to(root),
            Err(error) => {
                self.counts.doubt(at, format!("has a position that cannot be read: {error}"))
            }
        }
        // Mere words before a position are its label, and not that of a number after it.
        let has_number = before.contains(|it: char| it.is_ascii_digit());
        let before = if has_number { before } else { before.replace(char::is_alphabetic, "") };
        // In a table, the position fills a cell.
        self.read_figures(
            at,
            &format!(
                "{before}{}{after}",
                if after.trim_start().starts_with('|') { "-" } else { " " }
            ),
        );
    }

    /// The line, if it has moves and is no sentence that happens to name a square.
    fn moves_of(&self, text: &str) -> Option<Line> {
        let position = &self.counts.position;
        let mut line = Line::parse(text, position);
        // In a list, `a3 a4` is two moves of SAN and not the two squares of one.
        let legal = |line: &Line| {
            line.entries
                .iter()
                .filter(|it| it.mv.0.is_some_and(|mv| mv.find(position).is_some()))
                .count()
        };
        if !line.is_move() {
            let apart = Line::parse(&text.replace([' ', ','], " then "), position);
            line = if legal(&apart) > legal(&line) + 1 { apart } else { line };
        }
        // A row of statistics may count `O-O` apart.
        let labels: Vec<_> = figures(text).into_iter().map(|it| it.0).collect();
        if labels.contains(&Label::Depth)
            && labels.iter().any(|it| matches!(it, Label::Statistic(_)))
            && text.contains("O-O")
        {
            return None;
        }
        let is_command = words(text).first().is_some_and(|it| it == "depth")
            && line
                .entries
                .iter()
                .all(|it| it.mv.0.is_none_or(|mv| mv.find(&self.counts.position).is_none()));
        let most_words = if line.is_move() { 14 } else { 5 } * line.entries.len();
        let is_known =
            line.entries.iter().any(|it| it.mv.0.is_some()) || !self.counts.moves().is_empty();
        (is_known && !is_command && (1..=most_words).contains(&text.split_whitespace().count()))
            .then_some(line)
    }

    /// A move that stands alone, joined to its count on the next line. In a bare list of moves,
    /// such a line is the total.
    fn with_count(&self, moves: &Line, text: &str, next: &str) -> Option<Line> {
        let is_alone = moves.entries.len() == 1 && !moves.is_move();
        let is_in_list = self.counts.moves().last().is_some_and(|line| !line.is_move());
        let is_count =
            matches!(figures(next)[..], [(Label::Bare | Label::Count | Label::Leaves, _)]);
        (is_alone && !is_in_list && is_count && self.moves_of(next).is_none())
            .then(|| Line::parse(&format!("{text} {next}"), &self.counts.position))
    }

    fn read_figures(&mut self, at: usize, text: &str) {
        let text = &self.with_plain_numbers(text);
        let line = Line::parse(text, &self.counts.position);
        let figures = match self.table.as_ref().and_then(|table| table.row(text)) {
            Some(Err(reason)) => return self.counts.doubt(at, reason),
            Some(Ok(figures)) => figures,
            // The ranks of a drawn board count nothing, nor does what an engine says of itself.
            None if !line.has_number() || (text.contains("info string") && !line.names_nodes()) => {
                return;
            }
            None => figures(text),
        };
        let is_next_depth =
            |pair: &[Figure]| pair[1].0 == Label::Bare && pair[0].1 == pair[1].1.saturating_sub(1);
        if figures.len() > 2
            && figures[0].0 == Label::Depth
            && figures.windows(2).all(is_next_depth)
        {
            return self.across = figures.into_iter().map(|it| it.1).collect();
        }
        let figures = match figures.first() {
            Some(&(label, _)) if figures.len() == self.across.len() => self
                .across
                .iter()
                .zip(&figures)
                .flat_map(|(&depth, it)| [(Label::Depth, depth), (label, it.1)])
                .collect(),
            _ => figures,
        };
        let mut is_used = false;
        for row in Row::all(&figures, &self.counts.position, self.context.truth) {
            is_used |= self.counts.add_row(at, row);
        }
        let is_count = |it: &Figure| !matches!(it.0, Label::Measure | Label::Expected);
        if !is_used && figures.iter().any(is_count) {
            self.counts.leave_out(at);
        }
    }

    /// A blank may group digits or part two numbers: `8 902` is one count, and `2 400` a depth and
    /// its count. The right counts decide.
    fn with_plain_numbers(&self, text: &str) -> String {
        let (truth, position) = (self.context.truth, &self.counts.position);
        let is_near = |depth, count: f64| ratio(truth.size(position, depth), count) < 1.5;
        let (mut plain, mut rest) = (String::new(), text.trim_start());
        while let Some((word, after)) = rest.split_once(' ') {
            let (digits, tail) = split_digits(rest, |mark| mark == ' ');
            let number = |text: &str| text.parse::<f64>().unwrap_or(0.0);
            if !is_number(word) || digits == word {
                (plain, rest) = (plain + word + " ", after);
            } else if word.len() == 1 && is_near(number(word) as u32, number(&digits[1..])) {
                (plain, rest) = (plain + word + "  ", after);
            } else if is_near(truth.nearest_depth(position, number(&digits)), number(&digits)) {
                (plain, rest) = (plain + &digits, tail);
            } else {
                (plain, rest) = (plain + word + " ", after);
            }
        }
        plain + rest
    }
}
