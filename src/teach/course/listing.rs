//! The eight lessons that are about the list of moves in one position.

use super::exam::Exam;
use super::scope::{Scope, pseudo_legal};
use super::syllabus::syllabus;
use super::{Fault, Lesson, Mark, hints, totals};
use crate::chess::text::Uci;
use crate::chess::{Bitboard, Move, PieceKind, Position, Square};
use crate::debug::{
    Comparison, Debugger, Differences, NoAnswer, Query, for_the_other_side, position,
};

/// After so many boards that needed a lesson's code and showed no sign of it, it is not started.
const PATIENCE: usize = 6;

/// What one board showed.
pub(super) struct Look {
    /// Whether the generator did something that only the lesson's code would do.
    pub is_started: bool,
    pub fault: Option<Fault>,
}

impl Exam<'_> {
    pub fn scope(&self, lesson: Lesson) -> Scope<'_> {
        Scope { lesson, checklist: &self.checklist }
    }

    pub fn check_listing(&mut self, lesson: Lesson) -> Mark {
        let mut boards = syllabus(self.scope(lesson), self.seed, &|it| self.is_usable(lesson, it));
        if lesson == Lesson::Legality {
            boards.splice(..0, self.imagined_checks.clone());
        }
        let (mut is_started, mut is_checked, mut first) = (false, false, None);
        let queries: Vec<Query> = boards.iter().map(|board| Query::by_fen(board, 1)).collect();
        let mut in_vain = 0;
        for (index, board) in boards.iter().enumerate() {
            self.debugger.source.expect(&queries[index..]);
            let Some(look) = self.look(lesson, board) else { continue };
            in_vain += usize::from(look.fault.is_some());
            is_checked = true;
            // Of the faults of a lesson that is half written, one in the written half says more.
            let is_better = look.is_started && !is_started;
            is_started |= look.is_started;
            first = if is_better { look.fault.or(first) } else { first.or(look.fault) };
            match first.take_if(|_| is_started) {
                Some(fault) if fault.error.is_none() && self.was_spoilt(&fault.query) => {
                    return self.check_listing(lesson);
                }
                Some(fault) => match self.explain(lesson, fault) {
                    fault if lesson.is_about_pieces() && hints::is_imagined_check(&fault) => {
                        self.imagined_checks.push(fault.query.position);
                    }
                    fault => return Mark::Failed(Box::new(fault)),
                },
                None if in_vain == PATIENCE && !is_started => break,
                None => {}
            }
        }
        match first {
            None if is_started && lesson == Lesson::Promotion => self.check_letters(),
            None if is_started => Mark::Passed,
            Some(fault) if lesson == Lesson::EnPassant => {
                self.lost_en_passant_field().unwrap_or_else(|| not_started(&fault))
            }
            Some(_) if lesson == Lesson::Promotion && !self.lists_moves => self.promotes_to_queen(),
            Some(fault) => not_started(&fault),
            None if is_checked && lesson != Lesson::Legality => Mark::default(),
            _ => self.checklist.unchecked(),
        }
    }

    fn is_usable(&self, lesson: Lesson, board: &Position) -> bool {
        !self.is_hazardous(board)
            && (self.lists_moves || totals::can_tell(self.scope(lesson), board))
    }

    fn explain(&mut self, lesson: Lesson, fault: Fault) -> Fault {
        let misreading = hints::misreading(self.scope(lesson), &fault);
        let mut fault = self.shrink(fault, |exam, query| {
            let board = &query.position;
            let is_fit = exam.scope(lesson).suits(board) && exam.is_usable(lesson, board);
            is_fit.then(|| exam.look(lesson, board)?.fault).flatten()
        });
        let hint = misreading.or(hints::on_smallest(lesson, &fault).map(str::to_owned));
        fault.explanation.truncate(if hint.is_some() { 1 } else { 2 });
        fault.explanation.extend(hint);
        if lesson.is_about_pieces() {
            // The reader has not met pins yet, and there are none on these boards.
            fault.explanation.iter_mut().for_each(|it| *it = it.replace(" and is not pinned", ""));
        }
        fault
    }

    /// `None` if the board says nothing about this lesson.
    fn look(&mut self, lesson: Lesson, board: &Position) -> Option<Look> {
        let look = match self.lists_moves {
            true => self.look_at_moves(lesson, board),
            false => self.look_at_totals(lesson, board),
        };
        look.map(Some).unwrap_or_else(|error| {
            // A piece that is not written may stop it, and need not be this lesson's.
            let is_foreign = |kind| {
                let owner = Lesson::of_kind(kind);
                kind != PieceKind::King
                    && owner != lesson
                    && !self.checklist.has_passed(owner)
                    && !board.by_kind(kind).is_empty()
            };
            let is_started = !matches!(error, NoAnswer::Skipped);
            let fault = Some(Fault::no_answer(&Query::by_fen(board, 1), error));
            (is_started || !PieceKind::ALL.into_iter().any(is_foreign))
                .then_some(Look { is_started, fault })
        })
    }

    fn look_at_moves(&mut self, lesson: Lesson, board: &Position) -> Result<Look, NoAnswer> {
        let heard = self.list(board)?;
        let mut garbled = self.debugger.source.garbled(&heard.query).to_vec();
        // A special move may be printed in words that we cannot read, such as `castles`.
        let lines = heard.answer.moves.iter().flatten().map(|share| share.1).sum::<i128>();
        let has_unread = heard.answer.total > lines + garbled.len() as i128;
        if has_unread && lesson > Lesson::Legality && totals::can_tell(self.scope(lesson), board) {
            return self.look_at_totals(lesson, board);
        }
        let (mut wrong, mut listed) = (heard.differences.clone(), heard.listed.clone());
        // Another piece's faulty moves can look like this lesson's, but they stay when its pieces go.
        let is_in_doubt = !wrong.extra.is_empty() || !garbled.is_empty();
        if let Some(control) = self.control(lesson, board).filter(|_| is_in_doubt) {
            let control = self.list(&control)?;
            let is_new = |mv: Uci| !texts(&control).any(|it| it == mv);
            wrong.extra.retain(|&mv| is_new(mv));
            listed.retain(|&mv| is_new(mv.into()));
            garbled.retain(|word| !self.debugger.source.garbled(&control.query).contains(word));
        }
        let scope = self.scope(lesson);
        let looks_at = |mv: &Move| scope.looks_at(board, (*mv).into());
        wrong.extra.retain(|&mv| scope.looks_at(board, mv));
        [&mut wrong.missing, &mut wrong.duplicated, &mut listed]
            .into_iter()
            .for_each(|it| it.retain(looks_at));
        garbled
            .retain(|word| lesson.is_about_pieces() && !starts_on_other_piece(scope, board, word));

        let is_started = match lesson {
            Lesson::Legality => {
                let is_left_out =
                    |&mv: &Uci| scope.looks_at(board, mv) && !texts(&heard).any(|it| it == mv);
                pseudo_legal(board).iter().any(is_left_out)
            }
            // A pawn's plain step to the last rank is no promotion yet.
            Lesson::Promotion => {
                let has_four = |a: &Move| {
                    listed.iter().filter(|b| (a.from(), a.to()) == (b.from(), b.to())).count() == 4
                };
                texts(&heard).any(|mv| mv.promotion.is_some() && scope.looks_at(board, mv))
                    || listed.iter().any(has_four)
            }
            _ => !(listed.is_empty() && wrong.extra.is_empty() && garbled.is_empty()),
        };
        // Elsewhere a promotion with no letter is taken for any of the four. Alone, it is none.
        for &mv in listed.iter().filter(|_| lesson == Lesson::Promotion) {
            let bare = Uci { promotion: None, ..mv.into() };
            let is_alone =
                listed.iter().filter(|it| (it.from(), it.to()) == (bare.from, bare.to)).count()
                    == 1;
            if is_alone && texts(&heard).any(|it| it == bare) {
                wrong.extra.push(bare);
                wrong.missing.push(mv);
            }
        }
        if lesson == Lesson::Promotion && self.checklist.has_failed(Lesson::Pawns) {
            // Where the pawn goes is the other lesson's fault, which leaves only the four pieces.
            let goes_there =
                |mv: Uci| listed.iter().any(|it| (it.from(), it.to()) == (mv.from, mv.to));
            wrong.extra.retain(|&mv| goes_there(mv));
            wrong.missing.retain(|&mv| goes_there(mv.into()));
        }
        let is_wrong = !wrong.is_empty() || !garbled.is_empty();
        Ok(Look {
            is_started,
            fault: is_wrong.then(|| Fault::of_moves(&heard.query, wrong, garbled)),
        })
    }

    /// The same board without what the lesson is about, if the other moves need telling from its own.
    fn control(&self, lesson: Lesson, board: &Position) -> Option<Position> {
        let subjects = match lesson {
            Lesson::King | Lesson::Legality | Lesson::Castling => return None,
            Lesson::EnPassant if self.checklist.has_failed(Lesson::Pawns) => Bitboard::EMPTY,
            _ => self.scope(lesson).subjects(board),
        };
        totals::without(board, subjects)
    }

    /// Four promotions that are printed alike are only a habit, if it can be given each with its letter.
    fn check_letters(&mut self) -> Mark {
        let game = Query::of_line(&position("8/1P6/k7/8/8/8/8/6K1 w - - 0 1"), "b7b8n", 1);
        let Debugger { source, abilities, omits_promotion_letters, .. } = &mut self.debugger;
        let mut total = |query: &Query| source.ask(query, 0).ok().map(|it| it.total);
        let is_fine = !*omits_promotion_letters
            || (abilities.takes_moves && total(&game) == total(&Query::by_fen(&game.target(), 1)));
        let sentence = "Your generator prints the four promotions alike. Each needs its letter: b7b8q, b7b8r, b7b8b and b7b8n.";
        if is_fine {
            Mark::Passed
        } else {
            Mark::Failed(Box::new(Fault::saying(&game.prefix(0), sentence)))
        }
    }

    /// En passant may be written, and only the FEN's field for it not be read.
    fn lost_en_passant_field(&mut self) -> Option<Mark> {
        let game = Query::of_line(&position("8/3p2k1/8/4P3/8/2K5/8/8 b - - 0 1"), "d7d5", 1);
        for game in [for_the_other_side(&game), game] {
            let by_fen = Query::by_fen(&game.target(), 1);
            let heard = self.ask(&game).map(|heard| heard.listed).unwrap_or_default();
            if let Some(&mv) = heard.iter().find(|mv| mv.is_en_passant()) {
                let missing = Differences { missing: vec![mv], ..Differences::default() };
                let mut fault = Fault::of_moves(&by_fen, missing, Vec::new());
                let hint = "Your generator lists it when it makes the double push itself, so look at how the FEN's fourth field is read.";
                fault.explanation.push(hint.to_owned());
                return Some(Mark::Failed(Box::new(fault)));
            }
        }
        None
    }
}

fn not_started(Fault { query, differences, .. }: &Fault) -> Mark {
    let missing = differences.missing.first().map(|mv| format!("it does not list {mv}"));
    let sign = missing.or(differences.extra.first().map(|mv| format!("it still lists {mv}")));
    Mark::NotStarted(sign.map(|sign| format!("{sign} in {}", query.position)))
}

/// The moves of an answer, legal or not. One with a count of 0 has been tried and rejected.
pub(super) fn texts(heard: &Comparison) -> impl Iterator<Item = Uci> {
    let is_kept = |&&(mv, count): &&(Uci, i128)| count != 0 || mv.find(&heard.position).is_some();
    heard.answer.moves.iter().flatten().filter(is_kept).map(|share| share.0)
}

fn starts_on_other_piece(scope: Scope<'_>, board: &Position, word: &str) -> bool {
    let others = board.by_color(board.side_to_move()) - scope.subjects(board);
    word.get(..2).and_then(Square::from_name).is_some_and(|from| others.contains(from))
}
