//! The short games in which make is checked, as far as the generator knows their moves.

use super::boards::draw;
use super::scope::Scope;
use super::{Checklist, Lesson};
use crate::chess::random::Random;
use crate::chess::{Bitboard, Color, Move, PieceKind, Position, Rank, Square, attacks};
use crate::debug::{Query, for_the_other_side, position};

/// The first move of each is the one at stake, and the rest lead to where a fault in it shows. A
/// move in brackets only passes the turn, so another may stand in for it.
const GAMES: [(&str, &str); 20] = [
    ("8/2p3k1/8/3n4/8/2N5/5K2/8 w - -", "c3d5 (g7g6)"),
    // The king is looked for on its new square.
    ("8/6k1/8/8/3r4/2K5/8/4B3 w - -", "c3b3 d4d3"),
    // Only a pawn's double push sets the en-passant square.
    ("8/6k1/8/8/3p4/8/4P3/1K6 w - -", "e2e4"),
    ("8/6k1/8/8/3p4/8/4R3/1K6 w - -", "e2e4"),
    ("8/6k1/8/8/3p4/4P3/8/1K6 w - -", "e3e4"),
    // The en-passant square lasts for one move, and only a pawn captures on it.
    ("8/6k1/8/3pP3/8/8/8/1K6 w - d6", "(b1b2) (g7h7)"),
    ("8/6k1/8/3pP3/8/8/8/1K6 w - d6", "e5d6"),
    ("8/6k1/8/2BpP3/8/8/8/1K6 w - d6", "c5d6"),
    ("8/1P4k1/8/8/8/8/8/1K6 w - -", "b7b8r (g7g6)"),
    ("r7/1P4k1/8/8/8/8/8/1K6 w - -", "b7a8n (g7g6)"),
    ("8/2P4k/8/8/8/8/8/K7 w - -", "c7c8b (h7h6)"),
    ("k7/p7/8/8/8/8/7P/4K2R w K -", "e1g1 (a8b8)"),
    ("7k/7p/8/8/8/8/P7/R3K3 w Q -", "e1c1 (h8g8)"),
    // A right does not come back with the king or the rook, nor with another rook.
    ("k7/P7/1P6/4p3/8/7p/7P/4K2R w K -", "e1d1 (e5e4) d1e1 (e4e3)"),
    ("k7/P7/1P6/4p3/8/7p/7P/4K2R w K -", "h1g1 (e5e4) g1h1 (e4e3)"),
    ("7k/7P/6P1/3p4/8/p7/P7/R3K3 w Q -", "a1b1 (d5d4) b1a1 (d4d3)"),
    ("r3k2r/8/8/7r/8/8/1B6/4K3 w kq -", "b2h8 h5h8 (e1e2)"),
    // A move ends only the rights that it touches, though that may be one of each side's.
    ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", "h1g1 a8b8"),
    ("rn2k2r/8/8/8/8/8/8/R3K2R w KQkq -", "a1a8 h8h7"),
    ("4k2r/8/8/8/8/8/8/B3K3 w k -", "a1h8"),
];
/// For each piece, a plain move. The two sides have different numbers of moves, and more than one.
const FIRST_GAMES: [(&str, &str); 4] = [
    ("8/5nk1/8/8/8/2K5/1N6/8 w - -", "b2d1"),
    ("8/1p3pk1/8/8/8/P1K4P/8/8 w - -", "h3h4"),
    ("8/6k1/7b/8/8/2K5/8/1B6 w - -", "b1a2"),
    ("8/8/7k/8/8/2K5/8/8 w - -", "c3b3"),
];
const RANDOM_GAMES: usize = 4;

impl Checklist {
    /// Whether the lesson of this move has passed.
    pub(super) fn can_play(&self, position: &Position, mv: Move) -> bool {
        Lesson::of_move(position, mv.into()).is_some_and(|it| self.has_passed(it))
    }

    /// The plainest game that the generator can play.
    pub(super) fn first_game(&self) -> Option<Query> {
        let mut games =
            FIRST_GAMES.iter().map(|(fen, line)| Query::of_line(&position(fen), line, 1));
        games.find(|game| self.can_play(&game.position, game.moves[0]))
    }

