//! The lesson on make. The generator is held against itself: after a move it must do what it does
//! when it is given that position as a FEN. So it does not matter which rules it has.

use super::exam::Exam;
use super::look::texts;
use super::perft::Loop;
use super::{Fault, Lesson, Mark};
use crate::chess::{Move, PieceKind, Position};
use crate::debug::{Comparison, Differences, NoAnswer, Query};
use crate::perft::perft;
use crate::reasons::Rule;

/// The largest tree that is counted to see one move made, for a generator that takes no moves.
const MAX_NODES: u128 = 12_000;

impl Exam<'_> {
    pub fn check_make(&mut self) -> (Lesson, Mark) {
        let failed = |fault| (Lesson::Make, Mark::Failed(Box::new(fault)));
        let Some(first) = self.checklist.first_game() else {
            return (Lesson::Make, self.checklist.unchecked());
        };
        let is_by_moves = match (self.plays(&first), self.judge_loop(&first.position)) {
            (Ok(true), _) => true,
            (_, Loop::Counts) => {
                self.checklist.ignores_moves = self.debugger.abilities.takes_moves;
                false
            }
            (Err(error), _) => return failed(Fault::no_answer(&first, error)),
            (_, Loop::Missing | Loop::Unmade) => return (Lesson::Make, Mark::NotStarted(None)),
            (_, Loop::Crashes(fault)) => return failed(fault),
            (_, Loop::Wrong(fault)) => return (Lesson::Perft, Mark::Failed(Box::new(fault))),
        };
        let fault_in = |exam: &mut Self, game: &Query| match is_by_moves {
            true => exam.fault_after_moves(game),
            false => exam.fault_in_tree(game),
        };
        let mut games: Vec<Query> =
            [first].into_iter().chain(self.checklist.games(self.seed, self.lists_moves)).collect();
        let is_small = |game: &Query| perft(&game.position, tree_of(game).depth) <= MAX_NODES;
        games.retain(|game| !self.is_hazardous(&game.position) && (is_by_moves || is_small(game)));
        let queries = if is_by_moves { games.clone() } else { games.iter().map(tree_of).collect() };
        for (index, game) in games.iter().enumerate() {
            self.debugger.source.expect(&queries[index..]);
            let Some(fault) = fault_in(self, game) else { continue };
            // The shortest part of the game that goes wrong starts with the move that is badly made.
            let length = game.moves.len();
            let parts =
                (1..length).flat_map(|size| (size..=length).map(move |end| (end - size, end)));
            let mut parts = parts
                .filter(|_| !fault.is_hang())
                .map(|(start, end)| game.prefix(end).suffix(start));
            let shorter = parts.find_map(|part| fault_in(self, &part));
            let mut fault = self.shrink(shorter.unwrap_or(fault), fault_in);
            let game = fault.query.clone();
            if !is_by_moves {
                fault.query = tree_of(&game);
            }
            if fault.error.is_none() && self.was_spoilt(&fault.query) {
                return self.check_make();
            }
            if let Some(owner) = self.failed_owner(&fault) {
                return (owner, Mark::Failed(Box::new(fault)));
            }
            let is_traceable =
                fault.error.is_none() && self.checklist.is_complete_before(Lesson::Make);
            let comparison = is_traceable.then(|| self.ask(&fault.query).ok()).flatten();
            let mut traced = comparison.and_then(|comparison| self.trace(comparison, Lesson::Make));
            if is_by_moves
                && game.moves[0].promotion().is_some()
                && self.is_refused(&game.prefix(1))
            {
                let sentence = format!(
                    "Your generator does not play {}, though it lists that promotion. In UCI the letter is small for both sides.",
                    game.moves[0]
                );
                traced = Some((
                    Lesson::Promotion,
                    Mark::Failed(Box::new(Fault::saying(
                        &Query::by_fen(&game.position, 1),
                        sentence,
                    ))),
                ));
            }
            fault.explanation.push(match fault.error {
                Some(_) if game.moves[0].promotion().is_some() => format!(
                    "Look at how it reads and makes {}. The letter is small for both sides.",
                    game.moves[0]
                ),
                Some(_) => format!("Look at how it reads and makes {}.", game.moves_text()),
                None => advice(&game.position, game.moves[0]),
            });
            return traced.unwrap_or_else(|| failed(fault));
        }
        (Lesson::Make, Mark::Passed)
    }

    /// The lesson of all the wrong moves, if it has failed. It may have misread the FEN's rights.
    fn failed_owner(&self, fault: &Fault) -> Option<Lesson> {
        let board = fault.query.target();
        let is_owner = |&lesson: &Lesson| {
            self.checklist.has_failed(lesson)
                && !fault.differences.is_empty()
                && fault.differences.all().all(|mv| Lesson::of_move(&board, mv) == Some(lesson))
        };
        [Lesson::Castling, Lesson::EnPassant].into_iter().find(is_owner)
    }

    /// Whether it takes a move after the FEN, and does something with it.
    fn plays(&mut self, game: &Query) -> Result<bool, NoAnswer> {
        match (self.ask(game), self.list(&game.position)) {
            (Ok(after), Ok(before)) => Ok(after.answer.total != 0 && after.answer != before.answer),
            (Err(error @ NoAnswer::Failed { .. }), _) => Err(error),
            _ => Ok(false),
        }
    }

    fn is_refused(&mut self, game: &Query) -> bool {
        matches!((self.ask(game), self.list(&game.position)), (Ok(a), Ok(b)) if a.answer == b.answer)
    }

    /// Whether the generator lists each move of the game when its turn comes.
    fn has_moves_of(&mut self, game: &Query) -> bool {
        game.moves.iter().enumerate().all(|(made, mv)| {
            let comparison = self.list(&game.prefix(made).target());
            comparison.is_ok_and(|comparison| {
                comparison.answer.moves.is_none() || comparison.listed.contains(mv)
            })
        })
    }

    fn fault_after_moves(&mut self, game: &Query) -> Option<Fault> {
        let comparison = match self.ask(game) {
            Ok(comparison) if !comparison.differs() => return None,
            comparison => comparison,
        };
        let by_fen = self.list(&game.target()).ok()?;
        let fault = match comparison {
            Ok(comparison) => compare(&comparison, &by_fen)?,
            Err(NoAnswer::Skipped) if self.debugger.omits_promotion_letters => return None,
            Err(error) => Fault::no_answer(game, error),
        };
        self.has_moves_of(game).then_some(fault)
    }

    /// The same from the count below the game's first move. The fault's query is the game.
    fn fault_in_tree(&mut self, game: &Query) -> Option<Fault> {
        let fault = self.mismatch(&tree_of(game), Some(game.moves[0]))?;
        Some(Fault { query: game.clone(), ..fault })
    }
}

