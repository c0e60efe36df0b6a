//! The lesson on make. The generator is held against itself: after a move it must do what it does
//! when it is given that position as a FEN. So it does not matter which rules it has.

use super::boards::draw;
use super::exam::Exam;
use super::listing::texts;
use super::perft::Loop;
use super::{Fault, Lesson, Mark};
use crate::chess::random::Random;
use crate::chess::{Move, PieceKind, Position};
use crate::debug::{Comparison, Differences, NoAnswer, Query, for_the_other_side, position};
use crate::perft::perft;

/// The first move of each is the one at stake. The rest lead to where a fault in it shows.
const GAMES: [(&str, &str); 17] = [
    ("8/2p3k1/8/3n4/8/2N5/5K2/8 w - -", "c3d5 g7g6"),
    // The king is looked for on its new square.
    ("8/6k1/8/8/3r4/2K5/8/4B3 w - -", "c3b3 d4d3"),
    ("8/6k1/8/8/3p4/8/4P3/1K6 w - -", "e2e4"),
    ("8/6k1/8/8/3p4/4P3/8/1K6 w - -", "e3e4"),
    // The en-passant square lasts for one move, and only a pawn captures on it.
    ("8/6k1/8/3pP3/8/8/8/1K6 w - d6", "b1b2 g7h7"),
    ("8/6k1/8/3pP3/8/8/8/1K6 w - d6", "e5d6"),
    ("8/6k1/8/3pP3/8/B7/8/1K6 w - d6", "a3d6"),
    ("8/1P4k1/8/8/8/8/8/1K6 w - -", "b7b8r g7g6"),
    ("r7/1P4k1/8/8/8/8/8/1K6 w - -", "b7a8n g7g6"),
    ("k7/p7/8/8/8/8/7P/4K2R w K -", "e1g1 a8b8"),
    ("7k/7p/8/8/8/8/P7/R3K3 w Q -", "e1c1 h8g8"),
    // A right does not come back with the king or the rook, nor with another rook.
    ("k7/P7/1P6/4p3/8/7p/7P/4K2R w K -", "e1d1 e5e4 d1e1 e4e3"),
    ("k7/P7/1P6/4p3/8/7p/7P/4K2R w K -", "h1g1 e5e4 g1h1 e4e3"),
    ("7k/7P/6P1/3p4/8/p7/P7/R3K3 w Q -", "a1b1 d5d4 b1a1 d4d3"),
    ("r3k2r/8/8/7r/8/8/1B6/4K3 w kq -", "b2h8 h5h8 e1e2"),
    // It ends only the right that it touches, though that may be one of each side's.
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", "h1g1 a8b8"),
    ("rn2k2r/8/8/8/8/8/8/R3K2R w KQkq -", "a1a8 h8h7"),
];
const RANDOM_GAMES: usize = 5;
/// The largest tree that is counted to see one move made, for a generator that takes no moves.
const MOST_NODES: u128 = 12_000;

