//! What perft cannot see: the FEN and the hash key that an engine shows for its position.
//!
//! Each engine prints them in its own way, so what it shows is held only against what it shows for
//! the same position when that is set up directly.

use super::descent::Descent;
use super::explain::name;
use super::plan::{FULL, LOPSIDED, position};
use super::{Debugger, Finding, Query};
use crate::chess::{Bitboard, Color, PieceKind, Position, Square};
use crate::mistakes::Stage;
use crate::text::output::Shown;

impl Debugger<'_> {
    /// The first fault that shows along these games, or between positions that differ in one fact.
    pub(super) fn check_shown(&mut self, games: &[Query]) -> Option<Finding> {
        let plain = Query::by_fen(&position(LOPSIDED), 1);
        let first = self.source.show(Some(&plain))?;
        let moved = self.source.show(Some(&Query::of_line(&plain.position, "d2d4", 1)))?;
        let other = self.source.show(Some(&Query::by_fen(&position(FULL), 1)))?;
        // A number that never changes is no key, and nor is one that changes by itself.
        let has_key = (moved.key != first.key || other.key != first.key)
            && self.source.show(Some(&plain))?.key == first.key;
        let prefixes = games
            .iter()
            .flat_map(|game| (1..=game.moves.len()).map(|it| game.prefix(it).at_depth(1)));
        let mut checked = prefixes;
        let found = checked.find_map(|query| self.check_game(&query, has_key));
        found.or_else(|| {
            has_key.then(|| self.check_facts().or_else(|| self.check_unmake())).flatten()
        })
    }

    fn check_game(&mut self, query: &Query, has_key: bool) -> Option<Finding> {
        // The comparison has castling as the engine takes it. Wrong counts are judged elsewhere.
        let heard = self.try_compare(query).filter(|it| !it.is_miscounted())?;
        let target = query.target();
        let by_moves = self.source.show(Some(&heard.query))?;
        // An engine need not note an en-passant square unless the capture is legal.
        let can_take = target.legal_moves().iter().any(|mv| mv.is_en_passant());
        let mut setup = target.to_setup();
        setup.en_passant = setup.en_passant.filter(|_| can_take);
        let by_fen = [target.clone(), setup.validate().ok()?]
            .map(|it| self.source.show(Some(&Query::by_fen(&it, 1))));
        let by_fen = [by_fen[0].clone()?, by_fen[1].clone()?];
        let skipped = target.en_passant().map(|it| it.to_string());
        let is_same_fen = |it: &Shown| match (&it.fen, &by_moves.fen) {
            (Some(a), Some(b)) => {
                a[..3] == b[..3] && (a[3] == b[3] || (!can_take && Some(&b[3]) == skipped.as_ref()))
            }
            _ => true,
        };
        let is_read_rightly = by_fen[0]
            .fen
            .as_ref()
            .is_none_or(|fen| target.to_string().starts_with(&fen[..2].join(" ")));
        let is_fen_wrong = is_read_rightly && !by_fen.iter().any(is_same_fen);
        // A FEN reader may drop a useless en-passant square that make keeps, and that does no harm.
        let is_key_wrong = has_key
            && by_fen.iter().all(|it| it.key != by_moves.key)
            && (can_take || skipped.is_none());
        if !(is_fen_wrong || is_key_wrong) || self.source.show(Some(&heard.query))? != by_moves {
            return None;
        }
        // Only a wrong count can be followed into a tree, which tells making a move from reading it.
        for depth in (2..=3).filter(|_| is_fen_wrong) {
            if let Some(deeper) = self.failing(&query.at_depth(depth))
                && self.is_right(&Query::by_fen(&target, depth))
            {
                let descent = self.descend(deeper);
                return self.investigate(descent);
            }
        }
        let last = query.moves.len() - 1;
        let (mv, before) = (query.moves[last], query.prefix(last).target());
        let mut finding = Finding { culprit: Some(mv), ..Finding::new(Descent::at(heard)) };
        let text = name(&before, mv);
        if is_fen_wrong {
            let (shown, wanted) = (by_moves.fen?.join(" "), by_fen[0].fen.clone()?.join(" "));
            finding.conclude(Stage::Unknown, format!("After {text} your engine shows its position as {shown}. Given the right FEN, it shows {wanted}."));
            finding.explanation.push(
                format!("So {text} is not made or read in full. Printing the FEN right after make would settle which."),
            );
        } else {
            let (shown, wanted) = (by_moves.key?, by_fen[0].key.clone()?);
            finding.conclude(Stage::Key, format!("After {text} the key is {shown}, but the same position has {wanted} when it is given as a FEN."));
            finding.explanation.push(format!(
                "Whether it is updated or made afresh, the key must follow {}.",
                changes(&before, &target)
            ));
        }
        finding.evidence.push("It shows the same when it is asked again.".to_owned());
        Some(finding)
    }

    /// Positions that differ in one fact must have different keys.
    fn check_facts(&mut self) -> Option<Finding> {
        let full = Query::by_fen(&position(FULL), 1);
        let base = full.edited(|setup| setup.en_passant = None)?;
        let mut pairs = vec![
            (
                "the side to move".to_owned(),
                base.clone(),
                base.edited(|it| it.side_to_move = Color::Black)?,
            ),
            ("the en-passant square".to_owned(), full.clone(), base.clone()),
        ];
        for rook in base.position.castling_rooks() {
            let fact = format!("the right to castle with the rook on {rook}");
            pairs.push((
                fact,
                base.clone(),
                base.edited(|it| it.castling_rooks -= Bitboard::from(rook))?,
            ));
        }
        for &kind in &PieceKind::ALL[..5] {
            let with = |color| base.edited(|it| it.set(Square::G4, Some(kind.of(color))));
            pairs.push((
                format!("the colour of the {kind} on g4"),
                with(Color::White)?,
                with(Color::Black)?,
            ));
        }
        pairs.into_iter().find_map(|(fact, one, other)| {
            let shown = [&one, &other].map(|query| self.source.show(Some(query)));
            let key = shown[0]
                .clone()?
                .key
                .filter(|key| shown[1].as_ref().is_some_and(|it| it.key.as_ref() == Some(key)))?;
            // If it has not read the difference, the key is not to blame.
            self.try_compare(&other.at_depth(2)).filter(|it| !it.differs())?;
            self.try_compare(&one.at_depth(2)).filter(|it| !it.differs())?;
            let mut finding = Finding::new(Descent::at(self.try_compare(&one)?));
            finding.conclude(
                Stage::Key,
                format!(
                    "The key leaves out {fact}: it is {key} both here and for {}.",
                    other.position
                ),
            );
            finding
                .explanation
                .push("A hash table would take the two positions for one.".to_owned());
            finding
                .evidence
                .push("It counts both rightly, so it has read the difference.".to_owned());
            Some(finding)
        })
    }

    /// A count must leave the key as it was.
    fn check_unmake(&mut self) -> Option<Finding> {
        let heard = self.try_compare(&Query::by_fen(&position(FULL), 2))?;
        let before = self.source.show(Some(&heard.query))?;
        self.source.count_again(2).filter(|again| *again == heard.answer)?;
        let after =
            self.source.show(None).filter(|it| it.fen == before.fen && it.key != before.key)?;
        self.source.count_again(2).filter(|again| *again == heard.answer)?;
        let mut finding = Finding::new(Descent::at(heard));
        finding.conclude(
            Stage::Key,
            format!(
                "The key is {} before a count and {} after it, so unmake does not restore it.",
                before.key?, after.key?
            ),
        );
        finding.evidence.push("The position itself is as it was.".to_owned());
        Some(finding)
    }
}

/// What a move changes, in words.
fn changes(before: &Position, after: &Position) -> String {
    let squares: Vec<_> =
        before.changed_squares(after).into_iter().map(|it| it.to_string()).collect();
    let rights = if before.castling_rooks() == after.castling_rooks() {
        ""
    } else {
        ", the castling rights"
    };
    let en_passant = match (before.en_passant(), after.en_passant()) {
        (None, None) => "",
        (None, Some(_)) => ", the new en-passant square",
        (Some(_), _) => ", the old en-passant square",
    };
    format!("the pieces on {}{rights}{en_passant} and the side to move", squares.join(", "))
}
