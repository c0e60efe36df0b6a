//! The words for a hash key that is wrong.

use super::step_name;
use crate::debug::either;
use crate::trace::fault::{KeyFlaw, Role, Step};
use crate::trace::finding::Finding;

impl Role {
    /// What the key does wrong.
    fn omission(self) -> &'static str {
        match self {
            Role::Side => "leaves out the term for the side to move",
            Role::Rights => "does not follow the castling rights",
            Role::OldEnPassant => "keeps the term of the old en-passant square",
            Role::NewEnPassant => "leaves out the term of the new en-passant square",
            Role::Victim => "keeps the term of the captured piece",
            Role::CastlingRook => "does not move the term of the rook",
            Role::Promoted => "leaves out the term of the new piece, or uses that of a pawn",
            Role::From => "keeps the term of the piece on the square that it leaves",
            Role::To => "leaves out the term of the piece on its new square",
        }
    }
}

impl Finding {
    pub(super) fn wrong_key(&self, key: u64, flaw: &KeyFlaw) -> Vec<String> {
        let when = match self.route().last() {
            (_, Step::Root) => "At this root".to_owned(),
            last => format!("After {}", step_name(last)),
        };
        let (what, why): (_, &str) = match flaw {
            KeyFlaw::Update { roles, .. } if roles.is_empty() => (
                format!("{when} the key is wrong."),
                "The change that it makes to the key does not fit those of other moves, so a wrong \
                 term is used.",
            ),
            KeyFlaw::Update { roles, steps, .. } => {
                let omission = either(roles.iter().map(|it| it.omission().to_owned()));
                (
                    format!("{when} the key is wrong."),
                    &format!("In {steps}, your engine {omission}."),
                )
            }
            KeyFlaw::NotRestored(_, was) => {
                let culprit =
                    self.fault().culprit().map_or("a move that has no line".to_owned(), step_name);
                (
                    format!(
                        "After taking back {culprit} the key is {key:016x}, but it was {was:016x} \
                         before."
                    ),
                    "So unmake does not restore it, or make and unmake change it by different terms.",
                )
            }
            KeyFlaw::Differs(other, line) => (
                format!(
                    "{when} the key is {key:016x}, but on line {line} the same position had \
                     {other:016x}."
                ),
                "So some move on the way to one of them changes the key wrongly, or the key has a \
                 move counter in it.",
            ),
            KeyFlaw::Collides(other, line, role) => (
                format!("This position has the same key as {other} on line {line}."),
                match role {
                    Some(Role::Side) => "So the key leaves out the side to move.",
                    Some(Role::Rights) => {
                        "So the key leaves out a castling right, or does not follow it."
                    }
                    Some(_) => "So the key leaves out the en-passant square.",
                    None => {
                        "So the key lacks a term for one of the marked pieces, or two terms are \
                         equal."
                    }
                },
            ),
        };
        vec![what, why.to_owned()]
    }
}