    /// The fixed games for each side, and random ones. A lesson can fail through a bad make, so
    /// `with_failed` takes its moves too.
    pub(super) fn games(&self, seed: u64, with_failed: bool) -> Vec<Query> {
        let is_known = |position: &Position, mv: Move| {
            let has_failed = |lesson| with_failed && self.has_failed(lesson);
            self.can_play(position, mv)
                || Lesson::of_move(position, mv.into()).is_some_and(has_failed)
        };
        let play = |root: Position, line: &str| {
            line.split(' ').try_fold(Query::by_fen(&root, 1), |game, word| {
                let here = game.target();
                let written = here.parse_uci(word.trim_matches(['(', ')'])).ok();
                let spare = || word.starts_with('(').then(|| self.waiting_move(&here)).flatten();
                Some(game.then(written.filter(|&mv| is_known(&here, mv)).or_else(spare)?, 1))
            })
        };
        let fixed = GAMES.iter().filter_map(|(fen, line)| {
            let root = position(fen);
            [root.clone()]
                .into_iter()
                .chain(self.with_spare_pieces(root))
                .find_map(|it| play(it, line))
        });
        let mut random = Random::new(seed);
        let drawn = (0..20 * RANDOM_GAMES).filter_map(|_| self.random_game(&mut random));
        fixed
            .flat_map(|game| [for_the_other_side(&game), game])
            .chain(drawn.take(RANDOM_GAMES))
            .collect()
    }

    /// The board with one more piece for each side in its middle, in each way that it can have them.
    fn with_spare_pieces(&self, root: Position) -> impl Iterator<Item = Position> {
        let kinds = [PieceKind::Knight, PieceKind::Pawn, PieceKind::Rook];
        let kind = kinds.into_iter().find(|&kind| self.knows(kind));
        let free = Bitboard::from(Rank::Fourth) - root.occupied();
        let pairs =
            free.into_iter().flat_map(move |a| free.into_iter().map(move |b| [a, b.mirrored()]));
        pairs.filter_map(move |squares: [Square; 2]| {
            let mut setup = root.to_setup();
            for (square, color) in squares.into_iter().zip(Color::ALL) {
                setup
                    .set(square, Some(root.piece_at(square).is_none().then_some(kind?)?.of(color)));
            }
            setup.validate().ok().filter(|it| it.is_fair() && !it.is_check())
        })
    }

    /// A quiet move in the middle of the board, which has no bearing on castling or en passant.
    fn waiting_move(&self, position: &Position) -> Option<Move> {
        let (middle, castling) = (
            Bitboard::from_bits(0x0000_ffff_ffff_0000),
            Bitboard::from_bits(0x7c00_0000_0000_007c),
        );
        position.legal_moves().into_iter().find(|&mv| {
            let reach = attacks::of(
                mv.piece().of(position.side_to_move()),
                mv.to(),
                position.occupied() - mv.from(),
            );
            let is_quiet = position.captured_by(mv).is_none() && !position.gives_check(mv);
            let could_capture = |to| attacks::pawn(position.side_to_move(), mv.from()).contains(to);
            self.can_play(position, mv)
                && is_quiet
                && middle.contains(mv.from())
                && middle.contains(mv.to())
                && !reach.intersects(castling)
                && !position.en_passant().is_some_and(could_capture)
        })
    }

    /// Two plies, with a capture first if there is one.
    pub(super) fn random_game(&self, random: &mut Random) -> Option<Query> {
        let scope = Scope { lesson: Lesson::Make, checklist: self };
        let root = draw(scope, random).filter(Position::is_fair)?;
        (0..2).try_fold(Query::by_fen(&root, 1), |game, ply| {
            let here = game.target();
            let mut moves = here.legal_moves();
            moves.retain(|mv| self.can_play(&here, mv));
            let capture = moves.iter().find(|&&mv| ply == 0 && here.captured_by(mv).is_some());
            Some(game.then(*capture.or(random.pick(&moves))?, 1))
        })
    }
}
