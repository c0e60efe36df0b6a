//! Turns a list of follow-ups sideways: from a code for each lane to a set of lanes for each fact.

use super::follow_ups::{Code, FROM, PAWN, PIECE, TO};
use super::lanes::{Isa, Lanes};
use crate::chess::{PieceKind, Square};

/// The lanes in which a square is on each file, and on each rank.
pub struct Coordinates<L> {
    files: [L; 8],
    ranks: [L; 8],
}

impl<L: Lanes> Coordinates<L> {
    /// The lanes in which it is this square.
    #[inline(always)]
    pub fn at(&self, square: Square) -> L {
        self.files[square.index() % 8] & self.ranks[square.index() / 8]
    }
}

/// The follow-ups of a whole sheet.
pub struct Sideways<L> {
    pub from: Coordinates<L>,
    pub to: Coordinates<L>,
    /// By the code's piece. The first is the lanes without a follow-up.
    pub pieces: [L; 8],
    pub pawn: L,
    pub en_passant: L,
    /// The lanes whose two squares are on one rank, and on one file.
    pub along_rank: L,
    pub along_file: L,
    /// Those that go east as they go north, or west as they go south.
    pub rising: L,
    /// Those that go an even number of ranks.
    pub even_ranks: L,
}

impl<L: Lanes> Sideways<L> {
    /// There is a whole number of words of `codes`. Any lanes after them hold no follow-up.
    #[inline(always)]
    pub fn new(isa: impl Isa<Lanes = L>, codes: &[Code]) -> Self {
        let none = isa.none();
        let mut bits = [none; 16];
        for (index, codes) in codes.as_chunks().0.iter().enumerate() {
            for (lanes, word) in bits.iter_mut().zip(isa.transpose(codes)) {
                *lanes.word(index) = word;
            }
        }
        let field = |first: usize| [bits[first], bits[first + 1], bits[first + 2]];
        let (east, west) = compare(field(TO), field(FROM), none);
        let (north, south) = compare(field(TO + 3), field(FROM + 3), none);
        let mut pieces = decode(field(PIECE));
        let en_passant = bits[PAWN] & pieces[PieceKind::King.index() + 1];
        pieces[PieceKind::King.index() + 1] ^= en_passant;
        pieces[PieceKind::Pawn.index() + 1] ^= en_passant;
        Sideways {
            from: Coordinates { files: decode(field(FROM)), ranks: decode(field(FROM + 3)) },
            to: Coordinates { files: decode(field(TO)), ranks: decode(field(TO + 3)) },
            pieces,
            en_passant,
            pawn: bits[PAWN],
            along_rank: !(north | south),
            along_file: !(east | west),
            rising: (north & east) | (south & west),
            even_ranks: !(bits[TO + 3] ^ bits[FROM + 3]),
        }
    }
}

/// For each number from 0 to 7, the lanes in which three bits spell it.
#[inline(always)]
fn decode<L: Lanes>([ones, twos, fours]: [L; 3]) -> [L; 8] {
    let [zero, one, two, three] = [!twos & !ones, !twos & ones, twos & !ones, twos & ones];
    let low = !fours;
    [
        low & zero,
        low & one,
        low & two,
        low & three,
        fours & zero,
        fours & one,
        fours & two,
        fours & three,
    ]
}

/// The lanes in which a number is greater than another, and those in which it is less.
#[inline(always)]
fn compare<L: Lanes>(number: [L; 3], other: [L; 3], none: L) -> (L, L) {
    let (mut greater, mut less) = (none, none);
    // From the lowest bit up. The last that differs decides.
    for bit in 0..3 {
        let (above, below) = (number[bit] & !other[bit], other[bit] & !number[bit]);
        (greater, less) = ((greater & !below) | above, (less & !above) | below);
    }
    (greater, less)
}
