//! A finding in words.

mod board;
mod key;
mod summary;

pub use summary::Ways;

use super::fault::{Flaw, KeyFlaw, Step};
use super::finding::{Finding, Recount};
use super::groups::Class;
use super::line::List;
use crate::chess::Position;
use crate::chess::text::Uci;
use crate::debug::{Differences, Part, Wrong, describe, name};
use crate::mistakes::{Mistake, Reach};
use crate::reasons::the;
use crate::text::number::{grouped, plural};

fn step_name((before, step): (Position, Step)) -> String {
    step.mv().map_or("the null move".to_owned(), |mv| name(&before, mv))
}

impl Finding {
    /// The verdict in one sentence. `number` tells it from others, like " (1 of 2)".
    pub fn headline(&self, number: &str) -> String {
        let several = match [Part::Generator, Part::Loop].map(|it| self.parts.has(it)) {
            _ if self.parts.has(Part::Validation) => {
                "generation, make, unmake or the test for a hash move"
            }
            [true, true] => "generation, make, unmake or the perft loop",
            [_, true] => "make, unmake or the perft loop",
            _ => "generation, make or unmake",
        };
        let place = self.parts.place().unwrap_or(several.to_owned());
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
            &Flaw::Board { action, damage, shown, counter: Some(right) } => {
                self.wrong_counter(action, damage.field, &shown, right)
            }
            &Flaw::Board { action, damage, shown, .. } => self.wrong_board(action, damage, &shown),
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
        sentences.extend(self.recounts.iter().filter(|_| is_hidden).map(Recount::sentence));
        sentences.extend(self.doubt(is_hidden).map(str::to_owned));
        sentences
    }

    /// Why the fault may lie elsewhere than where it shows.
    fn doubt(&self, is_hidden: bool) -> Option<&'static str> {
        let is_in_generator = self.parts.has(Part::Generator);
        Some(if self.fault().may_be_cut {
            "But the log ends here, so the rest may only be cut off. To settle it, end the log with \
             a line that has the count, or with another tree."
        } else if self.lacks_root {
            "No root has such a fault, so an earlier move may have spoilt what no FEN shows, such \
             as a bitboard. To settle it, trace from this position as a root."
        } else if is_hidden && self.is_in(Part::Loop) {
            "So the moves are there, and the loop below the root goes through them wrongly."
        } else if is_hidden {
            "So something that the FEN does not show is wrong, such as the king's square, a list \
             of pieces or a bitboard."
        } else if is_in_generator && self.parts.has_any(&[Part::CheckFlag, Part::PartialList]) {
            "Your engine fails when it is asked for all the moves there, so those may be as wrong."
        } else if self.parts.has(Part::LastPly) {
            "To settle it, make the moves of the last ply too, and trace them."
        } else {
            return None;
        })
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
            Flaw::Key(_, KeyFlaw::Update { equations, .. }) => {
                Some(format!("If so, {equations} changes of the key follow from the others."))
            }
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
