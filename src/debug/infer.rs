//! Which moves are wrong, when the engine prints only how many it has.

use super::{Comparison, Debugger, Differences, Query};
use crate::chess::castling::Castling;
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Rank, Square, attacks};
use crate::mailbox::{Board, Laws};
use crate::reasons::{Rule, why_illegal, why_legal};
use std::collections::{BTreeMap, BTreeSet};

impl Debugger<'_> {
    /// `last` is at depth 1. The result is empty unless it accounts for the whole difference.
    pub(super) fn infer(&mut self, last: &Comparison) -> Differences {
        let surplus = last.surplus();
        if surplus < 0 && !self.abilities.is_person {
            let mut missing = last.position.legal_moves().to_vec();
            missing.retain(|&mv| self.refuses(&last.query, mv));
            if missing.len() as i128 == -surplus {
                return Differences { missing, ..Differences::default() };
            }
        }
        if self.abilities.is_person || !last.query.moves.is_empty() {
            return Differences::default();
        }
        // If one rule covers as many moves as are wrong, blocking them must put the count right.
        let mut groups: Vec<_> = by_rule(&last.position, surplus < 0).into_values().collect();
        groups.retain(|group| {
            group.len() as u128 == surplus.unsigned_abs() && self.is_cured_without(last, group)
        });
        match &groups[..] {
            [group] => differences(&last.position, group),
            _ => self
                .scan(last)
                .filter(|it| it.extra.len() as i128 - it.missing.len() as i128 == surplus)
                .unwrap_or_default(),
        }
    }

    fn refuses(&mut self, parent: &Query, mv: Move) -> bool {
        self.try_compare(&parent.then(mv, 1)).is_some_and(|child| self.was_refused(parent, &child))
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
    /// the engine lacks, its surplus rises, and where it takes away an extra one, it falls. This
    /// finds a missing and an extra move that cancel, as from one wrong offset of the knight.
    pub(super) fn scan(&mut self, last: &Comparison) -> Option<Differences> {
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
            let rise = self.try_compare(&blocked)?.surplus() - last.surplus();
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
            .then(|| differences(position, &moves))
    }
}

/// A pawn has the fewest moves of its own, but may not stand on the first rank or promote.
fn blocker(square: Square) -> PieceKind {
    let is_inner = (Rank::Third.index()..=Rank::Sixth.index()).contains(&square.rank().index());
    if is_inner { PieceKind::Pawn } else { PieceKind::Bishop }
}

/// Those of these moves that are legal are missing, and the rest are extra.
pub fn differences(position: &Position, wrong: &[Uci]) -> Differences {
    Differences {
        missing: wrong.iter().filter_map(|text| text.find(position)).collect(),
        extra: wrong.iter().copied().filter(|text| text.find(position).is_none()).collect(),
        duplicated: Vec::new(),
    }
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
