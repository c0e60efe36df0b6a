//! Which moves are wrong, when the engine prints only how many it has.

use super::case::Case;
use crate::chess::castling::Castling;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Rank, Square, attacks};
use crate::debug::fact::Fact;
use crate::debug::{Comparison, Debugger, Differences, Symptom};
use crate::mailbox::{Board, Laws};
use crate::reasons::{Rule, why_illegal, why_legal};
use std::collections::{BTreeMap, BTreeSet};

impl Case<'_, '_> {
    /// Takes these for the wrong moves. They are known only for the small board.
    pub fn infer(&mut self, symptom: Symptom) -> Option<Comparison> {
        (self.finding.found, self.finding.shown) = (symptom.clone(), symptom);
        self.finding.facts.retain(|it| !matches!(it, Fact::Inferred));
        self.learn(Fact::Inferred)
    }

    pub fn infer_moves(&mut self) -> Option<Comparison> {
        let small = self.finding.small.clone();
        if small.answer.moves.is_some() || self.is_person() {
            return None;
        }
        let survivor = self.survivors().first().copied();
        let by_model =
            survivor.and_then(|it| self.reenact(it)).filter(|it| it.route.moves.is_empty());
        let differences =
            by_model.map(|it| it.differences).or_else(|| self.debugger.wrong_moves(&small))?;
        self.infer(Symptom { route: small.query, differences })
    }

    /// A missing and an extra move leave the total right at depth 1, and wrong at depth 2.
    pub fn look_for_cancelling_moves(&mut self) -> Option<Comparison> {
        (self.finding.small.answer.moves.is_none() && !self.is_person()).then_some(())?;
        let list = self.debugger.try_compare(&self.query().at_depth(1))?;
        let differences = self.debugger.scan(&list)?;
        self.finding
            .facts
            .retain(|it| !matches!(it, Fact::RightAlone(_) | Fact::RightOnPlainBoard));
        self.infer(Symptom { route: list.query, differences });
        self.learn(Fact::Cancelling)
    }
}

impl Debugger<'_> {
    /// Those that account for the whole error of a total at depth 1.
    fn wrong_moves(&mut self, last: &Comparison) -> Option<Differences> {
        let error = last.error();
        let is_refused = |&mv: &Move| {
            error < 0
                && self.try_compare(&last.query.then(mv, 1)).is_some_and(|it| self.is_refused(&it))
        };
        let missing: Vec<_> = last.position.legal_moves().into_iter().filter(is_refused).collect();
        if missing.len() as i128 == -error {
            return Some(Differences { missing, ..Differences::default() });
        }
        // If one rule covers as many moves as are wrong, blocking them must put the count right.
        let mut groups: Vec<_> = by_rule(&last.position, error < 0).into_values().collect();
        groups.retain(|it| {
            it.len() as u128 == error.unsigned_abs() && self.is_cured_without(last, it)
        });
        match &groups[..] {
            [group] => Some(Differences::of(&last.position, group)),
            _ => self
                .scan(last)
                .filter(|it| it.extra.len() as i128 - it.missing.len() as i128 == error),
        }
    }

    /// Whether the count is right once these moves are out of the question.
    fn is_cured_without(&mut self, last: &Comparison, moves: &[Uci]) -> bool {
        let position = &last.position;
        let without = last.query.edited(|setup| {
            for &Uci { from, to, .. } in moves {
                match position.kind_at(from) {
                    PieceKind::King if !attacks::king(from).contains(to) => {
                        setup.castling_rooks = Bitboard::EMPTY
                    }
                    PieceKind::King => setup.set(to, Some(blocker(to).of(setup.side_to_move))),
                    PieceKind::Pawn if position.en_passant() == Some(to) => setup.en_passant = None,
                    _ => setup.set(from, None),
                }
            }
        });
        // A pinned piece cannot be taken off if that leaves a position which no game reaches.
        without.is_some_and(|query| self.is_right(&query))
    }

    /// Puts a piece of the mover's on each empty square in turn. Where that takes away a move which
    /// the engine lacks, its error rises, and where it takes away an extra one, it falls. This
    /// finds a missing and an extra move that cancel, as from one wrong offset of the knight.
    fn scan(&mut self, last: &Comparison) -> Option<Differences> {
        let (position, us) = (&last.position, last.position.side_to_move());
        let others = position.by_color(us) - position.king(us);
        // A blocker would also stop checks and pins, and with two pieces either could be the mover.
        if others.has_several() || position.occupied().len() > 3 || position.is_check() {
            return None;
        }
        let from = others.first().unwrap_or(position.king(us));
        let mut rises = [0; 64];
        for square in !position.occupied() {
            let blocked =
                last.query.edited(|setup| setup.set(square, Some(blocker(square).of(us))));
            // The blocker's own moves are no part of the question.
            let control = blocked.as_ref().and_then(|it| {
                it.edited(|setup| {
                    others.into_iter().for_each(|square| setup.set(square, None));
                })
            });
            let Some(blocked) = blocked else { continue };
            let rise = self.try_compare(&blocked)?.error() - last.error();
            if rise != 0 && (others.is_empty() || control.is_some_and(|it| self.is_right(&it))) {
                rises[square.index()] = rise;
            }
        }
        // A blocker hides the squares behind it from a slider.
        let own_rise = |to: Square| {
            let is_next = |it: &Square| {
                attacks::between(from, *it).contains(to)
                    && !matches!(position.kind_at(from), PieceKind::King | PieceKind::Knight)
            };
            let next = attacks::king(to).into_iter().find(is_next);
            rises[to.index()] - next.map_or(0, |it| rises[it.index()])
        };
        let changed = Square::ALL.into_iter().filter(|&to| own_rise(to) != 0);
        let moves: Vec<Uci> = changed.map(|to| Uci { from, to, promotion: None }).collect();
        let is_consistent =
            |mv: &Uci| own_rise(mv.to) == if mv.find(position).is_some() { 1 } else { -1 };
        (!moves.is_empty() && moves.iter().all(is_consistent))
            .then(|| Differences::of(position, &moves))
    }
}

/// A pawn has the fewest moves of its own, but may not stand on the first rank or promote.
fn blocker(square: Square) -> PieceKind {
    let is_inner = (Rank::Third.index()..=Rank::Sixth.index()).contains(&square.rank().index());
    if is_inner { PieceKind::Pawn } else { PieceKind::Bishop }
}

/// The legal moves by the rule that allows them, or the pseudo-legal ones by the rule that forbids.
pub fn by_rule(position: &Position, are_legal: bool) -> BTreeMap<Rule, Vec<Uci>> {
    let mut groups: BTreeMap<Rule, Vec<Uci>> = BTreeMap::new();
    if are_legal {
        for mv in position.legal_moves() {
            // Plain moves are on every board, so their number fitting would be mere chance.
            let rule = why_legal(position, mv).rule;
            if !matches!(rule, Rule::Movement | Rule::KingSafety | Rule::PawnPush) {
                groups.entry(rule).or_default().push(mv.into());
            }
        }
    } else {
        let tried = Board::from(position)
            .pseudo_legal_moves(&Laws)
            .into_iter()
            .map(|mv| mv.to_uci(position.variant()));
        let king = position.king(position.side_to_move());
        let castling = (position.castling_rooks() & king.rank())
            .into_iter()
            .map(|rook| Uci::from(Move::castle(Castling::new(king, rook), position.variant())));
        for text in tried.chain(castling).collect::<BTreeSet<_>>() {
            if let Some(reason) = why_illegal(position, text) {
                groups.entry(reason.rule).or_default().push(text);
            }
        }
    }
    groups
}
