//! Sorts wrong answers by their cause. One fault spoils hundreds of counts, and may break several
//! rules, so in doubt two findings are taken for one: the other shows once the first is mended.

use super::explain::{special, why_extra};
use super::{Comparison, Debugger, Differences, Finding};
use crate::chess::{PieceKind, Position};
use crate::mailbox::{Board, Laws};
use crate::mistakes::Stage;
use crate::reasons::{Rule, why_legal};

pub struct Fault {
    pub finding: Finding,
    /// How many wrong answers were put down to it.
    pub answers: usize,
    marks: Vec<Mark>,
}

#[derive(Default)]
pub struct Faults {
    /// In the order in which they were found. Some may be other faces of one fault.
    pub all: Vec<Fault>,
}

/// What two symptoms of one fault are likely to share.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Rule(Rule),
    /// The kind of piece whose attack on the king goes unseen.
    Attacker(PieceKind),
    /// The kind of piece that moves.
    Mover(PieceKind),
    /// A plain move is made wrongly.
    PlainMove,
}

impl Faults {
    /// Finds the cause of a wrong answer, and returns its place in [`Faults::all`].
    pub fn add(&mut self, debugger: &mut Debugger<'_>, heard: Comparison) -> Option<usize> {
        let index = self.cause(debugger, heard)?;
        self.all[index].answers += 1;
        Some(index)
    }

    /// The faults that are known to be distinct, the gravest first.
    pub fn distinct(&self) -> Vec<&Fault> {
        let is_cause = |it: &&Fault| it.finding.is_sharp() && it.finding.stage != Stage::Output;
        let mut faults: Vec<_> = self.all.iter().filter(is_cause).collect();
        faults.sort_by_cached_key(|it| usize::from(it.finding.can_wait()));
        // Beside a known cause, the rest may be its work. With none, one of them is enough.
        let vague = self.all.iter().min_by_key(|it| it.finding.stage == Stage::Output);
        if faults.is_empty() { vague.into_iter().collect() } else { faults }
    }

    fn find(&self, test: impl Fn(&Fault) -> bool) -> Option<usize> {
        self.all.iter().position(test)
    }

    fn cause(&mut self, debugger: &mut Debugger<'_>, mut heard: Comparison) -> Option<usize> {
        if let Some(index) =
            self.find(|it| it.finding.spoils_all).or_else(|| self.by_mistakes(debugger, &heard))
        {
            return Some(index);
        }
        if debugger.abilities.is_person
            && let Some(mut finding) = debugger.by_catalogue(&mut heard)
        {
            debugger.write_suite_lines(&mut finding);
            debugger.add_narrower(&mut finding);
            return Some(self.push(finding));
        }
        if !heard.is_miscounted() {
            if let Some(index) = self.find(|it| it.finding.stage == Stage::Output) {
                return Some(index);
            }
            match debugger.misprint(&heard) {
                Ok(finding) => {
                    // If most plain moves are misprinted, its lines are no guide to anything.
                    let wrong = heard.wrong_shares.iter().map(|share| &share.mv);
                    let plain = wrong
                        .chain(&heard.differences.missing)
                        .filter(|&&mv| special(mv).is_none());
                    debugger.abilities.lists_moves &=
                        2 * plain.count() < heard.position.count_moves();
                    return Some(self.push(finding));
                }
                Err(deeper) => heard = *deeper?,
            }
        }
        let descent = debugger.descend(heard);
        let last = &descent.last;
        let shown = if last.query.moves.is_empty() && last.query.depth == 1 {
            marks(&last.position, &last.differences)
        } else {
            Vec::new()
        };
        let is_alike = |it: &Fault| {
            it.finding.mistakes.is_empty() && it.finding.culprit.is_none() && it.shares(&shown)
        };
        if let Some(index) = self.by_mistakes(debugger, last).or_else(|| self.find(is_alike)) {
            return Some(index);
        }
        let finding = debugger.investigate(descent)?;
        if let Some(&mistake) = finding.mistakes.first().filter(|_| finding.is_sharp()) {
            debugger.known = debugger.known.with(mistake);
        }
        let misread = finding.misread_move().and_then(special);
        let tree = finding.steps.iter().rfind(|it| it.query.moves.is_empty()).cloned();
        let index = self.push(finding);
        debugger.misread.extend(misread);
        // A wrong count from a FEN has another cause than a move that is misread.
        misread.and(tree).and_then(|tree| self.cause(debugger, tree)).or(Some(index))
    }

