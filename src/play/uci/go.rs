//! The arguments of `go`, and how much of the clock to spend.

use crate::chess::{Color, Position};
use crate::play::search::Limits;
use std::time::Duration;

/// Kept in hand for the way to the GUI and back, in milliseconds.
const OVERHEAD: u64 = 40;
/// Without a number of moves to the next time control, plan for this many more.
const MOVES_AHEAD: u64 = 30;

pub struct Go {
    pub limits: Limits,
    /// Whether it must go on until `stop`.
    pub is_endless: bool,
}

impl Go {
    pub fn parse(words: &[&str], position: &Position) -> Result<Go, String> {
        let (mut limits, mut is_endless) = (Limits::default(), false);
        let (mut clock, mut increment, mut moves_ahead, mut fixed) = (None, 0, MOVES_AHEAD, None);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            // A clock that has run out may be negative.
            let mut number = || {
                words
                    .next()
                    .and_then(|text| text.parse::<i64>().ok())
                    .map(|number| number.max(0) as u64)
                    .ok_or(format!("`{word}` needs a number"))
            };
            let plies = |plies: u64| Some(plies.clamp(1, u32::MAX.into()) as u32);
            match (word, position.side_to_move()) {
                ("infinite", _) => is_endless = true,
                ("depth", _) => limits.depth = plies(number()?),
                ("mate", _) => limits.depth = plies(number()?.saturating_mul(2)),
                ("nodes", _) => limits.nodes = Some(number()?),
                ("movetime", _) => fixed = Some(number()?),
                ("movestogo", _) => moves_ahead = number()?.clamp(1, MOVES_AHEAD),
                ("wtime", Color::White) | ("btime", Color::Black) => clock = Some(number()?),
                ("winc", Color::White) | ("binc", Color::Black) => increment = number()?,
                ("wtime" | "btime" | "winc" | "binc", _) => drop(number()?),
                ("searchmoves", _) => {
                    while let Some(mv) = words.peek().and_then(|text| position.parse_uci(text).ok())
                    {
                        limits.search_moves.push(mv);
                        words.next();
                    }
                }
                _ => return Err(format!("`go` does not understand `{word}`")),
            }
        }
        let share = clock.map(|clock: u64| {
            let usable = clock.saturating_sub(OVERHEAD);
            (usable / moves_ahead + increment / 2).min(usable / 2)
        });
        limits.time = fixed.into_iter().chain(share).min().map(Duration::from_millis);
        is_endless |= limits.depth.is_none() && limits.nodes.is_none() && limits.time.is_none();
        Ok(Go { limits, is_endless })
    }
}
