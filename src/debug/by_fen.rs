//! The list of moves is wrong for a FEN. Mostly that is the generator, but the FEN may be misread,
//! the root may have a loop of its own, or trying one move may spoil the board for the next.

use super::explain::{describe_moves, looks_like_castling, name, what_to_take_back};
use super::routes::{losing_rights, predecessors};
use super::{Comparison, Debugger, Finding, Query};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, PieceKind, Position, Rank, attacks};
use crate::mistakes::Stage;
use crate::reasons::{Rule, the, why_illegal};

/// After it, both sides may castle both ways.
const OPENING: &str =
    "e2e3 e7e6 g1f3 g8f6 f1e2 f8e7 b1c3 b8c6 b2b3 b7b6 c1b2 c8b7 d2d3 d7d6 d1d2 d8d7 a2a3";
/// What follows it, to leave each side both rights or only one.
const SEQUELS: [&str; 3] = ["", "a8b8 a1b1 a7a6 h2h3", "h8g8 h1g1 a7a6 h2h3"];

impl Debugger<'_> {
    pub(super) fn judge_by_fen(&mut self, finding: &mut Finding) {
        describe_moves(finding);
        finding.stage = Stage::Generation;
        if self.abilities.is_person || !self.abilities.takes_fen {
            return;
        }
        let last = finding.smallest().clone();
        let simplest = finding.simplest().clone();
        // A FEN whose rights are lost looks like a generator that has no castling, and so on.
        let verdict = self.by_counters(&last).or_else(|| self.by_other_route(finding, &simplest));
        let verdict = verdict.or_else(|| self.by_leftover(finding, &simplest));
        if let Some(words) = self.believed_check(&simplest) {
            finding.rule = Some(Rule::Check);
            finding.explanation.truncate(1);
            finding.explanation.insert(0, words);
        }
        if let Some((stage, words)) = verdict {
            finding.mistakes.clear();
            finding.spoils_all = stage == Stage::Count && finding.smallest().answer.total > 1;
            finding.conclude(stage, words);
        }
    }

    fn by_counters(&mut self, last: &Comparison) -> Option<(Stage, String)> {
        let reset = last.query.edited(|_| {}).filter(|it| *it != last.query)?;
        self.try_compare(&reset).filter(|it| !it.differs())?;
        Some(match last.position.halfmove_clock() {
            50.. if last.answer.total <= 1 => (Stage::Count, "With a halfmove clock of 0 it is right, so it stops at the fifty-move rule. Perft knows no draws.".to_owned()),
            _ => (Stage::Position, "With the counters `0 1` it is right, so look at how the end of a FEN is read.".to_owned()),
        })
    }

    /// Reaches the position without its FEN.
    fn by_other_route(
        &mut self,
        finding: &mut Finding,
        heard: &Comparison,
    ) -> Option<(Stage, String)> {
        let position = &heard.position;
        let misread = |way: String| {
            (Stage::Position, format!("{way} it is right, so the fault is in reading the FEN."))
        };
        if finding.differences.all().any(|mv| looks_like_castling(position, mv)) {
            if losing_rights(position).is_some_and(|route| self.is_flawless(&route)) {
                return Some(misread("When the same rights come about by moves,".to_owned()));
            }
            let games = SEQUELS.map(|sequel| {
                Query::of_line(&Position::start(), &format!("{OPENING} {sequel}"), 1)
            });
            for game in games.into_iter().flat_map(|it| [it.prefix(it.moves.len() - 1), it]) {
                let by_fen = self.try_compare(&Query::by_fen(&game.target(), 1));
                if by_fen.is_some_and(|it| it.differs()) && self.is_flawless(&game) {
                    return Some(misread(
                        "About castling in a game from the start position".to_owned(),
                    ));
                }
            }
        }
        // A make that forgets the en-passant square would hide a capture that is wrongly allowed.
        let is_hidden = heard.surplus() > 0
            && position.en_passant().is_some()
            && (heard.answer.moves.is_none()
                || heard.differences.extra.iter().any(|it| Some(it.to) == position.en_passant()));
        for (parent, mv) in predecessors(position).into_iter().take(2) {
            let way = format!("When it is reached by {},", name(&parent, mv));
            let by_move = self.try_compare(&Query::new(&parent, &[mv], 1));
            if by_move.as_ref().is_some_and(|it| !it.differs()) && !is_hidden {
                return Some(misread(way));
            }
            let tree = self.try_compare(&Query::by_fen(&parent, 2));
            let in_tree =
                tree.and_then(|it| it.surplus_below(mv).or((it.surplus() == 0).then_some(0)));
            let is_same_by_move = by_move.as_ref().is_some_and(|it| it.is_like(heard));
            if in_tree == Some(0)
                && heard.surplus() != 0
                && finding.mistakes.iter().all(|_| is_same_by_move)
            {
                let below = "One ply down a tree it counts these moves rightly";
                match by_move {
                    Some(_) if is_same_by_move => {
                        return Some((
                            Stage::Count,
                            format!(
                                "{below}, so the fault is in the loop at the root, which its divide has for itself."
                            ),
                        ));
                    }
                    None if !is_hidden => {
                        return Some((
                            Stage::Unknown,
                            format!(
                                "{below}, so the fault is in reading the FEN or in the loop at the root. Taking moves after the FEN would settle it."
                            ),
                        ));
                    }
                    _ => {}
                }
            }
            if is_same_by_move || in_tree == Some(heard.surplus()) {
                // Castling rights have come from a FEN on this way too.
                let so = if !position.castling_rooks().is_empty() {
                    ""
                } else {
                    ", so the FEN is not misread"
                };
                finding.evidence.push(format!("{way} it is just as wrong{so}."));
                break;
            }
        }
        None
    }

    pub(super) fn is_flawless(&mut self, query: &Query) -> bool {
        self.try_compare(query).is_some_and(|it| !it.differs())
    }

    /// Most engines test a move by making it. If it is badly taken back, later tests go wrong.
    fn by_leftover(
        &mut self,
        finding: &mut Finding,
        heard: &Comparison,
    ) -> Option<(Stage, String)> {
        // Any other extra move could itself be what spoils the board.
        let is_misjudged = |&mv: &Uci| {
            let rule = why_illegal(&heard.position, mv).map(|reason| reason.rule);
            matches!(rule, Some(Rule::Pin | Rule::Check | Rule::DoubleCheck | Rule::KingSafety))
        };
        let can_tell = heard.answer.moves.is_some() && finding.mistakes.is_empty();
        if !can_tell || !heard.differences.extra.iter().all(is_misjudged) {
            return None;
        }
        let change = self.change_by_counting(&heard.query)?;
        finding.evidence.push(change);
        let hint = what_to_take_back(heard);
        Some((
            Stage::Unmake,
            format!(
                "Merely listing the moves changes its board, so a move that it tries is not taken back in full. {hint}"
            ),
        ))
    }

    /// If only the king moves, or else only what would answer one check, it thinks it is in check.
    fn believed_check(&mut self, heard: &Comparison) -> Option<String> {
        let (position, us) = (&heard.position, heard.position.side_to_move());
        let is_frozen = |it: &Comparison, pawn| {
            it.answer.moves.is_some() && it.listed.iter().all(|mv| mv.from() != pawn)
        };
        if heard.answer.moves.is_none()
            || heard.differences.missing.iter().all(|mv| mv.piece() == PieceKind::King)
        {
            return None;
        }
        let only_king = heard.listed.iter().all(|mv| mv.piece() == PieceKind::King);
        if position.is_check() {
            // It may merely lack the moves of these pieces, so they are tried with no check.
            let calm = heard.query.edited(|setup| {
                position.checkers().into_iter().for_each(|it| setup.set(it, None))
            })?;
            let has_both = heard
                .differences
                .missing
                .iter()
                .all(|mv| mv.promotion().is_none() && mv.piece() != PieceKind::Pawn);
            return (only_king && has_both && self.is_flawless(&calm)).then(|| {
                "Only king moves come back, as if your engine thought that this is a double check.".to_owned()
            });
        }
        // A pawn that has no part in it must lose its moves too, though pawns do move at the start.
        let king = position.king(us);
        let spare = Bitboard::from(Rank::Third.relative_to(us))
            - position.occupied()
            - attacks::queen(king, Bitboard::EMPTY);
        let with_pawn = spare.into_iter().find_map(|square| {
            let query =
                heard.query.edited(|setup| setup.set(square, Some(PieceKind::Pawn.of(us))))?;
            query
                .position
                .legal_moves()
                .iter()
                .any(|mv| mv.from() == square)
                .then_some((query, square))
        })?;
        self.try_compare(&with_pawn.0)
            .filter(|it| is_frozen(it, with_pawn.1) && !it.listed.is_empty())?;
        self.try_compare(&Query::by_fen(&Position::start(), 1))
            .filter(|it| it.listed.len() > 15)?;
        let enemies = position.by_color(!us) - position.king(!us);
        let by = if enemies.len() == 1 {
            format!(", from {}", the(position, enemies))
        } else {
            String::new()
        };
        let sign = if only_king {
            "Only king moves come back"
        } else {
            "Only answers to a check come back"
        };
        Some(format!("{sign}: your engine thinks that it is in check{by}, and it is not."))
    }
}
