//! A finding in words. Each sentence comes from an answer, a fact or a condition.

use super::condition::Condition;
use super::fact::Fact;
use super::moves::why;
use super::part::{Part, Parts};
use super::{Comparison, Differences, Finding, Wrong};
use crate::chess::{Move, PieceKind, Position};
use crate::mistakes::Stage;
use crate::mistakes::clues::UNLETTERED;
use crate::reasons::Rule;

/// How many wrong moves get a sentence of their own.
const MAX_SENTENCES: usize = 2;
/// With more parts left than this, naming them would not help.
const MAX_NAMED: usize = 4;

/// `h1xh8`: UCI, with the capture shown.
pub fn name(position: &Position, mv: Move) -> String {
    let mut text = mv.to_string();
    if position.captured_by(mv).is_some() {
        text.insert(2, 'x');
    }
    text
}

/// Says why the first wrong moves are wrong, and names the rule of the very first.
pub fn describe(position: &Position, differences: &Differences) -> (Vec<String>, Option<Rule>) {
    let mut wrong: Vec<_> =
        differences.each().filter_map(|it| Some((it, why(position, it)?))).collect();
    let rule = wrong.first().map(|it| it.1.rule);
    // If there are several kinds, each gets a sentence.
    if wrong.iter().any(|it| it.0.0 != wrong[0].0.0) {
        wrong.dedup_by_key(|it| it.0.0);
    }
    let sentences = wrong.iter().take(MAX_SENTENCES).map(|((wrong, mv), why)| match wrong {
        Wrong::Extra => format!("{mv} is illegal: {}.", why.text),
        Wrong::Missing => format!("{mv} is legal: {}.", why.text),
        Wrong::Twice => format!("{mv} is legal, but your engine lists it more than once."),
    });
    (sentences.collect(), rule)
}

/// What the culprit changes, which a key has to follow.
pub(super) fn after(finding: &Finding) -> String {
    let Some((before, after)) = finding.culprit.as_ref().map(|it| (&it.0, it.0.after(it.1))) else {
        return String::new();
    };
    let squares = before.changed_squares(&after).into_iter().map(|it| it.to_string());
    let rights = if before.castling_rooks() == after.castling_rooks() {
        ""
    } else {
        ", the castling rights"
    };
    let en_passant =
        if before.en_passant() == after.en_passant() { "" } else { ", the en-passant square" };
    format!(
        " The move changes {}{rights}{en_passant} and the side to move.",
        squares.collect::<Vec<_>>().join(", ")
    )
}

pub fn either(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}

impl Part {
    /// What follows "the fault is in".
    fn words(self) -> &'static str {
        match self {
            Part::Generator => "move generation",
            Part::LastPly => "the code that counts the last ply",
            Part::Make => "make",
            Part::Unmake => "unmake",
            Part::Loop => "the perft loop",
            Part::HashTable => "the hash table",
            Part::FenReader => "reading the FEN",
            Part::MoveReader => "reading a list of moves",
            Part::Key => "the hash key",
            Part::Printer => "printing the divide",
            Part::Clock => "the move counters",
            Part::CheckFlag => "the check flag",
            Part::PartialList => "a partial list",
            Part::Validation => "the test for a hash move",
        }
    }

    /// What would show whether it is this part.
    fn test(self) -> Option<&'static str> {
        Some(match self {
            Part::HashTable | Part::Key => "count again with any hash table switched off",
            Part::FenReader => "print the FEN right after it is read",
            Part::Make | Part::MoveReader => "print the FEN right after make",
            Part::Unmake => "assert that unmake restores the whole position",
            Part::LastPly => "count the last ply with the same code as the others",
            _ => return None,
        })
    }
}

impl Parts {
    /// The stage, or the two that are left.
    pub fn place(self) -> Option<String> {
        let words = |stage: Stage| match stage {
            Stage::Generation => Part::Generator.words(),
            Stage::Position => "setting up the position",
            _ => self.iter().find(|it| it.stage() == stage).map_or("", Part::words),
        };
        let stages = Some(self.stages()).filter(|it| it.len() <= 2)?;
        Some(either(stages.into_iter().map(|it| words(it).to_owned())))
    }
}

impl Finding {
    /// The verdict in one sentence. `number` tells it from others, like " (1 of 2)".
    pub fn headline(&self, number: &str) -> String {
        match self.parts().place() {
            Some(place) => format!("Found a fault in {place}{number}."),
            None if self.next.is_some() => {
                "The counts differ, and the cause is not known yet.".to_owned()
            }
            None if !self.small.differs() => format!("The FEN that it shows is wrong{number}."),
            None => format!("The counts differ, and several causes are possible{number}."),
        }
    }

