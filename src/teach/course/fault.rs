//! What a failed lesson shows.

use crate::chess::{Bitboard, Square};
use crate::debug::{Differences, Finding, NoAnswer, Query, describe};
use crate::reasons::Rule;

pub struct Fault {
    /// What was asked. The wrong moves are those of its target.
    pub query: Query,
    pub differences: Differences,
    /// The words that it printed for moves, but which name no two squares.
    pub garbled: Vec<String>,
    pub rule: Option<Rule>,
    pub explanation: Vec<String>,
    /// How it crashed or hung, if it did.
    pub error: Option<NoAnswer>,
}

/// The ways to get a board's squares mixed up, each with what it does to an index.
const MISREADINGS: [(fn(usize) -> usize, &str); 4] = [
    (|index| index ^ 56, "upside down. A FEN starts with rank 8, and ends with rank 1"),
    (|index| index ^ 7, "mirrored. Each rank of a FEN runs from the a-file to the h-file"),
    (|index| index ^ 63, "turned round. A FEN starts at a8, and ends at h1"),
    (
        |index| index % 8 * 8 + index / 8,
        "with files for ranks. In g1, g is the file and 1 the rank",
    ),
];

impl Fault {
    pub(super) fn saying(query: &Query, sentence: impl Into<String>) -> Fault {
        Fault {
            query: query.clone(),
            differences: Differences::default(),
            garbled: Vec::new(),
            rule: None,
            explanation: vec![sentence.into()],
            error: None,
        }
    }

    pub(super) fn no_answer(query: &Query, error: NoAnswer) -> Fault {
        let sentence = match error {
            NoAnswer::Skipped => "Your generator stops here, at a part that is not written yet.",
            NoAnswer::Failed { is_hang: true, .. } => {
                "Your generator does not come to an end here. Look for a loop that never stops."
            }
            NoAnswer::Failed { .. } => "Your generator crashes here, or gives no answer.",
            _ => "Your generator's answer here could not be read.",
        };
        Fault { error: Some(error), ..Fault::saying(query, sentence) }
    }

    /// With the reason why each move is wrong.
    pub(super) fn of_moves(query: &Query, differences: Differences, garbled: Vec<String>) -> Fault {
        let (mut explanation, mut rule) = describe(&query.target(), &differences);
        if let Some(word) = garbled.first() {
            let sentence = format!(
                "`{word}` names no two squares, which run from a1 to h8. Check that a move stops at the edge, and how squares are printed."
            );
            (explanation, rule) = (vec![sentence], Some(Rule::Movement));
        }
        Fault { query: query.clone(), differences, garbled, rule, explanation, error: None }
    }

    pub(super) fn of_finding(finding: Finding) -> Fault {
        let smallest = &finding.smallest().query;
        let query = match smallest.target() == finding.position {
            true => smallest.clone(),
            false => Query::new(finding.root(), &finding.line, 1),
        };
        let Finding { differences, rule, explanation, .. } = finding;
        Fault { query, differences, garbled: Vec::new(), rule, explanation, error: None }
    }

    pub fn is_hang(&self) -> bool {
        matches!(self.error, Some(NoAnswer::Failed { is_hang: true, .. }))
    }

    /// Says so, if the extra moves start where the `pieces` would be on a misread board.
    pub(super) fn explain_misreading(&mut self, pieces: Bitboard) {
        let origins: Bitboard = self.differences.extra.iter().map(|mv| mv.from).collect();
        let fits = |&&(change, _): &&(fn(usize) -> usize, _)| {
            origins.into_iter().all(|from| pieces.contains(Square::ALL[change(from.index())]))
        };
        let is_astray = !origins.is_empty() && !origins.intersects(pieces);
        let mut fitting = MISREADINGS.iter().filter(fits).filter(|_| is_astray);
        if let (Some((_, words)), None) = (fitting.next(), fitting.next()) {
            self.explanation.truncate(1);
            self.explanation.push(format!("It would be there if the board were read {words}."));
        }
    }
}
