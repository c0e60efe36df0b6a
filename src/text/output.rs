//! Finds the moves and the total among whatever an engine prints.
//!
//! A move line looks much the same everywhere. A total does not, and times, rates and banners are
//! numbers too. So the [`Layout`] of the total is learnt once, from a count whose answer is known.

use super::tokens::{Token, tokenize};
use crate::chess::Position;
use crate::chess::text::Uci;

/// A longer line is cut into pieces.
pub const MAX_LINE_BYTES: u64 = 4096;
/// The most lines of one answer. A divide has a few hundred at most.
pub const MAX_LINES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
#[error("the engine printed more than {MAX_LINES} lines without an answer")]
pub struct Flood;

/// What an engine said about one query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// It is signed because an engine's counter may overflow.
    pub total: i128,
    /// Each move and its count as printed, if the engine prints them.
    pub moves: Option<Vec<(Uci, i128)>>,
}

/// Where on a line a number stands.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    /// The last two words before it. Earlier ones may be prompts, which come and go.
    label: Vec<String>,
    /// How many numbers lie between those words and this one.
    skipped: usize,
    /// The word after it, if there is none before.
    unit: Option<String>,
    is_info: bool,
    /// Whether a unit of time or speed follows.
    is_measure: bool,
}

/// One line of output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    share: Option<(Uci, i128)>,
    numbers: Vec<(Place, i128)>,
}

/// Words that mark a number as the total, the surest first.
const LABELS: [&str; 11] = [
    "leafnodes",
    "searched",
    "total",
    "leaves",
    "nodes",
    "perft",
    "positions",
    "result",
    "count",
    "depth",
    "moves",
];

const UNITS: [&str; 8] = ["ms", "s", "us", "sec", "secs", "seconds", "milliseconds", "nodes/s"];

impl Line {
    /// `position` is needed to understand moves in SAN.
    pub fn parse(text: &str, position: &Position) -> Line {
        let text = anstream::adapter::strip_str(&text.replace('\t', " ")).to_string();
        let tokens = tokenize(&text);
        let is_word = |index: usize, word: &str| matches!(tokens.get(index), Some(Token::Word(w)) if w == word);
        let is_info = (0..tokens.len()).any(|index| is_word(index, "info"));
        let may_be_move =
            !is_info || (is_word(0, "info") && is_word(1, "string") && tokens.len() == 4);
        match read_share(&tokens, position).filter(|_| may_be_move) {
            Some(share) => Line { share: Some(share), numbers: Vec::new() },
            None if is_word(0, "option") || is_word(0, "id") || is_board_row(&text, &tokens) => {
                Line { share: None, numbers: Vec::new() }
            }
            None => Line { share: None, numbers: numbers(&tokens, is_info) },
        }
    }

    /// Whether it is a move, or a number that is labelled as a total.
    pub fn looks_like_answer(&self) -> bool {
        self.share.is_some() || self.numbers.iter().any(|(place, _)| place.plausibility().is_some())
    }

    /// Whether it is a move with its count.
    pub fn is_move(&self) -> bool {
        self.share.is_some()
    }

    /// The sum of the moves' counts after this line. It is `None` until the first move.
    pub fn added_to(&self, sum: Option<i128>) -> Option<i128> {
        self.share.map(|(_, count)| count.saturating_add(sum.unwrap_or(0))).or(sum)
    }

    /// Whether this number is on it.
    pub fn mentions(&self, number: i128) -> bool {
        self.numbers.iter().any(|found| found.1 == number)
    }
}

impl Place {
    /// Lower is better. `None` if nothing suggests a total.
    fn plausibility(&self) -> Option<usize> {
        let word = self.label.last().or(self.unit.as_ref());
        let rank = match word.map(String::as_str) {
            _ if self.is_info || self.is_measure => None,
            None | Some("#") if self.label.is_empty() => Some(LABELS.len()),
            None => None,
            // After these, the first number is the depth or the number of moves.
            Some("depth" | "moves") if self.skipped == 0 => None,
            Some(word) => LABELS.iter().position(|label| *label == word),
        };
        rank.map(|rank| 2 * rank + usize::from(self.skipped == 0))
    }
}

/// How one engine prints its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Whether it prints a line for each move.
    pub lists_moves: bool,
    total: Option<Place>,
    /// How many later lines have the form of the total, like a bare time below a bare count.
    lookalikes: usize,
    /// Whether it prints a total for each depth on the way.
    counts_up: bool,
    /// Whether the total comes after all the moves.
    pub ends_with_total: bool,
}

