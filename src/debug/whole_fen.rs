//! Faults that take in a FEN as a whole. They make nonsense of every other sign, so they come first.

use super::beliefs::Misreading;
use super::descent::Descent;
use super::plan::{LOPSIDED, position};
use super::routes::for_the_other_side;
use super::{Comparison, Debugger, Differences, Finding, Query};
use crate::chess::{Bitboard, Position};
use crate::mistakes::Stage;
use crate::perft::perft;
use crate::reasons::Rule;

impl Debugger<'_> {
    pub(super) fn misread_fen(&mut self) -> Option<Finding> {
        if self.abilities.is_person {
            return None;
        }
        let white = Query::by_fen(&position(LOPSIDED), 2);
        let heard = [self.try_compare(&white)?, self.try_compare(&for_the_other_side(&white))?];
        let wrong = heard.iter().find(|it| it.is_miscounted())?;
        let misreading =
            Misreading::ALL.into_iter().find(|it| heard.iter().all(|heard| it.fits(heard)))?;
        let shallow = self.try_compare(&wrong.query.at_depth(1)).filter(Comparison::differs);
        if shallow.as_ref().is_some_and(|it| !misreading.fits(it)) {
            return None;
        }
        let mut finding = Finding::new(Descent::at(shallow.unwrap_or(wrong.clone())));
        finding.spoils_all = true;
        finding.conclude(Stage::Position, format!("Your engine {}.", misreading.words()));
        finding.evidence.push(
            "Its counts are right for that board, here and with the colours swapped.".to_owned(),
        );
        Some(finding)
    }

    /// An engine that refuses a FEN goes on with the position that it had, which in a new process
    /// is the start position.
    pub(super) fn refused_fen(&mut self, last: &Comparison) -> Option<Finding> {
        let start = Position::start();
        let is_from_start = |it: &Comparison| {
            let depth = it.query.depth;
            it.is_miscounted() && depth <= 4 && it.answer.total == perft(&start, depth) as i128
        };
        if self.abilities.is_person || !last.query.moves.is_empty() || !is_from_start(last) {
            return None;
        }
        let other_depth = if last.query.depth == 2 { 3 } else { 2 };
        self.try_compare(&last.query.at_depth(other_depth)).filter(is_from_start)?;
        let mut finding = Finding::new(Descent::at(last.clone()));
        finding.differences = Differences::default();
        finding.conclude(
            Stage::Position,
            "Your engine does not take this FEN, and counts from the start position.",
        );
        finding
            .evidence
            .push("Its counts at two depths are those of the start position.".to_owned());
        let without = [
            (Rule::EnPassant, "en-passant square", last.query.edited(|it| it.en_passant = None)),
            (
                Rule::CastlingRights,
                "castling rights",
                last.query.edited(|it| it.castling_rooks = Bitboard::EMPTY),
            ),
        ];
        let mut is_taken =
            |query: &Query| self.try_compare(query).is_some_and(|it| !is_from_start(&it));
        match without.into_iter().find(|it| it.2.as_ref().is_some_and(&mut is_taken)) {
            Some((rule, field, _)) => {
                finding.rule = Some(rule);
                finding.explanation.push(format!("Without the {field} it does take it."));
            }
            None => finding.spoils_all = true,
        }
        Some(finding)
    }
}
