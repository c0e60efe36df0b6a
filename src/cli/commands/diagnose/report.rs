//! The result of `diagnose`.

use crate::cli::json::{AsText, Object, texts};
use crate::cli::stats::names;
use crate::debug::Question;
use crate::mistakes::clues::Clues;
use crate::mistakes::diagnose::{self, Diagnosis, Inquiry};
use crate::mistakes::witness::Witness;
use crate::mistakes::{Checked, Confidence, Mistakes};
use crate::perft::stats::Column;
use crate::text::evidence::{Observation, Truth};
use serde::Serialize;

/// Its first four fields are those of the smallest wrong count, or else of the largest right one.
#[derive(Serialize)]
pub struct Diagnosed<'a> {
    fen: String,
    depth: u32,
    count: Option<AsText<i128>>,
    expected: AsText<u128>,
    pub candidates: Vec<Candidate>,
    pub further: Vec<Candidate>,
    pub partial: Vec<Candidate>,
    pub possible: Vec<Vec<String>>,
    pub test: Option<Test>,
    pub untried: usize,
    impossible_rights: Option<&'a str>,
    evidence: Vec<Piece>,
    left_out: Vec<usize>,
    difference: Option<Difference>,
    pub next: Option<Next>,
    #[serde(skip)]
    pub first: &'a Checked,
    #[serde(skip)]
    pub clues: Option<Clues<'a>>,
    #[serde(skip)]
    pub is_pasted: bool,
    /// Whether the text has no number besides its checked counts, other than a time or the like.
    #[serde(skip)]
    pub is_all_checked: bool,
    /// Whether mistakes in the rules were played out on the smallest wrong count.
    #[serde(skip)]
    pub is_played: bool,
}

#[derive(Serialize)]
pub struct Candidate {
    pub mistakes: Vec<String>,
    pub explanation: String,
    worth: &'static str,
    chance: f64,
    narrower: Vec<Vec<String>>,
    alike: Vec<Vec<String>>,
    #[serde(skip)]
    pub grade: Confidence,
    #[serde(skip)]
    pub appraisal: String,
}

impl Candidate {
    fn new(candidate: &diagnose::Candidate) -> Candidate {
        let ids = |sets: &[Mistakes]| sets.iter().map(|it| texts(it.iter())).collect();
        Candidate {
            mistakes: texts(candidate.mistakes.iter()),
            explanation: candidate.explanation(),
            worth: candidate.confidence().id(),
            chance: candidate.chance,
            narrower: ids(&candidate.narrower),
            alike: ids(&candidate.alike),
            grade: candidate.confidence(),
            appraisal: candidate.appraisal(),
        }
    }
}

/// A count that tells the candidates apart.
#[derive(Serialize)]
pub struct Test {
    pub fen: String,
    pub depth: u32,
    pub expected: AsText<u128>,
    /// One for each of the likeliest candidates.
    pub counts: Vec<AsText<i128>>,
}

/// One observation, as it was understood.
#[derive(Serialize)]
struct Piece {
    fen: String,
    moves: Vec<String>,
    depth: u32,
    count: Option<AsText<i128>>,
    expected: AsText<u128>,
    divide: Vec<(String, AsText<i128>)>,
    stats: Object<AsText<i128>>,
    agrees: bool,
}

impl Piece {
    fn new(checked: &Checked) -> Piece {
        let it = &checked.observation;
        Piece {
            fen: it.root.fen(),
            moves: texts(&it.root.moves),
            depth: it.depth,
            count: it.nodes().map(AsText),
            expected: AsText(checked.expected),
            divide: it.moves.iter().map(|&(mv, count)| (mv.to_string(), AsText(count))).collect(),
            stats: Object(
                it.statistics
                    .iter()
                    .map(|&(column, count)| (names(column).0.to_owned(), AsText(count)))
                    .collect(),
            ),
            agrees: !checked.is_wrong(),
        }
    }
}

