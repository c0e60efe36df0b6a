//! Whether an engine counts its leaves in bulk, told by what one more leaf costs it.

use super::regression::Regression;
use super::statistics::decide;
use super::timer::{BenchError, Timer};
use crate::chess::random::Random;
use crate::chess::{Color, Piece, Position, Setup, Square};
use crate::perft::{classic, perft};
use std::time::Instant;

/// What a call of the generator costs, in leaves. Made one by one, a few leaves cost as much as a
/// call. Counted in bulk, they are nearly free. Between these two figures, it is bulk counting only
/// if a leaf costs less than it costs us to make one.
const MAX_CALL_IF_MADE: f64 = 10.0;
const MIN_CALL_IN_BULK: f64 = 20.0;

/// Black, who makes the last move. The last two have the same pieces, so that a costly piece does
/// not pass for a costly leaf.
#[derive(Clone, Copy, PartialEq)]
enum Army {
    LoneKing,
    Cramped,
    Free,
}

pub fn counts_in_bulk(
    timer: &mut dyn Timer,
    may_remember: bool,
    random: &mut Random,
) -> Result<Option<bool>, BenchError> {
    // In a deeper tree, a table would save an unknown part of the work.
    let deepest = if may_remember { 4 } else { 6 };
    let (mut timings, mut depths, mut spent) = (Vec::new(), [2; 3], 0.0);
    while timings.len() < 600 && (timings.len() < 48 || spent < 0.6) {
        for (army, depth) in
            [Army::LoneKing, Army::Cramped, Army::Free].into_iter().zip(&mut depths)
        {
            let root = army.root(*depth, random);
            let mut seconds = [0.0; 2];
            // The first count shows what a query costs.
            for (seconds, depth) in seconds.iter_mut().zip([timer.least_depth(), *depth]) {
                let plies: Vec<_> = (0..=depth).map(|it| perft(&root, it) as f64).collect();
                let (leaves, calls) = plies.split_last().expect("the root is there");
                let calls = calls.iter().sum();
                let with_pieces = if army == Army::LoneKing { 0.0 } else { calls };
                *seconds = timer.time(&root, depth, *leaves as u128)?;
                timings
                    .push(([1.0, plies[1], calls, with_pieces, plies[1..].iter().sum()], *seconds));
            }
            spent += seconds[0] + seconds[1];
            *depth += u32::from(seconds[1] < 2.0 * seconds[0] + 0.0005 && *depth < deepest);
        }
    }
    let fit = Regression::of(&timings);
    // Whether the call of a lone king is surely dearer than so many leaves, or with -1, surely cheaper.
    let differs = |sign: f64, leaves: f64| {
        let difference = [0.0, 0.0, sign, 0.0, -sign * leaves];
        fit.seconds(&difference) > fit.noise(&difference)
    };
    let is_quick = fit.seconds(&[0.0, 0.0, 0.0, 0.0, 1.0]) < seconds_to_make_a_leaf();
    let least = if is_quick { MAX_CALL_IF_MADE } else { MIN_CALL_IN_BULK };
    Ok(decide(differs(-1.0, MAX_CALL_IF_MADE), differs(1.0, least)))
}

/// For our own generator, on this machine.
fn seconds_to_make_a_leaf() -> f64 {
    let time = |_| {
        let start = Instant::now();
        let leaves = classic::make(&Position::start(), 4);
        start.elapsed().as_secs_f64() / leaves as f64
    };
    (0..5).map(time).fold(f64::MAX, f64::min)
}

impl Army {
    /// Of some random positions, the one with the fewest captures, which may have a cost of their own.
    fn root(self, depth: u32, random: &mut Random) -> Position {
        let captures = |position: &Position| {
            position.legal_moves().iter().filter(|&&mv| position.captured_by(mv).is_some()).count()
        };
        let positions = std::iter::repeat_with(|| self.scattered(random)).flatten();
        let calmest = positions.take(20).min_by_key(captures).expect("there are 20");
        let passed = calmest.after_null_move().filter(|_| depth.is_multiple_of(2));
        passed.unwrap_or(calmest)
    }

    /// With Black to move. White has no slider, so it seldom gets in the way.
    fn scattered(self, random: &mut Random) -> Option<Position> {
        let mut setup = Setup::default();
        setup.side_to_move = Color::Black;
        let [pawns, pieces] = if self == Army::LoneKing { ["", ""] } else { ["ppppp", "qqrr"] };
        let home = if self == Army::Free { 24..48 } else { 56..61 };
        for (letters, squares) in
            [("k", 56..61), (pawns, 48..53), (pieces, home), ("PPPP", 8..16), ("KNN", 0..16)]
        {
            let mut squares = Square::ALL[squares].to_vec();
            squares.retain(|&square| setup.piece_at(square).is_none());
            for letter in letters.chars() {
                setup.set(
                    squares.swap_remove(random.below(squares.len())),
                    Piece::from_char(letter),
                );
            }
        }
        setup.validate().ok().filter(|it| !it.is_check())
    }
}