    /// What is wrong, and where that puts the fault.
    pub fn explanation(&self) -> Vec<String> {
        let mut sentences = self.symptom();
        sentences.extend(self.clues.clone());
        sentences.extend(self.table());
        sentences.extend(self.conclusion());
        let legal = self.shown.differences.missing.iter().chain(&self.shown.differences.duplicated);
        if self.small.omits_promotion_letters
            && legal.filter(|it| it.promotion().is_some()).count() % 4 != 0
        {
            sentences.push(UNLETTERED.to_owned());
        }
        if !self.small.query.position.is_fair() {
            sentences.push(
                "This position cannot arise in play, so the fault may never show in a game."
                    .to_owned(),
            );
        }
        sentences
    }

    /// The stage and the first sentence, for a fault that is not shown in full.
    pub fn summary(&self) -> String {
        let what = match self.mistakes.first() {
            Some(mistake) => format!("{mistake}."),
            None => self.explanation().into_iter().next().unwrap_or_default(),
        };
        let place = self.parts().place().unwrap_or("a stage that is not known".to_owned());
        match self.is_in_doubt {
            true => format!("Also, perhaps from the same cause: {what}"),
            false => format!("Also in {place}: {what}"),
        }
    }

    fn symptom(&self) -> Vec<String> {
        let (mut moves, _) = describe(&self.shown.position(), &self.shown.differences);
        let belief = self.wrong_board.as_ref().map(|board| {
            let clauses: Vec<_> =
                board.beliefs.iter().map(|it| it.words(&board.position)).collect();
            clauses.join(", and ")
        });
        let opening = match (&self.culprit, belief) {
            _ if !self.small.differs() => return Vec::new(),
            _ if self.is_in(Part::Printer) && self.small.answer.adds_up() => {
                return vec![misprint(&self.small)];
            }
            (Some((_, mv)), _) if self.has(|it| matches!(it, Fact::Refuses)) => {
                return vec![format!("Your engine does not play {mv} when it is given that move.")];
            }
            (Some((before, mv)), belief) => {
                let wrong = if moves.is_empty() {
                    format!("counts {}, not {}", self.small.answer.total, self.small.expected)
                } else {
                    "lists wrong moves".to_owned()
                };
                let later = self.shown.route.moves.iter().skip_while(|&it| it != mv).skip(1);
                let later: String =
                    later.filter(|_| belief.is_none()).map(|it| format!(" {it}")).collect();
                Some(format!(
                    "After {}{later} your engine {}.",
                    name(before, *mv),
                    belief.unwrap_or(wrong)
                ))
            }
            (None, Some(belief)) if self.is_in(Part::FenReader) => {
                Some(format!("Your engine {belief}."))
            }
            (None, Some(belief)) => {
                Some(format!("Its list is just that of an engine that {belief}."))
            }
            (None, None) => moves.is_empty().then(|| counts(&self.small)),
        };
        // On a board that it does not have, one wrong move is enough to show it.
        moves.truncate(if self.is_about_every_fen() || self.is_fen_refused() {
            0
        } else if opening.is_some() {
            1
        } else {
            MAX_SENTENCES
        });
        opening.into_iter().chain(moves).collect()
    }

    /// A fault that needs one square, for either colour, is in what is looked up for that square.
    fn table(&self) -> Option<String> {
        let subject = self.conditions.iter().find_map(|it| match *it {
            Condition::Place { subject, file: true, rank: true } => subject,
            _ => None,
        });
        let (piece, on) =
            subject.filter(|it| it.0.kind != PieceKind::Pawn && self.is_in(Part::Generator))?;
        let is_for_both = !self.conditions.iter().any(|it| matches!(it, Condition::Side(_)));
        let is_slider = !matches!(piece.kind, PieceKind::Knight | PieceKind::King);
        let check = if is_slider { "its magic, mask and shift" } else { "that entry" };
        (is_for_both && self.mistakes.is_empty()).then(|| {
            format!("It needs a {} on {on} and on no square beside it, as a wrong entry in an attack table does. If you have one, check {check}.", piece.kind)
        })
    }

