//! One line of an engine's output, as moves and numbers.

use super::shown::without_fen;
use super::tokens::{Token, tokenize};
use super::written_move::{self, WrittenMove};
use crate::chess::Position;
use crate::text::vocabulary::{TOTALS, UNITS, is_in};

/// Where on a line a number stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The last two words before it. Earlier ones may be prompts, which come and go.
    label: Vec<String>,
    /// How many numbers lie between those words and this one.
    skipped: usize,
    /// The word after it, if there is none before.
    unit: Option<String>,
    is_info: bool,
    /// Whether a unit of time or speed follows.
    pub(super) is_measure: bool,
}

/// A move, and the numbers round it. One of them may be its count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: WrittenMove,
    pub before: Option<i128>,
    /// Up to the next move.
    pub after: Vec<i128>,
    /// The words up to the first of those, which tell one kind of line from another.
    pub label: Vec<String>,
}

/// One line of output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub(in crate::text) entries: Vec<Entry>,
    pub(super) numbers: Vec<(Place, i128)>,
    /// Its first word and the label of its first number, which tell `Time: 20` from `castles: 20`,
    /// and `info time 20` from `info castles 20`.
    pub(super) heading: Option<String>,
}

impl Line {
    /// `position` is needed to understand moves in SAN.
    pub fn parse(text: &str, position: &Position) -> Line {
        let text = anstream::adapter::strip_str(&text.replace(['\t', '\0'], " ")).to_string();
        let text = written_move::in_plain_words(&without_fen(&text));
        let tokens = tokenize(&text);
        let is_word = |index: usize, word: &str| matches!(tokens.get(index), Some(Token::Word(w)) if w == word);
        if ["option", "id", "feature", "bestmove"].iter().any(|word| is_word(0, word))
            || is_board_row(&text, &tokens)
        {
            return Line::default();
        }
        let is_info = (0..tokens.len()).any(|at| is_word(at, "info"));
        let numbers = numbers(&tokens, is_info);
        let label = numbers.first().map(|(place, _)| place.label.join(" ")).unwrap_or_default();
        let heading = tokens.iter().find_map(|token| match token {
            Token::Word(word) => Some(format!("{} {label}", word.to_lowercase())),
            Token::Number(_) => None,
        });
        Line { entries: entries(&tokens, position), numbers, heading }
    }

    /// Whether it is a move with a number, or a number that is labelled as a total.
    pub fn looks_like_answer(&self) -> bool {
        self.is_move() || self.numbers.iter().any(|(place, _)| place.plausibility().is_some())
    }

    /// Whether it is a move with a number.
    pub fn is_move(&self) -> bool {
        self.entries.iter().any(|entry| entry.before.is_some() || !entry.after.is_empty())
    }

    /// Whether it has a number that is labelled as a total.
    pub fn names_nodes(&self) -> bool {
        let is_total = |place: &Place| !place.label.is_empty() && place.plausibility().is_some();
        self.numbers.iter().any(|(place, _)| is_total(place))
    }

    pub fn has_number(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Whether this number is on it.
    pub fn mentions(&self, number: i128) -> bool {
        self.numbers.iter().any(|found| found.1 == number)
    }
}

impl Place {
    /// Lower is better. `None` if nothing suggests a total.
    pub fn plausibility(&self) -> Option<usize> {
        let word = self.label.last().or(self.unit.as_ref());
        let labels = || TOTALS.split(' ').chain(["depth", "moves"]);
        let rank = match word.map(String::as_str) {
            _ if self.is_info || self.is_measure => None,
            None | Some("#") if self.label.is_empty() => Some(labels().count()),
            None => None,
            // After these, the first number is the depth or the number of moves.
            Some("depth" | "moves") if self.skipped == 0 => None,
            Some(word) => labels().position(|label| label == word),
        };
        rank.map(|rank| 2 * rank + usize::from(self.skipped == 0))
    }

    /// Whether its words say that it counts the nodes of the tree, whatever its value.
    pub fn counts_nodes(&self) -> bool {
        let has = |word: &str| self.label.iter().chain(&self.unit).any(|it| it == word);
        (has("nodes") || has("leafnodes") || has("leaves")) && !has("root")
    }

    /// Whether it is the number in `info ... nodes 36`.
    pub fn is_nodes_of_info(&self) -> bool {
        self.is_info && self.skipped == 0 && self.label.last().is_some_and(|word| word == "nodes")
    }

    /// Whether it is called a total, which may also be that of the moves.
    pub fn is_called_total(&self) -> bool {
        self.label.last().is_some_and(|word| word == "total")
    }

    /// Whether this is the place that was learnt as `wanted`, but for any prompt before it.
    pub fn is_like(&self, wanted: &Place) -> bool {
        self.label.iter().rev().zip(wanted.label.iter().rev()).all(|(a, b)| a == b)
            && self.label.is_empty() == wanted.label.is_empty()
            && (self.is_info, self.skipped) == (wanted.is_info, wanted.skipped)
            && (self.unit == wanted.unit || self.unit.as_deref().is_some_and(is_singular))
    }
}

/// As in `1 node`, where the probe saw `400 nodes`.
fn is_singular(unit: &str) -> bool {
    ["node", "leaf", "move", "position"].contains(&unit)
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

fn entries(tokens: &[Token], position: &Position) -> Vec<Entry> {
    let (mut entries, mut before, mut rest) = (Vec::<Entry>::new(), None, tokens);
    let mut written = None;
    while let Some(token) = rest.first() {
        if let Some((mv, length)) = written_move::read(rest, position) {
            // `e5f7 (Nxf7)` is one move in two notations.
            let is_again = entries.last().is_some_and(|it| it.mv == mv && it.after.is_empty())
                && written != Some(token);
            if !is_again {
                entries.push(Entry {
                    mv,
                    before: before.take(),
                    after: Vec::new(),
                    label: Vec::new(),
                });
            }
            written = Some(token);
            rest = &rest[length..];
            continue;
        }
        match (token, entries.last_mut()) {
            (&Token::Number(number), None) => before = Some(number),
            (&Token::Number(number), Some(entry)) => entry.after.push(number),
            (Token::Word(word), Some(entry)) if entry.after.is_empty() => {
                entry.label.push(word.to_lowercase());
            }
            _ => {}
        }
        rest = &rest[1..];
    }
    entries
}

/// An `info` line mostly tells of a search, but anything may follow the word `string` in it.
fn numbers(tokens: &[Token], mut is_info: bool) -> Vec<(Place, i128)> {
    let (mut found, mut label, mut skipped) = (Vec::new(), Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Word(word) => {
                is_info &= word != "string";
                // A number ends a label, so "time 5 nodes 20" does not label 20 with "time".
                let kept = label.pop().filter(|_| skipped == 0);
                (label, skipped) = (kept.into_iter().chain([word.to_lowercase()]).collect(), 0);
            }
            Token::Number(value) => {
                let unit = match tokens.get(index + 1) {
                    Some(Token::Word(word)) if label.is_empty() => Some(word.to_lowercase()),
                    _ => None,
                };
                let is_measure = matches!(tokens.get(index + 1), Some(Token::Word(word)) if is_in(UNITS, &word.to_lowercase()));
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
