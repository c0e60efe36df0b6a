//! A fault, pinned down as far as the evidence goes. It is data, and `words` makes the sentences.

use super::condition::Condition;
use super::descent::Descent;
use super::fact::Fact;
use super::moves::{MoveKind, is_about_check, looks_like_castling, why};
use super::part::{Part, Parts};
use super::{Comparison, Differences, Query, Wrong};
use crate::chess::text::Uci;
use crate::chess::{Move, PieceKind, Position, Variant};
use crate::mistakes::{Belief, Bug, Mistakes, Stage};
use crate::reasons::Rule;

/// Where a fault shows.
#[derive(Clone)]
pub struct Symptom {
    /// A FEN, and the moves from there to the position.
    pub route: Query,
    /// The moves that are wrong in that position, as far as they are known.
    pub differences: Differences,
}

impl Symptom {
    pub(super) fn of(comparison: &Comparison) -> Symptom {
        Symptom { route: comparison.query.clone(), differences: comparison.open_moves.clone() }
    }

    pub fn position(&self) -> Position {
        self.route.target()
    }

    /// The wrong move that the experiments keep in view.
    pub(super) fn lead(&self) -> Option<(Wrong, Uci)> {
        self.differences.each().next()
    }
}

/// What the engine takes a position for.
#[derive(Clone)]
pub struct WrongBoard {
    /// The position as it really is.
    pub position: Position,
    pub beliefs: Vec<Belief>,
}

pub struct Finding {
    /// The queries that failed, from the first down to the smallest.
    pub descent: Descent,
    /// That last query with as few pieces as will do.
    pub small: Comparison,
    /// The fault at the end of the descent,
    pub found: Symptom,
    /// and on the small board.
    pub shown: Symptom,
    pub(super) facts: Vec<Fact>,
    pub(super) conditions: Vec<Condition>,
    pub(super) wrong_board: Option<WrongBoard>,
    /// The move after which it goes wrong, and the position before that.
    pub culprit: Option<(Position, Move)>,
    pub mistakes: Vec<Bug>,
    /// Explanations that fit all that a person has pasted, though nothing bears them out.
    pub suspects: Vec<Mistakes>,
    /// A narrower form of the mistakes, which fits all the pastes too.
    pub(super) narrower: Option<Mistakes>,
    /// What the wrong numbers of a paste have in common.
    pub(super) clues: Vec<String>,
    /// The mistakes that the engine was already known to make.
    pub(super) known: Mistakes,
    /// Whether another fault may be at work on its board, so that its experiments rule nothing out.
    pub is_in_doubt: bool,
    /// The query that would take the search further, if it went unanswered.
    pub next: Option<Query>,
    /// A line of a suite that this engine fails, if there is one,
    pub suite_line: Option<String>,
    /// and one with as few pieces as will do.
    pub small_suite_line: Option<String>,
}

impl Finding {
    /// With nothing claimed yet.
    pub(super) fn new(descent: Descent, small: Comparison) -> Finding {
        let route = Query::new(&descent.first().query.position, &descent.line, 1);
        Finding {
            found: Symptom { route, differences: descent.last.open_moves.clone() },
            shown: Symptom::of(&small),
            descent,
            small,
            facts: Vec::new(),
            conditions: Vec::new(),
            wrong_board: None,
            culprit: None,
            mistakes: Vec::new(),
            suspects: Vec::new(),
            narrower: None,
            clues: Vec::new(),
            known: Mistakes::NONE,
            is_in_doubt: false,
            next: None,
            suite_line: None,
            small_suite_line: None,
        }
    }

    /// Those that no fact has ruled out.
    pub fn parts(&self) -> Parts {
        let facts = self.facts.iter().filter(|_| !self.is_in_doubt);
        facts.map(Fact::leaves).fold(Parts::ALL, Parts::and)
    }

    /// Takes back all that was inferred. What was seen stays.
    pub(super) fn doubt(&mut self) {
        (self.is_in_doubt, self.wrong_board, self.mistakes) = (true, None, Vec::new());
        self.facts
            .retain(|it| !matches!(it, Fact::Fits(_) | Fact::WrongBoard(_) | Fact::Misreads(_)));
    }

    /// The stages that are still possible.
    pub fn stages(&self) -> Vec<Stage> {
        self.parts().stages()
    }

    /// The stage, if only one is left.
    pub fn stage(&self) -> Option<Stage> {
        let stages = self.stages();
        stages.first().copied().filter(|_| stages.len() == 1)
    }

