//! The lesson on perft. While a rule is missing, the counts are held against the generator's own
//! counts one ply later. Once it has them all, they are held against the true ones.

use super::exam::Exam;
use super::scope::pseudo_legal;
use super::{Fault, Lesson, Mark};
use crate::chess::random::Random;
use crate::chess::{Move, PieceKind, Position, Variant, sample};
use crate::debug::{Comparison, NoAnswer, Query, SCREEN, position};
use crate::perft::perft;

/// The queen can mate and stalemate.
const GAME_ENDS: &str = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1";
/// Beside the positions that catch every classic mistake. They are small, as a first perft is slow.
const COUNTS: [(&str, u32); 7] = [
    // A bad unmake shows in the moves that come after it, and a right that is left over in the next position.
    ("r3k2r/8/8/8/3Pp3/8/8/R3K2R b KQkq d3 0 1", 2),
    ("r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", 2),
    ("r3k2r/8/8/3pP3/8/8/8/R3K2R w - - 0 1", 1),
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 2),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 2),
    (GAME_ENDS, 3),
    ("6k1/6p1/8/8/8/8/1P6/1K6 w - - 0 1", 4),
];
const RANDOM_COUNTS: usize = 3;
/// The most nodes in a tree of a generator that lacks some rules.
const MAX_NODES: u128 = 4000;

/// What a count of two plies on a plain board says about the loop.
pub(super) enum Loop {
    /// It takes no depth, or ignores it.
    Missing,
    /// It counts, and no slip in the loop explains its number, right or wrong.
    Counts,
    /// It counts as if making a move changed nothing.
    Unmade,
    Crashes(Fault),
    Wrong(Fault),
}

