//! What the evidence shows whatever its cause: where it first goes wrong, and how.

use super::checked::Checked;
use super::divided::{Divided, kind};
use crate::count::PerftError;
use crate::perft::stats::Column;
use crate::reasons::{why_illegal, why_legal};
use crate::text::evidence::Truth;
use crate::text::order::Order;
use crate::text::pairing::Pair;

/// How many wrong first moves get a sentence of their own.
const MAX_SENTENCES: usize = 2;
/// How many are named with their errors.
const MAX_NAMED: usize = 6;

/// For when some promotions are wrong, and the lines do not tell them apart.
pub const UNLETTERED: &str =
    "Your promotions have no letters, so it may be another of the four that is wrong.";

pub struct Clues<'a> {
    /// The smallest count that is wrong.
    pub first: &'a Checked,
    /// The greatest depth below that one at which the same position is right.
    right_depth: Option<u32>,
    /// Why a first move should or should not be listed, and what the wrong ones have in common.
    sentences: Vec<String>,
}

impl Clues<'_> {
    /// `None` if nothing is wrong.
    pub fn of<'a>(
        evidence: &'a [Checked],
        truth: &Truth<'_>,
    ) -> Result<Option<Clues<'a>>, PerftError> {
        let Some(first) = evidence.iter().filter(|it| it.is_wrong()).min_by_key(|it| it.expected)
        else {
            return Ok(None);
        };
        let (root, depth) = (&first.observation.root, first.observation.depth);
        let earlier = evidence
            .iter()
            .filter(|it| it.observation.root == *root && it.observation.depth < depth);
        let right_depth = earlier.filter(|it| !it.is_wrong()).map(|it| it.observation.depth).max();
        let mut sentences = Divided::new(first, truth)?.shared();
        sentences.extend(about_the_list(first));
        sentences.extend(about_the_columns(first));
        Ok(Some(Clues { first, right_depth, sentences }))
    }

    /// Where it first goes wrong, and then the clues.
    pub fn all_sentences(&self) -> Vec<String> {
        let (first, depth) = (self.first, self.first.observation.depth);
        let by = |difference: i128| {
            format!(
                "{} too {}",
                difference.unsigned_abs(),
                if difference > 0 { "many" } else { "few" }
            )
        };
        let what = match (first.difference(), first.off_columns.first()) {
            (Some(difference), _) if difference != 0 => {
                format!("the nodes, which are {}", by(difference))
            }
            (_, Some(&(column, yours, right))) if first.off_moves.is_empty() => {
                format!("the {}: {yours}, not {right}", kind(column))
            }
            _ => "the divide".to_owned(),
        };
        let before =
            self.right_depth.map(|it| format!("Depth {it} is right. ")).unwrap_or_default();
        let mut all = vec![format!("{before}The first difference is at depth {depth}, in {what}.")];
        let mut off: Vec<_> =
            first.off_moves.iter().filter(|it| it.yours.and(it.theirs).is_some()).collect();
        off.order_by_key(|it| first.observation.place_of(it.mv));
        let difference = |it: &Pair| it.yours.unwrap_or(0).saturating_sub(it.theirs.unwrap_or(0));
        let mut texts: Vec<_> = off
            .iter()
            .take(MAX_NAMED)
            .map(|it| format!("{} {:+}", it.mv, difference(it)))
            .collect();
        texts
            .extend((off.len() > MAX_NAMED).then(|| format!("and {} more", off.len() - MAX_NAMED)));
        if !off.is_empty() {
            let verb = if off.len() == 1 { "is" } else { "are" };
            all.push(format!(
                "Of your {} first moves, {} {verb} off: {}.",
                first.observation.moves.len(),
                off.len(),
                texts.join(", ")
            ));
        }
        [all, self.sentences.clone()].concat()
    }
}

/// The first moves that should not be there, or should.
fn about_the_list(first: &Checked) -> Vec<String> {
    let position = first.observation.root.position();
    let sentence =
        |&Pair { mv, yours, theirs, .. }: &Pair| match (mv.find(&position), yours, theirs) {
            (Some(_), Some(_), None) => Some(format!("{mv} is listed more than once.")),
            (Some(legal), None, _) => {
                Some(format!("{mv} is missing, and legal: {}.", why_legal(&position, legal).text))
            }
            (None, ..) => Some(format!("{mv} is illegal: {}.", why_illegal(&position, mv)?.text)),
            _ => None,
        };
    let is_unlettered = |off: &Pair| {
        let line = first.observation.moves.get(first.observation.place_of(off.mv));
        off.mv.promotion.is_some() && line.is_some_and(|it| it.0.promotion.is_none())
    };
    let caveat = first.off_moves.iter().any(is_unlettered).then(|| UNLETTERED.to_owned());
    first.off_moves.iter().filter_map(sentence).take(MAX_SENTENCES).chain(caveat).collect()
}

/// A column that is off by just as much as the nodes says what kind of move is wrong.
fn about_the_columns(first: &Checked) -> Option<String> {
    let Some(difference) = first.difference().filter(|&it| it != 0) else {
        let has_both = first.difference().is_some() && !first.are_nodes_wrong();
        return has_both.then(|| "The nodes are right, so look at how that column is counted, and at the board after the last move.".to_owned());
    };
    let is_same = |it: &&(Column, i128, u128)| it.1.saturating_sub_unsigned(it.2) == difference;
    let column = first
        .off_columns
        .iter()
        .filter(is_same)
        .map(|it| it.0)
        .rfind(|&it| it as usize <= Column::Promotions as usize);
    match column {
        Some(column) => Some(format!(
            "The {} are off by just as much, so the wrong moves are of that kind.",
            kind(column)
        )),
        None if first.observation.statistics.iter().any(|it| it.0 == Column::Captures)
            && first.off_columns.is_empty() =>
        {
            Some(
                "The other columns are right, so the wrong moves are of none of those kinds."
                    .to_owned(),
            )
        }
        None => None,
    }
}