    /// Its name in JSON.
    pub fn stage_id(&self) -> &'static str {
        self.parts().stage_id()
    }

    pub(super) fn is_in(&self, part: Part) -> bool {
        self.parts() == Parts::only(&[part])
    }

    pub(super) fn has(&self, test: impl Fn(&Fact) -> bool) -> bool {
        self.facts.iter().any(test)
    }

    pub(super) fn beliefs(&self) -> &[Belief] {
        self.wrong_board.as_ref().map_or(&[], |it| &it.beliefs)
    }

    /// The rule that is broken, if the wrong board or the wrong moves show one.
    pub fn rule(&self) -> Option<Rule> {
        let (position, differences) = (self.shown.position(), &self.shown.differences);
        if !self.parts().iter().any(|it| it != Part::Printer)
            || self.has(|it| matches!(it, Fact::Refuses))
        {
            return None;
        } else if self.is_fen_refused() {
            return self.conditions.contains(&Condition::EnPassant).then_some(Rule::EnPassant);
        }
        let Some((before, mv)) =
            self.culprit.as_ref().filter(|_| !self.parts().has(Part::Generator))
        else {
            let is_own = !self.is_in(Part::Unmake) && !self.is_about_every_fen();
            return why(&position, self.shown.lead().filter(|_| is_own)?).map(|it| it.rule);
        };
        let is_en_passant = |it: Uci| it.find(&position).is_some_and(Move::is_en_passant);
        match self.beliefs().first() {
            _ if self.is_in(Part::Unmake) => None,
            Some(Belief::Right(..)) => Some(Rule::CastlingRights),
            Some(Belief::EnPassant(_)) => Some(Rule::EnPassant),
            Some(Belief::NoCheckFrom(_)) => Some(Rule::Check),
            Some(Belief::Holds(..) | Belief::Stands(..)) => match MoveKind::of(before, *mv) {
                MoveKind::Castling => Some(Rule::CastlingRook),
                MoveKind::Promotion => Some(Rule::Promotion),
                _ => before.en_passant().map(|_| Rule::EnPassantCapture),
            },
            _ if differences.is_empty() => None,
            _ if differences.all().all(is_en_passant) => Some(Rule::EnPassant),
            _ => {
                let is_castling = differences.all().all(|it| looks_like_castling(&position, it));
                is_castling.then_some(Rule::CastlingRights)
            }
        }
    }

    pub(super) fn is_fen_refused(&self) -> bool {
        self.beliefs() == [Belief::StartPosition]
    }

    /// Whether it misreads nearly every FEN, so that no other fault can be told beside this one.
    pub fn is_about_every_fen(&self) -> bool {
        let is_whole = |it: &Belief| {
            matches!(
                it,
                Belief::Turned(_)
                    | Belief::ColoursSwapped
                    | Belief::ToMove(_)
                    | Belief::Stands(..)
                    | Belief::Reads(..)
            ) || (self.is_fen_refused() && self.conditions.is_empty())
        };
        self.is_in(Part::FenReader) && self.beliefs().iter().any(is_whole)
    }

    /// Whether it predicts that this move is wrong in a FEN's list: the move is of the same kind as
    /// one of its own, and its conditions hold.
    pub(super) fn covers(&self, position: &Position, wrong: (Wrong, Uci)) -> bool {
        if self.has(|it| matches!(it, Fact::EachMoveTimes(_))) {
            return wrong.0 == Wrong::Twice;
        }
        let kind = |position: &Position, wrong: (Wrong, Uci)| {
            let rule = why(position, wrong)?.rule;
            let is_pattern = matches!(rule, Rule::Movement | Rule::OwnPiece);
            let mover = position.piece_at(wrong.1.from).map(|it| it.kind).filter(|_| is_pattern);
            Some((wrong.0, rule, mover))
        };
        let (own, Some((_, lead))) = (self.shown.position(), self.shown.lead()) else {
            return false;
        };
        let is_akin = |it: &(Wrong, Uci)| {
            it.1 == lead || (it.1.from == lead.from && !looks_like_castling(&own, it.1))
        };
        // Whoever is behind a blocker that the engine gets wrong, the fault is the same.
        let has_blocker =
            self.conditions.iter().any(|it| matches!(it, Condition::Kinds { blocks: true, .. }));
        // So it is whichever move escapes a check that it does not see, or that it imagines.
        let is_about_check = self.beliefs().iter().any(|it| match it {
            Belief::NoCheckFrom(_) => position.is_check(),
            belief => *belief == Belief::OnlyKingMoves,
        });
        // A move that its piece lacks is lacking too where it would answer a check.
        let mover =
            position.piece_at(wrong.1.from).map(|it| it.kind).filter(|&it| it != PieceKind::King);
        let lacking =
            Some((Wrong::Missing, Rule::Movement, mover)).filter(|_| wrong.0 == Wrong::Missing);
        let mut own_moves = self.shown.differences.each().filter(is_akin);
        self.shown.route.moves.is_empty()
            && self.conditions.iter().all(|it| it.holds(position))
            && own_moves.any(|it| {
                [kind(position, wrong), lacking].contains(&kind(&own, it))
                    || ((has_blocker || is_about_check) && it.0 == wrong.0)
            })
    }

    /// Whether the other finding may be the work of this one's fault.
    pub(super) fn may_cause(&self, other: &Finding) -> bool {
        use Part::*;
        let (mine, theirs) = (self.parts(), other.parts());
        let class = |it: &Finding| it.culprit.as_ref().map(|it| MoveKind::of(&it.0, it.1));
        let lists_nonsense = self.shown.differences.extra.iter().any(|&mv| {
            let position = self.shown.position();
            let takes = position.piece_at(mv.to);
            takes
                .is_some_and(|it| it.color == position.side_to_move() || it.kind == PieceKind::King)
        });
        let has_same_belief = self.stages() == other.stages()
            && !self.beliefs().is_empty()
            && self.beliefs() == other.beliefs();
        let spoils_boards = mine.has(Unmake) || self.has(|it| matches!(it, Fact::LeavesVictim(..)));
        let is_at_root = self.is_in(Loop) && self.has(|it| matches!(it, Fact::RightBelow(_)));
        let is_also_at_root = theirs.has(Loop) || self.reaches(other);
        if self.is_about_every_fen() || has_same_belief || (is_at_root && is_also_at_root) {
            true
        } else if !other.mistakes.is_empty() {
            // In Chess960 the king may land on the rook, so one slip can look like two.
            let is_chess960 = other.small.position.variant() == Variant::Chess960;
            self.mistakes == other.mistakes || (is_chess960 && self.rule() == other.rule())
        } else if self.is_in(Loop) && other.is_in(Loop) {
            true
        } else if spoils_boards || (mine.has(Generator) && lists_nonsense) {
            theirs.has_any(&[Make, Unmake, LastPly, MoveReader]) || self.covers_lead_of(other)
        } else if mine.and(theirs).is_empty() {
            mine.has(Make) && self.mistakes.is_empty() && theirs.has(Unmake)
        } else if other.stage().is_none() {
            true
        } else if self.culprit.is_some() && other.culprit.is_some() {
            let is_plain = class(self) == Some(MoveKind::Quiet) && self.rule().is_none();
            is_plain
                || class(self) == class(other)
                || self.rule().is_some() && self.rule() == other.rule()
        } else {
            other.shown.lead().is_none()
                || !theirs.has(Generator) && self.rule() == other.rule()
                || self.covers_lead_of(other)
                || other.covers_lead_of(self)
        }
    }

    /// An experiment clears a part only if nothing else is wrong on its board. This is whether the
    /// other finding's board has what this fault needs.
    pub(super) fn reaches(&self, other: &Finding) -> bool {
        let both = |has: fn(&Position) -> bool| {
            [self, other].iter().all(|it| has(&it.small.query.position) || has(&it.small.position))
        };
        let is_castling = |it: &Finding| {
            it.shown.differences.all().any(|mv| looks_like_castling(&it.shown.position(), mv))
        };
        let kind = |it: &Finding| it.culprit.as_ref().map(|it| MoveKind::of(&it.0, it.1));
        // The loop is where many engines test a move for check.
        let is_for_the_loop = other.shown.lead().is_none_or(|lead| {
            let rule = why(&other.shown.position(), lead).map(|it| it.rule);
            lead.0 == Wrong::Extra && rule.is_some_and(is_about_check)
        });
        let is_in_field = both(|it| it.en_passant().is_some())
            || (both(|it| !it.castling_rooks().is_empty()) && is_castling(other));
        let is_same_move = kind(self).is_some() && kind(self) == kind(other);
        // Make or unmake that spoils one list of moves may spoil any, however the controls turn out.
        let spoils_lists = self.has(|it| matches!(it, Fact::AtDepthOne))
            && self.parts().iter().all(|it| matches!(it, Part::Make | Part::Unmake));
        // Even a known mistake in the reader keeps a FEN from showing what a move has shown.
        let is_allowed_for = other.known.iter().any(|it| self.mistakes.contains(&it));
        (self.is_in(Part::FenReader) && is_in_field && !other.is_in(Part::Generator))
            || (!is_allowed_for && self.is_in(Part::Make) && is_same_move)
            || (self.is_in(Part::Unmake) && other.has(|it| matches!(it, Fact::NoSuchMove)))
            || (spoils_lists && other.mistakes.is_empty())
            || (!is_allowed_for && self.is_in(Part::Loop) && is_for_the_loop)
    }

    fn covers_lead_of(&self, other: &Finding) -> bool {
        other.shown.lead().is_some_and(|lead| self.covers(&other.shown.position(), lead))
    }

    /// The lines for the user's tests, the smaller first.
    pub fn suite_lines(&self) -> Vec<&str> {
        let both = [&self.small_suite_line, &self.suite_line];
        let mut lines: Vec<_> = both.into_iter().filter_map(Option::as_deref).collect();
        lines.dedup();
        lines
    }
}
