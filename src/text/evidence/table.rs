//! A line of titles, and the rows below it.

use super::figure::{Figure, figures, meaning_of};
use crate::text::header::is_phrase;
use crate::text::vocabulary::{Meaning, WEAK_NODE_TITLES, is_in, letters};

pub struct Table {
    separator: Option<char>,
    /// The titles, cut at the separator, at wide gaps, and last at every blank.
    cuts: Vec<Vec<Meaning>>,
}

impl Table {
    /// The table that this line heads, if it has no number and most of its words are titles.
    pub fn headed_by(line: &str) -> Option<Table> {
        let separator = ['|', '│', '\t', ';', ','].into_iter().find(|&it| line.contains(it));
        let spaced = line.replace(|it| Some(it) == separator, "  ");
        let mut cuts = Vec::from_iter(separator.map(|it| meanings(cells(line, it))));
        cuts.push(meanings(spaced.split("  ").filter(|it| !it.trim().is_empty())));
        cuts.push(meanings(titles_by_word(&spaced).iter().map(String::as_str)));
        let is_heading = |titles: &Vec<Meaning>| {
            let known = titles.iter().filter(|it| !it.is_open()).count();
            // `Perft results` heads a text, and no columns.
            let has_columns = separator.is_some() || titles.iter().any(is_placed);
            known >= 2 && 2 * known >= titles.len() && has_columns
        };
        (cuts.iter().any(is_heading) && figures(line).is_empty())
            .then_some(Table { separator, cuts })
    }

    /// `None` if the line is no row, and an error if it is one whose cells cannot be placed.
    pub fn row(&self, line: &str) -> Option<Result<Vec<Figure>, String>> {
        let titled = |(&meaning, figure): (&Meaning, &Figure)| Figure { meaning, ..*figure };
        if let Some(separator) = self.separator {
            let cells: Vec<_> = cells(line, separator).map(figures).collect();
            if cells.len() == self.cuts[0].len() && cells.iter().flatten().count() > 1 {
                let in_cell = |(title, cell): (&Meaning, &Vec<Figure>)| {
                    let first = cell.first().map(|it| titled((title, it)));
                    Vec::from_iter(first.into_iter().chain(cell.iter().skip(1).copied()))
                };
                return Some(Ok(self.cuts[0].iter().zip(&cells).flat_map(in_cell).collect()));
            }
        }
        let numbers = figures(line);
        if numbers.len() < 2 || numbers[0].meaning != Meaning::Bare {
            return None;
        }
        // A title like `Time (ms)` or a cell like `OK` makes the two differ, which is harmless at the end.
        let by_word = &self.cuts[self.cuts.len() - 1];
        let needed = by_word.iter().rposition(is_placed).map_or(0, |at| at + 1);
        let is_counted = |it: &&Meaning| !matches!(it, Meaning::Unknown | Meaning::Measure);
        let sure = by_word.iter().take_while(is_counted).count().min(numbers.len());
        let Some(titles) =
            (self.cuts.iter().map(Vec::as_slice).find(|it| it.len() == numbers.len()))
                .or((needed <= sure).then_some(&by_word[..sure]))
        else {
            let (numbers, titles) = (numbers.len(), by_word.len());
            return Some(Err(format!(
                "has {numbers} numbers below {titles} titles; give each column one cell"
            )));
        };
        let rest = numbers[titles.len()..].iter().copied();
        Some(Ok(titles.iter().zip(&numbers).map(titled).chain(rest).collect()))
    }
}

fn meanings<'a>(titles: impl Iterator<Item = &'a str>) -> Vec<Meaning> {
    let titles: Vec<_> = titles.collect();
    let has_nodes = titles.iter().any(|it| letters(it) == "nodes");
    let meaning = |title: &&str| match meaning_of(title) {
        // Beside the nodes, such a column has their sum over the depths.
        _ if has_nodes && is_in(WEAK_NODE_TITLES, &letters(title)) => Meaning::Measure,
        Meaning::Perft => Meaning::Nodes,
        Meaning::Bare => Meaning::Unknown,
        meaning => meaning,
    };
    titles.iter().map(meaning).collect()
}

/// The depths of a table that has one in each column, if the line is like `Depth 1 2 3 4`.
pub fn depths_across(figures: &[Figure]) -> Option<Vec<Figure>> {
    let first = figures.first().filter(|it| it.meaning == Meaning::Depth)?.value?;
    let is_next =
        |(depth, it): (i128, &Figure)| it.value == Some(depth) && it.meaning == Meaning::Bare;
    let as_depth = |&it: &Figure| Figure { meaning: Meaning::Depth, ..it };
    (figures.len() > 2 && (first.min(255) + 1..).zip(&figures[1..]).all(is_next))
        .then(|| figures.iter().map(as_depth).collect())
}

/// Whether only its place in the row tells such a number from the others.
fn is_placed(title: &Meaning) -> bool {
    matches!(title, Meaning::Depth | Meaning::Statistic(_))
}

/// A line at either edge of the table separates nothing.
fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.trim_matches([' ', '|', '│']).split(separator)
}

/// Each word is a title, but for those like `Double Checks`, and a unit in brackets.
fn titles_by_word(line: &str) -> Vec<String> {
    let mut titles: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        let goes_on = |last: &mut String| {
            word.starts_with(['(', '[']) || is_phrase(&format!("{last} {word}"))
        };
        let last = titles.pop_if(goes_on).unwrap_or_default();
        titles.push(format!("{last} {word}"));
    }
    titles
}
