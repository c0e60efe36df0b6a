//! A finding in words.

use super::fault::{Action, Damage, Field, Flaw, KeyFlaw, Role, Step};
use super::finding::{Finding, Recount};
use super::groups::Class;
use super::line::List;
use super::snapshot::{Placement, Snapshot};
use crate::chess::text::Uci;
use crate::chess::{Color, Position, Rank};
use crate::debug::{Differences, Part, Wrong, describe, either, name};
use crate::mistakes::{Belief, Mistake, Reach};
use crate::reasons::the;
use crate::text::number::{grouped, plural};

/// So many wrong squares and rights are named.
const MAX_CLAUSES: usize = 3;

fn step_name((before, step): (Position, Step)) -> String {
    step.mv().map_or("the null move".to_owned(), |mv| name(&before, mv))
}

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
            Role::Promoted => "has the term of a pawn in place of the new piece",
            Role::From => "keeps the term of the piece on the square that it leaves",
            Role::To => "leaves out the term of the piece on its new square",
        }
    }
}

impl Finding {
    /// The verdict in one sentence. `number` tells it from others, like " (1 of 2)".
    pub fn headline(&self, number: &str) -> String {
        let three = if self.parts.has(Part::Loop) {
            "make, unmake or the perft loop"
        } else {
            "generation, make or unmake"
        };
        let place = self.parts.place().unwrap_or(three.to_owned());
        if self.fault().may_be_cut {
            return format!(
                "Found a fault in {place}{number} on line {}, unless the log is cut off.",
                self.line()
            );
        }
        let times = if self.times() > 1 {
            format!(" It shows {} times, first", grouped(self.times().into()))
        } else {
            " It shows".to_owned()
        };
        format!("Found a fault in {place}{number}.{times} on line {}.", self.line())
    }

    /// What is wrong, and where that puts the fault.
    pub fn explanation(&self) -> Vec<String> {
        let position = self.route().target();
        let mut sentences = match &self.fault().flaw {
            &Flaw::Board { action, damage, shown, counter } => {
                self.wrong_board(action, damage, &shown, counter)
            }
            Flaw::Moves { list, differences, whole, .. } => {
                self.wrong_moves(*list, differences, whole.as_ref())
            }
            Flaw::NoMoves { .. } => vec![
                format!(
                    "No move is made here, though there are {} and the depth is not reached.",
                    plural(position.count_moves(), "legal move")
                ),
                "Perft knows no draws. If this is a search, leave `depth=` out of the root."
                    .to_owned(),
            ],
            Flaw::CheckFlag => vec![self.wrong_flag(&position)],
            Flaw::NullMoveInCheck => vec![format!(
                "Your engine makes a null move here, though it is in check from {}.",
                the(&position, position.checkers())
            )],
            Flaw::Key(key, flaw) => self.wrong_key(*key, flaw),
            Flaw::TooDeep(depth) => vec![
                format!("The root has `depth={depth}`, but a move is made at ply {}.", depth + 1),
                "If this is a search, leave `depth=` out of the root.".to_owned(),
            ],
            Flaw::Total { depth, expected, actual } => vec![format!(
                "Every line of this tree is right, but at depth {depth} your engine counts {actual}, not {expected}."
            )],
        };
        let is_hidden = !self.parts.has(Part::Generator) && !self.recounts.is_empty();
        if is_hidden && self.is_in(Part::Loop) {
            sentences.extend(self.recounts.iter().map(Recount::sentence));
            sentences.push(
                "So the moves are there, and the loop below the root goes through them wrongly."
                    .to_owned(),
            );
        } else if is_hidden {
            sentences.extend(self.recounts.iter().map(Recount::sentence));
            sentences.push("So something that the FEN does not show is wrong, such as the king's square, a list of pieces or a bitboard.".to_owned());
        } else if self.parts.has(Part::Generator)
            && self.parts.has_any(&[Part::CheckFlag, Part::PartialList])
        {
            sentences.push("Your engine fails when it is asked for all the moves there, so those may be as wrong.".to_owned());
        } else if self.parts.has(Part::LastPly) {
            sentences.push(
                "To settle it, make the moves of the last ply too, and trace them.".to_owned(),
            );
        }
        if self.fault().may_be_cut {
            sentences.push("But the log ends here, so the rest may only be cut off. To settle it, end the log with a line that has the count, or with another tree.".to_owned());
        }
        sentences
    }

