//! Cutting a count by where its positions end.
//!
//! The subtrees of two early positions overlap more with each ply, so a count that is cut at the top
//! repeats most of its work. Here the cut is at the bottom. The positions of one late ply are sorted
//! into [slices](Slice) by where some pieces stand, and so each is in exactly one:
//!
//! ```text
//!                  a black pawn on a5 or a6?
//!                  yes                    no
//!        a black knight on c6?        a black pawn on d5?
//!        yes        no                yes        no
//! ```
//!
//! A slice needs no list of positions. It is counted from the root, and drops each line that can no
//! longer end in it.
//!
//! - `placements` is where pieces stand, and `slice` asks about that.
//! - `cone` says which earlier positions may still reach a slice.
//! - `sample` draws positions of a slice, and `split` cuts it into parts of similar size.

mod cone;
mod placements;
mod sample;
mod slice;
mod split;

pub use cone::{Cone, Gate};
use placements::Placements;
pub use slice::Slice;
pub use split::{Cut, Part};
