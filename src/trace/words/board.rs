//! The words for a FEN that is wrong.

use super::step_name;
use crate::chess::{Color, Position, Rank};
use crate::debug::Part;
use crate::mistakes::Belief;
use crate::text::number::plural;
use crate::trace::fault::{Action, Damage, Field, Step};
use crate::trace::finding::Finding;
use crate::trace::snapshot::{Placement, Snapshot};

/// So many wrong squares and rights are named.
const MAX_CLAUSES: usize = 3;

const PRINT_UNDO: &str =
    "To settle it, print an `undo` line after each move that is taken back, legal or not.";
const PRINT_TRIES: &str =
    "calls make and unmake, print their lines there too, with `tried=1` after each move.";

impl Snapshot {
    fn has_board_of(&self, position: &Position) -> bool {
        Placement::of(position) == self.placement && position.side_to_move() == self.side_to_move
    }
}

impl Finding {
    fn culprit_name(&self) -> String {
        self.fault().culprit().map(step_name).unwrap_or_default()
    }

    fn when(&self, action: Action) -> String {
        match action {
            Action::Read { .. } if self.parts.has(Part::MoveReader) => {
                "Given the moves of a game that lead here,".to_owned()
            }
            Action::Read { was_sent: true } => "Given this FEN,".to_owned(),
            Action::Read { was_sent: false } => "At this root".to_owned(),
            Action::Make | Action::Left(_) => format!("After {}", step_name(self.route().last())),
            Action::Undo(Some(_)) => format!("After taking back {}", self.culprit_name()),
            Action::List => "After generating the moves".to_owned(),
            Action::Undo(None) => "After trying a move that has no line,".to_owned(),
        }
    }

    /// `due` is what it should be, by the engine's own value before.
    pub(super) fn wrong_counter(
        &self,
        action: Action,
        field: Field,
        shown: &Snapshot,
        due: i64,
    ) -> Vec<String> {
        let right = self.route().target();
        let (name, is, true_value, rule) = match field {
            Field::Clock => (
                "halfmove clock",
                shown.halfmove_clock,
                right.halfmove_clock(),
                "A capture or a pawn's move sets it to 0, and any other move adds 1.",
            ),
            _ => (
                "move number",
                shown.fullmove_number,
                right.fullmove_number(),
                "It goes up by 1 after each move of Black.",
            ),
        };
        let (when, is) = (self.when(action), is.unwrap_or_default());
        let what = format!("{when} your engine has a {name} of {is}, not {due}.");
        let rule = (action == Action::Make).then_some(rule);
        let advice = match action {
            _ if self.stages().len() > 1 => Some(
                "That fits an unmake which does not restore it. To settle it, print `undo` lines.",
            ),
            _ if due != i64::from(true_value) => {
                Some("That goes by its own value before, which was wrong already.")
            }
            Action::Make => Some("If your engine has no use for it, leave it out of the FEN."),
            Action::Read { .. } => {
                Some("Read it from the FEN, or leave it out of the one that you print.")
            }
            _ => None,
        };
        [Some(&*what), rule, advice].into_iter().flatten().map(str::to_owned).collect()
    }

    pub(super) fn wrong_board(
        &self,
        action: Action,
        damage: Damage,
        shown: &Snapshot,
    ) -> Vec<String> {
        let (right, last) = (self.route().target(), self.route().last());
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

        let is_start = damage.field == Field::Pieces && shown.has_board_of(&Position::start());
        let what = match action {
            Action::Read { was_sent: true } if is_start => Belief::StartPosition.words(&right),
            _ => clauses.join(", and "),
        };
        vec![format!("{} your engine {what}.", self.when(action)), self.conclusion(action, shown)]
    }

    fn conclusion(&self, action: Action, shown: &Snapshot) -> String {
        let ((before, step), culprit) = (self.route().last(), self.culprit_name());
        let undone = self.fault().culprit().map(|(before, step)| step.from(&before));
        let is_open = self.stages().len() > 1;
        let text: &str = match action {
            Action::Read { .. } if self.parts.has(Part::MoveReader) => {
                "To settle it, let your engine take a FEN."
            }
            _ if !self.recounts.is_empty() => {
                "It may have been made on a board that an unmake has spoilt."
            }
            Action::List if self.lacks_root => "The generator changes the board.",
            _ if self.parts.has(Part::Generator) && self.parts.has(Part::Make) => &format!(
                "That may be left over from a test for legality. To settle it, print \
                 `trace PLY listed FEN` after the moves are generated. If that test {PRINT_TRIES}"
            ),
            Action::Make if is_open && self.is_about_en_passant() => &format!(
                "Either make is wrong, or an unmake before it has lost the en-passant square. \
                 {PRINT_UNDO}"
            ),
            _ if is_open => &format!("That may be left over from a move before it. {PRINT_UNDO}"),
            Action::List if self.is_in(Part::Make) => {
                "Given the same position as a FEN, it is right. So make leaves something wrong \
                 that the FEN does not show."
            }
            Action::List => &format!("So the generator changes the board. If it {PRINT_TRIES}"),
            Action::Read { was_sent: true } => {
                "So the fault is in reading the FEN, or in printing it."
            }
            Action::Read { was_sent: false } => {
                "No game can lead to that. It was given such a FEN, or has read it wrongly, or has \
                 made a wrong move on the way here."
            }
            Action::Make if shown.has_board_of(&before) => {
                "That is the position before the move. See that the line is printed after make."
            }
            Action::Make if step == Step::Null => "So the fault is in making the null move.",
            Action::Make => &format!(
                "So the fault is in making {culprit}, or in what the generator stores in that move."
            ),
            Action::Undo(_) if undone.is_some_and(|it| shown.has_board_of(&it)) => {
                "That is the position after the move. See that the line is printed after unmake."
            }
            Action::Undo(_) => {
                "The move was made rightly, so the fault is in unmake, or in what is saved for it."
            }
            Action::Left(_) => &format!(
                "That is left over from {culprit} or a move below it, which were made rightly. \
                 So the fault is in taking a move back."
            ),
        };
        text.to_owned()
    }
}