    /// The first known mistake that is at work in this answer, if together they account for it.
    fn by_mistakes(&self, debugger: &Debugger<'_>, heard: &Comparison) -> Option<usize> {
        debugger.known.iter().next().filter(|_| debugger.fits(debugger.known, heard))?;
        let mistake = |it: &Fault| it.finding.mistakes.first().copied();
        let is_at_work = |it: &Fault| {
            mistake(it)
                .and_then(|it| debugger.foretell(it.into(), heard))
                .is_some_and(|it| it.differs())
        };
        self.find(is_at_work).or_else(|| self.find(|it| mistake(it).is_some()))
    }

    /// Adds a finding, unless it may have the cause of an earlier one.
    pub(super) fn push(&mut self, finding: Finding) -> usize {
        let marks = match finding.culprit {
            Some(mv) => finding
                .rule
                .map(family)
                .into_iter()
                .map(Mark::Rule)
                .chain([special(mv).map_or(Mark::PlainMove, Mark::Rule)])
                .collect(),
            None => finding
                .rule
                .map(family)
                .into_iter()
                .map(Mark::Rule)
                .chain(marks(&finding.position, &finding.differences))
                .collect::<Vec<_>>(),
        };
        let is_same = |earlier: &Fault| {
            let (old, new) = (earlier.finding.stage, finding.stage);
            let is_only_shown = !finding.smallest().differs();
            earlier.finding.is_sharp()
                && finding.mistakes.is_empty()
                && match (old, new) {
                    (Stage::Output, _) | (_, Stage::Output) | (Stage::Key, _) | (_, Stage::Key) => {
                        old == new
                    }
                    // A board that is spoilt can show as any fault at all.
                    (Stage::Unmake, _) | (Stage::Make, Stage::Unmake) => true,
                    (Stage::Make | Stage::Position, _) if is_only_shown => true,
                    (Stage::Make, Stage::Make)
                        if earlier.finding.mistakes.is_empty()
                            && (earlier.finding.rule.is_none() || finding.rule.is_none()) =>
                    {
                        true
                    }
                    (Stage::Generation, Stage::Unmake) => {
                        !earlier.finding.differences.extra.is_empty()
                    }
                    // A FEN that is misread does not explain a wrong move in a tree.
                    (Stage::Position, Stage::Make | Stage::Unmake) => false,
                    _ => earlier.shares(&marks),
                }
        };
        self.find(is_same).unwrap_or_else(|| {
            self.all.push(Fault { finding, answers: 0, marks });
            self.all.len() - 1
        })
    }
}

impl Fault {
    fn shares(&self, marks: &[Mark]) -> bool {
        self.finding.is_sharp() && marks.iter().any(|mark| self.marks.contains(mark))
    }
}

/// Those of the first wrong move.
fn marks(position: &Position, differences: &Differences) -> Vec<Mark> {
    let Some(text) = differences.all().next() else { return Vec::new() };
    let mover =
        position.piece_at(text.from).map(|piece| piece.kind).filter(|&it| it != PieceKind::Pawn);
    if let Some(mv) = text.find(position) {
        let own = special(mv).map(Mark::Rule).or(mover.map(Mark::Mover));
        let pawn =
            (mv.piece() == PieceKind::Pawn && own.is_none()).then_some(Mark::Rule(Rule::PawnPush));
        let rule = Some(family(why_legal(position, mv).rule)).filter(|&it| it != Rule::Movement);
        return rule.map(Mark::Rule).into_iter().chain(own).chain(pawn).collect();
    }
    let rule = why_extra(position, text).map_or(Rule::Movement, |reason| reason.rule);
    let (board, mut marks) = (Board::from(position), vec![Mark::Rule(family(rule))]);
    match board
        .pseudo_legal_moves(&Laws)
        .into_iter()
        .find(|mv| mv.to_uci(position.variant()) == text)
    {
        Some(mv) => {
            let (after, us) = (board.after(mv, &Laws), board.state.turn);
            after.any_attacker(after.king(us), us.other(), |from| {
                marks
                    .extend(position.piece_at(from.into()).map(|piece| Mark::Attacker(piece.kind)));
                false
            });
        }
        // From however far a pawn comes to this square, it is the code for en passant that sent it.
        None if mover.is_none() && Some(text.to) == position.en_passant() => {
            marks.push(Mark::Rule(Rule::EnPassant));
        }
        None => marks.extend(mover.map(Mark::Mover)),
    }
    marks
}

/// The rule that stands for all those which one piece of code tends to see to.
fn family(rule: Rule) -> Rule {
    use Rule::*;
    match rule {
        EnPassant | EnPassantPin | EnPassantCapture => EnPassant,
        Check | DoubleCheck | KingSafety | KingsApart => Check,
        PawnPush | DoublePush | PawnCapture => PawnPush,
        OwnPiece | Movement => Movement,
        Pin | Promotion => rule,
        Castling | CastlingRights | CastlingPath | CastlingOutOfCheck | CastlingThroughCheck
        | CastlingIntoCheck | CastlingRook => Castling,
    }
}