impl Layout {
    /// Learns from a whole answer whose total should be `expected`, though the engine may be wrong.
    pub fn learn(lines: &[Line], depth: u32, expected: i128) -> Option<Layout> {
        let sum = lines.iter().fold(None, |sum, line| line.added_to(sum));
        let numbers = || {
            lines
                .iter()
                .enumerate()
                .flat_map(|(at, line)| line.numbers.iter().map(move |number| (at, number)))
        };
        let best = numbers().rev().filter_map(|(at, (place, value))| {
            let is_right = *value == expected || Some(*value) == sum;
            // An echo of the command, or a table's first column, gives the depth and no total.
            let plausibility = place.plausibility().filter(|_| !(1..=depth.into()).contains(value));
            (is_right || plausibility.is_some()).then_some((
                (!is_right, plausibility.unwrap_or(usize::MAX)),
                at,
                place,
            ))
        });
        let best = best.min_by_key(|candidate| candidate.0);
        if best.is_none() && sum.is_none() {
            return None;
        }
        let mut layout = Layout {
            lists_moves: sum.is_some(),
            total: best.map(|best| best.2.clone()),
            lookalikes: 0,
            counts_up: false,
            ends_with_total: false,
        };
        if let Some((_, at, _)) = best {
            let totals: Vec<_> = lines.iter().filter_map(|line| layout.total_of(line)).collect();
            layout.counts_up =
                depth > 1 && totals.len() == depth as usize && totals.is_sorted_by(|a, b| a < b);
            // In such a table the last row is the answer, even if an earlier one would be right.
            if !layout.counts_up {
                layout.lookalikes =
                    lines[at + 1..].iter().filter(|line| layout.is_total(line)).count();
            }
            let last_move = lines.iter().rposition(Line::is_move);
            layout.ends_with_total =
                Some(at) > last_move && (totals.len() == 1 || layout.counts_up);
        }
        Some(layout)
    }

    /// Whether this line holds a total.
    pub fn is_total(&self, line: &Line) -> bool {
        self.total_of(line).is_some()
    }

    /// How many totals a whole answer has.
    pub fn totals_due(&self, depth: u32) -> usize {
        if self.counts_up { depth as usize } else { 1 }
    }

    fn total_of(&self, line: &Line) -> Option<i128> {
        let wanted = self.total.as_ref()?;
        let fits = |place: &Place| {
            let same_label =
                place.label.iter().rev().zip(wanted.label.iter().rev()).all(|(a, b)| a == b);
            let same_kind = place.label.is_empty() == wanted.label.is_empty()
                && place.is_info == wanted.is_info;
            same_label && same_kind && place.skipped == wanted.skipped && place.unit == wanted.unit
        };
        line.numbers.iter().find(|(place, _)| fits(place)).map(|number| number.1)
    }

    /// The answer in these lines, unless its total is missing.
    pub fn read(&self, lines: &[Line]) -> Option<Answer> {
        // With a total for each depth, only the moves after the last total but one belong to it.
        let totals: Vec<_> = (0..lines.len()).filter(|&at| self.is_total(&lines[at])).collect();
        let start = totals.iter().rev().nth(1).filter(|_| self.counts_up).map_or(0, |at| at + 1);
        let shares: Vec<_> = lines[start..].iter().filter_map(|line| line.share).collect();
        let total = match self.total {
            Some(_) => self.total_of(&lines[*totals.iter().rev().nth(self.lookalikes)?])?,
            None => lines.iter().fold(None, |sum, line| line.added_to(sum)).unwrap_or(0),
        };
        Some(Answer { total, moves: self.lists_moves.then_some(shares) })
    }
}

/// Whether this is a rank of a drawn board, like `6 |   | p |   |`, whose number counts nothing.
fn is_board_row(text: &str, tokens: &[Token]) -> bool {
    let is_piece = |word: &str| match word.to_lowercase().as_bytes() {
        [letter] | [b'w' | b'b', letter] => b"pnbrqk".contains(letter),
        _ => false,
    };
    let mut labels = tokens.iter().filter(|token| !matches!(token, Token::Word(w) if is_piece(w)));
    let Some(rank @ Token::Number(1..=8)) = labels.next() else { return false };
    // The number may stand at both ends.
    labels.next().is_none_or(|again| again == rank && labels.next().is_none())
        && text.chars().filter(|sign| !sign.is_whitespace()).count() >= 8
}

/// A move and then its count, perhaps with a word like "nodes" between them.
fn read_share(tokens: &[Token], position: &Position) -> Option<(Uci, i128)> {
    tokens.iter().enumerate().find_map(|(index, token)| {
        let Token::Word(word) = token else { return None };
        let count = match &tokens[index + 1..] {
            [Token::Number(count), ..] => *count,
            [Token::Word(label), Token::Number(count), ..]
                if LABELS.contains(&&*label.to_lowercase()) =>
            {
                *count
            }
            _ => return None,
        };
        let as_san =
            || position.parse_san(word).ok().filter(|_| index + 2 == tokens.len()).map(Uci::from);
        Some((Uci::parse(word).or_else(as_san)?, count))
    })
}