/// Where the evidence first goes wrong.
#[derive(Serialize)]
struct Difference {
    depth: u32,
    column: &'static str,
    wrong_moves: Vec<String>,
    missing: Vec<String>,
    extra: Vec<String>,
    clues: Vec<String>,
}

impl Difference {
    fn new(clues: &Clues<'_>) -> Difference {
        let first = clues.first;
        let off = |yours: bool, right: bool| {
            let moves = first
                .off_moves
                .iter()
                .filter(|it| (it.yours.is_some(), it.theirs.is_some()) == (yours, right));
            texts(moves.map(|it| it.mv))
        };
        let column = first.off_columns.first().filter(|_| !first.are_nodes_wrong());
        Difference {
            depth: first.observation.depth,
            column: names(column.map_or(Column::Nodes, |it| it.0)).0,
            wrong_moves: off(true, true),
            missing: off(false, true),
            extra: off(true, false),
            clues: clues.all_sentences(),
        }
    }
}

#[derive(Serialize)]
pub struct Next {
    fen: String,
    moves: Vec<String>,
    pub depth: u32,
    pub divide: bool,
    #[serde(skip)]
    pub position: String,
}

impl Next {
    /// What `debug --paste` would ask. If only the statistics are wrong, those of the ply before.
    fn after(first: &Checked, truth: &Truth<'_>) -> Option<Next> {
        let (seen, divide) = (&first.observation, first.are_nodes_wrong());
        let Question { root, depth } = match divide {
            true => Question::after(first, truth)?,
            false if first.is_wrong() && seen.depth > 1 => {
                Question { root: seen.root.clone(), depth: seen.depth - 1 }
            }
            false => return None,
        };
        let (fen, moves) = (root.start.to_string(), texts(&root.moves));
        Some(Next { fen, moves, depth, divide, position: root.to_string() })
    }
}

impl<'a> Diagnosed<'a> {
    /// The inquiry has some evidence.
    pub fn new(
        inquiry: &Inquiry<'a>,
        diagnosis: &Diagnosis,
        witness: Option<Witness>,
        clues: Option<Clues<'a>>,
        is_pasted: bool,
    ) -> Diagnosed<'a> {
        let evidence = inquiry.evidence;
        let largest = evidence.iter().max_by_key(|it| it.expected).unwrap_or(&evidence[0]);
        let first = clues.as_ref().map_or(largest, |it| it.first);
        let next = Next::after(first, inquiry.truth);
        let test = witness.map(|Witness { root, depth, expected, counts, .. }| Test {
            fen: root.fen(),
            depth,
            expected: AsText(expected),
            counts: counts.into_iter().map(AsText).collect(),
        });
        Diagnosed {
            fen: first.observation.root.position().to_string(),
            depth: first.observation.depth,
            count: first.observation.nodes().map(AsText),
            expected: AsText(first.expected),
            candidates: diagnosis.candidates.iter().map(Candidate::new).collect(),
            further: diagnosis.further.iter().map(Candidate::new).collect(),
            partial: diagnosis.partial.iter().map(Candidate::new).collect(),
            possible: diagnosis.possible.iter().map(|it| texts(it.iter())).collect(),
            test,
            untried: diagnosis.untried,
            impossible_rights: first.observation.root.stale.as_ref().map(|it| &*it.letters),
            evidence: evidence.iter().map(Piece::new).collect(),
            left_out: Vec::new(),
            difference: clues.as_ref().map(Difference::new),
            next,
            first,
            clues,
            is_pasted,
            is_all_checked: true,
            is_played: first.expected <= inquiry.max_nodes,
        }
    }

    /// With the lines that have an unused number, and the counts that were not checked.
    pub fn with_left_out(self, lines: &[usize], too_large: &[Observation]) -> Self {
        let left_out = lines.iter().map(|line| line + 1).collect();
        Diagnosed { left_out, is_all_checked: lines.is_empty() && too_large.is_empty(), ..self }
    }
}
