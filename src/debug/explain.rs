//! Wrong moves and counts in words.

use super::{Comparison, Differences, Finding};
use crate::chess::text::Uci;
use crate::chess::{File, Move, PieceKind, Position, Rank};
use crate::reasons::{Reason, Rule, why_illegal, why_legal};

/// How many wrong moves get a sentence of their own.
const MOST_SENTENCES: usize = 2;

/// `h1xh8`: UCI, with the capture shown.
pub fn name(position: &Position, mv: Move) -> String {
    let mut text = mv.to_string();
    if position.captured_by(mv).is_some() {
        text.insert(2, 'x');
    }
    text
}

pub fn counts(Comparison { query, answer, expected, .. }: &Comparison) -> String {
    format!("At depth {} your engine counts {}, not {expected}", query.depth, answer.total)
}

/// With the king gone from e1, the engine's e1g1 is not even a move of a piece.
pub fn looks_like_castling(position: &Position, Uci { from, to, .. }: Uci) -> bool {
    let home = Rank::First.relative_to(position.side_to_move());
    let is_usual = from.file() == File::E && matches!(to.file(), File::C | File::G);
    let is_king_or_nothing = position.piece_at(from).is_none_or(|it| it.kind == PieceKind::King);
    from.rank() == home && to.rank() == home && is_usual && is_king_or_nothing
}

pub fn why_extra(position: &Position, mv: Uci) -> Option<Reason> {
    if looks_like_castling(position, mv) && !position.occupied().contains(mv.from) {
        let us = position.side_to_move();
        return Some(
            Rule::CastlingRights
                .because(format!("it is castling, but {us}'s king is not on {}", mv.from)),
        );
    }
    why_illegal(position, mv)
}

/// Says why the first wrong moves are wrong, and names the rule of the very first.
pub fn describe(position: &Position, differences: &Differences) -> (Vec<String>, Option<Rule>) {
    let extra = differences
        .extra
        .iter()
        .filter_map(|&mv| Some((format!("{mv} is illegal"), why_extra(position, mv)?)));
    let missing =
        differences.missing.iter().map(|&mv| (format!("{mv} is legal"), why_legal(position, mv)));
    let (extra, missing): (Vec<(String, Reason)>, Vec<_>) = (extra.collect(), missing.collect());
    // If there are both kinds, each gets a sentence.
    let extras_told = if missing.is_empty() { MOST_SENTENCES } else { 1 };
    let told: Vec<_> =
        extra.iter().take(extras_told).chain(&missing).take(MOST_SENTENCES).collect();
    let mut sentences: Vec<_> =
        told.iter().map(|(claim, why)| format!("{claim}: {}.", why.text)).collect();
    let twice = differences.duplicated.first();
    sentences
        .extend(twice.map(|mv| format!("{mv} is legal, but your engine lists it more than once.")));
    (sentences, told.first().map(|it| it.1.rule).or(twice.map(|&mv| why_legal(position, mv).rule)))
}

/// Adds that to a finding, or else its counts.
pub fn describe_moves(finding: &mut Finding) {
    let (mut sentences, rule) = describe(&finding.position, &finding.differences);
    if sentences.is_empty() {
        let last = finding.smallest();
        let why = if last.answer.moves.is_none() {
            " Which moves are wrong is not known, as it prints no line for each that adds up to this."
        } else {
            ""
        };
        sentences.push(format!("{}.{why}", counts(last)));
    }
    finding.rule = rule;
    finding.explanation.extend(sentences);
}

/// Which move to look at first. The board has no piece that the fault can do without.
pub fn what_to_take_back(heard: &Comparison) -> String {
    let position = &heard.query.position;
    let first_wrong = heard
        .wrong_shares
        .first()
        .and_then(|wrong| heard.listed.iter().position(|&mv| mv == wrong.mv));
    let earlier = &heard.listed[..first_wrong.unwrap_or(0)];
    let is_rare =
        |position: &Position, mv: Move| special(mv).is_some() || position.captured_by(mv).is_some();
    let suspect = earlier.iter().copied().rfind(|&mv| is_rare(position, mv));
    let rare = |position: &Position| {
        let mv = position
            .legal_moves()
            .into_iter()
            .filter(|&mv| is_rare(position, mv))
            .max_by_key(|mv| mv.is_en_passant() || mv.promotion().is_some())?;
        Some(name(position, mv))
    };
    // Or else it is a reply, which is made and taken back below the move before.
    let before = earlier.last().copied();
    let reply =
        || before.and_then(|mv| rare(&position.after(mv))).map(|text| format!("the reply {text}"));
    match suspect
        .map(|mv| name(position, mv))
        .or_else(|| rare(position))
        .or_else(reply)
        .or(before.map(|mv| name(position, mv)))
    {
        Some(text) => {
            let rights = match (position.en_passant(), position.castling_rooks().is_empty()) {
                (Some(_), _) => ", and at restoring the en-passant square",
                (_, false) => ", and at restoring the castling rights",
                _ => "",
            };
            format!("Look first at taking back {text}{rights}.")
        }
        None => "Assert after each unmake that the position is as it was.".to_owned(),
    }
}

/// The rule that a move of this kind has to itself.
pub fn special(mv: Move) -> Option<Rule> {
    let kinds = [
        (mv.is_en_passant(), Rule::EnPassant),
        (mv.castling().is_some(), Rule::Castling),
        (mv.promotion().is_some(), Rule::Promotion),
    ];
    kinds.into_iter().find(|kind| kind.0).map(|kind| kind.1)
}
