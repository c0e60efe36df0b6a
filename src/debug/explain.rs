//! A finding in words.

use super::Comparison;
use crate::chess::text::Uci;
use crate::chess::{File, Move, Position, Rank};
use crate::mistakes::{Mistake, Stage};
use crate::reasons::{Reason, Rule, why_illegal, why_legal};
use crate::text::number::plural;

/// How many wrong moves get a sentence of their own.
const MOST_SENTENCES: usize = 3;

/// The rule at stake, and the sentences.
pub fn explain(
    last: &Comparison,
    stage: Stage,
    mistakes: &[Mistake],
    takes_moves: bool,
) -> (Option<Rule>, Vec<String>) {
    let (rule, mut sentences) = wrong_moves(last);
    match stage {
        Stage::Generation => (rule, sentences),
        Stage::Make if last.query.depth == 1 => {
            let culprit = last.query.moves[0].mv;
            let name = name(&last.query.position, culprit);
            let (rule, symptom) = symptom_of_make(last, culprit, rule);
            sentences.insert(0, format!("After {name} your engine {symptom}."));
            sentences.push(format!(
                "Given the same position as a FEN it is right, so the fault is in making {name}."
            ));
            (rule, sentences)
        }
        Stage::Make | Stage::Unmake => (None, vanishing(last, takes_moves)),
        Stage::Count => (None, vec![miscount(last, mistakes)]),
    }
}

/// `h1xh8`: UCI, with the capture shown.
fn name(position: &Position, mv: Move) -> String {
    let mut text = mv.to_string();
    if position.captured_by(mv).is_some() {
        text.insert(2, 'x');
    }
    text
}

fn wrong_moves(last: &Comparison) -> (Option<Rule>, Vec<String>) {
    let (position, differences) = (&last.position, &last.differences);
    let extra = differences
        .extra
        .iter()
        .filter_map(|&mv| Some((format!("{mv} is illegal"), why_illegal(position, mv)?)));
    let missing =
        differences.missing.iter().map(|&mv| (format!("{mv} is legal"), why_legal(position, mv)));
    let reasons: Vec<(String, Reason)> = extra.chain(missing).collect();
    let mut sentences: Vec<_> = reasons
        .iter()
        .take(MOST_SENTENCES)
        .map(|(claim, why)| format!("{claim}: {}.", why.text))
        .collect();
    if reasons.len() > MOST_SENTENCES {
        sentences.push(format!(
            "That leaves {} wrong.",
            plural(reasons.len() - MOST_SENTENCES, "more move")
        ));
    }
    if let Some(&mv) = differences.duplicated.first() {
        sentences.push(format!("{mv} is legal, but your engine lists it more than once."));
    }
    if sentences.is_empty() {
        let (actual, expected) = (last.answer.total, last.expected);
        sentences.push(format!("Your engine counts {actual} moves where there are {expected}. It prints only totals, so which ones is not known."));
    }
    let duplicated = differences.duplicated.first().map(|&mv| why_legal(position, mv).rule);
    (reasons.first().map(|reason| reason.1.rule).or(duplicated), sentences)
}

/// What the wrong moves say about the state that the culprit left behind.
fn symptom_of_make(last: &Comparison, culprit: Move, rule: Option<Rule>) -> (Option<Rule>, String) {
    let (us, differences) = (last.position.side_to_move(), &last.differences);
    // With the king gone from e1, the engine's e1g1 is not even a move of a piece.
    let looks_like_castling = |&Uci { from, to, .. }: &Uci| {
        let home = Rank::First.relative_to(us);
        let is_usual = from.file() == File::E && matches!(to.file(), File::C | File::G);
        from.rank() == home
            && to.rank() == home
            && is_usual
            && !last.position.occupied().contains(from)
    };
    let only = |is_special: fn(Move) -> bool| {
        differences.extra.is_empty()
            && !differences.missing.is_empty()
            && differences.missing.iter().all(|&mv| is_special(mv))
    };
    let (rule, symptom) = if culprit.is_en_passant() {
        (
            Rule::EnPassantCapture,
            format!(
                "has the wrong board; the pawn on {} must be removed",
                culprit.capture_square()
            ),
        )
    } else if rule == Some(Rule::CastlingRights)
        || differences.extra.iter().any(looks_like_castling)
    {
        (Rule::CastlingRights, format!("still lets {us} castle"))
    } else if only(|mv| mv.castling().is_some()) {
        (Rule::CastlingRights, format!("no longer lets {us} castle"))
    } else if only(Move::is_en_passant) {
        (Rule::EnPassant, "does not allow en passant".to_owned())
    } else if let Some((from, to)) = culprit.castling_rook() {
        (Rule::CastlingRook, format!("has the wrong board; the rook must go from {from} to {to}"))
    } else if let Some(kind) = culprit.promotion() {
        (Rule::Promotion, format!("has the wrong board; a {kind} must stand on {}", culprit.to()))
    } else if matches!(rule, Some(Rule::EnPassant | Rule::PawnCapture))
        && differences.missing.is_empty()
    {
        (Rule::EnPassant, "has an en-passant square that it should not have".to_owned())
    } else {
        return (rule, "has the wrong board or rights".to_owned());
    };
    (Some(rule), symptom)
}

/// For a fault that shows in a tree, but in none of its subtrees alone.
fn vanishing(last: &Comparison, takes_moves: bool) -> Vec<String> {
    let depth = last.query.depth;
    let mut sentences = vec![match last.wrong_shares.first() {
        Some(share) => format!(
            "At depth {depth} your engine counts {} below {}, not {}. Asked for that subtree alone, it is right.",
            share.actual, share.step.mv, share.expected
        ),
        None if last.differences.is_empty() => format!(
            "At depth {depth} your engine's total is wrong, but each subtree alone is right."
        ),
        None => format!(
            "At depth {depth} your engine lists the wrong moves, but at depth 1 the right ones."
        ),
    }];
    sentences.push(if takes_moves {
        "So one move leaves something behind for the next: unmake does not restore the whole position, or a hash table returns a wrong count."
    } else {
        "So the fault is in make or in unmake. An engine that takes moves after the FEN would show which."
    }.to_owned());
    let listed = last.answer.moves.as_deref().unwrap_or_default();
    let first_wrong = last
        .wrong_shares
        .first()
        .and_then(|wrong| listed.iter().position(|share| share.0 == wrong.step.text));
    if let Some(before) = first_wrong.and_then(|index| index.checked_sub(1)).filter(|_| takes_moves)
    {
        sentences.push(format!(
            "If it prints moves in the order that it makes them, look at taking back {}.",
            listed[before].0
        ));
    }
    sentences
}

fn miscount(last: &Comparison, mistakes: &[Mistake]) -> String {
    let (actual, expected, depth) = (last.answer.total, last.expected, last.query.depth);
    let counts = format!("At depth {depth} your engine counts {actual}, not {expected}");
    match last.wrong_shares.first() {
        _ if !mistakes.is_empty() => {
            format!("{counts}. That is just what a slip in the perft loop gives.")
        }
        Some(share) => format!(
            "{counts}. Its moves are right, but it counts {} for {}, not {}.",
            share.actual, share.step.mv, share.expected
        ),
        None => format!(
            "{counts}. Each move and its count is right, so the sum is wrong, or it lists a move that is not in UCI notation."
        ),
    }
}