fn numbers(tokens: &[Token], is_info: bool) -> Vec<(Place, i128)> {
    let (mut found, mut label, mut skipped) = (Vec::new(), Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Word(word) => {
                // A number ends a label, so "time 5 nodes 20" does not label 20 with "time".
                let kept = label.pop().filter(|_| skipped == 0);
                (label, skipped) = (kept.into_iter().chain([word.to_lowercase()]).collect(), 0);
            }
            Token::Number(value) => {
                let unit = match tokens.get(index + 1) {
                    Some(Token::Word(word)) if label.is_empty() => Some(word.to_lowercase()),
                    _ => None,
                };
                let is_measure = matches!(tokens.get(index + 1), Some(Token::Word(word)) if UNITS.contains(&&*word.to_lowercase()));
                // In "nodes 400 ms 12", the word labels the next number and is no unit.
                let is_measure =
                    is_measure && !matches!(tokens.get(index + 2), Some(Token::Number(_)));
                found.push((
                    Place { label: label.clone(), skipped, unit, is_info, is_measure },
                    *value,
                ));
                skipped += 1;
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<Line> {
        text.lines().map(|line| Line::parse(line, &Position::start())).collect()
    }

    #[test]
    fn totals_are_found_whether_or_not_the_engine_is_right() {
        for text in [
            "Nodes searched: 197281",
            "197281",
            "perft 4\n197281",
            "3 8902 0.01s\n4 197281 0.25s",
            "Depth 3: 8902 nodes, 12 ms\nDepth 4: 197281 nodes, 99 ms",
            "Engine 2.1 by A. N. Author, 64 bits\ninfo nodes 5 nps 7\nTotal: 197,281\nTime: 12 ms\nNPS: 999",
            "Sjeng: Sjeng: Raw nodes for depth 4: 197281\nTime : 0.01",
            "perft(4) = 197.281 (0.25 s)",
            "197 281 nodes in 31 ms",
            "\x1b[1mNodes:\x1b[0m\t197'281\nNodes/second: 5000",
            "depth= 3 nodes= 9322 leafnodes= 8902 time= 0.00s\ndepth= 4 nodes= 206603 leafnodes= 197281 time= 0.02s",
        ] {
            for expected in [197_281, 1] {
                let lines = lines(text);
                let answer =
                    Layout::learn(&lines, 4, expected).and_then(|layout| layout.read(&lines));
                assert_eq!(answer, Some(Answer { total: 197_281, moves: None }), "{text}");
            }
        }
    }

    #[test]
    fn a_drawn_board_holds_no_numbers() {
        for row in [
            "6 |    |    |    |    |    |    |    |    |",
            "2 | P  | P  |    | *P |    |    |    |    |",
            " | r | n | b | q | k |   |   | r | 8",
            "5  . . . . . . . .  5",
            "4 -- wP -- -- bK -- -- --",
            "7 ♟ ♟ · · · ♟ ♟ ♟",
        ] {
            assert_eq!(lines(row)[0].numbers, [], "{row}");
        }
        for total in ["5", "1 5 0.000 s", "Nodes searched: 5", "| 1 | 5 | 0 |"] {
            assert!(lines(total)[0].mentions(5), "{total}");
        }
    }

    #[test]
    fn the_total_is_told_from_other_numbers_of_its_form() {
        for form in ["{}\n12", "64\n{}\n12", "99999\n12\n{}", "Total: {}\nTotal: 31"] {
            let with = |total: &str| lines(&form.replace("{}", total));
            let layout = Layout::learn(&with("8902"), 3, 8902).unwrap();
            assert_eq!(layout.read(&with("400")).map(|answer| answer.total), Some(400), "{form}");
            assert!(!layout.ends_with_total, "{form}");
        }
    }

    #[test]
    fn a_table_is_read_at_its_last_row_though_an_earlier_one_is_right() {
        let one_too_deep = lines("Depth 1: 400\nDepth 2: 8902\nDepth 3: 197281");
        let layout = Layout::learn(&one_too_deep, 3, 8902).unwrap();
        assert_eq!(layout.read(&one_too_deep).map(|answer| answer.total), Some(197_281));
    }

    #[test]
    fn move_lines_are_read_in_every_style() {
        let e4 = Uci::parse("e2e4").unwrap();
        for text in [
            "e2e4: 1600",
            "e2e4 1600",
            "e2e4 - 1600",
            "e2e4-1600",
            "> E2E4 = 1,600",
            "7. e2-e4 nodes: 1600",
            "e4 1600",
        ] {
            assert_eq!(lines(text)[0].share, Some((e4, 1600)), "{text}");
        }
        assert_eq!(lines("e2e4: -5")[0].share, Some((e4, -5)));
        for text in ["info currmove e2e4 nodes 5", "bestmove e2e4", "Illegal move: e2e4"] {
            assert_eq!(lines(text)[0].share, None, "{text}");
        }
    }

    #[test]
    fn gibberish_is_no_answer() {
        assert_eq!(
            Layout::learn(
                &lines("Hello 42 world\nerror 7: no such thing\nUnknown command: go perft 3"),
                3,
                8902
            ),
            None
        );
    }
}
