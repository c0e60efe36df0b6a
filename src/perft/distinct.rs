//! Chess, for the search for distinct positions.

use crate::chess::Variant;
use crate::chess::packed::Packed;
use crate::chess::sink::EachMove;
use crate::count::Transposing;

/// Tells chess positions apart.
pub struct Distinct;

impl Transposing for Distinct {
    type Packed = Packed;

    fn for_each_successor(&self, packed: Packed, mut visit: impl FnMut(Packed)) {
        // The variant decides only how castling is written.
        let position = packed.unpack(Variant::Chess960);
        position.generate(&mut EachMove(|mv| visit(position.after(mv).pack())));
    }
}