    fn wrong_board(
        &self,
        action: Action,
        damage: Damage,
        shown: &Snapshot,
        counter: Option<i64>,
    ) -> Vec<String> {
        let (right, last) = (self.route().target(), self.route().last());
        let culprit = self.fault().culprit().map(step_name).unwrap_or_default();
        let when = match action {
            Action::Read { .. } if self.parts.has(Part::MoveReader) => {
                "Given the moves of a game that lead here,".to_owned()
            }
            Action::Read { was_sent: true } => "Given this FEN,".to_owned(),
            Action::Read { was_sent: false } => "At this root".to_owned(),
            Action::Make | Action::Left(_) => format!("After {}", step_name(last.clone())),
            Action::Undo(Some(_)) => format!("After taking back {culprit}"),
            Action::List => "After generating the moves".to_owned(),
            Action::Undo(None) => "After trying a move that has no line,".to_owned(),
        };
        if let Some(counter) = counter {
            let (name, is, rule) = match damage.field {
                Field::Clock => (
                    "halfmove clock",
                    shown.halfmove_clock,
                    "A capture or a pawn's move sets it to 0, and any other move adds 1.",
                ),
                _ => (
                    "move number",
                    shown.fullmove_number,
                    "It goes up by 1 after each move of Black.",
                ),
            };
            let what = format!(
                "{when} your engine has a {name} of {}, not {counter}.",
                is.unwrap_or_default()
            );
            let rule = (action == Action::Make).then_some(rule);
            let true_value = if damage.field == Field::Clock {
                right.halfmove_clock()
            } else {
                right.fullmove_number()
            };
            let advice = match action {
                _ if self.stages().len() > 1 => Some(
                    "That fits an unmake which does not restore it. To settle it, print `undo` lines.",
                ),
                _ if counter != i64::from(true_value) => {
                    Some("That goes by its own value before, which was wrong already.")
                }
                Action::Make => Some("If your engine has no use for it, leave it out of the FEN."),
                Action::Read { .. } => {
                    Some("Read it from the FEN, or leave it out of the one that you print.")
                }
                _ => None,
            };
            return [Some(&*what), rule, advice].into_iter().flatten().map(str::to_owned).collect();
        }
        let clause = |belief: &Belief| match *belief {
            Belief::Holds(on, None) => format!("has no {} on {on}", right.kind_at(on)),
            Belief::Right(rook, true)
                if !matches!(action, Action::Make) || !last.0.castling_rooks().contains(rook) =>
            {
                format!(
                    "lets {} castle with {rook}",
                    Color::ALL[usize::from(rook.rank() != Rank::First)]
                )
            }
            belief => belief.words(&right),
        };
        let beliefs = self.beliefs();
        let mut clauses: Vec<_> = beliefs.iter().take(MAX_CLAUSES).map(clause).collect();
        clauses.extend(
            (beliefs.len() > MAX_CLAUSES).then(|| {
                format!("is wrong in {}", plural(beliefs.len() - MAX_CLAUSES, "more way"))
            }),
        );
        let is_board_of = |it: &Position| {
            Placement::of(it) == shown.placement && it.side_to_move() == shown.side_to_move
        };
        let what = match action {
            Action::Read { was_sent: true }
                if damage.field == Field::Pieces && is_board_of(&Position::start()) =>
            {
                Belief::StartPosition.words(&right)
            }
            _ => clauses.join(", and "),
        };
        let undone = self.fault().culprit().map(|(before, step)| step.from(&before));
        let conclusion = match action {
            Action::Read { .. } if self.parts.has(Part::MoveReader) => "To settle it, let your engine take a FEN.".to_owned(),
_ if !self.recounts.is_empty() => "It may have been made on a board that an unmake has spoilt.".to_owned(),
_ if self.parts.has(Part::Generator) && self.parts.has(Part::Make) => "That may be left over from a test for legality. To settle it, print `trace PLY listed FEN` after the moves are generated. If that test calls make and unmake, print their lines there too, with `tried=1` after each move.".to_owned(),
Action::Make if self.stages().len() > 1 && self.is_about_en_passant() => "Either make is wrong, or an unmake before it has lost the en-passant square. To settle it, print an `undo` line after each move that is taken back, legal or not.".to_owned(),
_ if self.stages().len() > 1 => "That may be left over from a move before it. To settle it, print an `undo` line after each move that is taken back, legal or not.".to_owned(),
Action::List if self.is_in(Part::Make) => "Given the same position as a FEN, it is right. So make leaves something wrong that the FEN does not show.".to_owned(),
Action::List => "So the generator changes the board. If it calls make and unmake, print their lines there too, with `tried=1` after each move.".to_owned(),
Action::Read { was_sent: true } => "So the fault is in reading the FEN, or in printing it.".to_owned(),
            Action::Read { was_sent: false } => "No game can lead to that. Either it was given such a FEN, or it has set the position up wrongly.".to_owned(),
            Action::Make if is_board_of(&last.0) => "That is the position before the move. See that the line is printed after make.".to_owned(),
            Action::Make if last.1 == Step::Null => "So the fault is in making the null move.".to_owned(),
            Action::Make => format!("So the fault is in making {culprit}, or in what the generator stores in that move."),
            Action::Undo(_) if undone.is_some_and(|it| is_board_of(&it)) => "That is the position after the move. See that the line is printed after unmake.".to_owned(),
            Action::Undo(_) => "The move was made rightly, so the fault is in unmake, or in what is saved for it.".to_owned(),
            Action::Left(_) => format!("That is left over from {culprit} or a move below it, which were made rightly. So the fault is in taking a move back."),
        };
        vec![format!("{when} your engine {what}."), conclusion]
    }

