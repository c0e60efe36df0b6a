//! What perft cannot see: the FEN, the halfmove clock and the hash key that an engine shows.
//!
//! Each engine prints them in its own way, so what it shows is held only against what it shows for
//! the same position when that is set up directly.

use crate::chess::{Bitboard, Color, PieceKind, Position, Square};
use crate::debug::descent::Descent;
use crate::debug::fact::{Fact, Term};
use crate::debug::plan::{FULL, LOPSIDED, position};
use crate::debug::{Comparison, Debugger, Finding, Query, Unchecked};
use crate::text::output::Shown;

/// A clock that neither a reset nor a constant gives.
const CLOCK: u32 = 7;

impl Debugger<'_> {
    /// The first fault of each kind that shows along these games or between positions that differ
    /// in one term, and what the engine shows at all.
    pub(in crate::debug) fn check_shown(
        &mut self,
        games: &[Query],
    ) -> (Vec<Finding>, Vec<Unchecked>) {
        let shows = self.what_it_shows().unwrap_or_default();
        let mut findings: Vec<Finding> = Vec::new();
        let games = games.iter().filter(|_| !shows.is_empty());
        let ticking = games.map(|it| {
            Some(it)
                .filter(|it| it.position != Position::start())
                .and_then(|it| {
                    it.edited(|it| it.halfmove_clock = CLOCK * u32::from(it.en_passant.is_none()))
                })
                .unwrap_or(it.clone())
        });
        for query in ticking
            .flat_map(|game| (1..=game.moves.len()).map(move |it| game.prefix(it).at_depth(1)))
        {
            let is_new = |new: &Finding| findings.iter().all(|it| it.parts() != new.parts());
            findings.extend(self.check_game(&query, &shows).filter(is_new));
        }
        if shows.contains(&Unchecked::Key) && findings.is_empty() {
            findings.extend(self.check_terms().or_else(|| self.check_unmake()));
        }
        (findings, shows)
    }

    fn what_it_shows(&mut self) -> Option<Vec<Unchecked>> {
        let plain = Query::by_fen(&position(LOPSIDED), 1).edited(|it| it.halfmove_clock = CLOCK)?;
        let first = self.source.show(Some(&plain))?;
        let other = self.source.show(Some(&Query::by_fen(&position(FULL), 1)))?;
        let moved = self.source.show(Some(&Query::of_line(&plain.position, "d2d4", 1)))?;
        // A number that never changes is no key, and nor is one that changes by itself.
        let has_key = (moved.key != first.key || other.key != first.key)
            && self.source.show(Some(&plain))?.key == first.key;
        let takes_moves = self.abilities.takes_games;
        let all = [
            (first.fen.is_some() && takes_moves, Unchecked::Fen),
            (first.counters.is_some_and(|it| it.0 == CLOCK) && takes_moves, Unchecked::Counters),
            (has_key, Unchecked::Key),
        ];
        Some(all.into_iter().filter(|it| it.0).map(|it| it.1).collect())
    }

    fn check_game(&mut self, query: &Query, shows: &[Unchecked]) -> Option<Finding> {
        // The comparison has castling as the engine takes it. Wrong counts are judged elsewhere.
        let counted = self.try_compare(query).filter(|it| !it.is_miscounted())?;
        let (target, shown) = (query.target(), self.source.show(Some(&counted.query))?);
        // An engine need not note an en-passant square unless the capture is legal.
        let without = target.with_legal_en_passant();
        let mut direct = |it: &Position| self.source.show(Some(&Query::by_fen(it, 1)));
        let direct = [direct(&target)?, direct(&without)?];
        let idle =
            target.en_passant().filter(|_| without.en_passant().is_none()).map(|it| it.to_string());
        let is_same_fen = |it: &Shown| match (&it.fen, &shown.fen) {
            (Some(a), Some(b)) => {
                a[..3] == b[..3] && (a[3] == b[3] || Some(&b[3]) == idle.as_ref())
            }
            _ => true,
        };
        let is_read = direct[0]
            .fen
            .as_ref()
            .is_none_or(|fen| target.to_string().starts_with(&fen[..2].join(" ")));
        let clock = shown.counters.map(|it| it.0).filter(|_| shows.contains(&Unchecked::Counters));
        let fact = if is_read && !direct.iter().any(is_same_fen) {
            Fact::ShowsFen(shown.fen.as_ref()?.join(" "), direct[0].fen.as_ref()?.join(" "))
        // A FEN reader may drop an idle en-passant square that make keeps, and that does no harm.
        } else if shows.contains(&Unchecked::Key) && idle.is_none() && direct[0].key != shown.key {
            Fact::ShowsKey(shown.key.clone()?, direct[0].key.clone()?)
        } else {
            Fact::ShowsClock(clock.filter(|&it| it != target.halfmove_clock())?)
        };
        self.source.show(Some(&counted.query)).filter(|again| *again == shown)?;
        let last = query.moves.len() - 1;
        let culprit = Some((query.prefix(last).target(), query.moves[last]));
        Some(Finding { culprit, ..finding(counted, fact) })
    }

    /// Positions that differ in one term must have different keys.
    fn check_terms(&mut self) -> Option<Finding> {
        let full = Query::by_fen(&position(FULL), 1);
        let base = full.edited(|setup| setup.en_passant = None)?;
        let mut pairs = vec![
            (Term::Side, base.clone(), base.edited(|it| it.side_to_move = Color::Black)?),
            (Term::EnPassant, full, base.clone()),
        ];
        for rook in base.position.castling_rooks() {
            pairs.push((
                Term::Right(rook),
                base.clone(),
                base.edited(|it| it.castling_rooks -= Bitboard::from(rook))?,
            ));
        }
        for &kind in &PieceKind::ALL[..5] {
            let with = |color| base.edited(|it| it.set(Square::G4, Some(kind.of(color))));
            pairs.push((Term::Colour(Square::G4), with(Color::White)?, with(Color::Black)?));
        }
        pairs.into_iter().find_map(|(term, one, other)| {
            let [a, b] = [&one, &other].map(|query| self.source.show(Some(query))?.key);
            // If it has not read the difference, the key is not to blame.
            (a? == b? && [&one, &other].iter().all(|it| self.is_right(&it.at_depth(2))))
                .then_some(())?;
            Some(finding(self.try_compare(&one)?, Fact::SameKey(other, term)))
        })
    }

    /// A count must leave the key as it was.
    fn check_unmake(&mut self) -> Option<Finding> {
        let counted = self.try_compare(&Query::by_fen(&position(FULL), 2))?;
        let before = self.source.show(Some(&counted.query))?;
        self.source.count_again(2).filter(|again| *again == counted.answer)?;
        let after =
            self.source.show(None).filter(|it| it.fen == before.fen && it.key != before.key)?;
        self.source.count_again(2).filter(|again| *again == counted.answer)?;
        Some(finding(counted, Fact::KeyDrifts(before.key?, after.key?)))
    }
}

fn finding(counted: Comparison, fact: Fact) -> Finding {
    Finding { facts: vec![fact], ..Finding::new(Descent::at(counted.clone()), counted) }
}