    fn conclusion(&self) -> Vec<String> {
        let parts = self.parts();
        let is_own_symptom = |it: &&Fact| {
            matches!(
                it,
                Fact::WrongSum(_)
                    | Fact::WrongLines(_)
                    | Fact::Varies
                    | Fact::WrongStatistics
                    | Fact::RightByFen
                    | Fact::RightAlone(_)
                    | Fact::RightBelow(_)
                    | Fact::TwoAnswers(_)
                    | Fact::ShowsFen(..)
            )
        };
        let mut told: Vec<_> = self.facts.iter().filter(is_own_symptom).collect();
        if parts.iter().count() > 1 && self.stage() != Some(Stage::Generation) {
            let mut tests: Vec<_> = parts.iter().filter_map(Part::test).collect();
            tests.dedup();
            tests.truncate(2.min(parts.iter().count() - 1));
            let mut sentences: Vec<_> = told.iter().map(|it| self.sentence(it)).collect();
            if parts.iter().count() <= MAX_NAMED {
                sentences.push(format!(
                    "The fault is in {}.",
                    either(parts.iter().map(|it| it.words().to_owned()))
                ));
                sentences.extend(
                    (self.next.is_none() && !tests.is_empty())
                        .then(|| format!("To settle it, {}.", tests.join(", and "))),
                );
            }
            return sentences;
        }
        // The fact that has left one part is the reason. A wrong list of moves speaks for itself.
        let mut left = Parts::ALL;
        let last = self.facts.iter().find(|it| {
            left = left.and(it.leaves());
            left == parts
        });
        let is_plain = |it: &&Fact| {
            matches!(
                it,
                Fact::KeepsBoard
                    | Fact::FailsItsPart(_)
                    | Fact::Misreads(_)
                    | Fact::WrongBoard(_)
                    | Fact::WrongFromEarlierFen(_)
                    | Fact::NoTransposition
                    | Fact::AboveLastPly(_)
            )
        };
        told.extend(
            last.filter(|it| !is_own_symptom(it) && !is_plain(it) && !parts.has(Part::Generator)),
        );
        // A move that was only tried may have spoilt the board for the one that was played.
        let is_other = |mv: Move| {
            self.has(|it| match it {
                Fact::OnlyThatMove(it, _) => *it != mv,
                it => matches!(it, Fact::LeavesVictim(..)) && !mv.is_en_passant(),
            })
        };
        let place = match (parts.iter().next(), self.culprit.as_ref().filter(|it| !is_other(it.1)))
        {
            (Some(Part::Make), Some((before, mv))) => format!("making {}", name(before, *mv)),
            (Some(Part::Generator) | None, _) => return Vec::new(),
            (Some(part), _) => part.words().to_owned(),
        };
        // No count tells a stage from the part of a generator that does some of its work.
        let or = match parts.iter().next() {
            Some(Part::Make) => ", or in what the generator stores in that move",
            Some(Part::Unmake) => ", or wherever else a move is taken back",
            _ => "",
        };
        let is_named = self.is_in(Part::Unmake) || place != Part::Make.words();
        told.iter()
            .map(|it| self.sentence(it))
            .chain([format!("So the fault is in {place}{}.", if is_named { or } else { "" })])
            .collect()
    }

    /// What the fault needs, as sentences.
    pub fn conditions(&self) -> Vec<String> {
        let sentence = |condition: &Condition| match condition {
            Condition::EnPassant => "It shows only with an en-passant square.".to_owned(),
            Condition::Right(rook) => {
                format!("It shows only with the right to castle with {rook}.")
            }
            Condition::Side(color) => {
                format!("It shows only with {color} to move, and not with the colours swapped.")
            }
            Condition::Kinds { on, kinds, blocks, .. } => {
                let role = if *blocks { "blocker" } else { "piece" };
                format!(
                    "The {role} on {on} must be {}.",
                    either(kinds.iter().map(|it| format!("a {it}")))
                )
            }
            Condition::Place { subject, file, rank } => {
                let (kind, on) = subject.map(|it| (it.0.kind.to_string(), it.1)).unzip();
                match (kind.zip(on), file, rank) {
                    (Some((kind, on)), true, true) => {
                        format!("It shows only with the {kind} on {on}.")
                    }
                    (Some((kind, on)), true, _) => format!(
                        "It shows only with the {kind} on the {}-file.",
                        on.file().to_char()
                    ),
                    (Some((kind, on)), ..) => {
                        format!("It shows only with the {kind} on rank {}.", on.rank().to_char())
                    }
                    (None, true, true) => {
                        "It does not show with all the pieces moved by a file, or by a rank."
                            .to_owned()
                    }
                    (None, true, _) => {
                        "It does not show with all the pieces moved by a file.".to_owned()
                    }
                    (None, ..) => {
                        "It does not show with all the pieces moved by a rank.".to_owned()
                    }
                }
            }
        };
        self.conditions.iter().map(sentence).collect()
    }

    /// The suspects, as a sentence.
    pub fn suspicion(&self) -> Option<String> {
        let names = either(self.suspects.iter().map(|it| it.to_string()));
        (!names.is_empty()).then(|| {
            format!("What you pasted would fit {names}, but no second count bears that out.")
        })
    }
}

fn counts(Comparison { query, answer, expected, open_shares, .. }: &Comparison) -> String {
    let depth = query.depth;
    match open_shares.first() {
        Some(it) => format!(
            "At depth {depth} your engine counts {} below {}, not {}.",
            it.actual, it.mv, it.expected
        ),
        None => format!("At depth {depth} your engine counts {}, not {expected}.", answer.total),
    }
}

fn misprint(comparison @ Comparison { differences, .. }: &Comparison) -> String {
    let some =
        |moves: &mut dyn Iterator<Item = String>| moves.take(3).collect::<Vec<_>>().join(" ");
    let printed = some(&mut differences.extra.iter().map(ToString::to_string));
    match some(&mut differences.missing.iter().map(ToString::to_string)) {
        counted if counted.is_empty() => counts(comparison),
        counted if printed.is_empty() => format!("It prints another move in place of {counted}."),
        counted => format!("It prints {printed} where it has counted {counted}."),
    }
}
