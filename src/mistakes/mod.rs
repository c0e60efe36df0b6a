//! The classic mistakes of move generators and of the perft loops around them.
//!
//! Playing them:
//! - `catalogue` lists them by `stage`, `reach` narrows them, and a `bug` is one with its reach.
//! - `generation`, `make`, `setup`, `census`, `order` and `statistics` do what a mistaken engine would.
//! - A `belief` is a wrong idea about one position. With mistakes, it makes a `hypothesis`.
//! - `tree` walks a true tree once, so that a bug is played only where it matters. It adds up a
//!   `tally`, and finds a board by its `key`.
//!
//! Finding those that give a user's counts:
//! - `checked` is one observation beside the right counts.
//! - `trial` holds some mistakes against one observation, and `search` looks in the `lattice` for
//!   those that pass.
//! - `diagnose` wants them to fit all the evidence, and `confidence` says how far such a fit can be trusted.
//! - `witness` finds a position that tells the candidates apart, and `examination` runs the whole.
//! - `pastes` does so for a dialogue, and says when a fit is borne out.
//! - `clues` and `divided` say what the evidence shows even if nothing fits.

mod belief;
mod bug;
mod catalogue;
mod census;
mod checked;
pub mod clues;
mod confidence;
pub mod diagnose;
mod divided;
mod examination;
mod generation;
mod hypothesis;
mod key;
mod lattice;
mod make;
mod order;
mod pastes;
mod reach;
mod search;
mod setup;
mod stage;
mod statistics;
mod tally;
mod tree;
mod trial;
pub mod witness;

pub use belief::{Belief, Turning};
pub use bug::{Bug, Mistakes, Player};
pub use catalogue::Mistake;
pub use census::Census;
pub use checked::Checked;
pub use confidence::Confidence;
pub use examination::Evidence;
pub use generation::wrapping_step;
pub use hypothesis::Hypothesis;
pub use pastes::{Diagnoses, Examined};
pub use reach::{Aspect, Context, Limit, Reach};
pub use stage::Stage;
