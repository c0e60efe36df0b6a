//! The eight lessons that are about the list of moves in one position.

use super::boards::INNER_SQUARES;
use super::exam::Exam;
use super::scope::Scope;
use super::syllabus::syllabus;
use super::{Fault, Lesson, Mark, hints, totals};
use crate::chess::{Bitboard, Move, PieceKind, Position, Square, attacks};
use crate::debug::{Debugger, Differences, Query, for_the_other_side, position};

/// After so many boards for each side that needed a lesson's code and showed no sign of it, it is
/// not started.
const PATIENCE: usize = 3;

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
        let mut in_vain = [0; 2];
        for (index, board) in boards.iter().enumerate() {
            self.debugger.source.expect(&queries[index..]);
            let Some(look) = self.look(lesson, board) else { continue };
            in_vain[board.side_to_move().index()] += usize::from(look.fault.is_some());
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
                    fault if self.is_imagined_check(lesson, &fault) => {
                        self.imagined_checks.push(fault.query.position);
                    }
                    fault => return Mark::Failed(Box::new(fault)),
                },
                None if !is_started && in_vain.iter().all(|&it| it >= PATIENCE) => break,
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
        let hint = misreading.or(hints::on_smallest(self.scope(lesson), &fault).map(str::to_owned));
        fault.explanation.truncate(if hint.is_some() { 1 } else { 2 });
        fault.explanation.extend(hint);
        if lesson.is_about_pieces() {
            // The reader has not met pins yet, and there are none on these boards.
            fault.explanation.iter_mut().for_each(|it| *it = it.replace(" and is not pinned", ""));
        }
        fault
    }

    /// Whether a piece loses moves only while a certain enemy is on the board and its own king stands
    /// where it does. Then a test for check has imagined an attack, and the piece is not to blame.
    fn is_imagined_check(&mut self, lesson: Lesson, fault: &Fault) -> bool {
        let (board, wrong) = (&fault.query.position, &fault.differences);
        let (us, enemies) = (board.side_to_move(), board.by_color(!board.side_to_move()));
        let only_loses = !wrong.missing.is_empty()
            && wrong.all().count() == wrong.missing.len()
            && fault.garbled.is_empty();
        if !lesson.is_about_pieces() || !only_loses || !enemies.has_several() {
            return false;
        }
        let targets: Bitboard = wrong.missing.iter().map(|mv| mv.to()).collect();
        if lesson == Lesson::King {
            return !enemies.intersects(attacks::king(board.king(us)));
        }
        let moved = |to: Square| {
            fault.query.edited(|setup| {
                setup.set(board.king(us), None);
                setup.set(to, Some(PieceKind::King.of(us)));
            })
        };
        let keeps_moves = |other: &Position| {
            let is_kept =
                |&mv: &Move| other.is_legal(mv) && self.scope(lesson).looks_at(other, mv.into());
            self.scope(lesson).suits(other)
                && 2 * wrong.missing.iter().filter(|mv| is_kept(mv)).count() >= wrong.missing.len()
        };
        // An imagined attack mostly follows a line, so the squares on none are tried first.
        let queen = PieceKind::Queen.of(us);
        let lines = (enemies - board.king(!us)).into_iter();
        let lines =
            lines.fold(Bitboard::EMPTY, |all, on| all | attacks::of(queen, on, Bitboard::EMPTY));
        let free = INNER_SQUARES - board.occupied() - targets;
        let some_of = |squares: Bitboard| {
            let boards = squares.into_iter().filter_map(moved).map(|it| it.position);
            let boards: Vec<_> = boards.filter(keeps_moves).collect();
            let step = boards.len() / 3 + 1;
            boards.into_iter().step_by(step)
        };
        let others: Vec<_> = some_of(free - lines).chain(some_of(free)).collect();
        others.iter().any(|other| self.look(lesson, other).is_some_and(|look| look.fault.is_none()))
    }

    /// Four promotions that are printed alike are only a quirk, if it can be given each with its letter.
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
            let comparison =
                self.ask(&game).map(|comparison| comparison.listed).unwrap_or_default();
            let Some(&mv) = comparison.iter().find(|mv| mv.is_en_passant()) else { continue };
            // A pawn that captures on empty squares lists that move either way.
            if self.list(&by_fen.position).is_ok_and(|it| it.differences.missing.contains(&mv)) {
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
    Mark::NotStarted(sign.map(|sign| format!("{sign} in this position:\n  {}", query.position)))
}