    fn wrong_moves(
        &self,
        list: List,
        differences: &Differences,
        whole: Option<&Differences>,
    ) -> Vec<String> {
        let position = self.route().target();
        let (reasons, _) = describe(&position, differences);
        let Some((wrong, lead)) = differences.each().next() else { return reasons };
        let (field, is_legal) = (list.name(), lead.find(&position).is_some());
        let first = |opening: String| {
            [opening].into_iter().chain(reasons.iter().take(1).cloned()).collect()
        };
        match (list, wrong) {
            (List::Legal, _) => {
                let is_pseudo_legal =
                    self.mistakes.iter().any(|it| it.mistake == Mistake::PseudoLegal);
                let hint = match whole {
                    Some(whole) if 2 * whole.missing.len() > position.count_moves() => {
                        Some("If this is a search, leave `depth=` out of the root.")
                    }
                    _ if is_pseudo_legal => Some(
                        "If your engine tests a move after making it, print the line after that test.",
                    ),
                    None if !matches!(self.fault().flaw, Flaw::Moves { is_search: true, .. }) => {
                        None
                    }
                    None => Some(
                        "In a search it may also be a hash move or a killer that was played without a test.",
                    ),
                    Some(_) => None,
                };
                reasons.iter().cloned().chain(hint.map(str::to_owned)).collect()
            }
            (List::Accepted, Wrong::Extra) => {
                first(format!("Your test for a hash move accepts {lead}."))
            }
            (List::Accepted, _) => first(format!("Your test for a hash move refuses {lead}.")),
            (_, Wrong::Twice) => vec![format!("`{field}=` has {lead} twice.")],
            (_, Wrong::Extra) if !is_legal => {
                first(format!("`{field}=` has {lead}, and should have only legal moves."))
            }
            (_, Wrong::Extra) => {
                vec![format!("`{field}=` has {lead}, which {}.", nature(list, &position, lead))]
            }
            (_, Wrong::Missing) => vec![format!(
                "`{field}=` lacks {lead}, which is legal and {}.",
                nature(list, &position, lead)
            )],
        }
    }

    fn wrong_flag(&self, position: &Position) -> String {
        let (us, last) = (position.side_to_move(), self.route().last());
        let when = if last.1 == Step::Root {
            "Here".to_owned()
        } else {
            format!("After {}", step_name(last.clone()))
        };
        if !position.is_check() {
            return format!(
                "{when} your engine says that {us} is in check, but nothing attacks the king."
            );
        }
        let is_discovered = last
            .1
            .mv()
            .is_some_and(|mv| mv.castling().is_none() && !position.checkers().contains(mv.to()));
        let kind = if is_discovered { "a discovered check" } else { "check" };
        format!(
            "{when} your engine does not know that {us} is in {kind} from {}.",
            the(position, position.checkers())
        )
    }

