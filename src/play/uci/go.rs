//! The arguments of `go`, and how much of the clock to spend.

use crate::chess::{Color, Position};
use crate::play::search::Limits;
use std::time::Duration;

/// Kept in hand for the way to the GUI and back, in milliseconds.
const OVERHEAD: u64 = 40;
/// Without a number of moves to the next time control, plan for this many more.
const MOVES_AHEAD: u64 = 30;
/// For a `go` that was meant to have a limit, and has none that applies, in milliseconds.
const WITHOUT_LIMIT: u64 = 1000;

#[derive(Default)]
pub struct Go {
    pub limits: Limits,
    /// Whether it must go on until `stop`.
    pub is_infinite: bool,
    /// Whether its time starts only at `ponderhit`.
    pub ponders: bool,
    /// The words that mean nothing here. The protocol says to go on without them.
    pub ignored: Vec<String>,
}

impl Go {
    pub fn parse(words: &[&str], position: &Position) -> Go {
        let (mut go, mut has_clock, mut lists_moves) = (Go::default(), false, false);
        let (mut clock, mut increment, mut moves_ahead, mut fixed) = (None, 0, MOVES_AHEAD, None);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            // A clock that has run out may be negative, and that of a script may have a fraction.
            let next = words.peek().and_then(|text| text.parse::<f64>().ok());
            let number = next.filter(|number| number.is_finite()).map(|number| number as u64);
            let plies = |plies: u64| Some(plies.clamp(1, u32::MAX.into()) as u32);
            has_clock |= matches!(word, "wtime" | "btime");
            match (word, number, position.side_to_move()) {
                ("infinite", ..) => go.is_infinite = true,
                ("ponder", ..) => go.ponders = true,
                ("depth", Some(depth), _) => go.limits.depth = plies(depth),
                ("mate", Some(moves), _) => go.limits.depth = plies(moves.saturating_mul(2)),
                ("nodes", Some(_), _) => go.limits.nodes = number,
                ("movetime", Some(_), _) => fixed = number,
                ("movestogo", Some(moves), _) => moves_ahead = moves.clamp(1, MOVES_AHEAD),
                ("wtime", Some(_), Color::White) | ("btime", Some(_), Color::Black) => {
                    clock = number
                }
                ("winc", Some(it), Color::White) | ("binc", Some(it), Color::Black) => {
                    increment = it
                }
                ("wtime" | "btime" | "winc" | "binc", Some(_), _) => {}
                ("searchmoves", ..) => lists_moves = true,
                _ => match position.parse_uci(word) {
                    Ok(mv) if lists_moves => go.limits.search_moves.push(mv),
                    _ => go.ignored.push(word.to_owned()),
                },
            }
            words.next_if(|_| number.is_some());
        }
        let share = clock.map(|clock: u64| {
            let usable = clock.saturating_sub(OVERHEAD);
            (usable / moves_ahead + increment / 2).min(usable / 2)
        });
        let mut time = fixed.into_iter().chain(share).min();
        if go.limits.depth.is_none() && go.limits.nodes.is_none() && time.is_none() {
            let wants_limit = has_clock || go.ponders || !go.ignored.is_empty();
            time = (wants_limit && !go.is_infinite).then_some(WITHOUT_LIMIT);
            go.is_infinite = time.is_none();
        }
        go.limits.time = time.map(Duration::from_millis);
        go
    }
}
