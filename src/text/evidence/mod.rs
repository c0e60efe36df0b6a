//! Reads the counts that a person pastes: totals, tables, statistics and divides, in any mix.
//!
//! Every number of the text is entered in a ledger, and struck off when an observation uses it. What
//! is left is shown, and if it could be a count, the text is not called right. So no step has to guess:
//! it may pass over whatever it is unsure of.
//!
//! - `noise` takes off what a log has added, and `place` finds the positions.
//! - `figure` gives each number of a line its meaning, and `table` does so by the titles above it.
//! - `row` finds the depth and the user's count among those.
//! - `scan` goes through the lines, and makes a list of positions, moves and rows.
//! - `gather` groups them by count, and `divide` reads the moves of one.
//! - `observation` is what the text says about one position, its `root`, at one depth.
//! - `ledger` has the numbers that were not used, and `reading` is the whole result.
//! - `merge` joins what the text says twice.
//! - `truth` has the right counts.

mod divide;
mod figure;
mod gather;
mod ledger;
mod merge;
mod noise;
mod observation;
mod place;
mod reading;
mod root;
mod row;
mod scan;
mod table;
mod truth;

pub use ledger::{Doubt, Leftover, Unused};
pub use observation::Observation;
pub use reading::Reading;
pub use root::{Root, StaleRights};
pub use scan::Context;
pub use truth::Truth;