impl Exam<'_> {
    pub fn check_perft(&mut self) -> (Lesson, Mark) {
        let Some(first) = self.checklist.first_game() else {
            return (Lesson::Perft, self.checklist.unchecked());
        };
        let has_make = self.checklist.has_passed(Lesson::Make);
        let fault = match self.judge_loop(&first.position) {
            Loop::Missing => {
                let is_ignored = self.ask(&Query::by_fen(&first.position, 2)).is_ok();
                let sign = "it counts no more at depth 2 than at depth 1.";
                return (Lesson::Perft, Mark::NotStarted(is_ignored.then(|| sign.to_owned())));
            }
            Loop::Wrong(fault) => return (Lesson::Perft, Mark::Failed(Box::new(fault))),
            Loop::Crashes(fault) => Some(fault),
            Loop::Unmade => Some(Fault::saying(
                &Query::by_fen(&first.position, 2),
                "At depth 2 your generator counts its own moves times themselves. Make each move before you count below it.",
            )),
            Loop::Counts if self.checklist.is_complete_before(Lesson::Perft) => {
                return self.check_true_counts();
            }
            Loop::Counts => {
                self.own_trees(&first.position).iter().find_map(|it| self.mismatch(it, None))
            }
        };
        let mark = match fault {
            None => Mark::Passed,
            Some(fault) if has_make => {
                let fault = self.shrink(fault, |exam, tree| exam.mismatch(tree, None));
                Mark::Failed(Box::new(fault))
            }
            Some(_) if self.checklist.has_failed(Lesson::Make) => Mark::WaitsFor(Lesson::Make),
            Some(_) => Mark::NotStarted(None),
        };
        (Lesson::Perft, mark)
    }

    fn own_trees(&self, plain: &Position) -> Vec<Query> {
        let mut random = Random::new(!self.seed);
        let games = (0..200).filter_map(|_| self.checklist.random_game(&mut random));
        // Without a line for each move, each of them costs a query.
        let (depth, most) = if self.lists_moves { (3, 5) } else { (2, 2) };
        let trees = games.map(|game| Query::by_fen(&game.position, depth));
        let trees = trees.filter(|it| {
            perft(&it.position, depth) <= MAX_NODES && !self.is_hazardous(&it.position)
        });
        let needed = [Lesson::King, Lesson::Sliders, Lesson::Legality];
        let can_mate = needed.into_iter().all(|it| self.checklist.has_passed(it));
        [2, 3]
            .map(|depth| Query::by_fen(plain, depth))
            .into_iter()
            .chain(can_mate.then(|| Query::by_fen(&position(GAME_ENDS), 2)))
            .chain(trees.take(most))
            .collect()
    }

    fn check_true_counts(&mut self) -> (Lesson, Mark) {
        let mut random = Random::new(self.seed);
        let fixed = COUNTS.into_iter().chain(SCREEN).map(|(fen, depth)| (position(fen), depth));
        let drawn =
            (0..RANDOM_COUNTS).map(|_| (sample::from_play(&mut random, Variant::Standard), 2));
        let trees: Vec<_> =
            fixed.chain(drawn).map(|(root, depth)| Query::by_fen(&root, depth)).collect();
        for (index, tree) in trees.iter().enumerate() {
            self.debugger.source.expect(&trees[index..]);
            let failed = |fault| (Lesson::Perft, Mark::Failed(Box::new(fault)));
            match self.ask(tree) {
                Ok(comparison) if !comparison.differs() => {}
                Ok(_) if self.was_spoilt(tree) => return self.check_true_counts(),
                Ok(comparison) => {
                    let (actual, expected) = (comparison.answer.total, comparison.expected);
                    let sentence = format!(
                        "At depth {} your generator counts {actual}, not {expected}.",
                        tree.depth
                    );
                    return self
                        .trace(comparison, Lesson::Perft)
                        .unwrap_or_else(|| failed(Fault::saying(tree, sentence)));
                }
                Err(error) => {
                    let crash = |exam: &mut Self, tree: &Query| {
                        Some(Fault::no_answer(tree, exam.ask(tree).err()?))
                    };
                    return failed(self.shrink(Fault::no_answer(tree, error), crash));
                }
            }
        }
        (Lesson::Perft, Mark::Passed)
    }

    pub(super) fn judge_loop(&mut self, plain: &Position) -> Loop {
        let tree = Query::by_fen(plain, 2);
        let (one, two) = match (self.list(plain), self.ask(&tree)) {
            (Ok(one), Ok(two)) => (one, two),
            (_, Err(error @ NoAnswer::Failed { .. })) => {
                return Loop::Crashes(Fault::no_answer(&tree, error));
            }
            _ => return Loop::Missing,
        };
        let moves = size(&one);
        let (first, second) = (one.answer.total, two.answer.total);
        let has_counts = two.answer.moves.iter().flatten().any(|share| share.1 != 1);
        if first == moves && [moves, 0].contains(&second) && !has_counts {
            return Loop::Missing;
        }
        if !one.is_miscounted() && !two.is_miscounted() {
            return Loop::Counts;
        }
        let mut replies = |mv| self.list(&plain.after(mv)).ok().map(|comparison| size(&comparison));
        let own = if one.answer.moves.is_some() { one.listed.clone() } else { Vec::new() };
        let replies: Option<i128> = own.into_iter().map(&mut replies).sum();
        let replies =
            replies.filter(|_| one.answer.moves.is_some() && one.differences.extra.is_empty());
        let adds_up = two
            .answer
            .moves
            .as_ref()
            .is_none_or(|it| it.iter().map(|share| share.1).sum::<i128>() == second);
        let cause = match replies {
            Some(replies) if (first, second) == (moves, replies) => return Loop::Counts,
            _ if (first, second) == (moves, moves * moves) => return Loop::Unmade,
            _ if first == 0 || second == 0 => {
                "At depth 0 perft must count 1, for the position itself."
            }
            Some(replies) if first == replies => "It goes one ply too deep.",
            Some(replies) if second == moves + replies => {
                "It adds up all the plies. Only the positions of the last one count."
            }
            _ if first != moves || !adds_up => {
                "Its total must be the sum of the counts of its moves, and at depth 1 each counts 1."
            }
            _ => return Loop::Counts,
        };
        let sentence = format!(
            "Your generator has {moves} moves here, and counts {first} at depth 1 and {second} at depth 2. {cause}"
        );
        Loop::Wrong(Fault::saying(&tree, sentence))
    }

    /// The fault, if a count inside the tree is not what the generator counts from that FEN. Only
    /// the count below `focus` is tried, or else those below a few moves.
    pub(super) fn mismatch(&mut self, tree: &Query, focus: Option<Move>) -> Option<Fault> {
        let (root, depth) = (&tree.position, tree.depth);
        let comparison = match self.ask(tree) {
            Ok(comparison) if !comparison.is_miscounted() => return None,
            Ok(comparison) => comparison,
            Err(NoAnswer::Skipped) => return None,
            // A tree with a missing or faulty rule can lead anywhere, as to a king that is captured.
            Err(error) => return self.is_tame(tree).then(|| Fault::no_answer(tree, error)),
        };
        let knows_en_passant = self.checklist.has_passed(Lesson::EnPassant);
        let mut alone = |mv: Move| {
            let after = root.after(mv);
            let is_safe = knows_en_passant || after.en_passant_fact().is_none();
            is_safe
                .then(|| self.ask(&Query::by_fen(&after, depth - 1)).ok())
                .flatten()
                .map(|it| it.answer.total)
        };
        let advice = "So a move is badly made or taken back, or the plies share something, such as a list of moves.";
        if comparison.answer.moves.is_some() {
            let shares = &comparison.wrong_shares;
            let is_tried =
                |at: usize, mv| focus.map_or(at < 2 || at + 1 == shares.len(), |it| it == mv);
            let mut tried = shares.iter().enumerate().filter(|(at, share)| is_tried(*at, share.mv));
            let (share, alone) = tried.find_map(|(_, it)| {
                Some((it, alone(it.mv).filter(|&alone| alone != it.actual)?))
            })?;
            let advice = match (share.actual, share.expected) {
                (1, 0) => "No move is legal there. Only at depth 0 does such a position count 1.",
                _ => advice,
            };
            let sentence = format!(
                "At depth {depth} your generator counts {} below {}, but {alone} when it is given that position as a FEN. {advice}",
                share.actual, share.mv
            );
            return Some(Fault::saying(tree, sentence));
        }
        let moves = self.own_moves(root)?;
        let mut alone = |mv: Move| {
            self.ask(&Query::by_fen(&root.after(mv), depth - 1)).ok().map(|it| it.answer.total)
        };
        let sum = moves.into_iter().map(&mut alone).sum::<Option<i128>>()?;
        let total = comparison.answer.total;
        let sentence = format!(
            "At depth {depth} your generator counts {total}, but its counts for the positions one move later add up to {sum}. {advice}"
        );
        (sum != total).then(|| Fault::saying(tree, sentence))
    }

    /// The moves that it has here, if they are just the legal ones of the lessons that it has passed.
    fn own_moves(&mut self, position: &Position) -> Option<Vec<Move>> {
        let mut moves = position.legal_moves();
        moves.retain(|mv| self.checklist.can_play(position, mv));
        let comparison = self.list(position).ok()?;
        let are_all_legal = pseudo_legal(position).len() == position.count_moves();
        let is_sure = are_all_legal || self.checklist.has_passed(Lesson::Legality);
        (is_sure && size(&comparison) == moves.len() as i128).then(|| moves.to_vec())
    }

    /// Whether nothing but make and the loop can be to blame for a crash in this tree.
    fn is_tame(&mut self, tree: &Query) -> bool {
        let has_pawns = !tree.position.by_kind(PieceKind::Pawn).is_empty();
        let has_failed =
            Lesson::ALL.into_iter().any(|it| it < Lesson::Make && self.checklist.has_failed(it));
        !has_failed
            && self.checklist.has_passed(Lesson::Legality)
            && (!has_pawns || self.checklist.has_passed(Lesson::Promotion))
    }
}

/// How many moves an answer of depth 1 has.
fn size(comparison: &Comparison) -> i128 {
    match comparison.answer.moves {
        Some(_) if comparison.answer.total == 0 || comparison.differences.extra.is_empty() => {
            (comparison.listed.len() + comparison.differences.duplicated.len()) as i128
        }
        _ => comparison.answer.total,
    }
}