/// The count that has the moves after this game at its last ply.
fn tree_of(game: &Query) -> Query {
    Query::by_fen(&game.position, game.moves.len() as u32 + 1)
}

/// The fault, if the moves differ in a way that the rules do not bear out.
fn compare(comparison: &Comparison, by_fen: &Comparison) -> Option<Fault> {
    let (game, totals) = (&comparison.query, [comparison.answer.total, by_fen.answer.total]);
    let lead = format!("After {} your generator", game.moves_text());
    if comparison.answer.moves.is_none() || by_fen.answer.moves.is_none() {
        let sentence = format!(
            "{lead} counts {} moves, but given that position as a FEN, {}.",
            totals[0], totals[1]
        );
        return (totals[0] != totals[1]).then(|| Fault::saying(game, sentence));
    }
    let wrong: Differences = comparison.differences.without(&by_fen.differences);
    let mover = comparison.position.by_color(!comparison.position.side_to_move());
    let has_kept_turn =
        !wrong.extra.is_empty() && texts(comparison).all(|mv| mover.contains(mv.from));
    let mut fault = (!wrong.is_empty()).then(|| Fault::of_moves(game, wrong, Vec::new()))?;
    // The reason for any other move would speak of a board that the generator does not have.
    fault.explanation.truncate(usize::from(fault.rule == Some(Rule::CastlingRights)));
    let symptom = match has_kept_turn {
        true => "lists the moves of the side that has just moved",
        false => "lists other moves than when it is given that position as a FEN",
    };
    fault.explanation.insert(0, format!("{lead} {symptom}."));
    Some(fault)
}

/// What make has to do for this move.
fn advice(position: &Position, mv: Move) -> String {
    let (after, from, to) = (position.after(mv), mv.from(), mv.to());
    let mut duties =
        vec![format!("empty {from} and put a {} on {to}", mv.promotion().unwrap_or(mv.piece()))];
    duties
        .extend(mv.is_en_passant().then(|| format!("remove the pawn on {}", mv.capture_square())));
    duties
        .extend(mv.castling_rook().map(|(from, to)| format!("move the rook from {from} to {to}")));
    let lost = position.castling_rooks() - after.castling_rooks();
    duties.extend(lost.into_iter().map(|rook| format!("end the right to castle with {rook}")));
    duties.extend(match (after.en_passant(), position.en_passant()) {
        (Some(square), _) => Some(format!("set the en-passant square to {square}")),
        (None, Some(_)) => Some("clear the en-passant square".to_owned()),
        (None, None) => None,
    });
    duties.extend(
        (mv.piece() == PieceKind::King)
            .then(|| "update any record of the king's square".to_owned()),
    );
    format!("Making {mv} must {}, pass the turn, and change nothing else.", duties.join(", "))
}