    fn wrong_key(&self, key: u64, flaw: &KeyFlaw) -> Vec<String> {
        let last = self.route().last();
        let when = if last.1 == Step::Root {
            "At this root".to_owned()
        } else {
            format!("After {}", step_name(last))
        };
        match flaw {
            KeyFlaw::Update { roles, .. } if roles.is_empty() => vec![
                format!("{when} the key is wrong."),
                "The change that it makes to the key does not fit those of other moves, so a wrong term is used.".to_owned(),
],
            KeyFlaw::Update { roles, steps, .. } => vec![
                format!("{when} the key is wrong."),
                format!("In {steps}, your engine {}.", either(roles.iter().map(|it| it.omission().to_owned()))),
            ],
            KeyFlaw::NotRestored(_, was) => {
                let culprit = self.fault().culprit().map_or("a move that has no line".to_owned(), step_name);
                vec![
                    format!("After taking back {culprit} the key is {key:016x}, but it was {was:016x} before."),
                    "Unmake has to restore the key, or to undo just what make did to it.".to_owned(),
                ]
            }
            KeyFlaw::Differs(other, line) => vec![
                format!("{when} the key is {key:016x}, but on line {line} the same position had {other:016x}."),
                "So some move on the way to one of them changes the key wrongly, or the key has a move counter in it.".to_owned(),
            ],
            KeyFlaw::Collides(other, line, role) => {
                let term = match role {
                    Some(Role::Side) => "So the key leaves out the side to move.",
                    Some(Role::Rights) => "So the key leaves out a castling right, or does not follow it.",
                    Some(_) => "So the key leaves out the en-passant square.",
                    None => "So the key lacks a term for one of the marked pieces, or two terms are equal.",
                };
                vec![format!("This position has the same key as {other} on line {line}."), term.to_owned()]
            }
        }
    }

    /// What the fault needs, as sentences.
    pub fn conditions(&self) -> Vec<String> {
        let is_null = matches!(self.group.class, Class::Board { event: 2 | 4, .. });
        let limits = self.limits.iter().map(|&it| Reach::FULL.with(it).words());
        let all = limits.chain(is_null.then(|| "for a null move".to_owned()));
        let all = all.collect::<Vec<_>>().join(", ");
        (!all.is_empty())
            .then(|| format!("In this trace it shows only {all}."))
            .into_iter()
            .collect()
    }

    /// What bears the finding out.
    pub fn evidence(&self) -> Vec<String> {
        let lines: Vec<_> =
            self.group.samples.iter().take(5).map(|it| it.line.to_string()).collect();
        let lines =
            (lines.len() > 1).then(|| format!("It shows on the lines {}.", lines.join(", ")));
        let mistakes = self.mistakes.iter().map(|it| {
            format!("The mistake {it} gives just this, and spoils nothing that went right.")
        });
        let equations = match self.fault().flaw {
            Flaw::Key(_, KeyFlaw::Update { equations, .. }) => Some(format!(
                "If so, no two changes of the key contradict each other, and {equations} follow from the others."
            )),
            _ => None,
        };
        lines
            .into_iter()
            .chain(self.recounts.iter().map(Recount::sentence))
            .chain(mistakes)
            .chain(equations)
            .collect()
    }
}

impl Recount {
    fn sentence(&self) -> String {
        match self {
            Recount::RightByFen => "Given the same position as a FEN, it is right.".to_owned(),
            Recount::TwoAnswers(query) => format!(
                "It has one list for {}, and another for the FEN of that position.",
                query.position_text()
            ),
            Recount::WrongByFen => {
                "Given the same position as a FEN, it is just as wrong.".to_owned()
            }
            Recount::RightByRoute(query) => {
                format!("It is right when it is given {}.", query.position_text())
            }
            Recount::WrongByRoute(query) => {
                format!("It is wrong when it is given {}.", query.position_text())
            }
        }
    }
}

/// Why a legal move belongs in a list, or does not.
fn nature(list: List, position: &Position, text: Uci) -> String {
    let Some(mv) = text.find(position) else { return String::new() };
    let after = position.after(mv);
    match position.captured_by(mv) {
        _ if list == List::Checks && after.is_check() => {
            format!("gives check by {}", the(&after, after.checkers()))
        }
        _ if list == List::Checks => "gives no check".to_owned(),
        Some(_) if mv.is_en_passant() => "captures en passant".to_owned(),
        Some(victim) => format!("captures a {victim}"),
        None if mv.promotion().is_some() => "promotes".to_owned(),
        None => "captures nothing".to_owned(),
    }
}