impl Exam<'_> {
    pub fn check_make(&mut self) -> (Lesson, Mark) {
        let failed = |fault| (Lesson::Make, Mark::Failed(Box::new(fault)));
        let Some(first) = self.first_game() else {
            return (Lesson::Make, self.checklist.unchecked());
        };
        let is_by_moves = match (self.plays(&first), self.judge_loop(&first.position)) {
            (Ok(true), _) => true,
            (_, Loop::Counts) => false,
            (Err(error), _) => return failed(Fault::no_answer(&first, error)),
            (_, Loop::Missing | Loop::Unmade) => return (Lesson::Make, Mark::NotStarted),
            (_, Loop::Crashes(fault)) => return failed(fault),
            (_, Loop::Wrong(fault)) => return (Lesson::Perft, Mark::Failed(Box::new(fault))),
        };
        let fault_in = |exam: &mut Self, game: &Query| match is_by_moves {
            true => exam.fault_after_moves(game),
            false => exam.fault_in_tree(game),
        };
        let games: Vec<Query> = [first].into_iter().chain(self.games()).collect();
        for (index, game) in games.iter().enumerate() {
            self.debugger.source.expect(if is_by_moves { &games[index..] } else { &[] });
            let depth = game.moves.len() as u32 + 1;
            if self.is_hazardous(&game.position)
                || (!is_by_moves && perft(&game.position, depth) > MOST_NODES)
            {
                continue;
            }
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
                fault.query = Query::by_fen(&game.position, game.moves.len() as u32 + 1);
            }
            if fault.error.is_none() && self.was_spoilt(&fault.query) {
                return self.check_make();
            }
            let is_traceable =
                fault.error.is_none() && self.checklist.is_complete_before(Lesson::Make);
            let heard = is_traceable.then(|| self.ask(&fault.query).ok()).flatten();
            let traced = heard.and_then(|heard| self.trace(heard, Lesson::Make));
            fault.explanation.push(advice(&game.position, game.moves[0]));
            return traced.unwrap_or_else(|| failed(fault));
        }
        (Lesson::Make, Mark::Passed)
    }

    /// Whether the lesson of this move has passed, so that the generator can be given it.
    pub fn can_play(&self, position: &Position, mv: Move) -> bool {
        Lesson::of_move(position, mv.into()).is_some_and(|it| self.checklist.has_passed(it))
    }

    /// One plain move, after which the other side has another number of moves.
    pub fn first_game(&self) -> Option<Query> {
        let games = [
            ("8/5nk1/8/8/8/2K5/1N6/8 w - -", "b2d1"),
            ("8/1p3pk1/8/8/8/2K4P/8/8 w - -", "h3h4"),
            ("8/6k1/7b/8/8/2K5/8/1B6 w - -", "b1a2"),
            ("8/8/7k/8/8/2K5/8/8 w - -", "c3b3"),
        ];
        let mut games =
            games.into_iter().map(|(fen, line)| Query::of_line(&position(fen), line, 1));
        games.find(|game| self.can_play(&game.position, game.moves[0]))
    }

    /// Whether it takes a move after the FEN, and does something with it.
    fn plays(&mut self, game: &Query) -> Result<bool, NoAnswer> {
        match (self.ask(game), self.list(&game.position)) {
            (Ok(after), Ok(before)) => Ok(after.answer.total != 0 && after.answer != before.answer),
            (Err(error @ NoAnswer::Failed { .. }), _) => Err(error),
            _ => Ok(false),
        }
    }

    /// The fixed games for each side, and random ones, as far as the generator knows their moves.
    fn games(&self) -> Vec<Query> {
        let fixed = GAMES.map(|(fen, line)| Query::of_line(&position(fen), line, 1));
        let fixed = fixed.into_iter().flat_map(|game| [for_the_other_side(&game), game]);
        // A lesson can fail through a bad make, so its moves are tried if the generator lists them.
        let may_list = |position: &Position, mv: Move| {
            let has_failed = |lesson| self.lists_moves && self.checklist.has_failed(lesson);
            self.can_play(position, mv)
                || Lesson::of_move(position, mv.into()).is_some_and(has_failed)
        };
        let is_known = |game: &Query| {
            game.moves
                .iter()
                .enumerate()
                .all(|(made, &mv)| may_list(&game.prefix(made).target(), mv))
        };
        let mut random = Random::new(self.seed);
        let drawn = (0..20 * RANDOM_GAMES).filter_map(|_| self.random_game(&mut random));
        fixed.filter(is_known).chain(drawn.take(RANDOM_GAMES)).collect()
    }

    /// Two plies, with a capture first if there is one.
    pub fn random_game(&self, random: &mut Random) -> Option<Query> {
        let root = draw(self.scope(Lesson::Make), random).filter(Position::is_fair)?;
        (0..2).try_fold(Query::by_fen(&root, 1), |game, ply| {
            let here = game.target();
            let mut moves = here.legal_moves();
            moves.retain(|mv| self.can_play(&here, mv));
            let capture = moves.iter().find(|&&mv| ply == 0 && here.captured_by(mv).is_some());
            Some(game.then(*capture.or(random.pick(&moves))?, 1))
        })
    }

    /// Whether the generator lists each move of the game when its turn comes.
    fn has_moves_of(&mut self, game: &Query) -> bool {
        game.moves.iter().enumerate().all(|(made, mv)| {
            let heard = self.list(&game.prefix(made).target());
            heard.is_ok_and(|heard| heard.answer.moves.is_none() || heard.listed.contains(mv))
        })
    }

    fn fault_after_moves(&mut self, game: &Query) -> Option<Fault> {
        let heard = match self.ask(game) {
            Ok(heard) if !heard.differs() => return None,
            heard => heard,
        };
        let by_fen = self.list(&game.target()).ok()?;
        let fault = match heard {
            Ok(heard) => compare(&heard, &by_fen)?,
            Err(NoAnswer::Skipped) if self.debugger.omits_promotion_letters => return None,
            Err(error) => Fault::no_answer(game, error),
        };
        self.has_moves_of(game).then_some(fault)
    }

    /// The same from the count below the game's first move. The fault's query is the game.
    fn fault_in_tree(&mut self, game: &Query) -> Option<Fault> {
        let tree = Query::by_fen(&game.position, game.moves.len() as u32 + 1);
        let fault = self.mismatch(&tree, Some(game.moves[0]))?;
        Some(Fault { query: game.clone(), ..fault })
    }
}

/// The fault, if the moves differ in a way that the rules do not bear out.
fn compare(heard: &Comparison, by_fen: &Comparison) -> Option<Fault> {
    let (game, totals) = (&heard.query, [heard.answer.total, by_fen.answer.total]);
    let lead = format!("After {} your generator", game.moves_text());
    if heard.answer.moves.is_none() || by_fen.answer.moves.is_none() {
        let sentence = format!(
            "{lead} counts {} moves, but given that position as a FEN, {}.",
            totals[0], totals[1]
        );
        return (totals[0] != totals[1]).then(|| Fault::saying(game, sentence));
    }
    let wrong: Differences = heard.differences.clone().without(&by_fen.differences);
    let mover = heard.position.by_color(!heard.position.side_to_move());
    let has_kept_turn = !wrong.extra.is_empty() && texts(heard).all(|mv| mover.contains(mv.from));
    let mut fault = (!wrong.is_empty()).then(|| Fault::of_moves(game, wrong, Vec::new()))?;
    fault.explanation.truncate(usize::from(!has_kept_turn));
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
