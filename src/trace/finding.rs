//! A group of like faults, with the part of the engine that they lie in.

use super::fault::{Action, Fault, Field, Flaw, KeyFlaw, Route};
use super::groups::{Class, Group};
use super::line::List;
use super::snapshot::{Placement, Snapshot};
use crate::chess::{Bitboard, Position};
use crate::debug::{Differences, MoveKind, Part, Parts, Query, describe};
use crate::mailbox::Board;
use crate::mistakes::{Belief, Bug, Limit, Mistakes, Stage};
use crate::perft::perft;
use crate::reasons::Rule;
use crate::text::{Check, epd_line};

/// What an engine has answered when it was asked about a wrong list again.
pub enum Recount {
    RightByFen,
    WrongByFen,
    RightByRoute(Query),
    WrongByRoute(Query),
    /// It has a wrong move after these moves, and not for the FEN that they lead to.
    TwoAnswers(Query),
}

pub struct Finding {
    pub(super) group: Group,
    pub(super) parts: Parts,
    pub mistakes: Vec<Bug>,
    /// What holds each time, though it does not for all that went right.
    pub(super) limits: Vec<Limit>,
    pub(super) recounts: Vec<Recount>,
    /// Whether it is about a list, which the moves before it may have spoilt.
    pub(super) lacks_root: bool,
}

impl Finding {
    pub(super) fn new(group: Group) -> Finding {
        let (mistakes, limits, recounts) = Default::default();
        Finding { parts: group.parts, group, mistakes, limits, recounts, lacks_root: false }
    }

    /// The fault that is shown.
    pub(super) fn fault(&self) -> &Fault {
        self.group.first()
    }

    pub(super) fn is_in(&self, part: Part) -> bool {
        self.parts == Parts::only(&[part])
    }

    /// Whether it shows only in the pieces after an en-passant capture.
    pub(super) fn is_about_en_passant(&self) -> bool {
        let is_capture = |it: &Fault| it.route.last().1.mv().is_some_and(|mv| mv.is_en_passant());
        let is_made = |it: &Fault| match it.flaw {
            Flaw::Board { action, damage, .. } => {
                action == Action::Make && damage.field == Field::Pieces
            }
            _ => false,
        };
        self.group.samples.iter().all(|it| is_made(it) && is_capture(it))
    }

    pub fn parts(&self) -> Parts {
        self.parts
    }

    pub fn stages(&self) -> Vec<Stage> {
        self.parts.stages()
    }

    pub fn line(&self) -> u64 {
        self.fault().line
    }

    pub fn times(&self) -> u64 {
        self.group.times
    }

    pub fn route(&self) -> &Route {
        &self.fault().route
    }

    /// The wrong moves, if it is about a list.
    pub fn differences(&self) -> Differences {
        match &self.fault().flaw {
            Flaw::Moves { differences, .. } => differences.clone(),
            Flaw::NoMoves { .. } => Differences {
                missing: self.route().target().legal_moves().to_vec(),
                ..Differences::default()
            },
            _ => Differences::default(),
        }
    }

    /// The engine's position, if that is wrong.
    pub fn shown(&self) -> Option<Snapshot> {
        if let Flaw::Board { shown, .. } = self.fault().flaw { Some(shown) } else { None }
    }

    /// The board to show beside the right one, with its title and the squares to point out.
    pub fn other_board(&self) -> Option<(String, Placement, Bitboard)> {
        match &self.fault().flaw {
            Flaw::Board { shown, damage, .. } => {
                let skipped = [shown.en_passant, self.route().target().en_passant()];
                let is_skipped = damage.field.is_en_passant();
                let skipped: Bitboard =
                    skipped.into_iter().flatten().filter(|_| is_skipped).collect();
                Some(("your engine".to_owned(), shown.placement, damage.extent() | skipped))
            }
            Flaw::Key(_, KeyFlaw::Collides(other, line, None)) => {
                let changed = other.changed_squares(&self.route().target());
                Some((format!("line {line}"), Placement::of(other), changed))
            }
            _ => None,
        }
    }

    /// What the engine's position has that the right one has not.
    pub(super) fn beliefs(&self) -> Vec<Belief> {
        let Flaw::Board { shown, damage, .. } = self.fault().flaw else { return Vec::new() };
        let right = self.route().target();
        let pieces =
            damage.squares.into_iter().map(|on| Belief::Holds(on, shown.placement.piece_at(on)));
        let side = (shown.side_to_move != right.side_to_move())
            .then_some(Belief::ToMove(shown.side_to_move));
        let rights = damage
            .rights
            .into_iter()
            .map(|it| Belief::Right(it, !right.castling_rooks().contains(it)));
        let is_en_passant = damage.field.is_en_passant();
        pieces
            .chain(side)
            .chain(rights)
            .chain(is_en_passant.then_some(Belief::EnPassant(shown.en_passant)))
            .collect()
    }

    /// The rule that is broken, if the wrong board or the wrong moves show one.
    pub fn rule(&self) -> Option<Rule> {
        match (self.group.class, &self.fault().flaw) {
            (Class::Moves { list: List::Legal | List::Accepted, .. }, _) => {
                describe(&self.route().target(), &self.differences()).1
            }
            (Class::Board { field, kind, .. }, Flaw::Board { action: Action::Make, .. }) => {
                match (field, kind) {
                    (Field::ExtraRight | Field::MissingRight, _) => Some(Rule::CastlingRights),
                    (
                        Field::ExtraEnPassant | Field::MissingEnPassant | Field::OtherEnPassant,
                        _,
                    ) => Some(Rule::EnPassant),
                    (_, Some(MoveKind::Castling)) => Some(Rule::CastlingRook),
                    (_, Some(MoveKind::Promotion)) => Some(Rule::Promotion),
                    (_, Some(MoveKind::EnPassant)) => Some(Rule::EnPassantCapture),
                    _ => None,
                }
                .filter(|_| self.is_in(Part::Make))
            }
            _ => None,
        }
    }

    /// A line of a suite whose last count the fault changes, if a small one does.
    pub fn suite_line(&self) -> Option<String> {
        let line = |position: &Position, depth: u32| {
            let checks = (1..=depth).map(|depth| Check { depth, nodes: perft(position, depth) });
            epd_line(position, &checks.collect::<Vec<_>>())
        };
        let (route, right) = (self.route(), self.route().target());
        match &self.fault().flaw {
            Flaw::Moves { list: List::Legal, whole, differences, .. } => {
                let Differences { missing, extra, duplicated } =
                    whole.as_ref().unwrap_or(differences);
                let is_by_fen = self.parts.has_any(&[Part::Generator, Part::FenReader]);
                let is_seen = missing.len() != extra.len() + duplicated.len();
                (is_seen && is_by_fen).then(|| line(&right, 1))
            }
            &Flaw::Total { depth, .. } => Some(line(&right, depth)),
            Flaw::Board { action, .. } if self.is_in(Part::Make) || self.is_in(Part::FenReader) => {
                let mut board = Board::from(&right);
                self.beliefs().iter().for_each(|belief| belief.apply(&mut board));
                let is_wrong = |&depth: &u32| {
                    Mistakes::NONE.count(&board, depth) != perft(&right, depth) as i128
                };
                let (depth, (before, step)) = ((1..=2).find(is_wrong)?, route.last());
                match action {
                    Action::Make => step.mv().map(|_| line(&before, depth + 1)),
                    _ => Some(line(&right, depth)),
                }
            }
            _ => None,
        }
    }
}
