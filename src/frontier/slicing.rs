//! Counts a ply whole if the memory allows, and otherwise slice by slice.

use crate::chess::Color;
use crate::count::{Monitor, PerftError};
use crate::cut::{Cut, Part, Slice};

/// A slice that does not fit is cut into so many.
const PARTS: usize = 4;
/// A cone is wide at its top. This far above the cut, a slice needs nearly all the positions.
const HOPELESS_PLIES: u32 = 7;
/// So does one that has failed at the same ply after so many cuts.
const HOPELESS_CUTS: u32 = 5;
/// After so many such slices, no more are tried.
const MAX_HOPELESS: usize = 8;
/// The steps of a whole count, for the monitor.
const STEPS: f64 = 1e15;

/// A ply has not fitted in memory.
pub struct Shortage {
    /// How far it is above the cut.
    pub plies_left: u32,
    /// The side that had too many armies, if that was the cause.
    pub side: Option<Color>,
}

/// Counts a slice. A whole one is to advance the monitor by so many steps.
pub type Count<'a, R> = &'a mut dyn FnMut(&Slice, f64) -> Result<Result<R, Shortage>, PerftError>;

/// Calls `count` for a slice, or for its parts if it does not fit, and so on. It returns the slices
/// that cutting did not help. Each position is in one of those, or in one of the calls that succeeded.
pub fn in_slices(
    cut: Cut,
    whole: &Slice,
    monitor: &Monitor,
    count: Count<()>,
) -> Result<Vec<Slice>, PerftError> {
    monitor.begin(STEPS as u64);
    // With each, the plies that were left where the last cuts were made, and how many were made there.
    let mut waiting = vec![(Part { slice: whole.clone(), share: 1.0 }, 0, 0)];
    let (mut left, mut has_counted) = (Vec::new(), false);
    while left.len() < MAX_HOPELESS
        && let Some((Part { slice, share }, failed_at, cuts)) = waiting.pop()
    {
        let Err(Shortage { plies_left, side }) = count(&slice, STEPS * share)? else {
            has_counted = true;
            continue;
        };
        let cuts = if plies_left == failed_at { cuts + 1 } else { 1 };
        // The side to move keeps the rows long. But if that has not helped, the other side may.
        let side = side.unwrap_or(if cuts <= 2 { cut.side_to_move() } else { !cut.side_to_move() });
        let is_hopeless = plies_left >= HOPELESS_PLIES || cuts > HOPELESS_CUTS;
        let parts = cut.split(&slice, if is_hopeless { 1 } else { PARTS }, side);
        let smaller = |part: Part| (Part { share: share * part.share, ..part }, plies_left, cuts);
        match parts.len() {
            1 if !has_counted => return Ok(vec![whole.clone()]),
            1 => left.push(slice),
            _ => waiting.extend(parts.into_iter().map(smaller)),
        }
    }
    left.extend(waiting.into_iter().map(|(part, ..)| part.slice));
    Ok(left)
}
